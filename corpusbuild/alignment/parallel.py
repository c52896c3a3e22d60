"""The cleaning stage: scored passages to a parallel corpus in three splits."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from corpusbuild.alignment.cleaning import Filters, fingerprint, usual_length_ratio
from corpusbuild.alignment.splits import DocumentSize, assign_splits
from corpusbuild.errors import CorpusbuildError
from corpusbuild.options import SPLITS, Split
from corpusbuild.pipeline.job import Job, Task
from corpusbuild.pipeline.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.corpus import write_empty_splits
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import AlignedPair, DocumentSplit, Passage
from corpusbuild.workspace.tables import read_columns, read_rows, shards_in, write_rows
from corpusbuild.workspace.workdir import Workdir, first_mismatch


@dataclass(frozen=True)
class SplitSettings:
    validation_size: int
    test_size: int
    seed: int


def build_corpus(workdir: Workdir, direction: Direction, filters: Filters, sizes: SplitSettings) -> StageResult:
    stage = Stage(
        name=f"parallel/{direction}",
        command="align",
        version=2,
        folders=[f"parallel/{direction}", f"splits/{direction}"],
        settings=asdict(filters) | asdict(sizes),
        input_stages=[workdir.require(f"alignments/{direction}", f"{direction} alignments", "align")],
    )
    # Filtering is too quick to repay starting workers.
    return run_stage(workdir, stage, partial(_build, workdir, direction, filters, sizes), workers=1)


def _build(workdir: Workdir, direction: Direction, filters: Filters, sizes: SplitSettings, job: Job) -> None:
    aligned, shares = workdir / f"alignments/{direction}", workdir / f"shares/{direction}"
    job.details["usual_length_ratio"] = ratio = usual_length_ratio(read_rows(aligned, Passage))
    tasks = [Task(path.stem, partial(_clean, path, shares / path.name, filters, ratio)) for path in shards_in(aligned)]
    job.run("Cleaning", tasks)
    cleaned = shards_in(job.folder / "cleaned")
    counts = Counter(
        (row.document_id, row.original_language) for _, rows in _distinct(cleaned, Tally()) for row in rows
    )
    if not counts:
        raise CorpusbuildError(
            f"No {direction} passage was aligned and passed the filters. "
            "The articles may not be translations; add more of them, or lower --min-score or --min-share."
        )
    documents = [DocumentSize(*document, size) for document, size in counts.items()]
    earlier = _earlier_splits(workdir, direction, sizes, job)
    splits = assign_splits(documents, sizes.validation_size, sizes.test_size, sizes.seed, earlier)
    assignments = [DocumentSplit(*item) for item in sorted((earlier | splits).items())]
    write_rows(job.folder / f"splits/{direction}/00000.parquet", DocumentSplit, assignments)
    _write_splits(job, direction, cleaned, splits)
    wanted = {"train": 1, "validation": sizes.validation_size, "test": sizes.test_size}
    if lacking := " or ".join(s for s, size in wanted.items() if size and not job.tally.kept[f"{s} passages"]):
        remedy = "Add more articles, or split afresh with another --seed." if earlier else "Add more articles."
        job.warn(f"Only {len(splits)} document(s) gave passages: too few for a {lacking} split. {remedy}")


def _earlier_splits(workdir: Workdir, direction: Direction, sizes: SplitSettings, job: Job) -> dict[str, Split]:
    """Where documents have been so far, unless the user now asks for other splits."""
    before = workdir.manifest(f"parallel/{direction}")
    if not before or not asdict(sizes).items() <= before.settings.items():
        return {}
    record = {name: value for name, value in before.files.items() if name.startswith("splits/")}
    if record and not first_mismatch(workdir.root, record):
        return dict(read_columns(workdir / f"splits/{direction}", "document_id", "split"))
    if workdir.damaged_file(before) not in (None, *record):
        job.warn("The record of which document was in which split is damaged, so some may have moved.")
        return {}
    folders = {split: workdir / f"parallel/{direction}/{split}" for split in SPLITS}
    return {document: split for split, folder in folders.items() for (document,) in read_columns(folder, "document_id")}


def _clean(path: Path, shares: Path, filters: Filters, usual_ratio: float, folder: Path) -> Tally:
    tally, kept = Tally(), []
    unwanted = {pair.document_id for pair in read_rows(shares, AlignedPair) if not filters.accepts(pair)}
    for passage in read_rows(path, Passage):
        if passage.document_id in unwanted:
            tally.dropped["little of the article aligned"] += 1
        elif reason := filters.objection(passage, usual_ratio):
            tally.dropped[reason] += 1
        else:
            kept.append(passage)
    write_rows(folder / "cleaned" / path.name, Passage, kept)
    return tally


def _distinct(shards: list[Path], tally: Tally) -> Iterator[tuple[str, list[Passage]]]:
    """Each passage once in the whole corpus."""
    seen = set()
    for shard in shards:
        rows = []
        for passage in read_rows(shard, Passage):
            both = hash((fingerprint(passage.source_text), fingerprint(passage.target_text)))
            if both in seen:
                tally.dropped["duplicate"] += 1
            else:
                seen.add(both)
                rows.append(passage)
        yield shard.name, rows


def _write_splits(job: Job, direction: Direction, cleaned: list[Path], splits: dict[str, Split]) -> None:
    held_out = {
        fingerprint(text)
        for shard in cleaned
        for document, *texts in read_columns(shard, "document_id", "source_text", "target_text")
        if splits.get(document, "train") != "train"
        for text in texts
    }
    positions: Counter[str] = Counter()
    for name, rows in _distinct(cleaned, job.tally):
        by_split = defaultdict(list)
        for passage in rows:
            split = splits[passage.document_id]
            if split == "train" and not held_out.isdisjoint(
                map(fingerprint, (passage.source_text, passage.target_text))
            ):
                job.tally.dropped["one side is held out"] += 1
                continue
            by_split[split].append(replace(passage, passage_index=positions[passage.document_id]))
            positions[passage.document_id] += 1
            job.tally.kept[f"{split} passages"] += 1
            if split == "test" and passage.original_language:
                job.tally.noted[f"test passages original in {passage.original_language}"] += 1
        for split, passages in by_split.items():
            write_rows(job.folder / f"parallel/{direction}/{split}/{name}", Passage, passages)
    job.tally.kept.update(f"{splits[document]} documents" for document in positions)
    write_empty_splits(job.folder, direction, job.tally)
