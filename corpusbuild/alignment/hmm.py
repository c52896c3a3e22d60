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
    columns = runs.source.first, runs.source.count, runs.target.first, runs.target.count
    likelihoods = np.exp(np.minimum(evidence, _LARGEST_EVIDENCE))
    posteriors, moves, shapes, log_likelihood = _forward_backward(
        columns, likelihoods, size, priors.moves, priors.shapes
    )
    return Reading(posteriors, log_likelihood, Priors.of(moves, shapes))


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
def _by_end(firsts: Ints, counts: Ints, n: int) -> tuple[Ints, Ints]:
    """Return the beads in the order of their last sentences, and where those of each sentence begin."""
    bounds = np.zeros(n + 2, dtype=np.int64)
    for bead in range(len(firsts)):
        bounds[firsts[bead] + counts[bead] + 1] += 1
    bounds = np.cumsum(bounds)
    order = np.empty(len(firsts), dtype=np.int64)
    for bead in range(len(firsts)):
        end = firsts[bead] + counts[bead]
        order[bounds[end]] = bead
        bounds[end] += 1
    return order, bounds


@compiled
def _forward_backward(
    runs: tuple[Ints, Ints, Ints, Ints], likelihoods: Floats, size: tuple[int, int], moves: Floats, shapes: Floats
) -> tuple[Floats, Floats, Floats, float]:
    """A state is (sentences read, whether the last was left alone, where the last bead ended on the other side).

    Return the posteriors, the expected counts of the moves and of the shapes, and the log likelihood.
    """
    firsts, counts, opens, widths = runs
    n, m = size
    by_end, bounds = _by_end(firsts, counts, n)
    (bead_lone, bead_next, bead_later, bead_far), (lone_lone, lone_next, lone_later, lone_far) = moves[0], moves[1]
    after_bead, after_lone = np.zeros((n + 1, m + 1)), np.empty((n + 1, m + 1))
    opening = np.empty((n, m + 1))
    # Row i of both states sums to one when it is multiplied by scales[i].
    scales = np.ones(n + 1)
    # [i, k]: the product of the scales of the k rows up to i.
    spans = np.ones((n + 1, LONGEST_RUN + 1))
    posteriors = np.empty(len(likelihoods))
    after_bead[0, 0], after_lone[0] = 1.0, 0.0
    bead_share = 1.0
    for i in range(n):
        anywhere = (bead_far * bead_share + lone_far * (1 - bead_share)) / m
        scale, skipping, total = scales[i], 0.0, 0.0
        for j in range(m + 1):
            bead, lone = after_bead[i, j] * scale, after_lone[i, j] * scale
            opening[i, j] = bead_next * bead + lone_next * lone + (1 - _SKIP_DECAY) * skipping + anywhere
            skipping = skipping * _SKIP_DECAY + (bead_later * bead + lone_later * lone + _TINY)
            after_lone[i + 1, j] = left = bead_lone * bead + lone_lone * lone + _TINY
            total += left
        bead_share = 0.0
        for place in range(bounds[i], bounds[i + 1]):
            k = by_end[place]
            # Until the way back, it holds the probability of all that leads to the bead.
            posteriors[k] = opening[firsts[k], opens[k]]
            mass = spans[i, counts[k] - 1] * posteriors[k] * likelihoods[k] * shapes[counts[k], widths[k]]
            after_bead[i + 1, opens[k] + widths[k]] += mass
            bead_share += mass
        scales[i + 1] = 1 / (total + bead_share)
        bead_share *= scales[i + 1]
        for rows in range(LONGEST_RUN):
            spans[i + 1, rows + 1] = spans[i, rows] * scales[i + 1]

    # The rest is for the row in hand. `onward` gathers, for each place, the beads that open there and all after them.
    bead_rest, lone_rest = np.ones(m + 1), np.ones(m + 1)
    onward = opening
    onward[:] = 0.0
    move_counts, shape_counts = np.zeros((2, 4)), np.zeros(shapes.shape)
    for i in range(n - 1, -1, -1):
        for place in range(bounds[i], bounds[i + 1]):
            k = by_end[place]
            weight = likelihoods[k] * shapes[counts[k], widths[k]]
            value = spans[i + 1, counts[k]] * weight * bead_rest[opens[k] + widths[k]]
            onward[firsts[k], opens[k]] += value
            posteriors[k] *= value
            shape_counts[counts[k], widths[k]] += posteriors[k]
        far, skipping, rescale = onward[i].sum() / m, 0.0, scales[i + 1]
        # The expected moves, as scalars that stay in registers: after a bead, and after a lone sentence.
        b0 = b1 = b2 = b3 = l0 = l1 = l2 = l3 = 0.0
        for step in range(m + 1):
            at = np.uint64(m - step)
            left, following, later = rescale * lone_rest[at], onward[i, at], (1 - _SKIP_DECAY) * skipping
            skipping = skipping * _SKIP_DECAY + (following + _TINY)
            bead_rest[at] = bead_lone * left + bead_next * following + bead_later * later + bead_far * far
            lone_rest[at] = lone_lone * left + lone_next * following + lone_later * later + lone_far * far
            bead, lone = after_bead[i, at], after_lone[i, at]
            b0, b1, b2, b3 = b0 + bead * left, b1 + bead * following, b2 + bead * later, b3 + bead
            l0, l1, l2, l3 = l0 + lone * left, l1 + lone * following, l2 + lone * later, l3 + lone
        for move, total in enumerate((b0, b1, b2, b3 * far, l0, l1, l2, l3 * far)):
            move_counts[move // 4, move % 4] += scales[i] * total
    return posteriors, move_counts * moves, shape_counts, -np.log(scales).sum()
