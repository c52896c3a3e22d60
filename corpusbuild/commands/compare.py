"""`compare` and `judge` first have every trained model that they need translate."""

import logging
from dataclasses import replace
from pathlib import Path

from corpusbuild.commands.evaluate import evaluate
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import write_text
from corpusbuild.core.options import check_output, choose, listed
from corpusbuild.core.settings import command
from corpusbuild.discourse.paragraphs import paragraph_starts
from corpusbuild.evaluation.comparison import Comparison, compare_systems
from corpusbuild.evaluation.comparison_formats import ENDINGS
from corpusbuild.evaluation.judging import Judgements, Sheet, sample_items
from corpusbuild.evaluation.mean_comparison import compare_means, scores_in_common
from corpusbuild.evaluation.metric_choice import MetricChoice, counted_metric
from corpusbuild.evaluation.outputs import Output, stored_outputs, usual_baseline
from corpusbuild.evaluation.segment_scores import ScoredOutput
from corpusbuild.evaluation.settings import CompareSettings, JudgeSettings
from corpusbuild.neural.settings import WithDevice
from corpusbuild.runtime.hardware import on_its_hardware
from corpusbuild.translation.decoding.models import trained_models
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.locks import writing
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@command(CompareSettings)
@on_its_hardware
def compare(settings: CompareSettings) -> Comparison:
    """Score systems side by side, and test each one's difference from the baseline by paired bootstrap.

    Without `systems`: every model, and whatever else `evaluate` has scored. `format` is that of `output`, and goes
    by its ending if left out. A neural `metric` is computed for the systems that lack it.
    """
    check_output(settings.output, None)
    baseline, split = settings.baseline, settings.split
    directory, metric = Workdir(settings.workdir), counted_metric(settings.metric or "")
    by_segment = MetricChoice.stored_or_computed(settings.metric, directory) if settings.metric and not metric else None
    outputs = _ready_outputs(
        directory, listed(settings.systems), [baseline] if baseline else [], settings.langs, settings
    )
    corpus = Corpus.open(directory, str(outputs[0].direction))
    baseline, starts = baseline or usual_baseline(outputs), paragraph_starts(corpus, split)
    if by_segment:
        scores = scores_in_common([ScoredOutput(output, starts) for output in outputs], by_segment)
        comparison = compare_means(scores, baseline, str(corpus.direction), split, settings.samples)
    else:
        rows = {output.system: output.rows() for output in outputs}
        comparison = compare_systems(rows, baseline, corpus.direction, split, starts, metric, settings.samples)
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
    first, second, split = settings.first, settings.second, settings.split
    directory = Workdir(settings.workdir)
    sheet_name = f"judgements/{'/'.join(sorted((first, second)))}/{split}/{settings.name}"
    outputs = _ready_outputs(directory, [first, second], [], None, settings)
    corpus, rows = (
        Corpus.open(directory, str(outputs[0].direction)),
        {output.system: output.rows() for output in outputs},
    )
    with writing(directory, sheet_name):
        sheet = Sheet(directory / f"{sheet_name}.json")
        sheet.sentences = settings.sentences or sheet.sentences
        sheet.seed = sheet.seed if settings.seed is None else settings.seed
        sheet.take(list(sample_items(corpus, split, rows, sheet.sentences, sheet.seed)))
        if settings.ask:
            sheet.ask_all(settings.ask)
    return sheet.tallied(first, second)


def _ready_outputs(
    workdir: Workdir, names: list[str], also: list[str], langs: str | None, settings: CompareSettings | JudgeSettings
) -> list[Output]:
    """Those named, or else all; each up to date, and all in one direction."""
    split, hardware = settings.split, {name: getattr(settings, name) for name in WithDevice.options()}
    models = trained_models(workdir)
    known = {output.system: str(output.direction) for output in stored_outputs(workdir, split)}
    known |= {name: manifest.settings["langs"] for name, manifest in models.items()}
    known = {name: way for name, way in sorted(known.items()) if not langs or way == str(parse_direction(langs))}
    if not known:
        raise CorpusbuildError(f"{workdir.root} has no system to compare. Run `corpusbuild train-mt` first.")
    for name in [*names, *also]:
        choose(known, name, "system")
    wanted = list(dict.fromkeys([*(names or known), *also]))
    if len(directions := sorted({known[name] for name in wanted})) > 1:
        raise UsageError(f"The systems translate {' and '.join(directions)}. Name those of one direction.")
    for name in filter(models.__contains__, wanted):
        evaluate(model=name, split=split, **hardware)
    stored, ready = {output.system: output for output in stored_outputs(workdir, split)}, []
    for name in wanted:
        if changed := workdir.changed_input(stored[name].manifest) or workdir.damaged_file(stored[name].manifest):
            problem = f"{changed} has changed since {name} was scored. Run its `corpusbuild evaluate` again"
            if name in (*names, *also) or len(wanted) == 1:
                raise CorpusbuildError(f"{problem}.")
            log.warning(f"{problem}; it is left out.")
        else:
            ready.append(stored[name])
    if not ready:
        raise CorpusbuildError("No system's translation is up to date. Run `corpusbuild evaluate` again.")
    beams = {output.system: size for output in ready if (size := output.manifest.settings.get("beam_size"))}
    if len(set(beams.values())) > 1:
        sizes = ", ".join(f"{name} {size}" for name, size in beams.items())
        log.warning(f"The beam sizes differ ({sizes}). `corpusbuild evaluate --beam-size` translates again.")
    return ready
