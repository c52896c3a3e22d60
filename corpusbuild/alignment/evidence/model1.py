"""Learns a lexicon with IBM Model 1 in both directions, a batch of examples at a time, in bounded memory."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpusbuild.alignment.evidence.lexicon import FOLDS, ID_BITS, Counts, Lexicon, Tallies, Vocabulary
from corpusbuild.alignment.runs import Floats, Ints, compiled

_ITERATIONS = 5
_SMOOTHING = 4.0
_UNEXPLAINED_SHARE = 0.2
# How strongly a token prefers a partner at its own place in the sentence.
_DIAGONAL = 3.0
_SMALLEST_COUNT = 0.3

_LARGEST_EXAMPLE, _BATCH_TOKEN_PAIRS, _MOST_CELLS = 20_000, 6_000_000, 600_000

# For each source token in turn: its index, and the first and the number of the target tokens that it meets.
_Visits = tuple[Ints, Ints, Ints]


@dataclass(frozen=True)
class Example:
    fold: int
    source: Sequence[str]
    target: Sequence[str]


def first_lexicon(
    counts: Sequence[Counter[str]], entries: dict[tuple[str, str], float], listed_share: float
) -> Lexicon:
    """Return a lexicon that has only the frequencies of both sides' tokens, and a dictionary's counts."""
    source, target = vocabularies = Vocabulary(counts[0]), Vocabulary(counts[1])
    ids = source.admit(token for token, _ in entries), target.admit(token for _, token in entries)
    cells = (ids[0] << ID_BITS) | ids[1]
    values = np.array(list(entries.values()))
    by_fold = np.zeros((len(cells), 2, FOLDS + 1), dtype=np.float32)
    by_fold[:, :, FOLDS] = values[:, None]
    totals = [np.zeros((len(vocabulary.ids), FOLDS + 1), dtype=np.float32) for vocabulary in vocabularies]
    for side_ids, side_totals in zip(ids, totals, strict=True):
        side_totals[:, FOLDS] = np.bincount(side_ids, values, len(side_totals)) / listed_share
    order = np.argsort(cells)
    return Lexicon(vocabularies, Tallies(cells[order], by_fold[order], (totals[0], totals[1])))


def learn(start: Lexicon, examples: Iterable[Example]) -> Lexicon:
    lexicon = Lexicon((start.vocabularies[0].copy(), start.vocabularies[1].copy()), start.tallies)
    for batch in _batches(examples):
        lexicon = Lexicon(lexicon.vocabularies, _with_batch(lexicon, batch))
    return lexicon


def _batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
    batch = []
    token_pairs = 0
    for example in examples:
        if 0 < (size := len(example.source) * len(example.target)) <= _LARGEST_EXAMPLE:
            batch.append(example)
            token_pairs += size
        if token_pairs >= _BATCH_TOKEN_PAIRS:
            yield batch
            batch = []
            token_pairs = 0
    if batch:
        yield batch


class _Side(NamedTuple):
    """One side of a batch, with an entry for each token of each example."""

    ids: Ints
    examples: Ints
    # From 0 to 1 within the example.
    places: Floats
    # Where each example begins.
    starts: Ints

    @classmethod
    def of(cls, texts: list[Sequence[str]], vocabulary: Vocabulary) -> "_Side":
        lengths = np.array([len(text) for text in texts])
        starts = np.concatenate([[0], np.cumsum(lengths)])
        examples = np.repeat(np.arange(len(texts)), lengths)
        places = (np.arange(len(examples)) - starts[examples] + 0.5) / lengths[examples]
        return cls(vocabulary.admit(chain.from_iterable(texts)), examples, places, starts)


def _with_batch(lexicon: Lexicon, batch: list[Example]) -> Tallies:
    """Add a batch's expected counts, with those of the earlier batches as the prior."""
    vocabularies = lexicon.vocabularies
    before = lexicon.tallies
    source = _Side.of([example.source for example in batch], vocabularies[0])
    target = _Side.of([example.target for example in batch], vocabularies[1])
    sizes = [len(vocabulary.ids) for vocabulary in vocabularies]
    # Going through the source tokens in order of id keeps each one's cells together, and in the processor's cache.
    order = np.argsort(source.ids, kind="stable")
    widths = np.diff(target.starts)[source.examples[order]]
    visits = order, target.starts[source.examples[order]], widths
    cell_of, nearness, rows, columns = _cells(
        visits, source.ids, source.places, target.ids, target.places, widths.sum(), sizes[1]
    )
    cells = (rows << ID_BITS) | columns
    earlier = pc.index_in(pa.array(cells), pa.array(before.cells)).fill_null(-1).to_numpy()
    known = np.flatnonzero(earlier >= 0)
    prior = np.zeros((len(cells), 2), dtype=np.float32)
    prior[known] = before.counts[earlier[known]].sum(axis=2)
    totals = [np.pad(old, ((0, size - len(old)), (0, 0))) for old, size in zip(before.totals, sizes, strict=True)]
    rarities = tuple(1 / side.frequencies(np.arange(size)) for side, size in zip(vocabularies, sizes, strict=True))

    def expected(odds: Counts, folds: Ints, row_of: Ints, shape: tuple[int, ...]) -> Counts:
        counts = np.zeros(shape, dtype=np.float32)
        _add_expected_counts(visits, cell_of, nearness, odds, len(target.ids), folds, row_of, counts)
        return counts

    counts = np.zeros((len(cells), 2, 1), dtype=np.float32)
    gave = [np.zeros(size) for size in sizes]
    no_folds = np.zeros(len(order), dtype=np.int64)
    every_cell = np.arange(len(cells))
    for _ in range(_ITERATIONS):
        scales = tuple(1 / (new + old.sum(axis=1) + _SMOOTHING) for new, old in zip(gave, totals, strict=True))
        odds = _odds(counts, prior, rows, columns, rarities, scales)
        counts = expected(odds, no_folds, every_cell, counts.shape)
        gave = [np.bincount(ids, counts[:, k, 0], sizes[k]).astype(float) for k, ids in enumerate((rows, columns))]

    # Once more by fold, for the cells that are worth keeping. The others add to their two tokens' totals only.
    kept = (np.maximum(counts[:, 0, 0], counts[:, 1, 0]) > _SMALLEST_COUNT) | (earlier >= 0)
    folds = np.array([example.fold for example in batch])
    by_fold = expected(
        odds, folds[source.examples], np.where(kept, np.cumsum(kept) - 1, -1), (kept.sum(), 2, FOLDS + 1)
    )
    for side, side_totals, side_gave in zip((source, target), totals, gave, strict=True):
        slots = side.ids * (FOLDS + 1) + folds[side.examples]
        occurrences = np.bincount(slots, minlength=side_totals.size).reshape(side_totals.shape)
        side_totals += occurrences * (side_gave / occurrences.sum(axis=1).clip(min=1))[:, None]
    return _merged(before, cells[kept], by_fold, (totals[0], totals[1]))


def _merged(before: Tallies, cells: Ints, counts: Counts, totals: tuple[Counts, Counts]) -> Tallies:
    union = np.union1d(before.cells, cells)
    merged = np.zeros((len(union), *counts.shape[1:]), dtype=np.float32)
    merged[np.searchsorted(union, before.cells)] = before.counts
    merged[np.searchsorted(union, cells)] += counts
    largest = np.sort(np.argsort(-merged.sum(axis=(1, 2)), kind="stable")[:_MOST_CELLS])
    return Tallies(union[largest], merged[largest], totals)


@compiled
def _cells(
    visits: _Visits,
    source_ids: Ints,
    source_places: Floats,
    target_ids: Ints,
    target_places: Floats,
    size: int,
    width: int,
) -> tuple[NDArray[np.int32], Counts, Ints, Ints]:
    """Return the cell and the nearness of each co-occurrence of two tokens, and each cell's two token ids."""
    cell_of = np.empty(size, dtype=np.int32)
    nearness = np.empty(size, dtype=np.float32)
    rows = np.empty(size, dtype=np.int64)
    columns = np.empty(size, dtype=np.int64)
    latest = np.zeros(width, dtype=np.int64)
    meeting = count = 0
    for visit in range(len(visits[0])):
        token, first = visits[0][visit], visits[1][visit]
        for other in range(first, first + visits[2][visit]):
            row, column = source_ids[token], target_ids[other]
            if latest[column] == 0 or rows[latest[column] - 1] != row:
                rows[count], columns[count] = row, column
                count += 1
                latest[column] = count
            cell_of[meeting] = latest[column] - 1
            distance = 1 + _DIAGONAL * abs(source_places[token] - target_places[other])
            nearness[meeting] = 1 / (distance * distance)
            meeting += 1
    return cell_of, nearness, rows[:count], columns[:count]


@compiled
def _odds(
    counts: Counts, prior: Counts, rows: Ints, columns: Ints, rarities: tuple[Floats, ...], scales: tuple[Floats, ...]
) -> Counts:
    """Return P(generated token | given token) over its chance, as [cell, direction]."""
    odds = np.empty((len(rows), 2), dtype=np.float32)
    for cell in range(len(rows)):
        row, column = rows[cell], columns[cell]
        odds[cell, 0] = ((counts[cell, 0, 0] + prior[cell, 0]) * rarities[1][column] + _SMOOTHING) * scales[0][row]
        odds[cell, 1] = ((counts[cell, 1, 0] + prior[cell, 1]) * rarities[0][row] + _SMOOTHING) * scales[1][column]
    return odds


@compiled
def _add_expected_counts(
    visits: _Visits,
    cell_of: NDArray[np.int32],
    nearness: Counts,
    odds: Counts,
    targets: int,
    folds: Ints,
    row_of: Ints,
    counts: Counts,
) -> None:
    """This is the E-step: each token is shared out among the tokens of the other side, and chance."""
    of_source, of_target = np.zeros(len(visits[0])), np.zeros(targets)
    meeting = 0
    for visit in range(len(of_source)):
        total = 0.0
        for other in range(visits[1][visit], visits[1][visit] + visits[2][visit]):
            of_target[other] += nearness[meeting] * (odds[cell_of[meeting], 0] + _UNEXPLAINED_SHARE)
            total += nearness[meeting] * (odds[cell_of[meeting], 1] + _UNEXPLAINED_SHARE)
            meeting += 1
        of_source[visit] = 1 / total
    for other in range(targets):
        of_target[other] = 1 / of_target[other]
    meeting = 0
    for visit in range(len(of_source)):
        fold = folds[visits[0][visit]]
        for other in range(visits[1][visit], visits[1][visit] + visits[2][visit]):
            cell = cell_of[meeting]
            if row_of[cell] >= 0:
                counts[row_of[cell], 0, fold] += nearness[meeting] * odds[cell, 0] * of_target[other]
                counts[row_of[cell], 1, fold] += nearness[meeting] * odds[cell, 1] * of_source[visit]
            meeting += 1
