"""What can be told of a bead without a model: how much of each side the other covers, and where it does not."""

import re
from collections.abc import Sequence

import numpy as np

from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.equivalence.stretches import heaviest_stretch, of_both_sides
from corpusbuild.alignment.equivalence.tokens import Tokens, tokens_of
from corpusbuild.alignment.evidence.form import text_length
from corpusbuild.alignment.evidence.words import WordEvidence
from corpusbuild.alignment.runs import Features, Floats, Ints
from corpusbuild.alignment.weights import Weights, weigh

_PAUSE = re.compile("[,;，、；،]")
# A token that is no evidence either way still lengthens an uncovered stretch by this much.
_DOUBT = 0.15
# Anchors lie this far apart, as a share of the bead, when there are none to measure.
_USUAL_SHIFT, _OUT_OF_PLACE = 0.15, 0.2
# Short beads differ more in length: this over their size is added to the variance.
_SHORTNESS = 0.01


def length_deviation(pair: DocumentPair, bilingual_model: BilingualModel) -> Floats:
    source, target = map(_lengths, (pair.source, pair.target))
    return np.log(target / source) - bilingual_model.lengths.ratio


def coverage_features(pair: DocumentPair, bilingual_model: BilingualModel, token_weights: Weights) -> Features:
    """Return how well each side's tokens are covered by the other. `pair` has a line for each bead.

    The weights give a token's log odds of being translated.
    """
    words = WordEvidence(pair, bilingual_model.lexicon, bilingual_model.direction)
    count = len(pair.source)
    tokens = tokens_of(words.explained())
    source, target = (_of_side(side, weigh(side.features, token_weights), count) for side in tokens)
    deviation = length_deviation(pair, bilingual_model)
    size = (_lengths(pair.source) + _lengths(pair.target)) / 200
    pauses = [np.array([len(_PAUSE.findall(line.text)) for line in side]) for side in (pair.source, pair.target)]
    return {
        **of_both_sides(source, target, deviation),
        **_anchor_features(*words.anchors(), size),
        "size": np.log(size),
        "length deviation": (np.abs(deviation) / np.sqrt(bilingual_model.lengths.spread**2 + _SHORTNESS / size)).clip(
            max=5
        ),
        "other number of clauses": np.log1p(np.abs(pauses[0] - pauses[1])),
    }


def _lengths(lines: Sequence[Line]) -> Floats:
    return np.array([text_length(line.text) for line in lines], dtype=np.float64)


def _of_side(tokens: Tokens, odds: Floats, count: int) -> Features:
    def total(values: Floats) -> Floats:
        return np.bincount(tokens.beads, values, count).astype(np.float64)

    # Names and numbers match wherever two sentences share a fact. What is said of them lies in the other words.
    is_common = tokens.is_common
    return {
        "coverage": total(odds) / (total(np.ones(len(odds))) + 2),
        "coverage of common words": total(odds * is_common) / (total(is_common) + 2),
        "uncovered stretch": np.sqrt(heaviest_stretch(_DOUBT - odds, tokens.beads, count)),
        **{f"lone {kind}s": np.log1p(total(tokens.features[f"uncovered {kind}"])) for kind in ("number", "name")},
    }


def _anchor_features(beads: Ints, ours: Floats, theirs: Floats, sizes: Floats) -> Features:
    """A clause on one side only pushes the names, numbers and cognates around it out of step, known words or not."""
    count = len(sizes)
    shifts = np.abs(ours - theirs)
    anchors = np.bincount(beads, minlength=count)
    # Each side's anchors in their own order, since languages differ in theirs.
    drifts = ours[np.lexsort((ours, beads))] - theirs[np.lexsort((theirs, beads))]
    is_first, is_last = np.diff(beads, prepend=-1) != 0, np.diff(beads, append=count) != 0
    at_ends = np.where(anchors, 0, _USUAL_SHIFT)
    widest = np.zeros(count)
    np.maximum.at(at_ends, beads, np.abs(drifts) * (is_first | is_last))
    np.maximum.at(widest, beads, np.abs(np.diff(drifts, prepend=0)) * ~is_first)
    return {
        "anchors out of place": np.log1p(np.bincount(beads, shifts > _OUT_OF_PLACE, count)),
        "widest gap between anchors": np.log1p(np.maximum(widest, at_ends) * sizes * 20),
    }
