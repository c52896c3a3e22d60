"""Whether a difference between two systems outlasts another test set, and another training run."""

from collections.abc import Sequence
from statistics import fmean, variance

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr

from corpusbuild.evaluation.metrics.metric import Statistics

SEED = 12345


def resampled_scores(runs: Sequence[Statistics], document_ids: Sequence[str], samples: int) -> NDArray[np.float64]:
    """Return the runs' scores on the same bootstrap resamples, as [run, resample].

    Whole documents are drawn, since a document's segments share their names, their style and their faults.
    """
    documents, numbers = np.unique(document_ids, return_inverse=True)
    sums = np.zeros((len(runs), len(documents), runs[0].counts.shape[1]))
    for table, run in zip(sums, runs, strict=True):
        np.add.at(table, numbers, run.counts)
    random = np.random.default_rng(SEED)
    scores = np.zeros((len(runs), samples))
    for sample in range(samples):
        drawn = np.bincount(random.integers(len(documents), size=len(documents)), minlength=len(documents))
        scores[:, sample] = [run.score_of(totals) for run, totals in zip(runs, drawn @ sums, strict=True)]
    return scores


def bootstrap_p_value(difference: float, resampled: NDArray[np.float64]) -> float:
    """Return how often a resample's difference strays from the real one by as much as that one strays from zero."""
    return (int((np.abs(resampled - difference) >= abs(difference)).sum()) + 1) / (len(resampled) + 1)


def welch_p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """Return the p-value of Welch's t-test on the seeds' scores. A single score stands for a system without chance."""
    parts = [(variance(scores) / len(scores), len(scores) - 1) for scores in (first, second) if len(scores) > 1]
    difference = abs(fmean(first) - fmean(second))
    if not (squared_error := sum(part for part, _ in parts)):
        return float(not difference)
    freedom = squared_error**2 / sum(part**2 / count for part, count in parts)
    return float(2 * stdtr(freedom, -difference / squared_error**0.5))
