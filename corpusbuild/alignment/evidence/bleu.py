"""Sennrich and Volk's similarity: sentence BLEU up to bigrams, unsmoothed, as the harmonic mean of both directions."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
import regex
from scipy import sparse

from corpusbuild.alignment.beads import DocumentPair
from corpusbuild.alignment.runs import Features, Floats, Ints, Run, Runs
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.scripts import to_standard_script
from corpusbuild.languages.words import UNSPACED_SCRIPTS

# Scripts without spaces are compared character by character.
_TOKEN = regex.compile(rf"[\w--[{UNSPACED_SCRIPTS}]]+|\S", regex.VERSION1)


class Bleu:
    """Between the translations of a pair's source sentences and its target sentences."""

    def __init__(self, pair: DocumentPair, language: str) -> None:
        standardised = to_standard_script(load_profile(language))
        texts = [line.translation for line in pair.source], [line.text for line in pair.target]
        self._sides = [
            [_TOKEN.findall(standardised(unicodedata.normalize("NFKC", text).lower())) for text in side]
            for side in texts
        ]

    def of_all_pairs(self) -> Floats:
        """Return the score of every pair of sentences, as [source sentence, target sentence]."""
        lengths = [np.array([len(tokens) for tokens in side], dtype=np.float64) for side in self._sides]
        unigrams, bigrams = ((ours @ theirs.T).toarray() for ours, theirs in _occurrences(*self._sides))
        return _bleu(unigrams, bigrams, lengths[0][:, None], lengths[1][None, :])

    def features(self, runs: Runs) -> Features:
        sides, rows = zip(*map(_distinct_texts, self._sides, (runs.source, runs.target)), strict=True)
        lengths = [np.array(list(map(len, side)), dtype=np.float64)[at] for side, at in zip(sides, rows, strict=True)]
        unigrams, bigrams = (
            ours[rows[0]].multiply(theirs[rows[1]]).sum(axis=1) for ours, theirs in _occurrences(*sides)
        )
        tokens = (lengths[0] + lengths[1]) / 2
        return {
            "bleu": 5 * np.sqrt(_bleu(unigrams, bigrams, *lengths)),
            "matching tokens": unigrams / 2,
            "matching bigrams": bigrams / 2,
            "share of matching tokens": 10 * (unigrams / tokens.clip(min=1) - 0.3),
            "tokens": tokens / 5,
            # Long texts share more words by chance.
            "chance matches": tokens**1.5 / 50,
        }


def _distinct_texts(sentences: list[list[str]], run: Run) -> tuple[list[list[str]], Ints]:
    """Return the tokens of each distinct run, and which of those runs each bead has."""
    spans, rows = np.unique(np.stack([run.first, run.last + 1], axis=1), axis=0, return_inverse=True)
    return [list(chain.from_iterable(sentences[first:end])) for first, end in spans.tolist()], rows.ravel()


def _occurrences(*sides: Sequence[list[str]]) -> list[list[sparse.csr_array]]:
    """Return each side's matrix of occurrences, for unigrams and for bigrams.

    Repeats are numbered, so products are clipped counts.
    """
    matrices = []
    for grams_of in (iter, pairwise):
        columns: dict[tuple[object, int], int] = {}
        rows = [
            [
                [
                    columns.setdefault((gram, n), len(columns))
                    for gram, count in Counter(grams_of(tokens)).items()
                    for n in range(count)
                ]
                for tokens in side
            ]
            for side in sides
        ]
        matrices.append([_matrix(side, len(columns)) for side in rows])
    return matrices


def _matrix(rows: list[list[int]], width: int) -> sparse.csr_array:
    indices = np.array([column for row in rows for column in row], dtype=np.int64)
    return sparse.csr_array((np.ones(len(indices)), indices, np.cumsum([0, *map(len, rows)])), shape=(len(rows), width))


def _bleu(unigrams: Floats, bigrams: Floats, lengths: Floats, other_lengths: Floats) -> Floats:
    def one_way(length: Floats, reference: Floats) -> Floats:
        length = length.clip(min=2)
        return np.sqrt(unigrams / length * bigrams / (length - 1)) * np.exp(np.minimum(1 - reference / length, 0))

    forward = one_way(lengths, other_lengths)
    backward = one_way(other_lengths, lengths)
    return 2 * forward * backward / (forward + backward).clip(min=1e-300)
