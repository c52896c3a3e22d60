"""A gated model's decoding state, for one passage of each of several paragraphs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from corpusbuild.neural.batches import Batch
from corpusbuild.neural.decoder import Decoder
from corpusbuild.neural.gated import GatedSeq2Seq
from corpusbuild.neural.layers import GatedMask, Mask


class PassageInContext(NamedTuple):
    # The encoder's states of its source, as [token, feature].
    encoded: Tensor
    # Those of the source before it, without the frame and the pronoun.
    before: Tensor
    # That of its pronoun, if it is lent one.
    pronoun: Tensor
    # The decoder's keys and values of the translation before it, as [layer, key or value, head, token, feature].
    earlier: Tensor | None


class GatedDecoder(Decoder):
    def __init__(self, seq2seq: GatedSeq2Seq, passages: Sequence[PassageInContext], beams: int, steps: int) -> None:
        """It never takes more than so many `steps`."""
        self._gates, self._first_word = seq2seq.gates, seq2seq.first_word
        lengths = [0 if passage.earlier is None else passage.earlier.shape[3] for passage in passages]
        sources = [(passage.before, passage.pronoun, passage.encoded) for passage in passages]
        parts = [list(part) for part in zip(*sources, strict=True)]
        self._earlier = max(lengths)
        self._before, pronouns, _ = (max(map(len, part)) for part in parts)
        numbers = ([own.new_zeros(len(own)) for own in part] for part in parts)
        batch = {
            "encoded": torch.cat([own for source in sources for own in source]),
            "source_examples": torch.cat([pad_sequence(own, batch_first=True, padding_value=-1) for own in numbers], 1),
        }
        # The beams share the earlier translation, so it takes one place a token.
        super().__init__(seq2seq, batch, beams, self._earlier + steps)
        self._pronoun = slice(self._before, self._before + pronouns)
        self._pronoun_biases = list(map(self._gates.cross_pronoun_bias, range(len(self._stack.layers))))
        self._claim(self._earlier, 1)
        # Padded on the left, so that the distances to it are as in training.
        for number, (passage, length) in enumerate(zip(passages, lengths, strict=True)):
            first = self._earlier - length
            self._cache[:, :, number, :, :first] = 0
            self._ancestors[number, :, :first] = -torch.inf
            if passage.earlier is not None:
                self._cache[:, :, number, :, first : self._earlier] = passage.earlier
                self._ancestors[number, :, first : self._earlier] = 0
        # For each sentence that is still in the batch: its number, and the places that its best translation wrote.
        self._numbers = list(range(len(passages)))
        self._best = torch.zeros_like(self._ancestors[:, 0], dtype=torch.bool)
        self._memories: dict[int, Tensor] = {}

    def _source_of(self, batch: Batch) -> Tensor:
        """Project the tokens alone, since the parts' lengths vary too much for padding."""
        tokens = self._keys_and_values(batch["encoded"][None])[:, :, 0]
        is_token = batch["source_examples"] >= 0
        source = tokens.new_zeros(*tokens.shape[:2], len(is_token), tokens.shape[2], is_token.shape[1], tokens.shape[4])
        source.movedim(3, 2)[:, :, :, is_token] = tokens
        return source

    def _masks(self, number: int, mask: Tensor) -> tuple[Mask, Mask]:
        def gated(wide: Tensor, others: int, gates: Tensor) -> Mask:
            return GatedMask(wide[..., others:], wide, gates[number]) if others else wide

        sees_source = self._sees_source.repeat(1, len(self._pronoun_biases[number]), 1, 1)
        is_after_first_word = self._step - 1 - self._earlier > self._first_word
        sees_source[..., self._pronoun] += self._pronoun_biases[number] if is_after_first_word else -torch.inf
        return gated(mask, self._earlier, self._gates.decoder), gated(sees_source, self._before, self._gates.cross)

    def note_best(self, is_better: Tensor, beams: Tensor) -> None:
        own = slice(self._earlier, len(self._written_at))
        ancestors = self._ancestors[:, :, own].take_along_dim(beams[..., None], 1)[:, 0]
        self._best[:, own] = torch.where(is_better, ancestors == 0, self._best[:, own])

    def keep(self, sentences: Tensor) -> None:
        rows = sentences.tolist()
        self._remember(set(range(len(self._numbers))).difference(rows))
        super().keep(sentences)
        self._numbers, self._best = [self._numbers[row] for row in rows], self._best[sentences]

    def memories(self) -> list[Tensor]:
        """Return each best translation's keys and values once the search has ended, for `PassageInContext.earlier`."""
        self._remember(range(len(self._numbers)))
        return [self._memories[number] for number in range(len(self._memories))]

    def _remember(self, rows: Iterable[int]) -> None:
        for row in rows:
            self._memories[self._numbers[row]] = self._cache[:, :, row][:, :, :, self._best[row]]
