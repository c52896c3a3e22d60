"""Makes whatever a model wrote into a binary tree over exactly its input."""

from bisect import bisect_left
from collections.abc import Collection
from difflib import SequenceMatcher

import regex

from corpusbuild.discourse.formats.bracketed import CLOSE, NUCLEARITIES, OPEN
from corpusbuild.discourse.tree import SPAN, RstNode, joined, unit_in
from corpusbuild.languages.words import TOKEN

_BRACKET = regex.compile(r"([\[\]])")


def repaired(output: str, text: str, relations: Collection[str]) -> RstNode:
    """A unit starts where its words are found in the input. One with no such word is dropped."""
    written, root = _parse_leniently(output, relations)
    tokens = list(TOKEN.finditer(text))
    matcher = SequenceMatcher(None, written, [token[0] for token in tokens], autojunk=False)
    found = [(word + n, token + n) for word, token, size in matcher.get_matching_blocks() for n in range(size)]
    starts: dict[int, int] = {}
    for unit in root.units() if root else []:
        at = bisect_left(found, (unit.start, 0))
        if at < len(found) and found[at][0] < unit.end:
            # Words that were altered stand before the first that was not.
            after_previous = found[at - 1][1] + 1 if at else 0
            first = max(found[at][1] - (found[at][0] - unit.start), after_previous)
            starts[unit.start] = tokens[first].start() if starts else 0
    ends = dict(zip(starts, [*list(starts.values())[1:], len(text)], strict=False))
    moved = root and root.moved(
        lambda unit: unit_in(text, starts[unit.start], ends[unit.start]) if unit.start in starts else None
    )
    whole = moved or unit_in(text, 0, len(text))
    assert whole
    return whole.binarised().in_role()


def _parse_leniently(output: str, relations: Collection[str]) -> tuple[list[str], RstNode | None]:
    """Return the output's tokens, and a tree over their numbers.

    Brackets are closed at the end, and opened at the start.
    """
    tokens: list[str] = []
    frames: list[list[RstNode]] = [[]]
    pieces = _BRACKET.split(output)
    for bracket, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        words = piece.split()
        if bracket == OPEN:
            frames.append([])
        elif bracket == CLOSE:
            is_nucleus = NUCLEARITIES[words.pop(0)] if words and words[0] in NUCLEARITIES else True
            relation = words.pop(0) if words and words[0] in {SPAN, *relations} else SPAN
            children, frames = frames[-1], frames[:-1] or [[]]
            frames[-1] += [joined(children).in_role(is_nucleus, relation)] if children else []
        if unit_tokens := TOKEN.findall(" ".join(words)):
            frames[-1].append(RstNode(len(tokens), len(tokens) + len(unit_tokens)))
            tokens += unit_tokens
    root = None
    for children in reversed(frames):
        root = joined([*children, *filter(None, [root])]) if children else root
    return tokens, root
