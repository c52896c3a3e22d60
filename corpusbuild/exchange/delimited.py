"""TSV and CSV with a header."""

import csv
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import eq
from pathlib import Path

from corpusbuild.core.cells import cells_of, separator_of
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_lines
from corpusbuild.exchange.quoting import Quoting
from corpusbuild.exchange.records import Record
from corpusbuild.exchange.source import LONGEST_TEXT
from corpusbuild.languages.headers import column_key, language_of
from corpusbuild.workspace.manifest import Tally

_LINES_SEARCHED_FOR_THE_HEADER = 10
_LONGEST_CODE, _LONGER_SPELLING = 3, 20


def read_delimited(path: Path, is_header: Callable[[list[str]], bool], tally: Tally) -> Iterator[tuple[str, Record]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))
    table = _Table.find(path, is_header)
    above, keys = islice(read_lines(path), table.header_line - 1), table.keys
    tally.dropped["line above the header"] += sum(bool(line.strip(' \t,;"')) for line in above)
    for number, cells in table.plain_rows() if table.is_unquoted() else table.quoted_rows():
        if not any(map(str.strip, cells)):
            continue
        if repeated := table.keys_if_header(number, cells, is_header):
            tally.dropped["repeated header"] += 1
            keys = repeated
        elif table.fits(cells):
            yield f"line {number:,}", {key: cell.strip() for key, cell in zip(keys, cells, strict=False) if key}
        else:
            raise CorpusbuildError(
                f"{path}, line {number:,}, has {len(cells)} field(s), and the header has {len(table.keys)}. "
                f"A text that holds {table.separator!r} or a line break must be in double quotes."
            )


def _keys_of(cells: list[str]) -> list[str]:
    keys = [column_key(cell) for cell in cells]
    while keys and not keys[-1]:
        keys.pop()
    return keys


def _could_be_words(keys: list[str], is_header: Callable[[list[str]], bool]) -> bool:
    """`es` and `it` name two languages, and are German and English for the same thing."""
    return not is_header([key for key in keys if len(key) > _LONGEST_CODE])


@dataclass(frozen=True)
class _Table:
    path: Path
    separator: str
    header_line: int
    keys: list[str]
    has_quoted_header: bool

    @classmethod
    def find(cls, path: Path, is_header: Callable[[list[str]], bool]) -> "_Table":
        """Find the first line that reads as a header. It also shows the separator."""
        lines = list(islice(read_lines(path), _LINES_SEARCHED_FOR_THE_HEADER))
        for number, line in enumerate(lines, start=1):
            separator = separator_of(line)
            if is_header(keys := _keys_of(cells_of(line, separator))):
                are_rows = [sum(map(bool, cells_of(row, separator))) == len(keys) for row in lines[: number - 1]]
                if (any(are_rows[-1:]) or sum(are_rows) > 1) and _could_be_words(keys, is_header):
                    raise UsageError(
                        f"{path} seems to have no header: line {number}, {line[:40]!r}, could be one, but rows "
                        "stand above it. Put a header such as source and target first, or delete those lines."
                    )
                if twice := next((key for key in keys if key and keys.count(key) > 1), None):
                    raise CorpusbuildError(f"{path} has two columns named {twice}. Rename one.")
                return cls(path, separator, number, keys, line.startswith('"'))
        first = next((line for line in lines if line.strip()), None)
        if first is None:
            raise CorpusbuildError(f"{path} has no rows to import. Check that it is the right file.")
        raise UsageError(
            f"{path} has no header that names two text columns; it opens with {first[:80]!r}. "
            "Name them source and target, or by their languages, or give their names as --columns."
        )

    def fits(self, cells: list[str]) -> bool:
        return len(cells) >= len(self.keys) and not any(map(str.strip, cells[len(self.keys) :]))

    def keys_if_header(self, number: int, cells: list[str], is_header: Callable[[list[str]], bool]) -> list[str] | None:
        """Read a line as the header of a second file that was joined on with `cat`, and return our keys in its order.

        It may spell the languages otherwise.
        """
        if max(map(len, cells)) > max(map(len, self.keys)) + _LONGER_SPELLING:
            return None
        theirs = _keys_of([cell.strip('"') for cell in cells])
        if sorted(theirs) == sorted(self.keys):
            return theirs
        if not is_header(theirs):
            return None
        ours = {language_of(key) or key: key for key in self.keys}
        meanings = [language_of(key) or key for key in theirs]
        if sorted(meanings) == sorted(ours) and len(ours) == len(self.keys):
            return [ours[meaning] for meaning in meanings]
        if _could_be_words(theirs, is_header) and not any(map(eq, theirs, self.keys)):
            return None
        raise CorpusbuildError(
            f"{self.path}, line {number:,}, is a second header, with other columns: {', '.join(theirs)}. "
            "Import the two tables as two files."
        )

    def is_unquoted(self) -> bool:
        """Most TSV is, and a CSV reader would then run two lines together at a sentence's quotation mark."""
        if self.separator != "\t" or self.has_quoted_header:
            return False
        quoting, has_odd_row = Quoting(), False
        for _, cells in self.plain_rows():
            if self.fits(cells):
                quoting.see(cells)
            else:
                has_odd_row = has_odd_row or any(map(str.strip, cells))
        if has_odd_row:
            # Either quotes hold a tab or a line break, or the file is faulty, which the plain reading places best.
            return not self._reads_as_quoted()
        return not quoting.is_a_spreadsheets

    def plain_rows(self) -> Iterator[tuple[int, list[str]]]:
        return ((number, line.split(self.separator)) for number, line in enumerate(self._body(), self.header_line + 1))

    def quoted_rows(self) -> Iterator[tuple[int, list[str]]]:
        lines, number = (f"{line}\n" for line in self._body()), self.header_line + 1
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield number, cells
                number = self.header_line + reader.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                raise CorpusbuildError(
                    f"{self.path}, line {number:,}, has a field that is too long: over {LONGEST_TEXT:,} characters. "
                    + (
                        "Cut it into passages, or delete it."
                        if reader.line_num == number - self.header_line
                        else "It runs on over later lines, so a closing quotation mark may be missing."
                    )
                ) from None
            raise CorpusbuildError(
                f"{self.path}, line {number:,}: a quoted field does not end properly ({error}). "
                "Enclose such a text in double quotes, and double those inside it."
            ) from None

    def _reads_as_quoted(self) -> bool:
        try:
            return all(self.fits(cells) for _, cells in self.quoted_rows() if any(map(str.strip, cells)))
        except CorpusbuildError:
            return False

    def _body(self) -> Iterator[str]:
        return islice(read_lines(self.path), self.header_line, None)
