"""What a bead's surroundings say of it. People translate paragraphs; sentences that share a fact stand alone."""

from collections.abc import Sequence

import numpy as np

from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.runs import Features, Floats, Run, Runs
from corpusbuild.alignment.search import company
from corpusbuild.alignment.weights import probability

# Of the beads before and after, the nearest first.
_NEAR = np.array([1, 0.8, 0.6, 0.4])
_SURE = 0.0005


def aligned_company(pair: DocumentPair, beads: Sequence[Bead], odds: Floats) -> Features:
    """`odds` are the beads' own, in logs. The beads are in source order."""
    runs, scores = Runs.of(beads), np.array([bead.score for bead in beads]).clip(_SURE, 1 - _SURE)
    around, strengths = company(runs, scores, pair.size), scores * probability(odds)
    equivalent = company(runs, strengths, pair.size)
    window = np.concatenate([_NEAR[::-1], [0], _NEAR])
    near, weight = (np.convolve(own, window)[len(_NEAR) : -len(_NEAR)] for own in (scores * _tempered(odds), scores))
    features = given_company(odds) | {
        "score": np.log(scores / (1 - scores)),
        "extra sentences": runs.sentences - 2.0,
        "adjacent beads": around["adjacent beads"],
        "nearby beads": around["nearby beads"],
        "adjacent equivalents": equivalent["adjacent beads"],
        "nearby equivalents": equivalent["nearby beads"],
        "odds of the neighbours": near / (weight + 1),
    }
    sides = (pair.source, runs.source), (pair.target, runs.target)
    for unit in ("paragraph", "section", "article"):
        shares = [_share_aligned(lines, run, scores, unit) for lines, run in sides]
        features |= {f"{unit} aligned, higher side": np.maximum(*shares), f"{unit} aligned, lower side": np.minimum(*shares)}
    return features


def given_company(odds: Floats) -> Features:
    """Of an imported row, only its own odds are known, and those of the rows that came with it."""
    tempered = _tempered(odds)
    return {"own odds": odds, "odds of the others": (tempered.sum() - tempered) / (len(odds) + 2)}


def _tempered(odds: Floats) -> Floats:
    return odds.clip(-3, 3)


def _share_aligned(lines: Sequence[Line], run: Run, scores: Floats, unit: str) -> Floats:
    """Of the other sentences in the bead's paragraph, section or article. Half, where there are none."""
    keys = [{"paragraph": (line.section, line.paragraph), "section": (line.section, 0)}.get(unit, (0, 0)) for line in lines]
    groups = np.cumsum(np.diff(keys, axis=0, prepend=[keys[0]]).any(axis=1))
    aligned, sizes, own = np.bincount(groups, run.spread(scores, len(lines))), np.bincount(groups), groups[run.first]
    return ((aligned[own] - scores * run.count).clip(min=0) + 0.5) / ((sizes[own] - run.count).clip(min=0) + 1)
