"""Which revision of which page each document of a corpus comes from."""

from collections.abc import Iterable
from typing import Any

from corpusbuild.workspace.corpus import Corpus, mirrored
from corpusbuild.workspace.schemas import Attribution
from corpusbuild.workspace.tables import read_columns, read_rows


def attributions(corpus: Corpus, passages: Iterable[Any]) -> dict[str, Attribution]:
    """Return the attribution of the documents of those passages, or of other rows with their ids and titles.

    What is not known is None.
    """
    workdir = corpus.workdir
    found = {}
    pages = {}
    for row in passages:
        if row.document_id not in found:
            found[row.document_id] = Attribution(row.document_id, row.source_title, row.target_title)
            pages[row.document_id] = row.source_page_id, row.target_page_id
    if not corpus.is_from_dumps:
        shards = workdir.shards(f"attribution/{corpus.stored_as}")
        stored = (row for row in read_rows(shards, Attribution) if row.document_id in found)
        return found | {
            row.document_id: row if corpus.direction == corpus.stored_as else mirrored(row) for row in stored
        }
    sides = []
    for side, language in enumerate(corpus.direction):
        wanted = {ids[side] for ids in pages.values()}
        rows = read_columns(workdir.shards(f"pages/{language}"), "page_id", "url", "revision_id")
        sides.append({page_id: (url, revision) for page_id, url, revision in rows if page_id in wanted})
    for document_id, origin in found.items():
        urls, revisions = zip(*(side[at] for side, at in zip(sides, pages[document_id], strict=True)), strict=True)
        found[document_id] = Attribution(document_id, origin.source_title, origin.target_title, *urls, *revisions)
    return found
