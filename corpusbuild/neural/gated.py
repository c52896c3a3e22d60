"""A paragraph as a row of passages, each with its own positions, and gates that let the others in.

This follows G-Transformer (Bao et al., 2021). Every head attends twice, without the other passages and with them, and
its gate mixes the two. Unlike a bias on the other passages' keys, that is exactly the sentence model while the gate is
shut, and still has a gradient there.

Other passages' source is seen without its frame. To a pretrained model, a second prefix or end mark is no context.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, cast

import torch
from torch import Tensor, nn

from corpusbuild.neural.batches import Batch, Row, Shape, laid_out, places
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
        # To the paragraph's other sources, to the source before, and to its translation.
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
        """Move the encoder's gates towards open, as weight decay moves weights towards zero.

        Few tokens depend on context, so the loss alone opens a gate slowly. The decoder's get no such pull: wide open,
        they make a model translate the source before again.
        """
        self.encoder.lerp_(torch.ones_like(self.encoder), rate * _PULL)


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
        is_own = batch["source_passages"][:, :, None] == batch["source_passages"][:, None]
        wide = wide + additive(is_own | (batch["frame"] == 0)[:, None], mask.dtype)
        return states, GatedMask(mask + additive(is_own, mask.dtype), wide, self.gates.encoder[number])

    def decoder_masks(self, batch: Batch, number: int, mask: Tensor, sees_source: Tensor) -> tuple[Mask, Mask]:
        passages, examples = batch["target_passages"][:, :, None], batch["target_examples"][:, :, None]
        is_before = (passages == batch["source_passages"][:, None] + 1) & (
            examples == batch["source_examples"][:, None]
        )
        wide_source = sees_source.masked_fill((is_before & (batch["frame"] == 0)[:, None])[:, None], 0)
        # Reaching back one passage keeps decoding fast. Each layer reaches further through the one below.
        own, wide = (mask + additive((passages - passages.mT).abs() <= reach, mask.dtype) for reach in (0, 1))
        gates = self.gates
        return GatedMask(own, wide, gates.decoder[number]), GatedMask(sees_source, wide_source, gates.cross[number])
