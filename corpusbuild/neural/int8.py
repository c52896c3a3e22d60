"""Eight-bit linear layers for the CPU.

torch's own dynamic quantisation has one scale for a whole batch, and LaBSE's outlying activations ruin it. Here each
token has its own scale, which also keeps a sentence's vector independent of its batch.
"""

import torch
from llvmlite.binding import get_host_cpu_features

from corpusbuild.core.errors import UsageError

_LARGEST = 127


def int8_pays() -> bool:
    """Without these instructions torch multiplies integers more slowly than floats."""
    return bool(get_host_cpu_features().get("avx512vnni")) and torch.backends.mkldnn.is_available()


def quantise(module: torch.nn.Module) -> None:
    if any(not weight.is_cpu for weight in module.parameters()):
        raise UsageError("int8 is for a CPU. Give --device cpu, or another --precision.")
    for name, child in module.named_children():
        if type(child) is torch.nn.Linear:
            setattr(module, name, _Int8Linear(child))
        else:
            quantise(child)


class _Int8Linear(torch.nn.Module):
    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self._integers, scales = _to_integers(linear.weight.detach())
        self._scales = scales.flatten()
        self._bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias.detach()
        # Some models ask a layer's weight for its type and device.
        self.weight = torch.empty(0)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        integers, scales = _to_integers(states.reshape(-1, states.shape[-1]))
        products = torch._int_mm(integers, self._integers.t()).float().mul_(scales)
        return torch.addcmul(self._bias, products, self._scales, out=products).view(*states.shape[:-1], -1)


def _to_integers(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    peaks = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True))
    scales = peaks.clamp_(min=1e-8) / _LARGEST
    return (rows / scales).round_().to(torch.int8), scales
