"""Reads the file of --splits: a document's id and its split on each line."""

import re
from pathlib import Path

from corpusbuild.core.cells import cells_of, separator_of
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines
from corpusbuild.core.options import SPLITS, Split

_DOCUMENT_ID = re.compile(r"[a-z_]+\d+-[a-z_]+\d+")
_SPLIT_NAMES: dict[str, Split] = {**{split: split for split in SPLITS}, "dev": "validation"}


def read_splits(path: Path) -> dict[str, Split]:
    """Lines above the first document are a header."""
    splits: dict[str, Split] = {}
    for number, line in enumerate(read_lines(path), start=1):
        cells = list(filter(None, cells_of(line.lower(), separator_of(line, "\t;,| "))))
        documents = list(filter(_DOCUMENT_ID.fullmatch, cells))
        named = [_SPLIT_NAMES[cell] for cell in cells if cell in _SPLIT_NAMES]
        if not cells or line.startswith("#") or not (documents or named or splits):
            continue
        if len(documents) != 1 or len(named) != 1:
            raise CorpusbuildError(
                f"{path}, line {number:,}, is not a document's id, such as en736-fr7856, and train, validation or test."
            )
        if splits.setdefault(documents[0], named[0]) != named[0]:
            raise CorpusbuildError(f"{path}, line {number:,}, puts {documents[0]} in a second split. Keep one line.")
    if not splits:
        raise CorpusbuildError(f"{path} has no document's id, such as en736-fr7856, with its split.")
    return splits
