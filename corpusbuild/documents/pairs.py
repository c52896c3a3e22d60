"""A block's sentences beside their translations, and which of their words correspond."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.documents.marks import Marked, stand_in_pattern
from corpusbuild.languages.sentences import join_sentences, splitter_for
from corpusbuild.languages.words import TOKEN, UNSPACED_CHARACTER, written_words
from corpusbuild.workspace.direction import Direction

# For a text and its translation, [source token, target token]: from 0 to 1, how surely the two correspond.
WordAligner = Callable[[str, str], NDArray[np.float64]]

_FINAL_STOP = re.compile(r"\s*[.!?…:;。！？：；]*\s*\Z")
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()


@dataclass(frozen=True)
class Side:
    text: str
    # In the text of its block.
    start: int
    language: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def tokens(self) -> list[Token]:
        return [
            Token(match[0], self.start + match.start(), self.start + match.end()) for match in TOKEN.finditer(self.text)
        ]

    @cached_property
    def _inside_words(self) -> set[int]:
        """Return the tokens that continue the word of the one before: at a hyphen, or in a script without spaces."""
        places = {at for hyphen in _INNER_HYPHEN.finditer(self.text) for at in hyphen.span()}
        end = 0
        for word in written_words(self.text, self.language):
            start = self.text.index(word, end)
            end = start + len(word)
            places.update(at for at in range(start + 1, end) if UNSPACED_CHARACTER.match(self.text, at - 1))
        return {at for at, token in enumerate(self.tokens) if token.start - self.start in places}

    def word_start(self, at: int) -> int:
        """Return the first token of this one's word."""
        return next(place for place in count(at, -1) if place not in self._inside_words)

    def word_end(self, at: int) -> int:
        return next(place for place in count(at) if place + 1 not in self._inside_words)

    @cached_property
    def sentence_ends(self) -> list[int]:
        ends = [self.start + end for _, end in splitter_for(self.language).spans(self.text)]
        return [*ends[:-1], self.end]

    def before_stop(self, sentence_end: int) -> int:
        stop = _FINAL_STOP.search(self.text, 0, sentence_end - self.start)
        return self.start + stop.start() if stop and stop.start() else sentence_end


@dataclass(frozen=True)
class Pair:
    source: Side
    target: Side
    aligner: WordAligner

    @cached_property
    def links(self) -> NDArray[np.float64]:
        """Return the word alignment. It is asked for only where the spelling does not settle a mark's place."""
        if not self.source.tokens or not self.target.tokens:
            return np.zeros((len(self.source.tokens), len(self.target.tokens)))
        return self.aligner(self.source.text, self.target.text)

    def sentence_end(self, place: int) -> int:
        """Return the end of the translated sentence that corresponds best, by length, to the source's at this place."""
        ends = self.source.sentence_ends
        share = (ends[min(bisect_left(ends, place), len(ends) - 1)] - self.source.start) / max(len(self.source.text), 1)
        return min(
            self.target.sentence_ends, key=lambda end: abs(end - self.target.start - share * len(self.target.text))
        )


class Paired(NamedTuple):
    translation: str
    pairs: list[Pair]
    # How many literals the model left out.
    restored: int


def paired(marked: Marked, segments: Sequence[tuple[str, str]], direction: Direction, aligner: WordAligner) -> Paired:
    """`segments` has the block's text in parts, each with its translation. Every stand-in comes out exactly once."""
    pairs, targets, restored, length = [], [], 0, 0
    gap = len(join_sentences(["", ""], direction.target))
    for source, target in _sentences(marked, segments, direction):
        target, missing = _with_stand_ins(marked, Pair(source, Side(target, 0, direction.target), aligner))
        start = length + gap * bool(length and target)
        pairs.append(Pair(source, Side(target, start, direction.target), aligner))
        targets.append(target)
        restored, length = restored + missing, start + len(target)
    return Paired(join_sentences(list(filter(None, targets)), direction.target), pairs, restored)


def _sentences(marked: Marked, segments: Sequence[tuple[str, str]], direction: Direction) -> Iterator[tuple[Side, str]]:
    """A segment of several sentences is taken apart if its translation has as many, with the same stand-ins."""
    # Systems join sentences with spaces of their own.
    places, used = [place for place, character in enumerate(marked.text) if not character.isspace()], 0
    for source, target in segments:
        sources, targets = splitter_for(direction.source).split(source), splitter_for(direction.target).split(target)
        stand_ins = [[set(marked.split_at_literals(text)[1::2]) for text in side] for side in (sources, targets)]
        parts = (
            zip(sources, targets, strict=True)
            if len(sources) > 1 and stand_ins[0] == stand_ins[1]
            else [(source, target.strip())]
        )
        for part, translation in parts:
            first, used = used, used + len("".join(part.split()))
            start, end = places[first], places[used - 1] + 1
            yield Side(marked.text[start:end], start, direction.source), translation


def _with_stand_ins(marked: Marked, pair: Pair) -> tuple[str, int]:
    """Return the translation with each of its source's stand-ins once, and how many of those it lacked."""
    if not marked.literals:
        return pair.target.text, 0
    prefix = next(iter(marked.literals)).removesuffix("1")
    pattern = stand_in_pattern(prefix)
    awaited = {match[0]: match.start() for match in pattern.finditer(pair.source.text) if match[0] in marked.literals}

    def mended(match: re.Match[str]) -> str:
        word = prefix + match[1]
        if word not in marked.literals:
            return match[0]
        return "" if awaited.pop(word, None) is None else word

    text = " ".join(filter(None, pattern.sub(mended, pair.target.text).split(" ")))
    for word, place in awaited.items():
        now = Pair(pair.source, Side(text, 0, pair.target.language), pair.aligner)
        end = now.target.before_stop(now.sentence_end(pair.source.start + place))
        text = f"{text[:end]} ({word}){text[end:]}".lstrip()
    return text, len(awaited)
