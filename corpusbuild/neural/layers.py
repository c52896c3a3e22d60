"""A Transformer's layers, over the weights of a transformers model.

Its own forward pass cannot start positions anew inside a row, take a mask for each layer, or let beams share keys.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional


def dropout(states: Tensor, share: float, is_training: bool) -> Tensor:
    if not (is_training and share):
        return states
    if not states.is_cpu or torch.compiler.is_compiling():
        return functional.dropout(states, share)
    # A CPU draws one number at a time, so each is made to decide on four values.
    draws = torch.empty(-(-states.numel() // 4), dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
    kept = draws[: states.numel()].view(states.shape) >= round(share * 2**16) - 2**15
    return states * kept.to(states.dtype).mul_(1 / (1 - share))


class GatedMask(NamedTuple):
    """Two additive masks. Each head attends under both, and its gate weighs the second result against the first."""

    # It may be narrower than the keys, and then covers the last ones.
    shut: Tensor
    open: Tensor
    # [head]
    gates: Tensor


Mask = Tensor | GatedMask


class Attention(nn.Module):
    def __init__(
        self, norm: nn.Module, projections: list[nn.Linear], heads: int, scale: float | None, dropout: float
    ) -> None:
        """Without a `scale`, the usual one."""
        super().__init__()
        self.query, self.key, self.value, self.output = projections
        self.norm, self.heads, self.scale, self.dropout = norm, heads, scale, dropout

    def keys_and_values(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Return keys and values, each as [row, head, token, feature]."""
        return self._by_head(self.key(states)), self._by_head(self.value(states))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, mask: Mask) -> Tensor:
        queries = self._by_head(self.query(states))
        if isinstance(mask, GatedMask):
            own = slice(-mask.shut.shape[3], None)
            seen = self._attend(queries, keys[:, :, own], values[:, :, own], mask.shut)
            seen = seen.lerp(self._attend(queries, keys, values, mask.open), mask.gates[:, None, None].to(seen.dtype))
        else:
            seen = self._attend(queries, keys, values, mask)
        return self.output(seen.transpose(1, 2).flatten(2))

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
        if queries.is_cpu and self.training and (self.dropout or queries.dtype == torch.bfloat16):
            # PyTorch's own kernels are slower there.
            scores = (queries * (self.scale or queries.shape[3] ** -0.5)) @ keys.mT
            return dropout(scores.add_(mask).softmax(3), self.dropout, is_training=True) @ values
        return functional.scaled_dot_product_attention(
            queries, keys, values, mask.to(queries.dtype), self.dropout * self.training, scale=self.scale
        )

    def _by_head(self, states: Tensor) -> Tensor:
        return states.unflatten(2, (self.heads, -1)).transpose(1, 2)


class FeedForward(nn.Module):
    def __init__(self, norm: nn.Module, projections: list[nn.Linear], activation: nn.Module, dropout: float) -> None:
        """With three projections, the first gates the second."""
        super().__init__()
        self.up, *gated, self.down = projections
        self.norm, self.gated, self.activation, self.dropout = norm, next(iter(gated), None), activation, dropout

    def forward(self, states: Tensor) -> Tensor:
        hidden = self.activation(self.up(states))
        hidden = hidden if self.gated is None else hidden * self.gated(states)
        return self.down(dropout(hidden, self.dropout, self.training))


# From a layer's new keys and values to all those that it attends to.
Remember = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]


class Layer(nn.Module):
    def __init__(
        self, attention: Attention, cross: Attention | None, feed_forward: FeedForward, pre_norm: bool, dropout: float
    ) -> None:
        super().__init__()
        self.attention, self.cross, self.feed_forward = attention, cross, feed_forward
        self.pre_norm, self.dropout = pre_norm, dropout

    def forward(
        self, states: Tensor, mask: Mask, source: tuple[Mask, ...] = (), remember: Remember | None = None
    ) -> tuple[Tensor, ...]:
        """Return the new states, and then what each attention added. `source` is a decoder's keys, values and mask."""
        inputs = self._before(self.attention, states)
        memory = self.attention.keys_and_values(inputs)
        added = [self.attention(inputs, *(remember(*memory) if remember else memory), mask)]
        states = self._after(self.attention, states, added[0])
        if self.cross is not None:
            added.append(self.cross(self._before(self.cross, states), *source))
            states = self._after(self.cross, states, added[1])
        change = self.feed_forward(self._before(self.feed_forward, states))
        return self._after(self.feed_forward, states, change), *added

    def _before(self, block: Attention | FeedForward, states: Tensor) -> Tensor:
        return block.norm(states) if self.pre_norm else states

    def _after(self, block: Attention | FeedForward, states: Tensor, change: Tensor) -> Tensor:
        states = states + dropout(change, self.dropout, self.training)
        return states if self.pre_norm else block.norm(states)


def additive(sees: Tensor, dtype: torch.dtype) -> Tensor:
    """Turn a boolean [row, query, key] into an additive mask for attention."""
    return torch.zeros_like(sees, dtype=dtype).masked_fill_(~sees, -torch.inf)[:, None]
