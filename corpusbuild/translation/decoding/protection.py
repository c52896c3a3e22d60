"""Takes what a model cannot read round it, so that it comes back byte for byte.

A stand-in holds its place. A word in Latin letters is spelled in ASCII instead, since the model then still sees that it
is a woman's name, or starts with a vowel.
"""

import re
import unicodedata
from collections import Counter
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import regex
from anyascii import anyascii

from corpusbuild.discourse.prose import Prose
from corpusbuild.documents.marks import Literal, Marked, free_prefix
from corpusbuild.documents.pairs import paired
from corpusbuild.documents.verbatim import PATH, address
from corpusbuild.languages.words import UNSPACED_SCRIPTS
from corpusbuild.neural.network import Network
from corpusbuild.translation.decoding.capitals import in_capitals, normal_case_changes
from corpusbuild.workspace.direction import Direction

# The joiners are left, since they are part of the spelling in Persian and Indic scripts, and of emoji.
_INVISIBLE = regex.compile(r"(?V1)[[\p{Cf}\p{Cc}\u034f]--[\s\u200c\u200d]]")
_WORD_CHARACTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\p{{Cf}}]--[{UNSPACED_SCRIPTS}]]"
_UNIT = regex.compile(rf"(?V1){_WORD_CHARACTER}+|(?=\S)\X")
_WORD = regex.compile(rf"(?V1){_WORD_CHARACTER}+")
# Signs that say more than their normalised form does: 10⁶ is not 106. A raised letter only ends an ordinal.
_LOSSY = regex.compile(
    r"(?V1)[[\p{No}\p{S}]&&[\p{Dt=Super}\p{Dt=Sub}\p{Dt=Fraction}\p{Dt=Circle}\p{Dt=Square}\p{Dt=Compat}]]|\p{Dt=Font}"
)
_PUNCTUATION = regex.compile(r"(?V1)[\p{P}--\p{ASCII}]")
_WITHIN_A_NAME = ("", " ", "-")
_LATIN_WORDS = regex.compile(r"(?V1)[[\p{Latin}&&\p{L}]\p{M} -]+")
# A shorter spelling could be taken for a word of the translation.
_SHORTEST_SPELLING = 3
# Models may alter a spelling a little, as in Pilsudsky.
_LEAST_LIKENESS = 0.7
_WORDS_REMEMBERED = 100_000


class Protected(NamedTuple):
    # As the model gets it.
    source: Prose
    # With a stand-in for each literal, and for the first copy of each word that is spelled in ASCII.
    marked: Marked
    # Those spellings, by their stand-ins.
    spellings: dict[str, str]
    # Whether its translation is to be put in capitals.
    is_in_capitals: bool

    @property
    def needs_model(self) -> bool:
        return self.marked.has_prose or (not self.marked.literals and bool(self.marked.text.strip()))

    def restored(self, output: str, direction: Direction) -> tuple[str, int]:
        """Return the translation with its literals, and how many of those are at a sentence's end for want of
        a place.
        """
        for stand_in, spelling in self.spellings.items():
            output = self._with_stand_in(output, stand_in, spelling)
        if self.is_in_capitals:
            output = in_capitals(output, direction.target)
        if not self.marked.literals:
            return output, 0
        text, _, unplaced = paired(self.marked, [(self.marked.text, output)], direction, lambda *_: np.zeros((0, 0)))
        return self.marked.readable(text), unplaced

    def _with_stand_in(self, output: str, stand_in: str, spelling: str) -> str:
        """It takes the place of the first copy of the spelling. Later copies get the word itself."""
        words = _WORD.findall(output)
        copies = {word for word in words if word == spelling} or {
            word for word in words if anyascii(word).casefold() == spelling.casefold()
        }
        if not copies:
            # A word that the source has as well is another name.
            others = [
                word for word in words if word not in self.source.text and word[0].isupper() == spelling[0].isupper()
            ]
            copies = set(get_close_matches(spelling, others, 1, _LEAST_LIKENESS))
        replacements = chain([stand_in], repeat(self.marked.literals[stand_in].shown))
        return _WORD.sub(lambda word: next(replacements) if word[0] in copies else word[0], output)


class Protector:
    def __init__(self, network: Network, unlearned_characters: str) -> None:
        self._network = network
        self._unlearned = set(unlearned_characters)
        # The tokenizer would take these for its own marks. A language model's texts are kept from that otherwise.
        marks = [] if network.is_causal else network.tokenizer.all_special_tokens
        self._verbatim = re.compile("|".join([address(), PATH, *map(re.escape, marks)]))
        self._reads = lru_cache(maxsize=_WORDS_REMEMBERED)(self._is_readable)

    def __call__(self, source: Prose) -> Protected:
        text = source.text
        prefix = free_prefix(source.text)
        literals = dict[str, Literal]()
        spellings = dict[str, str]()
        for_model = []
        for_places = []
        spelled = self._spellings(text, ranges := self._literal_ranges(text))
        for start, end in ranges:
            words = [word.span() for word in _WORD.finditer(text, start, end)]
            is_spelled = _LATIN_WORDS.fullmatch(text, start, end) and all(text[a:b] in spelled for a, b in words)
            for first, last in words if is_spelled else [(start, end)]:
                literal = text[first:last]
                stand_in = f"{prefix}{len(literals) + 1}"
                # A digit would be read as more of the stand-in's number.
                change = first, last, stand_in + " " * text[last : last + 1].isdigit()
                for_model.append((first, last, spelled[literal]) if is_spelled else change)
                if is_spelled and spelled[literal] in spellings.values():
                    continue
                literals[stand_in] = Literal(literal, literal)
                for_places.append(change)
                if is_spelled:
                    spellings[stand_in] = spelled[literal]
        marked = Marked(_INVISIBLE.sub("", source.with_replaced(for_places).text), literals=literals)
        source = source.with_replaced(for_model)
        source = source.with_replaced([(mark.start(), mark.end(), "") for mark in _INVISIBLE.finditer(source.text)])
        unknown = (mark for mark in _PUNCTUATION.finditer(source.text) if not self._reads(mark[0]))
        source = source.with_replaced([(mark.start(), mark.end(), anyascii(mark[0])) for mark in unknown])
        changes, is_in_capitals = normal_case_changes(source.text, self._network.tokenizer)
        return Protected(source.with_replaced(changes), marked, spellings, is_in_capitals)

    def _spellings(self, text: str, ranges: list[tuple[int, int]]) -> dict[str, str]:
        """Return ASCII spellings of the words in those ranges, where no other word of the text can be taken
        for them.
        """
        if not ranges:
            return {}
        alike = Counter(anyascii(word).casefold() for word in set(_WORD.findall(text)))
        spellings = {word: anyascii(word) for start, end in ranges for word in _WORD.findall(text, start, end)}
        return {
            word: spelling
            for word, spelling in spellings.items()
            if len(spelling) >= _SHORTEST_SPELLING
            and spelling.isalpha()
            and alike[spelling.casefold()] == 1
            and self._reads(spelling)
        }

    def _literal_ranges(self, text: str) -> list[tuple[int, int]]:
        """Return neighbours make one literal, so that a name of several words is kept together."""
        units = [unit.span() for unit in _UNIT.finditer(text)]
        found = [match.span() for match in self._verbatim.finditer(text)]
        found += [(start, end) for start, end in units if not self._can_stay(text[start:end])]
        # A word that touches a sign goes with it: ¥500.
        edges = {place for span in found for place in span}
        found += [(start, end) for start, end in units if edges & {start, end} and _WORD.match(text, start)]
        ranges: list[tuple[int, int]] = []
        for start, end in sorted(found):
            if ranges and text[ranges[-1][1] : start] in _WITHIN_A_NAME:
                ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
            else:
                ranges.append((start, end))
        return ranges

    def _can_stay(self, unit: str) -> bool:
        """Say whether the model reads it, as it is or in plainer punctuation."""
        return self._reads(unit) or bool(
            _PUNCTUATION.fullmatch(unit) and anyascii(unit) and self._reads(anyascii(unit))
        )

    def _is_readable(self, unit: str) -> bool:
        visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", unit))
        if not self._unlearned.isdisjoint(visible):
            return False
        (read,) = self._network.as_read([visible])
        if read is None or _LOSSY.search(visible):
            return read == visible
        return bool(read) or not visible.strip("\u200c\u200d")
