"""From evidence to beads: a rough pass over everything, then all shapes and all evidence where it found something."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import Bead, DocumentPair, Line, stretches, without_overlaps
from corpusbuild.alignment.choice import choose
from corpusbuild.alignment.hmm import SHAPES, read_both_ways
from corpusbuild.alignment.runs import SIMPLEST_SHAPES, Features, Floats, Ints, Run, Runs
from corpusbuild.alignment.weights import Weights, probability, weigh

# Log likelihood ratios under which a bead is left out: of the rough pass, and of the search.
_UNLIKELY, _HOPELESS = -5.0, -10.0
_WORTH_A_LOOK = 0.004
_WORTH_VERIFYING = 0.02
_REACH = 1
_ROUGH_PASSES, _PASSES = 2, 3


class Evidence(Protocol):
    """About one pair of documents."""

    def plausible(self, runs: Runs) -> NDArray[np.bool_]: ...

    def rough(self, runs: Runs) -> Floats:
        """Return a quick log likelihood ratio of translation against chance."""

    def rough_grid(self) -> NDArray[np.float32]:
        """Return `rough` for `Runs.grid`, with minus infinity for the beads that are not plausible."""

    def features(self, runs: Runs) -> Features: ...


EvidenceFor = Callable[[DocumentPair], Evidence]


@dataclass(frozen=True)
class Lattice:
    """The beads that are still in the running."""

    size: tuple[int, int]
    runs: Runs
    features: Features

    def __getitem__(self, chosen: NDArray[np.bool_] | Ints) -> "Lattice":
        return replace(self, runs=self.runs[chosen], features={k: v[chosen] for k, v in self.features.items()})

    def posteriors(self, weights: Weights) -> Floats:
        """Either reading may use a sentence of the other document twice; both together do not."""
        forward, backward = read_both_ways(self.runs, weigh(self.features, weights), self.size, _PASSES)
        return np.sqrt(forward.posteriors * backward.posteriors).clip(max=1)


def _rough_pass(pair: DocumentPair, evidence: Evidence) -> tuple[Runs, Floats, Floats]:
    """Return the simplest beads anywhere, and their posteriors in either reading."""
    grid = evidence.rough_grid()
    is_likely = grid > _UNLIKELY
    is_likely[1] &= np.diff(stretches(pair.target), append=-1) == 0
    is_likely[2] &= np.diff(stretches(pair.source), append=-1)[:, None] == 0
    cells = np.flatnonzero(is_likely)
    shapes, i, j = np.unravel_index(cells, grid.shape)
    source_counts, target_counts = np.array(SIMPLEST_SHAPES).T
    runs = Runs(Run(i.copy(), source_counts[shapes]), Run(j.copy(), target_counts[shapes]))
    forward, backward = read_both_ways(runs, grid.ravel()[cells].astype(np.float64), pair.size, _ROUGH_PASSES)
    return runs, forward.posteriors, backward.posteriors


def sketch(pair: DocumentPair, evidence: Evidence) -> list[Bead]:
    """Return the likely beads of the rough pass alone, with their posteriors: quick, and good enough to learn from."""
    runs, forward, backward = _rough_pass(pair, evidence)
    posteriors = np.sqrt(forward * backward)
    return without_overlaps(runs[posteriors > 0.5].beads(posteriors[posteriors > 0.5].round(4)))


def candidates(pair: DocumentPair, evidence: Evidence) -> list[Line]:
    """Return the sentences that the rough pass gives any chance of a counterpart."""
    runs, forward, backward = _rough_pass(pair, evidence)
    runs = runs[np.sqrt(forward * backward) > _WORTH_VERIFYING]
    sides = (pair.source, runs.source), (pair.target, runs.target)
    return [lines[index] for lines, run in sides for index in np.unique(run.members()[0])]


def propose(pair: DocumentPair, evidence: Evidence) -> Lattice:
    rough, forward, backward = _rough_pass(pair, evidence)
    near = cells_near(rough[np.maximum(forward, backward) > _WORTH_A_LOOK], pair.size, _REACH)
    runs = runs_within(pair, near, SHAPES)
    runs = runs[evidence.plausible(runs)]
    runs = runs[evidence.rough(runs) > _HOPELESS]
    return Lattice(pair.size, runs, evidence.features(runs))


def cells_near(runs: Runs, size: tuple[int, int], reach: int) -> NDArray[np.bool_]:
    near = np.zeros(size, dtype=bool)
    steps = np.arange(-reach, reach + 1)
    for rows, columns in ((runs.source.first, runs.target.first), (runs.source.last, runs.target.last)):
        rows = rows[:, None, None] + steps[:, None]
        columns = columns[:, None, None] + steps
        near[rows.clip(0, size[0] - 1), columns.clip(0, size[1] - 1)] = True
    return near


def runs_within(pair: DocumentPair, cells: NDArray[np.bool_], shapes: list[tuple[int, int]]) -> Runs:
    """Return the beads whose first sentences, and whose last, meet in one of the cells."""
    source, target = stretches(pair.source), stretches(pair.target)
    n, m = cells.shape
    parts = []
    for sources, targets in shapes:
        rows = max(n - sources + 1, 0)
        columns = max(m - targets + 1, 0)
        allowed = cells[:rows, :columns] & cells[sources - 1 :, targets - 1 :]
        allowed &= np.outer(source[:rows] == source[sources - 1 :], target[:columns] == target[targets - 1 :])
        parts.append(np.divmod(np.flatnonzero(allowed), max(columns, 1)))
    i, j = map(np.concatenate, zip(*parts, strict=True))
    source_counts, target_counts = np.repeat(np.array(shapes).T, [len(part[0]) for part in parts], axis=1)
    return Runs(Run(i, source_counts), Run(j, target_counts))


def score_features(lattice: Lattice, posteriors: Floats, chosen: Ints) -> Features:
    """Return the features that say whether the chosen beads are translations: their own evidence, and their
    neighbours'.
    """
    runs = lattice.runs[chosen]
    clipped = posteriors[chosen].clip(0.005, 0.995)
    features = {name: values[chosen] for name, values in lattice.features.items()}
    if "similarity" in features:
        # What is loose for a close translation is usual for a free one.
        features["similarity under the usual"] = np.minimum(
            features["similarity"] - features["similarity"].sum() / max(len(chosen), 1), 0
        )
    # Beyond the clip, a posterior still counts, but for less.
    certainty = np.log((1 - clipped) / (1 - posteriors[chosen]).clip(1e-6, 1 - clipped))
    around = neighbour_features(runs, clipped, lattice.size)
    # In a very short document, a bead's own evidence is all there is to go by.
    alone = {f"{name}, alone": values * around["few sentences"] for name, values in features.items()}
    return features | around | alone | {"posterior": np.log(clipped / (1 - clipped)), "certainty": certainty}


def neighbour_features(runs: Runs, strengths: Floats, size: tuple[int, int]) -> Features:
    """Translations come in rows; sentences that only share a fact come singly. `runs` are in source order."""
    source_steps, target_steps = (run.first[1:] - run.last[:-1] for run in (runs.source, runs.target))
    adjacent = (source_steps == 1) & (target_steps == 1)
    nearby = (source_steps <= 4) & (target_steps >= 1) & (target_steps <= 4)

    def from_neighbours(linked: NDArray[np.bool_]) -> Floats:
        support = np.zeros(len(runs))
        support[1:] += linked * strengths[:-1]
        support[:-1] += linked * strengths[1:]
        return support

    covered = max(runs.source.count @ strengths / (size[0] + 2), runs.target.count @ strengths / (size[1] + 2))
    return {
        "adjacent beads": from_neighbours(adjacent),
        "nearby beads": from_neighbours(nearby),
        "aligned share": np.full(len(runs), covered),
        "few sentences": np.full(len(runs), 2 / max(sum(size), 1)),
    }


def scored_beads(runs: Runs, features: Features, weights: Weights) -> list[Bead]:
    return runs.beads(probability(weigh(features, weights)).round(4))


def best_beads(lattice: Lattice, search: Weights, score: Weights, one_to_one: bool = False) -> list[Bead]:
    posteriors = lattice.posteriors(search)
    chosen = choose(lattice.runs, posteriors, lattice.size, one_to_one)
    return scored_beads(lattice.runs[chosen], score_features(lattice, posteriors, chosen), score)
