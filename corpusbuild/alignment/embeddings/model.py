"""A sentence-transformers model."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from corpusbuild.core.errors import loading_model
from corpusbuild.neural.devices import TYPES, chosen_device
from corpusbuild.neural.int8 import quantise
from corpusbuild.neural.loading import quietly
from corpusbuild.neural.token_encoder import encoded_in_batches

# Words meet their translations best this far up: in LaBSE's ninth layer of twelve.
_WORD_DEPTH = 0.75
# About 60 kB each.
_SENTENCES_KEPT = 6000


class SentenceModel:
    def __init__(self, name: str, precision: str) -> None:
        remedy = "Give --model the hub name or the folder of a sentence-transformers model."
        with loading_model(name, f"{{}}. {remedy}"), quietly():
            self._model = SentenceTransformer(name, device=str(chosen_device()), trust_remote_code=False)
        self._model.to(TYPES.get(precision, torch.float32))
        if precision == "int8":
            quantise(self._model[0])
        self._words: OrderedDict[str, NDArray[np.float16]] = OrderedDict()
        if network := getattr(self._model[0], "auto_model", None):
            network.config.output_hidden_states = True
            self._model[0].register_forward_hook(_keep_word_layer)

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
        """Yield batches of texts of like length, with their unit vectors."""

        def encode(indices: Sequence[int]) -> list[Any]:
            batch = [texts[index] for index in indices]
            return self._model.encode(batch, batch_size=len(batch), output_value=None, show_progress_bar=False)

        for encoded in encoded_in_batches(encode, self._sizes(texts)):
            batch = [texts[index] for index in encoded]
            outputs = encoded.values()
            for text, output in zip(batch, outputs, strict=True):
                self._words[text] = _unit(_word_states(output)).astype(np.float16)
                if len(self._words) > _SENTENCES_KEPT:
                    self._words.popitem(last=False)
            yield batch, _unit(torch.stack([output["sentence_embedding"] for output in outputs]))

    def word_vectors(self, texts: Sequence[str]) -> dict[str, NDArray[np.float16]]:
        """Return each text's subword vectors, as [subword, dimension]. Those that were embedded lately cost nothing."""
        found = {text: self._words[text] for text in texts if text in self._words}
        if missing := [text for text in dict.fromkeys(texts) if text not in found]:
            for batch, _ in self.embed(missing):
                found |= {text: self._words[text] for text in batch}
        return found

    def _sizes(self, texts: Sequence[str]) -> list[int]:
        tokenizer = self._model.tokenizer
        # Static-embedding models have a bare tokenizer, and no padding to save.
        if not callable(tokenizer):
            return [1] * len(texts)
        return [max(len(ids), 1) for ids in tokenizer(list(texts), verbose=False)["input_ids"]]


def _keep_word_layer(_module: torch.nn.Module, _inputs: Any, features: dict[str, Any]) -> None:
    layers = features.pop("all_layer_embeddings", None)
    features["word_states"] = layers[round(_WORD_DEPTH * (len(layers) - 1))] if layers else features["token_embeddings"]


def _word_states(output: dict[str, torch.Tensor]) -> torch.Tensor:
    """Return the subwords' states, without the special tokens at both ends.

    A static-embedding model has only the sentence's vector to offer.
    """
    if "word_states" not in output:
        return output["sentence_embedding"][None]
    states = output["word_states"][output["attention_mask"].bool()]
    return states[1:-1] if len(states) > 2 else states


def _unit(vectors: torch.Tensor) -> NDArray[np.float32]:
    return torch.nn.functional.normalize(vectors.float(), dim=1).cpu().numpy()
