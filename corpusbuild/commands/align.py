"""`align` is three stages, so that a new threshold or split needs no new alignment."""

from typing import Literal

from pydantic import NonNegativeInt

from corpusbuild.alignment.align import align_articles
from corpusbuild.cleaning.stage import clean_aligned
from corpusbuild.commands.clean import Ratio, Reasons
from corpusbuild.commands.remembered import Memory
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, Paths, Positive, Seed, Share, checked
from corpusbuild.exchange.originals import discard_originals, holds_imports
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.runner import StageResult
from corpusbuild.wiki.pair import extracted_direction, pair
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.workdir import Workdir


@checked
@on_its_scheduler
def align(
    *,
    links: Paths | None = None,
    langs: str | None = None,
    method: str | None = None,
    pairs: Literal["all", "marked"] | None = None,
    one_to_one: bool | None = None,
    verify: bool | None = None,
    dictionary: PathLike | None = None,
    model: PathLike | None = None,
    translation: PathLike | None = None,
    min_score: Share | None = None,
    min_equivalence: Share | None = None,
    min_share: Share | None = None,
    max_words: Positive | None = None,
    max_ratio: Ratio | None = None,
    keep_gaps: bool | None = None,
    keep_conflicts: bool | None = None,
    keep: Reasons | None = None,
    validation_size: NonNegativeInt | None = None,
    test_size: NonNegativeInt | None = None,
    seed: Seed | None = None,
    reset: bool = False,
    replace: bool = False,
    workers: Positive | None = None,
    scheduler: str | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> list[StageResult]:
    """Pair the articles, align their sentences, then clean and split the passages. Gives the three stages' results.

    An option left as None keeps its value of the last run, or with `reset` its default.
    """
    memory, directory = Memory(dict(locals())), Workdir(workdir)
    direction = extracted_direction(directory, langs)
    with changing_corpus(directory, str(direction)):
        is_imported = holds_imports(directory, direction)
        aligner = memory.aligner(directory.manifest(f"alignments/{direction}"))
        cleaning = memory.cleaning(None if is_imported else directory.manifest(f"parallel/{direction}"))
        if is_imported and not replace:
            raise CorpusbuildError(
                f"{directory.root} holds an imported {direction} corpus. Use another --workdir, or --replace."
            )
        memory.say_what_is_carried_over()
        results = [
            pair(links=links, langs=str(direction), workdir=workdir),
            align_articles(directory, direction, aligner, workers),
            clean_aligned(directory, direction, cleaning, workers),
        ]
        if replace:
            discard_originals(directory, direction)
    return results
