"""Muon (Jordan et al., 2024): a layer's matrix moves equally far in every direction of its momentum.

PyTorch's own takes one matrix at a time and always computes in bf16, which most CPUs only emulate.
"""

from collections import defaultdict
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from corpusbuild.neural.seq2seq import Seq2Seq

# Embeddings lag behind at the matrices' rate, as most of them are seldom used.
RATE_OF_THE_REST = 3

_MOMENTUM = 0.95
# Of the polynomial that drives singular values towards one.
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.775, 2.0315
_ITERATIONS = 5
# The root mean square of AdamW's usual update, so that both take the same rate (Liu et al., 2025).
_UPDATE_SIZE = 0.2


def orthogonalised(matrices: Tensor) -> Tensor:
    """Orthogonalise [matrix, row, column], which has no more rows than columns."""
    result = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(_ITERATIONS):
        gram = result @ result.mT
        result = result.baddbmm(gram.baddbmm(gram, gram, beta=_CUBIC, alpha=_QUINTIC), result, beta=_LINEAR)
    return result


def layer_matrices(seq2seq: Seq2Seq) -> list[nn.Parameter]:
    """Embeddings, the output layer and heads learn better by AdamW."""
    output = seq2seq.model.get_output_embeddings()
    layers = (module for module in seq2seq.model.modules() if isinstance(module, nn.Linear) and module is not output)
    return [layer.weight for layer in layers if isinstance(layer.weight, nn.Parameter) and layer.weight.requires_grad]


class Muon:
    """AdamW keeps the momentum, in a group whose rate stays zero. Checkpoints and loss scaling then need no change."""

    def __init__(self, matrices: list[nn.Parameter]) -> None:
        self.group = {"params": matrices, "betas": (_MOMENTUM, _MOMENTUM)}
        self._by_shape = defaultdict[tuple[int, ...], list[nn.Parameter]](list)
        for matrix in matrices:
            self._by_shape[tuple(sorted(matrix.shape))].append(matrix)

    @torch.no_grad()
    def step(self, rate: float, decay: float, state: Mapping[Tensor, dict[str, Tensor]]) -> None:
        """Call it after AdamW's step, with AdamW's `state`."""
        for (_, columns), matrices in self._by_shape.items():
            gradients = torch.stack([_wide(matrix.grad) for matrix in matrices if matrix.grad is not None])
            momenta = torch.stack([_wide(state[matrix]["exp_avg"]) for matrix in matrices])
            # In fp16 a gradient may overflow. AdamW has then left the momentum alone.
            updates = orthogonalised(gradients.nan_to_num_(0, 0, 0).lerp_(momenta, _MOMENTUM))
            for matrix, update in zip(matrices, updates, strict=True):
                _wide(matrix).mul_(1 - rate * decay).sub_(update, alpha=rate * _UPDATE_SIZE * columns**0.5)


def _wide(matrix: Tensor) -> Tensor:
    return matrix if len(matrix) <= matrix.shape[1] else matrix.T
