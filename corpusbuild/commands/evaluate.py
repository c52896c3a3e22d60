"""`evaluate` is several stages: translating, unless that is done, scoring, and one for each further metric."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import uncompressed_name
from corpusbuild.core.options import Split, listed
from corpusbuild.core.settings import command
from corpusbuild.discourse.paragraphs import current_paragraphs, cut_paragraphs, paragraph_starts
from corpusbuild.discourse.settings import PARAGRAPH_TOKENS
from corpusbuild.evaluation.evaluate import Evaluation, score_split
from corpusbuild.evaluation.metric_choice import MetricChoice, counted_metric
from corpusbuild.evaluation.output_files import take_output
from corpusbuild.evaluation.outputs import Decoding, stored_outputs
from corpusbuild.evaluation.score_files import read_scores
from corpusbuild.evaluation.segment_scores import ScoredOutput
from corpusbuild.evaluation.settings import EvaluateSettings
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.hardware import current_hardware, on_its_hardware
from corpusbuild.translation.decoding.held_out import translate_split
from corpusbuild.translation.decoding.models import ModelChoice, find_model, outside_name
from corpusbuild.translation.settings import DEFAULT_BEAM_SIZE
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.training_text import refusal, why_not_held_out
from corpusbuild.workspace.workdir import Workdir

_LAPSED = "the stored scores are damaged, or of an earlier translation; give --metric again"


@command(EvaluateSettings)
@on_its_hardware
@on_its_scheduler
def evaluate(settings: EvaluateSettings) -> Evaluation:
    """s-BLEU, d-BLEU, p-BLEU, chrF and the length ratio, for the whole split and for each original language.

    The system is a `model` of the work directory, a pretrained `base` as it is, or a file of `translations`.
    `beam_size=None` scores the translation that is there, whatever its beam size and precision.
    A model is never scored on text that it was trained on.
    Each `metric`, and a file of `scores`, is stored, and is among the results for as long as the translation stays.
    """
    directory, split = Workdir(settings.workdir), settings.split
    steps = _further_steps(settings, directory)
    evaluation = _translated_and_scored(settings)
    (output,) = (output for output in stored_outputs(directory, split) if output.system == evaluation.model)
    scored = ScoredOutput(output, paragraph_starts(Corpus.open(directory, evaluation.langs), split))
    for step in steps:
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


def _further_steps(settings: EvaluateSettings, directory: Workdir) -> list[Callable[[ScoredOutput], None]]:
    """Made first, so that a mistake in them shows before anything is translated."""
    steps: list[Callable[[ScoredOutput], None]] = []
    if settings.segments:
        folder = Path(settings.segments).expanduser()
        if folder.is_file():
            raise UsageError(f"{folder} is a file. --segments takes a folder.")
        steps.append(lambda scored: scored.write_segments(folder))
    if settings.scores:
        path, outside = Path(settings.scores).expanduser(), MetricChoice.outside(listed(settings.metric)[0], directory)
        scores, is_error_count = read_scores(path, outside.name), settings.lower_is_better
        return [*steps, lambda scored: scored.take(path, scores, outside.name, outside.units([scored]), is_error_count)]
    metrics = [MetricChoice.computed(name) for name in listed(settings.metric) if not counted_metric(name)]
    for metric in metrics:
        metric.require_installed()
    return [*steps, *(metric.compute for metric in metrics)]


def _translated_and_scored(settings: EvaluateSettings) -> Evaluation:
    split, beam_size = settings.split, settings.beam_size
    directory = Workdir(settings.workdir)
    if settings.translations:
        corpus, path = Corpus.open(directory, settings.langs), Path(settings.translations).expanduser()
        name = outside_name(directory, settings.name, uncompressed_name(path).removesuffix(".txt"))
        take_output(corpus, split, path, name, settings.separator, is_named=bool(settings.name))
        return score_split(corpus, name, split)
    if settings.base:
        corpus = Corpus.open(directory, settings.langs)
        choice = ModelChoice.untouched(
            directory, settings.base, corpus.direction, settings.paragraphs, settings.name, settings.context
        )
        if settings.paragraphs and not current_paragraphs(corpus):
            cut_paragraphs(corpus, "auto", PARAGRAPH_TOKENS, workers=None)
    else:
        choice = find_model(directory, settings.model, settings.langs)
    corpus = Corpus.open(directory, str(choice.direction))
    if reason := why_not_held_out(Path(choice.location), corpus, split):
        raise CorpusbuildError(refusal(choice.name, reason))
    earlier = directory.manifest(f"translations/{choice.name}/{split}")
    before = earlier.settings if earlier and beam_size is None else {}
    precision = before.get("precision", "auto") if settings.precision == "auto" else settings.precision
    decoding = Decoding(beam_size or before.get("beam_size", DEFAULT_BEAM_SIZE), precision, settings.redo_dropped)
    translate_with(decoding, directory, choice, split)
    return score_split(corpus, choice.name, split)


def translate_with(decoding: Decoding, workdir: Workdir, model: ModelChoice, split: Split) -> None:
    hardware = replace(current_hardware(), precision=decoding.precision)
    hardware.run(partial(translate_split, workdir, model, split, decoding.beam_size, decoding.is_redone))
