"""A sentence-transformers model, on the best device there is."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from corpusbuild.alignment.embeddings.int8 import int8_pays, quantise
from corpusbuild.batching import batches_by_length
from corpusbuild.errors import CorpusbuildError, first_line
from corpusbuild.hub import quietly

# A CPU is fastest while a batch stays in its cache.
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1024, 32_000


class SentenceModel:
    def __init__(self, name: str, may_quantise: bool = True) -> None:
        try:
            with quietly():
                self._model = SentenceTransformer(name, trust_remote_code=False)
        # The hub client, safetensors and tokenizers each raise types of their own.
        except Exception as error:
            raise CorpusbuildError(
                f"{name} cannot be loaded ({first_line(error)}). "
                "Give --model the hub name or the folder of a sentence-transformers model."
            ) from error
        self._on_cpu = self._model.device.type == "cpu"
        self._model.float()
        if self._on_cpu and may_quantise and int8_pays():
            quantise(self._model[0])

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
        """Batches of texts of like length, with their unit vectors."""
        budget = _CPU_BATCH_TOKENS if self._on_cpu else _GPU_BATCH_TOKENS
        for indices in batches_by_length(self._sizes(texts), budget):
            batch = [texts[index] for index in indices]
            with torch.autocast("cuda", torch.float16, enabled=self._model.device.type == "cuda"):
                vectors = self._model.encode(
                    batch, batch_size=len(batch), normalize_embeddings=True, show_progress_bar=False
                )
            yield batch, vectors

    def _sizes(self, texts: Sequence[str]) -> list[int]:
        tokenizer = self._model.tokenizer
        # Static-embedding models have a bare tokenizer, and no padding to save.
        if not callable(tokenizer):
            return [1] * len(texts)
        return [max(len(ids), 1) for ids in tokenizer(list(texts), verbose=False)["input_ids"]]
