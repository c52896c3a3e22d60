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
from corpusbuild.languages.profile import load_glossary, load_profile
from corpusbuild.languages.scripts import to_standard_script
from corpusbuild.languages.words import UNSPACED_CHARACTER, UNSPACED_SCRIPTS
from corpusbuild.workspace.direction import Direction

# A cheap stemmer that suits every language with suffixes.
_STEM_LENGTH = 6
_COGNATE_LENGTH = 5
_LONGEST_GLOSSARY_WORD = 4
LINK, NAME = "[", "~"

NUMBER = r"\d{1,3}(?:[ ,.'’]\d{3})+(?!\d)|\d+"
_TOKEN = regex.compile(
    rf"([[\p{{L}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+)|([[{UNSPACED_SCRIPTS}]--\d]+)|({NUMBER})|([\"“”„«»「」《》])|([(?!%:;])",
    regex.VERSION1,
)


def digits_of(number: str) -> str:
    return "".join(str(unicodedata.decimal(digit)) for digit in number if digit.isdecimal()).lstrip("0") or "0"


class Tokeniser:
    def __init__(self, language: str, other_language: str) -> None:
        profile = load_profile(language)
        self._language, self._standardised = language, to_standard_script(profile)
        self._meets_chinese = other_language.partition("_")[0] == "zh"
        self._glosses: defaultdict[str, set[str]] = defaultdict(set)
        for english, own in load_glossary(language):
            for word in own:
                self._glosses[word[:_STEM_LENGTH]].update(gloss[:_STEM_LENGTH] for gloss in english)
        self._word_starts = {word[:2] for word in self._glosses}
        self.keys = lru_cache(maxsize=200_000)(self._keys)
        # Learning comes back to the same sentences.
        self.words = lru_cache(maxsize=100_000)(self._words)

    def __call__(self, line: Line) -> tuple[str, ...]:
        return self.words(line.text) + tuple(LINK + link for link in line.links)

    def _words(self, text: str) -> tuple[str, ...]:
        tokens = []
        text = self._standardised(unicodedata.normalize("NFKC", text).lower())
        for word, unspaced, number, quote, mark in _TOKEN.findall(text):
            if word:
                tokens.append(word[:_STEM_LENGTH])
            elif unspaced:
                tokens += self._cut(unspaced)
                tokens += [NAME + consonants for consonants in chinese_names(unspaced)]
            else:
                tokens.append(digits_of(number) if number else '"' if quote else mark)
        return tuple(map(sys.intern, tokens))

    def _cut(self, run: str) -> list[str]:
        """Glossary words, longest first, and single characters for the rest."""
        tokens, start = [], 0
        while start < len(run):
            length = _LONGEST_GLOSSARY_WORD if run[start : start + 2] in self._word_starts else 1
            while length > 1 and run[start : start + length] not in self._glosses:
                length -= 1
            tokens.append(run[start : start + length])
            start += length
        return tokens

    def _keys(self, token: str) -> tuple[int, ...]:
        """Tokens of two languages are likely translations when they share a key."""
        meanings = set(self._glosses.get(token, ()))
        if self._language == "en" or not token.isalpha():
            meanings.add(token)
        keys = {f"means {meaning}" for meaning in meanings}
        # Short words look alike by chance.
        if len(token) >= 3 and token[0].isalpha() and not UNSPACED_CHARACTER.match(token):
            keys.add(f"sounds {sound_of(token)[:_COGNATE_LENGTH] if len(token) > 3 else token}")
            if self._meets_chinese and len(token) > 3:
                keys.add(f"means {NAME}{consonants_of(token)}")
        return tuple(map(hash, keys))


@cache
def tokenisers_for(direction: Direction) -> tuple[Tokeniser, Tokeniser]:
    return Tokeniser(*direction), Tokeniser(*direction.reversed)


def matching(sources: Sequence[str], targets: Sequence[str], direction: Direction) -> tuple[Ints, Ints]:
    """The indices of every source and target token that share a key."""
    (rows, ours), (columns, theirs) = map(_keys_of, tokenisers_for(direction), (sources, targets))
    order = np.argsort(theirs, kind="stable")
    firsts, ends = np.searchsorted(theirs[order], ours), np.searchsorted(theirs[order], ours, "right")
    places, owners = Run(firsts, ends - firsts).members()
    cells = rows[owners] * len(targets) + columns[order[places]]
    return np.divmod(np.unique(cells), max(len(targets), 1))


def _keys_of(tokeniser: Tokeniser, tokens: Sequence[str]) -> tuple[Ints, Ints]:
    """Each key, and the index of its token."""
    keys = list(map(tokeniser.keys, tokens))
    owners = np.repeat(np.arange(len(keys)), np.fromiter(map(len, keys), dtype=np.int64))
    return owners, np.fromiter(chain.from_iterable(keys), dtype=np.int64)
