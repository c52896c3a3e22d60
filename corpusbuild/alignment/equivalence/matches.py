"""What a multilingual encoder tells of a bead: how well each of its subwords finds a match on the other side."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from corpusbuild.alignment.embeddings.encoder import Encoder, Sides, Vectors
from corpusbuild.alignment.equivalence.stretches import heaviest_stretch, of_both_sides
from corpusbuild.alignment.evidence.meaning import UNRELATED, Scale, matrix
from corpusbuild.alignment.runs import Features, Floats

# On a scale from a chance match to an equal word.
_MATCHED = 0.5
# In places from 0 to 1: a word's match lies near its neighbour's.
_IN_STEP = 0.15


def match_features(beads: Sequence[Sides], encoder: Encoder, deviation: Floats) -> Features:
    # First, since embedding a sentence leaves its words in memory.
    vectors = encoder(text for sides in beads for side in sides for text in side)
    by_chance = encoder.word_matches([((one,), (other,)) for one, other in combinations(UNRELATED, 2)])
    scale = Scale(min(float(np.concatenate([side[:, 0] for sides in by_chance for side in sides]).mean()), 0.999))
    source, target = (_of_side(side, scale) for side in zip(*encoder.word_matches(beads), strict=True))
    cosines = np.array([_vector(ours, vectors) @ _vector(theirs, vectors) for ours, theirs in beads], dtype=np.float64)
    return of_both_sides(source, target, deviation) | {"similarity": 10 * (Scale.of(encoder)(cosines) - 0.7)}


def _vector(sentences: Sequence[str], vectors: Vectors) -> Floats:
    total = np.sqrt(list(map(len, sentences))) @ matrix(vectors, sentences)
    return total / (np.linalg.norm(total) + 1e-9)


def _of_side(matches: Sequence[Floats], scale: Scale) -> Features:
    count = len(matches)
    sizes = np.array(list(map(len, matches)))
    beads = np.repeat(np.arange(count), sizes)
    (cosines, is_mutual, places) = np.concatenate(matches).T
    strengths = scale(cosines)
    steps = np.abs(np.diff(places, prepend=-1, append=-1)) < _IN_STEP
    mean = np.bincount(beads, strengths) / sizes
    # Languages differ in how well their words can match, so a bead's best words set its own standard too.
    best = np.bincount(beads, strengths * is_mutual) / np.bincount(beads, is_mutual).clip(min=1)

    def stretch(values: Floats) -> Floats:
        return np.sqrt(heaviest_stretch(values, beads, count))

    return {
        "match": 5 * (mean - _MATCHED),
        "match of mutual words": 5 * (best - _MATCHED),
        "mutual words": np.bincount(beads, is_mutual) / sizes,
        "words in step": np.bincount(beads, steps[1:] | steps[:-1]) / sizes,
        "unmatched stretch": stretch(_MATCHED - strengths),
        "weak stretch": stretch(0.75 * best[beads] - strengths),
        "one-sided stretch": stretch(np.where(is_mutual, -0.5 - strengths, 0.75 - strengths)),
    }
