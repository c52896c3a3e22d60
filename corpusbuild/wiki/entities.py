"""Reads the entities of a Wikidata JSON dump, in parts that workers take on their own."""

import json
import re
import unicodedata
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.files import DECOMPRESSION_ERRORS, LONGEST_LINE, open_bytes, parse_json, read_lines, read_whole
from corpusbuild.wiki.stretches import LARGEST_STRETCH, can_be_entered, pieces_from

Entity = dict[str, Any]

_INSTANCE_OF, _HUMAN, _SEX_OR_GENDER, _END_TIME = "P31", "Q5", "P21", "P582"
# How the dumps write an item. Other lines are parsed whole.
_ITEM = re.compile(rb'\{"type":"item","id":"Q(\d{1,18})"')
_SITELINKS = b'"sitelinks":'
# A search for a rare first letter is several times as fast as `in`.
_MENTIONS_HUMAN = re.compile(b'Q5"')
_READ_SIZE = 1 << 22
_DECODER = json.JSONDecoder()


class Sitelink(NamedTuple):
    item: int
    site: str
    title: str
    is_human: bool
    # The ids of a human's current values of P21.
    genders: list[str]


@dataclass(frozen=True)
class Part:
    """Bytes of the file as it lies on disk. A line belongs to the part that holds the line end before it."""

    path: Path
    start: int
    end: int
    # Not a dump, but the API's reply or a list, set out over many lines.
    is_one_value: bool = False

    def sitelinks(self) -> Iterator[list[Sitelink]]:
        """Yield those of each line."""
        lines = [read_whole(read_lines(self.path), self.path).encode()] if self.is_one_value else self._lines()
        try:
            for number, line in enumerate(lines, start=1):
                try:
                    yield _sitelinks_in(line)
                except (ValueError, KeyError, TypeError, AttributeError):
                    place = f"a line after byte {self.start:,}" if self.start else f"line {number}"
                    raise CorpusbuildError(
                        f"{self.path}, {place}, is no Wikidata entity. Give a whole JSON dump, with one entity a line."
                    ) from None
        except EOFError:
            raise CorpusbuildError(f"{self.path} is cut short. Download or copy it again.") from None
        except DECOMPRESSION_ERRORS as error:
            raise CorpusbuildError(f"{self.path} cannot be read: {first_line(error)}.") from None

    def _lines(self) -> Iterator[bytes]:
        has_begun, held = self.start == 0, b""
        pieces = pieces_from(self.path, self.start, self.end) if can_be_entered(self.path) else _read_ahead(self.path)
        for place, content in pieces:
            if place >= self.end and not has_begun:
                return
            at = 0
            while (stop := content.find(b"\n", at)) >= 0:
                if has_begun:
                    yield held + content[at:stop]
                if place >= self.end:
                    return
                has_begun, held, at = True, b"", stop + 1
            if len(held := held + content[at:]) > LONGEST_LINE:
                raise CorpusbuildError(f"{self.path} has a line of over {LONGEST_LINE:,} bytes. Check the file.")
        if has_begun:
            yield held


def parts_of(path: Path) -> list[Part]:
    size = path.stat().st_size
    opening = islice(filter(None, map(str.strip, read_lines(path))), 2)
    if (is_one_value := "{" in opening) or not can_be_entered(path):
        return [Part(path, 0, size, is_one_value)]
    length = max(LARGEST_STRETCH, size // 2000)
    return [Part(path, start, min(start + length, size)) for start in range(0, size, length)]


def _read_ahead(path: Path) -> Iterator[tuple[int, bytes]]:
    """One worker must read all of a gz file, but can decompress on a second core while it parses."""
    # The standard library's gzip would wait for the parser at every few kilobytes.
    opened = pa.input_stream(str(path), "gzip") if path.suffix.lower() == ".gz" else open_bytes(path)
    with opened as file, ThreadPoolExecutor(1) as reader:
        coming = reader.submit(file.read, _READ_SIZE)
        while content := coming.result():
            coming = reader.submit(file.read, _READ_SIZE)
            yield 0, content


def _sitelinks_in(line: bytes) -> list[Sitelink]:
    # Most items have no article, and few are humans. Those need not be parsed, or only their end.
    item = _ITEM.match(line)
    if item and line.endswith((b"},", b"}")) and (at := line.rfind(_SITELINKS)) >= 0:
        rest = line[at + len(_SITELINKS) :]
        if rest.startswith((b"{}", b"[]")):
            return []
        if rest.startswith(b"{") and not _MENTIONS_HUMAN.search(line):
            return _sitelinks(int(item[1]), _DECODER.raw_decode(rest.decode())[0], False, [])
    text = line.decode("utf-8-sig").strip().removesuffix(",")
    if text in ("", "[", "]"):
        return []
    record = parse_json(text)
    entities = record if isinstance(record, list) else record.get("entities", {"": record}).values()
    return list(chain.from_iterable(map(_sitelinks_of, entities)))


def _sitelinks_of(entity: Entity) -> list[Sitelink]:
    # Older dumps write an empty mapping as an empty list.
    if not entity["id"].startswith("Q") or not entity.get("sitelinks"):
        return []
    is_human = _HUMAN in _items_stated(entity, _INSTANCE_OF)
    genders = _items_stated(entity, _SEX_OR_GENDER, only_current=True) if is_human else []
    return _sitelinks(int(entity["id"][1:19]), entity["sitelinks"], is_human, genders)


def _sitelinks(item: int, links: dict[str, Any], is_human: bool, genders: list[str]) -> list[Sitelink]:
    return [
        Sitelink(item, site, unicodedata.normalize("NFC", link["title"]), is_human, genders)
        for site, link in links.items()
        if site.endswith("wiki")
    ]


def _items_stated(entity: Entity, property_id: str, only_current: bool = False) -> list[str]:
    """Return the ids of a property's values.

    `only_current` takes the preferred ones, or else those that have not ended.
    """
    claims = [claim for claim in (entity.get("claims") or {}).get(property_id, []) if claim.get("rank") != "deprecated"]
    if only_current:
        preferred = [claim for claim in claims if claim.get("rank") == "preferred"]
        claims = preferred or [claim for claim in claims if _END_TIME not in claim.get("qualifiers", ())]
    # A value may be stated to be unknown.
    values = (claim["mainsnak"]["datavalue"]["value"] for claim in claims if "datavalue" in claim["mainsnak"])
    return list(dict.fromkeys(value.get("id", f"Q{value.get('numeric-id')}") for value in values))
