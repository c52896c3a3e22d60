"""Formats that name their fields: a record for each passage."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from corpusbuild.core.cells import MISSING_VALUES
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import parse_json, tidied
from corpusbuild.core.options import Split, describe_problem
from corpusbuild.exchange.columns import TextColumns, find_text_columns, key_for, one_key_a_language
from corpusbuild.exchange.source import EMPTY_SIDE, SPLIT_WORDS, Row, split_in
from corpusbuild.languages.headers import language_of
from corpusbuild.workspace.direction import SIDES, Direction, normalise_code
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import FEMALE, LEAD_HEADING, MALE, Attribution, Passage

# By `column_key`.
Record = dict[str, Any]
# Gives each record with its place, such as "line 3". It is told which keys can be a table's header.
Reader = Callable[[Path, Callable[[list[str]], bool], Tally], Iterator[tuple[str, Record]]]

_RECORDS_LOOKED_AT = 200
_NAMED_PAIR = re.compile(r"(?<![a-z])([a-z]{2})-([a-z]{2})(?![a-z])")
_GENDER_WORDS = {"f": FEMALE, "woman": FEMALE, "m": MALE, "man": MALE}
_ALIASES = {
    "document_id": ("doc_id", "docid", "document", "doc"),
    "original_language": ("origlang",),
    "section_path": ("section",),
}


@dataclass(frozen=True)
class ExportedPassage(Passage):
    split: Split = "train"
    source_language: str = ""
    target_language: str = ""
    source_url: str | None = None
    target_url: str | None = None
    source_revision_id: int | None = None
    target_revision_id: int | None = None


def _listed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return parse_json(value) if re.fullmatch(r'\[["\d].*\]', value) else value.split("|")
    except ValueError:
        return [value]


def _split(value: Any) -> Any:
    word = str(value).strip().lower()
    return {**SPLIT_WORDS, "val": "validation"}.get(word, value)


def _gender(value: str) -> str:
    """Write a gender in lower case, unless it is a Wikidata id."""
    return re.sub(r"\bq(?=\d)", "Q", _GENDER_WORDS.get(value.lower(), value.lower()))


_Index = Annotated[int, Field(ge=0, lt=2**63)]
_Decimal = Annotated[float, BeforeValidator(lambda value: str(value).replace(",", "."))]
# Unlike a plain string, one with a length is checked to be Unicode that can be stored.
_Text = Annotated[str, Field(min_length=0)]
# Rows are grouped by these, so the way that one was typed must not matter.
_Label = Annotated[_Text, AfterValidator(tidied)]


class _Side(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: _Text = ""
    title: _Label | None = None
    page_id: _Index | None = None
    section_index: _Index | None = None
    section_path: Annotated[list[_Label], BeforeValidator(_listed)] = [LEAD_HEADING]
    paragraph_index: _Index | None = None
    sentence_indices: Annotated[list[_Index], BeforeValidator(_listed)] = []
    is_list_item: bool = False
    follows: bool | None = None
    as_translated: bool | None = None
    url: _Text | None = None
    revision_id: _Index | None = None


class _Shared(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    document_id: _Label | None = None
    split: Annotated[Split, BeforeValidator(_split)] | None = None
    score: _Decimal | None = None
    equivalence: Annotated[_Decimal, Field(ge=0, le=1)] | None = None
    original_language: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z_ -]*$")] | None = None
    has_gap: bool = False
    gender: Annotated[_Label, AfterValidator(_gender)] | None = None
    gender_evidence: _Text | None = None
    machine_share: Annotated[_Decimal, Field(ge=0, le=1)] | None = None


class RecordFile:
    def __init__(
        self, path: Path, name: str, read: Reader, languages: Direction | None, chosen: TextColumns | None
    ) -> None:
        self.paths, self.name, self.split, self._reader = [path], name, split_in(name), read
        named = _NAMED_PAIR.search(name)
        in_name = Direction(*named.groups()) if named and all(map(language_of, named.groups())) else None
        self._wanted, self._chosen = languages or in_name, chosen
        first = [record for _, record in islice(self._read(Tally()), _RECORDS_LOOKED_AT)]
        if not first:
            raise CorpusbuildError(f"{path} has no rows to import. Check that it is the right file.")
        self._columns = columns = self._text_columns(first)
        stated = columns.direction or _stated_direction(first[0]) or (None if chosen else in_name)
        self.direction = self._column_order = stated
        if stated and language_of(str(first[0].get("source_language"))) == stated.target:
            self.direction = stated.reversed

    def _text_columns(self, first: list[Record]) -> TextColumns:
        keys, wanted = list(dict.fromkeys(key for record in first for key in record)), self._wanted

        def columns_among(names: list[str]) -> TextColumns | None:
            return find_text_columns(names, wanted, self._chosen)

        def are_wanted(columns: TextColumns | None) -> bool:
            return columns is not None and not (wanted and columns.direction and set(columns.direction) != set(wanted))

        found = columns_among(keys) or columns_among(one_key_a_language(keys, first))
        # A memory of many languages may come to ours late.
        records = self._read(Tally()) if not are_wanted(found) and (wanted or self._chosen) else ()
        if columns := next(filter(are_wanted, (columns_among(list(record)) for _, record in records)), found):
            return columns
        for code in wanted or dict.fromkeys(filter(None, map(language_of, keys))):
            if len(tags := [key for key in keys if language_of(key) == code]) > 1:
                raise UsageError(
                    f"{self.paths[0]} has {' and '.join(tags)} side by side, and both are {code}. "
                    f"Name the two texts to take, as in --columns {tags[0]},OTHER, and give --langs."
                )
        remedy = f"Check --langs {wanted}" if wanted else "Give --langs"
        raise UsageError(
            f"{self.paths[0]} has the fields {', '.join(keys)[:300]}, and it is not clear which two are the texts. "
            f"{remedy}, or name them with --columns."
        )

    def rows(self, direction: Direction, tally: Tally) -> Iterator[Row]:
        runs: Counter[str] = Counter()
        document, key = _Document(""), None
        for number, (place, record) in enumerate(self._read(tally), start=1):
            stated = self._columns.direction or _stated_direction(record) or self._column_order or direction
            if set(stated) != set(direction):
                tally.dropped["row in other languages"] += 1
                continue
            shared, source, target = self._parsed(place, record, stated)
            if not source.text.strip() or not target.text.strip():
                tally.dropped[EMPTY_SIDE] += 1
                continue
            if stated != direction:
                source, target = target, source
            # Without an id or a title, nothing says that a row's neighbours are its context.
            given = shared.document_id or source.title or target.title
            if not given or (given, shared.split) != key:
                key, label = (given, shared.split), given or f"#{number}"
                runs.update([given] if given else [])
                document = _Document(f"{self.name}:{label}" + (f"#{runs[label]}" if runs[label] > 1 else ""))
            yield document.row(shared, source, target)

    def _read(self, tally: Tally) -> Iterator[tuple[str, Record]]:
        return self._reader(
            self.paths[0], lambda keys: bool(find_text_columns(keys, self._wanted, self._chosen)), tally
        )

    def _parsed(self, place: str, record: Record, direction: Direction) -> tuple[_Shared, _Side, _Side]:
        known = {key: value for key, value in record.items() if not _is_empty(value)}

        def values(model: type[BaseModel], *prefixes: str) -> Record:
            """The last prefix that a field has wins."""
            found = {field: known[key] for key, field in _spellings(model, prefixes) if key in known}
            return {field: value for field, value in found.items() if field == "title" or value not in MISSING_VALUES}

        def side(role: str, language: str, column: str) -> _Side:
            if self._columns.direction:
                column = key_for(language, column, record)
            text = {"text": known.get(column, "")}
            return _Side.model_validate(values(_Side, "", f"{role}_", f"{language}_", f"{column}_") | text)

        try:
            source = side("source", direction.source, self._columns.source)
            target = side("target", direction.target, self._columns.target)
            return _Shared.model_validate(values(_Shared, "")), source, target
        except ValidationError as error:
            problem = describe_problem(error.errors()[0]).encode(errors="backslashreplace").decode()
            raise CorpusbuildError(f"{self.paths[0]}, {place}: {problem[:300]}") from None


@cache
def _spellings(model: type[BaseModel], prefixes: tuple[str, ...]) -> list[tuple[str, str]]:
    names = [(name, field) for field in model.model_fields for name in (*_ALIASES.get(field, ()), field)]
    return [(prefix + name, field) for prefix in prefixes for name, field in names]


def _is_empty(value: Any) -> bool:
    return value is None or value in ("", []) or (isinstance(value, float) and math.isnan(value))


def _stated_direction(record: Record) -> Direction | None:
    codes = [record.get(f"{side}_language") or record.get(f"{side}_lang") for side in SIDES]
    return Direction(*(_code(str(code)) for code in codes)) if all(codes) else None


@lru_cache(maxsize=1000)
def _code(written: str) -> str:
    """Wikipedia's own codes stay as they are."""
    code = normalise_code(written)
    return code if len(code) == 2 else language_of(code) or code


class _Document:
    def __init__(self, document_id: str) -> None:
        self._id, self._count = document_id, 0
        self._sections: tuple[dict[tuple[str, ...], int], ...] = ({}, {})

    def row(self, shared: _Shared, source: _Side, target: _Side) -> Row:
        index, self._count = self._count, self._count + 1
        sides: Record = {}
        for role, side, sections in zip(SIDES, (source, target), self._sections, strict=True):
            section = sections.setdefault(tuple(side.section_path), len(sections))
            side.section_index = section if side.section_index is None else side.section_index
            side.sentence_indices = side.sentence_indices or [index]
            sides |= {f"{role}_{field}": value for field, value in side if field not in ("url", "revision_id")}
        original = shared.original_language and _code(shared.original_language)
        common = shared.model_dump(exclude={"document_id", "split", "original_language"})
        passage = Passage(self._id, index, original_language=original, **common, **sides)
        if index or not (source.url or target.url):
            return Row(passage, shared.split)
        origin = source.url, target.url, source.revision_id, target.revision_id
        return Row(passage, shared.split, Attribution(self._id, source.title, target.title, *origin))
