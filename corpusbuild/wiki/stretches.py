"""Cuts a dump file into stretches that workers read on their own. A page belongs to the one in which it opens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.files import open_bytes, uncompressed_name
from corpusbuild.wiki.bz2_blocks import blocks_from

SMALLEST_STRETCH, LARGEST_STRETCH = 2 * 2**20, 32 * 2**20

_STRETCHES_WANTED = 8
_READ_SIZE = 1 << 16
_ROOT = re.compile(rb"<((?:\w{1,20}:)?mediawiki)[\s>]")
_PAGE = re.compile(rb"<(?:\w{1,20}:)?page[\s>]")
_LONGEST_TAG = 28


@dataclass(frozen=True)
class Stretch:
    path: Path
    # Bytes of the file as it lies on disk.
    start: int
    end: int
    # The XML before the first page and after the last, which make the stretch a document. None for a whole file.
    frame: tuple[bytes, bytes] | None = None

    def xml(self) -> Iterator[bytes]:
        return whole_file(self.path) if self.frame is None else self._pages_opening_here(*self.frame)

    def _pages_opening_here(self, opening: bytes, closing: bytes) -> Iterator[bytes]:
        has_begun, held = self.start == 0, b""
        # Where the next stretch starts, counted from the start of `held`.
        boundary: int | None = None
        try:
            for place, content in pieces_from(self.path, self.start, self.end):
                if boundary is None and place >= self.end:
                    boundary = len(held)
                held += content
                if not has_begun:
                    first = _PAGE.search(held)
                    if boundary is not None and boundary <= (first.start() if first else 0):
                        return
                    if first:
                        yield opening
                        has_begun, held = True, held[first.start() :]
                        boundary = boundary and boundary - first.start()
                if has_begun and boundary is not None and (foreign := _PAGE.search(held, boundary)):
                    yield held[: foreign.start()] + closing
                    return
                # A tag may be split between two pieces.
                passed, held = held[:-_LONGEST_TAG], held[-_LONGEST_TAG:]
                boundary = boundary and max(boundary - len(passed), 0)
                if has_begun:
                    yield passed
        except EOFError:
            pass  # The missing end of the document tells the parser as much.
        if has_begun:
            yield held


def pieces_from(path: Path, start: int, end: int) -> Iterator[tuple[int, bytes]]:
    """Yield the content from `start` to the end of the file, each piece with its place on disk. One begins at `end`."""
    if _is_bz2(path):
        yield from blocks_from(path, start)
        return
    with path.open("rb") as file:
        place = file.seek(start)
        while content := file.read(min(_READ_SIZE, end - place) if place < end else _READ_SIZE):
            yield place, content
            place += len(content)


def can_be_entered(path: Path) -> bool:
    """Say whether reading can start in the middle, as it cannot in gz and xz."""
    return _is_bz2(path) or uncompressed_name(path) == path.name


def whole_file(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as file:
        while content := file.read1(_READ_SIZE):
            yield content


def stretches_of(path: Path, head: bytes) -> list[Stretch]:
    """`head` is the XML up to and into the first page. The cuts depend on the file's size alone."""
    size = path.stat().st_size
    length = min(max(-(-size // _STRETCHES_WANTED), SMALLEST_STRETCH), LARGEST_STRETCH)
    root, first_page = _ROOT.search(head), _PAGE.search(head)
    # These tags are not found in UTF-16.
    if size <= length or not (can_be_entered(path) and root and first_page):
        return [Stretch(path, 0, size)]
    frame = head[: first_page.start()], b"</%s>" % root[1]
    return [Stretch(path, start, min(start + length, size), frame) for start in range(0, size, length)]


def _is_bz2(path: Path) -> bool:
    return path.suffix.lower() == ".bz2"
