"""The parse-rst command: the trees of a new document."""

from collections import Counter
from pathlib import Path

from corpusbuild.core.files import replacing
from corpusbuild.core.options import DEFAULT_WORKDIR, DocumentFormat, PathLike, Positive, check_output, checked, choose
from corpusbuild.discourse.formats.files import WRITERS, format_rst, is_tree_file, read_rst
from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.texttiling import PARAGRAPH_TOKENS, within_budget
from corpusbuild.discourse.tree import RstTree
from corpusbuild.documents.document import Document
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.workdir import Workdir


@checked
def parse_rst(
    file: PathLike | None = None,
    *,
    text: str | None = None,
    format: DocumentFormat = "auto",
    lang: str = "en",
    parser: PathLike = "light",
    unconstrained: bool = False,
    max_tokens: Positive = PARAGRAPH_TOKENS,
    to: str = "brackets",
    output: PathLike | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> list[RstTree]:
    """A tree for each paragraph of a file (`-` is standard input) or of `text`. A tree file is read, not parsed.

    `to` is the format of `output`: `brackets`, `rs3` or `dependencies`.
    """
    choose(WRITERS, to, "tree format")
    check_output(output, file)
    if file is not None and text is None and is_tree_file(Path(file)):
        trees = read_rst(file)
    else:
        language, choice = parse_language(lang), ParserChoice.find(parser, Workdir(workdir), unconstrained)
        blocks = [own for own in Document.read(file, text, format).blocks(language, Counter()) if not own.is_heading]
        sources = [own for block in blocks for own in within_budget(block.sentences, language, max_tokens)]
        roots = choice.load().parse(sources, language)
        trees = [RstTree(source.text, root) for source, root in zip(sources, roots, strict=True)]
    if output is not None:
        with replacing(Path(output)) as temporary:
            temporary.write_text(format_rst(trees, to), encoding="utf-8")
    return trees
