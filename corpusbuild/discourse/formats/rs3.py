"""The XML of RSTTool and rstWeb: .rs3, and .rs4, whose signals and secondary edges are passed over."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from lxml import etree

from corpusbuild.core.escaping import NOT_IN_XML
from corpusbuild.discourse.formats.units import MalformedTreeError, TextBuilder, treebank_text
from corpusbuild.discourse.tree import SPAN, RstNode, RstTree, joined, relation_name


def from_rs3(content: bytes) -> list[RstTree]:
    """Return a tree for each node without a parent, such as an unattached title."""
    try:
        document = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise MalformedTreeError(f"it is not XML: {error.msg}") from None
    reader = _Reader(document)
    roots = sorted(filter(None, map(reader.node, reader.below[""])), key=lambda root: root.start)
    if sum(len(root.units()) for root in roots) != len(reader.units):
        raise MalformedTreeError("a segment leads to no root: its parents form a circle")
    _require_adjacent(roots, may_skip=True)
    return [RstTree(reader.text, root).part(root.start, root.end) for root in roots]


class _Reader:
    def __init__(self, document: etree._Element) -> None:
        builder = TextBuilder()
        self.below: dict[str, list[etree._Element]] = defaultdict(list)
        self.units: dict[str, RstNode] = {}
        elements = list(document.iter("segment", "group"))
        parents = {"", *(element.get("id", "") for element in elements)}
        if len(parents) <= len(elements):
            raise MalformedTreeError("an id is missing or repeated")
        for element in elements:
            if element.get("parent", "") not in parents:
                raise MalformedTreeError(f"the parent of {element.tag} {element.get('id')} is missing")
            self.below[element.get("parent", "")].append(element)
            if element.tag == "segment" and (text := "".join(element.itertext())).strip():
                self.units[element.get("id")] = builder.unit(treebank_text(text))
        self.text = builder.text
        self._multinuclear, self._mononuclear = (
            {relation_name(rel.get("name", "")) for rel in document.iter("rel") if rel.get("type") == kind}
            for kind in ("multinuc", "rst")
        )

    def node(self, element: etree._Element) -> RstNode | None:
        """Return the node with the satellites that point at it."""
        name = element.get("id")
        below = [
            (node, relation_name(child.get("relname", ""))) for child in self.below[name] if (node := self.node(child))
        ]
        shared = self._shared([relation for _, relation in below]) if element.get("type") == "multinuc" else set()
        nuclei = [node.in_role(True, relation) for node, relation in below if relation in {SPAN, *shared}]
        nuclei += [self.units[name]] if name in self.units else []
        satellites = [node.in_role(False, relation) for node, relation in below if relation not in {SPAN, *shared}]
        return _parent(nuclei + satellites) if nuclei or satellites else None

    def _shared(self, relations: list[str]) -> set[str]:
        """Return the relation of a group's nuclei. A header may list a name under both types, or be absent."""
        possible = Counter([relation for relation in relations if relation in self._multinuclear] or relations)
        return {max(possible, key=lambda name: (possible[name], name not in self._mononuclear))} if possible else set()


def _parent(children: list[RstNode]) -> RstNode:
    children = sorted(children, key=lambda child: child.start)
    _require_adjacent(children)
    return joined(children)


def _require_adjacent(nodes: list[RstNode], may_skip: bool = False) -> None:
    for before, after in pairwise(nodes):
        if after.start < before.end or (after.start > before.end + 1 and not may_skip):
            raise MalformedTreeError("it relates spans that are not neighbours")


def rs3(trees: Sequence[RstTree]) -> str:
    writer = _Writer()
    for tree in trees:
        writer.add(tree.text, tree.root)
    return writer.xml()


class _Writer:
    def __init__(self) -> None:
        self._segments: list[etree._Element] = []
        self._groups: list[etree._Element] = []
        self._links: list[tuple[etree._Element, etree._Element, str]] = []
        self._relations: set[tuple[str, str]] = set()

    def add(self, text: str, node: RstNode) -> etree._Element:
        if not node.children:
            self._segments.append(etree.Element("segment"))
            self._segments[-1].text = NOT_IN_XML.sub("\ufffd", text[node.start : node.end])
            return self._segments[-1]
        children = [(child, self.add(text, child)) for child in node.children]
        if all(child.is_nucleus for child in node.children):
            group = self._group("multinuc")
            self._links += [(element, group, child.relation) for child, element in children]
            self._relations.add((node.children[0].relation, "multinuc"))
            return group
        nucleus, core = next(pair for pair in children if pair[0].is_nucleus)
        satellites = [(child.relation, element) for child, element in children if child is not nucleus]
        # Satellites that share a name, with each other or with the nuclei of a group, could be read as its nuclei.
        if core.get("type") == "multinuc" and (len(satellites) > 1 or nucleus.children[0].relation in dict(satellites)):
            core = self._spanning(core)
        self._links += [(element, core, relation) for relation, element in satellites]
        self._relations |= {(relation, "rst") for relation, _ in satellites}
        return self._spanning(core)

    def _spanning(self, element: etree._Element) -> etree._Element:
        self._links.append((element, self._group("span"), SPAN))
        return self._groups[-1]

    def _group(self, kind: str) -> etree._Element:
        self._groups.append(etree.Element("group", type=kind))
        return self._groups[-1]

    def xml(self) -> str:
        document = etree.Element("rst")
        relations = etree.SubElement(etree.SubElement(document, "header"), "relations")
        for name, kind in sorted(self._relations):
            etree.SubElement(relations, "rel", name=name, type=kind)
        body = etree.SubElement(document, "body")
        for number, element in enumerate([*self._segments, *self._groups], start=1):
            element.set("id", str(number))
            body.append(element)
        for element, parent, relation in self._links:
            element.attrib.update({"parent": parent.get("id"), "relname": relation})
        return etree.tostring(document, encoding="unicode", pretty_print=True)
