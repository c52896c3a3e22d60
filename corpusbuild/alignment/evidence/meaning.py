"""Evidence from sentence vectors. A run's vector is the sum of its sentences', so each is embedded only once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.embeddings.encoder import Encoder, Vectors
from corpusbuild.alignment.evidence.form import text_length
from corpusbuild.alignment.runs import LONGEST_RUN, Features, Floats, Run, Runs

# Model-written. Models differ widely in the cosine that they give to sentences with nothing in common.
UNRELATED = [
    "The ferry leaves the harbour at seven.",
    "She proved the theorem in her second year.",
    "Der Teig muss über Nacht ruhen.",
    "Das Gericht wies die Klage ab.",
    "Les abeilles hivernent dans la ruche.",
    "Il a marqué deux buts en finale.",
    "这座桥是用石头建成的。",
    "Цените на петрола отново паднаха.",
]
# A longer sentence weighs more in a run, by this power of its length.
_LENGTH_POWER = 0.7
_NEIGHBOURS = 4
_USUAL_CROWD = 0.3


@dataclass(frozen=True)
class Scale:
    """Turns a model's cosines into similarities: zero for unrelated sentences, one for equal ones."""

    floor: float

    @classmethod
    def of(cls, encoder: Encoder) -> "Scale":
        vectors = matrix(encoder(UNRELATED), UNRELATED)
        return cls(min(float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean()), 0.999))

    def __call__(self, cosines: Floats) -> Floats:
        return (cosines - self.floor) / (1 - self.floor)


def matrix(vectors: Vectors, texts: Sequence[str]) -> NDArray[np.float32]:
    return np.array([vectors[text] for text in texts], dtype=np.float32)


class _Side:
    def __init__(self, lines: Sequence[Line], vectors: Vectors) -> None:
        self.vectors = matrix(vectors, [line.text for line in lines])
        self.lengths = np.array([text_length(line.text) for line in lines], dtype=np.float64)
        self.weights = self.lengths**_LENGTH_POWER
        # [sentences in the run, its first sentence]
        self.norms = np.ones((LONGEST_RUN + 1, len(lines)))
        total = np.zeros(self.vectors.shape)
        weighted = self.vectors * self.weights[:, None]
        for count in range(1, min(LONGEST_RUN, len(lines)) + 1):
            total = total[: len(lines) - count + 1] + weighted[count - 1 :]
            self.norms[count, : len(total)] = np.linalg.norm(total, axis=1) + 1e-9


class MeaningEvidence:
    def __init__(self, pair: DocumentPair, vectors: Vectors, scale: Scale) -> None:
        self._source = _Side(pair.source, vectors)
        self._target = _Side(pair.target, vectors)
        self._scale = scale
        cosines = (self._source.vectors @ self._target.vectors.T).astype(np.float64)
        weighted = cosines * np.outer(self._source.weights, self._target.weights)
        self._before = np.pad(weighted.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        # A sentence that was no candidate has a vector of zeros.
        similarities = np.where(cosines == 0, _USUAL_CROWD, scale(cosines))
        self._crowds = [_crowd(similarities), _crowd(similarities.T)]

    def similarity(self, runs: Runs) -> Floats:
        source = runs.source
        target = runs.target
        before = self._before
        i = source.first
        j = target.first
        i_end = source.last + 1
        j_end = target.last + 1
        product = before[i_end, j_end] - before[i, j_end] - before[i_end, j] + before[i, j]
        return self._scale(product / (self._source.norms[source.count, i] * self._target.norms[target.count, j]))

    def features(self, runs: Runs) -> Features:
        similarity = self.similarity(runs)
        sentences = runs.sentences / 2
        size = np.sqrt((runs.source.sum(self._source.lengths) + runs.target.sum(self._target.lengths)) / 200)
        # What the bead would lose without its first or its last sentence, on either side.
        losses = [
            np.where(run.count > 1, similarity - self.similarity(shorter), np.inf)
            for run, shorter in [
                *((runs.source, Runs(less, runs.target)) for less in _shortened(runs.source)),
                *((runs.target, Runs(runs.source, less)) for less in _shortened(runs.target)),
            ]
        ]
        least = np.where(runs.sentences > 2, np.min(losses, axis=0), 0)
        return {
            "similarity": 10 * (similarity - 0.5),
            "similarity by sentences": 10 * (similarity - 0.5) * (sentences - 1),
            "similarity by size": 10 * (similarity - 0.5) * size,
            "high similarity": 10 * np.maximum(similarity - 0.7, 0),
            "low similarity": 10 * np.maximum(0.4 - similarity, 0),
            "crowd": 5 * (runs.source.sum(self._crowds[0]) + runs.target.sum(self._crowds[1]))
            - 10 * _USUAL_CROWD * sentences,
            "least useful sentence": 20 * least.clip(-0.1, 0.1),
        }


def _shortened(run: Run) -> list[Run]:
    can = (run.count > 1).astype(np.int64)
    return [Run(run.first + can, run.count - can), Run(run.first, run.count - can)]


def _crowd(similarities: Floats) -> Floats:
    """Return how much each row's sentence resembles other sentences.

    Its best match is left out, as it may be the translation.
    """
    nearest = np.sort(similarities, axis=1)[:, -_NEIGHBOURS - 1 : -1]
    return _USUAL_CROWD + (nearest - _USUAL_CROWD).sum(axis=1) / _NEIGHBOURS
