"""SQL over the work directory's tables, in bounded memory."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from corpusbuild.core.errors import DiskFullError, first_line
from corpusbuild.workspace.schemas import schema_of
from corpusbuild.workspace.tables import read_table

_ROWS_AT_ONCE = 50_000
_SETTINGS: dict[str, Any] = {
    # Beyond this it spills to disk. Each thread needs its share, so they are capped too.
    "memory_limit": "1GB",
    "threads": min(os.cpu_count() or 1, 4),
    "autoinstall_known_extensions": False,
}


class Database:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def add(self, name: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch | pa.Table]) -> None:
        self._connection.from_arrow(schema.empty_table()).create(name)
        for batch in batches:
            self._connection.from_arrow(pa.table(batch).select(schema.names).cast(schema)).insert_into(name)

    def add_shards(self, name: str, row_type: type, shards: Iterable[Path], *columns: str) -> None:
        """The paths never reach SQL, where a bracket in one would be a pattern. A column that a shard lacks is null."""
        schema = pa.schema(map(schema_of(row_type).field, columns))
        tables = ([schema.empty_table(), read_table(shard, columns)] for shard in shards)
        self.add(name, schema, (pa.concat_tables(both, promote_options="default") for both in tables))

    def run(self, query: str, **parameters: Any) -> None:
        self._connection.execute(query, parameters).fetchall()

    def value(self, query: str, **parameters: Any) -> Any:
        return self._connection.execute(query, parameters).fetchall()[0][0]

    def rows(self, query: str, **parameters: Any) -> Iterator[tuple[Any, ...]]:
        """No other query may run until the last has been taken."""
        for batch in self.batches(query, _ROWS_AT_ONCE, **parameters):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def batches(self, query: str, size: int, **parameters: Any) -> Iterator[pa.RecordBatch]:
        yield from self._connection.sql(query, params=parameters or None).to_arrow_reader(size)


@contextmanager
def open_database(scratch: Path) -> Iterator[Database]:
    import duckdb

    with (
        TemporaryDirectory(prefix=".database-", dir=scratch) as folder,
        closing(duckdb.connect(config=_SETTINGS | {"temp_directory": folder})) as connection,
    ):
        connection.execute("SET enable_progress_bar = false").fetchall()
        try:
            yield Database(connection)
        except duckdb.IOException as error:
            raise DiskFullError(f"{folder} cannot be written ({first_line(error)}). Free some disk space.") from error
