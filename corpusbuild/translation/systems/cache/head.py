"""The networks that score the cache and weigh it against the translation model: equations 1 to 3."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn.functional import embedding, layer_norm, logsigmoid, pad

from corpusbuild.neural.batching import batches_by_length

_SCORER = (1000, 500)
_GATE = (500, 200)
# The translation model starts with 98% of the mixture.
_GATE_START = 4.0
# Pairs of a position and a cached token that are scored at once. A CPU is quickest on what its own cache holds.
_CPU_PAIRS, _GPU_PAIRS = 2048, 2**18


@dataclass(frozen=True)
class Caches:
    """A batch's caches, as [example, slot]. A token that is there several times is scored once, and counted."""

    tokens: Tensor
    # Minus infinity in the padding.
    log_counts: Tensor
    sizes: list[int]

    @classmethod
    def of(cls, caches: Sequence[ArrayLike], padding: int, device: torch.device) -> "Caches":
        distinct = [np.unique(cache, return_counts=True) for cache in caches]
        sizes = [len(tokens) for tokens, _ in distinct]
        shape = len(caches), max(*sizes, 1)
        tokens, counts = np.full(shape, padding, dtype=np.int64), np.zeros(shape, dtype=np.float32)
        for row, (ids, repeats) in enumerate(distinct):
            tokens[row, : len(ids)], counts[row, : len(ids)] = ids, repeats
        return cls(torch.from_numpy(tokens).to(device), torch.from_numpy(counts).log().to(device), sizes)


@dataclass(frozen=True)
class Keys:
    """The words' half of the scorer's first layer, computed once for each token of a batch."""

    vectors: Tensor
    # [example, slot], into `vectors`.
    rows: Tensor


class CacheHead(nn.Module):
    """`states` are [position, 3 * width], and `examples` says whose each position is."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # The scorer's first layer is linear in states and word, so the two are projected apart and added.
        self.state_projection = nn.Linear(3 * width, _SCORER[0])
        self.word_projection = nn.Linear(width, _SCORER[0], bias=False)
        self.scorer = nn.Sequential(nn.ReLU(True), nn.Linear(*_SCORER), nn.ReLU(True), nn.Linear(_SCORER[1], 1, False))
        last = nn.Linear(_GATE[1], 1)
        self.gate = nn.Sequential(nn.Linear(3 * width, _GATE[0]), nn.ReLU(), nn.Linear(*_GATE), nn.ReLU(), last)
        nn.init.constant_(last.bias, _GATE_START)

    def keys(self, caches: Caches, embeddings: nn.Module) -> Keys:
        tokens, rows = caches.tokens.unique(return_inverse=True)
        return Keys(self.word_projection(normalised(embeddings(tokens))), rows)

    def log_shares(self, states: Tensor, examples: Tensor, caches: Caches) -> tuple[Tensor, Tensor]:
        """Of the translation model and of the cache. An empty cache gets nothing."""
        logits = self.gate(states).squeeze(1).float()
        is_empty = caches.log_counts[examples, 0].isinf()
        return logsigmoid(logits).masked_fill(is_empty, 0), logsigmoid(-logits).masked_fill(is_empty, -torch.inf)

    def log_probabilities(self, states: Tensor, examples: Tensor, caches: Caches, keys: Keys) -> Tensor:
        """[position, slot], for one or more positions whose caches are not empty."""
        queries, sizes = self.state_projection(states), [caches.sizes[example] for example in examples.tolist()]
        groups = list(batches_by_length(sizes, _CPU_PAIRS if states.is_cpu else _GPU_PAIRS))
        order = torch.tensor([position for group in groups for position in group], device=states.device)
        lengths, scores = [len(group) for group in groups], []
        for group, query, rows in zip(
            groups, queries[order].split(lengths), keys.rows[examples[order]].split(lengths), strict=True
        ):
            size = sizes[group[0]]
            hidden = embedding(rows[:, :size], keys.vectors).add_(query[:, None])
            scores.append(pad(self.scorer(hidden).squeeze(2), (0, rows.shape[1] - size)))
        return (torch.cat(scores)[order.argsort()].float() + caches.log_counts[examples]).log_softmax(1)


def normalised(vectors: Tensor) -> Tensor:
    """The families' states and embeddings differ in scale by orders of magnitude."""
    return layer_norm(vectors.float(), vectors.shape[-1:])
