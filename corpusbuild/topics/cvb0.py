"""Refines a Gibbs sample by collapsed variational Bayes (CVB0; Asuncion et al. 2009), with the same priors.

A sample is noisy. These steps improve the topics more than sampling for three times as long.
"""

from collections.abc import Iterator
from itertools import pairwise

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

_STEPS = 70
# Each word of a unit has a share for every topic. Units are refined in blocks that have about this many in all.
BLOCK_SHARES = 40_000_000

Matrix = NDArray[np.float32]
Indices = NDArray[np.int32]


def refine(counts: csr_matrix, unit_weights: Matrix, word_weights: Matrix, alpha: float, beta: float) -> Matrix:
    """Refine the weights [word, topic], from counts [unit, word] and weights [unit, topic]."""
    probabilities, word_counts = word_weights / word_weights.sum(axis=0), np.zeros_like(word_weights)
    for block, shares in _blocks(counts, unit_weights, probabilities):
        word_counts += _summing(block).T @ shares
    for block, shares in _blocks(counts, unit_weights, probabilities):
        unit_counts = csr_matrix((block.data, np.arange(block.nnz), block.indptr)) @ shares
        for _ in range(_STEPS):
            scales = 1 / (word_counts.clip(min=0).sum(axis=0) + len(word_counts) * np.float32(beta))
            entries = block.indptr, block.indices, block.data
            _step(*entries, shares, unit_counts, word_counts, scales, np.float32(alpha), np.float32(beta))
    return word_counts.clip(min=0) + np.float32(beta)


def _blocks(counts: csr_matrix, unit_weights: Matrix, probabilities: Matrix) -> Iterator[tuple[csr_matrix, Matrix]]:
    """Yield runs of units, with the shares that the sample gives their entries, as [entry, topic]."""
    marks = np.arange(0, counts.nnz, max(BLOCK_SHARES // probabilities.shape[1], 1))
    for start, end in pairwise(np.unique([*counts.indptr.searchsorted(marks), counts.shape[0]])):
        block = counts[start:end]
        shares = probabilities[block.indices]
        for weights, (first, last) in zip(unit_weights[start:end], pairwise(block.indptr), strict=True):
            shares[first:last] *= weights
        shares /= shares.sum(axis=1, keepdims=True)
        yield block, shares


def _summing(block: csr_matrix) -> csr_matrix:
    """Return the matrix [entry, word] that sums the entries of each word."""
    return csr_matrix((block.data, block.indices, np.arange(block.nnz + 1)), (block.nnz, block.shape[1]))


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _step(
    starts: Indices,
    words: Indices,
    counts: Matrix,
    shares: Matrix,
    unit_counts: Matrix,
    word_counts: Matrix,
    scales: Matrix,
    alpha: np.float32,
    beta: np.float32,
) -> None:
    """Share each word out anew by the counts of all the others, and keep the counts in step."""
    weights, zero = np.zeros_like(scales), np.float32(0)
    for unit in range(len(unit_counts)):
        for entry in range(starts[unit], starts[unit + 1]):
            word, count, total = words[entry], counts[entry], zero
            for topic in range(len(scales)):
                in_unit = max(unit_counts[unit, topic] - shares[entry, topic], zero) + alpha
                of_word = max(word_counts[word, topic] - shares[entry, topic], zero) + beta
                weights[topic] = in_unit * of_word * scales[topic]
                total += weights[topic]
            scale = np.float32(1) / total
            for topic in range(len(scales)):
                change = count * (weights[topic] * scale - shares[entry, topic])
                shares[entry, topic] = weights[topic] * scale
                unit_counts[unit, topic] += change
                word_counts[word, topic] += change
