"""The labels' log-probabilities, without a table of all log-probabilities in fp32."""

from typing import Any

import torch
from torch import Tensor

# Logits that are in fp32 at once. A CPU is quickest on what its own cache holds.
_CPU_VALUES, _GPU_VALUES = 2**17, 2**26


def label_log_probabilities(logits: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Return the log-probability of each label, and the mean over the vocabulary at its place.

    `logits` [token, vocabulary] are used up.
    """
    if torch.compiler.is_compiling():
        # The compiler fuses the conversion into the sums.
        return _of_chunk(logits.float(), labels)[:2]
    return _Chunked.apply(logits, labels)


def _of_chunk(logits: Tensor, labels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    normaliser = logits.logsumexp(1)
    return logits.gather(1, labels[:, None])[:, 0] - normaliser, logits.mean(1) - normaliser, normaliser


def _chunks(logits: Tensor, *others: Tensor) -> Any:
    size = max((_CPU_VALUES if logits.is_cpu else _GPU_VALUES) // logits.shape[1], 1)
    return zip(*(tensor.split(size) for tensor in (logits, *others)), strict=True)


class _Chunked(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, logits: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        parts = [_of_chunk(chunk.float(), wanted) for chunk, wanted in _chunks(logits, labels)]
        right, spread, normaliser = map(torch.cat, zip(*parts, strict=True))
        context.save_for_backward(logits, labels, normaliser)
        return right, spread

    @staticmethod
    def backward(context: Any, of_right: Tensor, of_spread: Tensor) -> tuple[Tensor, None]:
        logits, labels, normaliser = context.saved_tensors
        columns = (tensor[:, None] for tensor in (labels, normaliser, of_right, of_spread))
        for chunk, wanted, total, right, spread in _chunks(logits, *columns):
            gradient = (chunk - total).exp_().mul_(-right - spread).add_(spread / logits.shape[1])
            chunk.copy_(gradient.scatter_add_(1, wanted, right))
        return logits, None
