"""JSON Lines: an object for each passage."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import open_for_lines, parse_json, read_lines
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.records import Record
from corpusbuild.languages.headers import column_key
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import record_of

# JSON allows these in a string, but many readers end a line at them.
_LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")


def read_jsonl(path: Path, _is_header: Callable[[list[str]], bool], _tally: Tally) -> Iterator[tuple[str, Record]]:
    return ((place, flattened(record)) for place, record in read_objects(path))


def read_objects(path: Path) -> Iterator[tuple[str, Record]]:
    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            try:
                record = parse_json(line)
            except ValueError:
                record = None
            if not isinstance(record, dict):
                raise CorpusbuildError(
                    f"{path}, line {number:,}, is not a whole JSON object. JSON Lines has one on each line, "
                    "with no commas between them and no list around them."
                )
            yield f"line {number:,}", record


def flattened(record: dict[str, Any]) -> Record:
    """Hugging Face's translation data sets hold their texts under `translation`."""
    keyed = {column_key(key): value for key, value in record.items()}
    if not isinstance(keyed.get("translation"), dict):
        return keyed
    return {column_key(key): value for key, value in keyed.pop("translation").items()} | keyed


def json_line(record: Record) -> str:
    return _LINE_SEPARATOR.sub(lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(record, ensure_ascii=False))


def write_jsonl(outgoing: Outgoing, folder: Path) -> None:
    for split in outgoing.splits:
        with open_for_lines(folder / f"{split}.jsonl") as file:
            file.writelines(f"{json_line(record_of(row))}\n" for row in outgoing.records(split))
