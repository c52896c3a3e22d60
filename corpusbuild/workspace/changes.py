"""How a corpus differs from its earlier self: the passages that were added, changed and removed."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from corpusbuild.core.digests import first_mismatch
from corpusbuild.core.options import SPLITS
from corpusbuild.languages.words import trigrams
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.manifest import CHANGES, Manifest
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import shards_in
from corpusbuild.workspace.workdir import Workdir

Texts = tuple[str, str]

# The share of their trigrams that a passage and its revision have in common, on average over both sides.
_REVISED = 0.5
_DIFFERENCES = """
    SELECT *, false AS is_new FROM (FROM earlier EXCEPT ALL FROM later)
    UNION ALL SELECT *, true FROM (FROM later EXCEPT ALL FROM earlier)
    ORDER BY ALL
"""


def changes_since(
    before: Manifest | None, alignments: Manifest, workdir: Workdir, staged: Path
) -> dict[str, dict[str, int]]:
    """Return the changes, for the details of the corpus in `staged`.

    The counts stand until the alignments change again.
    """
    if not before or alignments.stage not in before.input_stages:
        return {}
    if before.was_built_from(alignments):
        return {CHANGES: before.details[CHANGES]} if CHANGES in before.details else {}
    earlier = [name for split in SPLITS for name in before.shards_in(f"{before.stage}/{split}")]
    if first_mismatch(workdir.root, {name: before.files[name] for name in earlier}):
        return {}
    later = [path for split in SPLITS for path in shards_in(staged / before.stage / split)]
    return {CHANGES: count_changes([workdir / name for name in earlier], later, staged)}


def count_changes(earlier: Sequence[Path], later: Sequence[Path], scratch: Path) -> dict[str, int]:
    """Only the texts count. A passage is changed if its document has a new one with a side the same, or both alike."""
    counts = Counter(added=0, changed=0, removed=0)
    with open_database(scratch) as database:
        for name, shards in (("earlier", earlier), ("later", later)):
            database.add_shards(name, Passage, shards, "document_id", "source_text", "target_text")
        for _, rows in groupby(database.rows(_DIFFERENCES), key=lambda row: row[0]):
            gone: list[Texts] = []
            new: list[Texts] = []
            for _, source, target, is_new in rows:
                (new if is_new else gone).append((source, target))
            changed = _count_revised(gone, new)
            counts.update(added=len(new) - changed, changed=changed, removed=len(gone) - changed)
    return dict(counts)


def _count_revised(gone: list[Texts], new: list[Texts]) -> int:
    left = [list(map(trigrams, texts)) for texts in new] if gone else []
    count = 0
    for texts in gone:
        ours = list(map(trigrams, texts))
        likeness = [sum(map(_overlap, ours, theirs)) / 2 for theirs in left]
        if likeness and max(likeness) >= _REVISED:
            del left[likeness.index(max(likeness))]
            count += 1
    return count


def _overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / len(ours | theirs)
