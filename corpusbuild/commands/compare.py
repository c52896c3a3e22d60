"""`compare` and `judge` first have every trained model that they need translate."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from corpusbuild.commands.evaluate import evaluate
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import write_text
from corpusbuild.core.options import (
    DEFAULT_WORKDIR,
    PathLike,
    Positive,
    Seed,
    Split,
    check_output,
    checked,
    choose,
    require_folder_name,
)
from corpusbuild.discourse.paragraphs import paragraph_starts
from corpusbuild.evaluation.comparison import METRIC_NAMES, SAMPLES, Comparison, compare_systems
from corpusbuild.evaluation.comparison_formats import ENDINGS, FORMATS
from corpusbuild.evaluation.judging import Answer, Judgements, Question, Sheet, sample_items
from corpusbuild.evaluation.outputs import Output, stored_outputs, usual_baseline
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.locks import writing
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@checked
def compare(
    systems: str | Sequence[str] = (),
    *,
    baseline: str | None = None,
    metric: str | None = None,
    langs: str | None = None,
    split: Split = "test",
    samples: Positive = SAMPLES,
    format: str | None = None,
    output: PathLike | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> Comparison:
    """Score systems side by side, and test each one's difference from the baseline by paired bootstrap.

    Without `systems`: every model, and whatever else `evaluate` has scored. `format` is that of `output`, and goes
    by its ending if left out.
    """
    check_output(output, None)
    choose(FORMATS, (format or "text").lower(), "format")
    chosen_metric = choose(METRIC_NAMES, metric.lower(), "metric") if metric else None
    names = [systems] if isinstance(systems, str) else list(systems)
    directory = Workdir(workdir)
    outputs = _ready_outputs(directory, names, [baseline] if baseline else [], langs, split)
    corpus, rows = Corpus.open(directory, str(outputs[0].direction)), {own.system: own.rows() for own in outputs}
    baseline, starts = baseline or usual_baseline(outputs), paragraph_starts(corpus, split)
    comparison = compare_systems(rows, baseline, corpus.direction, split, starts, chosen_metric, samples)
    if output is None:
        return comparison
    path = Path(output).expanduser()
    write_text(path, comparison.format(format or ENDINGS.get(path.suffix.lower(), "text")))
    return replace(comparison, output=path)


@checked
def judge(
    first: str,
    second: str,
    *,
    sentences: Positive | None = None,
    seed: Seed | None = None,
    name: str = "judge",
    split: Split = "test",
    ask: Callable[[Question], Answer] | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> Judgements:
    """Have `ask` judge two systems' outputs blind, going on where the judge `name` stopped, and tally the verdicts.

    Without `ask`, only tally. `sentences` (100 for each original language) and `seed` (0) stay as they were last given.
    """
    if first == second:
        raise UsageError("Name two different systems.")
    directory = Workdir(workdir)
    sheet_name = f"judgements/{'/'.join(sorted((first, second)))}/{split}/{require_folder_name(name)}"
    outputs = _ready_outputs(directory, [first, second], [], None, split)
    corpus, rows = Corpus.open(directory, str(outputs[0].direction)), {own.system: own.rows() for own in outputs}
    with writing(directory, sheet_name):
        sheet = Sheet(directory / f"{sheet_name}.json")
        sheet.sentences = sentences or sheet.sentences
        sheet.seed = sheet.seed if seed is None else seed
        sheet.take(list(sample_items(corpus, split, rows, sheet.sentences, sheet.seed)))
        if ask:
            sheet.ask_all(ask)
    return sheet.tallied(first, second)


def _ready_outputs(
    workdir: Workdir, names: list[str], also: list[str], langs: str | None, split: Split
) -> list[Output]:
    """Those named, or else all; each up to date, and all in one direction."""
    models = {own.stage.removeprefix("models/"): own for own in map(workdir.manifest, workdir.stages("models")) if own}
    known = {output.system: str(output.direction) for output in stored_outputs(workdir, split)}
    known |= {name: manifest.settings["langs"] for name, manifest in models.items()}
    known = {name: own for name, own in sorted(known.items()) if not langs or own == str(parse_direction(langs))}
    if not known:
        raise CorpusbuildError(f"{workdir.root} has no system to compare. Run `corpusbuild train-mt` first.")
    for name in [*names, *also]:
        choose(known, name, "system")
    wanted = list(dict.fromkeys([*(names or known), *also]))
    if len(directions := sorted({known[name] for name in wanted})) > 1:
        raise UsageError(f"The systems translate {' and '.join(directions)}. Name those of one, or give --langs.")
    for name in filter(models.__contains__, wanted):
        evaluate(model=name, split=split, workdir=workdir.root)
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
    beams = {own.system: size for own in ready if (size := own.manifest.settings.get("beam_size"))}
    if len(set(beams.values())) > 1:
        listed = ", ".join(f"{name} {size}" for name, size in beams.items())
        log.warning(f"The beam sizes differ ({listed}). `corpusbuild evaluate --beam-size` translates again.")
    return ready
