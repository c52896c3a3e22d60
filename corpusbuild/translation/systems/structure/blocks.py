"""Which tokens see each other in which layer (Hu and Wan, sections 2.3.2 and 4.1).

A block is a run of tokens, so one number for each token says it all: the first layer in which it shares a block with
the token before it. Every layer's blocks then partition the tokens, and nest in the next layer's.
"""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corpusbuild.discourse.tree import RstNode, joined

Numbers = NDArray[np.int32]

_LARGEST_UNDIVIDED = 3


def tree_heights(root: RstNode) -> dict[int, int]:
    """Return for the start of each unit but the first the height of the lowest node that holds it and the
    unit before.
    """
    of_node: dict[int, int] = {}
    heights: dict[int, int] = {}
    for node in reversed(list(root.nodes())):
        of_node[id(node)] = max((of_node[id(child)] + 1 for child in node.children), default=0)
        heights |= {child.start: of_node[id(node)] for child in node.children[1:]}
    return heights


def halving_heights(count: int) -> dict[int, int]:
    """Return the same heights by token, for a tree that halves the tokens until three or fewer are left."""

    def halved(start: int, end: int) -> RstNode:
        middle = (start + end) // 2
        return RstNode(
            start, end, (halved(start, middle), halved(middle, end)) if end - start > _LARGEST_UNDIVIDED else ()
        )

    return tree_heights(halved(0, count))


def random_tree(units: Sequence[RstNode], seed: str) -> RstNode:
    """Return a binary tree that joins neighbours by chance, as a control for the parser's."""
    nodes, draw = list(units), random.Random(seed)
    while len(nodes) > 1:
        at = draw.randrange(len(nodes) - 1)
        nodes[at : at + 2] = [joined(nodes[at : at + 2])]
    return nodes[0]


def joining_layers(heights: Sequence[int] | Numbers, top: int, layers: int, levels: int) -> Numbers:
    """Level i holds the nodes up to the height floor(top * i / (levels - 1)). The levels share the layers evenly."""
    levels = min(levels, layers)
    reached = [top * (layer * levels // layers) // (levels - 1) if levels > 1 else top for layer in range(layers)]
    return np.searchsorted(reached, heights).astype(np.int32)
