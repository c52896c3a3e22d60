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
from corpusbuild.neural.layers import Mask, additive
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
        """It makes room for that many `steps`, and for more once they are needed."""
        self._seq2seq, self._stack, self._beams = seq2seq, seq2seq.decoder, beams
        # [layer, key or value, sentence, head, place, feature]
        self._source = source = self._source_of(batch)
        self._sees_source = additive(batch["source_examples"][:, None] >= 0, source.dtype)
        self._cache = source.new_empty(*source.shape[:4], steps * beams, source.shape[5])
        self._ancestors = source.new_empty(source.shape[2], beams, steps * beams)
        self._itself = additive(torch.eye(beams, dtype=torch.bool, device=source.device)[None], source.dtype)[0]
        self._biases = self._stack.biases(steps)
        # The step at which each filled place of the cache was written, and each sentence's next position.
        self._written_at = torch.zeros(0, dtype=torch.long, device=source.device)
        self._positions = torch.zeros(source.shape[2], 1, dtype=torch.long, device=source.device)
        self._step, self._room = 0, steps
        self.states: list[Tensor] = []

    def _source_of(self, batch: Batch) -> Tensor:
        return self._keys_and_values(self._seq2seq.encode(batch))

    def _keys_and_values(self, encoded: Tensor) -> Tensor:
        crosses = (layer.cross for layer in self._stack.layers if layer.cross is not None)
        return torch.stack([torch.stack(cross.keys_and_values(encoded)) for cross in crosses])

    @safe_attention()
    def read(self, tokens: Tensor) -> None:
        """Take in tokens [sentence, place] that all of a sentence's beams share. Padding is -1."""
        is_token, count = tokens >= 0, tokens.shape[1]
        written = self._claim(count, 1)
        self._ancestors[:, :, written] = additive(is_token[:, None], self._ancestors.dtype)[:, 0]
        sees = self._ancestors[:, None, :1, : written.stop].repeat(1, 1, count, 1)
        # Padding sees itself: a row with nothing to see would give NaN.
        is_itself = torch.eye(count, dtype=torch.bool, device=tokens.device)
        sees[..., written] = additive((is_token[:, None] | is_itself).tril(), sees.dtype)
        positions = self._positions + (is_token.cumsum(1) - 1).clamp(min=0)
        self._run(self._stack.embed(tokens.clamp(min=0), positions), sees, count, written)
        self._positions = self._positions + is_token.sum(1, keepdim=True)

    @safe_attention()
    def step(self, tokens: Tensor) -> Tensor:
        """Return the next token's logits, from each beam's last token [sentence, beam]."""
        written = self._claim(1, self._beams)
        self._ancestors[:, :, written] = self._itself
        self._run(self._stack.embed(tokens, self._positions), self._ancestors[:, None, :, : written.stop], 1, written)
        self._positions = self._positions + 1
        return self._seq2seq.logits(self.states[-1])

    def _claim(self, steps: int, places_each: int) -> slice:
        """Return the places of the cache for the next steps."""
        while self._step + steps > self._room:
            self._cache, self._ancestors = self._cache.tile(2, 1), self._ancestors.tile(2)
            self._room *= 2
            self._biases = self._stack.biases(self._room)
        first = len(self._written_at)
        new = torch.arange(self._step, self._step + steps, device=self._written_at.device)
        self._written_at = torch.cat([self._written_at, new.repeat_interleave(places_each)])
        self._step += steps
        return slice(first, len(self._written_at))

    def _run(self, states: Tensor, sees: Tensor, steps: int, written: slice) -> None:
        mask, last_bias = sees, None
        for number, (layer, bias) in enumerate(zip(self._stack.layers, self._biases, strict=True)):
            if bias is not None and bias is not last_bias:
                mask, last_bias = sees + bias[:, :, self._step - steps : self._step, self._written_at], bias
            own, sees_source = self._masks(number, mask)
            keys, values = self._source[number]
            remember = partial(_remember, self._cache[number], written)
            states, *attended = layer(states, own, (keys, values, sees_source), remember)
        self.states = [*attended, self._stack.finish(states)]

    def _masks(self, number: int, mask: Tensor) -> tuple[Mask, Mask]:
        """Return a layer's masks for the attention to the target and to the source."""
        return mask, self._sees_source

    def candidates(self, table: Tensor, count: int, needed: Callable[[Candidates], Tensor]) -> Candidates:
        """Return at least the `count` likeliest tokens of each beam, from the step's log-probabilities.

        `needed` tells, from some candidates, the log-probability that a beam's others need to stay in the search.
        """
        scores, tokens = table.topk(count)
        return scores, tokens

    def note_best(self, is_better: Tensor, beams: Tensor) -> None:
        """Be told for each sentence whether a better translation has just ended, and in which beam: [sentence, 1]."""

    def follow(self, beams: Tensor) -> None:
        """Let each beam go on from the one that `beams` [sentence, beam] names."""
        known = self._ancestors[:, :, : len(self._written_at)]
        known.copy_(known.gather(1, beams[..., None].expand_as(known)))

    def keep(self, sentences: Tensor) -> None:
        filled, old = len(self._written_at), self._cache
        self._cache = old.new_empty(*old.shape[:2], len(sentences), *old.shape[3:])
        self._cache[..., :filled, :] = old[..., :filled, :].index_select(2, sentences)
        self._source = self._source.index_select(2, sentences)
        self._sees_source, self._ancestors = self._sees_source[sentences], self._ancestors[sentences]
        self._positions = self._positions[sentences]


def _remember(cache: Tensor, written: slice, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
    cache[0, :, :, written], cache[1, :, :, written] = keys, values
    return cache[0, :, :, : written.stop], cache[1, :, :, : written.stop]
