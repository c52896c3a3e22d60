"""What import formats have in common."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Split
from corpusbuild.workspace.direction import SIDES, Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import LEAD_HEADING, Attribution, Passage

SPLIT_WORDS: dict[str, Split] = {
    "train": "train",
    "dev": "validation",
    "valid": "validation",
    "validation": "validation",
    "test": "test",
}
# A whole book fits. Anything longer is a file that has lost its line ends, and would cost later stages gigabytes.
LONGEST_TEXT = 1_000_000

EMPTY_SIDE = "row with an empty side"

_LANGUAGE = re.compile(r"(?:(.*)\.)?([a-z]{2,3}(?:_[a-z]+)*)")


class Row(NamedTuple):
    passage: Passage
    # Where the row itself says.
    split: Split | None = None
    # With a document's first row.
    attribution: Attribution | None = None


class ParallelSource(Protocol):
    """A file of parallel text, or files that only make sense together."""

    paths: list[Path]
    # Importing a source of the same name again replaces its rows.
    name: str
    # What the name says, if anything.
    split: Split | None
    direction: Direction | None

    def rows(self, direction: Direction, tally: Tally) -> Iterator[Row]: ...


def bare_passage(
    document_id: str, index: int, source_text: str, target_text: str, original: str | None, **known: Any
) -> Passage:
    """Make a passage for a format without pages, paragraphs or scores.

    Unless `known` says more, it lies in an untitled lead.
    """
    side = {"title": None, "page_id": None, "paragraph_index": None, "section_index": 0}
    lists = {"section_path": [LEAD_HEADING], "sentence_indices": [index]}
    usual: dict[str, Any] = {f"{role}_{name}": value for role in SIDES for name, value in (side | lists).items()}
    usual |= {"source_text": source_text, "target_text": target_text}
    return Passage(document_id, index, score=None, original_language=original, **usual | known)


def check_text(text: str, path: Path, row: int) -> None:
    if len(text) > LONGEST_TEXT:
        raise CorpusbuildError(
            f"{path}, row {row:,}, has a text that is too long: {len(text):,} characters, of at most "
            f"{LONGEST_TEXT:,}. It opens with {text[:40]!r}. Cut it into passages, or delete it."
        )
    if "\0" in text:
        raise CorpusbuildError(f"{path}, row {row:,}, has NUL characters in {text[:40]!r}. Was it UTF-16 once?")


def split_in(name: str) -> Split | None:
    splits = {SPLIT_WORDS[word] for word in re.findall("[a-z]+", name) if word in SPLIT_WORDS}
    return splits.pop() if len(splits) == 1 else None


def stem_and_language(name: str) -> tuple[str, str | None]:
    """Return the stem and the language of a name such as `news.fr` or `news.fr.txt`."""
    named = _LANGUAGE.fullmatch(re.sub(r"\.(txt|tsv)$", "", name))
    return (named[1] or "", named[2]) if named and named[2] not in SPLIT_WORDS else (name, None)
