"""What `evaluate`, `compare` and the report ask of a metric."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from corpusbuild.evaluation.segments import Start
from corpusbuild.workspace.schemas import Translation

Rows = Sequence[Translation]


class Measurement(NamedTuple):
    value: float
    signature: str
    # Further values that come at no cost, by name.
    by_products: dict[str, float] = {}  # noqa: RUF012
    # Against the first of several systems.
    p_value: float | None = None


class Metric(Protocol):
    @property
    def withheld_because(self) -> str:
        """Why `segments` may give None."""

    def segments(self, rows: Rows, paragraphs: Collection[Start]) -> list[Translation] | None:
        """Return the rows, joined into what it scores. None where they are too coarse for that."""

    def score(self, segments: Rows, language: str) -> Measurement: ...

    def compare(self, systems: Sequence[Rows], language: str, samples: int) -> list[Measurement]:
        """Compare the systems by paired bootstrap. The systems have the same segments."""
