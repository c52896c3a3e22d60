"""Converts a network for CTranslate2, and searches with it.

CTranslate2's own converter starts Marian's decoder from zeros, which no longer holds after fine-tuning, and takes
neither added tokens nor separate vocabularies there.
"""

import tempfile
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch

from corpusbuild.core.errors import UsageError, require_extra
from corpusbuild.core.options import choose
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.layers import Attention
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.stacks import BartStack, T5Stack
from corpusbuild.translation.decoding.loops import has_loop
from corpusbuild.translation.decoding.search import Hypothesis, beam_search
from corpusbuild.translation.systems.system import System

_ACTIVATIONS = {"relu": "RELU", "gelu": "GELU", "gelu_new": "GELUTanh", "swish": "SWISH", "silu": "SWISH"}


class Int8Search:
    def __init__(self, system: System) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self._sources, self._targets = convert(system, Path(folder))
            import ctranslate2

            self._engine = ctranslate2.Translator(folder, compute_type="int8", intra_threads=torch.get_num_threads())
        self._seq2seq = system.seq2seq
        self._network = system.network
        self._ids = {token: number for number, token in enumerate(self._targets)}

    def __call__(
        self, batch: Sequence[Example], limits: Sequence[int], beam_size: int, copies: Sequence[int] | None = None
    ) -> list[Hypothesis]:
        """CTranslate2 lets an output loop, or end with its forced start. We search for such an output again."""
        options = search_options(self._network, self._targets)
        usual = options.pop("target_prefix")
        forced = [[self._targets[token] for token in example.forced] or usual for example in batch]
        results = self._engine.translate_batch(
            [[self._sources[token] for token in example.source] for example in batch],
            forced if any(forced) else None,
            beam_size=beam_size,
            max_decoding_length=max(map(len, forced)) + max(limits),
            return_end_token=True,
            **options,
        )
        written = (
            own.hypotheses[0][len(start) :][:limit] for own, start, limit in zip(results, forced, limits, strict=True)
        )
        found = [Hypothesis([self._ids[token] for token in tokens], np.nan) for tokens in written]

        def is_faulty(at: int) -> bool:
            has_stopped = len(forced[at]) > len(usual) and set(found[at].tokens) <= set(self._network.ends)
            return has_stopped or bool(copies and has_loop(found[at].tokens, copies[at]))

        if faulty := list(filter(is_faulty, range(len(batch)))):
            examples = [batch[at] for at in faulty]
            own_limits, own_copies = [limits[at] for at in faulty], copies and [copies[at] for at in faulty]
            again = beam_search(self._network, self._seq2seq, examples, own_limits, beam_size, own_copies)
            for at, best in zip(faulty, again, strict=True):
                found[at] = best
        return found


def search_options(network: Network, targets: list[str]) -> dict[str, Any]:
    return {
        "target_prefix": [targets[token] for token in network.opening[1:]],
        "suppress_sequences": [[targets[token]] for token in chain(*network.bans)],
        "length_penalty": network.length_penalty,
        "max_input_length": 0,
        "min_decoding_length": 0,
    }


def require_convertible(system: System) -> None:
    if system.network.is_causal:
        raise UsageError(
            "CTranslate2, and so int8, is for encoder-decoders here. For other runtimes, start from "
            "--format transformers."
        )
    if type(system.seq2seq) is not Seq2Seq:
        hint = " It runs a para2para that was trained with --form joined." if system.is_gated else ""
        raise UsageError(f"CTranslate2, and so int8, cannot run {system.name}: that system changes the network.{hint}")
    require_extra("ctranslate2", "ctranslate2")


@torch.no_grad()
def convert(system: System, folder: Path) -> tuple[list[str], list[str]]:
    """Convert the model, with its weights in int8. Return the source's and the target's tokens, by their ids."""
    seq2seq = system.seq2seq
    network = system.network
    config = system.network.model.config
    require_convertible(system)
    from ctranslate2 import specs

    encoder = seq2seq.encoder
    layer = seq2seq.encoder.layers[0]
    is_t5 = isinstance(seq2seq.encoder, T5Stack)
    activation = choose(_ACTIVATIONS, config.dense_act_fn if is_t5 else config.activation_function, "activation")
    spec = specs.TransformerSpec.from_config(
        (len(encoder.layers), len(seq2seq.decoder.layers)),
        layer.attention.heads,
        pre_norm=layer.pre_norm,
        activation=getattr(specs.Activation, activation),
        layernorm_embedding=getattr(encoder, "first_norm", None) is not None,
        relative_attention_bias=is_t5,
        ffn_glu=layer.feed_forward.gated is not None,
        rms_norm=is_t5,
    )
    _set_stack(spec.encoder, spec.encoder.embeddings[0], encoder)
    _set_stack(spec.decoder, spec.decoder.embeddings, seq2seq.decoder)
    spec.decoder.projection.weight = seq2seq.model.lm_head.weight * seq2seq.decoder.output_scale
    if hasattr(network.model, "final_logits_bias"):
        spec.decoder.projection.bias = seq2seq.model.final_logits_bias[0]
    sources, targets = _vocabularies(network)
    spec.register_source_vocabulary(sources)
    spec.register_target_vocabulary(targets)
    spec.config.layer_norm_epsilon = layer.attention.norm.eps
    spec.config.decoder_start_token = spec.config.bos_token = targets[network.decoder_start]
    spec.config.eos_token = network.tokenizer.eos_token
    spec.config.unk_token = network.tokenizer.unk_token or network.tokenizer.pad_token
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))
    return sources, targets


def _vocabularies(network: Network) -> tuple[list[str], list[str]]:
    """A model may have more rows than its tokenizer has tokens."""
    tokenizer = network.tokenizer
    model = network.model
    source = tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})
    target = tokenizer.target_encoder if network.has_target_vocabulary else source

    def listed(ids: dict[str, int], size: int) -> list[str]:
        tokens = {number: token for token, number in ids.items()}
        return [tokens.get(number, f"<unused{number}>") for number in range(size)]

    return listed(source, len(model.get_input_embeddings().weight)), listed(target, len(model.lm_head.weight))


def _set_stack(spec: Any, embeddings: Any, stack: Any) -> None:
    # CTranslate2 quantises in place, so it gets copies of the matrices.
    embeddings.weight = stack.tokens.weight.clone()
    spec.scale_embeddings = False
    if isinstance(stack, BartStack):
        spec.scale_embeddings = stack.token_scale * getattr(stack.tokens, "embed_scale", 1.0)
        spec.position_encodings.encodings = stack.position_table
        if stack.first_norm is not None:
            _set_norm(spec.layernorm_embedding, stack.first_norm)
    if stack.last_norm is not None:
        _set_norm(spec.layer_norm, stack.last_norm)
    for number, (layer_spec, layer) in enumerate(zip(spec.layer, stack.layers, strict=True)):
        attention = layer.attention
        cross = layer.cross
        dense = layer.feed_forward
        _set_attention(layer_spec.self_attention, attention, [attention.query, attention.key, attention.value])
        if cross is not None:
            _set_attention(layer_spec.attention, cross, [cross.query], [cross.key, cross.value])
        if isinstance(stack, T5Stack):
            biased = stack.biased[min(number, len(stack.biased) - 1)]
            layer_spec.self_attention.relative_attention_bias = biased.relative_attention_bias.weight
            layer_spec.self_attention.relative_attention_max_distance = np.int32(biased.relative_attention_max_distance)
        _set_norm(layer_spec.ffn.layer_norm, dense.norm)
        for name, linear in (("linear_0", dense.up), ("linear_0_noact", dense.gated), ("linear_1", dense.down)):
            if linear is not None:
                _set_linear(getattr(layer_spec.ffn, name), [linear])


def _set_attention(spec: Any, attention: Attention, *fused: list[Any]) -> None:
    _set_norm(spec.layer_norm, attention.norm)
    for linear_spec, linears in zip(spec.linear, [*fused, [attention.output]], strict=True):
        _set_linear(linear_spec, linears)
    if attention.scale:
        spec.queries_scale = attention.scale


def _set_linear(spec: Any, linears: list[Any]) -> None:
    spec.weight = torch.cat([linear.weight for linear in linears])
    if linears[0].bias is not None:
        spec.bias = torch.cat([linear.bias for linear in linears])


def _set_norm(spec: Any, norm: Any) -> None:
    spec.gamma = norm.weight
    if hasattr(norm, "bias"):
        spec.beta = norm.bias
