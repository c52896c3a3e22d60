"""Writes a text with its marks, over so many lines."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from corpusbuild.documents.marks import Kind, Mark, Marked
from corpusbuild.languages.profile import load_profile

_SPACE, _AFTER_WIDE_STOP = re.compile(" "), re.compile("(?<=[，。])")
# What cannot be taken for more of an address.
_ENDS_AN_ADDRESS = re.compile(r"[.,;:!?)]*(?:\s|\Z)")
_BARE_ADDRESS = re.compile(r"\w+://|www\.|[\w.+-]+@")


class Role(Enum):
    TEXT = auto()
    OPENING = auto()
    CLOSING = auto()
    LITERAL = auto()
    NOTE = auto()


class Piece(NamedTuple):
    role: Role
    text: str
    # Of the spans that it lies in, or opens or closes; the innermost last.
    within: tuple[Kind, ...] = ()


class Syntax:
    """How a format writes pieces. This one is plain text's."""

    spans_run_over_lines = True

    def written(self, pieces: list[Piece]) -> list[str]:
        """Write each piece such that no text is read as markup."""
        return [piece.text for piece in pieces]

    def opening_a_line(self, text: str) -> str:
        return text


def pieces_of(translation: str, marks: Sequence[Mark], source: Marked) -> list[Piece]:
    """`source` has the literals, and the words of the marks that found no place."""

    def walk(text: str, outer: Mark, within: tuple[Kind, ...], is_aside: bool) -> Iterator[Piece]:
        position = outer.start
        for mark in outer.inner:
            yield from words(text[position : mark.start], within, is_aside)
            position = mark.end
            if mark.kind is Kind.NOTE:
                yield Piece(Role.NOTE, mark.opening, within)
            elif mark.kind is Kind.ASIDE:
                (span,) = mark.inner
                yield Piece(Role.TEXT, " (" if position else "(", within)
                yield from walk(source.text, Mark(Kind.ASIDE, "", "", span.start, span.end, mark.inner), within, True)
                yield Piece(Role.TEXT, ")", within)
            else:
                yield Piece(Role.OPENING, mark.opening, (*within, mark.kind))
                yield from walk(text, mark, (*within, mark.kind), is_aside)
                yield Piece(Role.CLOSING, mark.closing, (*within, mark.kind))
        yield from words(text[position : outer.end], within, is_aside)

    def words(text: str, within: tuple[Kind, ...], is_aside: bool) -> Iterator[Piece]:
        parts = source.split_at_literals(text)
        if is_aside:
            # Its literals stand in the translation already. An address that is escaped as text would be a wrong one.
            shown = (source.literals[word].shown for word in parts[1::2])
            parts[1::2] = ["…" if _BARE_ADDRESS.match(literal) else literal for literal in shown]
            parts = ["".join(parts)]
        for number, part in enumerate(parts):
            if part:
                yield (
                    Piece(Role.LITERAL, source.literals[part].markup, within)
                    if number % 2
                    else Piece(Role.TEXT, part, within)
                )

    whole = Mark(Kind.STYLE, end=len(translation), inner=tuple(marks))
    return list(_with_addresses_apart(list(walk(translation, whole, (), False))))


def _with_addresses_apart(pieces: list[Piece]) -> Iterator[Piece]:
    """An address without brackets runs on into whatever touches it."""
    for piece, following in pairwise([*pieces, Piece(Role.TEXT, "")]):
        yield piece
        if piece.role is Role.LITERAL and _BARE_ADDRESS.match(piece.text):
            is_touched = following.role is Role.TEXT and not _ENDS_AN_ADDRESS.match(following.text)
            if is_touched or following.role in (Role.LITERAL, Role.OPENING):
                yield Piece(Role.TEXT, " ", piece.within)


def spread(pieces: list[Piece], syntax: Syntax, lines: int, language: str) -> list[str]:
    """Spread the text over at most so many lines. Markup keeps its own line breaks, and gets no new ones beside it."""
    boundary, glue = (_SPACE, " ") if load_profile(language).spaces_between_words else (_AFTER_WIDE_STOP, "")
    words = [""]
    for piece, text in zip(pieces, syntax.written(pieces), strict=True):
        may_break = piece.role is Role.TEXT and (syntax.spans_run_over_lines or not piece.within)
        first, *others = _cut(text, boundary) if may_break else [text]
        words[-1] += first
        words += others
    used = min(lines - sum(word.count("\n") for word in words), len(words))
    cuts = [len(words) * line // used for line in range(used + 1)]
    return "\n".join(syntax.opening_a_line(glue.join(words[start:end])) for start, end in pairwise(cuts)).split("\n")


def _cut(text: str, boundary: re.Pattern[str]) -> list[str]:
    inner = [match.span() for match in boundary.finditer(text) if match.start() > 0 and match.end() < len(text)]
    return [text[start:end] for (_, start), (end, _) in pairwise([(0, 0), *inner, (len(text), 0)])]
