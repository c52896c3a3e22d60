"""Possible beads as arrays, and sums over their sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numba
import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import Bead

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
# One value for each possible bead, by the name of what it measures.
Features = dict[str, Floats]

LONGEST_RUN = 5
SIMPLEST_SHAPES = [(1, 1), (1, 2), (2, 1)]

# For inner loops. They are compiled on first use, and the machine code is kept.
compiled = numba.njit(cache=True, error_model="numpy")


@dataclass(frozen=True)
class Run:
    """Ranges of consecutive indices, such as the sentences on one side of each bead."""

    first: Ints
    count: Ints

    @property
    def last(self) -> Ints:
        return self.first + self.count - 1

    def members(self) -> tuple[Ints, Ints]:
        """Every index that a run holds, and the number of that run."""
        owners = np.repeat(np.arange(len(self.first)), self.count)
        return np.arange(len(owners)) + (self.first - np.cumsum(self.count) + self.count)[owners], owners

    def sum(self, values: NDArray[np.generic]) -> Floats:
        before = np.concatenate([[0.0], np.cumsum(values)])
        return before[self.first + self.count] - before[self.first]

    def joins(self, values: NDArray[np.generic]) -> Floats:
        """Combine `values`, which has one entry for each boundary between sentences, over each run.

        Sums those inside the run.
        """
        return Run(self.first, self.count - 1).sum(values)

    def spread(self, values: Floats, size: int) -> Floats:
        """Return for each sentence the sum of the values of the runs that hold it."""
        steps = np.bincount(self.first, values, size + 1) - np.bincount(self.first + self.count, values, size + 1)
        return np.cumsum(steps, dtype=np.float64)[:size]


@dataclass(frozen=True)
class Runs:
    source: Run
    target: Run

    @classmethod
    def of(cls, beads: Sequence[Bead]) -> "Runs":
        rows = [(bead.source[0], len(bead.source), bead.target[0], len(bead.target)) for bead in beads]
        i, sources, j, targets = np.array(rows, dtype=np.int64).reshape(-1, 4).T.copy()
        return cls(Run(i, sources), Run(j, targets))

    @classmethod
    def grid(cls, size: tuple[int, int]) -> "Runs":
        """Return the simplest beads everywhere, as arrays that broadcast to [shape, source sentence, target sentence].

        Those that would reach beyond the end are cut short.
        """
        source_counts, target_counts = np.array(SIMPLEST_SHAPES).T[:, :, None, None]
        i, j = np.arange(size[0])[:, None], np.arange(size[1])
        return cls(Run(i, np.minimum(source_counts, size[0] - i)), Run(j, np.minimum(target_counts, size[1] - j)))

    def __len__(self) -> int:
        return len(self.source.first)

    def __getitem__(self, chosen: NDArray[np.bool_] | Ints) -> "Runs":
        return Runs(*(Run(run.first[chosen], run.count[chosen]) for run in (self.source, self.target)))

    @property
    def mirrored(self) -> "Runs":
        return Runs(self.target, self.source)

    @property
    def sentences(self) -> Ints:
        return self.source.count + self.target.count

    def beads(self, scores: Floats) -> list[Bead]:
        columns = (self.source.first, self.source.count, self.target.first, self.target.count, scores)
        return [
            Bead(tuple(range(i, i + sources)), tuple(range(j, j + targets)), score)
            for i, sources, j, targets, score in zip(*(column.tolist() for column in columns), strict=True)
        ]
