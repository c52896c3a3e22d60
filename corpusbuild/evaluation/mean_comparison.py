"""Systems side by side, by the mean of their stored segment scores."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Split
from corpusbuild.evaluation.comparison import Comparison, compared
from corpusbuild.evaluation.metric_choice import MetricChoice
from corpusbuild.evaluation.metrics.metric import Statistics
from corpusbuild.evaluation.outputs import Output, usual_baseline
from corpusbuild.evaluation.scores import MEAN_DECIMALS
from corpusbuild.evaluation.seeds import SeedGroup, seed_groups
from corpusbuild.evaluation.segment_scores import PREFIXES, ScoredOutput, SegmentScore, StoredScores
from corpusbuild.evaluation.segments import Start
from corpusbuild.evaluation.settings import SAMPLES


def scores_in_common(outputs: list[ScoredOutput], metric: MetricChoice) -> dict[str, StoredScores]:
    """Return each system's scores, over the finest unit for which all have them.

    They are computed where they can be.
    """
    metric.compute(*outputs)
    stored, units = {output.system: output.stored() for output in outputs}, metric.units(outputs)
    by_unit = {
        unit: {
            system: scores
            for system, by_metric in stored.items()
            if (scores := by_metric.get(PREFIXES[unit] + metric.name))
        }
        for unit in (units[:1] if metric.scorer else units)
    }
    unit, found = max(by_unit.items(), key=lambda item: len(item[1]))
    if lacking := [system for system in stored if system not in found]:
        raise CorpusbuildError(
            f"{lacking[0]} has no {metric.name} scores for the {unit}s of its present translation. Add them with "
            "`evaluate` and its --metric, or name only the systems that have them."
        )
    if len(set(map(_origin, found.values()))) > 1:
        origins = "; ".join(f"{system} {scores.signature}" for system, scores in found.items())
        raise CorpusbuildError(f"The {metric.name} scores were not made alike ({origins}). Score all in one way.")
    return found


def compare_means(
    systems: dict[str, StoredScores],
    groups: Sequence[SeedGroup],
    baseline: str,
    langs: str,
    split: Split,
    samples: int = SAMPLES,
) -> Comparison:
    rows = {name: scores.rows for name, scores in systems.items()}
    signatures = "; ".join(dict.fromkeys(scores.signature for scores in systems.values()))

    def statistics(segments: Sequence[SegmentScore]) -> Statistics:
        return Statistics.of_fractions(((row.value, 1) for row in segments), signatures)

    comparison = compared(langs, split, systems[baseline].label, rows, groups, baseline, statistics, samples)
    return replace(comparison, decimals=MEAN_DECIMALS, lower_is_better=systems[baseline].lower_is_better)


def stored_comparisons(
    outputs: list[Output], baseline: str, split: Split, paragraphs: Collection[Start]
) -> Iterator[Comparison]:
    """Yield a comparison for each metric that any of the systems has, among those that have it. Nothing is computed."""
    groups: dict[tuple[str, str, bool], dict[str, StoredScores]] = defaultdict(dict)
    for output in outputs:
        for scores in filter(None, ScoredOutput(output, paragraphs).stored().values()):
            groups[_origin(scores)][output.system] = scores
    for _, systems in sorted(groups.items()):
        scored = [output for output in outputs if output.system in systems]
        first = baseline if baseline in systems else usual_baseline(scored)
        yield compare_means(systems, seed_groups(scored), first, str(scored[0].direction), split)


def _origin(scores: StoredScores) -> tuple[str, str, bool]:
    return scores.label, scores.scorer, scores.lower_is_better
