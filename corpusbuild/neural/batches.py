"""Examples, grouped by token count and padded into tensors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from corpusbuild.neural.inputs import Ids

IGNORED = -100


def group_by_tokens(
    lengths: NDArray[np.int32], batch_tokens: int, random: np.random.Generator | None = None
) -> list[list[int]]:
    """Examples of like length together, so that little is padding. `lengths` is [example, side].

    `random` varies the groups and their order.
    """
    keys = lengths.max(axis=1) * (random.uniform(0.9, 1.1, len(lengths)) if random else 1)
    order = np.argsort(keys, kind="stable")
    batches: list[list[int]] = []
    widest_source = widest_target = 0
    for index, (source, target) in zip(order.tolist(), lengths[order].tolist(), strict=True):
        widest_source, widest_target = max(widest_source, source), max(widest_target, target)
        if not batches or (widest_source + widest_target) * (len(batches[-1]) + 1) > batch_tokens:
            batches.append([])
            widest_source, widest_target = source, target
        batches[-1].append(index)
    return [batches[index] for index in random.permutation(len(batches))] if random else batches


def source_tensors(sources: Sequence[Ids], pad: int, device: Any) -> dict[str, torch.Tensor]:
    ids = padded(sources, IGNORED).to(device)
    return {"input_ids": ids.masked_fill(ids == IGNORED, pad), "attention_mask": (ids != IGNORED).long()}


def padded(rows: Sequence[Ids], filler: int) -> torch.Tensor:
    table = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for index, row in enumerate(rows):
        table[index, : len(row)] = row
    return torch.from_numpy(table)
