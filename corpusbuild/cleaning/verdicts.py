"""Why each passage is dropped, if it is, and which split it belongs to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuild.cleaning.candidates import Candidates
from corpusbuild.cleaning.filters import FILTERS, CorpusFilter, Criteria, drop_reason
from corpusbuild.cleaning.repeats import TRACE, SplitNumbers, Survivors, traces_of
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.runtime.job import Job, Task
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.splits import DocumentSize
from corpusbuild.workspace.tables import chunks, read_columns

# A verdict is an index into these.
REASONS = [None, *FILTERS]
KEPT = 0

_PASSAGES_AT_ONCE = 5000


@dataclass(frozen=True)
class Verdicts:
    """Of one shard."""

    candidates: Candidates
    reasons: NDArray[np.int8]
    splits: SplitNumbers


def judge_candidates(
    job: Job,
    shards: Sequence[Candidates],
    criteria: Criteria,
    split_documents: Callable[[list[DocumentSize]], dict[str, Split]] | None,
) -> list[Verdicts]:
    """Without `split_documents`, the shards bring their splits."""
    job.run("Cleaning", [Task(shard.name, partial(_examine, shard, criteria)) for shard in shards])
    by_shard = [np.load(job.folder / f"examined/{shard.name}.reasons.npy") for shard in shards]
    sizes, reasons = list(map(len, by_shard)), np.concatenate(by_shard)
    traces, ends = np.zeros(len(reasons), dtype=TRACE), np.cumsum(sizes)
    for shard, size, end in zip(shards, sizes, ends, strict=True):
        traces[end - size : end] = np.load(job.folder / f"examined/{shard.name}.traces.npy")
    given = np.repeat([SPLITS.index(shard.split or "train") for shard in shards], sizes).astype(np.int8)

    def documents() -> Iterator[tuple[str, str | None]]:
        return read_columns([shard.path for shard in shards], "document_id", "original_language")

    # As late as can be, since a document's size is what the filters leave of it.
    @cache
    def splits() -> SplitNumbers:
        if split_documents is None:
            return given
        counts = Counter(compress(documents(), reasons == KEPT))
        chosen = split_documents([DocumentSize(*document, size) for document, size in counts.items()])
        return np.fromiter((SPLITS.index(chosen.get(document, "train")) for document, _ in documents()), np.int8)

    is_spared = (given != SPLITS.index("train")) & criteria.settings.keep_held_out
    reasons[is_spared] = KEPT
    for reason, check in FILTERS.items():
        if isinstance(check, CorpusFilter) and reason not in criteria.settings.keep:
            is_kept = reasons == KEPT
            is_dropped = check.drops(Survivors(traces, is_kept, given, splits))
            reasons[is_dropped & is_kept & ~is_spared] = REASONS.index(reason)
    return list(map(Verdicts, shards, np.split(reasons, ends[:-1]), np.split(splits(), ends[:-1])))


def _examine(shard: Candidates, criteria: Criteria, folder: Path) -> Tally:
    pairs, least = shard.article_pairs(), criteria.settings.min_share
    unwanted = {pair.document_id for pair in pairs if not pair.is_marked and pair.aligned_share < least}
    criteria, reasons, traces = replace(criteria, little_aligned=unwanted), [], [traces_of([])]
    for passages in chunks(shard.passages(), _PASSAGES_AT_ONCE):
        reasons += [REASONS.index(drop_reason(passage, criteria)) for passage in passages]
        traces.append(traces_of(passages))
    (folder / f"examined/{shard.name}").parent.mkdir(parents=True)
    np.save(folder / f"examined/{shard.name}.reasons.npy", np.array(reasons, dtype=np.int8))
    np.save(folder / f"examined/{shard.name}.traces.npy", np.concatenate(traces))
    return Tally()
