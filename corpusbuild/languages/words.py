"""Words, for counting and for topics."""

import logging
from collections.abc import Callable, Iterable
from functools import cache

import regex

from corpusbuild.languages.codes import base_language
from corpusbuild.languages.profile import load_profile

UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

UNSPACED_CHARACTER = regex.compile(f"[{UNSPACED_SCRIPTS}]")
# A word or a mark. In scripts without spaces, a character.
TOKEN = regex.compile(rf"(?V1)[\w--[{UNSPACED_SCRIPTS}]]+|\S")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_HAN = regex.compile(r"\p{Han}")
_HIRAGANA_WORD = regex.compile(r"\p{Hiragana}+")
# What is left of dates and ordinals without their numbers, and the ending of adjectives.
_KANJI_AFFIXES = "年月日第的"
_CHARACTERS_PER_UNSPACED_WORD = 1.7


def word_count(text: str) -> int:
    """Count words. For scripts without spaces it is an estimate, so that one length limit suits every language."""
    spaced, characters = (text, 0) if text.isascii() else UNSPACED_CHARACTER.subn(" ", text)
    words = len([word for word in spaced.split() if word.isalnum() or any(map(str.isalnum, word))])
    return words + round(characters / _CHARACTERS_PER_UNSPACED_WORD)


def token_count(text: str) -> int:
    """Count words and marks, a length that depends on no model's vocabulary."""
    characters = len(UNSPACED_CHARACTER.findall(text))
    return len(TOKEN.findall(text)) - characters + round(characters / _CHARACTERS_PER_UNSPACED_WORD)


def content_words(text: str, language: str) -> list[str]:
    """Lower-case words, without stop words, numbers and single characters."""
    return [word for word in written_words(text.lower(), language) if _has_content(word, language)]


def _has_content(word: str, language: str) -> bool:
    if word in stop_words(language):
        return False
    if language != "ja":
        return len(word) > 1
    # Endings and particles are written in hiragana, and many a noun is one kanji.
    if len(word) > 1:
        return not _HIRAGANA_WORD.fullmatch(word)
    return bool(_HAN.match(word)) and word not in _KANJI_AFFIXES


def stop_word_share(text: str, language: str) -> float:
    """High for text in that language."""
    tokens = [token for token in TOKEN.findall(text.lower()) if token.isalpha()]
    return sum(map(stop_words(language).__contains__, tokens)) / max(len(tokens), 1)


def cache_words(text: str, language: str) -> list[str]:
    """Content words as they are written, with the pronouns and auxiliaries that carry gender and tense."""
    kept = _kept_in_cache(language)
    return [
        word for word in written_words(text, language) if word.lower() in kept or _has_content(word.lower(), language)
    ]


def written_words(text: str, language: str) -> list[str]:
    runs = _LETTERS.findall(text)
    if base_language(language) == "zh":
        return [word for run in runs for word in _chinese_segmenter()(run)] if _HAN.search(text) else runs
    if not UNSPACED_CHARACTER.search(text):
        return runs
    from icu4py.breakers import WordBreaker

    # ICU goes by the script, whatever the locale.
    return [word for word in WordBreaker(" ".join(runs), "und") if not word.isspace()]


@cache
def _kept_in_cache(language: str) -> frozenset[str]:
    return frozenset(word for line in load_profile(language).cache_words for word in line.split())


@cache
def stop_words(language: str) -> frozenset[str]:
    """Empty for a language without a list."""
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(base_language(language)))


@cache
def _chinese_segmenter() -> Callable[[str], Iterable[str]]:
    import jieba

    jieba.setLogLevel(logging.ERROR)
    return jieba.cut


def trigrams(text: str) -> frozenset[str]:
    """Return the text's runs of three characters. A shorter text stands for itself."""
    return frozenset(text[start : start + 3] for start in range(max(len(text) - 2, 1)))
