"""Runs the stages that lead to a parallel corpus. Their modules are slow to load, and are imported when needed."""

from dataclasses import replace
from typing import Any

from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.cleaning.reasons import NOT_EQUIVALENT, reasons_named
from corpusbuild.core.errors import UsageError
from corpusbuild.exchange.uncleaned import link_corpus
from corpusbuild.planning.entries import CleanEntry
from corpusbuild.runtime.runner import StageResult, discard_stage
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir


def resolve_cleaning(config: Config, given: dict[str, Any], direction: Direction) -> CleanEntry:
    settings = config.resolve(CleanEntry, _with_model_found(config.workdir, given), langs=str(direction))
    if settings.model and not settings.verify:
        raise UsageError("--model names the encoder of --verify. Give that too.")
    if (settings.scores is None) != (settings.min is None):
        raise UsageError("--scores and --min go together: a file of scores, and the lowest one to keep.")
    return replace(
        settings, keep=reasons_named(settings.keep), precision=settings.precision if settings.verify else "auto"
    )


def resolve_aligner(config: Config, given: dict[str, Any], direction: Direction) -> ArticleAlignerSettings:
    settings = config.resolve(ArticleAlignerSettings, _with_model_found(config.workdir, given), langs=str(direction))
    settings.check_method()
    # Without a model, the precision changes nothing.
    return settings if "model" in settings.method_options else replace(settings, precision="auto")


def align_pairs(workdir: Workdir, settings: ArticleAlignerSettings, workers: int | None) -> StageResult:
    from corpusbuild.alignment.align import align_articles
    from corpusbuild.translation.decoding.models import load_sentence_translator

    return align_articles(workdir, settings, load_sentence_translator, workers)


def build_imported_corpus(
    workdir: Workdir, direction: Direction, workers: int | None = None, afresh: bool = False
) -> StageResult:
    """Clean the imported rows if config.yaml asks for that, and else take them as they are."""
    imported = workdir.require(f"imported/{direction}", f"imported {direction} rows", "import FILE --format FORMAT")
    config = Config(workdir)
    settings = config.stored(CleanEntry, str(direction))
    inputs = [imported]
    if settings:
        from corpusbuild.alignment.imported import rate_imported
        from corpusbuild.cleaning.stage import clean_imported

        settings = replace(settings, keep=reasons_named(settings.keep))
        if NOT_EQUIVALENT not in settings.keep:
            inputs.append(rate_imported(workdir, imported, settings, workers))
    result = clean_imported(workdir, settings, inputs, workers, afresh) if settings else link_corpus(workdir, imported)
    if (rated := workdir.manifest(f"equivalences/{direction}")) and not rated.was_built_from(imported):
        discard_stage(workdir, rated.stage)
    return result


def _with_model_found(workdir: Workdir, given: dict[str, Any]) -> dict[str, Any]:
    return given | {"model": workdir.model_option(given["model"])} if given.get("model") else given
