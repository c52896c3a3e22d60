"""Streams the entities of a Wikidata JSON dump."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import parse_json, read_lines, read_whole
from corpusbuild.languages.codes import site_of as site_of
from corpusbuild.runtime.progress import ProgressBar

Entity = dict[str, Any]
T = TypeVar("T")

_END_TIME = "P582"


def is_json(path: Path) -> bool:
    # No title or id opens with a bracket.
    return next((line.lstrip()[0] for line in read_lines(path, errors="replace") if line.strip()), "<") in "[{"


def read_entities(path: Path, mentioning: Sequence[str], take: Callable[[Entity], T | None]) -> Iterator[T]:
    """Yield what `take` finds in the entities. Only those whose text has all the `mentioning` strings are parsed."""
    quoted, is_first = [f'"{word}"' for word in mentioning], True
    with ProgressBar("Reading Wikidata", None) as bar:
        lines, is_in_list = read_lines(path), False
        for number, line in enumerate(lines, start=1):
            line = line.strip().removesuffix(",")
            is_in_list = is_in_list or line == "["
            if line == "{":  # Not a dump, but the API's reply or a list, set out over many lines.
                line = "[" * is_in_list + line + read_whole(lines, path)
            if number % 10_000 == 0:
                bar.advance(10_000)
            # The first is always parsed, to tell a wrong file, and so is one that is cut short.
            is_wanted = is_first or not line.endswith("}") or all(word in line for word in quoted)
            if line in ("", "[", "]") or not is_wanted:
                continue
            is_first = False
            try:
                yield from (found for entity in _entities(parse_json(line)) if (found := take(entity)) is not None)
            except (ValueError, KeyError, TypeError, AttributeError):
                raise CorpusbuildError(
                    f"{path}, line {number}, is no Wikidata entity. Give a whole JSON dump, with one entity a line."
                ) from None


def _entities(record: Any) -> list[Entity]:
    entities = record if isinstance(record, list) else list(record.get("entities", {"": record}).values())
    if not all("id" in entity for entity in entities):
        raise KeyError("id")
    return entities


def items_stated(entity: Entity, property_id: str, only_current: bool = False) -> list[str]:
    """Return the ids of a property's values.

    `only_current` takes the preferred ones, or else those that have not ended.
    """
    # Older dumps write an empty mapping as an empty list.
    claims = [claim for claim in (entity.get("claims") or {}).get(property_id, []) if claim.get("rank") != "deprecated"]
    if only_current:
        preferred = [claim for claim in claims if claim.get("rank") == "preferred"]
        claims = preferred or [claim for claim in claims if _END_TIME not in claim.get("qualifiers", ())]
    # A value may be stated to be unknown.
    values = (claim["mainsnak"]["datavalue"]["value"] for claim in claims if "datavalue" in claim["mainsnak"])
    return list(dict.fromkeys(value.get("id", f"Q{value.get('numeric-id')}") for value in values))


def title_on(entity: Entity, language: str) -> str | None:
    # Older dumps write an empty mapping as an empty list.
    link = (entity.get("sitelinks") or {}).get(site_of(language))
    return link and unicodedata.normalize("NFC", link["title"])
