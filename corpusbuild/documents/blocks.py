"""A document's prose, and putting a translation in its place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

from corpusbuild.documents.marks import Marked
from corpusbuild.documents.pairs import WordAligner, paired
from corpusbuild.documents.placement import Placement
from corpusbuild.documents.writing import Syntax, pieces_of, spread
from corpusbuild.languages.sentences import join_sentences, splitter_for
from corpusbuild.workspace.direction import Direction


class Span(NamedTuple):
    line: int
    start: int
    end: int


class Rewritten(NamedTuple):
    # At most one for each of the block's spans.
    parts: list[str]
    # How many of its marks and literals are at their sentence's end for want of a place.
    unplaced: int = 0


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, a list item or a cell."""

    # As a reader sees them.
    sentences: list[str]
    is_heading: bool
    # Where its text stands, without bullets and heading marks: one for each line that it runs over.
    spans: list[Span]
    # None for plain text.
    marked: Marked | None = None
    syntax: Syntax = field(default_factory=Syntax)

    def sources(self, language: str) -> list[str]:
        """Return its sentences as a model gets them, with stand-ins for code and addresses.

        Without any, it stays as it is.
        """
        if self.marked is None:
            return self.sentences
        if not self.marked.has_prose:
            return []
        return [self.marked.text] if self.is_heading else splitter_for(language).split(self.marked.text)

    def rewritten(self, segments: Sequence[tuple[str, str]], direction: Direction, aligner: WordAligner) -> Rewritten:
        """`segments` are its sources, one or several at a time, each with its translation."""
        if not segments:
            return Rewritten([])
        source, segments = self.marked or Marked(""), [(text, output.replace("\n", " ")) for text, output in segments]
        if source.marks or source.literals:
            translation, pairs, restored = paired(source, segments, direction, aligner)
            placement = Placement(source, translation, pairs)
            pieces, unplaced = pieces_of(translation, placement.marks, source), restored + len(placement.unplaced)
        else:
            translation = join_sentences([output for _, output in segments], direction.target)
            pieces, unplaced = pieces_of(translation, (), source), 0
        return Rewritten(spread(pieces, self.syntax, len(self.spans), direction.target), unplaced)


def replaced(lines: Sequence[str], blocks: Sequence[Block], results: Sequence[Rewritten]) -> list[str]:
    """Return the document's lines with the blocks replaced. There are as many as before."""
    changes = defaultdict(list)
    for block, (parts, _) in zip(blocks, results, strict=True):
        # Lines that are left over come last, where a blank one only ends the paragraph.
        for span, part in zip(block.spans, chain(parts, repeat("")) if parts else (), strict=False):
            changes[span.line].append((span, part))
    result = list(lines)
    for number, replacements in changes.items():
        for span, part in sorted(replacements, reverse=True):
            result[number] = result[number][: span.start] + part + result[number][span.end :]
    return result
