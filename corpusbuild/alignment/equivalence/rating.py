"""The probability that each side of a bead says all that the other says, and no more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from corpusbuild.alignment.beads import Aligner, Bead, DocumentPair, Line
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

Aligned = tuple[DocumentPair, list[Bead]]


@dataclass(frozen=True)
class Rater:
    bilingual_model: BilingualModel
    encoder: Encoder | None = None
    # How much better than most this corpus's words match. Japanese meets English less well than French does.
    usual_match: float = 0.0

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
        features = self.features(aligned)
        odds = self._odds_in_context(aligned, features)
        if self.encoder:
            # A sharp lexicon finds a missing clause as well as the encoder does, so it gets up to half the say.
            share = lexicon_strength(self.bilingual_model.lexicon.sharpness) / 2
            odds = (1 - share) * odds + share * Rater(self.bilingual_model)._odds_in_context(aligned, features)
        values = iter(probability(odds).round(4).tolist())
        return [[self._with(bead, next(values)) for bead in beads] for _, beads in aligned]

    def _odds_in_context(self, aligned: Sequence[Aligned], features: Features) -> Floats:
        weights = load_weights()
        by_pair = np.split(weigh(features, weights[self.name]), np.cumsum([len(beads) for _, beads in aligned])[:-1])
        found = (self.context_features(*own, odds) for own, odds in zip(aligned, by_pair, strict=True) if len(odds))
        return np.concatenate([weigh(context, weights[f"{self.name}, aligned"]) for context in found])

    def _with(self, bead: Bead, equivalence: float) -> Bead:
        """What the encoder finds equivalent is a translation, however the search doubted it."""
        return replace(bead, score=max(bead.score, equivalence if self.encoder else 0), equivalence=equivalence)

    def of_given(self, odds: Floats) -> list[float]:
        weights = load_weights()[f"{self.name}, given"]
        return probability(weigh(self.imported_features(odds), weights)).round(4).tolist()

    def isolated_odds(self, aligned: Sequence[Aligned]) -> list[Floats]:
        """Return the log-odds of each pair's beads, by their texts alone."""
        sizes = [len(beads) for _, beads in aligned]
        odds = weigh(self.features(aligned), load_weights()[self.name]) if any(sizes) else np.zeros(0)
        return np.split(odds, np.cumsum(sizes))[:-1]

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


def bead_sides(aligned: Sequence[Aligned]) -> list[Sides]:
    """Return the sentences on both sides of each bead."""
    return [
        (tuple(pair.source[i].text for i in bead.source), tuple(pair.target[j].text for j in bead.target))
        for pair, beads in aligned
        for bead in beads
    ]


def bead_lines(aligned: Sequence[Aligned]) -> Iterator[DocumentPair]:
    """Yield document pairs in which each line is the text of one bead.

    It has the place of its first sentence, and so that one's fold.
    """

    def joined(lines: list[Line], run: tuple[int, ...]) -> Line:
        links = tuple(link for index in run for link in lines[index].links)
        return lines[run[0]]._replace(text=" ".join(lines[index].text for index in run), links=links)

    for pair, beads in aligned:
        for group in chunks(beads, BEADS_AT_ONCE):
            sources = [joined(pair.source, bead.source) for bead in group]
            yield DocumentPair(pair.name, sources, [joined(pair.target, bead.target) for bead in group])


@dataclass(frozen=True)
class RatingAligner:
    aligner: Aligner
    rater: Rater

    @classmethod
    def of(cls, aligner: Aligner, rater: Rater, sample: Sequence[DocumentPair]) -> "RatingAligner":
        """What the encoder makes of the first pairs is cached, so they are not paid for twice."""
        if rater.encoder:
            pairs = sample[: count_within((sum(pair.size) for pair in sample), _SAMPLE_SENTENCES)]
            if any(found := aligner(pairs, Tally())):
                rater = rater.adapted_to(rater.features(list(zip(pairs, found, strict=True))))
        return cls(aligner, rater)

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        groups = np.cumsum([sum(pair.size) for pair in pairs]) // _SENTENCES_AT_ONCE * bool(self.rater.encoder)
        rated = []
        for _, numbers in groupby(range(len(pairs)), groups.__getitem__):
            batch = [pairs[number] for number in numbers]
            rated += self.rater.rated(list(zip(batch, self.aligner(batch, tally), strict=True)))
        return rated
