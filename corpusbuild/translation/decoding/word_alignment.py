"""Which words of a sentence and of its translation correspond. It asks nothing of the model that translated."""

import logging
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL
from corpusbuild.alignment.evidence.sounds import sound_of
from corpusbuild.core.errors import CorpusbuildError, loading_model
from corpusbuild.documents.pairs import WordAligner
from corpusbuild.languages.words import TOKEN, trigrams

if TYPE_CHECKING:
    from corpusbuild.neural.token_encoder import Subwords, TokenEncoder

log = logging.getLogger(__name__)

Matrix = NDArray[np.float64]

SPELLING = "spelling"

# Words meet their translations best this far up: in the eighth layer of twelve.
_DEPTH = 2 / 3
# In cosines: how much less alike a word may be than the best, and still have a share.
_TEMPERATURE = 0.03
# The share of their trigrams that cognates have in common.
_ALIKE = 0.5
# What the whole length of a sentence costs. It decides between repeated words.
_DISTANCE_COST = 0.05


def word_aligner(choice: str | None) -> WordAligner:
    """A model that was asked for is loaded now, and the default one when a mark first needs it."""
    if choice is None:
        return EncoderAligner(DEFAULT_MODEL, may_do_without=True)
    if choice.lower() == SPELLING:
        return by_spelling
    aligner = EncoderAligner(str(Path(choice).expanduser()) if choice.startswith("~") else choice)
    assert aligner.encoder
    return aligner


def by_spelling(source: str, target: str) -> Matrix:
    """Align names, numbers and cognates by their spelling."""
    ours, theirs = ([trigrams(_padded_sound(token)) for token in TOKEN.findall(text)] for text in (source, target))
    shared = np.array([[2 * len(one & other) / (len(one) + len(other)) for other in theirs] for one in ours])
    return _links(shared) * (shared >= _ALIKE)


def _padded_sound(token: str) -> str:
    return f" {(sound_of(token) if token.isalpha() else '') or token} "


class EncoderAligner:
    """Aligns words by their cosines in a multilingual encoder, as SimAlign (Jalili Sabet et al., 2020) does."""

    def __init__(self, model: str, may_do_without: bool = False) -> None:
        self._model, self._may_do_without = model, may_do_without

    @cached_property
    def encoder(self) -> "TokenEncoder | None":
        from corpusbuild.neural.token_encoder import TokenEncoder, layer_count

        try:
            with loading_model(self._model, f"{{}}. --word-aligner takes a multilingual encoder, or {SPELLING}."):
                return TokenEncoder(self._model, round(_DEPTH * layer_count(self._model)))
        except CorpusbuildError as error:
            if not self._may_do_without:
                raise
            log.warning(f"{error} Markup is placed by spelling alone.")
            return None

    def __call__(self, source: str, target: str) -> Matrix:
        if self.encoder is None:
            return by_spelling(source, target)
        encoded = self.encoder([source, target])
        ours, theirs = (_word_vectors(text, encoded[text]) for text in (source, target))
        cosines = ours @ theirs.T
        return _links(cosines) * (cosines > 0)


def _word_vectors(text: str, subwords: "Subwords") -> Matrix:
    """Return the mean of each token's subwords. It is zero beyond what the encoder reads."""
    starts, ends = np.array(subwords.offsets).T
    spans = np.array([token.span() for token in TOKEN.finditer(text)])
    is_part = (starts < spans[:, 1:]) & (spans[:, :1] < ends)
    vectors = is_part @ subwords.vectors.astype(np.float64)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)


def _links(likeness: Matrix) -> Matrix:
    """Return soft links: near 1 where each word is the other's best match, and near a half where only one is."""
    ours, theirs = (np.linspace(0, 1, size) for size in likeness.shape)
    scaled = (likeness - _DISTANCE_COST * np.abs(ours[:, None] - theirs)) / _TEMPERATURE
    return (softmax(scaled, axis=0) + softmax(scaled, axis=1)) / 2
