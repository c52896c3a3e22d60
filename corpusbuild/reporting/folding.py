"""The form in which a search compares texts: without case, accents, or the difference between Chinese scripts."""

import unicodedata
from collections.abc import Collection
from functools import cache

import regex
from anyascii import anyascii

from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.scripts import to_standard_script

_ALPHABETS = range(0xA0, 0x2000)
_HAN = [*range(0x3400, 0xA000), *range(0x20000, 0x2A6E0)]
_WRITTEN_IN_HAN = ("zh", "yue", "wuu", "gan", "lzh", "ja")
# Accents, and the vowel points of Hebrew and Arabic. The marks of other scripts are letters to their readers.
_ACCENT = regex.compile(r"[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
_LATIN_LETTER = regex.compile(r"(?=\p{L})\p{Latin}")
# Keyboards and editors disagree on these.
_PUNCTUATION = {"'": "’‘ʼʻ′‚", '"': "“”„«»", "-": "‐‑‒–—−", "·": "・•‧∙⋅"}
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


def folding_table(languages: Collection[str]) -> dict[str, str]:
    """Return how the search folds the characters of a text that is in NFKD and lower case.

    The page's script folds by it too.
    """
    has_han = any(code.partition("_")[0] in _WRITTEN_IN_HAN for code in languages)
    return _letters() | (_han() if has_han else {})


def title_key(title: str, table: dict[str, str]) -> str:
    """Fold a title, and drop its spaces and punctuation, on which spellings of a name disagree."""
    folded = "".join(table.get(letter, letter) for letter in unicodedata.normalize("NFKD", title).lower())
    return "".join(_WORD.findall(folded))


@cache
def _letters() -> dict[str, str]:
    table = {"ς": "σ"} | {mark: plain for plain, marks in _PUNCTUATION.items() for mark in marks}
    for letter in map(chr, _ALPHABETS):
        if _ACCENT.match(letter):
            table[letter] = ""
        elif _LATIN_LETTER.match(letter) and letter == unicodedata.normalize("NFKD", letter).lower():
            table[letter] = anyascii(letter).lower()
    return table


@cache
def _han() -> dict[str, str]:
    characters = list(map(chr, _HAN))
    simplified = to_standard_script(load_profile("zh"))("\n".join(characters)).split("\n")
    table = {old: new for old, new in zip(characters, simplified, strict=True) if old != new}
    return {old: table.get(new, new) for old, new in table.items()}
