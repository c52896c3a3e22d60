"""A split as token ids in a Parquet file, from which batches stream in bounded memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from corpusbuild.core.files import read_json, replacing, write_json
from corpusbuild.neural.batches import group_by_tokens
from corpusbuild.neural.inputs import Example, TextExample
from corpusbuild.neural.network import Network
from corpusbuild.workspace.tables import chunks

# An epoch deals the blocks out into pools, and holds one pool at a time.
BLOCK_EXAMPLES = 1000
POOL_BLOCKS = 100

_LONGEST_TOKEN = 100
_LENGTHS = ["source_length", "target_length"]


@dataclass(frozen=True)
class Examples:
    path: Path
    # "examples", "too long", and each side's "tokens" and "unknown".
    counts: Counter[str]

    @classmethod
    def encode(cls, network: Network, texts: Iterable[TextExample], max_tokens: int, path: Path) -> "Examples":
        """An earlier attempt's file is used as it is."""
        receipt = path.with_suffix(".json")
        if not receipt.exists():
            counts: Counter[str] = Counter()
            tables = map(_table, chunks(_encoded(network, texts, max_tokens, counts), BLOCK_EXAMPLES))
            first = list(islice(tables, 1))
            schema = (first[0] if first else _table([])).schema
            with replacing(path) as temporary, pq.ParquetWriter(temporary, schema, compression="zstd") as file:
                for table in chain(first, tables):
                    file.write_table(table)
            write_json(receipt, counts)
        return cls(path, read_json(receipt, Counter[str], "Delete it, and run the command again."))

    def __len__(self) -> int:
        return self.counts["examples"]

    def batches(self, batch_tokens: int) -> Iterator[list[Example]]:
        for pool in self._pools():
            yield from self._read(pool, self._groups(pool, batch_tokens))

    def endless_batches(self, batch_tokens: int, seed: int, skip: int = 0) -> Iterator[list[Example]]:
        """Depends on the seed alone, so a count of batches is all that resuming needs to know of the data."""
        for epoch in count():
            random = np.random.default_rng([seed, epoch])
            for pool in self._pools(np.random.default_rng([seed, epoch, 1])):
                groups = self._groups(pool, batch_tokens, random)
                if skip < len(groups):
                    yield from self._read(pool, groups[skip:])
                skip = max(skip - len(groups), 0)

    def batches_per_epoch(self, batch_tokens: int) -> int:
        """Judged by one pool."""
        groups = self._groups(self._pools(np.random.default_rng(0))[0], batch_tokens)
        return round(len(groups) * len(self) / sum(map(len, groups)))

    def _pools(self, random: np.random.Generator | None = None) -> list[list[int]]:
        blocks = pq.read_metadata(self.path).num_row_groups
        order = random.permutation(blocks) if random else np.arange(blocks)
        return [sorted(pool.tolist()) for pool in np.array_split(order, -(-blocks // POOL_BLOCKS))] if blocks else []

    def _groups(self, pool: list[int], batch_tokens: int, random: np.random.Generator | None = None) -> list[list[int]]:
        return group_by_tokens(np.column_stack(self._columns(pool, _LENGTHS)), batch_tokens, random)

    def _read(self, pool: list[int], groups: list[list[int]]) -> Iterator[list[Example]]:
        names = [name for name in pq.read_schema(self.path).names if name not in _LENGTHS]
        sources, targets, *extras = self._columns(pool, names)

        def example(index: int) -> Example:
            named = zip(names[2:], extras, strict=True)
            return Example(sources[index], targets[index], {name: column[index] for name, column in named})

        return (list(map(example, group)) for group in groups)

    def _columns(self, pool: list[int], names: list[str]) -> list[np.ndarray]:
        with pq.ParquetFile(self.path) as file:
            return [column.to_numpy() for column in file.read_row_groups(pool, names).columns]


def _table(block: list[Example]) -> pa.Table:
    lists = {"source": [row.source for row in block], "target": [row.target for row in block]}
    lengths = {f"{side}_length": pa.array(map(len, ids), pa.int32()) for side, ids in lists.items()}
    lists |= {name: [row.extras[name] for row in block] for name in (block[0].extras if block else ())}
    return pa.table({name: pa.array(ids, pa.list_(pa.int32())) for name, ids in lists.items()} | lengths)


def _encoded(
    network: Network, texts: Iterable[TextExample], max_tokens: int, counts: Counter[str]
) -> Iterator[Example]:
    unknown = network.tokenizer.unk_token_id
    for whole_chunk in chunks(texts, BLOCK_EXAMPLES):
        # Cutting a text into tokens takes a hundred times its size in memory.
        chunk = [text for text in whole_chunk if max(len(text.source), len(text.target)) <= max_tokens * _LONGEST_TOKEN]
        counts["too long"] += len(whole_chunk) - len(chunk)
        if not chunk:
            continue
        sources = network.encode_sources([text.source for text in chunk])
        targets = network.encode_targets([text.target for text in chunk])
        for source, target, text in zip(sources, targets, chunk, strict=True):
            if max(len(source), len(target)) > max_tokens:
                counts["too long"] += 1
                continue
            counts["examples"] += 1
            for side, ids in (("source", source), ("target", target)):
                counts[f"{side} tokens"] += len(ids)
                counts[f"{side} unknown"] += ids.count(unknown)
            yield Example(source, target, text.extras)
