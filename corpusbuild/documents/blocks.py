"""A document's prose, and putting a translation in its place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from corpusbuild.languages.profile import load_profile

LOST_MARKUP = "inline links and emphases left out"


class Span(NamedTuple):
    line: int
    start: int
    end: int


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, a list item or a cell."""

    sentences: list[str]
    is_heading: bool
    # Where its text stands, without bullets and heading marks: one for each line that it runs over.
    spans: list[Span]
    # A translation in the document's markup. The counter is told of what is lost.
    marked_up: Callable[[str, Counter[str]], str] = lambda text, _: text
    # Marked-up text, made safe to open a line.
    opening_a_line: Callable[[str], str] = str
    # Markup from inside the block that follows its translation: references, images.
    tail: str = ""


def rewritten(
    lines: Sequence[str], blocks: Sequence[Block], texts: Sequence[str], language: str, counts: Counter[str]
) -> list[str]:
    """As many lines as before: each text is spread over the lines of its block."""
    changes = defaultdict(list)
    for block, text in zip(blocks, texts, strict=True):
        parts = _spread(block.marked_up(text, counts), len(block.spans), language)
        parts = [block.opening_a_line(part) for part in parts]
        parts[-1] += block.tail
        # Lines that are left over come last, where a blank one only ends the paragraph.
        for span, part in zip(block.spans, chain(parts, repeat("")), strict=False):
            changes[span.line].append((span, part))
    result = list(lines)
    for number, replacements in changes.items():
        for span, part in sorted(replacements, reverse=True):
            result[number] = result[number][: span.start] + part + result[number][span.end :]
    return result


def _spread(text: str, lines: int, language: str) -> list[str]:
    if load_profile(language).spaces_between_words:
        words, glue = text.split(" "), " "
    else:
        words, glue = text.replace("，", "，\n").replace("。", "。\n").rstrip("\n").split("\n"), ""
    used = min(lines, len(words))
    cuts = [len(words) * line // used for line in range(used + 1)]
    return [glue.join(words[start:end]) for start, end in pairwise(cuts)]
