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
from corpusbuild.neural.batches import Row, Shape, packed
from corpusbuild.neural.inputs import Example, TextExample
from corpusbuild.neural.network import Network
from corpusbuild.workspace.tables import chunks

# An epoch deals the blocks out into pools, and holds one pool at a time.
BLOCK_EXAMPLES = 1000
POOL_BLOCKS = 100

_LONGEST_TOKEN = 100
_SAMPLE_ROWS = 2000
_LENGTHS = ["source_length", "target_length"]

# An epoch, one of its pools, and a batch of that.
Cursor = tuple[int, int, int]


@dataclass(frozen=True)
class Examples:
    path: Path
    # "examples", "too long", and each side's "tokens".
    counts: Counter[str]

    @classmethod
    def encode(
        cls, network: Network, texts: Iterable[TextExample | Example], max_tokens: int, path: Path
    ) -> "Examples":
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

    def shape(self, batch_tokens: int) -> Shape:
        return Shape.of(np.column_stack(pq.read_table(self.path, columns=_LENGTHS).columns), batch_tokens)

    def batches(self, shape: Shape) -> Iterator[list[Row]]:
        for pool in self._pools():
            yield from self._read(pool, self._packed(pool, shape))

    def endless_batches(self, shape: Shape, seed: int, start: Cursor = (0, 0, 0)) -> Iterator[tuple[list[Row], Cursor]]:
        """Yield batches for ever, each with the cursor of the next.

        They depend on the seed alone, so that is all that resuming needs.
        """
        for epoch in count(start[0]):
            for number, pool in enumerate(self._pools(np.random.default_rng([seed, epoch]))):
                if (epoch, number) >= start[:2]:
                    skip = start[2] if (epoch, number) == start[:2] else 0
                    groups = islice(
                        self._packed(pool, shape, np.random.default_rng([seed, epoch, number + 1])), skip, None
                    )
                    for place, rows in enumerate(self._read(pool, groups), start=skip + 1):
                        yield rows, (epoch, number, place)

    def batches_per_epoch(self, shape: Shape) -> int:
        """Estimate the batches in an epoch from the start of one pool."""
        random = np.random.default_rng(0)
        sample = list(islice(self._packed(self._pools(random)[0], shape, random), _SAMPLE_ROWS // shape.rows + 1))
        return round(len(sample) * len(self) / sum(len(row) for rows in sample for row in rows))

    def _pools(self, random: np.random.Generator | None = None) -> list[list[int]]:
        blocks = pq.read_metadata(self.path).num_row_groups
        order = random.permutation(blocks) if random else np.arange(blocks)
        return [sorted(pool.tolist()) for pool in np.array_split(order, -(-blocks // POOL_BLOCKS))] if blocks else []

    def _packed(
        self, pool: list[int], shape: Shape, random: np.random.Generator | None = None
    ) -> Iterator[list[list[int]]]:
        lengths = np.column_stack(self._columns(pool, _LENGTHS))
        order = random.permutation(len(lengths)).tolist() if random else range(len(lengths))
        return chunks(packed(lengths, order, shape), shape.rows)

    def _read(self, pool: list[int], batches: Iterable[list[list[int]]]) -> Iterator[list[Row]]:
        names = [name for name in pq.read_schema(self.path).names if name not in _LENGTHS]
        sources, targets, *extras = self._columns(pool, names)

        def example(index: int) -> Example:
            named = zip(names[2:], extras, strict=True)
            return Example(sources[index], targets[index], {name: column[index] for name, column in named})

        return ([list(map(example, row)) for row in rows] for rows in batches)

    def _columns(self, pool: list[int], names: list[str]) -> list[np.ndarray]:
        with pq.ParquetFile(self.path) as file:
            return [column.to_numpy() for column in file.read_row_groups(pool, names).columns]


def _table(block: list[Example]) -> pa.Table:
    lists = {"source": [row.source for row in block], "target": [row.target for row in block]}
    lengths = {f"{side}_length": pa.array(map(len, ids), pa.int32()) for side, ids in lists.items()}
    lists |= {name: [row.extras[name] for row in block] for name in (block[0].extras if block else ())}
    return pa.table({name: pa.array(ids, pa.list_(pa.int32())) for name, ids in lists.items()} | lengths)


def _encoded(
    network: Network, texts: Iterable[TextExample | Example], max_tokens: int, counts: Counter[str]
) -> Iterator[Example]:
    for chunk in chunks(texts, BLOCK_EXAMPLES):
        ready = [example for example in chunk if isinstance(example, Example)]
        ready += _as_ids(network, [text for text in chunk if isinstance(text, TextExample)], max_tokens)
        fitting = [example for example in ready if example.longest <= max_tokens]
        counts.update({"examples": len(fitting), "too long": len(chunk) - len(fitting)})
        counts["source tokens"] += sum(len(example.source) for example in fitting)
        counts["target tokens"] += sum(example.scored_tokens for example in fitting)
        yield from fitting


def _as_ids(network: Network, texts: list[TextExample], max_tokens: int) -> list[Example]:
    # Cutting a text into tokens takes a hundred times its size in memory.
    if not (
        texts := [text for text in texts if max(len(text.source), len(text.target)) <= max_tokens * _LONGEST_TOKEN]
    ):
        return []
    sources, targets, extras = zip(*texts, strict=True)
    return list(map(Example, network.encode_sources(sources), network.encode_targets(targets), extras))
