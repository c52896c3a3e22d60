"""Whether each token of a bead has a counterpart, and whether one would be noticed if it had."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex

from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.evidence.sounds import sound_of
from corpusbuild.alignment.evidence.tokens import MADE_UP, STEM_LENGTH, Tokeniser, tokenisers_for
from corpusbuild.alignment.evidence.words import Explained
from corpusbuild.alignment.runs import Features, Floats, Ints
from corpusbuild.languages.words import UNSPACED_SCRIPTS, trigrams
from corpusbuild.workspace.direction import Direction

_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]{{3,}}", regex.VERSION1)

# A word's token, the trigrams of its sound, and whether it has a capital.
_Word = tuple[str, frozenset[str], bool]


@dataclass(frozen=True)
class Tokens:
    """The tokens of one side of many beads, in the text's order."""

    beads: Ints
    features: Features
    # One for a word that is neither a number nor written with a capital.
    is_common: Floats


def tokens_of(pair: DocumentPair, explained: Sequence[Explained], direction: Direction) -> list[Tokens]:
    """Return the tokens of both sides with their features. `pair` has a line for each bead."""
    words = [list(map(_words, lines)) for lines in (pair.source, pair.target)]
    return list(map(_side, explained, words, words[::-1], tokenisers_for(direction)))


def _words(line: Line) -> list[_Word]:
    return list(map(_word, _WORD.findall(unicodedata.normalize("NFKC", line.text))))


@lru_cache(maxsize=50_000)
def _word(written: str) -> _Word:
    sound = sound_of(written)
    return written.lower()[:STEM_LENGTH], trigrams(f" {sound}") if len(sound) > 1 else frozenset(), written[0].isupper()


def _spellings(explained: Explained, ours: list[list[_Word]], theirs: list[list[_Word]]) -> Floats:
    """Return [4, token]: the trigrams that the other side shares, all trigrams, whether it may be a name, and its case.

    Trigrams find the cognates that differ in their first letters, and the parts of compounds.
    """
    found = {}
    for line, (words, other) in enumerate(zip(ours, theirs, strict=True)):
        known = frozenset().union(*[word[1] for word in other])
        for place, (token, own, has_capital) in enumerate(words):
            found[line, token] = len(own & known), len(own), has_capital and place > 0, has_capital
    keys = zip(explained.line_of.tolist(), map(explained.tokens.__getitem__, explained.token_of.tolist()), strict=True)
    return np.array([found.get(key, (0, 0, 0, 0)) for key in keys], dtype=np.float64).reshape(-1, 4).T


def _side(explained: Explained, ours: list[list[_Word]], theirs: list[list[_Word]], tokeniser: Tokeniser) -> Tokens:
    kinds = [(t.isdecimal(), t[0].isalnum(), t[0] in MADE_UP, tokeniser.is_glossed(t)) for t in explained.tokens]
    is_number, is_word, is_made_up, is_glossed = np.array(kinds, dtype=float).reshape(-1, 4)[explained.token_of].T
    shared, trigram_count, is_name, has_capital = _spellings(explained, ours, theirs)
    alike = shared / (trigram_count + 1)
    covered = explained.lift.clip(0, 1)
    uncovered = (1 - covered) * (1 - alike)
    content = (-np.log(explained.chance) - 4).clip(0, 3) / 3
    traits = {
        "token": np.ones(len(covered)),
        "number": is_number,
        "name": is_name,
        "mark": 1 - is_word - is_made_up,
        "content word": content,
        "word of the glossary": is_glossed * (1 - explained.known),
        "learned token": explained.known,
        "learned content word": explained.known * content,
        "token that other beads cover": explained.elsewhere,
    }
    features = {
        "lift": explained.lift.clip(0, 3) / 3,
        "spelled alike": (shared - 1).clip(0, 4) / 4 * alike * (1 - covered),
        **{f"covered {name}": covered * values for name, values in traits.items()},
        **{f"uncovered {name}": uncovered * values for name, values in traits.items()},
    }
    # Links and guessed spellings can cover a token of the text, but most have no counterpart of their own.
    is_written = is_made_up == 0
    written = {name: values[is_written] for name, values in features.items()}
    return Tokens(explained.line_of[is_written], written, (is_word * (1 - is_number) * (1 - has_capital))[is_written])
