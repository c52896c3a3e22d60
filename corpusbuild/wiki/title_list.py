"""Reads a list of article pairs that a user wrote: two titles a line."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from corpusbuild.errors import CorpusbuildError
from corpusbuild.files import cells_of, read_lines, uncompressed_name
from corpusbuild.wiki.titles import normalise_title
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally


def read_title_list(
    path: Path, direction: Direction, is_kept: Callable[[str, str], bool], tally: Tally
) -> Iterator[tuple[str, str]]:
    """A header of language codes gives the columns' order. Without one, it is the order that names more articles."""
    header = tuple(title.lower().removesuffix("wiki") for title in next(_rows(path), ()))
    has_header = header in (direction, direction.reversed)
    is_reversed = header == direction.reversed
    if not has_header:
        as_asked, other_way = (
            sum(all(map(is_kept, order, titles)) for titles in _rows(path)) for order in (direction, direction.reversed)
        )
        is_reversed = other_way > as_asked
    for first, second in islice(_rows(path), has_header, None):
        if first and second:
            yield (second, first) if is_reversed else (first, second)
        else:
            tally.dropped["link with an empty title"] += 1


def _rows(path: Path) -> Iterator[tuple[str, str]]:
    is_csv = uncompressed_name(path).lower().endswith(".csv")
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip(' \t,;"') or line.startswith("#"):
            continue
        # MediaWiki stores titles composed.
        readings = (cells_of(unicodedata.normalize("NFC", line), mark) for mark in ("\t;," if is_csv else "\t"))
        cells = next((cells for cells in readings if len(cells) > 1), [])
        if not cells or any(cells[2:]):
            raise CorpusbuildError(
                f"{path}, line {number}, is not two titles. "
                "Separate them by a tab, or in a .csv file by a comma or semicolon."
            )
        yield normalise_title(cells[0]), normalise_title(cells[1])
