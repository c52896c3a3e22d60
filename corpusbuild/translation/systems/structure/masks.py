"""Runs an encoder whose layers each keep attention within their blocks.

Every layer has one permanent hook without state. The blocks reach it as a keyword that transformers hands down.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.batches import padded
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.translation.families import FAMILIES

_KEYWORD = "corpusbuild_structure"

# From the states that a layer would get, and its number, to those that it gets.
BeforeLayer = Callable[[Tensor, int], Tensor]


@dataclass(frozen=True)
class _Structure:
    # [batch, token], and -1 in the padding.
    joins: Tensor
    before_layer: BeforeLayer | None = None


class MaskedSeq2Seq(Seq2Seq):
    def __init__(self, network: Network, **heads: nn.Module) -> None:
        super().__init__(network, **heads)
        layers = FAMILIES[self.model.config.model_type].encoder_layers(self.model)
        for number, layer in enumerate(layers):
            layer.register_forward_pre_hook(partial(_before_layer, number), with_kwargs=True)
        if not _masks_work(self.model, len(layers)):
            raise CorpusbuildError(
                f"transformers {transformers.__version__} does not apply a mask for each layer of this "
                f"{self.model.config.model_type} model, so it would ignore the trees. Install transformers==5.27.1."
            )

    def encode(self, batch: Sequence[Example], **keywords: Any) -> tuple[Tensor, Tensor]:
        joins = padded([example.extras["joins"] for example in batch], -1).to(self.model.device)
        return super().encode(batch, **keywords, **{_KEYWORD: _Structure(joins, self.before_layer(batch))})

    def before_layer(self, batch: Sequence[Example]) -> BeforeLayer | None:
        return None


def _before_layer(
    number: int, _layer: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]] | None:
    structure: _Structure | None = kwargs.get(_KEYWORD)
    if structure is None:
        return None
    states = structure.before_layer(args[0], number) if structure.before_layer else args[0]
    # Padding is a block of its own: a row with nothing to see would give NaN.
    blocks = (structure.joins > number).cumsum(1).masked_fill(structure.joins < 0, -1)
    mask = torch.where(blocks[:, None, :, None] == blocks[:, None, None, :], 0.0, -torch.inf).to(states.dtype)
    return (states, mask, *args[2:]), {name: value for name, value in kwargs.items() if name != _KEYWORD}


@torch.no_grad()
def _masks_work(model: Any, layers: int) -> bool:
    """Some versions drop the keyword, and some give every layer the first one's mask, without a word."""
    ids = torch.tensor([[3, 4, 5, 6], [3, 4, 7, 7]], device=model.device)
    encode = partial(model.get_encoder(), input_ids=ids, attention_mask=torch.ones_like(ids))

    def encoded(joining_layer: int) -> Tensor:
        return encode(**{_KEYWORD: _Structure(ids.new_tensor([[0, 0, joining_layer, 0]] * 2))})[0]

    try:
        plain, whole, apart, at_last = encode()[0], encoded(0), encoded(layers), encoded(layers - 1)
    except TypeError:
        return False

    def same(left: Tensor, right: Tensor, tolerance: float = 1e-5) -> bool:
        return bool((left - right).abs().max() <= tolerance * plain.abs().max())

    # Without a mask, attention may take another kernel, which rounds otherwise.
    return same(whole, plain, 1e-3) and same(apart[0, :2], apart[1, :2]) and not same(at_last[0, :2], at_last[1, :2])
