"""What `evaluate`, `compare` and the report ask of a metric."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from corpusbuild.evaluation.segments import Start
from corpusbuild.workspace.schemas import Translation

Rows = Sequence[Translation]


class Measurement(NamedTuple):
    value: float
    signature: str
    # Further values that come at no cost, by name.
    by_products: dict[str, float] = {}  # noqa: RUF012


class Statistics(NamedTuple):
    """Counts that add up over segments, so that any selection of them can be scored without its text."""

    # [segment, count]
    counts: NDArray[np.float64]
    score_of: Callable[[NDArray[np.float64]], float]
    signature: str

    @classmethod
    def of_fractions(cls, fractions: Iterable[tuple[float, float]], signature: str) -> "Statistics":
        """Return those of a score that is one sum over another. It is zero where there is nothing to count."""
        return cls(np.array(list(fractions), np.float64), lambda sums: float(sums[0] / (sums[1] or 1)), signature)

    @property
    def value(self) -> float:
        return self.score_of(self.counts.sum(0))


class Metric(Protocol):
    @property
    def withheld_because(self) -> str:
        """Why `segments` may give None."""

    def segments(self, rows: Rows, paragraphs: Collection[Start]) -> list[Translation] | None:
        """Return the rows, joined into what it scores. None where they are too coarse for that."""

    def score(self, segments: Rows, language: str) -> Measurement: ...

    def statistics(self, segments: Rows, language: str) -> Statistics: ...
