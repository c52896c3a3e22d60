"""The paired bootstrap, for a score that is one sum over another."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corpusbuild.evaluation.metrics.metric import Measurement

# sacreBLEU's, so that every metric is tested on the same resamples.
_SEED = 12345


def paired_bootstrap(fractions: ArrayLike, samples: int, signature: str) -> list[Measurement]:
    """`fractions` are [system, segment, numerator and denominator], with the baseline first.

    The test is sacreBLEU's: how often a resample's difference, less the mean of them all, exceeds the real one.
    """
    systems = np.asarray(fractions, dtype=np.float64)
    size = systems.shape[1]
    resamples = np.random.default_rng(_SEED).choice(size, size=(samples, size))
    values, resampled = ratio_of_sums(systems), np.array([ratio_of_sums(system[resamples]) for system in systems])
    differences = np.abs(resampled - resampled[0])
    by_chance = differences - differences.mean(axis=1, keepdims=True)
    exceeding = (by_chance > np.abs(values - values[0])[:, None]).sum(axis=1)
    return [
        Measurement(value, f"{signature}|bs:{samples}|seed:{_SEED}", p_value=(count + 1) / (samples + 1))
        for value, count in zip(values.tolist(), exceeding.tolist(), strict=True)
    ]


def ratio_of_sums(fractions: NDArray[np.float64]) -> NDArray[np.float64]:
    """Over the last axis but one. It is zero where there is nothing to count."""
    sums = fractions.sum(axis=-2)
    return sums[..., 0] / np.where(sums[..., 1] > 0, sums[..., 1], 1)
