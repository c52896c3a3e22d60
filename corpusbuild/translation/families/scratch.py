"""A new Transformer."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from transformers import M2M100Config, M2M100ForConditionalGeneration

from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.network import Network
from corpusbuild.neural.presets import Architecture
from corpusbuild.translation.data.vocabulary import learn_vocabulary

# Of queries, so that attention starts nearly even.
_FAINT = 0.1


def new_network(architecture: Architecture, texts: Iterable[str], vocabulary_at: Path | None = None) -> Network:
    tokenizer = learn_vocabulary(texts, architecture.vocabulary, vocabulary_at)
    # This class is Vaswani et al.'s model with normalisation before each block, which trains stably from scratch.
    config = M2M100Config(
        vocab_size=len(tokenizer),
        d_model=architecture.width,
        encoder_layers=architecture.layers,
        decoder_layers=architecture.layers,
        encoder_attention_heads=architecture.heads,
        decoder_attention_heads=architecture.heads,
        encoder_ffn_dim=architecture.feed_forward,
        decoder_ffn_dim=architecture.feed_forward,
        dropout=architecture.dropout,
        attention_dropout=0.0,
        encoder_layerdrop=0.0,
        decoder_layerdrop=0.0,
        # The class's fixed 0.02 suits wide models; in narrow ones the position signal would drown the words.
        init_std=architecture.width**-0.5,
    )
    model = M2M100ForConditionalGeneration(config)
    if architecture.copying:
        _start_by_copying(model, architecture.copying)
    return Network(model, tokenizer, Conventions())


@torch.no_grad()
def _start_by_copying(model: Any, strength: float) -> None:
    """Every block starts as nothing, but for the attention to the source, which adds the mean of its words.

    From random weights, a model long learns the target language alone before it finds a use for the source.
    """
    encoder = model.get_encoder()
    decoder = model.get_decoder()
    for layer in [*encoder.layers, *decoder.layers]:
        layer.fc2.weight.zero_()
        layer.self_attn.out_proj.weight.zero_()
        layer.self_attn.q_proj.weight.mul_(_FAINT)
    for layer in decoder.layers:
        layer.encoder_attn.q_proj.weight.mul_(_FAINT)
        torch.nn.init.eye_(layer.encoder_attn.v_proj.weight)
        torch.nn.init.eye_(layer.encoder_attn.out_proj.weight).mul_(strength)
