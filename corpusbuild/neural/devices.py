"""Where a model computes, and in which type."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.neural.hub import T5_TYPES
from corpusbuild.runtime.hardware import Hardware, current_hardware

T = TypeVar("T")
R = TypeVar("R")

TYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
# A narrower model spends more on converting than a CPU saves on multiplying.
_CPU_BF16_WIDTH = 128
# `accelerate launch` says "no" also when the user said nothing.
_LAUNCH_PRECISIONS = ("bf16", "fp16")


def chosen_device(hardware: Hardware | None = None) -> torch.device:
    """Return the first device that --device names."""
    name = (hardware or current_hardware()).by_device()[0].device
    present = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    if name == "auto":
        return present or torch.device("cpu")
    numbered = [f"{present.type}:{number}" for number in range(torch.accelerator.device_count())] if present else []
    if name not in (known := ["cpu", *([present.type] if present else []), *numbered]):
        raise UsageError(f"There is no device '{name}'. Give --device one of: auto, {', '.join(known)}.")
    return torch.device(name)


def choose_precision(config: Any, device: torch.device, is_training: bool = False) -> str:
    asked = current_hardware().precision
    is_t5 = config.model_type in T5_TYPES
    launched = os.environ.get("ACCELERATE_MIXED_PRECISION")
    if asked == "auto" and is_training and launched in _LAUNCH_PRECISIONS:
        asked = launched
    if asked == "fp16" and is_t5:
        raise UsageError("T5 models overflow in fp16. Give --precision bf16 or fp32.")
    if asked == "int8" and device.type != "cpu":
        raise UsageError("int8 is for a CPU. Give --device cpu, or another --precision.")
    if asked != "auto":
        return asked
    # bf16 without hardware support is several times slower than fp32.
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp32" if is_t5 else "fp16"
    return "bf16" if is_training and device.type == "cpu" and bf16_pays(config) else "fp32"


def bf16_pays(config: Any) -> bool:
    """Say whether this CPU trains such a model faster in bf16."""
    return torch.cpu._is_avx512_bf16_supported() and config.get_text_config().hidden_size >= _CPU_BF16_WIDTH


def place(module: torch.nn.Module, config: Any, keeps_buffers: bool = False) -> str:
    """Make a model ready for inference on the command's hardware. Return its precision; int8 is left to the caller."""
    device = chosen_device()
    precision = choose_precision(config, device)
    if keeps_buffers:
        store_in(precision, module.parameters())
    module.to(device, None if keeps_buffers else TYPES.get(precision, torch.float32)).eval()
    if device.type == "cuda" and device.index is not None:
        torch.accelerator.set_device_index(device.index)
    return precision


def store_in(precision: str, weights: Iterable[torch.Tensor]) -> None:
    """Unlike `Module.to`, this leaves buffers alone: the frequencies of rotary positions need all their digits."""
    for weight in weights:
        weight.data = weight.data.to(TYPES.get(precision, torch.float32))


def autocast(precision: str, device: torch.device) -> torch.autocast:
    """Compute in that precision during training, whose weights stay in fp32."""
    return torch.autocast(device.type, torch.float16 if precision == "fp16" else torch.bfloat16, precision != "fp32")


def moved_to(device: torch.device, batch: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Only CUDA is safe to copy to in the background. MPS may read a tensor after its memory has been freed."""
    return {name: tensor.to(device, non_blocking=device.type == "cuda") for name, tensor in batch.items()}


def safe_attention() -> Any:
    """Return a context or a decorator that leaves out cuDNN's attention kernel.

    With a mask, that can give NaN gradients on an H100. In decoding, it plans anew for each length of the cache.
    """
    return sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH])


def batch_budget(on_cpu: int, on_gpu: int) -> int:
    """A CPU is fastest while a batch stays in its cache."""
    return current_hardware().batch_tokens or (on_cpu if chosen_device().type == "cpu" else on_gpu)


def within_memory(work: Callable[[Sequence[T]], Sequence[R]], batch: Sequence[T]) -> list[R]:
    """Return the results for a batch, which is halved for as long as the device's memory runs out."""
    try:
        return list(work(batch))
    except torch.OutOfMemoryError:
        if len(batch) == 1:
            raise CorpusbuildError("The device has too little memory for one input. Give --device cpu.") from None
    return [*within_memory(work, batch[: len(batch) // 2]), *within_memory(work, batch[len(batch) // 2 :])]
