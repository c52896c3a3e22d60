"""Streams the rows of a MediaWiki table dump."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines

_TABLE = re.compile(r"(?:INSERT\s+INTO|CREATE\s+TABLE)\s+`?(\w+)", re.IGNORECASE)
_DATABASE = re.compile(r"--.*Database: (\w+)")
_COLUMNS = {int: r"(\d++)", str: r"(?:_binary )?'((?:[^'\\]++|\\.|'')*+)'"}
_ESCAPE = re.compile(r"\\(.)|'(')")
_HEADER_LINES = 200


@dataclass(frozen=True)
class SqlDump:
    path: Path
    table: str
    database: str

    @classmethod
    def open(cls, path: Path) -> "SqlDump | None":
        """Return None if the file is no table dump."""
        database = ""
        for line in islice(read_lines(path, errors="replace"), _HEADER_LINES):
            if named := _DATABASE.match(line):
                database = named[1]
            if table := _TABLE.match(line.lstrip()):
                return cls(path, table[1].lower(), database)
        return None

    def rows(self, *columns: type) -> Iterator[Any]:
        """Yield tuples of the values as written. `unescaped` is for the few that are used."""
        row, is_open = re.compile(r"\(\s*" + r"\s*,\s*".join(map(_COLUMNS.__getitem__, columns)) + r"\s*\)"), False
        # A line holds a whole INSERT in older dumps, and one row in newer ones.
        # The tables are binary, and some stored titles are not valid UTF-8.
        for line in read_lines(self.path, errors="replace"):
            if rows := row.findall(line):
                yield from rows
                is_open = True
            is_open = is_open and not line.rstrip().endswith(";")
        if is_open:
            raise CorpusbuildError(f"{self.path} is cut short, in the middle of an INSERT. Download it again.")


def unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda match: match[1] or match[2], value)
