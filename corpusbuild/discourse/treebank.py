"""Treebank documents, made ready to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpusbuild.discourse.formats.files import read_rst
from corpusbuild.discourse.spacing import natural
from corpusbuild.discourse.tree import RstNode, RstTree, coarse
from corpusbuild.languages.words import token_count


def read_treebank(paths: Sequence[Path]) -> list[RstTree]:
    """Binary, with coarse relations, and spaced as real text is. A text that several files hold counts once."""
    trees = (tree.over(natural(tree.text)) for path in paths for tree in read_rst(path))
    distinct = {tree.text: tree for tree in trees}
    return [RstTree(text, _coarsened(tree.root.binarised())) for text, tree in distinct.items()]


def _coarsened(node: RstNode) -> RstNode:
    return replace(node, relation=coarse(node.relation), children=tuple([_coarsened(child) for child in node.children]))


def subtrees(tree: RstTree, budget: int) -> Iterator[RstTree]:
    """Yield the largest subtrees that are within the budget, or are single units."""
    waiting = [tree.root]
    while waiting:
        node = waiting.pop()
        if node.children and token_count(tree.text[node.start : node.end]) > budget:
            waiting += reversed(node.children)
        else:
            yield RstTree(tree.text, node).part(node.start, node.end)
