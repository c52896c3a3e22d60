"""`import --split auto`: whole documents are assigned to the splits, over all the files of one command."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nsmallest
from itertools import groupby

from corpusbuild.core.options import Split
from corpusbuild.exchange.source import Row
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.splits import HELD_OUT_SHARE, HELD_OUT_SIZE, DocumentSize, draw_splits, split_hash

_SEED = 0
# Bottom-k sampling by hash keeps memory bounded when each line is a document. It holds over twice what the splits take.
_MOST_CANDIDATES = round(2.5 * HELD_OUT_SIZE / HELD_OUT_SHARE)
# What an id gets when its rows go on after other documents' rows.
_RUN_NUMBER = re.compile(r"(?<!:)#\d+$")


@dataclass(frozen=True)
class AutomaticSplits:
    files: Sequence[Callable[[Tally], Iterator[Row]]]

    def __call__(self, passage: Passage) -> Split:
        return self._splits.get(_document_of(passage), "train")

    @cached_property
    def _splits(self) -> dict[str, Split]:
        documents: dict[str, DocumentSize] = {}
        for run in nsmallest(_MOST_CANDIDATES, self._runs(), key=lambda run: split_hash(run, _SEED) % HELD_OUT_SHARE):
            before = documents[run.document_id].passages if run.document_id in documents else 0
            documents[run.document_id] = replace(run, passages=before + run.passages)
        return draw_splits(list(documents.values()), HELD_OUT_SIZE, _SEED)

    def _runs(self) -> Iterator[DocumentSize]:
        passages = (row.passage for rows in self.files for row in rows(Tally()))
        for document, run in groupby(passages, key=_document_of):
            languages, shares = zip(*((row.original_language, row.machine_share) for row in run), strict=True)
            yield DocumentSize(document, languages[0], len(languages), machine_share=shares[0])


def _document_of(passage: Passage) -> str:
    """Rows of one title stay together, whichever file they are in."""
    return passage.source_title or _RUN_NUMBER.sub("", passage.document_id)
