"""`evaluate` is several stages: translating, unless that is done, scoring, and one for each further metric."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from corpusbuild.commands.systems import resolve_system, system_change
from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import tidied, write_text
from corpusbuild.core.options import listed
from corpusbuild.discourse.paragraphs import current_paragraphs, cut_paragraphs, paragraph_starts
from corpusbuild.discourse.settings import DiscourseSettings
from corpusbuild.evaluation.evaluate import Evaluation, score_split, score_texts
from corpusbuild.evaluation.metric_choice import MetricChoice, counted_metric
from corpusbuild.evaluation.output_files import take_output
from corpusbuild.evaluation.outputs import stored_outputs
from corpusbuild.evaluation.score_files import read_scores
from corpusbuild.evaluation.segment_scores import ScoredOutput
from corpusbuild.evaluation.settings import EvaluateSettings
from corpusbuild.runtime.command import command
from corpusbuild.translation.decoding.held_out import translate_split
from corpusbuild.translation.decoding.models import ModelChoice, outside_name
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.training_text import refusal, why_not_held_out
from corpusbuild.workspace.workdir import Workdir

_UNNAMED = "given"
_LAPSED = "the stored scores are damaged, or of an earlier translation; give --metric again"


@command(EvaluateSettings)
def evaluate(settings: EvaluateSettings) -> Evaluation:
    """s-BLEU, d-BLEU, p-BLEU, chrF and the length ratio, for the whole split and for each original language.

    The system is a `model` of the work directory, a pretrained `base` as it is, or `translations`: a file, or
    a list of its lines. With `references`, a list is scored against those, and nothing is stored.
    An option left as None keeps that system's value in config.yaml. A model is never scored on its training text.
    Each `metric` is added to the system's entry. A file of `scores` holds for as long as the translation stays.
    """
    if isinstance(settings.translations, list) and settings.references is not None:
        direction = parse_direction(str(settings.langs))
        return score_texts(settings.name or _UNNAMED, direction, settings.translations, settings.references)
    workdir = Workdir(settings.workdir)
    config = Config(workdir)
    split = settings.split
    # Made first, so that a mistake in them shows before anything is translated.
    steps = _file_steps(settings, workdir)
    for metric in [] if settings.scores else _computed_metrics(settings):
        metric.require_installed()
    with ExitStack() as context:
        given = settings.given_options
        if isinstance(lines := settings.translations, list):
            given |= context.enter_context(_kept_as_file(lines, settings, workdir))
        entry, model = resolve_system(config, given)
        context.enter_context(config.changing(system_change(config, entry)))
        evaluation = translate_and_score(config, entry, model, is_named=bool(settings.name or settings.model))
        (output,) = (output for output in stored_outputs(workdir, split) if output.system == evaluation.model)
        scored = ScoredOutput(output, paragraph_starts(Corpus.open(workdir, evaluation.langs), split))
        for step in [*steps, *(metric.compute for metric in _computed_metrics(entry))]:
            step(scored)
    stored = scored.stored()
    means = [mean for scores in stored.values() if scores for mean in scores.means()]
    lapsed = {label: _LAPSED for label, scores in stored.items() if not scores}
    return replace(
        evaluation,
        scores=evaluation.scores + means,
        withheld=evaluation.withheld | lapsed,
        decoding=str(output.decoding or ""),
    )


@contextmanager
def _kept_as_file(lines: list[str], settings: EvaluateSettings, workdir: Workdir) -> Iterator[dict[str, Any]]:
    """Yield the options that name the file. Its name depends on its content, so a refused list replaces nothing."""
    Corpus.open(workdir, settings.langs)
    name = outside_name(workdir, settings.name, _UNNAMED)
    text = "".join(f"{tidied(line)}\n" for line in lines)
    path = workdir / f"given/{name}-{digest(text)[:8]}.txt"
    is_new = not path.exists()
    write_text(path, text)
    try:
        yield {"translations": path, "name": name}
    except CorpusbuildError:
        if is_new:
            path.unlink()
        raise


def translate_and_score(
    config: Config, entry: EvaluateSettings, model: ModelChoice | None, is_named: bool = True
) -> Evaluation:
    corpus = Corpus.open(config.workdir, entry.langs)
    if model is None:
        take_output(corpus, entry, is_named)
        return score_split(corpus, str(entry.name), entry.split)
    if model.by_paragraph and not current_paragraphs(corpus):
        cuts = config.stored(DiscourseSettings, str(corpus.direction))
        cut_paragraphs(corpus, cuts or DiscourseSettings())
    if reason := why_not_held_out(Path(model.location), corpus, entry.split):
        raise CorpusbuildError(refusal(model.name, reason))
    translate_split(model, entry)
    return score_split(corpus, model.name, entry.split)


def _computed_metrics(settings: EvaluateSettings) -> list[MetricChoice]:
    return [MetricChoice.computed(name) for name in listed(settings.metric) if not counted_metric(name)]


def _file_steps(settings: EvaluateSettings, workdir: Workdir) -> list[Callable[[ScoredOutput], None]]:
    """Return the steps that write segments for an outside tool, and read its scores."""
    steps: list[Callable[[ScoredOutput], None]] = []
    if settings.segments:
        folder = Path(settings.segments).expanduser()
        if folder.is_file():
            raise UsageError(f"{folder} is a file. --segments takes a folder.")
        steps.append(lambda scored: scored.write_segments(folder))
    if settings.scores:
        path = Path(settings.scores).expanduser()
        metric = MetricChoice.outside(listed(settings.metric)[0], workdir)
        scores = read_scores(path, metric.name)
        steps.append(
            lambda scored: scored.take(path, scores, metric.name, metric.units([scored]), settings.lower_is_better)
        )
    return steps
