"""The probability that each side of a bead says all that the other says, and no more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import Aligner, Bead, DocumentPair, joined_beads
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.embeddings.encoder import Encoder, Sides
from corpusbuild.alignment.equivalence.context_features import (
    aligned_context_features,
    imported_context_features,
    lexicon_features,
    lexicon_strength,
)
from corpusbuild.alignment.equivalence.coverage import coverage_features, length_deviation
from corpusbuild.alignment.equivalence.matches import match_features
from corpusbuild.alignment.request import count_within
from corpusbuild.alignment.runs import Features, Floats
from corpusbuild.alignment.weights import load_weights, probability, weigh
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks

# Each bead is compared with the others of its group too.
BEADS_AT_ONCE = 100
# As many as the encoder keeps the words of, from aligning them to rating them.
_SENTENCES_AT_ONCE = 4000
_USUAL_MATCH = 0.3
_USUAL_BEADS = 10
_SAMPLE_SENTENCES = 3000
_SHARP = 0.75
# The log-odds around the default threshold: from 0.65 to 0.75.
_IN_DOUBT = (0.6, 1.1)
# Where only those are verified, the sample's beads are not needed again, so one in this many stands for them.
_SAMPLE_STEP = 10

Aligned = tuple[DocumentPair, list[Bead]]


@dataclass(frozen=True)
class Rater:
    bilingual_model: BilingualModel
    encoder: Encoder | None = None
    # How much better than most this corpus's words match. Japanese meets English less well than French does.
    usual_match: float = 0.0
    # Whether the encoder is asked only about the beads that the lexicon leaves in doubt.
    only_in_doubt: bool = False

    def adapted_to(self, features: Features) -> "Rater":
        """Return a rater that is adapted to the corpus, from the features of some of its beads."""
        surplus = features["match of mutual words, higher side"] - _USUAL_MATCH
        return replace(self, usual_match=float(surplus.sum()) / (len(surplus) + _USUAL_BEADS))

    def context_features(self, pair: DocumentPair, beads: list[Bead], odds: Floats) -> Features:
        usual_match = {"usual match": np.full(len(beads), self.usual_match)}
        lexicon = lexicon_features(self.bilingual_model.lexicon.sharpness, odds)
        return aligned_context_features(pair, beads, odds) | usual_match | lexicon

    def imported_features(self, odds: Floats) -> Features:
        return imported_context_features(odds, self.bilingual_model.lexicon.sharpness)

    def rated(self, aligned: Sequence[Aligned]) -> list[list[Bead]]:
        if not any(beads for _, beads in aligned):
            return [[] for _ in aligned]
        plain = Rater(self.bilingual_model)
        odds = plain._odds_in_context(aligned, plain.isolated_odds(aligned))
        if self.encoder:
            odds = self._verified(aligned, odds)
        values = iter(probability(odds).round(4).tolist())
        return [[self._with(bead, next(values)) for bead in beads] for _, beads in aligned]

    def _verified(self, aligned: Sequence[Aligned], odds: Floats) -> Floats:
        """Return the lexicon's `odds` with the encoder's opinion."""
        low, high = _IN_DOUBT if self.only_in_doubt else (-np.inf, np.inf)
        is_asked = (odds > low) & (odds < high)
        by_pair = _by_pair(is_asked, aligned)
        asked = [(pair, list(compress(beads, own))) for (pair, beads), own in zip(aligned, by_pair, strict=True)]
        isolated = np.zeros(len(odds))
        isolated[is_asked] = np.concatenate(self.isolated_odds(asked))
        # A sharp lexicon finds a missing clause as well as the encoder does, so it gets up to half the say.
        share = lexicon_strength(self.bilingual_model.lexicon.sharpness) / 2
        both = (1 - share) * self._odds_in_context(aligned, _by_pair(isolated, aligned)) + share * odds
        return np.where(is_asked, both, odds)

    def _odds_in_context(self, aligned: Sequence[Aligned], isolated: Sequence[Floats]) -> Floats:
        found = (self.context_features(*own, odds) for own, odds in zip(aligned, isolated, strict=True) if len(odds))
        return np.concatenate([weigh(context, load_weights()[f"{self.name}, aligned"]) for context in found])

    def _with(self, bead: Bead, equivalence: float) -> Bead:
        """What the encoder finds equivalent is a translation, however the search doubted it."""
        least = equivalence if self.encoder and not self.only_in_doubt else 0
        return replace(bead, score=max(bead.score, least), equivalence=equivalence)

    def of_given(self, odds: Floats) -> list[float]:
        weights = load_weights()[f"{self.name}, given"]
        return probability(weigh(self.imported_features(odds), weights)).round(4).tolist()

    def isolated_odds(self, aligned: Sequence[Aligned]) -> list[Floats]:
        """Return the log-odds of each pair's beads, by their texts alone."""
        has_beads = any(beads for _, beads in aligned)
        return _by_pair(weigh(self.features(aligned), load_weights()[self.name]) if has_beads else np.zeros(0), aligned)

    def features(self, aligned: Sequence[Aligned]) -> Features:
        groups = list(bead_lines(aligned))
        weights = load_weights()["equivalence of tokens"]
        parts = [coverage_features(group, self.bilingual_model, weights) for group in groups]
        features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        if self.encoder is None:
            return features
        deviation = np.concatenate([length_deviation(group, self.bilingual_model) for group in groups])
        return features | match_features(bead_sides(aligned), self.encoder, deviation)

    @property
    def name(self) -> str:
        """Return the name of its weights in weights.json."""
        return "verified equivalence" if self.encoder else "equivalence"


def has_sharp_lexicon(bilingual_model: BilingualModel) -> bool:
    """Say whether the words alone settle most beads, as they do in a large corpus of related languages."""
    return lexicon_strength(bilingual_model.lexicon.sharpness) >= _SHARP


def _by_pair(values: NDArray[Any], aligned: Sequence[Aligned]) -> list[NDArray[Any]]:
    return np.split(values, np.cumsum([len(beads) for _, beads in aligned]))[:-1]


def bead_sides(aligned: Sequence[Aligned]) -> list[Sides]:
    """Return the sentences on both sides of each bead."""
    return [
        (tuple(pair.source[i].text for i in bead.source), tuple(pair.target[j].text for j in bead.target))
        for pair, beads in aligned
        for bead in beads
    ]


def bead_lines(aligned: Sequence[Aligned]) -> Iterator[DocumentPair]:
    """Yield document pairs in which each line is the text of one bead."""
    return (joined_beads(pair, group) for pair, beads in aligned for group in chunks(beads, BEADS_AT_ONCE))


@dataclass(frozen=True)
class RatingAligner:
    aligner: Aligner
    rater: Rater

    @classmethod
    def of(cls, aligner: Aligner, rater: Rater, sample: Sequence[DocumentPair]) -> "RatingAligner":
        """What the encoder makes of the first pairs is cached, so they are not paid for twice."""
        if rater.encoder:
            pairs = sample[: count_within((sum(pair.size) for pair in sample), _SAMPLE_SENTENCES)]
            step = _SAMPLE_STEP if rater.only_in_doubt else 1
            if any(found := [beads[::step] for beads in aligner(pairs, Tally())]):
                rater = rater.adapted_to(rater.features(list(zip(pairs, found, strict=True))))
        return cls(aligner, rater)

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        groups = np.cumsum([sum(pair.size) for pair in pairs]) // _SENTENCES_AT_ONCE * bool(self.rater.encoder)
        rated = []
        for _, numbers in groupby(range(len(pairs)), groups.__getitem__):
            batch = [pairs[number] for number in numbers]
            rated += self.rater.rated(list(zip(batch, self.aligner(batch, tally), strict=True)))
        return rated
