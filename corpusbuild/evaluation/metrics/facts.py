"""The share of numbers and names that survive translation.

Only those count that the reference has as the source does, so "London" as "Londres" is no loss.
"""

import unicodedata
from collections.abc import Callable, Collection
from functools import partial

import regex

from corpusbuild.evaluation.metrics.cohesion import CountedMetric, Fractions
from corpusbuild.evaluation.metrics.metric import Rows
from corpusbuild.evaluation.segments import Start
from corpusbuild.languages.numbers import numbers_in
from corpusbuild.workspace.schemas import Translation

# A word with a capital. Han characters may touch it.
_NAME = regex.compile(r"(?<![\p{LC}\p{M}])\p{Lu}[\p{LC}\p{M}]+")


def _names_in(text: str) -> list[str]:
    return _NAME.findall(unicodedata.normalize("NFC", text))


def _kept(find: Callable[[str], list[str]], segments: Rows, language: str) -> Fractions:
    for row in segments:
        wanted = set(find(row.source_text)) & set(find(row.reference_text))
        yield len(wanted.intersection(find(row.translated_text))), len(wanted)


def _segments(find: Callable[[str], list[str]], rows: Rows, paragraphs: Collection[Start]) -> list[Translation] | None:
    """Keep the segments that have such facts, so that a group without them gets no score."""
    return [row for row, (_, total) in zip(rows, _kept(find, rows, ""), strict=True) if total] or None


def _metric(find: Callable[[str], list[str]], what: str) -> CountedMetric:
    reason = f"no source shares any {what} with its reference"
    return CountedMetric(
        partial(_kept, find), partial(_segments, find), f"of:{what} in source and reference|value:%", reason
    )


NUMBERS = _metric(numbers_in, "numbers")
NAMES = _metric(_names_in, "names")
