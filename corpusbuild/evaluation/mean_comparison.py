"""Systems side by side, by the mean of their stored segment scores."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Split
from corpusbuild.evaluation.comparison import Comparison, compared_scores
from corpusbuild.evaluation.metric_choice import MetricChoice
from corpusbuild.evaluation.metrics.metric import Measurement
from corpusbuild.evaluation.outputs import Output, usual_baseline
from corpusbuild.evaluation.scores import MEAN_DECIMALS
from corpusbuild.evaluation.segment_scores import PREFIXES, ScoredOutput, SegmentScore, StoredScores
from corpusbuild.evaluation.segments import Start
from corpusbuild.evaluation.settings import SAMPLES

# sacreBLEU's, so that every metric is tested on the same resamples.
_SEED = 12345


def scores_in_common(outputs: list[ScoredOutput], metric: MetricChoice) -> dict[str, StoredScores]:
    """Each system's, over the finest unit for which all have them. They are computed where they can be."""
    metric.compute(*outputs)
    stored, units = {output.system: output.stored() for output in outputs}, metric.units(outputs)
    by_unit = {
        unit: {system: scores for system, own in stored.items() if (scores := own.get(PREFIXES[unit] + metric.name))}
        for unit in (units[:1] if metric.scorer else units)
    }
    unit, found = max(by_unit.items(), key=lambda item: len(item[1]))
    if lacking := [system for system in stored if system not in found]:
        raise CorpusbuildError(
            f"{lacking[0]} has no {metric.name} scores for the {unit}s of its present translation. Add them with "
            "`corpusbuild evaluate --metric`, or name only the systems that have them."
        )
    if len(set(map(_origin, found.values()))) > 1:
        origins = "; ".join(f"{system} {scores.signature}" for system, scores in found.items())
        raise CorpusbuildError(f"The {metric.name} scores were not made alike ({origins}). Score all in one way.")
    return found


def compare_means(
    systems: dict[str, StoredScores], baseline: str, langs: str, split: Split, samples: int = SAMPLES
) -> Comparison:
    rows = {name: scores.rows for name, scores in systems.items()}
    compared, _ = compared_scores(rows, baseline, lambda subset: paired_bootstrap(subset, samples))
    signatures = "; ".join(dict.fromkeys(scores.signature for scores in systems.values()))
    comparison = Comparison(
        langs, split, systems[baseline].label, baseline, f"{signatures}|bs:{samples}|seed:{_SEED}", compared
    )
    return replace(comparison, decimals=MEAN_DECIMALS, lower_is_better=systems[baseline].lower_is_better)


def stored_comparisons(
    outputs: list[Output], baseline: str, split: Split, paragraphs: Collection[Start]
) -> Iterator[Comparison]:
    """One for each metric that any of the systems has, among those that have it. Nothing is computed."""
    groups: dict[tuple[str, str, bool], dict[str, StoredScores]] = defaultdict(dict)
    for output in outputs:
        for scores in filter(None, ScoredOutput(output, paragraphs).stored().values()):
            groups[_origin(scores)][output.system] = scores
    for _, systems in sorted(groups.items()):
        scored = [output for output in outputs if output.system in systems]
        first = baseline if baseline in systems else usual_baseline(scored)
        yield compare_means(systems, first, str(scored[0].direction), split)


def paired_bootstrap(systems: Sequence[Sequence[SegmentScore]], samples: int) -> list[Measurement]:
    """As sacreBLEU tests: how often a resample's difference, less the mean of them all, exceeds the real one."""
    values = np.array([[row.value for row in rows] for rows in systems])
    size = values.shape[1]
    resamples = np.random.default_rng(_SEED).choice(size, size=(samples, size))
    results = []
    for own in values:
        differences = own - values[0]
        resampled = np.abs(differences[resamples].mean(axis=1))
        exceeding = int((resampled - resampled.mean() > abs(differences.mean())).sum())
        results.append(Measurement(fmean(own), "", p_value=(exceeding + 1) / (samples + 1)))
    return results


def _origin(scores: StoredScores) -> tuple[str, str, bool]:
    return scores.label, scores.scorer, scores.lower_is_better
