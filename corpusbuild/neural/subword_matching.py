"""Greedy matching of two texts' subwords by their vectors, as in BERTScore."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class BestMatches(NamedTuple):
    """Each array has a value for each subword of one text."""

    cosines: NDArray[np.float32]
    # Whether it is also the best match of its own best match.
    is_mutual: NDArray[np.bool_]
    # Where the match lies in the other text, from 0 to 1.
    places: NDArray[np.float64]


def best_matches(first: NDArray[Any], second: NDArray[Any]) -> list[BestMatches]:
    """Match in both directions. Each text is its unit vectors, as [subword, dimension]."""
    cosines = first.astype(np.float32) @ second.astype(np.float32).T
    matches = []
    for table in (cosines, cosines.T):
        best = table.argmax(axis=1)
        is_mutual = table.argmax(axis=0)[best] == np.arange(len(table))
        matches.append(BestMatches(table.max(axis=1), is_mutual, best / table.shape[1]))
    return matches
