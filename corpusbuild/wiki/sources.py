"""What `extract` reads: any kind of dump, as parts that workers take on their own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Protocol

from corpusbuild.core.files import DECOMPRESSION_ERRORS, open_bytes
from corpusbuild.wiki.dump import Dump, MarkedRevisions, RawPage, open_dump, read_pages
from corpusbuild.wiki.rendered.enterprise import EnterpriseDump
from corpusbuild.wiki.rendered.zim import ZimDump
from corpusbuild.wiki.stretches import Stretch

_HEAD_BYTES = 512


class Part(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...

    def pages(self) -> Iterator[RawPage | str]:
        """A string is the reason why a page cannot be read."""


@dataclass(frozen=True)
class Source:
    path: Path
    language: str | None
    parts: Callable[[], Iterable[Part]]
    namespaces: dict[int, str] = field(default_factory=dict)
    has_page_ids: bool = True
    has_wikidata_ids: bool = False
    # Its parts hold their content, and are known only by reading it.
    is_streamed: bool = False
    # Whether a page may have several records, and a later one may delete it.
    has_updates: bool = False


@dataclass(frozen=True)
class _XmlPart:
    stretch: Stretch
    namespaces: dict[int, str]
    start: int
    end: int
    marked: MarkedRevisions

    def pages(self) -> Iterator[RawPage]:
        return read_pages(self.stretch, self.namespaces, self.marked)


def open_source(path: Path, marked: MarkedRevisions | None = None) -> Source:
    """The kind of dump is told from its content."""
    head = _head(path)
    if zim := ZimDump.open(path, head):
        return Source(path, zim.language, zim.parts, has_page_ids=False)
    if records := EnterpriseDump.open(path, head):
        return Source(path, records.language, records.parts, has_wikidata_ids=True, is_streamed=True, has_updates=True)
    dump = open_dump(path)
    return Source(path, dump.language, partial(_xml_parts, dump, marked or {}), dump.namespaces)


def _xml_parts(dump: Dump, marked: MarkedRevisions) -> list[_XmlPart]:
    return [_XmlPart(stretch, dump.namespaces, stretch.start, stretch.end, marked) for stretch in dump.stretches]


def _head(path: Path) -> bytes:
    try:
        with open_bytes(path) as file:
            return file.read(_HEAD_BYTES)
    except (EOFError, *DECOMPRESSION_ERRORS):
        return b""  # The XML reader says what is wrong.
