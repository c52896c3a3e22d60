"""The lexical aligner's tokens, and which of them match before anything is learned."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

import regex

from corpusbuild.alignment.evidence.sounds import chinese_names, consonants_of, sound_of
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
# Most words, at a fifth of the cost.
_PLAIN_WORD = re.compile(r"([a-zA-ZÀ-ÖØ-öø-ÿ]+)[,.)]*")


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

    def words(self, text: str) -> list[str]:
        return [token for token, _ in self.written(text)] + self.readings(text)

    def written(self, text: str) -> list[tuple[str, str]]:
        """Return each token with the word that it is the stem of, or with nothing."""
        tokens: list[tuple[str, str]] = []
        text = self._normalised(text)
        if plain := _PLAIN_WORD.fullmatch(text):
            return [(plain[1].lower()[:STEM_LENGTH], plain[1])]
        for katakana, word, unspaced, number, quote, mark in _TOKEN.findall(text):
            if word:
                tokens.append((word.lower()[:STEM_LENGTH], word))
                continue
            if katakana:
                # Japanese spells foreign words in it.
                stem = katakana[:STEM_LENGTH]
                found = [stem] if stem in self._glosses else [stem, NAME + consonants_of(katakana)]
            elif unspaced:
                names = [] if self._is_japanese else chinese_names(unspaced)
                found = self._cut(unspaced) + [NAME + consonants for consonants in names]
            else:
                found = [digits_of(number) if number else '"' if quote else mark]
            tokens += ((token, "") for token in found)
        return tokens

    def readings(self, sentence: str) -> list[str]:
        if not self._is_japanese:
            return []
        readings = noun_readings(self._normalised(sentence).lower())
        sounds = dict.fromkeys(sound_of(reading)[:_COGNATE_LENGTH] for reading in readings)
        return [READING + sound for sound in sounds if len(sound) > 3]

    def _normalised(self, text: str) -> str:
        return text if text.isascii() else self._standardised(unicodedata.normalize("NFKC", text))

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

    def keys(self, token: str) -> set[str]:
        """Tokens of two languages are likely translations when they share a key."""
        if token[0] == READING:
            return {f"sounds {token[1:]}"}
        keys = set(self._glosses.get(token, ()))
        is_unspaced = not token.isascii() and UNSPACED_CHARACTER.match(token)
        if self._language == "en" or not token.isalpha() or is_unspaced:
            keys.add(token)
        # Short words look alike by chance.
        if len(token) >= 3 and token[0].isalpha() and not is_unspaced:
            keys.add(f"sounds {sound_of(token)[:_COGNATE_LENGTH] if len(token) > 3 else token}")
            if self._meets_syllables and len(token) > 3:
                keys.add(NAME + consonants_of(token))
        return keys


@cache
def tokenisers_for(direction: Direction) -> tuple[Tokeniser, Tokeniser]:
    return Tokeniser(*direction), Tokeniser(*direction.reversed)
