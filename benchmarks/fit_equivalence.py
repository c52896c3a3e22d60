"""Fits the equivalence's part of corpusbuild/alignment/weights.json, from development data only.

python -m benchmarks.fit_equivalence SCRATCH_FOLDER
"""

import sys
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks.equivalence_data import real, synthetic
from benchmarks.fitting import fit_score
from corpusbuild.alignment.equivalence.context_features import imported_context_features
from corpusbuild.alignment.equivalence.rating import bead_lines
from corpusbuild.alignment.equivalence.tokens import tokens_of
from corpusbuild.alignment.evidence.words import WordEvidence
from corpusbuild.alignment.resources import WEIGHTS_PATH
from corpusbuild.alignment.weights import load_weights, weigh
from corpusbuild.core.files import write_json

# What a bead of each kind of sample counts for. Edited rows are many, and recur from sample to sample.
OWN = {"real": 1, "edited": 0.1, "whole": 0.1, "sparse": 0.1, "given": 0.05}
ALIGNED = {"real": 2, "edited": 0.1, "whole": 0.1, "sparse": 0.1, "gold": 1}
# An encoder has less need to trust a passage for its company, or to doubt it for standing alone.
VERIFIED = {"real": 3, "edited": 0.1, "whole": 0.02, "sparse": 0.2, "gold": 0.2}
# The other translations often say a little more than their originals. Taught as equivalent, they would blunt the
# weights of a bead's own evidence, so they teach only what its company is worth.
CLOSE_TRANSLATIONS = ("NTREX", "real")
PENALTY = 10


def fit_tokens(samples):
    """The tokens of equivalent beads, against the same tokens beside the next bead's other side."""
    cases = []
    for sample in [own for number, own in enumerate(samples) if own.kind == "real" or number % 9 == 0]:
        bilingual_model, answers = sample.rater.bilingual_model, iter(sample.answers)
        right = [(pair, list(compress(beads, [next(answers) for _ in beads]))) for pair, beads in sample.aligned]
        for group in (own for own in bead_lines(right) if len(own.source) > 3):
            for is_right, pair in ((1, group), (0, replace(group, target=group.target[1:] + group.target[:1]))):
                explained = WordEvidence(pair, bilingual_model.lexicon, bilingual_model.direction).explained()
                for side in tokens_of(pair, explained, bilingual_model.direction):
                    cases.append((side.features, np.full(len(side.beads), is_right), 1))
    return fit_score(cases, list(cases[0][0]))


def _fit(samples, features, weights):
    cases = []
    for sample, own in zip(samples, features, strict=True):
        if sample.kind in weights:
            known = np.array([answer is not None for answer in sample.answers])
            answers = list(compress(sample.answers, known))
            cases.append(({name: values[known] for name, values in own.items()}, answers, weights[sample.kind]))
    return fit_score(cases, list(cases[0][0]), PENALTY)


def context_features_of(sample, odds):
    parts = np.split(odds, np.cumsum([len(beads) for _, beads in sample.aligned]))
    found = [sample.rater.context_features(*own, part) for own, part in zip(sample.aligned, parts, strict=False)]
    return {name: np.concatenate([own[name] for own in found]) for name in found[0]}


def fit_given(samples, odds):
    """Also with fewer of their right rows, down to none, as in a corpus that is mostly noise."""
    cases = []
    for sample, own in zip(samples, odds, strict=True):
        if sample.kind == "given":
            answers = np.array(sample.answers)
            for step in (1, 2, 4, len(own) + 1) if answers.mean() < 0.7 else (1,):
                kept = ~answers | (np.arange(1, len(own) + 1) % step == 0)
                cases.append(
                    (
                        imported_context_features(own[kept]),
                        answers[kept],
                        0.1 if sample.name.startswith(CLOSE_TRANSLATIONS) else 0.03,
                    )
                )
    return fit_score(cases, list(cases[0][0]), PENALTY)


def fit_beads(samples, features):
    are_close = [sample.name.startswith(CLOSE_TRANSLATIONS) for sample in samples]
    name, own = samples[0].rater.name, _fit(compress(samples, are_close), compress(features, are_close), OWN)
    odds, is_verified = [weigh(each, own) for each in features], bool(samples[0].rater.encoder)
    if is_verified:
        samples = [replace(one, rater=one.rater.adapted_to(each)) for one, each in zip(samples, features, strict=True)]
    return {
        name: own,
        f"{name}, aligned": _fit(
            samples, map(context_features_of, samples, odds), VERIFIED if is_verified else ALIGNED
        ),
        f"{name}, given": fit_given(samples, odds),
    }


def save(weights):
    write_json(WEIGHTS_PATH, load_weights() | weights)
    load_weights.cache_clear()


def development_samples(scratch, verify):
    return (own for make in (real, synthetic) for own in make(scratch, verify) if own.aligned)


if __name__ == "__main__":
    plain = list(development_samples(Path(sys.argv[1]), verify=False))
    save({"equivalence of tokens": fit_tokens(plain)})
    for chosen in (plain, development_samples(Path(sys.argv[1]), verify=True)):
        # One by one, while the encoder still has a sample's words.
        save(fit_beads(*zip(*((own, own.rater.features(own.aligned)) for own in chosen), strict=True)))
