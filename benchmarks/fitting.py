"""Fits weights for the search, as a conditional random field, and for the score, as a logistic regression."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from corpusbuild.alignment import hmm
from corpusbuild.alignment.search import Lattice
from corpusbuild.alignment.weights import CONSTANT, weigh

# For each sentence in a right bead, and against each in a wrong one. Finite, so that a slip in the gold costs little.
_REWARD = 0.4


@dataclass(frozen=True)
class GoldLattice:
    lattice: Lattice
    right: np.ndarray
    weight: float

    @classmethod
    def of(cls, lattice, gold, weight):
        beads = lattice.runs.beads(np.zeros(len(lattice.runs)))
        return cls(lattice, np.array([gold.is_right(bead) for bead in beads], dtype=bool), weight)


def _matrix(features, names):
    size = len(next(iter(features.values())))
    return np.stack([np.ones(size) if name == CONSTANT else features[name] for name in names], axis=1)


def _minimised(loss, names, prior, start, penalty, scales):
    """Shrinks towards the prior. The scales only condition the problem."""
    centre, first = (np.array([weights.get(name, 0.0) for name in names]) for weights in (prior, start))

    def objective(scaled):
        value, gradient = loss(weights := scaled / scales)
        return value + penalty * ((weights - centre) ** 2).sum() / 2, (gradient + penalty * (weights - centre)) / scales

    result = minimize(objective, first * scales, jac=True, method="L-BFGS-B", options={"maxiter": 60, "maxcor": 40})
    return dict(zip(names, np.round(result.x / scales, 3).tolist(), strict=True))


def fit_search(examples, prior, penalty=14.0):
    """The penalty and the reward were chosen by four-fold cross-validation on the development sets."""
    examples = [example for example in examples if len(example.right)]
    names, weights = [CONSTANT, *examples[0].lattice.features], prior
    # Each pair's priors depend on the weights, so the two are estimated in turn.
    for _ in range(2):
        readings = []
        for example in examples:
            lattice = example.lattice
            both = hmm.read_both_ways(lattice.runs, weigh(lattice.features, weights), lattice.size, 3)
            relevant = example.right | (both[0].posteriors + both[1].posteriors > 1e-9)
            lattice, right = lattice[relevant], example.right[relevant]
            matrix, reward = (
                _matrix(lattice.features, names),
                np.where(right, _REWARD, -_REWARD) * lattice.runs.sentences,
            )
            for runs, size, reading in zip(
                (lattice.runs, lattice.runs.mirrored), (lattice.size, lattice.size[::-1]), both, strict=True
            ):
                readings.append((runs, size, reading.priors, matrix, reward, example.weight / 2))

        def loss(vector, readings=readings):
            value, gradient = 0.0, np.zeros(len(names))
            for runs, size, priors, matrix, reward, weight in readings:
                evidence = matrix @ vector
                free, guided = (hmm.read(runs, own, size, priors) for own in (evidence, evidence + reward))
                value += weight * (free.log_likelihood - guided.log_likelihood + reward.clip(min=0).sum())
                gradient += weight * (free.posteriors - guided.posteriors) @ matrix
            return value, gradient

        scales = 10 * (np.concatenate([reading[3] for reading in readings]).std(axis=0) + 0.5)
        weights = _minimised(loss, names, prior, weights, penalty, scales)
    return weights


def fit_score(cases, names, penalty=4.0):
    """`cases` are (features, whether each bead is a translation, weight)."""
    names = [CONSTANT, *names]
    matrix = np.concatenate([_matrix(features, names) for features, _, _ in cases])
    labels = np.concatenate([np.array(own, dtype=float) for _, own, _ in cases])
    shares = np.concatenate([np.full(len(own), weight) for _, own, weight in cases])

    def loss(vector):
        odds = matrix @ vector
        return shares @ (np.logaddexp(0, odds) - labels * odds), (shares * (expit(odds) - labels)) @ matrix

    return _minimised(loss, names, {}, {}, penalty, matrix.std(axis=0) + 0.5)


def fit_additions(case, weights, names, penalty):
    """Weights for further features, while `weights` stay as they are."""
    features, labels, share = case
    matrix, before, labels = _matrix(features, names), weigh(features, weights), np.array(labels, dtype=float)

    def loss(vector):
        odds = before + matrix @ vector
        return share * (np.logaddexp(0, odds) - labels * odds).sum(), share * (expit(odds) - labels) @ matrix

    return _minimised(loss, names, {}, {}, penalty, matrix.std(axis=0) + 0.5)
