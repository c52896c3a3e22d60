"""Scores parses against a treebank's: segmentation, and the original Parseval, over character offsets."""

from collections import Counter
from collections.abc import Hashable, Iterable

from corpusbuild.discourse.tree import RstNode, RstTree, coarse

MEASURES = ("segmentation", "span", "nuclearity", "relation", "full")


def joint_label(node: RstNode) -> tuple[str, str]:
    """Return the nuclearity of a node with two children, `NS`, `SN` or `NN`, and the coarse relation between them."""
    left, right = node.children
    nuclearity = "".join("N" if child.is_nucleus else "S" for child in node.children)
    return nuclearity, coarse((right if left.is_nucleus else left).relation)


def label_name(node: RstNode) -> str:
    return " ".join(joint_label(node))


def joint_labels(trees: Iterable[RstTree]) -> list[str]:
    return sorted({label_name(node) for tree in trees for node in tree.root.nodes() if node.children})


def _items(root: RstNode) -> dict[str, set[Hashable]]:
    inner = [((node.start, node.end), *joint_label(node)) for node in root.binarised().nodes() if node.children]
    return {
        # A text's own start is no decision.
        "segmentation": {unit.start for unit in root.units()[1:]},
        "span": {span for span, _, _ in inner},
        "nuclearity": {(span, nuclearity) for span, nuclearity, _ in inner},
        "relation": {(span, relation) for span, _, relation in inner},
        "full": set(inner),
    }


def parseval(pairs: Iterable[tuple[RstNode, RstNode]]) -> dict[str, float]:
    """Micro-averaged F1, from 0 to 100, of (gold, parsed) over the same texts."""
    shared: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for pair in pairs:
        gold, parsed = map(_items, pair)
        for measure in MEASURES:
            shared[measure] += len(gold[measure] & parsed[measure])
            total[measure] += len(gold[measure]) + len(parsed[measure])
    return {measure: 200 * shared[measure] / total[measure] if total[measure] else 100.0 for measure in MEASURES}
