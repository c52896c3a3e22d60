"""Features of a bead's surroundings. People translate paragraphs, and sentences that share a fact stand alone."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.runs import Features, Floats, Run, Runs
from corpusbuild.alignment.search import neighbour_features

# They stand for the other rows of a corpus that has next to none.
_USUAL_ODDS = np.linspace(-2, 4, 9)
_GOOD_ODDS, _HIGH_ODDS = 2.5, 3.25
# The sharpness that a Chinese–English lexicon levels off at, and that of a large French–English one.
_WEAK_AND_STRONG = (0.28, 0.48)
_SURE = 0.0005
_UNITS: dict[str, Callable[[Line], object]] = {
    "paragraph": lambda line: (line.section, line.paragraph),
    "section": lambda line: line.section,
    "article": lambda _: None,
}


def aligned_context_features(pair: DocumentPair, beads: Sequence[Bead], odds: Floats) -> Features:
    """Return the features of each bead's surroundings. `odds` are the beads' own log-odds.

    The beads are in source order.
    """
    runs = Runs.of(beads)
    scores = np.array([bead.score for bead in beads]).clip(_SURE, 1 - _SURE)
    score_odds = np.log(scores / (1 - scores))
    sides = ((pair.source, runs.source), (pair.target, runs.target))
    shares = {
        f"{unit} aligned": np.minimum(*(_share_aligned(lines, run, scores, unit_of) for lines, run in sides))
        for unit, unit_of in _UNITS.items()
    }
    return shares | {
        "article aligned, squared": shares["article aligned"] ** 2,
        "nearby beads": neighbour_features(runs, scores, pair.size)["nearby beads"],
        "extra sentences": runs.sentences - 2.0,
        # Hinge features let the weight fall off at high log-odds.
        "own odds": odds,
        "high own odds": np.maximum(odds - 2, 0),
        "score": score_odds,
        "high score": np.maximum(score_odds - 3, 0),
    }


def imported_context_features(odds: Floats, sharpness: float) -> Features:
    """Return the features of imported rows, of which only their own odds and those of the other rows are known."""
    # Free translations have low odds, but all alike. Noise spreads them, and where all is noise even the best are low.
    everyone = np.concatenate([odds, _USUAL_ODDS])
    spread, best = np.log(everyone.std()), np.quantile(everyone, 0.9)
    # Wrong rows blunt the lexicon, but leave the best rows' odds high where words translate predictably.
    strength = max(lexicon_strength(sharpness), float(np.interp(best, (_GOOD_ODDS, _HIGH_ODDS), (0, 1))))
    levels = {
        "spread of the odds": spread,
        "best odds": min(best, _GOOD_ODDS),
        "spread, by the lexicon": strength * spread,
    }
    return (
        {"own odds": odds} | {name: np.full(len(odds), level) for name, level in levels.items()} | _by(strength, odds)
    )


def lexicon_features(sharpness: float, odds: Floats) -> Features:
    """An uncovered clause is a fault where words translate predictably. Elsewhere it may be the lexicon's gap."""
    return _by(lexicon_strength(sharpness), odds)


def lexicon_strength(sharpness: float) -> float:
    """Return 0 for a weak lexicon, and 1 for a strong one."""
    return float(np.interp(sharpness, _WEAK_AND_STRONG, (0, 1)))


def _by(strength: float, odds: Floats) -> Features:
    return {"lexicon": np.full(len(odds), strength), "own odds, by the lexicon": strength * odds}


def _share_aligned(lines: Sequence[Line], run: Run, scores: Floats, unit_of: Callable[[Line], object]) -> Floats:
    """Return the aligned share of the other sentences in each bead's paragraph, section or article.

    A third, where there are none.
    """
    groups = np.cumsum([0, *(before != after for before, after in pairwise(map(unit_of, lines)))])
    aligned = np.bincount(groups, run.spread(scores, len(lines)))
    sizes = np.bincount(groups)
    group = groups[run.first]
    return ((aligned[group] - scores * run.count).clip(min=0) + 1 / 3) / ((sizes[group] - run.count).clip(min=0) + 1)
