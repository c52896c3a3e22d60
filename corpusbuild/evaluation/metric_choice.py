"""What --metric names, where segments have scores of their own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import as_folder_name
from corpusbuild.evaluation.metrics import METRIC_NAMES
from corpusbuild.evaluation.scorers import COMET, SCORERS
from corpusbuild.evaluation.scorers.scorer import Scorer
from corpusbuild.evaluation.segment_scores import FROM_A_FILE, PREFIXES, ScoredOutput, stored_scorings
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class MetricChoice:
    name: str
    # None leaves it to the systems: the finest that all allow.
    unit: str | None
    # None for scores that can only be read.
    scorer: Scorer | None = None

    @classmethod
    def computed(cls, written: str, stored: Sequence[str] = ()) -> "MetricChoice":
        """Parse `BERTScore`, `p-COMET` or `COMET:MODEL`, or a COMET model alone. `stored` names are for the error."""
        unit, bare = _unit_and_rest(written)
        name, _, model = bare.partition(":")
        if family := _among(SCORERS, name):
            scorer = SCORERS[family](model)
        elif "/" in written or written.endswith(".ckpt"):
            unit, scorer = None, SCORERS[COMET](written)
        else:
            names = ", ".join(dict.fromkeys([*METRIC_NAMES, *SCORERS, *stored]))
            raise UsageError(
                f"Unknown metric '{written}'. Choose from: {names}; or bring its scores with `evaluate --scores`."
            )
        return cls(scorer.name, unit, scorer)

    @classmethod
    def outside(cls, written: str, workdir: Workdir) -> "MetricChoice":
        """Name a file of scores. It is spelled as it was for other systems."""
        unit, name = _unit_and_rest(written)
        if counted_metric(written) or counted_metric(name) or as_folder_name(name) != name or _unit_and_rest(name)[0]:
            raise UsageError(
                f"'{written}' cannot name these scores. Give --metric a new name of letters, digits, dots and hyphens."
            )
        names = [*SCORERS, *(scoring.metric for scoring in stored_scorings(workdir))]
        return cls(_among(names, name) or name, unit)

    @classmethod
    def stored_or_computed(cls, written: str, workdir: Workdir) -> "MetricChoice":
        """Scores from a file are never replaced by computed ones."""
        unit, bare = _unit_and_rest(written)
        stored = stored_scorings(workdir)
        names = [scoring.metric for scoring in stored]
        name = _among(names, bare)
        is_from_a_file = any((scoring.metric, scoring.scorer) == (name, FROM_A_FILE) for scoring in stored)
        if name and (is_from_a_file or name not in list(SCORERS)):
            return cls(name, unit)
        choice = cls.computed(written, names)
        if choice.name not in names:
            choice.require_installed()
        return choice

    def require_installed(self) -> None:
        if self.scorer:
            self.scorer.require_installed()

    def units(self, outputs: Sequence[ScoredOutput]) -> list[str]:
        """Return the units that it may be taken over, finest first."""
        for output in outputs:
            if self.unit and self.unit not in output.segments:
                raise CorpusbuildError(f"{output.system}'s output is not cut into {self.unit}s. Use d-{self.name}.")
        common = [unit for unit in PREFIXES if all(unit in output.segments for output in outputs)]
        return [self.unit] if self.unit else common

    def compute(self, *outputs: ScoredOutput) -> None:
        if self.scorer:
            unit = self.units(outputs)[0]
            for output in outputs:
                output.score(self.scorer, unit)


def counted_metric(written: str) -> str | None:
    """Return the metric that it names, among those that need no model and are not stored."""
    return METRIC_NAMES.get(_among(METRIC_NAMES, written) or "")


def _among(names: Collection[str], written: str) -> str | None:
    return next((name for name in names if name.casefold() == written.casefold()), None)


def _unit_and_rest(written: str) -> tuple[str | None, str]:
    for unit, prefix in PREFIXES.items():
        if prefix and written.lower().startswith(prefix):
            return unit, written[len(prefix) :]
    return None, written
