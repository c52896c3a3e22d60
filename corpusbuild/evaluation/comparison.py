"""Systems side by side, each tested against a baseline."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Split, choose
from corpusbuild.evaluation.metrics import D_BLEU, NAMES, NUMBERS, S_BLEU, label_of, metric_called
from corpusbuild.evaluation.metrics.metric import Statistics
from corpusbuild.evaluation.seeds import SeedGroup
from corpusbuild.evaluation.segments import ALL, Row, Start, in_common_segments, subsets
from corpusbuild.evaluation.settings import SAMPLES, TABLE_FORMATS
from corpusbuild.evaluation.significance import SEED, bootstrap_p_value, resampled_scores, welch_p_value
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import Translation

# Resampling a handful of documents makes any difference look certain.
FEWEST_DOCUMENTS = 10


@dataclass(frozen=True)
class ComparedScore:
    system: str
    original_language: str
    segments: int
    # The mean over its seeds.
    value: float
    # Against the baseline. None for the baseline itself, and where there are too few documents or seeds.
    p_value: float | None
    documents: int
    # Each seed's score, by the name of its model.
    seeds: dict[str, float]
    # Their standard deviation. None for a single one.
    spread: float | None


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    langs: str
    split: Split
    metric: str
    baseline: str
    signature: str
    scores: list[ComparedScore]
    # The file that it was written to.
    output: Path | None = None
    # That its values are shown with.
    decimals: int = 1
    lower_is_better: bool = False
    # How its models searched, in words.
    decoding: str = ""
    # The systems that were trained here with one seed, whose differences cannot be told from chance.
    single_seeds: list[str] = field(default_factory=list)

    def format(self, format: str = "text") -> str:
        """Write the table as `text`, `markdown`, `latex` or `json`."""
        return choose(TABLE_FORMATS, format.lower(), "format")(self)

    def view(self) -> View:
        from corpusbuild.evaluation.comparison_formats import Grid

        grid = Grid.of(self)
        rows = [[system, *(cell.text + cell.stars for cell in cells)] for system, cells in grid.rows.items()]
        return View("", ["System", *grid.headers], rows, grid.caption)


def compare_systems(
    systems: dict[str, list[Translation]],
    groups: Sequence[SeedGroup],
    baseline: str,
    direction: Direction,
    split: Split,
    paragraphs: Collection[Start],
    metric: str | None = None,
    samples: int = SAMPLES,
) -> Comparison:
    """The default metric is s-BLEU if every system has it, and else d-BLEU."""
    lacking = [
        name for name, rows in systems.items() if metric_called(metric or S_BLEU).segments(rows, paragraphs) is None
    ]
    if metric in (NUMBERS, NAMES) and lacking:
        raise UsageError(f"There is no score for {metric}: {metric_called(metric).withheld_because}.")
    if metric and lacking:
        raise UsageError(
            f"{lacking[0]} has no {label_of(metric)}: its output is not cut that finely. Use --metric d-BLEU."
        )
    metric = metric or (D_BLEU if lacking else S_BLEU)
    common = zip(systems, in_common_segments(list(systems.values())), strict=True)
    segments = {name: metric_called(metric).segments(rows, paragraphs) or [] for name, rows in common}
    statistics = partial(metric_called(metric).statistics, language=direction.target)
    return compared(str(direction), split, label_of(metric), segments, groups, baseline, statistics, samples)


def compared(
    langs: str,
    split: Split,
    metric: str,
    runs: Mapping[str, Sequence[Row]],
    groups: Sequence[SeedGroup],
    baseline: str,
    statistics_of: Callable[[Sequence[Row]], Statistics],
    samples: int,
) -> Comparison:
    """Compare the groups for each original language. All runs have the same segments."""
    groups = sorted(groups, key=lambda group: baseline not in group.runs)
    by_language = {run: subsets(rows) for run, rows in runs.items()}
    scores: list[ComparedScore] = []
    for language, rows in sorted(by_language[baseline].items(), key=lambda item: item[0] == ALL):
        statistics = {run: statistics_of(subset[language]) for run, subset in by_language.items()}
        document_ids = [row.document_id for row in rows]
        for group, p_value in zip(groups, _p_values(groups, statistics, document_ids, samples), strict=True):
            seeds = {run: statistics[run].value for run in group.runs}
            spread = stdev(seeds.values()) if len(seeds) > 1 else None
            mean, documents = fmean(seeds.values()), len(set(document_ids))
            scores.append(ComparedScore(group.name, language, len(rows), mean, p_value, documents, seeds, spread))
    signature = f"{statistics[baseline].signature}|bs:{samples}|seed:{SEED}|resampled:documents"
    single_seeds = [group.name for group in groups if group.hides_chance]
    return Comparison(langs, split, metric, groups[0].name, signature, scores, single_seeds=single_seeds)


def _p_values(
    groups: Sequence[SeedGroup], statistics: dict[str, Statistics], document_ids: Sequence[str], samples: int
) -> list[float | None]:
    """Test each group against the first. A difference has to pass both tests, so it gets the larger p-value."""
    first = groups[0]
    tested = [group for group in groups[1:] if not (group.hides_chance or first.hides_chance)]
    if not tested or len(set(document_ids)) < FEWEST_DOCUMENTS:
        return [None] * len(groups)
    values, resampled = {}, {}
    for group in (first, *tested):
        runs = [statistics[run] for run in group.runs]
        values[group.name] = [run.value for run in runs]
        resampled[group.name] = resampled_scores(runs, document_ids, samples).mean(0)

    def p_value(name: str) -> float:
        difference = fmean(values[name]) - fmean(values[first.name])
        over_documents = bootstrap_p_value(difference, resampled[name] - resampled[first.name])
        return max(over_documents, welch_p_value(values[name], values[first.name]))

    return [p_value(group.name) if group in tested else None for group in groups]
