"""Writes the formats of plain lines: wikibio, Moses, and runs of passages for document-level toolkits."""

import html
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TextIO

from corpusbuild.core.files import open_for_lines
from corpusbuild.exchange.jsonl import json_line
from corpusbuild.exchange.outgoing import FILE_NAMES, Outgoing
from corpusbuild.exchange.records import ExportedPassage
from corpusbuild.exchange.sidecar import SIDECAR, sidecar_entry
from corpusbuild.workspace.holes import contiguous_runs
from corpusbuild.workspace.schemas import DOCUMENT_MARK

_SEPARATOR = "<sep>"


class LineFiles(ExitStack):
    """Opens each file when its first line comes."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._file: Callable[[str], TextIO] = cache(lambda name: self.enter_context(open_for_lines(folder / name)))

    def write(self, name: str, *fields: str) -> None:
        self._file(name).write("\t".join(fields) + "\n")

    def describe(self, document: str, rows: list[ExportedPassage]) -> None:
        if entry := sidecar_entry(document, rows):
            self.write(SIDECAR, json_line(entry))


def section_field(path: list[str], outgoing: Outgoing) -> str:
    outgoing.tally.noted["bars in headings made slashes"] += sum(heading.count("|") for heading in path)
    return outgoing.on_one_line("|".join(heading.replace("|", "/") for heading in path), in_a_field=True)


def write_wikibio(outgoing: Outgoing, folder: Path) -> None:
    direction = outgoing.corpus.direction
    titles: dict[str, str] = {}
    with LineFiles(folder) as files:
        for rows in _documents(outgoing):
            first, name = rows[0], FILE_NAMES[rows[0].split]
            if first.split == "test" and first.original_language in direction:
                written_in = direction if first.original_language == direction.source else direction.reversed
                name = f"{written_in.source}2{written_in.target}-test"
            # A change of title is all that parts two documents.
            known = first.source_title or first.target_title
            title = known if known and known != titles.get(name) else first.document_id
            titles[name] = title = outgoing.on_one_line(title, in_a_field=True)
            files.describe(title, rows)
            for row in rows:
                paths = row.source_section_path, row.target_section_path
                sections = (section_field(path, outgoing) for path in paths)
                texts = (outgoing.on_one_line(text, in_a_field=True) for text in (row.source_text, row.target_text))
                files.write(f"{name}.{direction}", title, *sections, *texts)


def write_moses(outgoing: Outgoing, folder: Path) -> None:
    source, target = outgoing.corpus.direction
    with LineFiles(folder) as files:
        for rows in _documents(outgoing):
            name = FILE_NAMES[rows[0].split]
            document = outgoing.on_one_line(rows[0].document_id, in_a_field=True).strip()
            files.describe(document, rows)
            # After a tab, a comma in an id cannot be taken for the start of the second column.
            has_second_column = rows[0].original_language or "," in document or ";" in document
            for row in rows:
                files.write(f"{name}.{source}", outgoing.on_one_line(row.source_text))
                files.write(f"{name}.{target}", outgoing.on_one_line(row.target_text))
                files.write(f"{name}.docids", document, *([row.original_language or ""] if has_second_column else []))


def write_marked_runs(outgoing: Outgoing, folder: Path) -> None:
    """Write a passage a line, with a line of `<d>` before each contiguous run."""
    _write_runs(outgoing, folder, DOCUMENT_MARK, lambda texts: [DOCUMENT_MARK, *texts])


def write_joined_runs(outgoing: Outgoing, folder: Path) -> None:
    """Write a contiguous run a line, with `<sep>` between its passages."""
    _write_runs(outgoing, folder, _SEPARATOR, lambda texts: [f" {_SEPARATOR} ".join(texts)])


def _write_runs(outgoing: Outgoing, folder: Path, mark: str, lines_of: Callable[[list[str]], list[str]]) -> None:
    def written(text: str) -> str:
        outgoing.tally.noted[f"texts in which {mark} was escaped"] += mark in text
        return outgoing.on_one_line(text).replace(mark, html.escape(mark))

    source, target = outgoing.corpus.direction
    (folder / "runs").mkdir()
    with LineFiles(folder) as files:
        for rows in _documents(outgoing):
            name = FILE_NAMES[rows[0].split]
            document = outgoing.on_one_line(rows[0].document_id, in_a_field=True).strip()
            files.describe(document, rows)
            for run in contiguous_runs(rows):
                outgoing.tally.kept[f"{rows[0].split} runs"] += 1
                files.write(f"runs/{name}.docids", document)
                for code, texts in (
                    (source, [row.source_text for row in run]),
                    (target, [row.target_text for row in run]),
                ):
                    for line in lines_of(list(map(written, texts))):
                        files.write(f"{name}.{code}", line)


def _documents(outgoing: Outgoing) -> Iterator[list[ExportedPassage]]:
    return (rows for split in outgoing.splits for rows in outgoing.documents(split))
