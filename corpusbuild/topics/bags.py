"""The training units of a topic model, as numbers."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

_MOST_WORDS = 50_000
# A word must occur in this many units, or in fewer on a corpus too small to afford it.
_RARE = 5
_UNITS_PER_REQUIRED_OCCURRENCE = 200
# Shares of the units. A word over the first is a stop word if it leads the vocabulary, and over the second in any case.
_WIDESPREAD, _EVERYWHERE = 0.1, 0.6
_WORDS_PER_STOP_WORD = 100


@dataclass(frozen=True)
class Bags:
    words: list[str]
    # Every unit's words, in the order of the text. No unit is empty.
    tokens: NDArray[np.int32]
    starts: NDArray[np.int64]

    @classmethod
    def read(cls, read_units: Callable[[], Iterable[list[str]]], words: list[str]) -> "Bags":
        ids = {word: index for index, word in enumerate(words)}
        tokens, starts = array("i"), [0]
        for unit in read_units():
            tokens.extend([ids[word] for word in unit if word in ids])
            if len(tokens) > starts[-1]:
                starts.append(len(tokens))
        return cls(words, np.asarray(tokens, dtype=np.int32), np.array(starts))

    def units(self) -> Iterator[NDArray[np.int32]]:
        return (self.tokens[start:end] for start, end in pairwise(self.starts))

    def counts(self) -> csr_matrix:
        """Return the counts as [unit, word]."""
        shape = len(self.starts) - 1, len(self.words)
        matrix = csr_matrix((np.ones(len(self.tokens), np.float32), self.tokens.copy(), self.starts.copy()), shape)
        matrix.sum_duplicates()
        return matrix


def common_words(units: Iterable[list[str]], lacks_stop_list: bool = False) -> list[str]:
    """For a language without a list of stop words, the most widespread words are taken for such."""
    occurrences: Counter[str] = Counter()
    unit_count = 0
    for words in units:
        occurrences.update(dict.fromkeys(words, 1))
        unit_count += 1
    required = min(_RARE, 2 + unit_count // _UNITS_PER_REQUIRED_OCCURRENCE)
    common = occurrences.most_common(_MOST_WORDS)
    if lacks_stop_list:
        leading = len(common) // _WORDS_PER_STOP_WORD
        most = (
            max((_WIDESPREAD if rank < leading else _EVERYWHERE) * unit_count, _RARE) for rank in range(len(common))
        )
        common = [entry for entry, limit in zip(common, most, strict=True) if entry[1] <= limit] or common
    return [word for word, count in common if count >= required] or [word for word, _ in common]
