"""`clean` decides anew which passages make the corpus. Those that it chooses from are kept whole."""

from corpusbuild.alignment.align import align_articles
from corpusbuild.alignment.imported import rate_imported
from corpusbuild.cleaning.filters import NOT_EQUIVALENT
from corpusbuild.cleaning.settings import FOR_ALIGNED_ONLY, CleaningSettings
from corpusbuild.cleaning.stage import clean_aligned, clean_imported
from corpusbuild.commands.remembered import Memory
from corpusbuild.commands.settings import CleanSettings
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.settings import command
from corpusbuild.exchange.originals import holds_imports, keep_originals
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.hardware import on_its_hardware
from corpusbuild.runtime.runner import StageResult, discard_stage
from corpusbuild.translation.decoding.models import load_sentence_translator
from corpusbuild.wiki.pair import pair
from corpusbuild.workspace.corpus import only_direction
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.training_text import keep_training_text
from corpusbuild.workspace.workdir import Workdir


@command(CleanSettings)
@on_its_hardware
@on_its_scheduler
def clean(settings: CleanSettings) -> StageResult:
    """Filter an aligned or imported corpus. What is dropped goes to `dropped/`, and comes back with other settings.

    An option left as None keeps its value of the last run, or with `reset` its default.
    `keep` names reasons for which nothing is to be dropped. `corrections` is a file that the report has saved.
    """
    directory = Workdir(settings.workdir)
    direction = _direction(directory, settings.langs)
    with changing_corpus(directory, str(direction)):
        keep_training_text(directory)
        corpus, memory = directory.manifest(f"parallel/{direction}"), Memory(settings)
        cleaning = memory.cleaning(corpus)
        if holds_imports(directory, direction):
            if given := [name for name in FOR_ALIGNED_ONLY if name in settings.given]:
                raise UsageError(f"--{given[0].replace('_', '-')} is for aligned corpora, and {direction} is imported.")
            return _clean_imports(directory, direction, cleaning, memory, settings.workers)
        if settings.keep_held_out:
            raise UsageError(
                f"--keep-held-out is for imported corpora. {direction} is aligned, and split after cleaning."
            )
        memory.say_what_is_carried_over()
        if settings.given & {"verify", "model"}:
            # The encoder takes part in aligning. `reset` is for the filters alone.
            aligner = Memory(settings, only=("verify", "model")).aligner(directory.manifest(f"alignments/{direction}"))
            pair(langs=str(direction), workdir=settings.workdir)
            align_articles(directory, direction, aligner, load_sentence_translator, settings.workers)
        return clean_aligned(directory, direction, cleaning, memory.pinned(direction), settings.workers)


def _clean_imports(
    workdir: Workdir, direction: Direction, settings: CleaningSettings, memory: Memory, workers: int | None
) -> StageResult:
    rated = workdir.manifest(f"equivalences/{direction}")
    rater = memory.aligner(rated)
    memory.say_what_is_carried_over()
    inputs = [keep_originals(workdir, direction)]
    if NOT_EQUIVALENT not in settings.keep:
        inputs.append(rate_imported(workdir, direction, rater, workers))
    elif rated and not rated.was_built_from(inputs[0]):
        discard_stage(workdir, rated.stage)
    return clean_imported(workdir, direction, settings, inputs, workers)


def _direction(workdir: Workdir, langs: str | None) -> Direction:
    scopes = {scope for kind in ("parallel", "imported", "alignments") for scope in workdir.scopes(kind)}
    built = list(map(parse_direction, sorted(scopes)))
    direction = (
        parse_direction(langs).as_named_in(workdir.scopes("extract")) if langs else only_direction(workdir, built)
    )
    if stored_as := [way for way in (direction, direction.reversed) if way in built]:
        return stored_as[0]
    raise CorpusbuildError(
        f"{workdir.root} has no {direction} corpus. Run `corpusbuild align` or `corpusbuild import` first."
    )
