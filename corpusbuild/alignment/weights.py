"""What each piece of evidence is worth. `python -m benchmarks.fit_aligners` makes weights.json."""

from functools import cache

import numpy as np

from corpusbuild.alignment.resources import WEIGHTS_PATH
from corpusbuild.alignment.runs import Features, Floats
from corpusbuild.core.files import read_json

CONSTANT = "constant"

Weights = dict[str, float]


@cache
def load_weights() -> dict[str, Weights]:
    return read_json(WEIGHTS_PATH, dict[str, Weights])


def probability(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


def weigh(features: Features, weights: Weights) -> Floats:
    total = np.full(len(next(iter(features.values()))), weights[CONSTANT], dtype=np.float64)
    for name, weight in weights.items():
        if name != CONSTANT:
            total += weight * features[name]
    return total
