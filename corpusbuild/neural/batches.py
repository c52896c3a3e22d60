"""Examples, side by side in rows of fixed width."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from corpusbuild.neural.inputs import Example, Ids

Row = Sequence[Example]
Batch = dict[str, torch.Tensor]

# In a narrower row, too much is left over. In a wider one, attention costs more.
_EXAMPLES_IN_A_ROW, _WIDEST_USUAL_ROW = 6, 320
# Attention kernels want their masks aligned.
_ALIGNMENT = 8
# The examples that packing chooses from.
_CANDIDATES = 256


class Shape(NamedTuple):
    rows: int
    source: int
    target: int

    @classmethod
    def of(cls, lengths: NDArray[np.int32], batch_tokens: int) -> "Shape":
        """Choose the shape for `lengths` [example, side].

        Both sides of a row fill up together, and the longest example fits.
        """
        longest, shares = lengths.max(0), lengths.sum(0) / lengths.sum()
        budget = min(batch_tokens, 1.1 * lengths.sum())
        usual = np.minimum(_EXAMPLES_IN_A_ROW * lengths.mean(0), _WIDEST_USUAL_ROW)
        rows = max(int(budget // (np.maximum(longest, usual) / shares).max()), 1)
        widths = np.maximum((budget / rows * shares / _ALIGNMENT).round(), np.ceil(longest / _ALIGNMENT))
        return cls(rows, *(widths * _ALIGNMENT).astype(int).tolist())

    @classmethod
    def around(cls, batch: Sequence[Example]) -> "Shape":
        """Return the shape in which each example has a row of its own."""
        return cls(
            len(batch), max(len(example.source) for example in batch), max(len(example.target) for example in batch)
        )


def packed(lengths: NDArray[np.int32], order: Iterable[int], shape: Shape) -> Iterator[list[int]]:
    """Pack the examples in `order` into rows. Their `lengths` [example, side] must each fit one row.

    Of the next candidates, a row takes the one that best follows the room left on its two sides, until none fits.
    """
    waiting = iter(order)
    candidates = np.fromiter(islice(waiting, _CANDIDATES), np.int64)
    sources, targets = lengths[candidates].T.astype(np.float32, order="C")
    remaining = len(candidates)
    while remaining:
        row, source_room, target_room = [], shape.source, shape.target
        while (fits := (sources <= source_room) & (targets <= target_room)).any():
            worth = sources * (source_room / shape.source**2) + targets * (target_room / shape.target**2)
            best = (worth * fits).argmax()
            row.append(int(candidates[best]))
            source_room, target_room = source_room - int(sources[best]), target_room - int(targets[best])
            if (following := next(waiting, None)) is None:
                sources[best], remaining = shape.source + 1, remaining - 1
            else:
                candidates[best], (sources[best], targets[best]) = following, lengths[following]
        yield row


def laid_out(
    rows: Sequence[Row], values: Callable[[Example], Ids], shape: tuple[int, int], filler: int
) -> torch.Tensor:
    return padded([np.concatenate([[], *map(values, row)]) for row in rows], filler, shape)


def places(
    rows: Sequence[Row], side: Callable[[Example], Ids], shape: tuple[int, int]
) -> tuple[torch.Tensor, torch.Tensor]:
    """Return for each token its example's number in the batch (-1 in the padding), and its position in that example."""
    numbers = iter(range(sum(map(len, rows))))
    examples = laid_out(rows, lambda example: np.full(len(side(example)), next(numbers)), shape, -1)
    return examples, laid_out(rows, lambda example: np.arange(len(side(example))), shape, 0)


def padded(rows: Sequence[Ids], filler: int, shape: tuple[int, int] | None = None) -> torch.Tensor:
    table = np.full(shape or (len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for index, row in enumerate(rows):
        table[index, : len(row)] = row
    return torch.from_numpy(table)
