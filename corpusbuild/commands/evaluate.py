"""`evaluate` is two stages: translating, unless that is done, and scoring."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from corpusbuild.core.files import uncompressed_name
from corpusbuild.core.settings import command
from corpusbuild.discourse.paragraphs import current_paragraphs, cut_paragraphs
from corpusbuild.discourse.settings import PARAGRAPH_TOKENS
from corpusbuild.evaluation.evaluate import Evaluation, score_split
from corpusbuild.evaluation.output_files import take_output
from corpusbuild.evaluation.settings import EvaluateSettings
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.hardware import current_hardware, on_its_hardware
from corpusbuild.translation.decoding.held_out import translate_split
from corpusbuild.translation.decoding.models import ModelChoice, find_model, outside_name
from corpusbuild.translation.settings import DEFAULT_BEAM_SIZE
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir


@command(EvaluateSettings)
@on_its_hardware
@on_its_scheduler
def evaluate(settings: EvaluateSettings) -> Evaluation:
    """s-BLEU, d-BLEU, p-BLEU, chrF and the length ratio, for the whole split and for each original language.

    The system is a `model` of the work directory, a pretrained `base` as it is, or a file of `translations`.
    `beam_size=None` scores the translation that is there, whatever its beam size and precision, and redone or not.
    """
    split, beam_size = settings.split, settings.beam_size
    directory = Workdir(settings.workdir)
    if settings.translations:
        corpus, path = Corpus.open(directory, settings.langs), Path(settings.translations).expanduser()
        name = outside_name(directory, settings.name, uncompressed_name(path).removesuffix(".txt"))
        take_output(corpus, split, path, name, settings.separator)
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
    earlier = directory.manifest(f"translations/{choice.name}/{split}")
    before, hardware = earlier.settings if earlier and beam_size is None else {}, current_hardware()
    search = beam_size or before.get("beam_size", DEFAULT_BEAM_SIZE), settings.redo_dropped or "redo_dropped" in before
    if "precision" in before and hardware.precision == "auto":
        hardware = replace(hardware, precision=before["precision"])
    hardware.run(partial(translate_split, directory, choice, split, *search))
    return score_split(Corpus.open(directory, str(choice.direction)), choice.name, split)
