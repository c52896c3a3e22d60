"""The frozen encoder, which reads one sentence at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import layer_norm

from corpusbuild.core.errors import CorpusbuildError, loading_model
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.spacing import is_mid_word
from corpusbuild.discourse.tree import unit_in
from corpusbuild.neural.devices import place
from corpusbuild.neural.token_encoder import TokenEncoder, layer_count

_LONGEST_WINDOW = 254


@dataclass(frozen=True)
class Encoded:
    """A text's tokens."""

    # [token, feature]
    vectors: Tensor
    starts: list[int]
    opens_sentence: Tensor
    may_open_unit: Tensor


class FrozenEncoder:
    def __init__(self, name: str, layers: Sequence[int] = ()) -> None:
        """By default it reads the layers at one and two thirds of its depth, which know most of syntax."""
        remedy = "Connect to the hub, or do without a model: --parser sentences."
        with loading_model(name, f"The encoder {{}}. {remedy}"):
            self.layers = list(layers) or sorted({max(layer_count(name) * third // 3, 1) for third in (1, 2)})
            self._encoder = TokenEncoder(name, self.layers[-1], opens_with_space=False)
        self._model = self._encoder.model
        self._tokenizer = self._encoder.tokenizer
        if self._tokenizer.cls_token_id is None or not self._tokenizer.is_fast:
            raise CorpusbuildError(f"{name} is no encoder like BERT or XLM-R. Choose another --base.")
        if place(self._model, self._model.config) == "int8":
            from corpusbuild.neural.int8 import quantise

            quantise(self._model)
        self.width: int = self._model.config.hidden_size * len(self.layers)

    def encode(self, sources: Sequence[Prose], language: str) -> list[Encoded]:
        sentences = [self._sentences(source, language) for source in sources]
        windows = [
            [token for token, _ in tokens[at : at + _LONGEST_WINDOW]]
            for paragraph in sentences
            for tokens in paragraph
            for at in range(0, len(tokens), _LONGEST_WINDOW)
        ]
        vectors = torch.cat(self._vectors(windows)).split([sum(map(len, paragraph)) for paragraph in sentences])
        encoded = []
        for source, paragraph, table in zip(sources, sentences, vectors, strict=True):
            starts = [start for tokens in paragraph for _, start in tokens]
            opens = torch.tensor([not at for tokens in paragraph for at in range(len(tokens))])
            free = [at > before and not is_mid_word(source.text, at) for before, at in pairwise([-1, *starts])]
            encoded.append(Encoded(table, starts, opens, opens | torch.tensor(free)))
        return encoded

    def _sentences(self, source: Prose, language: str) -> list[list[tuple[int, int]]]:
        """Return each token's id, and where its text starts. A sentence has one at least."""
        ranges = list(pairwise([*source.sentence_starts(language), len(source.text)]))
        texts = [source.text[start:end].rstrip() for start, end in ranges]
        batch = self._tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        sentences = []
        for (first, _), text, ids, offsets in zip(ranges, texts, batch.input_ids, batch.offset_mapping, strict=True):
            rests = [unit_in(text, start, len(text)) for start, _ in offsets[1:]]
            starts = [first, *(first + (rest.start if rest else len(text) - 1) for rest in rests)]
            sentences.append(list(zip(ids or [self._tokenizer.unk_token_id], starts, strict=True)))
        return sentences

    def _vectors(self, windows: list[list[int]]) -> list[Tensor]:
        def read(output: Any) -> Tensor:
            states = torch.stack([output.hidden_states[layer] for layer in self.layers], dim=2)
            return layer_norm(states, states.shape[-1:]).flatten(2).half()

        framed = [[self._tokenizer.cls_token_id, *window, self._tokenizer.sep_token_id] for window in windows]
        return [table[1:-1] for table in self._encoder.features(framed, read)]
