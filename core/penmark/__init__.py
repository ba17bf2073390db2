"""Penmark: forensic authorship analysis."""
