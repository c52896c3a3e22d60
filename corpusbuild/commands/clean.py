"""`clean` decides anew which passages make the corpus. Those that it chooses from are kept whole."""

from typing import Any

from corpusbuild.cleaning.settings import FOR_ALIGNED_ONLY, FOR_IMPORTS_ONLY
from corpusbuild.cleaning.stage import clean_aligned
from corpusbuild.commands.corpus_stages import align_pairs, build_imported_corpus, resolve_aligner, resolve_cleaning
from corpusbuild.commands.settings import CleanSettings
from corpusbuild.core.errors import UsageError
from corpusbuild.exchange.uncleaned import holds_imports
from corpusbuild.runtime.command import command
from corpusbuild.runtime.runner import StageResult
from corpusbuild.wiki.pair import pair_articles, resolve_pairing
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import no_corpus, only_direction
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.workdir import Workdir


@command(CleanSettings)
def clean(settings: CleanSettings) -> StageResult:
    """Filter an aligned or imported corpus. What is dropped goes to `dropped/`, and comes back with other settings.

    An option left as None keeps its value in config.yaml, or with `reset` gets its default.
    `keep` names reasons for which nothing is to be dropped. `corrections` is a file that the report has saved.
    """
    workdir = Workdir(settings.workdir)
    direction = _direction(workdir, settings.langs)
    with changing_corpus(workdir, str(direction)):
        config = Config(workdir)
        given = settings.given_options
        if holds_imports(workdir, direction):
            if unfit := [name for name in FOR_ALIGNED_ONLY if name in given]:
                raise UsageError(f"--{unfit[0].replace('_', '-')} is for aligned corpora, and {direction} is imported.")
            with config.changing(config.change_to(resolve_cleaning(config, given, direction), FOR_ALIGNED_ONLY)):
                return build_imported_corpus(workdir, direction, settings.workers, settings.reset)
        if settings.keep_held_out:
            raise UsageError(
                f"--keep-held-out is for imported corpora. {direction} is aligned, and split after cleaning."
            )
        filters = {name: value for name, value in given.items() if name not in FOR_IMPORTS_ONLY}
        cleaning = resolve_cleaning(config, filters, direction)
        change = config.change_to(cleaning, FOR_IMPORTS_ONLY)
        if not given.keys() & {"verify", "model"}:
            with config.changing(change):
                return clean_aligned(workdir, cleaning, settings.workers, settings.reset)
        # The encoder takes part in aligning. `reset` is for the filters alone.
        encoder: dict[str, Any] = {name: given[name] for name in ("verify", "model", "precision") if name in given}
        aligner = resolve_aligner(config, encoder, direction)
        pairing = resolve_pairing(config, None, direction)
        with config.changing(pairing, aligner, change):
            pair_articles(workdir, pairing, settings.workers)
            align_pairs(workdir, aligner, settings.workers)
            return clean_aligned(workdir, cleaning, settings.workers, settings.reset)


def _direction(workdir: Workdir, langs: str | None) -> Direction:
    scopes = {scope for kind in ("parallel", "imported", "alignments") for scope in workdir.scopes(kind)}
    built = list(map(parse_direction, sorted(scopes)))
    direction = (
        parse_direction(langs).as_named_in(workdir.scopes("extract")) if langs else only_direction(workdir, built)
    )
    if stored_as := [way for way in (direction, direction.reversed) if way in built]:
        return stored_as[0]
    raise no_corpus(workdir, f"{direction} corpus")
