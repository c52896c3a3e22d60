"""Inline markup, held apart from the plain text that a model translates."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from corpusbuild.languages.words import UNSPACED_CHARACTER

# Planes 4 to 13 have no characters, and the wikitext renderer lets them through.
_FIRST_MARKER, _MARKER = 0x40000, re.compile("([\U00040000-\U000dffff])")
# With a number, one of these stands for code or an address. Models copy such a word as they do a name.
_STAND_IN_LETTERS = "XYZQ"
_TAG_NAME = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_SPACE_OR_WORD = re.compile(r"[ \t\r\n]+|[^ \t\r\n]+")


class Kind(Enum):
    LINK = auto()
    # Emphasis, or a pair of tags.
    STYLE = auto()
    # A block quotation's template, around the argument that it shows.
    QUOTATION = auto()
    # It has no text: a footnote mark, an image, a comment.
    NOTE = auto()
    # Markup that found no place in a translation. `inner` has it, with the source's words.
    ASIDE = auto()


@dataclass(frozen=True)
class Mark:
    kind: Kind
    # As the document has them. A note is all opening.
    opening: str = ""
    closing: str = ""
    start: int = 0
    end: int = 0
    inner: tuple["Mark", ...] = ()


class Literal(NamedTuple):
    """Code, a formula or an address: part of a sentence, but never translated."""

    markup: str
    # What a reader sees of it.
    shown: str


@dataclass(frozen=True)
class Marked:
    text: str
    marks: tuple[Mark, ...] = ()
    # By the words that stand for them in the text.
    literals: dict[str, Literal] = field(default_factory=dict)

    def split_at_literals(self, text: str) -> list[str]:
        """The odd pieces are stand-ins."""
        if not self.literals:
            return [text]
        return re.split(f"({'|'.join(self.literals)})(?![0-9])", text)

    def readable(self, text: str) -> str:
        pieces = self.split_at_literals(text)
        pieces[1::2] = [self.literals[word].shown for word in pieces[1::2]]
        return "".join(pieces)

    @property
    def has_prose(self) -> bool:
        return any(map(str.isalpha, "".join(self.split_at_literals(self.text)[::2])))


def stand_in_pattern(prefix: str) -> re.Pattern[str]:
    """Return a pattern for a stand-in as a model may write it. The group is its number."""
    return re.compile(rf"(?:{prefix}|(?<![A-Za-z]){prefix.lower()})[ -]?([0-9]+)")


def free_prefix(text: str) -> str:
    """Return a prefix for stand-ins that nothing in the text can be taken for."""
    prefixes = (letter * length for length in count(1) for letter in _STAND_IN_LETTERS)
    return next(prefix for prefix in prefixes if not stand_in_pattern(prefix).search(text))


class Marking:
    """A reader replaces each piece of markup by the character that it gets here, and gives the result to `marked`."""

    def __init__(self, source: str) -> None:
        taken = set(source + html.unescape(source))
        self._unused = (marker for marker in map(chr, count(_FIRST_MARKER)) if marker not in taken)
        self._meanings: dict[str, Mark | Literal] = {}
        # The marker that ends a span, and the one that began it.
        self._ends: dict[str, str] = {}
        self._open_tags: list[tuple[str, str]] = []

    def note(self, markup: str) -> str:
        return self._marker(Mark(Kind.NOTE, markup))

    def literal(self, markup: str, shown: str) -> str:
        return self._marker(Literal(markup, " ".join(shown.split())))

    def span(self, kind: Kind, opening: str, closing: str) -> tuple[str, str]:
        start = self._marker(Mark(kind, opening, closing))
        return start, self._end_of(start)

    def tag(self, markup: str) -> str:
        """An HTML tag is a note until its closing one comes."""
        tag = _TAG_NAME.match(markup)
        is_closing, name = (bool(tag[1]), tag[2].lower()) if tag else (False, "")
        if is_closing and name in dict(self._open_tags):
            while (opened := self._open_tags.pop())[0] != name:
                pass
            opening = self._meanings[opened[1]]
            assert isinstance(opening, Mark)
            self._meanings[opened[1]] = replace(opening, kind=Kind.LINK if name == "a" else Kind.STYLE, closing=markup)
            return self._end_of(opened[1])
        marker = self.note(markup)
        if name and not is_closing and not markup.endswith("/>"):
            self._open_tags.append((name, marker))
        return marker + " " * (name == "br")

    def seam(self) -> str:
        """It keeps two pieces of markup apart, and leaves nothing."""
        return self._end_of("no span")

    def restored(self, text: str) -> str:
        """Put back the notes and literals that markup has come to hold."""

        def markup(marker: re.Match[str]) -> str:
            meaning = self._meanings.get(marker[0])
            return meaning.markup if isinstance(meaning, Literal) else meaning.opening if meaning else ""

        return _MARKER.sub(markup, text)

    def markers_in(self, text: str) -> set[str]:
        return {marker for marker in _MARKER.findall(text) if marker in self._meanings or marker in self._ends}

    def marked(self, text: str) -> Marked:
        markers, bare = self.markers_in(text), _MARKER.sub("", text)
        tree = _Tree(free_prefix(bare))
        for piece in _MARKER.split(text):
            if piece not in markers:
                tree.add_text(unicodedata.normalize("NFC", piece))
            elif piece in self._ends:
                tree.close(self._ends[piece])
            else:
                tree.add(piece, self._meanings[piece])
        return tree.finished()

    def _marker(self, meaning: Mark | Literal) -> str:
        self._meanings[marker := next(self._unused)] = meaning
        return marker

    def _end_of(self, start: str) -> str:
        self._ends[marker := next(self._unused)] = start
        return marker


@dataclass
class _Open:
    marker: str
    mark: Mark
    follows_space: bool = False
    # None until it has text.
    start: int | None = None
    inner: list[Mark] = field(default_factory=list)


class _Tree:
    """Builds a text with single spaces, and marks that nest and that neither open nor end with a space."""

    def __init__(self, prefix: str) -> None:
        self._prefix, self._text = prefix, ""
        self._literals: dict[str, Literal] = {}
        self._open = [_Open("", Mark(Kind.STYLE), start=0)]
        # What came since the last word.
        self._had_space = self._had_note = self._had_literal = False
        # Whether the last thing of all was a space.
        self._at_space = False

    def add_text(self, text: str) -> None:
        for piece in _SPACE_OR_WORD.findall(text):
            if piece.strip(" \t\r\n"):
                self._add_word(piece)
            else:
                self._had_space = self._at_space = True

    def add(self, marker: str, meaning: Mark | Literal) -> None:
        if isinstance(meaning, Literal):
            word = f"{self._prefix}{len(self._literals) + 1}"
            self._literals[word] = meaning
            self._add_word(word)
            self._had_literal = True
        elif meaning.kind is Kind.NOTE:
            self._add_note(meaning.opening, self._at_space)
        else:
            self._open.append(_Open(marker, meaning, self._at_space))
            self._at_space = False

    def close(self, marker: str) -> None:
        """Spans that cross its end are cut there."""
        while any(span.marker == marker for span in self._open):
            span = self._open.pop()
            if span.start is None:
                markup = "".join([span.mark.opening, *(note.opening for note in span.inner), span.mark.closing])
                self._add_note(markup, span.follows_space)
            else:
                mark = replace(span.mark, start=span.start, end=len(self._text), inner=tuple(span.inner))
                self._open[-1].inner.append(mark)

    def finished(self) -> Marked:
        while len(self._open) > 1:
            self.close(self._open[-1].marker)
        return Marked(self._text, tuple(self._open[0].inner), self._literals)

    def _add_note(self, markup: str, follows_space: bool) -> None:
        place = len(self._text)
        self._open[-1].inner.append(Mark(Kind.NOTE, " " * follows_space + markup, "", place, place))
        self._had_note, self._at_space = True, False

    def _add_word(self, word: str) -> None:
        has_space = self._had_space or (self._had_literal and word[0].isdigit())
        if self._had_note and not self._at_space and not UNSPACED_CHARACTER.match(word):
            # The note has taken the space before it, or stood where one belongs.
            has_space = (has_space and word[0] not in ".,;:!?)") or (
                self._text.endswith((".", "!", "?")) and word[0].isupper()
            )
        self._text += " " * (has_space and bool(self._text))
        for span in self._open:
            if span.start is None or not self._text:
                span.start = len(self._text)
                span.inner = list(_leading(span.inner, span.start, self._at_space))
        self._text += word
        self._had_space = self._had_note = self._had_literal = self._at_space = False


def _leading(notes: list[Mark], start: int, has_space: bool) -> Iterator[Mark]:
    """Notes before a span's first word keep the space after them."""
    for number, note in enumerate(notes, start=1):
        yield replace(note, opening=note.opening + " " * (has_space and number == len(notes)), start=start, end=start)
