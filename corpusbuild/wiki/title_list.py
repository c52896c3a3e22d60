"""Reads a list of article pairs that a user wrote: two titles a line."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from corpusbuild.core.cells import MISSING_VALUES, cells_of, separator_of
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, uncompressed_name
from corpusbuild.languages.headers import column_key, language_columns
from corpusbuild.wikitext.titles import normalise_title
from corpusbuild.workspace.direction import Direction, normalise_code
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Mark

_ROWS_LOOKED_AT = 100_000
_RevisionId = Annotated[int, Field(ge=0, lt=2**63)] | None
_NUMBERS = TypeAdapter(tuple[_RevisionId, _RevisionId, Annotated[float, Field(ge=0, le=1)] | None])


def read_title_list(
    path: Path, direction: Direction, kept_among: Callable[[str, list[str]], set[str]], tally: Tally
) -> Iterator[tuple[str, str]]:
    """A header that names the languages gives their columns. Else their order is that which names more articles."""
    header = next((cells for _, cells in _rows(path)), [])
    places = language_columns(list(map(column_key, header)), direction)
    rows: Iterator[list[str]]
    if places:
        rows = ([*cells, *[""] * len(header)] for _, cells in islice(_rows(path), 1, None))
    else:
        sample = list(islice(_two_titles(path), _ROWS_LOOKED_AT))
        kept = {code: kept_among(code, [title for titles in sample for title in titles]) for code in direction}
        as_asked, other_way = (
            sum(first in kept[order.source] and second in kept[order.target] for first, second in sample)
            for order in (direction, direction.reversed)
        )
        rows, places = _two_titles(path), (1, 0) if other_way > as_asked else (0, 1)
    for cells in rows:
        source, target = (normalise_title(cells[at]) for at in places)
        if source and target:
            yield source, target
        else:
            tally.dropped["link with an empty title"] += 1


def listed_marks(path: Path, direction: Direction) -> Iterator[Mark]:
    """Yield the rows that have an `original_language`, with what else their columns say of the translation."""
    rows = _rows(path)
    keys = list(map(column_key, next(rows, (0, []))[1]))
    if "original_language" not in keys or not (places := language_columns(keys, direction)):
        return
    title_keys = {code: keys[at] for code, at in zip(direction, places, strict=True)}
    for number, cells in rows:
        row = dict(zip_longest(keys, cells, fillvalue=""))
        if (original := normalise_code(row["original_language"])) not in direction:
            continue
        (language,) = set(direction) - {original}
        title, original_title = (normalise_title(row[title_keys[code]]) for code in (language, original))
        columns = f"{original}_revision", f"{language}_revision", "machine_share"
        try:
            numbers = _NUMBERS.validate_python([_number(row.get(name, "")) for name in columns])
        except ValidationError as error:
            name = columns[int(error.errors()[0]["loc"][0])]
            kind = "a number from 0 to 1" if name == "machine_share" else "a revision id"
            raise CorpusbuildError(f"{path}, line {number}: {name} is '{row[name][:40]}', and not {kind}.") from None
        yield Mark(title, original, original_title, "link file", *numbers)


def _number(cell: str) -> str | None:
    return None if cell in ("", *MISSING_VALUES) else cell.replace(",", ".")


def _two_titles(path: Path) -> Iterator[list[str]]:
    for number, cells in _rows(path):
        if any(cells[2:]):
            raise CorpusbuildError(
                f"{path}, line {number}, is not two titles but has {len(cells)} columns. "
                "Add a header that names the two by their language codes."
            )
        yield list(map(normalise_title, cells[:2]))


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    is_csv, width = uncompressed_name(path).lower().endswith(".csv"), 0
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip(' \t,;"') or line.startswith("#"):
            continue
        # MediaWiki stores titles composed.
        cells = cells_of(unicodedata.normalize("NFC", line), separator_of(line) if is_csv else "\t")
        if len(cells) < 2 or any(cells[(width := width or len(cells)) :]):
            raise CorpusbuildError(
                f"{path}, line {number}, is not two titles. "
                "Separate them by a tab, or in a .csv file by a comma or semicolon; quote a title that holds one."
            )
        yield number, cells
