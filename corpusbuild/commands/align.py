"""`align` is three stages, so that a new threshold or split needs no new alignment."""

from corpusbuild.cleaning.settings import FOR_IMPORTS_ONLY
from corpusbuild.cleaning.stage import clean_aligned
from corpusbuild.commands.corpus_stages import align_pairs, resolve_aligner, resolve_cleaning
from corpusbuild.commands.settings import AlignSettings
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.exchange.uncleaned import holds_imports
from corpusbuild.runtime.command import command
from corpusbuild.runtime.runner import StageResult, discard_stage
from corpusbuild.wiki.pair import extracted_direction, pair_articles, resolve_pairing
from corpusbuild.workspace.config import Change, Config
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.graph import entry_scope
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.workdir import Workdir


@command(AlignSettings)
def align(settings: AlignSettings) -> list[StageResult]:
    """Pair the articles, align their sentences, then clean and split the passages. Return the three stages' results.

    An option left as None keeps its value in config.yaml, or with `reset` gets its default.
    """
    workdir = Workdir(settings.workdir)
    direction = extracted_direction(workdir, settings.langs)
    if settings.langs and parse_direction(settings.langs).as_named_in(direction) != direction:
        _refuse_one_way_options(settings, direction)
    with changing_corpus(workdir, str(direction)):
        if (is_imported := holds_imports(workdir, direction)) and not settings.replace:
            raise CorpusbuildError(
                f"{workdir.root} holds an imported {direction} corpus. Use another --workdir, or --replace."
            )
        config = Config(workdir)
        given = settings.given_options
        aligner = resolve_aligner(config, given, direction)
        filters = {name: value for name, value in given.items() if name not in FOR_IMPORTS_ONLY}
        cleaning = resolve_cleaning(config, filters | ({"reset": True} if is_imported else {}), direction)
        pairing = resolve_pairing(config, settings.links, direction)
        with config.changing(pairing, aligner, config.change_to(cleaning, FOR_IMPORTS_ONLY)):
            results = [
                pair_articles(workdir, pairing, settings.workers),
                align_pairs(workdir, aligner, settings.workers),
                clean_aligned(workdir, cleaning, settings.workers, settings.reset),
            ]
            if settings.replace:
                _discard_imports(config, direction)
    return results


def _discard_imports(config: Config, direction: Direction) -> None:
    entries = (entry for entry in config.entries("import") if entry.get("format") != "wikibio-mono")
    of_pair = [entry for entry in entries if entry.get("langs") in (str(direction), str(direction.reversed))]
    config.write([Change("import", entry_scope("import", entry), None) for entry in of_pair])
    for kind in ("equivalences", "imported"):
        discard_stage(config.workdir, f"{kind}/{direction}")


def _refuse_one_way_options(settings: AlignSettings, stored_as: Direction) -> None:
    """Such files may have been made for the direction that was asked for, and would be read the wrong way round."""
    for option in ("dictionary", "translation", "lexicon"):
        if getattr(settings, option):
            raise UsageError(
                f"The corpus is aligned as {stored_as}. Give --langs {stored_as}, with a --{option} for that direction."
            )
