"""Trees from another parser, found by their text."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from corpusbuild.core.digests import short_hash
from corpusbuild.discourse.formats.files import read_rst
from corpusbuild.discourse.tree import RstNode, RstTree, joined_trees


def _key(text: str) -> int:
    return short_hash("".join(text.split()))


class SuppliedTrees:
    """A tree, or a file's trees together, may be over one paragraph or over a whole document."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._files = [read_rst(path) for path in paths]
        self._places: dict[int, tuple[int, slice]] = {}
        for number, trees in enumerate(self._files):
            self._places[_key("".join(tree.text for tree in trees))] = number, slice(None)
            self._places |= {_key(tree.text): (number, slice(at, at + 1)) for at, tree in enumerate(trees)}

    def of_document(self, paragraphs: Sequence[str]) -> list[RstNode | None]:
        if whole := self._over(" ".join(paragraphs)):
            starts = accumulate((len(text) + 1 for text in paragraphs), initial=0)
            trees: list[RstTree | None] = [whole.part(start, end - 1) for start, end in pairwise(starts)]
        else:
            trees = [self._over(text) for text in paragraphs]
        return [tree.root.binarised() if tree else None for tree in trees]

    def _over(self, text: str) -> RstTree | None:
        if (place := self._places.get(_key(text))) is None:
            return None
        return joined_trees(self._files[place[0]][place[1]]).over(text)
