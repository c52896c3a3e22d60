"""The encoder and the decoder of the two architectures, T5's and BART's. Marian, mBART and M2M100 have the second."""

from typing import Any

from torch import Tensor, nn

from corpusbuild.neural.hub import T5_TYPES
from corpusbuild.neural.layers import Attention, FeedForward, Layer, dropout


class Stack(nn.Module):
    layers: list[Layer]
    # Of the last states, before the output layer.
    output_scale = 1.0

    def embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        raise NotImplementedError

    def finish(self, states: Tensor) -> Tensor:
        raise NotImplementedError

    def biases(self, length: int) -> list[Tensor | None]:
        """Return what each layer adds to attention, as [1, head, query, key]. Layers may share one."""
        return [None] * len(self.layers)

    def masks(self, mask: Tensor) -> list[Tensor]:
        """Return each layer's mask, with its bias added."""
        biases = self.biases(mask.shape[-1])
        masks = [mask if biases[0] is None else mask + biases[0].to(mask.dtype)]
        for number, bias in enumerate(biases[1:]):
            masks.append(masks[-1] if bias is None or bias is biases[number] else mask + bias.to(mask.dtype))
        return masks


def stacks_of(model: Any) -> tuple[Stack, Stack]:
    kind = T5Stack if model.config.model_type in T5_TYPES else BartStack
    return kind(model.get_encoder(), model.config), kind(model.get_decoder(), model.config)


class BartStack(Stack):
    def __init__(self, stack: Any, config: Any) -> None:
        super().__init__()
        self.tokens, self.positions, self.dropout = stack.embed_tokens, stack.embed_positions, config.dropout
        # Marian scales its embeddings itself, normalises after each block, and has fixed positions.
        self.token_scale, is_marian = getattr(stack, "embed_scale", 1.0), config.model_type == "marian"
        if is_marian:
            self.positions.requires_grad_(False)
        self.first_norm, self.last_norm = (getattr(stack, name, None) for name in ("layernorm_embedding", "layer_norm"))

        def attention(layer: Any, name: str) -> Attention:
            part, norm = getattr(layer, name), getattr(layer, f"{name}_layer_norm")
            projections = [part.q_proj, part.k_proj, part.v_proj, part.out_proj]
            return Attention(norm, projections, part.num_heads, None, config.attention_dropout)

        def viewed(layer: Any) -> Layer:
            cross = attention(layer, "encoder_attn") if hasattr(layer, "encoder_attn") else None
            last = FeedForward(
                layer.final_layer_norm, [layer.fc1, layer.fc2], layer.activation_fn, config.activation_dropout
            )
            return Layer(attention(layer, "self_attn"), cross, last, not is_marian, config.dropout)

        self.layers = nn.ModuleList(map(viewed, stack.layers))  # type: ignore[assignment]

    @property
    def position_table(self) -> Tensor:
        table = self.positions.weights if hasattr(self.positions, "weights") else self.positions.weight
        return table[getattr(self.positions, "offset", 0) :]

    def embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        words = self.tokens(tokens) if self.token_scale == 1 else self.tokens(tokens) * self.token_scale
        states = words + nn.functional.embedding(positions, self.position_table)
        return dropout(states if self.first_norm is None else self.first_norm(states), self.dropout, self.training)

    def finish(self, states: Tensor) -> Tensor:
        return states if self.last_norm is None else self.last_norm(states)


class T5Stack(Stack):
    def __init__(self, stack: Any, config: Any) -> None:
        super().__init__()
        self.tokens, self.dropout = stack.embed_tokens, config.dropout_rate
        self.output_scale = config.d_model**-0.5 if getattr(config, "scale_decoder_outputs", False) else 1.0

        def norm(original: Any) -> nn.Module:
            fused = nn.RMSNorm(config.d_model, config.layer_norm_epsilon)
            fused.weight = original.weight
            return fused

        def attention(block: Any, part: Any) -> Attention:
            return Attention(norm(block.layer_norm), [part.q, part.k, part.v, part.o], part.n_heads, 1.0, self.dropout)

        def viewed(first: Any, *others: Any) -> Layer:
            cross = attention(others[0], others[0].EncDecAttention) if len(others) > 1 else None
            dense = others[-1].DenseReluDense
            projections = [dense.wi_0, dense.wi_1, dense.wo] if config.is_gated_act else [dense.wi, dense.wo]
            activation = nn.GELU("tanh") if config.dense_act_fn == "gelu_new" else dense.act
            last = FeedForward(norm(others[-1].layer_norm), projections, activation, self.dropout)
            return Layer(attention(first, first.SelfAttention), cross, last, True, self.dropout)

        self.layers = nn.ModuleList(viewed(*block.layer) for block in stack.block)  # type: ignore[assignment]
        self.last_norm = norm(stack.final_layer_norm)
        # One for all layers, but in umT5.
        attentions = (block.layer[0].SelfAttention for block in stack.block)
        self.biased: Any = nn.ModuleList(part for part in attentions if part.has_relative_attention_bias)

    def embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        return dropout(self.tokens(tokens), self.dropout, self.training)

    def finish(self, states: Tensor) -> Tensor:
        return dropout(self.last_norm(states), self.dropout, self.training)

    def biases(self, length: int) -> list[Tensor | None]:
        tables: list[Tensor | None] = [part.compute_bias(length, length).contiguous() for part in self.biased]
        return tables + tables[-1:] * (len(self.layers) - len(tables))
