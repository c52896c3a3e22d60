"""The parse-rst command: the trees of a new document."""

from collections import Counter
from pathlib import Path

from corpusbuild.core.files import write_text
from corpusbuild.core.options import check_output, choose
from corpusbuild.discourse.formats.files import WRITERS, format_rst, is_tree_file, read_rst
from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.settings import ParseRstSettings
from corpusbuild.discourse.texttiling import within_budget
from corpusbuild.discourse.tree import RstTree
from corpusbuild.documents.document import Document
from corpusbuild.runtime.command import command
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.workdir import Workdir


@command(ParseRstSettings)
def parse_rst(settings: ParseRstSettings) -> list[RstTree]:
    """Return a tree for each paragraph of a file (`-` is standard input) or of `text`. A tree file is read, not parsed.

    `to` is the format of `output`: `brackets`, `rs3` or `dependencies`.
    """
    file = settings.file
    choose(WRITERS, settings.to, "tree format")
    check_output(settings.output, file)
    if isinstance(file, str | Path) and settings.text is None and is_tree_file(Path(file)):
        trees = read_rst(file)
    else:
        language, choice = (
            parse_language(settings.lang),
            ParserChoice.find(settings.parser, Workdir(settings.workdir), settings.unconstrained),
        )
        blocks = Document.read(settings.file, settings.text, settings.format).blocks(language, Counter())
        prose = (block.sentences for block in blocks if not block.is_heading)
        sources = [source for sentences in prose for source in within_budget(sentences, language, settings.max_tokens)]
        roots = choice.load().parse(sources, language)
        trees = [RstTree(source.text, root) for source, root in zip(sources, roots, strict=True)]
    if settings.output is not None:
        write_text(Path(settings.output), format_rst(trees, settings.to))
    return trees
