"""A causal language model's search, by transformers' own `generate`."""

import math
from collections.abc import Sequence
from itertools import takewhile

import torch
import transformers
from torch import Tensor

from corpusbuild.neural.batches import padded
from corpusbuild.neural.devices import safe_attention
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.loading import quietly
from corpusbuild.neural.network import Network
from corpusbuild.translation.decoding.loops import LoopGuard, ban
from corpusbuild.translation.decoding.search import Hypothesis


@torch.inference_mode()
def generate(
    network: Network,
    batch: Sequence[Example],
    limits: Sequence[int],
    beam_size: int,
    copies: Sequence[int] | None = None,
) -> list[Hypothesis]:
    device = network.model.device
    # Padded on the left, so that all replies start at one place.
    prompts = padded([example.source[::-1] for example in batch], -1).flip(1).to(device)
    width = prompts.shape[1]
    last_places = width + torch.tensor(limits, device=device)

    def is_at_limit(tokens: Tensor, scores: Tensor | None, **_: object) -> Tensor:
        return (tokens.shape[1] >= last_places).repeat_interleave(len(tokens) // len(batch))

    suppressed = [*network.bans[0], *([] if network.unknown is None else [network.unknown])]
    guard = None if copies is None else LoopGuard(copies, device)

    def without_loops(tokens: Tensor, scores: Tensor) -> Tensor:
        assert guard
        return ban(scores.clone(), guard.banned(tokens[:, width:].unflatten(0, (len(batch), -1))).flatten(0, 1))

    with quietly(), safe_attention():
        written = network.model.generate(
            input_ids=prompts.masked_fill(prompts < 0, network.ends[0]),
            attention_mask=(prompts >= 0).long(),
            stopping_criteria=transformers.StoppingCriteriaList([is_at_limit]),
            logits_processor=transformers.LogitsProcessorList([without_loops] if guard else []),
            suppress_tokens=suppressed or None,
            max_new_tokens=max(limits),
            num_beams=beam_size,
            early_stopping=beam_size > 1,
            eos_token_id=network.ends,
            pad_token_id=network.ends[0],
            use_cache=True,
            # A model's settings for chat would sample, and shun the names and numbers of the source.
            do_sample=False,
            repetition_penalty=1.0,
            no_repeat_ngram_size=0,
        )
    replies = (tokens[:limit] for tokens, limit in zip(written[:, width:].tolist(), limits, strict=True))
    return [Hypothesis(_up_to_its_end(tokens, network.ends), math.nan) for tokens in replies]


def _up_to_its_end(tokens: list[int], ends: list[int]) -> list[int]:
    return tokens[: len(list(takewhile(lambda token: token not in ends, tokens))) + 1]
