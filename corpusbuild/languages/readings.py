"""How Japanese nouns are read, in the spelling that other languages give their names."""

import re
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from anyascii import anyascii

_NOUN = "名詞"
# Sudachi refuses a text of over 49,149 bytes.
_MOST_CHARACTERS = 10_000
_SMALL_KANA = str.maketrans({"ャ": "_ya", "ュ": "_yu", "ョ": "_yo", "ッ": "", "ー": ""})
# Hepburn, with long vowels unmarked: キョウ is kyo, and シャ is sha.
_CONTRACTED = re.compile(r"(?:(?<=[cs]h)|(?<=j))i_y|i_|(?<=[ou])u")


def noun_readings(text: str) -> Iterator[str]:
    """Common nouns too: many a name is made of them, and terms of art are spelled out, not translated."""
    for morpheme in _segmenter(threading.get_ident()).tokenize(text[:_MOST_CHARACTERS]):
        if morpheme.part_of_speech()[0] == _NOUN and not morpheme.is_oov() and not morpheme.surface().isascii():
            yield _romanised(morpheme.reading_form())


@lru_cache(maxsize=100_000)
def _romanised(kana: str) -> str:
    return _CONTRACTED.sub("", anyascii(kana.translate(_SMALL_KANA)).lower())


@cache
def _segmenter(_thread: int) -> Any:
    """One cannot be shared between threads."""
    from sudachipy import Dictionary, SplitMode

    return Dictionary(dict="small").tokenizer(SplitMode.A)
