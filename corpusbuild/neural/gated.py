"""A paragraph as a row of passages, each with its own positions, and gates that let the others in.

This follows G-Transformer (Bao et al., 2021). Every head attends twice, within the passage and within the paragraph,
and its gate mixes the two. Unlike a bias on the other passages' keys, that is exactly the sentence model while the gate
is shut, and still has a gradient there.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from corpusbuild.neural.batches import Batch, Row, Shape, places
from corpusbuild.neural.decoder import Decoder
from corpusbuild.neural.layers import GatedMask, Mask, additive
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.stacks import Stack


class Gates(nn.Module):
    """For each layer and head, 0 is shut and 1 is open."""

    # The steps' rates add up to this. At a rate for fine-tuning, a gate would take thousands of steps to open.
    summed_rate = 5.0

    def __init__(self, encoder: Stack, decoder: Stack) -> None:
        super().__init__()
        self.encoder, self.decoder = (
            nn.Parameter(torch.zeros(len(stack.layers), stack.layers[0].attention.heads))
            for stack in (encoder, decoder)
        )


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
        return batch

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Mask]:
        states, wide = super().before_layer(batch, number, states, mask)
        assert isinstance(wide, Tensor)
        return states, GatedMask(_within(batch["source_passages"], mask), wide, self.gates.encoder[number])

    def decoder_mask(self, batch: Batch, number: int, mask: Tensor) -> Mask:
        return GatedMask(_within(batch["target_passages"], mask), mask, self.gates.decoder[number])


def _within(passages: Tensor, mask: Tensor) -> Tensor:
    return mask + additive(passages[:, :, None] == passages[:, None], mask.dtype)


class PassageInContext(NamedTuple):
    """What decoding a passage needs of its paragraph."""

    # The encoder's states of its source, as [token, feature].
    encoded: Tensor
    # The decoder's keys and values of the translations before it, as [token, layer, key or value, head, feature].
    earlier: Tensor | None


class GatedDecoder(Decoder):
    """Decodes one passage of each of several paragraphs."""

    def __init__(self, seq2seq: GatedSeq2Seq, passages: Sequence[PassageInContext], beams: int, steps: int) -> None:
        self._gates = seq2seq.gates.decoder
        lengths = [0 if passage.earlier is None else len(passage.earlier) for passage in passages]
        self._earlier = max(lengths)
        sources = [passage.encoded for passage in passages]
        numbers = pad_sequence([own.new_zeros(len(own)) for own in sources], batch_first=True, padding_value=-1)
        batch = {"encoded": pad_sequence(sources, batch_first=True), "source_examples": numbers}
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

    def _mask(self, number: int, mask: Tensor) -> Mask:
        return GatedMask(mask[..., self._earlier :], mask, self._gates[number]) if self._earlier else mask

    def memory(self, sentence: int, length: int) -> Tensor:
        """Return the keys and values of the first tokens that it has `read`, as `PassageInContext` holds them."""
        return self._cache[:, :, sentence, :, self._earlier : self._earlier + length].movedim(3, 0)
