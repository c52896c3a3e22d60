"""Runs an encoder whose layers each keep attention within their blocks.

Every layer has one permanent hook without state. The blocks reach it as a keyword that transformers hands down.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.batches import Layout, padded
from corpusbuild.translation.systems.structure.graph import Graph, GraphHead

_KEYWORD = "corpusbuild_structure"


@dataclass(frozen=True)
class _Structure:
    # [batch, token]
    joins: Tensor
    is_padding: Tensor
    graph: Graph | None


def encoder_layers(model: Any) -> nn.ModuleList:
    encoder = model.get_encoder()
    return encoder.block if hasattr(encoder, "block") else encoder.layers


def encode(
    model: Any, inputs: dict[str, Tensor], layouts: Sequence[Layout] = (), graph_head: GraphHead | None = None
) -> Tensor:
    """`inputs` has the ids and their padding mask, or embeddings in place of the ids."""
    if not any(len(layout.joins) for layout in layouts):
        return model.get_encoder()(**inputs)[0]
    is_padding = inputs["attention_mask"] == 0
    joins = padded([layout.joins for layout in layouts], 0).to(is_padding.device)
    graph = graph_head.graph(layouts, is_padding.device) if graph_head else None
    return model.get_encoder()(**inputs, **{_KEYWORD: _Structure(joins, is_padding, graph)})[0]


def add_masks(model: Any) -> None:
    for number, layer in enumerate(encoder_layers(model)):
        layer.register_forward_pre_hook(partial(_before_layer, number), with_kwargs=True)
    try:
        works = _masks_work(model)
    except TypeError:
        works = False
    if not works:
        raise CorpusbuildError(
            f"transformers {transformers.__version__} does not apply a mask for each layer of this "
            f"{model.config.model_type} model, so it would ignore the trees. Install transformers==5.27.1."
        )


def _before_layer(
    number: int, _layer: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]] | None:
    structure: _Structure | None = kwargs.get(_KEYWORD)
    if structure is None:
        return None
    states = structure.graph.informed(args[0], number) if structure.graph else args[0]
    # Padding is a block of its own: a row with nothing to see would give NaN.
    blocks = (structure.joins > number).cumsum(1).masked_fill(structure.is_padding, -1)
    mask = torch.where(blocks[:, None, :, None] == blocks[:, None, None, :], 0.0, -torch.inf).to(states.dtype)
    return (states, mask, *args[2:]), {name: value for name, value in kwargs.items() if name != _KEYWORD}


@torch.no_grad()
def _masks_work(model: Any) -> bool:
    """Some versions drop the keyword, and some give every layer the first one's mask, without a word."""
    layers, was_training = len(encoder_layers(model)), model.training
    ids = torch.tensor([[3, 4, 5, 6], [3, 4, 7, 7]], device=model.device)
    inputs = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}

    def encoded(joining_layer: int) -> Tensor:
        return encode(model, inputs, [Layout([0, 0, joining_layer, 0])] * 2)

    model.eval()
    try:
        plain, whole, apart, at_last = encode(model, inputs), encoded(0), encoded(layers), encoded(layers - 1)
    finally:
        model.train(was_training)

    def same(left: Tensor, right: Tensor, tolerance: float = 1e-5) -> bool:
        return bool((left - right).abs().max() <= tolerance * plain.abs().max())

    # Without a mask, attention may take another kernel, which rounds otherwise.
    return same(whole, plain, 1e-3) and same(apart[0, :2], apart[1, :2]) and not same(at_last[0, :2], at_last[1, :2])
