"""The networks that score the cache and weigh it against the translation model: equations 1 to 3."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn.functional import embedding, layer_norm, logsigmoid

from corpusbuild.neural.batches import Batch, padded
from corpusbuild.neural.batching import batches_by_length

_SCORER = (1000, 500)
_GATE = (500, 200)
# The translation model starts with 98% of the mixture.
_GATE_START = 4.0
# Pairs of a position and a cached token that are scored at once. A CPU is quickest on what its own cache holds.
_CPU_PAIRS, _GPU_PAIRS = 2048, 2**18


def collate_caches(caches: Sequence[ArrayLike], filler: int) -> Batch:
    """Lay the caches out as [example, slot].

    A token that is there several times is scored once, and counted. `filler` is in no cache.
    """
    distinct = [np.unique(cache, return_counts=True) for cache in caches]
    shape = len(caches), max(1, *(len(tokens) for tokens, _ in distinct))
    tokens, counts = (
        padded(column, value, shape) for column, value in zip(zip(*distinct, strict=True), (filler, 0), strict=True)
    )
    words, rows = tokens.unique(return_inverse=True)
    return {"cache": tokens, "cache_log_counts": counts.log(), "cache_words": words, "cache_rows": rows}


class CacheHead(nn.Module):
    """`states` are [position, 3 * width]."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # The scorer's first layer is linear in states and word, so the two are projected apart and added.
        self.state_projection = nn.Linear(3 * width, _SCORER[0])
        self.word_projection = nn.Linear(width, _SCORER[0], bias=False)
        self.scorer = nn.Sequential(nn.ReLU(True), nn.Linear(*_SCORER), nn.ReLU(True), nn.Linear(_SCORER[1], 1, False))
        last = nn.Linear(_GATE[1], 1)
        self.gate = nn.Sequential(nn.Linear(3 * width, _GATE[0]), nn.ReLU(), nn.Linear(*_GATE), nn.ReLU(), last)
        nn.init.constant_(last.bias, _GATE_START)

    def log_shares(self, states: Tensor, is_empty: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log shares of the translation model and of the cache. An empty cache gets nothing."""
        logits = self.gate(states).squeeze(-1).float()
        return logsigmoid(logits).masked_fill(is_empty, 0), logsigmoid(-logits).masked_fill(is_empty, -torch.inf)

    def log_probabilities(self, states: Tensor, keys: Tensor, rows: Tensor, log_counts: Tensor) -> Tensor:
        """Return the cache's log-probabilities as [position, slot].

        `keys` are the words' half of the first layer, and `rows` lead into them.
        """
        # Only a CPU can be asked the caches' sizes without a wait.
        sizes = log_counts.isfinite().sum(1).tolist() if states.is_cpu else [rows.shape[1]] * len(rows)
        queries = self.state_projection(states)
        scores = torch.zeros_like(log_counts)
        for group in batches_by_length(sizes, _CPU_PAIRS if states.is_cpu else _GPU_PAIRS):
            size = sizes[group[0]]
            chosen = torch.tensor(group) if states.is_cpu else slice(group[0], group[-1] + 1)
            hidden = embedding(rows[chosen, :size], keys).add_(queries[chosen, None])
            scores[chosen, :size] = self.scorer(hidden).squeeze(2).float()
        return (scores + log_counts).log_softmax(1)


def normalised(vectors: Tensor) -> Tensor:
    """The families' states and embeddings differ in scale by orders of magnitude."""
    return layer_norm(vectors, vectors.shape[-1:])
