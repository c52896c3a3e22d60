"""Dictionary files: the user's own, and those that the lexical aligner saves."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.evidence.lexicon import Lexicon
from corpusbuild.alignment.evidence.tokens import MADE_UP, tokenisers_for
from corpusbuild.core.cells import cells_of, separator_of
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, replacing
from corpusbuild.languages.headers import column_key, language_columns, language_of
from corpusbuild.workspace.direction import Direction

_COUNT = "count"
# An entry without a count is trusted as if it had been met this often.
_USUAL_COUNT = 3.0
_COUNTED_SHARE = 0.5
_LARGEST_COUNT = 1e6
_SMALLEST_SAVED = 0.5
_HUNALIGN_SEPARATOR = " @ "


class Entry(NamedTuple):
    source: str
    target: str
    weight: float | None = None


def read_dictionary(path: Path, direction: Direction) -> list[Entry]:
    """Read tab-separated `source, target[, count]`, or the columns that a header names.

    hunalign's `target @ source` too.
    """
    entries: list[Entry] = []
    marks: set[str] = set()
    separator = "\t"
    places = [0, 1, 2]
    width = 3
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip(" \t,;") or line.startswith("#"):
            continue
        if not entries and (header := _header(line, direction, path)):
            separator, places, width = header
            continue
        cells = cells_of(line.rstrip(), separator)
        if separator not in line.strip() and _HUNALIGN_SEPARATOR in line:
            cells = [cell.strip() for cell in line.split(_HUNALIGN_SEPARATOR, 1)][::-1]
        source, target, count = (cells[at] if at < len(cells) else "" for at in places)
        if not source or not target or any(cells[width:]):
            raise CorpusbuildError(
                f"{path}, line {number}, is no dictionary entry. Write the {direction.source} word, a tab and the "
                f"{direction.target} word, or open the file with a header that names those two columns."
            )
        if len(marks := marks | (set(count) & {",", "."})) > 1:
            raise CorpusbuildError(
                f"{path}, line {number}: the counts have both commas and points. Use one, for decimals."
            )
        entries.append(Entry(source, target, _count(count, f"{path}, line {number}") if count else None))
    if not entries:
        raise CorpusbuildError(f"{path} has no dictionary entries. Check that it is the right file.")
    return entries


def _header(line: str, direction: Direction, path: Path) -> tuple[str, list[int], int] | None:
    """Return the header's separator, the columns of source, target and count, and the most cells of a line."""
    separator = separator_of(line.rstrip())
    keys = list(map(column_key, cells_of(line.rstrip(), separator)))
    places = language_columns(keys, direction) or language_columns(keys, ("source", "target"))
    if places and _COUNT in keys:
        return separator, [*places, keys.index(_COUNT)], len(keys)
    if places:
        # Without that name, the count is a third column that follows the two, whatever it is called.
        return separator, [*places, 2 if max(places) < 2 else len(keys)], max(len(keys), 3)
    if _COUNT in keys and len(keys) > 1 and all(language_of(key) for key in keys if key != _COUNT):
        codes = "-".join(key for key in keys if key != _COUNT)
        raise CorpusbuildError(f"{path} is a {codes} dictionary, not one for {direction}.")
    return None


def _count(written: str, place: str) -> float:
    """1,200 could mean two things, and is refused."""
    try:
        count = float(re.sub(r",(?!\d{3}$)", ".", written))
    except ValueError:
        count = math.nan
    if not 0 < count < math.inf:
        raise CorpusbuildError(f"{place}: '{written}' is no count. Write a positive number such as 1200 or 2.5.")
    return count


def write_dictionary(path: Path, entries: Iterable[Entry], direction: Direction) -> None:
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([(*direction, _COUNT), *entries])


def token_counts(entries: Sequence[Entry], direction: Direction) -> dict[tuple[str, str], float]:
    """A phrase's count is shared among the pairs of its tokens."""
    source, target = tokenisers_for(direction)
    counts: dict[tuple[str, str], float] = {}
    for entry in entries:
        sources, targets = source.words(entry.source), target.words(entry.target)
        for cell in ((a, b) for a in sources for b in targets):
            counts[cell] = counts.get(cell, 0) + min(entry.weight or _USUAL_COUNT, _LARGEST_COUNT) / max(
                len(sources), len(targets)
            )
    return counts


def listed_share(entries: Sequence[Entry]) -> float:
    """Counts leave out a word's rare translations. Taken as complete, they would reject free translations."""
    return _COUNTED_SHARE if any(entry.weight for entry in entries) else 1.0


def borrowed_frequencies(entries: Sequence[Entry], direction: Direction) -> list[Counter[str]]:
    """Counted entries also tell which words are common, which a small corpus cannot."""
    frequencies: list[Counter[str]] = [Counter(), Counter()]
    for cell, count in token_counts([entry for entry in entries if entry.weight], direction).items():
        for side, token in enumerate(cell):
            frequencies[side][token] += round(count)
    return frequencies


def entries_of(lexicon: Lexicon) -> list[Entry]:
    """Return the lexicon's entries, the commonest first.

    Links and spelled names mean nothing outside this corpus, and are left out.
    """
    sources, targets = (list(vocabulary.ids) for vocabulary in lexicon.vocabularies)
    counts = lexicon.tallies.counts.sum(axis=2).mean(axis=1)
    ids = lexicon.tallies.ids
    order = np.argsort(-counts, kind="stable")[: (counts >= _SMALLEST_SAVED).sum()]
    rows = zip(ids[0][order].tolist(), ids[1][order].tolist(), counts[order].tolist(), strict=True)
    entries = (Entry(sources[i], targets[j], round(count, 1)) for i, j, count in rows)
    return [entry for entry in entries if {entry.source[0], entry.target[0]}.isdisjoint(MADE_UP)]
