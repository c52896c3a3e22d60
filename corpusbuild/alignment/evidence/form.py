"""Evidence that needs no words: lengths, punctuation, and the place in the article."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.runs import LONGEST_RUN, Features, Floats, Run, Runs

_USUAL_SPREAD = 0.18
# A first guess counts as this many beads.
_GUESS_WEIGHT = 10
_ENOUGH_SENTENCES = 20
_UNKNOWN_RATIO = 0.07
_FEW_SENTENCES = 12
_BENEFIT_OF_DOUBT = 2.5
# Short sentences differ more in length: this over their bytes is added to the variance.
_SHORTNESS = 1.0
_LOOSE_SHARE = 0.08
_SENTENCE_SPREAD = 0.55
_LARGEST_DEVIATION, _LARGEST_MERGED_DEVIATION = 1.7, 1.0
_SCRAP_BYTES = 16

_CLOSING = " \"'”’»«›)]）」』》"
_STOP, _QUESTION, _EXCLAMATION, _COLON, _PAUSE, _OPEN = range(6)
_MARKS = {_STOP: ".。…।։۔", _QUESTION: "?？؟", _EXCLAMATION: "!！", _COLON: ":：", _PAUSE: ";；,，、"}
_ENDINGS = {mark: kind for kind, marks in _MARKS.items() for mark in marks}
_FIRST_LETTER = re.compile(r"\w")
_QUOTES = "\"'“”‘’«»„「」『』<>"


def text_length(text: str) -> int:
    """Measure a text in bytes, which weigh a Latin name inside Chinese text about as the translation does."""
    return len(text.encode()) - text.count(" ") + 1


@dataclass(frozen=True)
class Lengths:
    """The mean and the spread of log(target length / source length) in translations."""

    ratio: float
    spread: float = _USUAL_SPREAD
    # Log odds for each sentence that a bead joins. A few lines teach nothing of their words, and their evidence
    # would never pay for a merge.
    benefit_of_doubt: float = 0.0

    @classmethod
    def guess(cls, pairs: Sequence[DocumentPair]) -> "Lengths":
        """Sentences are about as long in both languages, if there are enough to tell. Else romanised texts are."""
        sides = [[line.text for pair in pairs for line in getattr(pair, side)] for side in ("source", "target")]
        if not all(sides):
            return cls(0.0)
        source, target = (np.log(list(map(text_length, side))).mean() for side in sides)
        trust = min(min(map(len, sides)) / _ENOUGH_SENTENCES, 1) ** 2
        texts = ["".join(side[:_ENOUGH_SENTENCES]) for side in sides]
        ours, theirs = (np.log(text_length(text) / text_length(anyascii(text))) for text in texts)
        ratio = float(trust * (target - source) + (1 - trust) * (theirs - ours))
        benefit = _BENEFIT_OF_DOUBT * max(1 - sum(map(len, sides)) / _FEW_SENTENCES, 0)
        return cls(ratio, _USUAL_SPREAD + (1 - trust) * _UNKNOWN_RATIO, benefit)

    def refined(self, ratios: Sequence[float]) -> "Lengths":
        ratio = float(np.median([*ratios, *[self.ratio] * _GUESS_WEIGHT]))
        # The median deviation of a normal distribution is 0.67 of its spread.
        spreads = [*(np.abs(np.array(ratios) - ratio) / 0.67), *[self.spread] * _GUESS_WEIGHT]
        return replace(self, ratio=ratio, spread=float(np.clip(np.median(spreads), 0.1, 0.3)))


class _Side:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.lengths = np.array([text_length(line.text.strip()) for line in lines], dtype=np.float64)

    @cached_property
    def marks(self) -> "_Marks":
        return _Marks(self._lines)

    def chance(self, run: Run) -> Floats:
        return self._chances[np.minimum(run.count, LONGEST_RUN), run.first]

    @cached_property
    def _chances(self) -> Floats:
        """Return the log density of each run's log length, as [sentences in the run, its first sentence].

        The tails are heavy, so that two freak lengths prove little.
        """
        firsts = np.arange(len(self.lengths))
        counts = np.arange(LONGEST_RUN + 1)[:, None]
        run = Run(firsts, counts.clip(1, len(firsts) - firsts))
        deviation = np.log(run.sum(self.lengths) / run.count) - np.log(self.lengths).sum() / max(len(self.lengths), 1)
        return np.log(0.7 * _normal(deviation, _SENTENCE_SPREAD / np.sqrt(run.count)) + 0.3 / 4)


class _Marks:
    """How each sentence of a document begins and ends."""

    def __init__(self, lines: Sequence[Line]) -> None:
        texts = [line.text.strip() for line in lines]
        self.endings = np.array([_ENDINGS.get(text.rstrip(_CLOSING)[-1:], _OPEN) for text in texts], dtype=np.int64)
        firsts = (_FIRST_LETTER.search(text) for text in texts)
        self.lower_case = np.array([bool(first and first[0].islower()) for first in firsts], dtype=bool)
        self.opens_quote = np.array([bool(text) and text[0] in _QUOTES for text in texts], dtype=bool)
        self.closes_quote = np.array([bool(text) and text[-1] in _QUOTES for text in texts], dtype=bool)
        self.new_paragraphs = np.diff([line.paragraph for line in lines]) != 0

    def features(self, run: Run, lengths: Floats) -> Features:
        is_pause = (self.endings == _COLON) | (self.endings == _PAUSE)
        return {
            "joined after a pause": run.joins(is_pause),
            "joined after no mark": run.joins(self.endings == _OPEN),
            "joined before lower case": run.joins(self.lower_case[1:]),
            "joined across paragraphs": run.joins(self.new_paragraphs),
            "joined scraps": run.sum(lengths < _SCRAP_BYTES) * (run.count > 1),
            "unfinished sentences": run.sum(self.endings == _OPEN),
            "ends on a pause": is_pause[run.last].astype(float),
        }


class FormEvidence:
    def __init__(self, pair: DocumentPair, lengths: Lengths) -> None:
        self._source = _Side(pair.source)
        self._target = _Side(pair.target)
        self._lengths = lengths

    def deviation(self, runs: Runs) -> Floats:
        return np.log(runs.target.sum(self._target.lengths)) - (
            np.log(runs.source.sum(self._source.lengths)) + self._lengths.ratio
        )

    def plausible(self, runs: Runs) -> NDArray[np.bool_]:
        largest = np.where(runs.sentences == 2, _LARGEST_DEVIATION, _LARGEST_MERGED_DEVIATION)
        return np.abs(self.deviation(runs)) < largest

    def rough_grid(self) -> NDArray[np.float32]:
        """Return `length` for `Runs.grid`, with minus infinity for the beads that are not plausible."""
        runs = Runs.grid((len(self._source.lengths), len(self._target.lengths)))
        largest = np.array([_LARGEST_DEVIATION, _LARGEST_MERGED_DEVIATION, _LARGEST_MERGED_DEVIATION])[:, None, None]
        return np.where(np.abs(self.deviation(runs)) < largest, self.length(runs, np.float32), np.float32(-np.inf))

    def length(self, runs: Runs, precision: type[np.floating] = np.float64) -> NDArray[Any]:
        """Return the log likelihood ratio of each bead's lengths."""
        sides = (self._source, runs.source), (self._target, runs.target)
        source, target = (run.sum(side.lengths).astype(precision) for side, run in sides)
        chances = (side.chance(run) / 2 - self._lengths.benefit_of_doubt * (run.count - 1) for side, run in sides)
        precisions = 1 / (self._lengths.spread**2 + 2 * _SHORTNESS / (source + target))
        # The density of the loose translations is that of a normal distribution three times as wide.
        squares = (np.log(target) - (np.log(source) + self._lengths.ratio)) ** 2 * precisions
        close = (1 - _LOOSE_SHARE) * np.exp(squares * (1 / 18 - 1 / 2))
        evidence = np.log((close + _LOOSE_SHARE / 3) * np.sqrt(precisions / (2 * math.pi))) - squares / 18
        for chance in chances:
            evidence -= chance.astype(precision)
        return evidence

    def features(self, runs: Runs) -> Features:
        source = self._source.marks
        target = self._target.marks
        ours = runs.source
        theirs = runs.target
        same_ending = source.endings[ours.last] == target.endings[theirs.last]
        of_target = target.features(theirs, self._target.lengths)
        return {
            name: values + of_target[name] for name, values in source.features(ours, self._source.lengths).items()
        } | {
            "length": self.length(runs),
            "length deviation": np.abs(self.deviation(runs)),
            "size": np.log((ours.sum(self._source.lengths) + theirs.sum(self._target.lengths)) / 200),
            "extra sentences": runs.sentences - 2.0,
            "merged on both sides": np.minimum(ours.count, theirs.count) - 1.0,
            "other ending": 1.0 - same_ending,
            "same rare ending": 1.0 * (same_ending & (source.endings[ours.last] != _STOP)),
            "other first case": 1.0 * (source.lower_case[ours.first] != target.lower_case[theirs.first]),
            "other quotation marks": 1.0 * (source.opens_quote[ours.first] != target.opens_quote[theirs.first])
            + (source.closes_quote[ours.last] != target.closes_quote[theirs.last]),
        }


def _normal(deviation: Floats, spread: Floats) -> Floats:
    return np.exp(-0.5 * (deviation / spread) ** 2) / (spread * np.sqrt(2 * np.pi))
