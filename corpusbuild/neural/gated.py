"""A paragraph as a row of passages, each with its own positions, and gates that let the others in.

This follows G-Transformer (Bao et al., 2021). Every head attends twice, without the other passages and with them, and
its gate mixes the two. Unlike a bias on the other passages' keys, that is exactly the sentence model while the gate is
shut, and still has a gradient there.

Other passages' source is seen without its frame. To a pretrained model, a second prefix or end mark is no context.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from corpusbuild.neural.batches import Batch, Row, Shape, laid_out, places
from corpusbuild.neural.decoder import Decoder
from corpusbuild.neural.layers import GatedMask, Mask, additive
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.stacks import Stack

# The gates' learning rates add up to about this over a run.
_SUMMED_RATE, _HIGHEST_RATE = 5.0, 0.1
_PULL = 3.0


class Gates(nn.Module):
    """For each layer and head, 0 is shut and 1 is open."""

    def __init__(self, encoder: Stack, decoder: Stack) -> None:
        super().__init__()
        # To the paragraph's other sources, to the source before, and to the earlier translations.
        self.encoder, self.cross, self.decoder = (
            nn.Parameter(torch.zeros(len(stack.layers), stack.layers[0].attention.heads))
            for stack in (encoder, decoder, decoder)
        )

    @staticmethod
    def peak_rate(steps: int) -> float:
        """At a rate for fine-tuning, a gate would take thousands of steps to open."""
        return min(2 * _SUMMED_RATE / max(steps, 1), _HIGHEST_RATE)

    @torch.no_grad()
    def drift(self, rate: float) -> None:
        """Move the gates to the source's context towards open, as weight decay moves weights towards zero.

        Few tokens depend on context, so the loss alone hardly opens a gate. It still shuts those that do harm.
        """
        for gates in (self.encoder, self.cross):
            gates.lerp_(torch.ones_like(gates), rate * _PULL)


class GatedSeq2Seq(Seq2Seq):
    """A subclass that also derives from another `Seq2Seq` applies that one's masks where the gates are open."""

    def __init__(self, network: Network, *others: Any) -> None:
        super().__init__(network, *others)
        self.heads["gates"] = Gates(self.encoder, self.decoder)

    @property
    def gates(self) -> Gates:
        return cast(Gates, self.heads["gates"])

    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        batch = super().collate(rows, shape)
        passages = [[passage for example in row for passage in example.passages()] for row in rows]
        for side in ("source", "target"):
            size = shape.rows, getattr(shape, side)
            batch[f"{side}_passages"], batch[f"{side}_positions"] = places(passages, attrgetter(side), size)
        return batch | {"frame": laid_out(rows, lambda example: example.extras["frame"], (shape.rows, shape.source), 0)}

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Mask]:
        states, wide = super().before_layer(batch, number, states, mask)
        assert isinstance(wide, Tensor)
        is_own = _is_same(batch["source_passages"])
        wide = wide + additive(is_own | (batch["frame"] == 0)[:, None], mask.dtype)
        return states, GatedMask(mask + additive(is_own, mask.dtype), wide, self.gates.encoder[number])

    def decoder_masks(self, batch: Batch, number: int, mask: Tensor, sees_source: Tensor) -> tuple[Mask, Mask]:
        is_before = batch["target_passages"][:, :, None] == batch["source_passages"][:, None] + 1
        is_before &= batch["target_examples"][:, :, None] == batch["source_examples"][:, None]
        wide_source = sees_source.masked_fill((is_before & (batch["frame"] == 0)[:, None])[:, None], 0)
        own = mask + additive(_is_same(batch["target_passages"]), mask.dtype)
        gates = self.gates
        return GatedMask(own, mask, gates.decoder[number]), GatedMask(sees_source, wide_source, gates.cross[number])


def _is_same(numbers: Tensor) -> Tensor:
    return numbers[:, :, None] == numbers[:, None]


class PassageInContext(NamedTuple):
    """What decoding a passage needs of its paragraph."""

    # The encoder's states of its source, as [token, feature].
    encoded: Tensor
    # Those of the source before it, without the frame.
    before: Tensor
    # The decoder's keys and values of the translations before it, as [token, layer, key or value, head, feature].
    earlier: Tensor | None


class GatedDecoder(Decoder):
    """Decodes one passage of each of several paragraphs."""

    def __init__(self, seq2seq: GatedSeq2Seq, passages: Sequence[PassageInContext], beams: int, steps: int) -> None:
        self._gates = seq2seq.gates
        lengths = [0 if passage.earlier is None else len(passage.earlier) for passage in passages]
        self._earlier = max(lengths)
        parts = [passage.before for passage in passages], [passage.encoded for passage in passages]
        self._before = max(map(len, parts[0]))
        numbers = ([own.new_zeros(len(own)) for own in part] for part in parts)
        batch = {
            "encoded": torch.cat([pad_sequence(part, batch_first=True) for part in parts], 1),
            "source_examples": torch.cat([pad_sequence(own, batch_first=True, padding_value=-1) for own in numbers], 1),
        }
        super().__init__(seq2seq, batch, beams, self._earlier + steps)
        self._claim(self._earlier, 1)
        # Padded on the left, so that the distances to them are as in training.
        for number, (passage, length) in enumerate(zip(passages, lengths, strict=True)):
            first = self._earlier - length
            self._cache[:, :, number, :, :first] = 0
            self._ancestors[number, :, :first] = -torch.inf
            if passage.earlier is not None:
                self._cache[:, :, number, :, first : self._earlier] = passage.earlier.movedim(0, 3)
                self._ancestors[number, :, first : self._earlier] = 0

    def _encoded(self, batch: Batch) -> Tensor:
        return batch["encoded"]

    def _masks(self, number: int, mask: Tensor) -> tuple[Mask, Mask]:
        def gated(wide: Tensor, others: int, gates: Tensor) -> Mask:
            return GatedMask(wide[..., others:], wide, gates[number]) if others else wide

        return gated(mask, self._earlier, self._gates.decoder), gated(
            self._sees_source, self._before, self._gates.cross
        )

    def memory(self, sentence: int, length: int) -> Tensor:
        """Return the keys and values of the first tokens that it has `read`, as `PassageInContext` holds them."""
        return self._cache[:, :, sentence, :, self._earlier : self._earlier + length].movedim(3, 0)
