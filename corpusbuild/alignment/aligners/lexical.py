"""The default aligner: lengths, numbers, names, links, a seed glossary and a lexicon learned from the corpus."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import Bead, DocumentPair
from corpusbuild.alignment.evidence.dictionary import borrowed_frequencies, listed_share, token_counts
from corpusbuild.alignment.evidence.form import FormEvidence, Lengths, text_length
from corpusbuild.alignment.evidence.lexicon import Lexicon, fold_of
from corpusbuild.alignment.evidence.model1 import Example, first_lexicon, learn
from corpusbuild.alignment.evidence.tokens import tokenisers_for
from corpusbuild.alignment.evidence.words import WordEvidence
from corpusbuild.alignment.request import Documents, Method, Prepared, Request
from corpusbuild.alignment.runs import Features, Floats, Runs
from corpusbuild.alignment.search import best_beads, propose, sketch
from corpusbuild.alignment.weights import CONSTANT, load_weights
from corpusbuild.alignment.windows import in_windows
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally

# The shares of the sample that the early rounds read, if that is enough sentences.
_EARLY_ROUNDS, _FEWEST_SENTENCES = (1 / 16, 1 / 4), 3000
# The last round reads this many. Learning is one process's work, and more would outweigh all the rest on a cluster.
MOST_SENTENCES = 600_000
# In a corpus of this many sentences, the rough pass alone teaches as much, in half the time.
_MUCH_TEXT = 6000
# The fitted weights expect a lexicon, and would give up on a free translation before one is learned.
_HOPEFUL = {CONSTANT: 0.5, "words": 0.7, "words in order": 0.7, "length": 1.0, "lone numbers": -1.5}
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
class Knowledge:
    """What is known of a language pair."""

    direction: Direction
    lexicon: Lexicon
    lengths: Lengths

    @classmethod
    def at_first(cls, request: Request, sample: Sequence[DocumentPair]) -> "Knowledge":
        direction, tokenisers = request.direction, tokenisers_for(request.direction)
        counts = borrowed_frequencies(request.dictionary, direction)
        for pair in sample:
            for counter, tokeniser, lines in zip(counts, tokenisers, (pair.source, pair.target), strict=True):
                counter.update(chain.from_iterable(map(tokeniser, lines)))
        lexicon = first_lexicon(counts, token_counts(request.dictionary, direction), listed_share(request.dictionary))
        return cls(direction, lexicon, Lengths.guess(sample))

    def taught(self, aligned: Iterable[tuple[DocumentPair, list[Bead]]]) -> "Knowledge":
        ratios: list[float] = []
        lexicon = learn(self.lexicon, _examples(self.direction, aligned, ratios))
        return replace(self, lexicon=lexicon, lengths=self.lengths.refined(ratios))

    def evidence(self, pair: DocumentPair) -> LexicalEvidence:
        return LexicalEvidence(FormEvidence(pair, self.lengths), WordEvidence(pair, self.lexicon, self.direction))

    def examples(self, pairs: Sequence[DocumentPair], tally: Tally, roughly: bool) -> list[list[Bead]]:
        """Beads to learn from, scored by how sure their place is, however little is known of their words."""

        def align(part: DocumentPair) -> list[Bead]:
            evidence = self.evidence(part)
            return (
                sketch(part, evidence) if roughly else best_beads(propose(part, evidence), _HOPEFUL, _POSTERIOR_ALONE)
            )

        return in_windows(pairs, self.evidence, lambda parts: list(map(align, parts)))


@dataclass(frozen=True)
class LexicalAligner:
    knowledge: Knowledge
    one_to_one: bool = False

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        search, score = (load_weights()[f"lexical {use}"] for use in ("search", "score"))

        def align(parts: list[DocumentPair]) -> list[list[Bead]]:
            lattices = (propose(part, self.knowledge.evidence(part)) for part in parts)
            return [best_beads(lattice, search, score, self.one_to_one) for lattice in lattices]

        return in_windows(pairs, self.knowledge.evidence, align)


def prepare_lexical(request: Request, documents: Documents) -> Prepared:
    knowledge = learn_knowledge(request, documents)
    return Prepared(LexicalAligner(knowledge, request.one_to_one), knowledge)


def guess_knowledge(request: Request, documents: Documents) -> Knowledge:
    """For the methods that learn no lexicon."""
    return documents.lesson("first guess", lambda: Knowledge.at_first(request, documents.sample))


def learn_knowledge(request: Request, documents: Documents) -> Knowledge:
    return documents.lesson("lexicon", partial(_learn_in_rounds, request, documents))


def _learn_in_rounds(request: Request, documents: Documents) -> Knowledge:
    """Align, learn from the confident beads, and repeat."""
    first = knowledge = Knowledge.at_first(request, documents.sample)
    size = sum(sum(pair.size) for pair in documents.sample)
    limits = [*(max(share * size, _FEWEST_SENTENCES) for share in _EARLY_ROUNDS), MOST_SENTENCES]
    for number, limit in enumerate(limits, start=1):
        label = f"Learning the lexicon, round {number} of {len(limits)}"
        knowledge = first.taught(
            documents.aligned(label, partial(knowledge.examples, roughly=size > _MUCH_TEXT), limit)
        )
    return knowledge


def _examples(
    direction: Direction, aligned: Iterable[tuple[DocumentPair, list[Bead]]], ratios: list[float]
) -> Iterator[Example]:
    """Notes the examples' log length ratios in `ratios`."""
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


def _prepare_verified(request: Request, documents: Documents) -> Prepared:
    from corpusbuild.alignment.aligners.embedding import prepare_embedding

    return prepare_embedding(request, documents, candidates_only=True)


METHOD = Method(prepare_lexical, ("dictionary", "save_dictionary"), _prepare_verified)
