"""Writes every candidate to one of two places: the corpus, or dropped/."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from corpusbuild.cleaning.reasons import NOTHING_ALIGNED, REJECTED
from corpusbuild.cleaning.verdicts import KEPT, REASONS, Verdicts
from corpusbuild.core.digests import digest
from corpusbuild.core.options import SPLITS
from corpusbuild.runtime.job import Job, Task
from corpusbuild.workspace.corpus import write_empty_splits
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.holes import following
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import DroppedDocument, DroppedPassage, Passage, record_of
from corpusbuild.workspace.tables import chunks, read_columns, read_table, write_rows

_DOCUMENT_COLUMNS = ("document_id", "source_title", "target_title", "source_page_id", "target_page_id")
_DOCUMENTS_A_SHARD = 200_000


def write_corpus(job: Job, direction: Direction, shards: Sequence[Verdicts]) -> None:
    tasks = []
    # An imported document may go on in the next shard.
    previous: Passage | None = None
    for verdicts in shards:
        work = partial(_write_shard, verdicts, direction, previous)
        # The verdicts depend on the earlier splits too, which are no input of the stage.
        reads = digest(job.shards[verdicts.candidates.name].key, verdicts.reasons.tolist(), verdicts.splits.tolist())
        tasks.append(Task(f"split {verdicts.candidates.name}", work, reads))
        if verdicts.candidates.split:
            previous = _last_kept(verdicts, previous)
    job.run("Writing the corpus", tasks)
    write_empty_splits(job.folder / f"parallel/{direction}", job.tally)
    folder = job.folder / f"dropped/{direction}"
    if not job.tally.dropped.total():
        write_rows(folder / "passages/00000.parquet", DroppedPassage, [])
    write_rows(folder / "whole_documents/00000.parquet", DroppedDocument, [])
    for number, documents in enumerate(chunks(_lost_documents(shards), _DOCUMENTS_A_SHARD)):
        write_rows(folder / f"whole_documents/{number:05d}.parquet", DroppedDocument, documents)
        job.tally.noted["documents left without a passage"] += len(documents)


def _last_kept(verdicts: Verdicts, previous: Passage | None) -> Passage | None:
    """Return the shard's last kept passage, with the index that it has in the corpus; or else `previous`."""
    table = read_table(verdicts.candidates.path).filter(verdicts.reasons == KEPT)
    if not len(table):
        return previous
    last = Passage(**table[-1:].to_pylist()[0])
    earlier = table["document_id"].to_pylist().count(last.document_id) - 1
    return replace(last, passage_index=_index_after(previous, last) + earlier)


def _index_after(previous: Passage | None, passage: Passage) -> int:
    return previous.passage_index + 1 if previous and previous.document_id == passage.document_id else 0


def _write_shard(verdicts: Verdicts, direction: Direction, previous: Passage | None, folder: Path) -> Tally:
    shard = verdicts.candidates
    tally = Tally()
    by_split = defaultdict(list)
    dropped = []
    rows = zip(shard.corrected(tally), verdicts.reasons, verdicts.splits, strict=True)
    for (passage, decision), verdict, number in rows:
        split = SPLITS[number]
        if reason := REASONS[verdict]:
            dropped.append(DroppedPassage(**record_of(passage), reason=reason, split=shard.split))
            tally.dropped[reason] += 1
            if decision and reason != REJECTED:
                tally.noted["passages accepted or edited, yet dropped as repeats"] += 1
            continue
        if decision:
            tally.noted[f"passages {decision.decision}ed"] += 1
        previous = following(replace(passage, passage_index=_index_after(previous, passage)), previous)
        by_split[split].append(previous)
        tally.kept.update({f"{split} passages": 1, f"{split} documents": int(not previous.passage_index)})
        if split == "test" and passage.original_language:
            tally.noted[f"test passages original in {passage.original_language}"] += 1
    for split, passages in by_split.items():
        write_rows(folder / f"parallel/{direction}/{split}/{shard.path.name}", Passage, passages)
    if dropped:
        write_rows(folder / shard.dropped_file(direction), DroppedPassage, dropped)
    return tally


def _documents(verdicts: Verdicts) -> Iterator[tuple[tuple[Any, ...], str | None]]:
    """Yield each passage's document, and the reason why it is dropped."""
    reasons = map(REASONS.__getitem__, verdicts.reasons.tolist())
    return zip(read_columns(verdicts.candidates.path, *_DOCUMENT_COLUMNS), reasons, strict=True)


def _lost_documents(shards: Sequence[Verdicts]) -> Iterator[DroppedDocument]:
    def lost(document: tuple[Any, ...], passages: int, reason: str | None) -> DroppedDocument:
        columns: dict[str, Any] = dict(zip(_DOCUMENT_COLUMNS, document, strict=True))
        return DroppedDocument(**columns, passages=passages, reason=reason or NOTHING_ALIGNED)

    rows = (row for verdicts in shards for row in _documents(verdicts))
    for _, document_rows in groupby(rows, key=lambda row: row[0][0]):
        documents, reasons = zip(*document_rows, strict=True)
        if all(reasons):
            yield lost(documents[0], len(reasons), Counter(reasons).most_common(1)[0][0])
    for shard in (verdicts.candidates for verdicts in shards):
        if shard.shares:
            aligned = {document for (document,) in read_columns(shard.path, "document_id")}
            pairs = read_columns(shard.shares, *_DOCUMENT_COLUMNS)
            yield from (lost(pair, 0, None) for pair in pairs if pair[0] not in aligned)
