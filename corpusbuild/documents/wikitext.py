"""Wikitext. Prose is rendered as `extract` renders it; boxes, tables, code, files and categories stay as they are."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.documents.blocks import Block, Span
from corpusbuild.documents.wikitext_inline import InlineReader, WikitextSyntax, masked, outermost
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.workspace.manifest import Tally

# A line that opens with a space is preformatted.
_LINE = re.compile(
    r"^(?! )(?:(=+) *(?P<heading>[^\n]+?) *\1[ \0]*|(?P<bullets>[*#:;]*) *(?P<text>[^\n]+?) *)$", re.MULTILINE
)


def wikitext_blocks(lines: list[str], language: str, counts: Counter[str]) -> list[Block]:
    try:
        return list(_Article(lines, language).blocks(counts))
    except OverLimitError as error:
        raise CorpusbuildError(f"The wikitext cannot be read: {error}. Try --format plain.") from None


class _Article:
    def __init__(self, lines: list[str], language: str) -> None:
        self._text, self._language = "\n".join(lines), language
        self._line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._renderer = ArticleRenderer(TextRules(load_profile(language)))
        self._ends = dict(outermost(self._text))
        self._starts = {end: start for start, end in self._ends.items()}

    def blocks(self, counts: Counter[str]) -> Iterator[Block]:
        for start, end, is_heading in self._prose():
            rendered = self._renderer.sentences(0, "", strip_hidden(self._text[start:end]), Tally())
            sentences = [sentence.text for sentence in rendered]
            if not sentences:
                continue
            sentences = [join_sentences(sentences, self._language)] if is_heading else sentences
            marked = InlineReader(self._text[start:end], self._renderer, counts).marked()
            yield Block(sentences, is_heading, self._spans(start, end), marked, WikitextSyntax())

    def _prose(self) -> list[tuple[int, int, bool]]:
        """Return each block's range, and whether it is a heading. Running lines are one paragraph."""
        ranges: list[tuple[int, int, bool]] = []
        runs_on_at = None
        for line in _LINE.finditer(masked(self._text)):
            start, end = self._trimmed(*line.span("heading" if line["heading"] else "text"))
            is_running = line["bullets"] == "" and self._shows_text(start, end)
            if is_running and start == runs_on_at:
                start = ranges.pop()[0]
            ranges.append((start, end, bool(line["heading"])))
            runs_on_at = end + 1 if is_running else None
        return ranges

    def _trimmed(self, start: int, end: int) -> tuple[int, int]:
        """Trim what stands at either end and shows no text, so that it stays where it is."""
        while start < end:
            if self._text[start].isspace():
                start += 1
            elif self._text[end - 1].isspace():
                end -= 1
            elif start in self._ends and not self._shows_text(start, self._ends[start]):
                start = self._ends[start]
            elif end in self._starts and not self._shows_text(self._starts[end], end):
                end = self._starts[end]
            else:
                break
        return start, end

    def _shows_text(self, start: int, end: int) -> bool:
        return bool(self._renderer.sentences(0, "", strip_hidden(self._text[start:end]), Tally()))

    def _spans(self, start: int, end: int) -> list[Span]:
        starts = self._line_starts
        return [
            Span(line, max(start - starts[line], 0), min(end, starts[line + 1] - 1) - starts[line])
            for line in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
        ]
