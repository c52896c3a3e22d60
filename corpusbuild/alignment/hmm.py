"""The probability of each possible bead, given the evidence for all of them.

A hidden Markov model reads one document in order. Each sentence is left alone or opens a bead, which usually lies
just after the last bead in the other document, but may lie anywhere. That allows for gaps and for text that has moved.
"""

from dataclasses import dataclass

import numpy as np

from corpusbuild.alignment.runs import LONGEST_RUN, Floats, Ints, Runs, compiled

# How common a bead is, by its sentences on the shorter and on the longer side.
_SHAPE_SHARES = {
    (1, 1): 0.74,
    (1, 2): 0.09,
    (1, 3): 0.018,
    (1, 4): 0.006,
    (1, 5): 0.002,
    (2, 2): 0.016,
    (2, 3): 0.004,
    (2, 4): 0.001,
    (3, 3): 0.001,
}
SHAPES = sorted({*_SHAPE_SHARES, *(shape[::-1] for shape in _SHAPE_SHARES)})

# After a bead, and after a lone sentence: a lone sentence, or a bead that lies next, a little later, or anywhere.
# These are counts, to which each pair of documents adds its own.
_USUAL_MOVES = np.array([[0.8, 4.0, 0.6, 0.1], [1.6, 0.6, 0.3, 0.15]])
_USUAL_SHAPES = 30 * np.array(
    [[_SHAPE_SHARES.get((min(a, b), max(a, b)), 0.0) for b in range(LONGEST_RUN + 1)] for a in range(LONGEST_RUN + 1)]
)
_SKIP_DECAY = 0.6
_LARGEST_EVIDENCE = 300.0
# Keeps decaying sums out of the denormal range, where arithmetic is a hundred times slower.
_TINY = 1e-150


@dataclass(frozen=True)
class Priors:
    """How often one pair of documents has gaps, jumps and each shape of bead."""

    moves: Floats
    shapes: Floats

    @classmethod
    def of(cls, moves: Floats | float = 0.0, shapes: Floats | float = 0.0) -> "Priors":
        moves, shapes = _USUAL_MOVES + moves, _USUAL_SHAPES + shapes
        return cls(moves / moves.sum(axis=1, keepdims=True), shapes / shapes.sum())


@dataclass(frozen=True)
class Reading:
    posteriors: Floats
    log_likelihood: float
    # What this reading suggests for the next.
    priors: Priors


def read(runs: Runs, evidence: Floats, size: tuple[int, int], priors: Priors) -> Reading:
    """Read the source in order. `evidence` is each bead's log likelihood ratio, translation against chance."""
    source, target = runs.source, runs.target
    weights = np.exp(np.minimum(evidence, _LARGEST_EVIDENCE)) * priors.shapes[source.count, target.count]
    ends = source.first + source.count
    by_end = np.argsort(ends, kind="stable")
    bounds = np.searchsorted(ends[by_end], np.arange(size[0] + 2))
    posteriors, moves, log_likelihood = _forward_backward(
        source.first, target.first, target.first + target.count, weights, by_end, bounds, size[1], priors.moves
    )
    shapes = np.bincount(source.count * (LONGEST_RUN + 1) + target.count, posteriors, _USUAL_SHAPES.size)
    return Reading(posteriors, log_likelihood, Priors.of(moves, shapes.astype(float).reshape(_USUAL_SHAPES.shape)))


def read_both_ways(runs: Runs, evidence: Floats, size: tuple[int, int], passes: int) -> list[Reading]:
    """Priors are estimated along the way, so that unrelated documents come to expect no beads."""
    readings = []
    for oriented_runs, oriented_size in ((runs, size), (runs.mirrored, size[::-1])):
        reading = read(oriented_runs, evidence, oriented_size, Priors.of())
        for _ in range(passes - 1):
            reading = read(oriented_runs, evidence, oriented_size, reading.priors)
        readings.append(reading)
    return readings


@compiled
def _forward_backward(
    firsts: Ints, opens: Ints, closes: Ints, weights: Floats, by_end: Ints, bounds: Ints, m: int, moves: Floats
) -> tuple[Floats, Floats, float]:
    """A state is (sentences read, whether the last was left alone, where the last bead ended on the other side)."""
    n = len(bounds) - 2
    reach = np.zeros((n + 1, 2, m + 1))
    opening = np.zeros((n + 1, m + 1))
    # Each row of `reach` sums to one; this is the log of all that it has been divided by.
    log_scale = np.zeros(n + 1)
    reach[0, 0, 0] = 1.0
    after_bead = 1.0
    for i in range(n):
        anywhere = (moves[0, 3] * after_bead + moves[1, 3] * (1 - after_bead)) / m
        skipping = total = 0.0
        for j in range(m + 1):
            bead, lone = reach[i, 0, j], reach[i, 1, j]
            opening[i, j] = moves[0, 1] * bead + moves[1, 1] * lone + (1 - _SKIP_DECAY) * skipping + anywhere
            skipping = skipping * _SKIP_DECAY + (moves[0, 2] * bead + moves[1, 2] * lone + _TINY)
            reach[i + 1, 1, j] = moves[0, 0] * bead + moves[1, 0] * lone + _TINY
            total += reach[i + 1, 1, j]
        after_bead = 0.0
        for place in range(bounds[i + 1], bounds[i + 2]):
            k = by_end[place]
            mass = np.exp(log_scale[firsts[k]] - log_scale[i]) * opening[firsts[k], opens[k]] * weights[k]
            reach[i + 1, 0, closes[k]] += mass
            after_bead += mass
        total += after_bead
        after_bead /= total
        for j in range(m + 1):
            reach[i + 1, 0, j] /= total
            reach[i + 1, 1, j] /= total
        log_scale[i + 1] = log_scale[i] + np.log(total)

    # `rest` is for the row in hand. `onward` gathers, for each place, the beads that open there and all after them.
    rest = np.zeros((2, m + 1))
    onward = np.zeros((n + 1, m + 1))
    for j in range(m + 1):
        rest[0, j] = rest[1, j] = 1.0
    posteriors = np.zeros(len(weights))
    counts = np.zeros((2, 4))
    for i in range(n - 1, -1, -1):
        for place in range(bounds[i + 1], bounds[i + 2]):
            k = by_end[place]
            value = np.exp(log_scale[firsts[k]] - log_scale[i + 1]) * weights[k] * rest[0, closes[k]]
            onward[firsts[k], opens[k]] += value
            posteriors[k] = opening[firsts[k], opens[k]] * value
        anywhere = skipping = 0.0
        for j in range(m):
            anywhere += onward[i, j] / m
        rescale = np.exp(log_scale[i] - log_scale[i + 1])
        for j in range(m, -1, -1):
            ways = (rescale * rest[1, j], onward[i, j], (1 - _SKIP_DECAY) * skipping, anywhere)
            skipping = skipping * _SKIP_DECAY + (onward[i, j] + _TINY)
            for state in range(2):
                rest[state, j] = 0.0
                for move in range(4):
                    value = moves[state, move] * ways[move]
                    rest[state, j] += value
                    counts[state, move] += reach[i, state, j] * value
    return posteriors, counts, log_scale[n]
