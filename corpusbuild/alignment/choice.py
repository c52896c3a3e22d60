"""Picks, from beads that overlap, those that promise the best F1."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpusbuild.alignment.runs import Floats, Ints, Runs

_SMALLEST_POSTERIOR = 0.02
# What it costs to propose a bead that may be wrong: half of the F1 that is to be expected.
_BEAD_COST = 0.45


def choose(runs: Runs, posteriors: Floats, size: tuple[int, int], one_to_one: bool = False) -> Ints:
    """Return the indices of the chosen beads, in source order.

    A lone sentence is worth half its posterior: it adds to precision, not to recall.
    """
    sides = list(zip((runs.source, runs.target), size, strict=True))
    worth = posteriors - _BEAD_COST
    for run, count in sides:
        worth -= run.sum((1 - run.spread(posteriors, count)).clip(min=0) / 2 - _BEAD_COST)
    chosen = (worth > 0) & (posteriors >= _SMALLEST_POSTERIOR) & ((runs.sentences == 2) | (not one_to_one))
    has_rival = sum(run.sum(run.spread(chosen.astype(float), count) > 1.5) for run, count in sides) > 0
    if (disputed := np.flatnonzero(chosen & has_rival)).size:
        chosen[disputed] = _best_packing(runs[disputed], worth[disputed], size)
    indices = np.flatnonzero(chosen)
    return indices[np.argsort(runs.source.first[indices])]


def _best_packing(runs: Runs, worth: Floats, size: tuple[int, int]) -> NDArray[np.bool_]:
    from scipy.optimize import Bounds, LinearConstraint, milp

    held = [(*bead.source, *(size[0] + index for index in bead.target)) for bead in runs.beads(worth)]
    starts = np.concatenate([[0], np.cumsum(runs.sentences)])
    holds = sparse.csc_array((np.ones(starts[-1]), np.concatenate(held), starts), shape=(sum(size), len(runs)))
    problem = partial(milp, -worth, constraints=LinearConstraint(holds, 0, 1), bounds=Bounds(0, 1))
    # The solution in fractions is far quicker to find, and nearly always whole.
    shares = problem().x
    return (shares if np.allclose(shares, shares.round()) else problem(integrality=1).x) > 0.5
