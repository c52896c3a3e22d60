"""Runs text encoders such as BERT, for the aligner, the light parser, BERTScore and placing markup."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import normalize

from corpusbuild.neural.batches import padded
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.devices import batch_budget, chosen_device, within_memory
from corpusbuild.neural.loading import quietly

R = TypeVar("R")

_CPU_BATCH_TOKENS = 1024
_GPU_BATCH_TOKENS = 32_000
_FEWEST_TOKENS = 8
# RoBERTa's positions begin after the padding's.
_UNUSABLE_POSITIONS = {"roberta": 2, "xlm-roberta": 2, "camembert": 2, "mpnet": 2}


class Subwords(NamedTuple):
    """One text's subwords, with the special tokens at both ends."""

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


def encoded_in_batches(
    encode: Callable[[Sequence[int]], Sequence[R]], lengths: Sequence[int]
) -> Iterator[dict[int, R]]:
    """Give `encode` the indices of texts of like length, and yield each batch's results by index."""
    for batch in batches_by_length(lengths, batch_budget(_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS)):
        yield dict(zip(batch, within_memory(encode, batch), strict=True))


class TokenEncoder:
    """The lower layers of an encoder, in fp32 until its `model` is placed otherwise. Make it under `loading_model`."""

    def __init__(self, name: str, layers: int, opens_with_space: bool = True) -> None:
        if layers > (most := layer_count(name)):
            raise ValueError(f"it has only {most} layers")
        with quietly():
            model, report = transformers.AutoModel.from_pretrained(
                name, num_hidden_layers=layers, dtype=torch.float32, output_loading_info=True, trust_remote_code=False
            )
            # Else RoBERTa takes a text's first word for the end of another.
            spacing = {"add_prefix_space": True} if opens_with_space and model.config.model_type == "roberta" else {}
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False, **spacing)
        if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
            raise ValueError(f"it has no weights for {min(missing)}")
        if len(self.tokenizer) - len(self.tokenizer.get_added_vocab()) < _FEWEST_TOKENS:
            raise ValueError("its tokenizer's files are missing")
        positions = model.config.max_position_embeddings - _UNUSABLE_POSITIONS.get(model.config.model_type, 0)
        self.max_tokens = min(self.tokenizer.model_max_length, positions)
        self.model = model.to(chosen_device()).eval()

    def __call__(self, texts: Sequence[str]) -> dict[str, Subwords]:
        """Return the unit vectors of the last layer for each text."""
        texts = list(dict.fromkeys(texts))
        encoded = self.tokenizer(texts, truncation=True, max_length=self.max_tokens, return_offsets_mapping=True)
        vectors = self.features(encoded["input_ids"], lambda output: normalize(output.last_hidden_state, dim=-1))
        parts = zip(texts, vectors, encoded["input_ids"], encoded["offset_mapping"], encoded.encodings, strict=True)
        return {
            text: Subwords(table.numpy(), ids, offsets, bool(encoding.overflowing))
            for text, table, ids, offsets, encoding in parts
        }

    @torch.no_grad()
    def features(self, texts: Sequence[Sequence[int]], read: Callable[[Any], Tensor]) -> list[Tensor]:
        """Return [token, feature] for each text's ids. `read` takes [text, token, feature] from the model's output."""

        def encode(batch: Sequence[int]) -> list[Tensor]:
            ids = padded([texts[index] for index in batch], -1).to(self.model.device)
            inputs = ids.masked_fill(ids < 0, self.tokenizer.pad_token_id)
            table = read(self.model(inputs, attention_mask=ids >= 0, output_hidden_states=True)).cpu()
            return [row[: len(texts[index])] for index, row in zip(batch, table, strict=True)]

        found = dict(item for batch in encoded_in_batches(encode, list(map(len, texts))) for item in batch.items())
        return [found[index] for index in range(len(texts))]
