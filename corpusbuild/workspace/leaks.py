"""Test or validation text that recurs in train."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from corpusbuild.core.options import Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.workspace.tables import read_columns

# In the details of a corpus's manifest.
LEAKED = "leaked_passages"
LEAK_NOTE = "train passages that repeat test or validation text"
_TEXTS = ("source_text", "target_text")

# A document's id, and the index of one of its passages.
Place = tuple[str, int]
SplitShards = Callable[[Split], Sequence[Path]]


def held_out_fingerprints(shards: SplitShards) -> set[int]:
    rows = read_columns([*shards("validation"), *shards("test")], *_TEXTS)
    return {fingerprint(text) for row in rows for text in row}


def leaked_places(shards: SplitShards) -> Iterator[Place]:
    """Yield the training passages whose source or target is also in validation or test."""
    if not (held_out := held_out_fingerprints(shards)):
        return
    for document_id, index, *texts in read_columns(shards("train"), "document_id", "passage_index", *_TEXTS):
        if not held_out.isdisjoint(map(fingerprint, texts)):
            yield document_id, index


def leaked_passages(shards: SplitShards) -> int:
    return sum(1 for _ in leaked_places(shards))
