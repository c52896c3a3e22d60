"""Finds the place of each mark in a translation."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.documents.marks import Kind, Mark, Marked
from corpusbuild.documents.pairs import Pair, Side, Token
from corpusbuild.languages.words import stop_words

# A weaker link places nothing by itself.
_SURE = 0.5
# Each of the two words is the other's choice.
_MUTUAL = 0.75
# What a word costs a span, so that one without links joins it only between two that have some.
_COST_OF_A_WORD = 0.1
_BRACKETS = {"(": ")", "[": "]", "«": "»", "“": "”", "（": "）", "《": "》", "「": "」"}


class Range(NamedTuple):
    start: int
    end: int


class Placement:
    def __init__(self, source: Marked, translation: str, pairs: Sequence[Pair]) -> None:
        self._source, self._translation, self._pairs = source, translation, pairs
        self.unplaced: list[Mark] = []
        whole = Mark(Kind.STYLE, start=0, end=len(source.text), inner=source.marks)
        placed = self._inner_marks(whole, Range(0, len(translation)))
        left_over = [self._at_sentence_end(mark, placed) for mark in sorted(self.unplaced, key=_order)]
        # In the translation. A mark that was inside another is so again, or is at its sentence's end.
        self.marks = tuple(sorted([*placed, *left_over], key=_order))

    def _inner_marks(self, outer: Mark, room: Range) -> list[Mark]:
        """Spans whose words came through unchanged have the first choice."""
        spans = [mark for mark in outer.inner if mark.kind is not Kind.NOTE]
        found: dict[Mark, Range] = {}
        for may_align in (False, True):
            for span in spans:
                is_whole = (span.start, span.end) == (outer.start, outer.end) and room.start < room.end
                if span not in found and (place := room if is_whole else self._range(span, room, found, may_align)):
                    found[span] = place
        placed = []
        for mark in outer.inner:
            if mark in found:
                inner = sorted(self._inner_marks(mark, found[mark]), key=_order)
                placed.append(replace(mark, start=found[mark].start, end=found[mark].end, inner=tuple(inner)))
            elif mark.kind is Kind.NOTE and (point := self._point(mark, outer, room, found)) is not None:
                point = _outside(min(max(point, room.start), room.end), list(found.values()))
                placed.append(replace(mark, start=point, end=point))
            else:
                self.unplaced.append(mark)
        return placed

    def _range(self, span: Mark, room: Range, found: dict[Mark, Range], may_align: bool) -> Range | None:
        """A span over several sentences runs from its place in the first to that in the last."""
        taken = [Range(-1, room.start), Range(room.end, len(self._translation) + 1), *found.values()]
        parts = []
        for pair in self._pairs:
            if chosen := [at for at, token in enumerate(pair.source.tokens) if _overlap(token, span)]:
                part = _whole_sentence(pair, chosen) or _same_words(pair, chosen, span)
                if part is None or any(_overlap(part, other) for other in taken):
                    if not may_align:
                        return None
                    part = _aligned_words(pair, chosen, [*taken, *self._foreign_literals(pair, span)])
                parts += [part] if part else []
        place = Range(parts[0].start, parts[-1].end) if parts else None
        return None if place is None or any(_overlap(place, other) for other in taken) else place

    def _foreign_literals(self, pair: Pair, span: Mark) -> list[Range]:
        enclosed = set(self._source.split_at_literals(self._source.text[span.start : span.end])[1::2])
        return [
            Range(token.start, token.end)
            for token in pair.target.tokens
            if token.text in self._source.literals and token.text not in enclosed
        ]

    def _point(self, note: Mark, outer: Mark, room: Range, found: dict[Mark, Range]) -> int | None:
        if note.start in (outer.start, outer.end):
            return room.start if note.start == outer.start else room.end
        pair = self._pair_at(note.start)
        source, target = pair.source.tokens, pair.target.tokens
        before = [at for at, token in enumerate(source) if token.start < note.start]
        if not any(token.is_word for token in source[len(before) :]):
            return _among_last_marks(pair, len(source) - len(before))
        if ending_there := [place.end for span, place in found.items() if span.end == note.start]:
            return ending_there[0]
        if not before:
            return pair.target.start
        if not source[before[-1]].is_word:
            twin = _counterpart(pair, before[-1])
            if twin is not None and not target[twin].is_word:
                return target[twin].end
        words = [at for at in before if source[at].is_word]
        anchor = _counterpart(pair, words[-1]) if words else None
        if anchor is None:
            return None
        last = pair.target.word_end(anchor)
        marks = takewhile(lambda token: not token.is_word, target[last + 1 : last + 1 + before[-1] - words[-1]])
        return [target[last], *marks][-1].end

    def _at_sentence_end(self, mark: Mark, placed: list[Mark]) -> Mark:
        pair = self._pair_at(mark.start + (mark.kind is not Kind.NOTE))
        end = pair.sentence_end(mark.end)
        if mark.kind is not Kind.NOTE:
            end, mark = pair.target.before_stop(end), Mark(Kind.ASIDE, inner=(mark,))
        end = _outside(end, [Range(span.start, span.end) for span in placed])
        return replace(mark, start=end, end=end)

    def _pair_at(self, place: int) -> Pair:
        return next((pair for pair in self._pairs if place <= pair.source.end), self._pairs[-1])


def _order(mark: Mark) -> tuple[int, int]:
    return mark.start, mark.end


def _overlap(one: Token | Range, other: Mark | Range) -> bool:
    return one.start < other.end and other.start < one.end


def _outside(point: int, spans: list[Range]) -> int:
    return next((span.end for span in spans if span.start < point < span.end), point)


def _among_last_marks(pair: Pair, following: int) -> int:
    """Place a note that only so many marks of punctuation follow."""
    if not following:
        return pair.target.end
    ours, theirs = (side.tokens[-following:] for side in (pair.source, pair.target))
    is_alike = [token.text for token in ours] == [token.text for token in theirs]
    if is_alike and len(pair.target.tokens) > following:
        return pair.target.tokens[-following - 1].end
    return pair.target.before_stop(pair.target.end)


def _whole_sentence(pair: Pair, chosen: list[int]) -> Range | None:
    source, target = pair.source.tokens, pair.target.tokens
    words = [token for token in target if token.is_word]
    if not words or any(token.is_word for token in (*source[: chosen[0]], *source[chosen[-1] + 1 :])):
        return None
    if (chosen[0], source[chosen[-1]].end) == (0, pair.source.end):
        return Range(pair.target.start, pair.target.end)
    if (chosen[0], source[chosen[-1]].end) == (0, pair.source.before_stop(pair.source.end)):
        return Range(pair.target.start, pair.target.before_stop(pair.target.end))
    return _closed(target, target.index(words[0]), target.index(words[-1]), []) if source[chosen[0]].is_word else None


def _same_words(pair: Pair, chosen: list[int], span: Mark) -> Range | None:
    """The second of three in the source is the second of three in the translation."""
    source, target = pair.source.tokens, pair.target.tokens
    words = [source[at].text for at in chosen]
    ours, theirs = (
        [at for at in range(len(side)) if [token.text for token in side[at : at + len(words)]] == words]
        for side in (source, target)
    )
    if len(ours) != len(theirs):
        return None
    first = theirs[ours.index(chosen[0])]
    # A mark may begin or end inside a word.
    lead, trail = max(span.start - source[chosen[0]].start, 0), max(source[chosen[-1]].end - span.end, 0)
    return Range(target[first].start + lead, target[first + len(words) - 1].end - trail)


def _aligned_words(pair: Pair, chosen: list[int], taken: list[Range]) -> Range | None:
    """Return the stretch that is linked most to the span's words, and least to the others."""
    source, target = pair.source.tokens, pair.target.tokens
    inside, outside = pair.links[chosen].max(axis=0), np.delete(pair.links, chosen, axis=0).max(axis=0, initial=0)
    gains = inside - outside - _COST_OF_A_WORD
    may_open, may_end = (
        [token.is_word or not source[at].is_word for token in target] for at in (chosen[0], chosen[-1])
    )
    best, best_gain = None, 0.0
    for first in (at for at in range(len(target)) if may_open[at] and gains[at] > 0):
        gain, is_sure = 0.0, False
        for last in range(first, len(target)):
            if any(_overlap(target[last], other) for other in taken):
                break
            gain, is_sure = gain + gains[last], is_sure or inside[last] >= _SURE
            if gain > best_gain and is_sure and may_end[last]:
                best, best_gain = (first, last), gain
    if best is None:
        return None
    best = _without_loose_ends(pair.target, *best, inside)
    # A word is marked whole, unless the source's was not.
    first = pair.target.word_start(best[0]) if pair.source.word_start(chosen[0]) == chosen[0] else best[0]
    last = pair.target.word_end(best[1]) if pair.source.word_end(chosen[-1]) == chosen[-1] else best[1]
    is_free = not any(_overlap(Range(target[first].start, target[last].end), other) for other in taken)
    return _closed(target, *((first, last) if is_free else best), taken)


def _without_loose_ends(side: Side, first: int, last: int, links: NDArray[np.float64]) -> tuple[int, int]:
    """An article or a preposition that the source lacks leans on the word beside it, but is no part of its span."""
    words = stop_words(side.language)
    firm = [
        at
        for at in range(first, last + 1)
        if links[at] >= _MUTUAL or (side.tokens[at].is_word and side.tokens[at].text.lower() not in words)
    ]
    return (firm[0], firm[-1]) if firm else (first, last)


def _closed(tokens: list[Token], first: int, last: int, taken: list[Range]) -> Range:
    """Extend a range by the closing bracket that follows, if it has the opening one."""
    texts = [token.text for token in tokens[first : last + 1]]
    awaited = [closing for opening, closing in _BRACKETS.items() if texts.count(opening) > texts.count(closing)]
    following = tokens[last + 1 : last + 2]
    is_closed = any(token.text in awaited and not any(_overlap(token, other) for other in taken) for token in following)
    return Range(tokens[first].start, tokens[last + is_closed].end)


def _counterpart(pair: Pair, at: int) -> int | None:
    token = pair.source.tokens[at]
    if token.is_word and (same := _same_words(pair, [at], Mark(Kind.STYLE, start=token.start, end=token.end))):
        return [token.start for token in pair.target.tokens].index(same.start)
    sure = np.flatnonzero(pair.links[at] >= _SURE)
    return int(sure[-1]) if len(sure) else None
