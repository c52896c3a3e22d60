"""The lower layers of a text encoder such as BERT: a unit vector for each subword."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.devices import batch_budget, chosen_device, within_memory
from corpusbuild.neural.loading import quietly

_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1024, 32_000
_FEWEST_TOKENS = 8
# RoBERTa's positions begin after the padding's.
_UNUSABLE_POSITIONS = {"roberta": 2, "xlm-roberta": 2, "camembert": 2, "mpnet": 2}


class Subwords(NamedTuple):
    """Of one text, with the marks at both ends."""

    # [subword, dimension]
    vectors: NDArray[np.float32]
    ids: list[int]
    # Each one's characters.
    offsets: list[tuple[int, int]]
    is_cut_short: bool


def layer_count(name: str) -> int:
    """Call it under `loading_model`."""
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    if config.is_encoder_decoder:
        raise ValueError("it is not an encoder such as BERT")
    return config.num_hidden_layers


class TokenEncoder:
    """Always in fp32. Make it under `loading_model`."""

    def __init__(self, name: str, layers: int) -> None:
        if layers > (most := layer_count(name)):
            raise ValueError(f"it has only {most} layers")
        with quietly():
            model, report = transformers.AutoModel.from_pretrained(
                name, num_hidden_layers=layers, dtype=torch.float32, output_loading_info=True, trust_remote_code=False
            )
            # Else RoBERTa takes a text's first word for the end of another.
            spacing = {"add_prefix_space": True} if model.config.model_type == "roberta" else {}
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False, **spacing)
        if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
            raise ValueError(f"it has no weights for {min(missing)}")
        if len(self.tokenizer) - len(self.tokenizer.get_added_vocab()) < _FEWEST_TOKENS:
            raise ValueError("its tokenizer's files are missing")
        positions = model.config.max_position_embeddings - _UNUSABLE_POSITIONS.get(model.config.model_type, 0)
        self.max_tokens = min(self.tokenizer.model_max_length, positions)
        self._model = model.to(chosen_device()).eval()

    def __call__(self, texts: Sequence[str]) -> dict[str, Subwords]:
        texts = list(dict.fromkeys(texts))
        encoded = self.tokenizer(texts, truncation=True, max_length=self.max_tokens, return_offsets_mapping=True)
        ids, found = encoded["input_ids"], {}
        for batch in batches_by_length(list(map(len, ids)), batch_budget(_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS)):
            for index, vectors in zip(batch, within_memory(self._vectors, [ids[at] for at in batch]), strict=True):
                is_cut_short = bool(encoded.encodings[index].overflowing)
                found[texts[index]] = Subwords(vectors, ids[index], encoded["offset_mapping"][index], is_cut_short)
        return found

    @torch.inference_mode()
    def _vectors(self, batch: Sequence[list[int]]) -> list[NDArray[np.float32]]:
        with quietly():
            inputs = self.tokenizer.pad({"input_ids": list(batch)}, padding_side="right", return_tensors="pt")
        states = self._model(**inputs.to(self._model.device)).last_hidden_state
        vectors = torch.nn.functional.normalize(states, dim=-1).cpu().numpy()
        return [row[: len(ids)] for row, ids in zip(vectors, batch, strict=True)]
