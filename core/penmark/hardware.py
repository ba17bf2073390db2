"""Where the networks run, and at what precision."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Without these instructions bfloat16 is emulated, and slower than float32.
HAS_BFLOAT16 = DEVICE.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def low_precision(wanted: bool = True) -> torch.autocast:
    """Matrix products in bfloat16, on processors that have it."""
    return torch.autocast("cpu", torch.bfloat16, enabled=wanted and HAS_BFLOAT16)
