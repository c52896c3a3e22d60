"""Parquet shards as lists of typed rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, starmap
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from corpusbuild.core.errors import saving
from corpusbuild.workspace.schemas import schema_of

Row = TypeVar("Row")
# Several shards, or one, or a staging folder of them.
Shards = Path | Sequence[Path]


def write_rows(path: Path, row_type: type[Row], rows: Sequence[Row]) -> None:
    """Write one shard. Stages write only into the runner's staging folder, which is renamed into place."""
    write_table(path, table_of(row_type, rows))


def table_of(row_type: type[Row], rows: Sequence[Row]) -> pa.Table:
    schema = schema_of(row_type)
    return pa.table({name: list(map(attrgetter(name), rows)) for name in schema.names}, schema=schema)


def write_table(path: Path, table: pa.Table) -> None:
    # Dictionaries and ranges of texts are slow to write, and save next to nothing after zstd.
    numbers = [field.name for field in table.schema if pa.types.is_primitive(field.type)]
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(table, path, compression="zstd", use_dictionary=False, write_statistics=numbers)


def write_array(path: Path, array: NDArray[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file, saving(path):
        np.save(file, array)


def shards_in(folder: Path) -> list[Path]:
    """List the shards in a stage's own staging folder. `Workdir.shards` gives those of a published table."""
    return sorted(folder.glob("[!._]*.parquet"))


def read_table(shard: Path, columns: Sequence[str] | None = None) -> pa.Table:
    with pq.ParquetFile(shard) as file:
        return file.read(columns)


def read_columns(shards: Shards, *names: str) -> Iterator[tuple[Any, ...]]:
    """Stream the named columns of the shards. One that a shard lacks is null."""
    for shard in _listed(shards):
        with pq.ParquetFile(shard) as file:
            stored = [name for name in dict.fromkeys(names) if name in file.schema_arrow.names]
            for batch in file.iter_batches(columns=stored, batch_size=8192):
                columns = (batch[name].to_pylist() if name in stored else [None] * len(batch) for name in names)
                yield from zip(*columns, strict=True)


def read_rows(shards: Shards, row_type: type[Row]) -> Iterator[Row]:
    """A column that an earlier release did not write gets its default."""
    for shard in _listed(shards):
        stored = pq.read_schema(shard).names
        names = [name for name in schema_of(row_type).names if name in stored]
        yield from _rows_of(row_type, names, read_columns(shard, *names))


def read_matching(shards: Sequence[Path], row_type: type[Row], column: str, values: Sequence[Any]) -> Iterator[Row]:
    """Yield the rows that have one of the values. A shard without any is hardly read."""
    wanted = pa.array(values, schema_of(row_type).field(column).type)
    for shard in shards:
        with pq.ParquetFile(shard) as file:
            if pc.any(is_wanted := pc.is_in(file.read([column])[column], wanted)).as_py():
                names = [name for name in schema_of(row_type).names if name in file.schema_arrow.names]
                columns = file.read(names).filter(is_wanted).to_pydict().values()
                yield from _rows_of(row_type, names, zip(*columns, strict=True))


def _rows_of(row_type: type[Row], names: list[str], rows: Iterable[tuple[Any, ...]]) -> Iterator[Row]:
    if names == schema_of(row_type).names[: len(names)]:
        return starmap(row_type, rows)
    return (row_type(**dict(zip(names, values, strict=True))) for values in rows)


def _listed(shards: Shards) -> Sequence[Path]:
    if isinstance(shards, Path):
        return shards_in(shards) if shards.is_dir() else [shards]
    return shards


def chunks(items: Iterable[Row], size: int) -> Iterator[list[Row]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk
