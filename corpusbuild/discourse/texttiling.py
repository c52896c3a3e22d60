"""TextTiling (Hearst 1997), scored at the only places where a cut is allowed: between passages."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from corpusbuild.discourse.prose import Prose
from corpusbuild.languages.words import content_words, token_count

# On each side of a gap.
_BLOCK_TOKENS = 120
_SHORTEST_TOKENS = 110


def tiles(passages: Sequence[str], language: str, budget: int) -> list[int]:
    """Return the passages that open a paragraph. Only a single passage is ever over the budget."""
    if len(passages) < 2:
        return [0]
    places = _places(passages)
    depths = _depths(_similarities(passages, language, places))
    shortest = min(_SHORTEST_TOKENS, budget // 2)
    # Hearst's liberal cut-off.
    deep = (depths > 0) & (depths >= depths.mean() - depths.std() / 2)
    starts, waiting = [], [(0, len(passages))]
    while waiting:
        first, end = waiting.pop()
        gaps = np.arange(first + 1, end)
        room = np.minimum(places[gaps] - places[first], places[end] - places[gaps])
        is_over = places[end] - places[first] > budget
        allowed = gaps[(room >= min(shortest, room.max(initial=0))) if is_over else (room >= shortest) & deep[gaps - 1]]
        if len(allowed):
            # Of equally deep gaps, the one nearest the middle.
            cut = int(allowed[np.lexsort((room[allowed - first - 1], depths[allowed - 1]))[-1]])
            waiting += [(cut, end), (first, cut)]
        else:
            starts.append(first)
    return starts


def fixed_lengths(passages: Sequence[str], language: str, budget: int) -> list[int]:
    """Cut after as many passages as fit, whatever they say."""
    places, starts = _places(passages), [0]
    for index in range(1, len(passages)):
        if places[index + 1] - places[starts[-1]] > budget:
            starts.append(index)
    return starts


def within_budget(sentences: Sequence[str], language: str, budget: int) -> list[Prose]:
    """Keep an author's paragraph whole, unless it is too long."""
    sentences = [sentence.strip() for sentence in sentences if sentence.strip()]
    starts = tiles(sentences, language, budget) if sum(map(token_count, sentences)) > budget else [0]
    return [Prose.of(sentences[tile], language) for tile in ranges(starts, len(sentences)) if sentences]


def ranges(starts: Sequence[int], count: int) -> list[slice]:
    return [slice(*ends) for ends in pairwise([*starts, count])]


def _places(passages: Sequence[str]) -> NDArray[np.int64]:
    return np.cumsum([0, *(max(token_count(passage), 1) for passage in passages)])


def _similarities(passages: Sequence[str], language: str, places: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return for each gap the cosine between the words before it and those after it."""
    ids: dict[str, int] = {}
    words = [[ids.setdefault(word, len(ids)) for word in content_words(passage, language)] for passage in passages]
    counts = _rows(words, len(ids) + 1)
    gaps = np.arange(1, len(passages))
    firsts = np.maximum(places.searchsorted(places[gaps] - _BLOCK_TOKENS, "right") - 1, 0)
    ends = np.minimum(places.searchsorted(places[gaps] + _BLOCK_TOKENS), len(passages))
    before, after = (
        _rows(list(map(range, *sides)), len(passages)) @ counts for sides in ((firsts, gaps), (gaps, ends))
    )

    def dot(left: csr_matrix, right: csr_matrix) -> NDArray[np.float64]:
        return np.asarray(left.multiply(right).sum(axis=1)).ravel()

    return dot(before, after) / np.sqrt(np.maximum(dot(before, before) * dot(after, after), 1))


def _rows(members: Sequence[Sequence[int]], width: int) -> csr_matrix:
    columns = np.array([column for row in members for column in row], dtype=np.int64)
    return csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, members)])), (len(members), width))


def _depths(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return how far each gap lies below the peaks on its two sides."""

    def peaks(values: list[float]) -> list[float]:
        found = values[:1]
        for before, value in pairwise(values):
            found.append(found[-1] if before >= value else value)
        return found

    return np.array(peaks(scores.tolist())) + np.array(peaks(scores[::-1].tolist())[::-1]) - 2 * scores
