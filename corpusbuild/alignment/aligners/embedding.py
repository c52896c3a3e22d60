"""The embedding aligner: a multilingual sentence encoder's vectors, on top of the lexical evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.aligners.lexical import learn_bilingual_model
from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.bilingual_model import BilingualModel, LexicalEvidence
from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL, Encoder, Vectors
from corpusbuild.alignment.evidence.meaning import UNRELATED, MeaningEvidence, Scale, matrix
from corpusbuild.alignment.request import Documents, Method, Prepared, Request
from corpusbuild.alignment.runs import Features, Floats, Runs
from corpusbuild.alignment.search import Lattice, best_beads, candidates, propose
from corpusbuild.alignment.weights import Weights, load_weights
from corpusbuild.alignment.windows import in_windows, parts_of
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.workspace.manifest import Tally

_ROUGH_SLOPE = 15
_ROUGH_THRESHOLD = 0.42
_IN_THE_RUNNING = 1e-4
# A merged bead is embedded as a whole when its posterior is this far from both certainties.
_CLOSE = 0.02


@dataclass(frozen=True)
class _Evidence:
    lexical: LexicalEvidence
    meaning: MeaningEvidence

    def plausible(self, runs: Runs) -> NDArray[np.bool_]:
        return self.lexical.plausible(runs)

    def rough(self, runs: Runs) -> Floats:
        return self.lexical.rough(runs) / 2 + _ROUGH_SLOPE * (self.meaning.similarity(runs) - _ROUGH_THRESHOLD)

    def rough_grid(self) -> NDArray[np.float32]:
        lexical = self.lexical.rough_grid()
        similarity = self.meaning.similarity(Runs.grid(lexical.shape[1:]))
        return (lexical / 2 + _ROUGH_SLOPE * (similarity - _ROUGH_THRESHOLD)).astype(np.float32)

    def features(self, runs: Runs) -> Features:
        return self.lexical.features(runs) | self.meaning.features(runs)


@dataclass(frozen=True)
class EmbeddingAligner:
    bilingual_model: BilingualModel
    encoder: Encoder
    scale: Scale
    one_to_one: bool = False
    # For the lexical method under --verify: a sentence that its evidence rules out is never embedded.
    candidates_only: bool = False

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        vectors = self.embed(pairs)
        weights = load_weights()

        def align(parts: list[DocumentPair]) -> list[list[Bead]]:
            lattices = (propose(part, self.evidence(part, vectors)) for part in parts)
            closer = self.look_closer(parts, lattices, weights["embedding first look"])
            search, score = weights["embedding search"], weights["embedding score"]
            return [best_beads(lattice, search, score, self.one_to_one) for lattice in closer]

        return in_windows(pairs, lambda pair: self.evidence(pair, vectors), align)

    def embed(self, pairs: Sequence[DocumentPair]) -> Vectors:
        texts = [line.text for pair in pairs for line in (*pair.source, *pair.target)]
        if not self.candidates_only:
            return self.encoder(texts)
        lexical = self.bilingual_model.evidence
        parts = (part for pair in pairs for part, _ in parts_of(pair, lexical))
        vectors = self.encoder(
            [UNRELATED[0], *(line.text for part in parts for line in candidates(part, lexical(part)))]
        )
        return dict.fromkeys(texts, np.zeros_like(vectors[UNRELATED[0]])) | vectors

    def evidence(self, pair: DocumentPair, vectors: Vectors) -> _Evidence:
        return _Evidence(self.bilingual_model.evidence(pair), MeaningEvidence(pair, vectors, self.scale))

    def look_closer(
        self, pairs: Sequence[DocumentPair], lattices: Iterable[Lattice], weights: Weights
    ) -> list[Lattice]:
        """Embed the merged text of the beads that summed vectors leave in doubt, for all pairs in one go."""
        doubts = []
        for pair, lattice in zip(pairs, lattices, strict=True):
            posteriors = lattice.posteriors(weights)
            lattice, posteriors = lattice[posteriors > _IN_THE_RUNNING], posteriors[posteriors > _IN_THE_RUNNING]
            close = (lattice.runs.sentences > 2) & (posteriors > _CLOSE) & (posteriors < 1 - _CLOSE)
            beads = lattice.runs[close].beads(posteriors[close])
            sources = [self._text(pair.source, bead.source, 0) for bead in beads]
            doubts.append((lattice, close, sources, [self._text(pair.target, bead.target, 1) for bead in beads]))
        vectors = self.encoder(text for _, _, sources, targets in doubts for text in (*sources, *targets))
        closer = []
        for lattice, close, sources, targets in doubts:
            gain = np.zeros(len(close))
            if close.any():
                merged = self.scale((matrix(vectors, sources) * matrix(vectors, targets)).sum(axis=1, dtype=np.float64))
                gain[close] = 10 * (merged - 0.5) - lattice.features["similarity"][close]
            extra = {"gain when merged": gain, "embedded when merged": close.astype(float)}
            closer.append(replace(lattice, features=lattice.features | extra))
        return closer

    def _text(self, lines: list[Line], indices: tuple[int, ...], side: int) -> str:
        return join_sentences([lines[index].text for index in indices], self.bilingual_model.direction[side])


def prepare_embedding(request: Request, documents: Documents) -> Prepared:
    encoder = Encoder(request.model or DEFAULT_MODEL, request.cache / "embeddings")
    # First, so that a model that cannot be loaded is noticed before the long work.
    scale = Scale.of(encoder)
    bilingual_model = learn_bilingual_model(request, documents)
    return Prepared(EmbeddingAligner(bilingual_model, encoder, scale, request.one_to_one), bilingual_model)


METHOD = Method(prepare_embedding, ("dictionary", "save_dictionary", "model"), always_verifies=True)
