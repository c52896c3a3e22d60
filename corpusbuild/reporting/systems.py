"""The systems side by side: scores, significance, examples, contrastive sets and manual judgements."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from decimal import ROUND_CEILING, Decimal
from functools import partial

from corpusbuild.core.digests import digest
from corpusbuild.core.files import read_json
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.discourse.paragraphs import paragraph_starts
from corpusbuild.evaluation.comparison import compare_systems
from corpusbuild.evaluation.comparison_formats import Grid
from corpusbuild.evaluation.contrastive import ContrastiveResult
from corpusbuild.evaluation.judging import Sheet
from corpusbuild.evaluation.mean_comparison import stored_comparisons
from corpusbuild.evaluation.metrics import CHRF, D_BLEU, LENGTH_RATIO, METRICS, NAMES, NUMBERS, S_BLEU, label_of
from corpusbuild.evaluation.outputs import Decoding, Output, stored_outputs, usual_baseline
from corpusbuild.evaluation.scores import Score, score_by_length, score_translations, shown_value, tokenisation_warning
from corpusbuild.evaluation.seeds import seed_groups
from corpusbuild.evaluation.segments import ALL, Start, in_common_segments, unit_of
from corpusbuild.reporting.articles import Json
from corpusbuild.reporting.charts import lines
from corpusbuild.reporting.parts import Chart, Results, Table
from corpusbuild.reporting.reading import reading_of
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Translation

# For the translations of all groups together.
_READING_BYTES = 3_000_000
# A contrastive set with more kinds would make its table too wide.
_MOST_KINDS = 2

Systems = dict[str, list[Translation]]


@dataclass(frozen=True)
class SystemGroup:
    """The systems that translated one split in one direction, with the same search."""

    langs: str
    split: Split
    grids: list[Grid]
    metrics: Table
    by_length: Chart | None
    reading: Json
    staleness: str
    remark: str


def system_groups(results: Results, baseline: str | None, asked: Collection[str]) -> Iterator[SystemGroup]:
    """`asked` are ids of documents whose translations are to be shown."""
    groups = []
    for split, corpus, outputs in _current_outputs(results):
        outputs = [output for output in outputs if not output.why_not_held_out(corpus, split)]
        decodings: list[Decoding | None] = [*sorted({output.decoding for output in outputs if output.decoding})]
        remark = ""
        if len(decodings) > 1:
            command = results.workdir.command(f"compare --langs {corpus.direction} --split {split}")
            remark = f"Systems that searched in different ways stand apart. {command} makes them all translate alike."
        # A file from elsewhere does not say how it was made, and stands beside all.
        for decoding in decodings or [None]:
            if alike := [output for output in outputs if output.decoding in (decoding, None)]:
                groups.append(partial(_group, results, corpus, split, alike, baseline, str(decoding or ""), remark))
    return (group(asked, _READING_BYTES // len(groups)) for group in groups)


def _current_outputs(results: Results) -> Iterator[tuple[Split, Corpus, list[Output]]]:
    for split in reversed(SPLITS):
        by_direction = defaultdict(list)
        for output in stored_outputs(results.workdir, split):
            if output.manifest.stage in results.manifests and not results.workdir.changed_input(output.manifest):
                by_direction[str(output.direction)].append(output)
        for langs, outputs in by_direction.items():
            if corpus := results.corpus(langs):
                yield split, corpus, outputs


def _group(
    results: Results,
    corpus: Corpus,
    split: Split,
    outputs: list[Output],
    baseline: str | None,
    decoding: str,
    remark: str,
    asked: Collection[str],
    room: int,
) -> SystemGroup:
    systems, starts = {output.system: output.rows() for output in outputs}, paragraph_starts(corpus, split)
    chosen = baseline if baseline and baseline in systems else usual_baseline(outputs)
    by_sentence = [output for output in outputs if unit_of(systems[output.system]) == "passage"]
    comparisons = []
    for metric, having in ((D_BLEU, outputs), (S_BLEU, by_sentence)):
        if rows := {output.system: systems[output.system] for output in having}:
            first = chosen if chosen in rows else usual_baseline(having)
            comparisons.append(
                compare_systems(rows, seed_groups(having), first, corpus.direction, split, starts, metric)
            )
    comparisons += stored_comparisons(outputs, chosen, split, starts)
    grids = [Grid.of(replace(comparison, decoding=decoding)) for comparison in comparisons]
    target = corpus.direction.target
    metrics = _metrics({run: systems[run] for score in comparisons[0].scores for run in score.seeds}, target, starts)
    # The chart and the translations show each system's first seed.
    systems = {name: systems[name] for name in grids[0].rows}
    chart = _by_length(systems, target, starts)
    stale = {output.system: why for output in outputs if (why := results.staleness(output.manifest.stage))}
    staleness = f"{', '.join(stale)}: {next(iter(stale.values()))}" if stale else ""
    reading = reading_of(corpus, split, systems, asked, room)
    return SystemGroup(str(corpus.direction), split, grids, metrics, chart, reading, staleness, remark)


def shown_p_value(value: float) -> str:
    """Round a p-value up, so that one over a level of significance never reads as that level."""
    return str(Decimal(str(value)).quantize(Decimal("0.001"), ROUND_CEILING))


def _metrics(systems: Systems, target: str, starts: set[Start]) -> Table:
    """chrF depends on how a text is cut, so it is taken over the segments that all systems share."""
    scores, notes = {}, []
    for (name, rows), common in zip(systems.items(), in_common_segments(list(systems.values())), strict=True):
        chrf = METRICS[CHRF].score(common, target).value
        scores[name] = [
            replace(score, value=chrf) if (score.metric, score.original_language) == (CHRF, ALL) else score
            for score in score_translations(rows, target, starts)
        ]
        notes.append(tokenisation_warning(name, rows))
    return _score_table("All scores", scores, [f"chrF is over {unit_of(common)}s.", *filter(None, notes)])


def _score_table(title: str, systems: dict[str, list[Score]], notes: Sequence[str] = (), staleness: str = "") -> Table:
    given = {score.metric for scores in systems.values() for score in scores}
    # A text may have no numbers or names to keep.
    rows, columns = [], [name for name in (*METRICS, LENGTH_RATIO) if name in given or name not in (NUMBERS, NAMES)]
    for name, scores in systems.items():
        values = {score.metric: shown_value(score) for score in scores if score.original_language == ALL}
        rows.append([name, *(values.get(metric, "–") for metric in columns)])
    if any("–" in row for row in rows):
        notes = [*notes, "A dash: the output's sentences or paragraphs do not correspond to the reference's."]
    return Table(title, ["System", *map(label_of, columns)], rows, " ".join(notes), staleness)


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


def other_evaluations(results: Results) -> Iterator[Table]:
    yield from _unscored(results)
    yield from _earlier_scores(results)
    stages = [f"contrastive/{scope}" for scope in results.scopes("contrastive")]
    stale = list(filter(results.staleness, stages))
    yield from _contrastive_table(results, [stage for stage in stages if stage not in stale])
    yield from _contrastive_table(results, stale)
    yield from _judgements(results)


def _unscored(results: Results) -> Iterator[Table]:
    rows = [
        [f"{output.system}/{split}", f"It {reason}."]
        for split, corpus, outputs in _current_outputs(results)
        for output in outputs
        if (reason := output.why_not_held_out(corpus, split))
    ]
    if rows:
        yield Table("Not scored", ["System", "Why"], rows, "Train these again on the present corpus.")


def _earlier_scores(results: Results) -> Iterator[Table]:
    """Yield the scores of another corpus or model than the present one.

    They are shown as stored, and compared with nothing.
    """
    by_corpus: dict[tuple[str, str, str], dict[str, list[Score]]] = defaultdict(dict)
    for scope in results.scopes("evaluations"):
        translations = results.manifests.get(f"translations/{scope}")
        if translations and results.workdir.changed_input(translations):
            system, split = scope.split("/")
            corpus = digest(
                [value for stage, value in translations.input_stages.items() if stage.startswith("parallel/")]
            )
            scores = read_json(results.workdir / f"evaluations/{scope}/scores.json", list[Score])
            by_corpus[str(translations.direction), split, corpus][system] = scores
    for (langs, split, _), systems in by_corpus.items():
        note = f"These are scores on one test set, of {next(iter(systems.values()))[0].passages:,} passages."
        staleness = results.staleness(*(f"evaluations/{system}/{split}" for system in systems))
        yield _score_table(f"Earlier scores, {langs}, {split} split", systems, [note], staleness)


def _contrastive_table(results: Results, stages: list[str]) -> Iterator[Table]:
    accuracies: dict[str, dict[str, str]] = defaultdict(dict)
    for result in (ContrastiveResult.load(results.workdir / stage) for stage in stages):
        accuracies[result.model][result.test_set] = f"{result.accuracy:.1f}"
        for kind, accuracy in result.by_kind.items() if len(result.by_kind) <= _MOST_KINDS else ():
            accuracies[result.model][f"{result.test_set}, {kind}"] = f"{accuracy:.1f}"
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
