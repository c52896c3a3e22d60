"""The systems side by side: scores, significance, examples, contrastive sets and manual judgements."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from decimal import ROUND_CEILING, Decimal

from corpusbuild.core.files import read_json
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.discourse.paragraphs import paragraph_starts
from corpusbuild.evaluation.comparison import compare_systems
from corpusbuild.evaluation.comparison_formats import Grid
from corpusbuild.evaluation.contrastive import ContrastiveResult
from corpusbuild.evaluation.judging import Sheet
from corpusbuild.evaluation.mean_comparison import stored_comparisons
from corpusbuild.evaluation.metrics import LENGTH_RATIO, METRICS, label_of
from corpusbuild.evaluation.outputs import Output, stored_outputs, usual_baseline
from corpusbuild.evaluation.scores import Score, score_by_length, score_translations, shown_value
from corpusbuild.evaluation.segments import ALL, Start, in_common_segments
from corpusbuild.reporting.charts import lines
from corpusbuild.reporting.parts import Chart, Results, Table, clipped, sampled
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Translation

_EXAMPLES = 10

Systems = dict[str, list[Translation]]


@dataclass(frozen=True)
class Example:
    source: str
    reference: str
    outputs: dict[str, str]


@dataclass(frozen=True)
class SystemGroup:
    """Those that translated one split in one direction."""

    langs: str
    split: Split
    grids: list[Grid]
    metrics: Table
    by_length: Chart | None
    examples: list[Example]
    staleness: str


def system_groups(results: Results, baseline: str | None) -> Iterator[SystemGroup]:
    for split in reversed(SPLITS):
        by_direction = defaultdict(list)
        for output in stored_outputs(results.workdir, split):
            if output.manifest.stage in results.manifests and not results.workdir.changed_input(output.manifest):
                by_direction[str(output.direction)].append(output)
        for langs, outputs in by_direction.items():
            if corpus := results.corpus(langs):
                yield _group(results, corpus, split, outputs, baseline)


def _group(results: Results, corpus: Corpus, split: Split, outputs: list[Output], baseline: str | None) -> SystemGroup:
    systems, starts = {output.system: output.rows() for output in outputs}, paragraph_starts(corpus, split)
    chosen = baseline if baseline and baseline in systems else usual_baseline(outputs)
    comparison = compare_systems(systems, chosen, corpus.direction, split, starts)
    grid = Grid.of(comparison)
    systems, target = {name: systems[name] for name in grid.rows}, corpus.direction.target
    metrics, chart = _metrics(systems, target, starts), _by_length(systems, target, starts)
    stale = {output.system: why for output in outputs if (why := results.staleness(output.manifest.stage))}
    staleness = f"{', '.join(stale)}: {next(iter(stale.values()))}" if stale else ""
    examples = _examples(systems)
    grids = [grid, *map(Grid.of, stored_comparisons(outputs, chosen, split, starts))]
    return SystemGroup(comparison.langs, split, grids, metrics, chart, examples, staleness)


def shown_p_value(value: float) -> str:
    """Rounded up, so that one over a level of significance never reads as that level."""
    return str(Decimal(str(value)).quantize(Decimal("0.001"), ROUND_CEILING))


def _metrics(systems: Systems, target: str, starts: set[Start]) -> Table:
    scores = {name: score_translations(translations, target, starts) for name, translations in systems.items()}
    return _score_table("All scores", scores)


def _score_table(title: str, systems: dict[str, list[Score]], staleness: str = "") -> Table:
    rows, columns = [], [*METRICS, LENGTH_RATIO]
    for name, scores in systems.items():
        values = {score.metric: shown_value(score) for score in scores if score.original_language == ALL}
        rows.append([name, *(values.get(metric, "–") for metric in columns)])
    dash = "A dash: the output's sentences or paragraphs do not correspond to the reference's."
    note = dash if any("–" in row for row in rows) else ""
    return Table(title, ["System", *map(label_of, columns)], rows, note, staleness)


def _by_length(systems: Systems, target: str, starts: set[Start]) -> Chart | None:
    scores = {
        name: [score for score in score_by_length(rows, target, starts) if score.original_language == ALL]
        for name, rows in systems.items()
    }
    series = {name: (range(len(bands)), [score.value for score in bands]) for name, bands in scores.items() if bands}
    ticks = [f"{score.band}\n({score.paragraphs:,})" for score in max(scores.values(), key=len)]
    if len(ticks) < 2:
        return None
    return Chart("p-BLEU by input length", lines(series, "source tokens (paragraphs)", "p-BLEU", ticks))


def _examples(systems: Systems) -> list[Example]:
    segments = zip(*in_common_segments(list(systems.values())), strict=True)
    return [
        Example(
            clipped(rows[0].source_text),
            clipped(rows[0].reference_text),
            {name: clipped(row.translated_text) for name, row in zip(systems, rows, strict=True)},
        )
        for rows in sampled(segments, _EXAMPLES, lambda rows: rows[0].source_text)
    ]


def other_evaluations(results: Results) -> Iterator[Table]:
    yield from _earlier_scores(results)
    stages = [f"contrastive/{scope}" for scope in results.scopes("contrastive")]
    stale = list(filter(results.staleness, stages))
    yield from _contrastive_table(results, [stage for stage in stages if stage not in stale])
    yield from _contrastive_table(results, stale)
    yield from _judgements(results)


def _earlier_scores(results: Results) -> Iterator[Table]:
    """Of another corpus or model than the present one. They are shown as stored, and compared with nothing."""
    scores = {}
    for scope in results.scopes("evaluations"):
        translations = results.manifests.get(f"translations/{scope}")
        if translations and results.workdir.changed_input(translations):
            scores[scope] = read_json(results.workdir / f"evaluations/{scope}/scores.json", list[Score])
    if scores:
        yield _score_table("Earlier scores", scores, results.staleness(*(f"evaluations/{scope}" for scope in scores)))


def _contrastive_table(results: Results, stages: list[str]) -> Iterator[Table]:
    accuracies: dict[str, dict[str, str]] = defaultdict(dict)
    for result in (ContrastiveResult.load(results.workdir / stage) for stage in stages):
        accuracies[result.model][result.test_set] = f"{result.accuracy:.1f}"
    if sets := sorted({name for by_set in accuracies.values() for name in by_set}):
        rows = [[model, *(by_set.get(name, "–") for name in sets)] for model, by_set in accuracies.items()]
        yield Table("Contrastive accuracy, %", ["System", *sets], rows, staleness=results.staleness(*stages))


def _judgements(results: Results) -> Iterator[Table]:
    for path in sorted((results.workdir / "judgements").glob("*/*/*/[!.]*.json")):
        first, second, split = path.parts[-4:-1]
        tallies = Sheet(path).tallied(first, second).tallies
        headers = ["Original", "Better", "Worse", "Equal", "Identical", "Unjudged"]
        note = f"Judged blind by “{path.stem}”, on the {split} split. Better and worse are said of {first}."
        judged = (f"translations/{system}/{split}" for system in (first, second))
        staleness = results.staleness(*(stage for stage in judged if stage in results.manifests))
        rows = [list(map(str, astuple(tally))) for tally in tallies]
        yield Table(f"{first} against {second}", headers, rows, note, staleness)
