"""Hu and Wan's linearisation: `[ [ She left ] nucleus span [ because it rained . ] satellite causal ] nucleus span`.

A word of the text that is made of brackets of one kind gets one more of them.
"""

import re

from corpusbuild.discourse.formats.units import MalformedTreeError, TextBuilder, check_depth
from corpusbuild.discourse.tree import RstNode, RstTree, joined, relation_name

OPEN, CLOSE = "[", "]"
NUCLEARITIES = {"nucleus": True, "satellite": False}

_BRACKETS = re.compile(r"(?<!\S)(\[+|\]+)(?!\S)")


def label(node: RstNode) -> str:
    return f"{'nucleus' if node.is_nucleus else 'satellite'} {node.relation}"


def bracketed(tree: RstTree) -> str:
    words: list[str] = []
    waiting: list[RstNode | str] = [tree.root]
    while waiting:
        if isinstance(item := waiting.pop(), str):
            words.append(item)
            continue
        waiting += [label(item), CLOSE]
        waiting += item.children[::-1] or [_escaped(tree.text[item.start : item.end])]
        waiting.append(OPEN)
    return " ".join(" ".join(words).split())


def _escaped(text: str) -> str:
    return _BRACKETS.sub(lambda run: run[0] + run[0][0], text)


def _unescaped(word: str) -> str:
    return word[1:] if _BRACKETS.fullmatch(word) else word


def from_bracketed(line: str) -> RstTree:
    builder, words = TextBuilder(), iter(line.split())
    frames: list[tuple[list[RstNode], list[str]]] = [([], [])]
    for word in words:
        if word == OPEN:
            check_depth(len(frames))
            frames.append(([], []))
        elif word != CLOSE:
            frames[-1][1].append(_unescaped(word))
        else:
            (children, unit_words), nuclearity, relation = frames.pop(), next(words, "").lower(), next(words, OPEN)
            if not frames or (children and unit_words):
                raise MalformedTreeError("text stands beside a bracketed node, or a bracket is not opened")
            if nuclearity not in NUCLEARITIES or relation in (OPEN, CLOSE):
                raise MalformedTreeError("a closing bracket is not followed by nucleus or satellite and a relation")
            node = joined(children) if children else builder.unit(" ".join(unit_words))
            frames[-1][0].append(node.in_role(NUCLEARITIES[nuclearity], relation_name(relation)))
    if len(frames) > 1 or frames[0][1] or not frames[0][0]:
        raise MalformedTreeError("a bracket is not closed, or text stands outside the brackets")
    return RstTree(builder.text, joined(frames[0][0]))
