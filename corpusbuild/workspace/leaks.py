"""Test or validation text that recurs in train."""

from collections.abc import Callable, Sequence
from pathlib import Path

from corpusbuild.core.options import SPLITS, Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.workspace.tables import read_columns

# In the details of a corpus's manifest.
LEAKED = "leaked_passages"


def leaked_passages(shards: Callable[[Split], Sequence[Path]]) -> int:
    """How many training passages have a side that is held out too."""
    texts = {split: read_columns(shards(split), "source_text", "target_text") for split in SPLITS}
    train = texts.pop("train")
    held_out = {fingerprint(text) for rows in texts.values() for row in rows for text in row}
    return sum(not held_out.isdisjoint(map(fingerprint, row)) for row in train) if held_out else 0


def leak_warning(count: int) -> str:
    return (
        f"{count:,} training passage(s) repeat text of the test or validation split, which inflates scores. "
        "`corpusbuild clean` drops them from train."
    )
