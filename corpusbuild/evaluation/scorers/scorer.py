"""What `evaluate` and `compare` ask of a scorer."""

from typing import NamedTuple, Protocol

from corpusbuild.evaluation.metrics.metric import Rows


class Scored(NamedTuple):
    # One for each segment.
    values: list[float]
    signature: str
    warning: str | None = None


class Scorer(Protocol):
    @property
    def name(self) -> str:
        """Of its scores. It can name a folder."""

    @property
    def identity(self) -> str:
        """Scores can be compared only if this is the same."""

    def require_installed(self) -> None: ...

    def __call__(self, segments: Rows) -> Scored: ...
