"""`align` is three stages, so that a new threshold or split needs no new alignment."""

from corpusbuild.alignment.align import align_articles
from corpusbuild.cleaning.stage import clean_aligned
from corpusbuild.commands.remembered import Memory
from corpusbuild.commands.settings import AlignSettings
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.settings import command
from corpusbuild.exchange.originals import discard_originals, holds_imports
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.hardware import on_its_hardware
from corpusbuild.runtime.runner import StageResult
from corpusbuild.translation.decoding.models import load_sentence_translator
from corpusbuild.wiki.pair import extracted_direction, pair
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.training_text import keep_training_text
from corpusbuild.workspace.workdir import Workdir


@command(AlignSettings)
@on_its_hardware
@on_its_scheduler
def align(settings: AlignSettings) -> list[StageResult]:
    """Pair the articles, align their sentences, then clean and split the passages. Gives the three stages' results.

    An option left as None keeps its value of the last run, or with `reset` its default.
    """
    memory, directory = Memory(settings), Workdir(settings.workdir)
    direction = extracted_direction(directory, settings.langs)
    if settings.langs and parse_direction(settings.langs).as_named_in(direction) != direction:
        _refuse_one_way_options(settings, direction)
    with changing_corpus(directory, str(direction)):
        keep_training_text(directory)
        is_imported = holds_imports(directory, direction)
        aligner = memory.aligner(directory.manifest(f"alignments/{direction}"))
        cleaning = memory.cleaning(None if is_imported else directory.manifest(f"parallel/{direction}"))
        if is_imported and not settings.replace:
            raise CorpusbuildError(
                f"{directory.root} holds an imported {direction} corpus. Use another --workdir, or --replace."
            )
        pinned = memory.pinned(direction)
        memory.say_what_is_carried_over()
        results = [
            pair(links=settings.links, langs=str(direction), workdir=settings.workdir),
            align_articles(directory, direction, aligner, load_sentence_translator, settings.workers),
            clean_aligned(directory, direction, cleaning, pinned, settings.workers),
        ]
        if settings.replace:
            discard_originals(directory, direction)
    return results


def _refuse_one_way_options(settings: AlignSettings, stored_as: Direction) -> None:
    """They may have been made for the direction that was asked for, and would be read the wrong way round."""
    for option in ("dictionary", "translation", "lexicon"):
        if getattr(settings, option):
            raise UsageError(
                f"The corpus is aligned as {stored_as}. Give --langs {stored_as}, with a --{option} for that direction."
            )
