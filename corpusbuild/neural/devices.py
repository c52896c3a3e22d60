"""Where a model computes, and in which floating-point type. Its weights stay in fp32."""

import os
from typing import Any

import torch

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Precision

# A narrower model spends more on converting than a CPU saves on multiplying.
_CPU_BF16_WIDTH = 256
# `accelerate launch` says "no" also when the user said nothing.
_LAUNCH_PRECISIONS: dict[str, Precision] = {"bf16": "bf16", "fp16": "fp16"}


def best_device() -> torch.device:
    return (torch.accelerator.is_available() and torch.accelerator.current_accelerator()) or torch.device("cpu")


def choose_precision(asked: Precision, config: Any, device: torch.device, takes_fp16: bool) -> Precision:
    if asked == "auto":
        asked = _LAUNCH_PRECISIONS.get(os.environ.get("ACCELERATE_MIXED_PRECISION", ""), asked)
    if asked == "fp16" and not takes_fp16:
        raise UsageError(f"{config.model_type} models overflow in fp16. Give --precision bf16 or fp32.")
    if asked != "auto":
        return asked
    # bf16 without hardware support is several times slower than fp32.
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16" if takes_fp16 else "fp32"
    has_bf16 = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return "bf16" if has_bf16 and config.d_model >= _CPU_BF16_WIDTH else "fp32"


def autocast(precision: Precision, device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.float16 if precision == "fp16" else torch.bfloat16, precision != "fp32")
