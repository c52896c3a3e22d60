"""Fits the equivalence's part of corpusbuild/alignment/weights.json, from development data only.

python -m benchmarks.fit_equivalence SCRATCH_FOLDER
"""

import sys
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks.equivalence_data import featured, real, synthetic
from benchmarks.fitting import fit_additions, fit_score
from corpusbuild.alignment.equivalence.coverage import length_deviation
from corpusbuild.alignment.equivalence.matches import match_features
from corpusbuild.alignment.equivalence.rating import bead_lines, bead_sides
from corpusbuild.alignment.equivalence.tokens import tokens_of
from corpusbuild.alignment.evidence.words import WordEvidence
from corpusbuild.alignment.preparing import encoder_for
from corpusbuild.alignment.request import Request
from corpusbuild.alignment.resources import WEIGHTS_PATH
from corpusbuild.alignment.weights import load_weights, weigh
from corpusbuild.core.files import write_json

# What a bead of each kind of sample counts for. Edited rows are many, and recur from sample to sample.
OWN = {"featured": 10, "few featured": 2, "real": 3, "edited": 0.1, "whole": 0.1, "sparse": 0.1, "given": 0.05}
ALIGNED = {"featured": 5, "few featured": 2, "real": 2, "edited": 0.1, "whole": 0.1, "sparse": 0.1, "gold": 1}
# Labelled beads, taken as the rows of an imported corpus.
GIVEN = {"featured": 1, "few featured": 0.3, "real given": 1}
VERIFIED_OWN = {"real": 1, "edited": 0.1, "whole": 0.1, "sparse": 0.1, "given": 0.05}
# An encoder has less need to trust a passage for its company, or to doubt it for standing alone.
VERIFIED = {"real": 3, "edited": 0.1, "whole": 0.02, "sparse": 0.2, "gold": 0.2}
# The other translations often say a little more than their originals. Taught as equivalent, they would blunt the
# weights of a bead's own evidence, so they teach only what its company is worth.
CLOSE_TRANSLATIONS = ("NTREX", "real")
PENALTY = 10
LEXICON = ("lexicon", "own odds, by the lexicon")


def fit_tokens(samples):
    """The tokens of equivalent beads, against the same tokens beside the next bead's other side."""
    cases = []
    for sample in [own for number, own in enumerate(samples) if own.kind == "real" or number % 9 == 0]:
        bilingual_model, answers = sample.rater.bilingual_model, iter(sample.answers)
        right = [(pair, list(compress(beads, [next(answers) for _ in beads]))) for pair, beads in sample.aligned]
        for group in (own for own in bead_lines(right) if len(own.source) > 3):
            for is_right, pair in ((1, group), (0, replace(group, target=group.target[1:] + group.target[:1]))):
                explained = WordEvidence(pair, bilingual_model.lexicon, bilingual_model.direction).explained()
                for side in tokens_of(explained):
                    cases.append((side.features, np.full(len(side.beads), is_right), 1))
    return fit_score(cases, list(cases[0][0]))


def _cases(samples, features, weights):
    cases = []
    for sample, own in zip(samples, features, strict=True):
        if sample.kind in weights:
            known = np.array([answer is not None for answer in sample.answers])
            answers = list(compress(sample.answers, known))
            cases.append(({name: values[known] for name, values in own.items()}, answers, weights[sample.kind]))
    return cases


def _fit(cases, without=()):
    return fit_score(cases, [name for name in cases[0][0] if name not in without], PENALTY)


def context_features_of(sample, odds):
    parts = np.split(odds, np.cumsum([len(beads) for _, beads in sample.aligned]))
    found = [sample.rater.context_features(*own, part) for own, part in zip(sample.aligned, parts, strict=False)]
    return {name: np.concatenate([own[name] for own in found]) for name in found[0]}


def given_cases(samples, odds):
    """Made-up rows come also with fewer of their right ones, down to none, as in a corpus that is mostly noise."""
    features = [sample.rater.imported_features(own) for sample, own in zip(samples, odds, strict=True)]
    cases = _cases(samples, features, GIVEN)
    for sample, own in zip(samples, odds, strict=True):
        if sample.kind == "given":
            answers, weight = np.array(sample.answers), 0.1 if sample.name.startswith(CLOSE_TRANSLATIONS) else 0.06
            for step in (1, 2, 4, len(own) + 1) if answers.mean() < 0.7 else (1,):
                kept = ~answers | (np.arange(1, len(own) + 1) % step == 0)
                cases.append((sample.rater.imported_features(own[kept]), answers[kept], weight))
    return cases


def fit_beads(samples, features):
    are_close = [sample.name.startswith(CLOSE_TRANSLATIONS) for sample in samples]
    name, is_verified = samples[0].rater.name, bool(samples[0].rater.encoder)
    own = _fit(
        _cases(compress(samples, are_close), compress(features, are_close), VERIFIED_OWN if is_verified else OWN)
    )
    odds, without = [weigh(each, own) for each in features], (*LEXICON, "spread, by the lexicon") if is_verified else ()
    if is_verified:
        samples = [replace(one, rater=one.rater.adapted_to(each)) for one, each in zip(samples, features, strict=True)]
    aligned = _cases(samples, map(context_features_of, samples, odds), VERIFIED if is_verified else ALIGNED)
    return {
        name: own,
        f"{name}, aligned": _fit(aligned, without),
        f"{name}, given": _fit(given_cases(samples, odds), without),
    }


def fit_verified_lexicon(sample, features):
    """Only the lexicon's two weights learn from featured. The others hold for a weak lexicon, and stay."""
    weights, name = load_weights(), sample.rater.name
    known = np.array([answer is not None for answer in sample.answers])
    odds = np.zeros(len(known))
    odds[known] = weigh(features, weights[name])
    sample = replace(sample, rater=sample.rater.adapted_to(features))
    (case,) = _cases([sample], [context_features_of(sample, odds)], ALIGNED)
    others = {key: value for key, value in weights[f"{name}, aligned"].items() if key not in LEXICON}
    return {f"{name}, aligned": others | fit_additions(case, others, LEXICON, PENALTY)}


def labelled_features(sample):
    """The encoder would take hours over all of featured, so it sees the labelled beads alone."""
    known = np.array([answer is not None for answer in sample.answers])
    plain = replace(sample.rater, encoder=None).features(sample.aligned)
    model = sample.rater.bilingual_model
    deviation = np.concatenate([length_deviation(group, model) for group in bead_lines(sample.aligned)])
    matches = match_features(list(compress(bead_sides(sample.aligned), known)), sample.rater.encoder, deviation[known])
    return {name: values[known] for name, values in plain.items()} | matches


def save(weights):
    write_json(WEIGHTS_PATH, load_weights() | weights)
    load_weights.cache_clear()


def development_samples(scratch, verify):
    return (own for make in (real, synthetic) for own in make(scratch, verify) if own.aligned)


def with_features(samples):
    """One by one, while the encoder still has a sample's words."""
    return zip(*((own, own.rater.features(own.aligned)) for own in samples), strict=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    plain = list(development_samples(folder, verify=False))
    save({"equivalence of tokens": fit_tokens(plain)})
    whole, *parts = (own for own in featured(folder) if own.aligned)
    save(fit_beads(*with_features([*plain, whole, *parts])))
    save(fit_beads(*with_features(development_samples(folder, verify=True))))
    encoder = encoder_for(Request(whole.rater.bilingual_model.direction, folder / "cache"))
    whole = replace(whole, rater=replace(whole.rater, encoder=encoder))
    save(fit_verified_lexicon(whole, labelled_features(whole)))
