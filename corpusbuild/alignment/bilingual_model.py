"""What the aligner knows of a language pair: a lexicon and a length model, both learned from confident beads."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import Bead, DocumentPair
from corpusbuild.alignment.evidence.dictionary import Entry, borrowed_frequencies, listed_share, token_counts
from corpusbuild.alignment.evidence.form import FormEvidence, Lengths, text_length
from corpusbuild.alignment.evidence.lexicon import Lexicon, fold_of
from corpusbuild.alignment.evidence.model1 import Example, first_lexicon, learn
from corpusbuild.alignment.evidence.tokens import tokenisers_for
from corpusbuild.alignment.evidence.words import WordEvidence
from corpusbuild.alignment.runs import Features, Floats, Runs
from corpusbuild.alignment.search import best_beads, propose, sketch
from corpusbuild.alignment.weights import CONSTANT
from corpusbuild.alignment.windows import in_windows
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally

# The fitted weights expect a lexicon, and would give up on a free translation before one is learned.
_BOOTSTRAP_WEIGHTS = {CONSTANT: 0.5, "words": 0.7, "words in order": 0.7, "length": 1.0, "lone numbers": -1.5}
_POSTERIOR_ALONE = {CONSTANT: 0.0, "posterior": 1.0}
_CONFIDENT = 0.5
_ROUGH_WORD_WEIGHT = 0.7
_MOST_RATIOS = 50_000


@dataclass(frozen=True)
class LexicalEvidence:
    form: FormEvidence
    words: WordEvidence

    def plausible(self, runs: Runs) -> NDArray[np.bool_]:
        return self.form.plausible(runs)

    def rough(self, runs: Runs) -> Floats:
        return _ROUGH_WORD_WEIGHT * self.words.rough(runs) + self.form.length(runs)

    def features(self, runs: Runs) -> Features:
        return self.form.features(runs) | self.words.features(runs)


@dataclass(frozen=True)
class BilingualModel:
    direction: Direction
    lexicon: Lexicon
    lengths: Lengths

    @classmethod
    def initial(
        cls, direction: Direction, dictionary: Sequence[Entry], sample: Sequence[DocumentPair]
    ) -> "BilingualModel":
        """Return the model before any alignment, from word frequencies and the user's dictionary."""
        tokenisers = tokenisers_for(direction)
        counts = borrowed_frequencies(dictionary, direction)
        for pair in sample:
            for counter, tokeniser, lines in zip(counts, tokenisers, (pair.source, pair.target), strict=True):
                counter.update(chain.from_iterable(map(tokeniser, lines)))
        lexicon = first_lexicon(counts, token_counts(dictionary, direction), listed_share(dictionary))
        return cls(direction, lexicon, Lengths.guess(sample))

    def retrained(self, aligned: Iterable[tuple[DocumentPair, list[Bead]]]) -> "BilingualModel":
        ratios: list[float] = []
        lexicon = learn(self.lexicon, _examples(self.direction, aligned, ratios))
        return replace(self, lexicon=lexicon, lengths=self.lengths.refined(ratios))

    def evidence(self, pair: DocumentPair) -> LexicalEvidence:
        return LexicalEvidence(FormEvidence(pair, self.lengths), WordEvidence(pair, self.lexicon, self.direction))

    def examples(self, pairs: Sequence[DocumentPair], tally: Tally, roughly: bool) -> list[list[Bead]]:
        """Return beads to learn from, scored by how sure their place is, however little is known of their words."""

        def align(part: DocumentPair) -> list[Bead]:
            evidence = self.evidence(part)
            return (
                sketch(part, evidence)
                if roughly
                else best_beads(propose(part, evidence), _BOOTSTRAP_WEIGHTS, _POSTERIOR_ALONE)
            )

        return in_windows(pairs, self.evidence, lambda parts: list(map(align, parts)))


def _examples(
    direction: Direction, aligned: Iterable[tuple[DocumentPair, list[Bead]]], ratios: list[float]
) -> Iterator[Example]:
    """Note the examples' log length ratios in `ratios`."""
    tokenisers = tokenisers_for(direction)
    for pair, beads in aligned:
        for bead in beads:
            folds = {fold_of(pair.name, index) for index in bead.source}
            if bead.score >= _CONFIDENT and len(folds) == 1:
                sides = [pair.source[i] for i in bead.source], [pair.target[j] for j in bead.target]
                source, target = (
                    [t for line in side for t in cut(line)] for cut, side in zip(tokenisers, sides, strict=True)
                )
                yield Example(folds.pop(), source, target)
                if len(ratios) < _MOST_RATIOS:
                    source_length, target_length = (sum(text_length(line.text) for line in side) for side in sides)
                    ratios.append(math.log(target_length / source_length))
