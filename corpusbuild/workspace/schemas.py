"""The rows of every table. Columns may be added; none is renamed or retyped without a new format version."""

import dataclasses
import types
import typing
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from corpusbuild.core.version import DATA_FORMAT_VERSION

LEAD_HEADING = "Introduction"
DOCUMENT_MARK = "<d>"
# The two commonest values of `gender`.
FEMALE, MALE = "female", "male"


@dataclass(frozen=True, slots=True)
class Page:
    page_id: int
    revision_id: int | None
    title: str
    url: str
    categories: list[str]
    biography_reason: str | None
    birth_year: int | None
    death_year: int | None
    wikidata_id: str | None = None
    gender: str | None = None
    gender_evidence: str | None = None


# Not frozen: there are millions of them, and a frozen one is several times slower to make.
@dataclass(slots=True)
class Sentence:
    page_id: int
    title: str
    section_index: int
    section_path: list[str]
    paragraph_index: int
    sentence_index: int
    text: str
    has_gap: bool
    is_list_item: bool
    links: list[str]


@dataclass(frozen=True, slots=True)
class MonolingualSentence:
    document_id: str
    title: str
    section_index: int
    section_path: list[str]
    sentence_index: int
    text: str


@dataclass(frozen=True, slots=True)
class Title:
    page_id: int
    title: str


@dataclass(frozen=True, slots=True)
class Redirect:
    title: str
    target: str


@dataclass(frozen=True, slots=True)
class Mark:
    """A statement that the article `title` was translated from another wiki's."""

    title: str
    original_language: str
    original_title: str
    place: str
    # The revision that was translated, and the one in which its translation appeared.
    original_revision_id: int | None = None
    revision_id: int | None = None
    # The share of the translation's words that a machine wrote, and that nobody changed.
    machine_share: float | None = None


@dataclass(frozen=True, slots=True)
class ArticlePair:
    source_page_id: int
    target_page_id: int
    source_title: str
    target_title: str
    original_language: str | None
    evidence: list[str]
    gender: str | None = None
    gender_evidence: str | None = None
    # Whether that article is at the revision that a mark names. Null if no mark names one.
    source_as_translated: bool | None = None
    target_as_translated: bool | None = None
    machine_share: float | None = None

    @property
    def is_marked(self) -> bool:
        return any(kind.startswith("mark ") for kind in self.evidence)


@dataclass(frozen=True, slots=True)
class Link:
    """Two articles on one subject, biographies or not."""

    source_title: str
    target_title: str


@dataclass(frozen=True, slots=True)
class AlignedPair:
    document_id: str
    source_page_id: int
    target_page_id: int
    source_title: str
    target_title: str
    original_language: str | None
    is_marked: bool
    source_share: float
    target_share: float
    aligned_share: float
    # Of all that the aligner read of the two articles.
    fingerprint: str | None = None


@dataclass(frozen=True, slots=True)
class DocumentSplit:
    document_id: str
    split: str


@dataclass(frozen=True, slots=True)
class Passage:
    document_id: str
    passage_index: int
    source_title: str | None
    target_title: str | None
    source_page_id: int | None
    target_page_id: int | None
    source_section_index: int
    target_section_index: int
    source_section_path: list[str]
    target_section_path: list[str]
    source_paragraph_index: int | None
    target_paragraph_index: int | None
    source_sentence_indices: list[int]
    target_sentence_indices: list[int]
    source_text: str
    target_text: str
    score: float | None
    original_language: str | None
    has_gap: bool = False
    source_is_list_item: bool = False
    target_is_list_item: bool = False
    equivalence: float | None = None
    gender: str | None = None
    gender_evidence: str | None = None
    # Whether that side comes directly after the document's previous row. Null in alignments/.
    source_follows: bool | None = None
    target_follows: bool | None = None
    source_as_translated: bool | None = None
    target_as_translated: bool | None = None
    machine_share: float | None = None


@dataclass(frozen=True, slots=True)
class DroppedPassage(Passage):
    reason: str = ""
    # Of an imported passage.
    split: str | None = None


@dataclass(frozen=True, slots=True)
class DroppedDocument:
    document_id: str
    source_title: str | None
    target_title: str | None
    source_page_id: int | None
    target_page_id: int | None
    passages: int
    reason: str


@dataclass(frozen=True, slots=True)
class Equivalence:
    equivalence: float


@dataclass(frozen=True, slots=True)
class UnitTopic:
    """The topic of a section or, at document level, of an article."""

    document_id: str | None
    page_id: int | None
    title: str | None
    section_index: int | None
    section_path: list[str]
    topic: int
    distribution: list[float]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Its source is whole. Its target has only the passages, which are the translations."""

    document_id: str
    paragraph_index: int
    source_section_index: int
    passage_indices: list[int]
    source_text: str
    target_text: str
    source_starts: list[int]
    target_starts: list[int]
    origin: str
    original_language: str | None
    # For each part of the source that is only context: its first character, and its counterpart or an empty text.
    context_starts: list[int] | None = None
    context_targets: list[str] | None = None
    # Whether its source comes directly after that of the previous row.
    follows: bool = True


@dataclass(frozen=True, slots=True)
class ParagraphTree:
    document_id: str
    paragraph_index: int
    bracketed: str
    unit_starts: list[int]
    unit_ends: list[int]
    unit_heads: list[int]
    unit_relations: list[str]


@dataclass(frozen=True, slots=True)
class Translation:
    document_id: str
    passage_index: int
    original_language: str | None
    source_text: str
    reference_text: str
    translated_text: str
    passages: int = 1
    omission: str | None = None
    fault: str | None = None
    lacks: list[str] | None = None


@dataclass(frozen=True, slots=True)
class ContrastScores:
    kind: str
    source: list[str]
    # The true one first.
    candidates: list[str]
    log_probabilities: list[float]
    credit: float


@dataclass(frozen=True, slots=True)
class Attribution:
    """Where the two sides of a document come from."""

    document_id: str
    source_title: str | None = None
    target_title: str | None = None
    source_url: str | None = None
    target_url: str | None = None
    source_revision_id: int | None = None
    target_revision_id: int | None = None


_ARROW_TYPES = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}


def _arrow_type(annotation: Any) -> pa.DataType:
    if isinstance(annotation, types.UnionType):
        return _arrow_type(typing.get_args(annotation)[0])
    if typing.get_origin(annotation) is typing.Literal:
        return pa.string()
    if typing.get_origin(annotation) is list:
        return pa.list_(_arrow_type(typing.get_args(annotation)[0]))
    return _ARROW_TYPES[annotation]


def record_of(row: Any) -> dict[str, Any]:
    return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}


def schema_of(row_type: type) -> pa.Schema:
    columns = [(field.name, _arrow_type(field.type)) for field in dataclasses.fields(row_type)]
    return pa.schema(columns, metadata={"corpusbuild.format": str(DATA_FORMAT_VERSION)})
