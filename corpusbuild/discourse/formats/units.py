"""What the readers share."""

import re

from corpusbuild.core.files import tidied
from corpusbuild.discourse.tree import RstNode

# Work on a tree is recursive, and this stays within Python's stack.
MAX_DEPTH = 300

_PENN_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def treebank_text(text: str) -> str:
    """Compose the text, and put brackets where a treebank has the Penn Treebank's names for them."""
    return re.sub(r"(?<!\S)-[LR][RSC]B-(?!\S)", lambda word: _PENN_BRACKETS[word[0]], tidied(text))


class MalformedTreeError(ValueError):
    pass


class TextBuilder:
    """Units arrive one by one, and are joined by single spaces."""

    def __init__(self) -> None:
        self._units: list[str] = []
        self._end = -1

    @property
    def text(self) -> str:
        return " ".join(self._units)

    def unit(self, written: str) -> RstNode:
        if not (text := " ".join(written.split())):
            raise MalformedTreeError("a unit has no text")
        self._units.append(text)
        self._end += len(text) + 1
        return RstNode(self._end - len(text), self._end)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise MalformedTreeError(f"its tree is over {MAX_DEPTH} levels deep")
