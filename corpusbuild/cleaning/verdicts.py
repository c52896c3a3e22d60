"""Why each passage is dropped, if it is, and which split it belongs to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpusbuild.cleaning.candidates import Candidates
from corpusbuild.cleaning.corrections import Decision
from corpusbuild.cleaning.filters import CORPUS_FILTERS, FILTERS, Criteria, drop_reason
from corpusbuild.cleaning.reasons import REJECTED
from corpusbuild.cleaning.repeats import SIGNATURE, Mask, SplitNumbers, Survivors, minhash_signatures
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.runtime.job import Job, Task
from corpusbuild.workspace.genders import gender_group
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.splits import DocumentSize
from corpusbuild.workspace.tables import chunks, read_columns, write_array

# A verdict is an index into these.
REASONS = [None, *FILTERS, REJECTED]
KEPT = 0

PASSAGES_AT_ONCE = 5000

Splitter = Callable[[list[DocumentSize]], dict[str, Split]]


@dataclass(frozen=True)
class Verdicts:
    """What the filters have decided on one shard."""

    candidates: Candidates
    reasons: NDArray[np.int8]
    splits: SplitNumbers


@dataclass(frozen=True)
class Examined:
    """All candidates, after the filters that look at one passage."""

    reasons: NDArray[np.int8]
    signatures: NDArray[np.void]
    given_splits: SplitNumbers
    # Of an aligned corpus: its documents, still without sizes, and each passage's index into those.
    documents: list[DocumentSize]
    owners: NDArray[np.int32]
    # For each of its passages, as [passage, side]: the first sentence, and the one after the last.
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    @classmethod
    def of(
        cls, shards: Sequence[Candidates], sizes: list[int], reasons: NDArray[np.int8], signatures: NDArray[np.void]
    ) -> "Examined":
        given = np.repeat([SPLITS.index(shard.split or "train") for shard in shards], sizes).astype(np.int8)
        numbers: dict[tuple[Any, ...], int] = {}
        aligned = [shard.path for shard in shards if not shard.split]
        rows = read_columns(aligned, "document_id", "original_language", "gender", "machine_share")
        owners = np.fromiter((numbers.setdefault(document, len(numbers)) for document in rows), np.int32)
        rows = read_columns(aligned, "source_sentence_indices", "target_sentence_indices")
        bounds = np.fromiter(((ours[0], theirs[0], ours[-1], theirs[-1]) for ours, theirs in rows), (np.int32, 4))
        documents = [
            DocumentSize(name, language, 0, 0, gender_group(gender), share) for name, language, gender, share in numbers
        ]
        return cls(reasons, signatures, given, documents, owners, bounds[:, :2], bounds[:, 2:] + 1)

    def _sizes(self, is_kept: Mask) -> list[DocumentSize]:
        """Return the documents that have a passage left."""
        owners = self.owners[is_kept]
        follows = (self.starts[is_kept][1:] == self.ends[is_kept][:-1]).all(axis=1) & (owners[1:] == owners[:-1])
        counts = (np.bincount(rows, minlength=len(self.documents)).tolist() for rows in (owners, owners[1:][follows]))
        return [
            replace(document, passages=size, following=following)
            for document, size, following in zip(self.documents, *counts, strict=True)
            if size
        ]

    def settled(
        self, settings: CleaningSettings, split_documents: Splitter | None
    ) -> tuple[NDArray[np.int8], SplitNumbers]:
        """Return the reasons after all filters, and the splits. Without `split_documents`, those are the given ones."""
        reasons = self.reasons.copy()

        # As late as can be, since a document's size is what the filters leave of it.
        @cache
        def splits() -> SplitNumbers:
            if split_documents is None:
                return self.given_splits
            chosen = split_documents(self._sizes(reasons == KEPT))
            numbers = [SPLITS.index(chosen.get(document.document_id, "train")) for document in self.documents]
            return np.array(numbers, dtype=np.int8)[self.owners]

        is_spared = (self.given_splits != SPLITS.index("train")) & (not settings.filters_held_out)
        reasons[is_spared & (reasons != REASONS.index(REJECTED))] = KEPT
        for reason, drops in CORPUS_FILTERS.items():
            if reason not in settings.keep:
                is_kept = reasons == KEPT
                is_dropped = drops(Survivors(self.signatures, is_kept, self.given_splits, splits))
                reasons[is_dropped & is_kept & ~is_spared] = REASONS.index(reason)
        return reasons, splits()


def judge_candidates(
    job: Job, shards: Sequence[Candidates], criteria: Criteria, split_documents: Splitter | None
) -> list[Verdicts]:
    job.run("Cleaning", [Task(shard.name, partial(_examine, shard, criteria)) for shard in shards])
    by_shard = [np.load(job.folder / f"examined/{shard.name}.reasons.npy") for shard in shards]
    sizes = list(map(len, by_shard))
    reasons = np.concatenate(by_shard)
    signatures = np.zeros(len(reasons), dtype=SIGNATURE)
    ends = np.cumsum(sizes)
    for shard, size, end in zip(shards, sizes, ends, strict=True):
        signatures[end - size : end] = np.load(job.folder / f"examined/{shard.name}.signatures.npy")
    reasons, splits = Examined.of(shards, sizes, reasons, signatures).settled(criteria.settings, split_documents)
    return list(map(Verdicts, shards, np.split(reasons, ends[:-1]), np.split(splits, ends[:-1])))


def _examine(shard: Candidates, criteria: Criteria, folder: Path) -> Tally:
    pairs = shard.article_pairs()
    least = criteria.settings.min_share
    unwanted = {pair.document_id for pair in pairs if not pair.is_marked and pair.aligned_share < least}
    criteria = replace(criteria, little_aligned=unwanted, poorly_scored=shard.poorly_scored)
    reasons = []
    signatures = [minhash_signatures([])]
    for rows in chunks(shard.corrected(), PASSAGES_AT_ONCE):
        reasons += [REASONS.index(_reason(passage, decision, criteria)) for passage, decision in rows]
        signatures.append(minhash_signatures([passage for passage, _ in rows]))
    (folder / f"examined/{shard.name}").parent.mkdir(parents=True)
    write_array(folder / f"examined/{shard.name}.reasons.npy", np.array(reasons, dtype=np.int8))
    write_array(folder / f"examined/{shard.name}.signatures.npy", np.concatenate(signatures))
    return Tally()


def _reason(passage: Passage, decision: Decision | None, criteria: Criteria) -> str | None:
    """A reader overrules the filters of one passage. The others stand, since no reader sees the whole corpus."""
    if decision:
        return REJECTED if decision.decision == "reject" else None
    return drop_reason(passage, criteria)
