"""A batch's decoding state. No step reads a value back from the device.

The beams of a sentence write their keys and values side by side into one cache, which is allocated once and never
reordered. Each beam has a mask of the places that its ancestors wrote.
"""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import torch
from torch import Tensor

from corpusbuild.neural.batches import Batch
from corpusbuild.neural.devices import safe_attention
from corpusbuild.neural.layers import additive
from corpusbuild.neural.stacks import Stack

# Log-probabilities and their tokens, as [sentence, beam, candidate].
Candidates = tuple[Tensor, Tensor]


class EncoderDecoder(Protocol):
    decoder: Stack

    def encode(self, batch: Batch) -> Tensor: ...

    def logits(self, states: Tensor) -> Tensor: ...


class Decoder:
    @safe_attention()
    def __init__(self, seq2seq: EncoderDecoder, batch: Batch, beams: int, steps: int) -> None:
        self._seq2seq, self._stack, self._beams, self._step = seq2seq, seq2seq.decoder, beams, 0
        encoded = seq2seq.encode(batch)
        self._sees_source = additive(batch["source_examples"][:, None] >= 0, encoded.dtype)
        crosses = (layer.cross for layer in self._stack.layers if layer.cross is not None)
        # [layer, key or value, sentence, head, place, feature]
        self._source = torch.stack([torch.stack(cross.keys_and_values(encoded)) for cross in crosses])
        self._cache = self._source.new_empty(*self._source.shape[:4], steps * beams, self._source.shape[5])
        self._ancestors = encoded.new_empty(len(encoded), beams, steps * beams)
        self._itself = additive(torch.eye(beams, dtype=torch.bool, device=encoded.device)[None], encoded.dtype)[0]
        self._biases, self._positions = self._stack.biases(steps), torch.arange(steps, device=encoded.device)
        self.states: list[Tensor] = []

    @safe_attention()
    def step(self, tokens: Tensor) -> Tensor:
        """Return the next token's logits, from each beam's last token [sentence, beam]."""
        step, written = self._step, slice(self._step * self._beams, (self._step + 1) * self._beams)
        if step == len(self._positions):
            self._double()
        self._ancestors[:, :, written] = self._itself
        states, ancestors = (
            self._stack.embed(tokens, self._positions[step : step + 1]),
            self._ancestors[:, None, :, : written.stop],
        )
        mask, last_bias = ancestors, None
        for layer, bias, cache, source in zip(self._stack.layers, self._biases, self._cache, self._source, strict=True):
            if bias is not None and bias is not last_bias:
                mask, last_bias = ancestors + bias[:, :, step, None, : step + 1].repeat_interleave(self._beams, 3), bias
            states, *attended = layer(states, mask, (*source, self._sees_source), partial(_remember, cache, written))
        self._step, self.states = step + 1, [*attended, self._stack.finish(states)]
        return self._seq2seq.logits(self.states[-1])

    def candidates(self, table: Tensor, count: int, needed: Callable[[Candidates], Tensor]) -> Candidates:
        """Return at least the `count` likeliest tokens of each beam, from the step's log-probabilities.

        `needed` tells, from some candidates, the log-probability that a beam's others need to stay in the search.
        """
        scores, tokens = table.topk(count)
        return scores, tokens

    def follow(self, beams: Tensor) -> None:
        """Let each beam go on from the one that `beams` [sentence, beam] names."""
        known = self._ancestors[:, :, : self._step * self._beams]
        known.copy_(known.gather(1, beams[..., None].expand_as(known)))

    def keep(self, sentences: Tensor) -> None:
        filled, old = self._step * self._beams, self._cache
        self._cache = old.new_empty(*old.shape[:2], len(sentences), *old.shape[3:])
        self._cache[..., :filled, :] = old[..., :filled, :].index_select(2, sentences)
        self._source = self._source.index_select(2, sentences)
        self._sees_source, self._ancestors = self._sees_source[sentences], self._ancestors[sentences]

    def _double(self) -> None:
        """Double the cache, for an output whose length has no close bound."""
        self._cache, self._ancestors = self._cache.tile(2, 1), self._ancestors.tile(2)
        self._biases, self._positions = (
            self._stack.biases(2 * self._step),
            torch.arange(2 * self._step).to(self._positions),
        )


def _remember(cache: Tensor, written: slice, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
    cache[0, :, :, written], cache[1, :, :, written] = keys, values
    return cache[0, :, :, : written.stop], cache[1, :, :, : written.stop]
