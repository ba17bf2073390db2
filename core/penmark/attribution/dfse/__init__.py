"""Distilled and fused style embedding with a multi-kernel ensemble, after Lavanya and Sowmiya 2024."""
