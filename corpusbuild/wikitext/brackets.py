"""Expands nested templates and links from the inside out, in one pass."""

import re
from collections.abc import Callable
from dataclasses import dataclass

MAX_NESTING = 100

_TOKEN = re.compile(r"(\{\{|\}\}|\[\[|\]\]|\|)")
# Enough to see past a few templates that came to nothing.
_PIECES_LOOKED_BACK = 8


class OverLimitError(Exception):
    """A page is beyond what real wikitext holds. The message is the reason under which it is counted."""


@dataclass(slots=True)
class Template:
    name: str
    # Positional arguments are named "1", "2" and so on. Empty ones are left out.
    arguments: dict[str, str]
    # Opens a line and runs over several, as an infobox does.
    is_box: bool


class _Open:
    """A template or link whose end has not been met: its parts so far, split at pipes."""

    __slots__ = ("is_template", "names", "opens_line", "parts")

    def __init__(self, is_template: bool, opens_line: bool = False) -> None:
        self.is_template, self.opens_line = is_template, opens_line
        self.parts: list[list[str]] = [[]]
        self.names: dict[int, str] = {}

    def add_source(self, text: str) -> None:
        # Only an equals sign in the source names an argument, not one that an inner template gave.
        if self.is_template and "=" in text and len(self.parts) > 1 and len(self.parts) - 1 not in self.names:
            name, _, text = text.partition("=")
            self.names[len(self.parts) - 1] = ("".join(self.parts[-1]) + name).strip().lower()
            self.parts[-1] = []
        self.parts[-1].append(text)

    def texts(self) -> list[str]:
        return ["".join(part) for part in self.parts]

    def template(self) -> Template:
        name, *values = texts = self.texts()
        arguments, position = {}, 0
        for index, value in enumerate(values, start=1):
            if index not in self.names:
                position += 1
            if value.strip():
                arguments[self.names.get(index, str(position))] = value.strip()
        return Template(name.strip(), arguments, self.opens_line and any("\n" in text for text in texts))


def expand(
    text: str,
    on_template: Callable[[Template], str],
    on_link: Callable[[list[str]], str],
    on_unclosed: Callable[[], str],
) -> str:
    """Replace each template and link by what its callback gives. Stray closing brackets vanish."""
    if not _TOKEN.search(text):
        return text
    root = _Open(is_template=False)
    stack, open_templates = [root], 0

    def abandon() -> None:
        unclosed = stack.pop()
        stack[-1].parts[-1].append(on_unclosed() + " ".join(unclosed.texts()))

    for index, token in enumerate(_TOKEN.split(text)):
        top = stack[-1]
        if not index % 2 or (token == "|" and top is root):
            top.add_source(token)
        elif token == "|":
            top.parts.append([])
        elif token in ("{{", "[["):
            if len(stack) > MAX_NESTING:
                raise OverLimitError("page nested too deeply")
            before = "".join(top.parts[-1][-_PIECES_LOOKED_BACK:]).rstrip(" ")
            stack.append(_Open(token == "{{", opens_line=before[-1:] in ("", "\n")))
            open_templates += token == "{{"
        elif token == "]]":
            if top is not root and not top.is_template:
                stack.pop()
                stack[-1].parts[-1].append(on_link(top.texts()))
        elif open_templates:
            while not stack[-1].is_template:
                abandon()
            open_templates -= 1
            rendered = on_template(stack.pop().template())
            stack[-1].parts[-1].append(rendered)
    while len(stack) > 1:
        abandon()
    return "".join(root.parts[0])
