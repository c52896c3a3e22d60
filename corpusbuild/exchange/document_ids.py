"""A file with a document id, and perhaps the document's original language, for each line of a text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.cells import cells_of
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines

_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}")
# Ids may hold commas, so one separates columns only before a language.
_BEFORE_LANGUAGE = re.compile(rf'[,;](?=\s*"?{_LANGUAGE.pattern}"?\s*$)')


class DocumentId(NamedTuple):
    key: str
    original_language: str | None = None


def read_ids(path: Path, text: Path, lines: int) -> Iterator[DocumentId]:
    if (count := sum(bool(line.strip()) for line in read_lines(path))) != lines:
        raise CorpusbuildError(f"{text} has {lines:,} lines and {path} has {count:,} ids. Give one for each line.")
    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            key, *others = cells_of(line if "\t" in line else _BEFORE_LANGUAGE.sub("\t", line), "\t")
            if not key or not (_LANGUAGE.fullmatch(rest := " ".join(others).strip()) or not rest):
                raise CorpusbuildError(
                    f"{path}, line {number:,}: '{' '.join(others)}' is no language code after an id. "
                    "Keep the ids, and at most their original languages in a second column."
                )
            yield DocumentId(key, rest.lower() or None)
