"""What `evaluate` and `compare` ask of a scorer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.evaluation.metrics.metric import Rows
from corpusbuild.workspace.schemas import Passage

_MOST_CUT_SHORT = 0.25

Contexts = Sequence[Sequence[Passage]]


class Scored(NamedTuple):
    # One for each segment.
    values: list[float]
    signature: str
    warning: str | None = None


def cut_short_warning(metric: str, count: int, total: int, subwords: int) -> str | None:
    """A metric's definition allows for a few segments that are too long. With many, it only scores their openings."""
    if count > _MOST_CUT_SHORT * total:
        raise CorpusbuildError(
            f"{metric} reads only {subwords} subwords, and {count:,} of the {total:,} segments are too long for that. "
            "Score passages or shorter paragraphs."
        )
    return (
        f"{metric} reads only {subwords} subwords, and {count:,} segment(s) are too long for that." if count else None
    )


class Scorer(Protocol):
    # How many passages before a segment it reads, as Vernikos et al. (2022) do.
    context_passages: int

    @property
    def name(self) -> str:
        """Return the name of its scores. It can name a folder."""

    @property
    def identity(self) -> str:
        """Scores can be compared only if this is the same."""

    def require_installed(self) -> None: ...

    def __call__(self, segments: Rows, previous: Contexts = ()) -> Scored:
        """`previous` has the context of each segment, if it reads any."""
