"""`compare` and `judge` first have every trained model that they need translate."""

from dataclasses import replace
from pathlib import Path

from corpusbuild.commands.compared_systems import ready_outputs
from corpusbuild.core.files import write_text
from corpusbuild.core.options import check_output, listed
from corpusbuild.discourse.paragraphs import paragraph_starts
from corpusbuild.evaluation.comparison import Comparison, compare_systems
from corpusbuild.evaluation.comparison_formats import ENDINGS
from corpusbuild.evaluation.judging import Judgements, Sheet, sample_items
from corpusbuild.evaluation.mean_comparison import compare_means, scores_in_common
from corpusbuild.evaluation.metric_choice import MetricChoice, counted_metric
from corpusbuild.evaluation.outputs import usual_baseline
from corpusbuild.evaluation.seeds import alike_but_for_seed, seed_groups
from corpusbuild.evaluation.segment_scores import ScoredOutput
from corpusbuild.evaluation.settings import CompareSettings, JudgeSettings
from corpusbuild.runtime.command import command
from corpusbuild.translation.decoding.models import trained_models
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.locks import writing
from corpusbuild.workspace.workdir import Workdir


@command(CompareSettings)
def compare(settings: CompareSettings) -> Comparison:
    """Score systems side by side, and test each one's difference from the baseline across documents and seeds.

    Without `systems`: every model, and whatever else `evaluate` has scored. `format` is that of `output`, and goes
    by its ending if left out. A neural `metric` is computed for the systems that lack it.
    All models search alike, and those that did not translate again.
    Models that differ only in their seed are one system.
    """
    check_output(settings.output, None)
    baseline = settings.baseline
    split = settings.split
    directory = Workdir(settings.workdir)
    metric = counted_metric(settings.metric or "")
    by_segment = MetricChoice.stored_or_computed(settings.metric, directory) if settings.metric and not metric else None
    names, also = listed(settings.systems), [baseline] if baseline else []
    named = {*names, *also}
    alike = alike_but_for_seed(trained_models(directory))
    also += [run for runs in alike if len(named.intersection(runs)) == 1 for run in runs] if names else []
    outputs = ready_outputs(directory, names, also, settings.langs, settings)
    groups = seed_groups(outputs, named)
    corpus = Corpus.open(directory, str(outputs[0].direction))
    baseline = baseline or usual_baseline(outputs)
    starts = paragraph_starts(corpus, split)
    if by_segment:
        scores = scores_in_common([ScoredOutput(output, starts) for output in outputs], by_segment)
        comparison = compare_means(scores, groups, baseline, str(corpus.direction), split, settings.samples)
    else:
        rows = {output.system: output.rows() for output in outputs}
        comparison = compare_systems(rows, groups, baseline, corpus.direction, split, starts, metric, settings.samples)
    decoding = next(filter(None, (output.decoding for output in outputs)), "")
    comparison = replace(comparison, decoding=str(decoding))
    if settings.output is None:
        return comparison
    path = Path(settings.output).expanduser()
    write_text(path, comparison.format(settings.format or ENDINGS.get(path.suffix.lower(), "text")))
    return replace(comparison, output=path)


@command(JudgeSettings)
def judge(settings: JudgeSettings) -> Judgements:
    """Have `ask` judge two systems' outputs blind, going on where the judge `name` stopped, and tally the verdicts.

    Without `ask`, only tally. `sentences` (100 for each original language) and `seed` (0) stay as they were last given.
    """
    first = settings.first
    second = settings.second
    split = settings.split
    directory = Workdir(settings.workdir)
    sheet_name = f"judgements/{'/'.join(sorted((first, second)))}/{split}/{settings.name}"
    outputs = ready_outputs(directory, [first, second], [], None, settings)
    corpus = Corpus.open(directory, str(outputs[0].direction))
    rows = {output.system: output.rows() for output in outputs}
    with writing(directory, sheet_name):
        sheet = Sheet(directory / f"{sheet_name}.json")
        sheet.sentences = settings.sentences or sheet.sentences
        sheet.seed = sheet.seed if settings.seed is None else settings.seed
        sheet.take(list(sample_items(corpus, split, rows, sheet.sentences, sheet.seed)))
        if settings.ask:
            sheet.ask_all(settings.ask)
    return sheet.tallied(first, second)
