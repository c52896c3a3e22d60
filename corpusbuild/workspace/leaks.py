"""Test or validation text that recurs in train."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from corpusbuild.core.options import Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.workspace.tables import read_columns

# In the details of a corpus's manifest.
LEAKED = "leaked_passages"
LEAK_NOTE = "train passages that repeat test or validation text"

# A document's id, and the index of one of its passages.
Place = tuple[str, int]
SplitShards = Callable[[Split], Sequence[Path]]


def leaked_places(shards: SplitShards) -> Iterator[Place]:
    """Yield the training passages whose source or target is also in validation or test."""
    sides = ("source_text", "target_text")
    held_out = {
        fingerprint(text) for row in read_columns([*shards("validation"), *shards("test")], *sides) for text in row
    }
    if not held_out:
        return
    for document_id, index, *texts in read_columns(shards("train"), "document_id", "passage_index", *sides):
        if not held_out.isdisjoint(map(fingerprint, texts)):
            yield document_id, index


def leaked_passages(shards: SplitShards) -> int:
    return sum(1 for _ in leaked_places(shards))
