"""Reads a user's document, whatever its format."""

import re
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import read_lines, text_lines, uncompressed_name
from corpusbuild.core.options import DocumentFormat, PathOrLines
from corpusbuild.documents.blocks import Block
from corpusbuild.documents.markdown import markdown_blocks
from corpusbuild.documents.plain import plain_blocks
from corpusbuild.documents.wikitext import wikitext_blocks

_WIKI_MARKUP = re.compile(r"\[\[[^][]+\]\]|\{\{\s*\w")
_READERS = {"plain": plain_blocks, "markdown": markdown_blocks, "wikitext": wikitext_blocks}
_SUFFIXES = {"markdown": (".md", ".markdown"), "wikitext": (".wiki", ".wikitext", ".mediawiki", ".mw")}


@dataclass(frozen=True)
class Document:
    lines: list[str]
    format: str

    @classmethod
    def read(cls, file: PathOrLines | None, text: str | list[str] | None, format: DocumentFormat) -> "Document":
        """Read a file, `-` for standard input, or a text. Each item of a list is one line."""
        if (file is None) == (text is None):
            raise UsageError("Give a file or a text" + ("." if text is None else ", not both."))
        if isinstance(file, list):
            file, text = None, file
        if isinstance(text, list):
            lines = [re.sub(r"\s*[\r\n]\s*", " ", line.rstrip("\r\n")) for line in text]
        elif text is not None:
            lines = text.removesuffix("\n").split("\n")
        elif file == "-":
            lines = list(text_lines(sys.stdin.buffer, "Standard input"))
        else:
            lines = list(read_lines(Path(file or "")))
        name = uncompressed_name(Path(file or "")).lower()
        by_name = next((kind for kind, suffixes in _SUFFIXES.items() if name.endswith(suffixes)), "plain")
        chosen = by_name if format == "auto" else format
        if (format, chosen) == ("auto", "plain") and any(map(_WIKI_MARKUP.search, lines)):
            raise UsageError(
                "The text has links or templates, as wikitext does. Give --format wikitext to read that markup, "
                "or --format plain to take it as text."
            )
        return cls([line.strip() if chosen == "plain" else line.removesuffix("\r") for line in lines], chosen)

    def blocks(self, language: str, counts: Counter[str]) -> list[Block]:
        return _READERS[self.format](self.lines, language, counts)


def sections_of(blocks: list[Block]) -> list[int]:
    """Every heading opens a section, at whatever depth."""
    return list(accumulate(int(block.is_heading) for block in blocks))
