"""attribution.jsonl: each document's titles, URLs, revisions and holes, for the formats that have no room for them."""

from collections.abc import Iterator, Sequence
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
_HOLES = "holes_before"


def sidecar_entry(document: str, rows: Sequence[ExportedPassage]) -> Record | None:
    """Return the entry of a document, if there is anything to tell. `document` is what the data files call it."""
    first = rows[0]
    holes = {side: [n for n, row in enumerate(rows) if n and not getattr(row, f"{side}_follows")] for side in SIDES}
    if not (first.source_url or first.target_url or any(holes.values())):
        return None
    entry: Record = {"document": document, "split": first.split}
    for side in SIDES:
        origin = {name: getattr(first, f"{side}_{name}") for name in _FIELDS}
        entry[getattr(first, f"{side}_language")] = origin | {_HOLES: holes[side]}
    return entry


def attributed(rows: Iterator[Row], source_name: str, path: Path, direction: Direction) -> Iterator[Row]:
    origins = {}
    holes = {}
    adapter = TypeAdapter(Attribution)
    indices = TypeAdapter(set[int])
    for place, entry in read_objects(path):
        try:
            sides = zip(SIDES, direction, strict=True)
            values = {f"{side}_{name}": entry[code][name] for side, code in sides for name in _FIELDS}
            document_id = f"{source_name}:{entry['document']}"
            origins[document_id] = adapter.validate_python({"document_id": document_id, **values})
            holes[document_id] = [indices.validate_python(entry[code].get(_HOLES, [])) for code in direction]
        except (KeyError, TypeError, ValidationError):
            raise CorpusbuildError(f"{path}, {place}, is no attribution of a {direction} document.") from None
    for row in rows:
        passage = row.passage
        if origin := origins.get(passage.document_id):
            source, target = (passage.passage_index not in side for side in holes[passage.document_id])
            passage = replace(passage, source_title=origin.source_title, target_title=origin.target_title)
            passage = replace(passage, source_follows=source, target_follows=target)
            is_attributed = not passage.passage_index and (origin.source_url or origin.target_url)
            row = Row(passage, row.split, origin if is_attributed else None)
        yield row
