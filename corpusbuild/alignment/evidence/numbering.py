"""Texts as arrays of token numbers. A word is cut, stemmed and looked up only when it is first met."""

import re
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.evidence.lexicon import Vocabulary
from corpusbuild.alignment.evidence.sounds import sound_of
from corpusbuild.alignment.evidence.tokens import LINK, MADE_UP, Tokeniser, tokenisers_for
from corpusbuild.alignment.runs import Ints, Run, compiled
from corpusbuild.runtime.loaded import kept_loaded
from corpusbuild.workspace.direction import Direction

# Beyond so many distinct words, at about 500 bytes each, numbering starts afresh.
_MOST_WORDS = 400_000
# Learning and rating come back to the same sentences.
_SENTENCES_KEPT = 150_000
_SHORTEST_SPELLED = 3
# A space between digits may be part of a number.
_SPACED_DIGITS = re.compile(r"[0-9]\s[0-9]{3}")
_BETWEEN_WORDS = re.compile(r"(?<!\d)\s+|\s+(?!\d)")
_NOT_LOOKED_UP = -1


class Traits(NamedTuple):
    """Each has an entry for each token of a text."""

    is_number: NDArray[np.bool_]
    is_word: NDArray[np.bool_]
    is_made_up: NDArray[np.bool_]
    is_glossed: NDArray[np.bool_]


class Spellings(NamedTuple):
    """The words of a text that are long enough for their spelling to tell something."""

    # For each token of the text: where its sound lies in `letters`, and whether it has a capital.
    sounds: Run
    has_capital: NDArray[np.bool_]
    letters: NDArray[np.uint8]


class _Memo(dict[Any, Any]):
    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self._compute = compute

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self._compute(key)
        return value


class _Numbering:
    """A form is a token as one word writes it. Numbers differ between processes, so no result may depend on them."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        self.clear()

    def clear(self) -> None:
        self.tokens: list[str] = []
        self.traits = bytearray()
        self.keys, self.key_ends = array("q"), array("q", [0])
        self.token_of_form = array("q")
        self.capitals = bytearray()
        self.letters, self.letter_ends = bytearray(), array("q", [0])
        self._tokens, self._forms = _Memo(self._new_token), _Memo(self._new_form)
        self.words = _Memo(lambda word: self._packed(self._tokeniser.written(word)))
        self.sentence = lru_cache(maxsize=_SENTENCES_KEPT)(self._sentence)
        self._vocabulary: Vocabulary | None = None
        self._ids = np.zeros(0, dtype=np.int64)

    def _new_token(self, token: str) -> int:
        self.tokens.append(token)
        self.traits.extend(
            (token.isdecimal(), token[0].isalnum(), token[0] in MADE_UP, self._tokeniser.is_glossed(token))
        )
        self.keys.extend(map(hash, self._tokeniser.keys(token)))
        self.key_ends.append(len(self.keys))
        return len(self.tokens) - 1

    def _new_form(self, form: tuple[str, str]) -> bytes:
        token, word = form
        self.token_of_form.append(self._tokens[token])
        is_spelled = len(word) >= _SHORTEST_SPELLED
        self.capitals.append(is_spelled and word[0].isupper())
        if is_spelled:
            self.letters += f" {sound_of(word)}".encode()
        self.letter_ends.append(len(self.letters))
        return (len(self.capitals) - 1).to_bytes(4, "little")

    def _packed(self, forms: list[tuple[str, str]]) -> bytes:
        return b"".join(map(self._forms.__getitem__, forms))

    def _sentence(self, text: str, links: tuple[str, ...]) -> bytes:
        words = _BETWEEN_WORDS.split(text) if _SPACED_DIGITS.search(text) else text.split()
        forms = b"".join(map(self.words.__getitem__, words))
        if made_up := self._tokeniser.readings(text) + [LINK + link for link in links]:
            forms += self._packed([(token, "") for token in made_up])
        return forms

    def ids(self, numbers: Ints, vocabulary: Vocabulary) -> Ints:
        if vocabulary is not self._vocabulary:
            self._vocabulary, self._ids = vocabulary, self._ids[:0]
        if len(self._ids) < len(self.tokens):
            self._ids = np.append(self._ids, np.full(len(self.tokens), _NOT_LOOKED_UP))
        new = numbers[self._ids[numbers] == _NOT_LOOKED_UP]
        self._ids[new] = vocabulary.encode(map(self.tokens.__getitem__, new.tolist()))
        return self._ids[numbers]


class Numbered:
    """Some lines of one language. Use it before the next lines of that side are numbered."""

    def __init__(self, lines: Sequence[Line], numbering: _Numbering) -> None:
        if len(numbering.words) > _MOST_WORDS:
            numbering.clear()
        self._numbering = numbering
        sentences = [numbering.sentence(line.text, line.links) for line in lines]
        self._forms = np.frombuffer(b"".join(sentences), dtype="<i4")
        self.lengths = np.fromiter(map(len, sentences), np.int64, len(lines)) // 4
        self.starts = np.concatenate([[0], np.cumsum(self.lengths)])
        self.line_of = np.repeat(np.arange(len(lines)), self.lengths)
        # The distinct tokens are in the order of their first use, and `occurrences` holds indices into them.
        self._distinct, self.occurrences = _by_first_use(np.asarray(numbering.token_of_form)[self._forms])
        self.size = len(self._distinct)

    def tokens(self) -> list[str]:
        """Return the distinct tokens."""
        return list(map(self._numbering.tokens.__getitem__, self._distinct.tolist()))

    def ids(self, vocabulary: Vocabulary) -> Ints:
        """Return the ids of the distinct tokens, in a vocabulary that no longer grows."""
        return self._numbering.ids(self._distinct, vocabulary)

    def keys(self) -> tuple[Ints, Ints]:
        """Return the keys of the distinct tokens, and the token of each."""
        places, owners = _runs(self._numbering.key_ends, self._distinct).members()
        return np.asarray(self._numbering.keys)[places], owners

    def traits(self) -> Traits:
        table = np.frombuffer(self._numbering.traits, dtype=bool).reshape(-1, len(Traits._fields))
        return Traits(*table[self._distinct[self.occurrences]].T)

    def spellings(self) -> Spellings:
        sounds = _runs(self._numbering.letter_ends, self._forms)
        return Spellings(
            Run(np.cumsum(sounds.count) - sounds.count, sounds.count),
            np.frombuffer(self._numbering.capitals, dtype=bool)[self._forms],
            np.frombuffer(self._numbering.letters, dtype=np.uint8)[sounds.members()[0]],
        )


@compiled
def _by_first_use(numbers: Ints) -> tuple[Ints, Ints]:
    place_of = np.empty(numbers.max() + 1 if len(numbers) else 0, dtype=np.int32)
    for number in numbers:
        place_of[number] = -1
    distinct, places = np.empty_like(numbers), np.empty_like(numbers)
    count = 0
    for at, number in enumerate(numbers):
        if place_of[number] < 0:
            place_of[number], distinct[count] = count, number
            count += 1
        places[at] = place_of[number]
    return distinct[:count], places


def _runs(ends: "array[int]", numbers: NDArray[np.integer]) -> Run:
    bounds = np.asarray(ends)
    return Run(bounds[numbers], bounds[numbers + 1] - bounds[numbers])


def numbered(pair: DocumentPair, direction: Direction) -> tuple[Numbered, Numbered]:
    source, target = kept_loaded("numbering", direction, lambda: list(map(_Numbering, tokenisers_for(direction))))
    return Numbered(pair.source, source), Numbered(pair.target, target)


def matching(source: Numbered, target: Numbered) -> tuple[Ints, Ints]:
    """Return the indices of every distinct source and target token that share a key."""
    (ours, rows), (theirs, columns) = source.keys(), target.keys()
    order = np.argsort(theirs)
    firsts = np.searchsorted(theirs[order], ours)
    ends = np.searchsorted(theirs[order], ours, "right")
    places, owners = Run(firsts, ends - firsts).members()
    cells = np.sort(rows[owners] * target.size + columns[order[places]])
    return np.divmod(cells[np.diff(cells, prepend=-1) > 0], max(target.size, 1))
