"""Reads what the paragraphs and discourse stages wrote."""

from collections.abc import Iterator
from dataclasses import replace

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Split
from corpusbuild.discourse.formats.bracketed import from_bracketed
from corpusbuild.discourse.prose import Prose
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import Paragraph
from corpusbuild.workspace.tables import read_columns, read_rows

PARSER_FOLDER = "parser"


def require_discourse(corpus: Corpus, with_trees: bool) -> list[Manifest]:
    command, found = f"discourse --langs {corpus.direction}", [corpus.manifest]
    entry = Config(corpus.workdir).entry("discourse", str(corpus.direction))
    for kind, what in [("paragraphs", "paragraphs"), ("discourse", "RST trees")][: 1 + with_trees]:
        # A corpus that was only cut into paragraphs has `parser: none` in config.yaml.
        only_cut = kind == "discourse" and (entry or {}).get("parser") == "none"
        hint = f"{command} --parser light" if only_cut else command
        found.append(corpus.workdir.require(f"{kind}/{corpus.direction}", f"{corpus.direction} {what}", hint))
        if not found[-1].was_built_from(found[-2]):
            raise CorpusbuildError(f"The {what} are older than {found[-2].stage}. Run {corpus.workdir.command(hint)}.")
    return found[1:]


def read_paragraphs(corpus: Corpus, split: Split, with_trees: bool) -> Iterator[tuple[Paragraph, Prose]]:
    """Yield each paragraph with its source."""
    trees = read_columns(corpus.workdir.shards(f"discourse/{corpus.direction}/{split}"), "bracketed")
    for row in read_rows(corpus.workdir.shards(f"paragraphs/{corpus.direction}/{split}"), Paragraph):
        source = source_of(row)
        yield row, replace(source, root=from_bracketed(next(trees)[0]).over(source.text).root) if with_trees else source


def source_of(row: Paragraph) -> Prose:
    return Prose(row.source_text, tuple(sorted([*row.source_starts, *(row.context_starts or ())])))
