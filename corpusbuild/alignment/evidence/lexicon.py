"""A bilingual lexicon: how often each token gave rise to each token of the other language."""

import zlib
from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.runs import Floats, Ints

# A sentence is scored without the counts of its own fold, or the aligner's mistakes would confirm themselves.
FOLDS = 8
# Folds are dealt out in blocks of sentences, so that one long document can teach itself.
_BLOCK = 16
# Taken off every count, since a pair of tokens that met once may have met by chance.
_DISCOUNT = 0.3
# In a shorter text every word would pass for a common one, and its match for chance.
_FEWEST_TOKENS = 1000

# A common word has thousands of rarer partners. They are left to chance, since they cost much time and tell nothing.
_RAREST_TRANSLATION = 0.002

ID_BITS = 32
Counts = NDArray[np.float32]


def fold_of(document_name: str, places: Ints) -> Ints:
    return (zlib.crc32(document_name.encode(errors="replace")) + places // _BLOCK) % FOLDS


class Vocabulary:
    """Token frequencies over aligned and unaligned sentences alike. Id 0 stands for every unknown token."""

    def __init__(self, counts: Counter[str]) -> None:
        self.ids = {token: index for index, token in enumerate(["", *sorted(counts)])}
        smoothed = np.array([counts[token] for token in self.ids]) + 0.5
        self.shares = smoothed / max(smoothed.sum(), _FEWEST_TOKENS)

    @classmethod
    def restored(cls, tokens: Iterable[str], shares: Floats) -> "Vocabulary":
        vocabulary = cls(Counter())
        vocabulary.admit(tokens)
        vocabulary.shares = shares
        return vocabulary

    def encode(self, tokens: Iterable[str]) -> Ints:
        return np.fromiter(map(self.ids.get, tokens, repeat(0)), dtype=np.int64)

    def admit(self, tokens: Iterable[str]) -> Ints:
        """Encode the tokens, and give ids to those that are new. They count as rare as unknown ones."""
        return np.array([self.ids.setdefault(token, len(self.ids)) for token in tokens], dtype=np.int64)

    def copy(self) -> "Vocabulary":
        twin = copy(self)
        twin.ids = dict(self.ids)
        return twin

    def frequencies(self, ids: Ints) -> Floats:
        return self.shares[np.where(ids < len(self.shares), ids, 0)]


@dataclass(frozen=True)
class Table:
    """One direction, as compressed rows. The last axis is the fold that is left out."""

    starts: Ints
    made: Ints
    counts: Counts
    # For each given token: all that it gave, the part of that which the lexicon lists, and the part in `counts`.
    totals: Counts
    listed: Counts
    searched: Counts

    @classmethod
    def of(cls, given: Ints, made: Ints, by_fold: Counts, totals: Counts, size: int) -> "Table":
        counts = np.maximum(_without_each_fold(by_fold) - _DISCOUNT, 0)
        useful = np.flatnonzero(counts.any(axis=1))
        order = useful[np.argsort(given[useful], kind="stable")]
        given, counts = given[order], counts[order]
        listed = _by_token(given, counts, size)
        # The totals' shares by fold are estimates, and must not fall under what is listed.
        totals = np.maximum(np.pad(_without_each_fold(totals), ((0, size - len(totals)), (0, 0))), listed)
        is_likely = counts.sum(axis=1) >= _RAREST_TRANSLATION * totals.sum(axis=1)[given]
        given, made, counts = given[is_likely], made[order[is_likely]], counts[is_likely]
        starts = np.searchsorted(given, np.arange(size + 1))
        return cls(starts, made, counts, totals, listed, _by_token(given, counts, size))

    @property
    def sharpness(self) -> float:
        commonest = np.zeros(len(self.totals))
        np.maximum.at(commonest, np.repeat(np.arange(len(commonest)), np.diff(self.starts)), self.counts[:, 0])
        return float(commonest.sum() / (self.totals[:, 0].sum() + 1))


def _by_token(given: Ints, counts: Counts, size: int) -> Counts:
    return np.stack([np.bincount(given, column, size) for column in counts.T], axis=1).astype(np.float32)


def _without_each_fold(by_fold: Counts) -> Counts:
    return by_fold.sum(axis=1, keepdims=True) - by_fold[:, :FOLDS]


@dataclass(frozen=True)
class Tallies:
    """Expected counts by fold. After the folds comes a column for a dictionary's entries, which is never left out."""

    # Sorted; a source id in the high bits, a target id in the low.
    cells: Ints
    # [cell, direction, fold]
    counts: Counts
    # [token, fold] for each side, pruned cells included.
    totals: tuple[Counts, Counts]

    @property
    def ids(self) -> tuple[Ints, Ints]:
        return np.divmod(self.cells, 1 << ID_BITS)


@dataclass(frozen=True)
class Lexicon:
    vocabularies: tuple[Vocabulary, Vocabulary]
    tallies: Tallies

    @cached_property
    def tables(self) -> list[Table]:
        ids = self.tallies.ids
        counts = self.tallies.counts
        totals = self.tallies.totals
        return [
            Table.of(ids[side], ids[1 - side], counts[:, side], totals[side], len(self.vocabularies[side].ids))
            for side in (0, 1)
        ]

    @cached_property
    def sharpness(self) -> float:
        """Return how often a token was given its commonest translation, as a share of all tokens met.

        It grows with the corpus, but stays low between languages that do not translate word by word.
        """
        return float(np.mean([table.sharpness for table in self.tables]))
