"""RST trees over character offsets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

# What a lone nucleus is to its parent.
SPAN = "span"
# Where nothing better is known.
SATELLITE_RELATION, MULTINUCLEAR_RELATION = "elaboration", "joint"


@dataclass(frozen=True, slots=True)
class RstNode:
    """A range of a text, without spaces at its ends. Its nuclearity and relation are those it has in its parent."""

    start: int
    end: int
    children: tuple["RstNode", ...] = ()
    is_nucleus: bool = True
    relation: str = SPAN

    def nodes(self) -> Iterator["RstNode"]:
        """Yield parents before their children, from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def units(self) -> list["RstNode"]:
        return [node for node in self.nodes() if not node.children]

    def in_role(self, is_nucleus: bool = True, relation: str = SPAN) -> "RstNode":
        return replace(self, is_nucleus=is_nucleus, relation=relation)

    def binarised(self) -> "RstNode":
        """Several nuclei branch to the right. A nucleus takes the satellites after it first, the nearest first."""
        children = [child.binarised() for child in self.children]
        if len(children) <= 2:
            return replace(self, children=tuple(children))
        first = next(place for place, child in enumerate(children) if child.is_nucleus)
        if all(child.is_nucleus for child in children):
            core = reduce(lambda right, left: joined([left, right.in_role(True, left.relation)]), reversed(children))
        else:
            core = reduce(lambda left, right: joined([left.in_role(), right]), children[first:])
            core = reduce(lambda right, left: joined([left, right.in_role()]), reversed(children[:first]), core)
        return core.in_role(self.is_nucleus, self.relation)

    def moved(self, place: Callable[["RstNode"], "RstNode | None"]) -> "RstNode | None":
        """Return the tree with each unit replaced by another node, or left out.

        An only child takes its parent's place.
        """
        if self.children:
            children = [new for child in self.children if (new := child.moved(place))]
            node = joined(children) if children else None
        else:
            node = place(self)
        return node.in_role(self.is_nucleus, self.relation) if node else None


def joined(children: Sequence[RstNode]) -> RstNode:
    """Return their parent, which has one nucleus or only nuclei, of one relation.

    Roles that do not go together are mended.
    """
    if len(children) == 1:
        return children[0].in_role()
    nuclei = [place for place, child in enumerate(children) if child.is_nucleus] or [0]
    first, end = nuclei[0], nuclei[-1] + 1
    if len(nuclei) == 1:
        mended = [
            child.in_role(False, SATELLITE_RELATION if child.relation == SPAN else child.relation) for child in children
        ]
        mended[first] = children[first].in_role()
    elif end - first < len(children):
        return joined([*children[:first], joined(children[first:end]), *children[end:]])
    else:
        named = next((children[at].relation for at in nuclei if children[at].relation != SPAN), MULTINUCLEAR_RELATION)
        # A satellite between nuclei goes to the one before it.
        mended = [joined(children[start:stop]).in_role(True, named) for start, stop in pairwise([*nuclei, end])]
    return RstNode(children[0].start, children[-1].end, tuple(mended))


def unit_in(text: str, start: int, end: int) -> RstNode | None:
    """Return the unit in a range of the text, or None if that is blank."""
    span = text[start:end]
    return RstNode(end - len(span.lstrip()), start + len(span.rstrip())) if span.strip() else None


def units_from(text: str, starts: Sequence[int]) -> list[RstNode]:
    """Return the whole text, cut at those places."""
    cuts = sorted({0, *starts, len(text)})
    return [unit for start, end in pairwise(cuts) if (unit := unit_in(text, start, end))]


def right_branching(units: Sequence[RstNode]) -> RstNode:
    return reduce(lambda rest, unit: joined([unit, rest.in_role()]), reversed(units))


def relation_name(written: str) -> str:
    return "-".join(written.lower().split()) or SPAN


def coarse(relation: str) -> str:
    """Return the coarse relation, such as `elaboration` for `elaboration-additional`."""
    first = relation.partition("-")[0]
    return relation if relation == "same-unit" or len(first) < 3 else first


class Dependency(NamedTuple):
    """A unit's head, as its number from zero. The root's is None, and its relation is `root`."""

    head: int | None
    relation: str


def dependencies(root: RstNode) -> list[Dependency]:
    """After Hirao et al. (2013): a unit depends on the head of the nucleus that its nearest satellite belongs to.

    So do all nuclei of a multinuclear satellite. Nuclei with no satellite above them depend on the first of them.
    """
    numbers = {unit.start: number for number, unit in enumerate(root.units())}

    def head_of(node: RstNode) -> int:
        while node.children:
            node = next(child for child in node.children if child.is_nucleus)
        return numbers[node.start]

    found, waiting = {}, [(root, Dependency(None, "root"))]
    while waiting:
        node, inherited = waiting.pop()
        head = head_of(node)
        found[head] = inherited
        for child in node.children:
            is_free = not child.is_nucleus or (inherited.head is None and head_of(child) != head)
            waiting.append((child, Dependency(head, child.relation) if is_free else inherited))
    return [found[number] for number in range(len(numbers))]


@dataclass(frozen=True)
class RstTree:
    """A text with its tree. The units hold all of the text but the spaces between them."""

    text: str
    root: RstNode

    def unit_texts(self) -> list[str]:
        return [self.text[unit.start : unit.end] for unit in self.root.units()]

    def binarised(self) -> "RstTree":
        return RstTree(self.text, self.root.binarised())

    def dependencies(self) -> list[Dependency]:
        return dependencies(self.root)

    def part(self, start: int, end: int) -> "RstTree":
        """Return the tree of a range of the text that is not blank."""
        text = self.text[start:end]

        def place(unit: RstNode) -> RstNode | None:
            return unit_in(text, *(min(max(at - start, 0), len(text)) for at in (unit.start, unit.end)))

        return self._moved(text, place)

    def over(self, text: str) -> "RstTree":
        """Return the same tree over a text that differs in its spaces alone."""
        old, new = ([at for at, mark in enumerate(version) if not mark.isspace()] for version in (self.text, text))
        places = dict(zip(old, new, strict=True))
        return self._moved(text, lambda unit: RstNode(places[unit.start], places[unit.end - 1] + 1))

    def _moved(self, text: str, place: Callable[[RstNode], RstNode | None]) -> "RstTree":
        if (root := self.root.moved(place)) is None:
            raise ValueError("A tree cannot be over a blank text.")
        return RstTree(text, root.in_role())


def joined_trees(trees: Sequence[RstTree]) -> RstTree:
    """Join trees as the nuclei of one root."""
    roots, offset = [], 0
    for tree in trees:
        roots.append(_shifted(tree.root, offset))
        offset += len(tree.text) + 1
    return RstTree(" ".join(tree.text for tree in trees), joined(roots))


def _shifted(node: RstNode, by: int) -> RstNode:
    children = tuple([_shifted(child, by) for child in node.children])
    return replace(node, start=node.start + by, end=node.end + by, children=children)
