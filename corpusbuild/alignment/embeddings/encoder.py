"""Gives texts their vectors, and passages their word matches, from the cache where it can."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.digests import digest, model_identity
from corpusbuild.neural.subword_matching import best_matches
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.loaded import kept_loaded
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.tables import chunks
from corpusbuild.workspace.text_cache import TextCache

if TYPE_CHECKING:
    from corpusbuild.alignment.embeddings.model import SentenceModel

Vectors = dict[str, NDArray[np.float16]]
# The sentences of a passage's two sides.
Sides = tuple[tuple[str, ...], tuple[str, ...]]
# For each side, [subword, 3]: its cosine to its best match, whether it is that one's best too, and the match's place.
WordMatches = tuple[NDArray[np.float64], NDArray[np.float64]]

DEFAULT_MODEL = "sentence-transformers/LaBSE"

_STORED_AS = "<f2"
_PASSAGES_AT_ONCE = 1000


class Encoder:
    def __init__(self, model: str, cache_folder: Path) -> None:
        self._name = model
        self._identity = model_identity(model)
        self._cache_folder = cache_folder

    @property
    def _cache(self) -> TextCache:
        """There is a cache for each precision, since each gives other vectors. It is that of the worker which asks."""
        return TextCache(self._cache_folder / f"{digest(self._identity, _precision())}.sqlite")

    @property
    def _model(self) -> "SentenceModel":
        from corpusbuild.alignment.embeddings.model import SentenceModel

        precision = _precision()
        return kept_loaded("encoder", (self._identity, precision), lambda: SentenceModel(self._name, precision))

    def __call__(self, texts: Iterable[str]) -> Vectors:
        distinct = dict.fromkeys(texts)
        stored = self._cache.get(distinct)
        if missing := [text for text in distinct if text not in stored]:
            batches = self._model.embed(missing)
            with ProgressBar("Embedding", len(missing)) as bar:
                for batch, vectors in batches:
                    # Rounded before use, so that a cached run gives the same beads.
                    new = {
                        text: vector.astype(_STORED_AS).tobytes() for text, vector in zip(batch, vectors, strict=True)
                    }
                    self._cache.put(new.items())
                    stored |= new
                    bar.advance(len(batch))
        return {text: np.frombuffer(value, dtype=_STORED_AS) for text, value in stored.items()}

    def word_matches(self, passages: Sequence[Sides]) -> list[WordMatches]:
        keys = {sides: f"\0{json.dumps(sides)}" for sides in passages}
        stored = self._cache.get(keys.values())
        for missing in chunks((sides for sides, key in keys.items() if key not in stored), _PASSAGES_AT_ONCE):
            vectors = self._model.word_vectors([text for sides in missing for side in sides for text in side])
            new = {
                keys[sides]: _matched(*(np.concatenate([vectors[text] for text in side]) for side in sides))
                for sides in missing
            }
            self._cache.put(new.items())
            stored |= new
        return [_unpacked(stored[keys[sides]]) for sides in passages]


def _precision() -> str:
    from corpusbuild.neural.devices import chosen_device
    from corpusbuild.neural.int8 import int8_pays

    if (asked := current_hardware().precision) != "auto":
        return asked
    device = chosen_device().type
    return "fp16" if device == "cuda" else "int8" if device == "cpu" and int8_pays() else "fp32"


def _matched(source: NDArray[np.float16], target: NDArray[np.float16]) -> bytes:
    """Pack both sides' matches into one table, whose last column tells the side."""
    sides = enumerate(best_matches(source, target))
    rows = [np.stack([*matches, np.full(len(matches.cosines), side)], axis=1) for side, matches in sides]
    return np.concatenate(rows).astype(_STORED_AS).tobytes()


def _unpacked(value: bytes) -> WordMatches:
    table = np.frombuffer(value, dtype=_STORED_AS).reshape(-1, 4).astype(np.float64)
    return table[table[:, 3] == 0, :3], table[table[:, 3] == 1, :3]
