"""Works out which columns of a table hold its two texts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from corpusbuild.core.errors import UsageError
from corpusbuild.languages.headers import column_key, language_columns, language_of
from corpusbuild.workspace.direction import Direction, direction_between

_OURS = ("source_text", "target_text")
_ROLES = [
    (f"{source}{ending}", f"{target}{ending}")
    for source, target in (("source", "target"), ("src", "tgt"), ("src", "trg"), ("original", "translation"))
    for ending in ("", "_text", "_sentence")
]
# As headers these are far likelier to number the rows than to be Indonesian and Norwegian.
_NUMBERING = ("id", "no", "nr", "ind")


@dataclass(frozen=True)
class TextColumns:
    source: str
    target: str
    # Theirs, if their names say.
    direction: Direction | None = None


def parse_columns(columns: str) -> TextColumns:
    keys = [column_key(name) for name in columns.split(",")]
    if len(set(keys)) != 2 or len(keys) != 2 or not all(keys):
        raise UsageError(f"--columns takes the two text columns, source first, such as fr,en; not '{columns}'.")
    return TextColumns(keys[0], keys[1])


def one_key_a_language(keys: Sequence[str], records: Sequence[Collection[str]]) -> list[str]:
    """`fr_fr` in some records and `fr` in others are one column. Side by side in a record they are two."""
    kept: list[str] = []
    for key in keys:
        alike = [earlier for earlier in kept if _language_named(earlier) == (_language_named(key) or "")]
        if not alike or any(key in record and earlier in record for earlier in alike for record in records):
            kept.append(key)
    return kept


def key_for(language: str, usual: str, record: Collection[str]) -> str:
    """Return the key under which this record has that language."""
    return usual if usual in record else next((key for key in record if _language_named(key) == language), usual)


def _language_named(key: str) -> str | None:
    return None if key in _NUMBERING else language_of(key)


def find_text_columns(
    keys: Sequence[str], languages: Direction | None, chosen: TextColumns | None
) -> TextColumns | None:
    """`languages` are those that are looked for. Without them, exactly two columns must be named for one."""
    if chosen:
        return chosen if {chosen.source, chosen.target} <= set(keys) else None
    if set(_OURS) <= set(keys):
        return TextColumns(*_OURS)
    if languages and (places := language_columns(keys, languages)):
        return TextColumns(keys[places[0]], keys[places[1]], languages)
    if roles := next((pair for pair in _ROLES if set(pair) <= set(keys)), None):
        return TextColumns(*roles)
    found = [(code, key) for key in keys if (code := _language_named(key)) and len(code) == 2]
    if len(found) != 2 or len(by_code := dict(found)) != 2:
        return None
    direction = direction_between(by_code) or Direction(*by_code)
    return TextColumns(by_code[direction.source], by_code[direction.target], direction)
