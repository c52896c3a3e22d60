"""A Hugging Face data set folder: Parquet files under a card that names their splits."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.files import uncompressed_name
from corpusbuild.exchange.jsonl import flattened, read_jsonl
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.records import ExportedPassage, Record
from corpusbuild.languages.codes import base_language
from corpusbuild.workspace.corpus import document_shards
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import record_of, schema_of

_SHARD_ROWS = 50_000


def read_dataset_file(path: Path, is_header: Callable[[list[str]], bool], tally: Tally) -> Iterator[tuple[str, Record]]:
    """Parquet or JSON Lines, as on the hub, or the Arrow that `save_to_disk` writes."""
    if uncompressed_name(path).lower().endswith(".jsonl"):
        yield from read_jsonl(path, is_header, tally)
        return
    try:
        with path.open("rb") as file:
            is_arrow = path.suffix.lower() == ".arrow"
            batches = pa.ipc.open_stream(file) if is_arrow else pq.ParquetFile(file).iter_batches(4096)
            for number, record in enumerate((row for batch in batches for row in batch.to_pylist()), start=1):
                yield f"row {number:,}", flattened(record)
    except (pa.ArrowException, OSError) as error:
        raise CorpusbuildError(
            f"{path} cannot be read ({first_line(error)}). If the folder is a git clone, run `git lfs pull` in it."
        ) from None


def write_dataset(outgoing: Outgoing, folder: Path) -> None:
    (folder / "data").mkdir()
    source, target = outgoing.corpus.direction
    schema = schema_of(ExportedPassage).append(
        pa.field("translation", pa.struct({source: pa.string(), target: pa.string()}))
    )
    for split in outgoing.splits:
        for number, rows in enumerate(document_shards(outgoing.records(split), _SHARD_ROWS)):
            records = [
                record_of(row) | {"translation": {source: row.source_text, target: row.target_text}} for row in rows
            ]
            path = folder / f"data/{split}-{number:05d}.parquet"
            pq.write_table(pa.Table.from_pylist(records, schema), path, compression="zstd")


def dataset_metadata(outgoing: Outgoing) -> dict[str, Any]:
    """Return the head of the card, from which `load_dataset` learns the splits."""
    files = [{"split": split, "path": f"data/{split}-*"} for split in outgoing.splits]
    return {
        "language": list(dict.fromkeys(map(base_language, outgoing.corpus.direction))),
        "task_categories": ["translation"],
        "configs": [{"config_name": "default", "data_files": files}],
    }
