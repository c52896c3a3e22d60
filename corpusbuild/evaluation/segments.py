"""Joins translated rows into the paragraphs or documents that a score is taken over."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Protocol, TypeVar

from corpusbuild.workspace.schemas import Passage, Translation

ALL = "all"
# A part of a split that has fewer gets no score of its own.
FEWEST_PASSAGES = 10

# A document's id, and the index of the passage with which a segment opens.
Start = tuple[str, int]

_USUAL_SEPARATORS = r"(?i:</?s>|<sep>|\[sep\]|<eos>|<brk>|</?d>|(?<!\S)_eos(?!\S))"


class _HasOriginal(Protocol):
    @property
    def document_id(self) -> str: ...
    @property
    def original_language(self) -> str | None: ...
    @property
    def passages(self) -> int: ...


Row = TypeVar("Row", bound=_HasOriginal)


def split_at_separators(text: str, separator: str | None = None) -> list[str]:
    """Return the pieces that have text."""
    pattern = f"{re.escape(separator)}|{_USUAL_SEPARATORS}" if separator else _USUAL_SEPARATORS
    return [piece.strip() for piece in re.split(pattern, text) if piece.strip()]


def without_separators(rows: Iterable[Translation]) -> list[Translation]:
    """Remove separators and compose the text: sacreBLEU takes an accented letter and its decomposition for two."""

    def bare(text: str) -> str:
        return unicodedata.normalize("NFC", " ".join(split_at_separators(text)))

    return [
        replace(row, reference_text=bare(row.reference_text), translated_text=bare(row.translated_text)) for row in rows
    ]


def starts_of(rows: Iterable[Passage | Translation]) -> set[Start]:
    return {(row.document_id, row.passage_index) for row in rows}


def document_starts(rows: Iterable[Passage | Translation]) -> set[Start]:
    return starts_of(next(document) for _, document in groupby(rows, key=lambda row: row.document_id))


def unit_of(rows: Sequence[Translation]) -> str:
    """Return what each row stands for: a passage, a paragraph or a document."""
    if all(row.passages == 1 for row in rows):
        return "passage"
    return "document" if len(document_starts(rows)) == len(rows) else "paragraph"


def grouped(rows: Sequence[Translation], starts: Collection[Start]) -> list[list[Translation]]:
    groups: list[list[Translation]] = []
    for row in rows:
        if not groups or (row.document_id, row.passage_index) in starts:
            groups.append([])
        groups[-1].append(row)
    return groups


def merged(rows: Sequence[Translation]) -> Translation:
    return replace(
        rows[0],
        source_text=" ".join(row.source_text for row in rows),
        reference_text=" ".join(row.reference_text for row in rows),
        translated_text=" ".join(row.translated_text for row in rows),
        passages=sum(row.passages for row in rows),
    )


def regrouped(rows: Sequence[Translation], starts: Collection[Start]) -> list[Translation]:
    return list(map(merged, grouped(rows, starts)))


def in_common_segments(systems: Sequence[Sequence[Translation]]) -> list[list[Translation]]:
    """Cut only where every system is, so that row answers to row."""
    starts = set.intersection(*map(starts_of, systems))
    return [regrouped(rows, starts) for rows in systems]


def subsets(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Return all rows, and then those of each original language that has enough for a score."""
    languages = sorted({row.original_language for row in rows if row.original_language})
    groups = {code: [row for row in rows if row.original_language == code] for code in languages}
    return {ALL: list(rows)} | {code: group for code, group in groups.items() if is_worth_a_score(group)}


def is_worth_a_score(group: Iterable[_HasOriginal]) -> bool:
    return sum(row.passages for row in group) >= FEWEST_PASSAGES
