"""`discourse` is two stages, so that another parser leaves the paragraphs, and their models, as they are."""

from corpusbuild.core.settings import command
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.paragraphs import cut_paragraphs
from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.parsing import parse_paragraphs
from corpusbuild.discourse.settings import DiscourseSettings
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.hardware import on_its_hardware
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir


@command(DiscourseSettings)
@on_its_hardware
@on_its_scheduler
def parse_discourse(settings: DiscourseSettings) -> list[StageResult]:
    """Cut the corpus into paragraphs, and give each one's source its RST tree. Gives the two stages' results.

    `trees` are from another parser; `parser` does the paragraphs that they leave. `parser="none"` only cuts.
    """
    directory = Workdir(settings.workdir)
    choice = (
        None if settings.parser == "none" else ParserChoice.find(settings.parser, directory, settings.unconstrained)
    )
    corpus, supplied = Corpus.open(directory, settings.langs), tree_files(settings.trees or [])
    paragraphs = cut_paragraphs(corpus, settings.cuts, settings.max_tokens, settings.workers)
    return [paragraphs, parse_paragraphs(corpus, choice, supplied)] if choice else [paragraphs]
