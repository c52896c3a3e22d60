"""The files of the Dobreva et al. release: a title, then a section and a text for each language, between tabs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from corpusbuild.core.cells import QUOTED_FIELD
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, uncompressed_name
from corpusbuild.exchange.quoting import Quoting
from corpusbuild.exchange.source import EMPTY_SIDE, SPLIT_WORDS, Row, bare_passage, split_in
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import MonolingualSentence, Passage

MONOLINGUAL_FORMAT = "wikibio-mono"

_LAYOUTS = {
    1: f"{MONOLINGUAL_FORMAT} has 3 (title, section, text)",
    2: "wikibio has 5 (title, two sections, two texts)",
}
_LANGUAGES = re.compile(r"(?:^|\.)([a-z]{2,3}(?:_[a-z]+)*)-([a-z]{2,3}(?:_[a-z]+)*)(?:\.tsv|\.txt)?$")


class WikibioFile:
    """`en2zh-test.zh-en` holds test articles written in English, with the Chinese column first."""

    def __init__(self, path: Path) -> None:
        self.paths, self.name = [path], uncompressed_name(path).lower()
        self.split = split_in(self.name)
        languages = _LANGUAGES.search(self.name)
        is_pair = languages and not set(languages.groups()) & SPLIT_WORDS.keys()
        self.direction = Direction(*languages.groups()) if languages and is_pair else None

    def rows(self, direction: Direction, tally: Tally) -> Iterator[Row]:
        return map(Row, self._passages(direction, tally))

    def _passages(self, direction: Direction, tally: Tally) -> Iterator[Passage]:
        orders = (direction, direction.reversed)
        original = next((a for a, b in orders if re.search(f"(?<![a-z]){a}2{b}(?![a-z])", self.name)), None)
        is_swapped = self.direction == direction.reversed
        for document_id, title, rows in _documents(self.paths[0], self.name, 2, tally):
            source_sections: dict[str, int] = {}
            target_sections: dict[str, int] = {}
            for index, (_, *fields) in enumerate(rows):
                source_section, target_section = fields[1::-1] if is_swapped else fields[:2]
                source_text, target_text = fields[:1:-1] if is_swapped else fields[2:]
                yield bare_passage(
                    *(document_id, index, source_text, target_text, original),
                    source_title=None if is_swapped else title,
                    target_title=title if is_swapped else None,
                    source_section_index=source_sections.setdefault(source_section, len(source_sections)),
                    target_section_index=target_sections.setdefault(target_section, len(target_sections)),
                    source_section_path=source_section.split("|"),
                    target_section_path=target_section.split("|"),
                )


def monolingual_documents(path: Path, name: str, tally: Tally) -> Iterator[list[MonolingualSentence]]:
    for document_id, title, rows in _documents(path, name, 1, tally):
        sections: dict[str, int] = {}
        yield [
            MonolingualSentence(
                document_id, title, sections.setdefault(section, len(sections)), section.split("|"), index, text
            )
            for index, (_, section, text) in enumerate(rows)
        ]


def _documents(path: Path, name: str, languages: int, tally: Tally) -> Iterator[tuple[str, str, Iterator[list[str]]]]:
    """Id, title and rows."""
    runs: Counter[str] = Counter()
    for title, rows in groupby(_rows(path, languages, tally), key=lambda fields: fields[0].strip()):
        # The release has a title twice; each run of rows is a document.
        runs[title] += 1
        yield f"{name}:{title}" + (f"#{runs[title]}" if runs[title] > 1 else ""), title, rows


def _rows(path: Path, languages: int, tally: Tally) -> Iterator[list[str]]:
    width, quoting, quoted_line, has_quoted_row = 1 + 2 * languages, Quoting(), None, False
    first: list[str] = []
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        # Quotation marks are text in this format, so it is no job for a CSV reader.
        fields = line.split("\t")
        if len(fields) < width or any(extra.strip() for extra in fields[width:]):
            raise CorpusbuildError(
                f"{path}, line {number}: {len(fields)} tab-separated field(s), where --format {_LAYOUTS[languages]} "
                f"and {_LAYOUTS[3 - languages]}."
            )
        quoting.see(fields)
        quoted = sum(bool(QUOTED_FIELD.fullmatch(field)) for field in fields)
        quoted_line, has_quoted_row = quoted_line or (number if quoted else None), has_quoted_row or quoted == width
        first = first or fields
        if fields == first and fields[0].strip().lower() == "title" and "section" in fields[1].lower():
            tally.dropped["header"] += 1
        elif all(text.strip() for text in fields[1 + languages : width]):
            yield fields[:width]
        else:
            tally.dropped[EMPTY_SIDE if languages == 2 else "row without text"] += 1
    if (has_quoted_row and not quoting.has_bare_quote) or quoting.is_a_spreadsheets:
        raise CorpusbuildError(
            f"{path}, line {quoted_line}: fields are quoted as a spreadsheet saves them, but in wikibio "
            "quotation marks are text. Save it without quoting."
        )
