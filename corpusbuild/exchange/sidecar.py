"""attribution.jsonl: each document's titles, URLs and revisions, for the formats that have no room for them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.exchange.jsonl import read_objects
from corpusbuild.exchange.records import ExportedPassage, Record
from corpusbuild.exchange.source import Row
from corpusbuild.workspace.direction import SIDES, Direction
from corpusbuild.workspace.schemas import Attribution

SIDECAR = "attribution.jsonl"

_FIELDS = ("title", "url", "revision_id")


def sidecar_entry(document: str, row: ExportedPassage) -> Record:
    """`document` is what the data files call it."""
    sides = {
        getattr(row, f"{side}_language"): {name: getattr(row, f"{side}_{name}") for name in _FIELDS} for side in SIDES
    }
    return {"document": document, "split": row.split, **sides}


def attributed(rows: Iterator[Row], source_name: str, path: Path, direction: Direction) -> Iterator[Row]:
    origins, adapter = {}, TypeAdapter(Attribution)
    for place, entry in read_objects(path):
        try:
            sides = zip(SIDES, direction, strict=True)
            values = {f"{side}_{name}": entry[code][name] for side, code in sides for name in _FIELDS}
            document_id = f"{source_name}:{entry['document']}"
            origins[document_id] = adapter.validate_python({"document_id": document_id, **values})
        except (KeyError, TypeError, ValidationError):
            raise CorpusbuildError(f"{path}, {place}, is no attribution of a {direction} document.") from None
    for row in rows:
        if origin := origins.get(row.passage.document_id):
            passage = replace(row.passage, source_title=origin.source_title, target_title=origin.target_title)
            row = Row(passage, row.split, None if passage.passage_index else origin)
        yield row
