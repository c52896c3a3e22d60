"""The lexical aligner's tokens, and which of them match before anything is learned."""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import regex

from corpusbuild.alignment.beads import Line
from corpusbuild.alignment.evidence.sounds import chinese_names, consonants_of, sound_of
from corpusbuild.alignment.runs import Ints, Run
from corpusbuild.languages.numbers import NUMBER, digits_of
from corpusbuild.languages.profile import load_glossary, load_profile
from corpusbuild.languages.readings import noun_readings
from corpusbuild.languages.scripts import to_standard_script
from corpusbuild.languages.words import UNSPACED_CHARACTER, UNSPACED_SCRIPTS
from corpusbuild.workspace.direction import Direction

# A cheap stemmer that suits every language with suffixes.
STEM_LENGTH = 6
_COGNATE_LENGTH = 5
# They open the tokens that do not stand in the text: a link's target, a name's consonants, a Japanese reading.
LINK, NAME, READING = MADE_UP = "[", "~", "="

_TOKEN = regex.compile(
    rf"(\p{{Katakana}}[\p{{Katakana}}ー]+)|([[\p{{L}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+)"
    rf"|([[{UNSPACED_SCRIPTS}]--[\d\p{{Katakana}}]]+)|({NUMBER})|([\"“”„«»「」《》])|([(?!%:;])",
    regex.VERSION1,
)


class Tokeniser:
    def __init__(self, language: str, other_language: str) -> None:
        profile = load_profile(language)
        self._language = language
        self._standardised = to_standard_script(profile)
        self._meets_syllables = other_language.partition("_")[0] in ("zh", "ja")
        self._is_japanese = language.partition("_")[0] == "ja"
        self._glosses: defaultdict[str, set[str]] = defaultdict(set)
        for english, words in load_glossary(language):
            for word in words:
                self._glosses[word[:STEM_LENGTH]].update(gloss[:STEM_LENGTH] for gloss in english)
        glossary = load_glossary(other_language) if language == "en" else []
        self._glossed_english = {word[:STEM_LENGTH] for english, _ in glossary for word in english}
        self._word_starts = {word[:2] for word in self._glosses}
        self.keys = lru_cache(maxsize=200_000)(self._keys)
        # Learning comes back to the same sentences.
        self.words = lru_cache(maxsize=100_000)(self._words)

    def __call__(self, line: Line) -> tuple[str, ...]:
        return self.words(line.text) + tuple(LINK + link for link in line.links)

    def _words(self, text: str) -> tuple[str, ...]:
        tokens = []
        text = self._standardised(unicodedata.normalize("NFKC", text).lower())
        for katakana, word, unspaced, number, quote, mark in _TOKEN.findall(text):
            if katakana:
                # Japanese spells foreign words in it.
                stem = katakana[:STEM_LENGTH]
                tokens += [stem] if stem in self._glosses else [stem, NAME + consonants_of(katakana)]
            elif word:
                tokens.append(word[:STEM_LENGTH])
            elif unspaced:
                tokens += self._cut(unspaced)
                if not self._is_japanese:
                    tokens += [NAME + consonants for consonants in chinese_names(unspaced)]
            else:
                tokens.append(digits_of(number) if number else '"' if quote else mark)
        if self._is_japanese:
            sounds = (sound_of(reading)[:_COGNATE_LENGTH] for reading in noun_readings(text))
            tokens += [READING + sound for sound in dict.fromkeys(sounds) if len(sound) > 3]
        return tuple(map(sys.intern, tokens))

    def is_glossed(self, token: str) -> bool:
        return token in self._glosses or token in self._glossed_english

    def _cut(self, run: str) -> list[str]:
        """Segment the text into glossary words, longest first, and single characters for the rest."""
        tokens = []
        start = 0
        while start < len(run):
            length = STEM_LENGTH if run[start : start + 2] in self._word_starts else 1
            while length > 1 and run[start : start + length] not in self._glosses:
                length -= 1
            tokens.append(run[start : start + length])
            start += length
        return tokens

    def _keys(self, token: str) -> tuple[int, ...]:
        """Tokens of two languages are likely translations when they share a key."""
        if token[0] == READING:
            return (hash(f"sounds {token[1:]}"),)
        meanings = set(self._glosses.get(token, ()))
        if self._language == "en" or not token.isalpha() or UNSPACED_CHARACTER.match(token):
            meanings.add(token)
        keys = {f"means {meaning}" for meaning in meanings}
        # Short words look alike by chance.
        if len(token) >= 3 and token[0].isalpha() and not UNSPACED_CHARACTER.match(token):
            keys.add(f"sounds {sound_of(token)[:_COGNATE_LENGTH] if len(token) > 3 else token}")
            if self._meets_syllables and len(token) > 3:
                keys.add(f"means {NAME}{consonants_of(token)}")
        return tuple(map(hash, keys))


@cache
def tokenisers_for(direction: Direction) -> tuple[Tokeniser, Tokeniser]:
    return Tokeniser(*direction), Tokeniser(*direction.reversed)


def matching(sources: Sequence[str], targets: Sequence[str], direction: Direction) -> tuple[Ints, Ints]:
    """Return the indices of every source and target token that share a key."""
    (rows, ours), (columns, theirs) = map(_keys_of, tokenisers_for(direction), (sources, targets))
    order = np.argsort(theirs, kind="stable")
    firsts = np.searchsorted(theirs[order], ours)
    ends = np.searchsorted(theirs[order], ours, "right")
    places, owners = Run(firsts, ends - firsts).members()
    cells = rows[owners] * len(targets) + columns[order[places]]
    return np.divmod(np.unique(cells), max(len(targets), 1))


def _keys_of(tokeniser: Tokeniser, tokens: Sequence[str]) -> tuple[Ints, Ints]:
    """Return each key, and the index of its token."""
    keys = list(map(tokeniser.keys, tokens))
    owners = np.repeat(np.arange(len(keys)), np.fromiter(map(len, keys), dtype=np.int64))
    return owners, np.fromiter(chain.from_iterable(keys), dtype=np.int64)
