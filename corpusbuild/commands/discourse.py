"""`discourse` is two stages, so that another parser leaves the paragraphs, and their models, as they are."""

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import DEFAULT_WORKDIR, Cuts, PathLike, Paths, Positive, checked
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.paragraphs import cut_paragraphs
from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.parsing import parse_paragraphs
from corpusbuild.discourse.texttiling import PARAGRAPH_TOKENS
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir


@checked
@on_its_scheduler
def parse_discourse(
    *,
    langs: str | None = None,
    cuts: Cuts = "auto",
    max_tokens: Positive = PARAGRAPH_TOKENS,
    parser: PathLike = "light",
    unconstrained: bool = False,
    trees: Paths | None = None,
    workers: Positive | None = None,
    scheduler: str | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> list[StageResult]:
    """Cut the corpus into paragraphs, and give each one's source its RST tree. Gives the two stages' results.

    `trees` are from another parser; `parser` does the paragraphs that they leave. `parser="none"` only cuts.
    """
    directory = Workdir(workdir)
    if parser == "none" and trees:
        raise UsageError("--trees needs a --parser for paragraphs without one. `sentences` needs no model.")
    choice = None if parser == "none" else ParserChoice.find(parser, directory, unconstrained)
    corpus, supplied = Corpus.open(directory, langs), tree_files(trees or [])
    paragraphs = cut_paragraphs(corpus, cuts, max_tokens, workers)
    return [paragraphs, parse_paragraphs(corpus, choice, supplied)] if choice else [paragraphs]
