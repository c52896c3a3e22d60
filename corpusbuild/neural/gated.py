"""A paragraph as a row of passages, each with its own positions, and gates that let the others in.

This follows G-Transformer (Bao et al., 2021). Every head attends twice, without the other passages and with them, and
its gate mixes the two. Unlike a bias on the other passages' keys, that is exactly the sentence model while the gate is
shut, and still has a gradient there.

Other passages' source is seen without its frame. To a pretrained model, a second prefix or end mark is no context.

One token of the other passages has a gate of its own: the pronoun that tells a passage whom it is about. Among a whole
paragraph's keys, it would get too little attention to decide a gender. It must not be translated itself, as in "he was
based at Metz" for "the regiment was". So the decoder sees it neither for the first word nor in its last layer.
"""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn

from corpusbuild.neural.batches import Batch, Row, Shape, laid_out, places
from corpusbuild.neural.inputs import Example, Ids
from corpusbuild.neural.layers import GatedMask, Mask, additive
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.stacks import Stack

# The gates' learning rates add up to about this over a run.
_SUMMED_RATE, _HIGHEST_RATE = 5.0, 0.1
_PULL = 3.0
# What the encoder and the decoder add to their attention's logit for the pronoun, with its gate open.
_ENCODER_PRONOUN_BIAS, _CROSS_PRONOUN_BIAS = 2.0, 0.5


class Gates(nn.Module):
    """For each layer and head, 0 is shut and 1 is open."""

    def __init__(self, encoder: Stack, decoder: Stack) -> None:
        super().__init__()
        # To the paragraph's other sources, to the source before, and to its translation.
        self.encoder, self.cross, self.decoder = map(_shut, (encoder, decoder, decoder))
        self.encoder_pronoun, self.cross_pronoun = _shut(encoder), _shut(decoder)

    def encoder_pronoun_bias(self, layer: int) -> Tensor:
        return _as_bias(self.encoder_pronoun[layer], _ENCODER_PRONOUN_BIAS)

    def cross_pronoun_bias(self, layer: int) -> Tensor:
        return _as_bias(self.cross_pronoun[layer], _CROSS_PRONOUN_BIAS)

    @staticmethod
    def peak_rate(steps: int) -> float:
        """At a rate for fine-tuning, a gate would take thousands of steps to open."""
        return min(2 * _SUMMED_RATE / max(steps, 1), _HIGHEST_RATE)

    @torch.no_grad()
    def drift(self, rate: float) -> None:
        """Move the pronoun's gates towards open, as weight decay moves weights towards zero.

        Few tokens depend on it, so the loss alone would open them slowly. The other gates get no such pull: wide open,
        the encoder's cost BLEU, and the decoder's make a model translate the source before again.
        """
        for gates in (self.encoder_pronoun, self.cross_pronoun[:-1]):
            gates.lerp_(torch.ones_like(gates), rate * _PULL)


def _shut(stack: Stack) -> nn.Parameter:
    return nn.Parameter(torch.zeros(len(stack.layers), stack.layers[0].attention.heads))


def _as_bias(gates: Tensor, when_open: float) -> Tensor:
    """Return what each head adds to its logit for the pronoun, as [head, 1, 1]."""
    bias = gates.float().clamp(min=torch.finfo().tiny).log() + when_open
    return bias.where(gates > 0, -torch.inf)[:, None, None]


class GatedSeq2Seq(Seq2Seq):
    """A subclass that also derives from another `Seq2Seq` applies that one's masks where the gates are open."""

    def __init__(self, network: Network, *others: Any) -> None:
        super().__init__(network, *others)
        self.heads["gates"] = Gates(self.encoder, self.decoder)
        # The target's position at which the first word is chosen, after any language code.
        self.first_word = len(network.opening) - 1

    @property
    def gates(self) -> Gates:
        return cast(Gates, self.heads["gates"])

    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        batch = super().collate(rows, shape)
        passages = [[passage for example in row for passage in example.passages()] for row in rows]
        batch["source_places"] = batch["source_positions"]
        for side in ("source", "target"):
            size = shape.rows, getattr(shape, side)
            batch[f"{side}_pronouns"] = laid_out(rows, partial(_pronoun_of_each_token, side), size, -1)
            batch[f"{side}_passages"], batch[f"{side}_positions"] = places(passages, attrgetter(side), size)
        return batch | {"frame": laid_out(rows, lambda example: example.extras["frame"], (shape.rows, shape.source), 0)}

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Mask]:
        states, wide = super().before_layer(batch, number, states, mask)
        assert isinstance(wide, Tensor)
        is_own = batch["source_passages"][:, :, None] == batch["source_passages"][:, None]
        wide = wide + additive(is_own | (batch["frame"] == 0)[:, None], mask.dtype)
        pronoun = mask + self.gates.encoder_pronoun_bias(number).to(mask.dtype)
        is_pronoun = _is_pronoun(batch, "source")
        own, wide = (pronoun.where(is_pronoun, sees) for sees in (mask + additive(is_own, mask.dtype), wide))
        return states, GatedMask(own, wide, self.gates.encoder[number])

    def decoder_masks(self, batch: Batch, number: int, mask: Tensor, sees_source: Tensor) -> tuple[Mask, Mask]:
        passages, examples = batch["target_passages"][:, :, None], batch["target_examples"][:, :, None]
        is_before = (passages == batch["source_passages"][:, None] + 1) & (
            examples == batch["source_examples"][:, None]
        )
        wide_source = sees_source.masked_fill((is_before & (batch["frame"] == 0)[:, None])[:, None], 0)
        # Reaching back one passage keeps decoding fast. Each layer reaches further through the one below.
        own, wide = (mask + additive((passages - passages.mT).abs() <= reach, mask.dtype) for reach in (0, 1))
        gates = self.gates
        pronoun, is_pronoun = gates.cross_pronoun_bias(number).to(mask.dtype), _is_pronoun(batch, "target")
        pronoun = pronoun.where(batch["target_positions"][:, None, :, None] > self.first_word, -torch.inf)
        own_source, wide_source = (pronoun.where(is_pronoun, sees) for sees in (sees_source, wide_source))
        return GatedMask(own, wide, gates.decoder[number]), GatedMask(own_source, wide_source, gates.cross[number])


def _pronoun_of_each_token(side: str, example: Example) -> Ids:
    return np.repeat(example.extras["pronouns"], example.extras[f"{side}_lengths"])


def _is_pronoun(batch: Batch, side: str) -> Tensor:
    """Return whether a source token is the pronoun of a token's passage, as [row, 1, token, source token]."""
    is_same_example = batch[f"{side}_examples"][:, :, None] == batch["source_examples"][:, None]
    return (is_same_example & (batch[f"{side}_pronouns"][:, :, None] == batch["source_places"][:, None]))[:, None]
