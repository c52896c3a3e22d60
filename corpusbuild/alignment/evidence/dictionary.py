"""Dictionary files: the user's own, and those that the lexical aligner saves."""

import csv
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.evidence.lexicon import Lexicon
from corpusbuild.alignment.evidence.tokens import LINK, NAME, tokenisers_for
from corpusbuild.errors import CorpusbuildError
from corpusbuild.files import cells_of, read_lines, replacing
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
    """Tab-separated `source, target[, count]`, in the order of a header of language codes if there is one.

    hunalign's `target @ source` is read too.
    """
    entries: list[Entry] = []
    is_reversed = False
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = cells_of(line.rstrip(), "\t")
        if "\t" not in line.strip() and _HUNALIGN_SEPARATOR in line:
            cells = [cell.strip() for cell in line.split(_HUNALIGN_SEPARATOR, 1)][::-1]
        codes = tuple(cell.lower() for cell in cells[:2])
        if not entries and (codes in (direction, direction.reversed) or [c.lower() for c in cells[2:]] == [_COUNT]):
            if codes not in (direction, direction.reversed, ("source", "target")):
                raise CorpusbuildError(f"{path} is a {'-'.join(codes)} dictionary, not one for {direction}.")
            is_reversed = codes == direction.reversed
        elif entry := _entry(cells, is_reversed):
            entries.append(entry)
        else:
            raise CorpusbuildError(
                f"{path}, line {number}, is no dictionary entry. Write the {direction.source} word, a tab and the "
                f"{direction.target} word; a second tab and a count such as 2.5 may follow."
            )
    if not entries:
        raise CorpusbuildError(f"{path} has no dictionary entries. Check that it is the right file.")
    return entries


def _entry(cells: list[str], is_reversed: bool) -> Entry | None:
    if len(cells) not in (2, 3) or not all(cells):
        return None
    try:
        count = float(cells[2]) if len(cells) == 3 else None
    except ValueError:
        return None
    is_valid = count is None or (math.isfinite(count) and count > 0)
    return Entry(cells[is_reversed], cells[not is_reversed], count) if is_valid else None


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
    """The commonest first. Links and spelled names mean nothing outside this corpus, and are left out."""
    sources, targets = (list(vocabulary.ids) for vocabulary in lexicon.vocabularies)
    counts, ids = lexicon.tallies.counts.sum(axis=2).mean(axis=1), lexicon.tallies.ids
    order = np.argsort(-counts, kind="stable")[: (counts >= _SMALLEST_SAVED).sum()]
    rows = zip(ids[0][order].tolist(), ids[1][order].tolist(), counts[order].tolist(), strict=True)
    entries = (Entry(sources[i], targets[j], round(count, 1)) for i, j, count in rows)
    return [entry for entry in entries if not {entry.source[0], entry.target[0]} & {LINK, NAME}]
