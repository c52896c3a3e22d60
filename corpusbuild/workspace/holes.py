"""A hole is text of a document that lies between two of its passages in the corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from corpusbuild.workspace.schemas import Passage

Row = TypeVar("Row", bound=Passage)


def following(passage: Row, previous: Passage | None) -> Row:
    """Return the passage, with whether each side directly follows `previous`. A document's first follows nothing."""
    source = target = False
    if previous is not None and previous.document_id == passage.document_id:
        source = passage.source_sentence_indices[0] == previous.source_sentence_indices[-1] + 1
        target = passage.target_sentence_indices[0] == previous.target_sentence_indices[-1] + 1
    if (passage.source_follows, passage.target_follows) == (source, target):
        return passage
    return replace(passage, source_follows=source, target_follows=target)


def with_holes_marked(passages: Iterable[Row]) -> Iterator[Row]:
    previous = None
    for passage in passages:
        yield following(passage, previous)
        previous = passage


def contiguous_runs(passages: Iterable[Row]) -> Iterator[list[Row]]:
    """Yield the runs of marked passages that have no hole on either side."""
    run: list[Row] = []
    for passage in passages:
        if run and not (passage.source_follows and passage.target_follows):
            yield run
            run = []
        run.append(passage)
    if run:
        yield run
