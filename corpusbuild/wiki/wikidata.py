"""What Wikidata says of articles, as a table. Its JSON dump is read once, and every stage then reads the table."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusbuild.core.digests import file_digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, replacing, require_file
from corpusbuild.languages.codes import site_of
from corpusbuild.runtime.job import Job, Task
from corpusbuild.wiki.entities import Part, Sitelink, parts_of
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

# A row for each article. The rows of an item lie in one row group.
_SCHEMA = pa.schema(
    {
        "item": pa.int64(),
        "site": pa.string(),
        "title": pa.string(),
        "is_human": pa.bool_(),
        "genders": pa.list_(pa.string()),
    }
)
_PARQUET = b"PAR1"
_ROWS_A_GROUP = 200_000
# Smaller dumps are read in less time than it takes to read about them.
_BYTES_WORTH_A_WORD = 10**8


def is_wikidata(path: Path) -> bool:
    # No title or id opens with a bracket.
    lines = (line.lstrip()[0] for line in read_lines(path, errors="replace") if line.strip())
    return _is_table(path) or next(lines, "<") in "[{"


def _is_table(path: Path) -> bool:
    with require_file(path).open("rb") as file:
        return file.read(len(_PARQUET)) == _PARQUET


def tabled(job: Job, workdir: Workdir, path: Path) -> Path:
    """Return the table of a Wikidata dump, which is made on first use. Any other file is returned as it is."""
    if _is_table(path) or not is_wikidata(path):
        return path
    checksum = file_digest(path)
    table = workdir / f"cache/wikidata-{checksum[:12]}.parquet"
    if not table.exists():
        parts = {f"wikidata/{checksum}/{number}.parquet": part for number, part in enumerate(parts_of(path))}
        job.run("Reading Wikidata", [Task(name, partial(_write, part, name), checksum) for name, part in parts.items()])
        with replacing(table) as temporary, pq.ParquetWriter(temporary, _SCHEMA, compression="zstd") as writer:
            for group in (group for name in parts for group in _row_groups(job.folder / name)):
                writer.write_table(group, len(group))
        if path.stat().st_size > _BYTES_WORTH_A_WORD:
            log.info(f"Other work directories can take {table} in place of {path.name}, which saves reading it again.")
    return table


def _write(part: Part, name: str, folder: Path) -> Tally:
    (folder / name).parent.mkdir(parents=True)
    rows: list[Sitelink] = []
    with pq.ParquetWriter(folder / name, _SCHEMA) as writer:

        def flush() -> None:
            if rows:
                writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=_SCHEMA), len(rows))
            rows.clear()

        for sitelinks in part.sitelinks():
            rows += sitelinks
            if len(rows) >= _ROWS_A_GROUP:
                flush()
        flush()
    return Tally()


def _row_groups(table: Path) -> Iterator[pa.Table]:
    try:
        with pq.ParquetFile(table) as file:
            yield from (file.read_row_group(n).select(_SCHEMA.names).cast(_SCHEMA) for n in range(file.num_row_groups))
    except (pa.ArrowException, KeyError):
        raise CorpusbuildError(
            f"{table} is not a whole Wikidata table, as a work directory has in cache/. Give the JSON dump instead."
        ) from None


def _articles(group: pa.Table, language: str) -> Iterator[Sitelink]:
    columns = group.filter(pc.field("site") == site_of(language)).to_pydict()
    return map(Sitelink, *columns.values())


def articles_in(table: Path, language: str) -> Iterator[Sitelink]:
    return (article for group in _row_groups(table) for article in _articles(group, language))


def linked_titles(table: Path, source: str, target: str) -> Iterator[tuple[str, str]]:
    for group in _row_groups(table):
        partners = {article.item: article.title for article in _articles(group, target)}
        yield from ((own.title, partners[own.item]) for own in _articles(group, source) if own.item in partners)
