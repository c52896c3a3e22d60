"""Every document of a corpus, those that cleaning left empty too, and which of them the page shows."""

import difflib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import tidied
from corpusbuild.core.options import SPLITS
from corpusbuild.reporting.folding import folding_table, title_key
from corpusbuild.reporting.parts import clipped, sampled
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns

_MOST_KEPT, _MOST_LOST = 400, 100
_COLUMNS = ("document_id", "source_title", "target_title", "source_page_id", "target_page_id")


@dataclass(frozen=True, slots=True)
class Document:
    document_id: str
    source_title: str | None
    target_title: str | None
    source_page_id: int | None
    target_page_id: int | None
    # If it has no passage in the corpus, the commonest reason.
    lost_for: str | None = None

    @property
    def titles(self) -> list[str]:
        titles = [self.source_title or "", self.target_title or ""]
        return list(map(clipped, titles if any(titles) else [self.document_id, ""]))


def all_documents(corpus: Corpus) -> list[Document]:
    lost = read_columns(corpus.workdir.shards(f"dropped/{corpus.direction}/whole_documents"), *_COLUMNS, "reason")
    kept = (row for split in SPLITS for row in corpus.columns(split, *_COLUMNS))
    rows = {row[0]: row for rows in (lost, kept) for row in rows}
    return [Document(*row) for row in rows.values()]


def titles_of(corpus: Corpus | None, document_ids: Collection[str]) -> dict[str, str]:
    """Return each document's title in the source language, or else its id."""
    rows = (row for split in SPLITS for row in corpus.columns(split, "document_id", "source_title")) if corpus else ()
    found = {document_id: title for document_id, title in rows if document_id in document_ids}
    return {document_id: clipped(found.get(document_id) or document_id) for document_id in document_ids}


def sample_of(documents: Sequence[Document]) -> list[Document]:
    """Lost documents have their own places in the sample, since they can be very few, or nearly all.

    Any start of the list has both kinds.
    """
    kept = sampled(
        (document for document in documents if not document.lost_for), _MOST_KEPT, lambda document: document.document_id
    )
    lost = sampled(
        (document for document in documents if document.lost_for), _MOST_LOST, lambda document: document.document_id
    )
    return sampled(kept + lost, _MOST_KEPT + _MOST_LOST, lambda document: f"order {document.document_id}")


def asked_for(titles: Sequence[str], documents: dict[str, list[Document]]) -> dict[str, list[Document]]:
    """The documents and the result are both by language pair.

    A title that is spelled exactly gives that article alone.
    """
    found: dict[str, list[Document]] = {langs: [] for langs in documents}
    if not titles:
        return found
    table = folding_table([code for langs in documents for code in langs.split("-")])
    names = [(name, title_key(name, table), langs, document) for langs, document, name in _names(documents)]
    for title in titles:
        key = title_key(title, table)
        alike = [entry for entry in names if entry[0] == title or (key and entry[1] == key)]
        if not alike:
            within = (name for name, its_key, *_ in names if key and key in its_key)
            close = next(within, None) or next(iter(difflib.get_close_matches(title, [n for n, *_ in names], 1)), None)
            hint = f"Did you mean '{close}'?" if close else "Give the title in either language."
            raise UsageError(f"No article pair is titled '{title}'. {hint}")
        for _, _, langs, document in [entry for entry in alike if entry[0] == tidied(title)] or alike:
            found[langs] += [document] if document not in found[langs] else []
    return found


def _names(documents: dict[str, list[Document]]) -> Iterator[tuple[str, Document, str]]:
    for langs, of_corpus in documents.items():
        for document in of_corpus:
            yield from (
                (langs, document, name)
                for name in (document.source_title, document.target_title, document.document_id)
                if name
            )
