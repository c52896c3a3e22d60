"""Learns a lexicon with IBM Model 1 in both directions, a batch of examples at a time, in bounded memory."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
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

_COLUMN = (1 << ID_BITS) - 1

# For each source token in turn: the first and the number of the target tokens that it meets.
_Visits = tuple[Ints, Ints]
# For each meeting of two tokens in turn: its cell, and how near their places are.
_Meetings = tuple[NDArray[np.uint32], Counts]


@dataclass(frozen=True)
class Example:
    fold: int
    # Token ids.
    source: Ints
    target: Ints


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


def learn(lexicon: Lexicon, examples: Iterable[Example]) -> Lexicon:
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
    def of(cls, texts: list[Ints]) -> "_Side":
        lengths = np.array([len(text) for text in texts])
        starts = np.concatenate([[0], np.cumsum(lengths)])
        examples = np.repeat(np.arange(len(texts)), lengths)
        places = (np.arange(len(examples)) - starts[examples] + 0.5) / lengths[examples]
        return cls(np.concatenate(texts), examples, places, starts)


def _with_batch(lexicon: Lexicon, batch: list[Example]) -> Tallies:
    """Add a batch's expected counts, with those of the earlier batches as the prior."""
    vocabularies = lexicon.vocabularies
    before = lexicon.tallies
    source = _Side.of([example.source for example in batch])
    target = _Side.of([example.target for example in batch])
    sizes = [len(vocabulary.ids) for vocabulary in vocabularies]
    # Going through the source tokens in order of id keeps each one's cells together, and in the processor's cache.
    order = np.argsort(source.ids, kind="stable")
    examples = source.examples[order]
    visits = target.starts[examples], np.diff(target.starts)[examples]
    meetings, cells = _meetings(visits, source.ids[order], source.places[order], target.ids, target.places, sizes[1])
    earlier = _places_in(before.cells, cells, sizes[1])
    prior = np.append(_sum_of_folds(before.counts), np.zeros((1, 2), dtype=np.float32), axis=0)[earlier]
    totals = [np.pad(old, ((0, size - len(old)), (0, 0))) for old, size in zip(before.totals, sizes, strict=True)]
    rarities = tuple(1 / side.frequencies(np.arange(size)) for side, size in zip(vocabularies, sizes, strict=True))
    earlier_totals = [old.sum(axis=1) + _SMOOTHING for old in totals]

    counts = np.zeros((len(cells), 2), dtype=np.float32)
    gave = tuple(np.zeros(size) for size in sizes)
    for _ in range(_ITERATIONS):
        scales = tuple(1 / (new + old) for new, old in zip(gave, earlier_totals, strict=True))
        odds = _odds(counts, prior, cells, rarities, scales)
        shares = _expect(visits, meetings, odds, len(target.ids), counts)
        gave = _given(counts, cells, *sizes)

    # Once more by fold, for the cells that are worth keeping. The others add to their two tokens' totals only.
    kept = (np.maximum(counts[:, 0], counts[:, 1]) > _SMALLEST_COUNT) | (earlier >= 0)
    folds = np.array([example.fold for example in batch])
    by_fold = np.zeros((kept.sum(), 2, FOLDS + 1), dtype=np.float32)
    _count_by_fold(visits, meetings, odds, shares, folds[examples], np.where(kept, np.cumsum(kept) - 1, -1), by_fold)
    for side, side_totals, side_gave in zip((source, target), totals, gave, strict=True):
        slots = side.ids * (FOLDS + 1) + folds[side.examples]
        occurrences = np.bincount(slots, minlength=side_totals.size).reshape(side_totals.shape)
        side_totals += occurrences * (side_gave / occurrences.sum(axis=1).clip(min=1))[:, None]
    return _merged(before, cells[kept], earlier[kept], by_fold, (totals[0], totals[1]))


def _sum_of_folds(counts: Counts) -> Counts:
    # Several times as fast as `sum` along so short an axis.
    return np.einsum("cdf->cd", counts)


def _merged(before: Tallies, cells: Ints, earlier: Ints, counts: Counts, totals: tuple[Counts, Counts]) -> Tallies:
    """`earlier` has each cell's place in `before`, or -1."""
    is_new = earlier < 0
    merged = np.concatenate([before.counts, counts[is_new]])
    merged[earlier[~is_new]] += counts[~is_new]
    cells = np.concatenate([before.cells, cells[is_new]])
    order = np.argsort(cells, kind="stable")
    if len(cells) > _MOST_CELLS:
        order = order[np.sort(np.argsort(-_sum_of_folds(merged).sum(axis=1)[order], kind="stable")[:_MOST_CELLS])]
    return Tallies(cells[order], merged[order], totals)


@compiled
def _meetings(
    visits: _Visits, source_ids: Ints, source_places: Floats, target_ids: Ints, target_places: Floats, width: int
) -> tuple[_Meetings, Ints]:
    """Return the meetings, and their cells. A source token's cells lie together."""
    cell_of = np.empty(visits[1].sum(), dtype=np.uint32)
    nearness = np.empty(len(cell_of), dtype=np.float32)
    cells = np.empty(len(cell_of), dtype=np.int64)
    latest = np.full(width, -1, dtype=np.int32)
    meeting = count = first_of_row = 0
    for visit in range(len(source_ids)):
        if visit and source_ids[visit] != source_ids[visit - 1]:
            first_of_row = count
        for other in range(visits[0][visit], visits[0][visit] + visits[1][visit]):
            column = target_ids[other]
            if latest[column] < first_of_row:
                cells[count], latest[column] = source_ids[visit] << ID_BITS | column, count
                count += 1
            cell_of[meeting] = latest[column]
            distance = np.float32(1 + _DIAGONAL * abs(source_places[visit] - target_places[other]))
            nearness[meeting] = np.float32(1) / (distance * distance)
            meeting += 1
    return (cell_of, nearness), cells[:count]


@compiled
def _places_in(known: Ints, cells: Ints, width: int) -> Ints:
    """Return each cell's place among the known ones, or -1. Both are in the order of their source tokens."""
    places = np.empty(len(cells), dtype=np.int64)
    latest = np.full(width, -1, dtype=np.int32)
    at = first_of_row = 0
    for cell in range(len(cells)):
        row = cells[cell] >> ID_BITS
        if not cell or row != cells[cell - 1] >> ID_BITS:
            while at < len(known) and known[at] >> ID_BITS < row:
                at += 1
            first_of_row = at
            while at < len(known) and known[at] >> ID_BITS == row:
                latest[known[at] & _COLUMN] = at
                at += 1
        place = latest[cells[cell] & _COLUMN]
        places[cell] = place if place >= first_of_row else -1
    return places


@compiled
def _odds(
    counts: Counts, prior: Counts, cells: Ints, rarities: tuple[Floats, ...], scales: tuple[Floats, ...]
) -> Counts:
    """Return P(generated token | given token) over its chance, as [cell, direction]."""
    odds = np.empty((len(cells), 2), dtype=np.float32)
    for cell in range(len(cells)):
        row, column = np.uint64(cells[cell] >> ID_BITS), np.uint64(cells[cell] & _COLUMN)
        odds[cell, 0] = ((counts[cell, 0] + prior[cell, 0]) * rarities[1][column] + _SMOOTHING) * scales[0][row]
        odds[cell, 1] = ((counts[cell, 1] + prior[cell, 1]) * rarities[0][row] + _SMOOTHING) * scales[1][column]
    return odds


@compiled
def _given(counts: Counts, cells: Ints, sources: int, targets: int) -> tuple[Floats, Floats]:
    """Return all that each token of either side gave rise to."""
    by_source, by_target = np.zeros(sources), np.zeros(targets)
    for cell in range(len(cells)):
        by_source[np.uint64(cells[cell] >> ID_BITS)] += counts[cell, 0]
        by_target[np.uint64(cells[cell] & _COLUMN)] += counts[cell, 1]
    return by_source, by_target


@compiled
def _expect(visits: _Visits, meetings: _Meetings, odds: Counts, targets: int, counts: Counts) -> tuple[Counts, Counts]:
    """This is the E-step: each token is shared out among the tokens of the other side, and chance.

    Fill `counts`, and return the factor that makes each source and each target token's shares sum to one.
    """
    cell_of, nearness = meetings
    # Flat arrays and unsigned indices halve the time of these loops.
    flat_odds, flat_counts, one, two = odds.ravel(), counts.ravel(), np.uint64(1), np.uint64(2)
    unexplained = np.float32(_UNEXPLAINED_SHARE)
    of_source, of_target = np.empty(len(visits[0]), dtype=np.float32), np.zeros(targets, dtype=np.float32)
    meeting = np.uint64(0)
    for visit in range(len(of_source)):
        first, total = np.uint64(visits[0][visit]), np.float32(0)
        for other in range(first, first + np.uint64(visits[1][visit])):
            cell, near = two * cell_of[meeting], nearness[meeting]
            of_target[other] += near * (flat_odds[cell] + unexplained)
            total += near * (flat_odds[cell + one] + unexplained)
            meeting += one
        of_source[visit] = 1 / total
    of_target = np.float32(1) / of_target
    flat_counts[:] = 0
    meeting = np.uint64(0)
    for visit in range(len(of_source)):
        first, own = np.uint64(visits[0][visit]), of_source[visit]
        for other in range(first, first + np.uint64(visits[1][visit])):
            cell, near = two * cell_of[meeting], nearness[meeting]
            flat_counts[cell] += near * of_target[other]
            flat_counts[cell + one] += near * own
            meeting += one
    flat_counts *= flat_odds
    return of_source, of_target


@compiled
def _count_by_fold(
    visits: _Visits,
    meetings: _Meetings,
    odds: Counts,
    shares: tuple[Counts, Counts],
    folds: Ints,
    row_of: Ints,
    counts: Counts,
) -> None:
    cell_of, nearness = meetings
    meeting = 0
    for visit in range(len(folds)):
        for other in range(visits[0][visit], visits[0][visit] + visits[1][visit]):
            cell = cell_of[meeting]
            if row_of[cell] >= 0:
                counts[row_of[cell], 0, folds[visit]] += nearness[meeting] * odds[cell, 0] * shares[1][other]
                counts[row_of[cell], 1, folds[visit]] += nearness[meeting] * odds[cell, 1] * shares[0][visit]
            meeting += 1
