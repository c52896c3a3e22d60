"""What the aligner knows of a language pair: a lexicon and a length model, both learned from confident beads."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import Bead, DocumentPair, joined_beads
from corpusbuild.alignment.evidence.dictionary import Entry, borrowed_frequencies, listed_share, token_counts
from corpusbuild.alignment.evidence.form import FormEvidence, Lengths, text_length
from corpusbuild.alignment.evidence.lexicon import Lexicon, Vocabulary, fold_of
from corpusbuild.alignment.evidence.model1 import Example, first_lexicon, learn
from corpusbuild.alignment.evidence.numbering import numbered
from corpusbuild.alignment.evidence.words import WordEvidence
from corpusbuild.alignment.runs import Features, Floats, Runs
from corpusbuild.alignment.search import best_beads, propose, sketch
from corpusbuild.alignment.weights import CONSTANT
from corpusbuild.alignment.windows import in_windows
from corpusbuild.workspace.direction import SIDES, Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks

# The fitted weights expect a lexicon, and would give up on a free translation before one is learned.
_BOOTSTRAP_WEIGHTS = {CONSTANT: 0.5, "words": 0.7, "words in order": 0.7, "length": 1.0, "lone numbers": -1.5}
_POSTERIOR_ALONE = {CONSTANT: 0.0, "posterior": 1.0}
_CONFIDENT = 0.5
_ROUGH_WORD_WEIGHT = 0.7
_MOST_RATIOS = 50_000
_PAIRS_AT_ONCE = 100


@dataclass(frozen=True)
class LexicalEvidence:
    form: FormEvidence
    words: WordEvidence

    def plausible(self, runs: Runs) -> NDArray[np.bool_]:
        return self.form.plausible(runs)

    def rough(self, runs: Runs) -> Floats:
        return _ROUGH_WORD_WEIGHT * self.words.rough(runs) + self.form.length(runs)

    def rough_grid(self) -> NDArray[np.float32]:
        return _ROUGH_WORD_WEIGHT * self.words.rough_grid() + self.form.rough_grid()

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
        counts = borrowed_frequencies(dictionary, direction)
        for pairs in chunks(sample, _PAIRS_AT_ONCE):
            sides = ([line for pair in pairs for line in getattr(pair, side)] for side in SIDES)
            for counter, text in zip(counts, numbered(DocumentPair("", *sides), direction), strict=True):
                counter.update(dict(zip(text.tokens(), np.bincount(text.occurrences).tolist(), strict=True)))
        lexicon = first_lexicon(counts, token_counts(dictionary, direction), listed_share(dictionary))
        return cls(direction, lexicon, Lengths.guess(sample))

    def retrained(self, aligned: Iterable[tuple[DocumentPair, list[Bead]]]) -> "BilingualModel":
        ratios: list[float] = []
        source, target = (vocabulary.copy() for vocabulary in self.lexicon.vocabularies)
        start = Lexicon((source, target), self.lexicon.tallies)
        lexicon = learn(start, _examples(self.direction, aligned, start.vocabularies, ratios))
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
    direction: Direction,
    aligned: Iterable[tuple[DocumentPair, list[Bead]]],
    vocabularies: Sequence[Vocabulary],
    ratios: list[float],
) -> Iterator[Example]:
    """Admit the examples' tokens to the vocabularies, and note their log length ratios in `ratios`."""
    for pair, beads in aligned:
        folds = fold_of(pair.name, np.arange(len(pair.source))).tolist()
        beads = [bead for bead in beads if bead.score >= _CONFIDENT and folds[bead.source[0]] == folds[bead.source[-1]]]
        joined = joined_beads(pair, beads)
        source, target = (
            np.split(vocabulary.admit(text.tokens())[text.occurrences], text.starts[1:-1])
            for text, vocabulary in zip(numbered(joined, direction), vocabularies, strict=True)
        )
        yield from map(Example, (folds[bead.source[0]] for bead in beads), source, target)
        if len(ratios) < _MOST_RATIOS:
            lines = zip(joined.source, joined.target, strict=True)
            ratios += (math.log(text_length(theirs.text) / text_length(ours.text)) for ours, theirs in lines)
