"""Deals the paired articles' sentences out to the shards, since partners lie far apart in the dumps.

Each task reads a part of one wiki, and writes an Arrow file that has one batch for each shard.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from corpusbuild.alignment.runs import Ints
from corpusbuild.alignment.subjects import Subjects, subjects_of
from corpusbuild.core.errors import saving
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import Shared
from corpusbuild.workspace.direction import SIDES, Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import ArticlePair, Sentence, schema_of
from corpusbuild.workspace.tables import read_table, write_array
from corpusbuild.workspace.workdir import Workdir

GATHERING = "Gathering articles"

# A task holds them in memory, and every shard opens the file of every task.
_SENTENCES_A_TASK = 400_000


@dataclass(frozen=True)
class Gathered:
    folder: Path
    # How many files each language has.
    parts: dict[str, int]

    def sentences(self, language: str, shard: int) -> pa.Table:
        """Return the shard's sentences in order. Their links are the subjects that they point to."""
        batches = []
        for part in range(self.parts[language]):
            with pa.OSFile(str(self.folder / f"{_name(language, part)}.arrow")) as file:
                batches.append(pa.ipc.open_file(file).get_batch(shard))
        table = pa.Table.from_batches(batches, schema_of(Sentence))
        return table.sort_by([("page_id", "ascending"), ("sentence_index", "ascending")])

    def sentence_counts(self, language: str) -> list[int]:
        """Return the number of sentences in each shard."""
        counts = [np.load(self.folder / f"{_name(language, part)}.npy") for part in range(self.parts[language])]
        return np.sum(counts, axis=0).tolist()


@dataclass(frozen=True)
class _Dealer:
    # Sorted, and the shard of each.
    page_ids: Ints
    shards: Ints
    subjects: Subjects

    def dealt(self, table: pa.Table) -> pa.Table:
        """Return the rows of the paired articles, with a column for their shard."""
        page_ids = table["page_id"].to_numpy()
        places = np.searchsorted(self.page_ids, page_ids).clip(max=len(self.page_ids) - 1)
        table = table.select(schema_of(Sentence).names).cast(schema_of(Sentence))
        table = table.append_column("shard", pa.array(self.shards[places])).filter(self.page_ids[places] == page_ids)
        links = table["links"].combine_chunks()
        links = pa.ListArray.from_arrays(links.offsets, pa.array(self.subjects(links.values.to_pylist()), pa.string()))
        return table.set_column(table.column_names.index("links"), table.field("links"), links)


def gather(job: Job, workdir: Workdir, direction: Direction, groups: Sequence[Sequence[ArticlePair]]) -> Gathered:
    """`groups` are the pairs of each shard."""
    shards = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    tasks, parts = [], {}
    for side, language, subjects in zip(SIDES, direction, subjects_of(workdir, direction), strict=True):
        page_ids = np.array([getattr(pair, f"{side}_page_id") for group in groups for pair in group])
        order = np.argsort(page_ids)
        dealer = job.shared(_Dealer(page_ids[order], shards[order], subjects))
        paths = workdir.shards(f"sentences/{language}")
        ends = np.cumsum([pq.read_metadata(path).num_rows for path in paths]) // _SENTENCES_A_TASK
        files = np.split(np.array(paths, dtype=object), np.flatnonzero(np.diff(ends)) + 1)
        parts[language] = len(files)
        for part, own in enumerate(files):
            name = _name(language, part)
            tasks.append(Task(name, partial(_deal, own.tolist(), dealer, name)))
    job.run(GATHERING, tasks)
    return Gathered(job.folder, parts)


def _name(language: str, part: int) -> str:
    return f"gathered/{language}/{part}"


def _deal(paths: list[Path], dealer: Shared[_Dealer], name: str, folder: Path) -> Tally:
    table = pa.concat_tables(dealer.value.dealt(read_table(path)) for path in paths).sort_by("shard").combine_chunks()
    counts = np.bincount(table["shard"].to_numpy(), minlength=dealer.value.shards.max() + 1)
    write_array(folder / f"{name}.npy", counts)
    schema = schema_of(Sentence)
    rows = pa.record_batch([table[column].combine_chunks() for column in schema.names], schema=schema)
    path, options = folder / f"{name}.arrow", pa.ipc.IpcWriteOptions(compression="zstd")
    with saving(path), pa.ipc.new_file(str(path), schema, options=options) as writer:
        for start, count in zip(np.cumsum(counts) - counts, counts, strict=True):
            writer.write_batch(rows.slice(start, count))
    return Tally()
