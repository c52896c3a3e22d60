"""The gated mixture of a translation model and its cache: equation 4.

Scoring a cache costs more than the model itself. Training and search each do it only where it matters.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor

from corpusbuild.translation.families.codes import T5_TYPES
from corpusbuild.translation.systems.caches.head import CacheHead, Caches, normalised

# An untrained scorer is of no use, so the gate shuts on it, and then neither gets a gradient. To keep both learning,
# this share of the training loss of a cached label is that of the cache's term alone.
CACHE_CREDIT = 0.05
_LOWEST_CHANCE = 0.15


class Mixture:
    """For one batch. While it is `watching`, it sees the decoder states of the model's latest call."""

    def __init__(self, model: Any, head: CacheHead, caches: Caches) -> None:
        self._model, self._head, self._caches = model, head, caches
        self._keys = head.keys(caches, model.get_decoder().embed_tokens)
        self._outputs: dict[torch.nn.Module, Tensor] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as hooks:
            for module in _watched(self._model):
                hooks.enter_context(module.register_forward_hook(self._remember))
            yield

    def mix_labels(self, log_probabilities: Tensor, labels: Tensor, is_label: Tensor) -> tuple[Tensor, Tensor]:
        """The labels' log-probabilities under the mixture, and the model's log-share at each.

        `is_label` is [example, position]; the others hold its true places. A label that is not in the cache needs
        only the gate. In training, the others are sampled by how much of them the cache could explain, and weighed
        so that the expected loss and gradient stay the same.
        """
        states, examples = self._states(is_label), is_label.nonzero()[:, 0]
        model_share, cache_share = self._head.log_shares(states, examples, self._caches)
        from_model, is_training = log_probabilities + model_share, self._head.training
        chance = (cache_share - from_model).detach().sigmoid().clamp(min=_LOWEST_CHANCE if is_training else 1)
        is_cached = (self._caches.tokens[examples] == labels[:, None]) & self._caches.log_counts[examples].isfinite()
        places, slots = (is_cached & (torch.rand_like(chance) < chance)[:, None]).nonzero(as_tuple=True)
        if not len(places):
            return from_model, model_share
        cache = self._head.log_probabilities(states[places], examples[places], self._caches, self._keys)
        from_cache = cache_share[places] + cache.gather(1, slots[:, None]).squeeze(1)
        mixed = torch.lerp(torch.logaddexp(from_model[places], from_cache), from_cache, CACHE_CREDIT * is_training)
        return from_model.index_add(0, places, (mixed - from_model[places]) / chance[places]), model_share

    def mix_candidates(
        self, totals: Tensor, scores: Tensor, examples: Tensor, entry_scores: Callable[[Tensor], Tensor]
    ) -> None:
        """`totals` [hypothesis, token] are the hypotheses' `scores` plus the model's log-probabilities: mix them.

        `entry_scores` gives what a candidate needs to stay in its beam. Mixing only raises that. So a hypothesis is
        passed over if no cached token would reach it even with the cache's whole share.
        """
        states = self._states((slice(None), -1))
        model_share, cache_share = self._head.log_shares(states, examples, self._caches)
        totals += model_share[:, None]
        tokens, whole_share = self._caches.tokens[examples], scores + cache_share
        from_model = totals.gather(1, tokens)
        could_enter = torch.logaddexp(from_model.amax(1), whole_share) >= entry_scores(totals)
        (rows,) = (could_enter & whole_share.isfinite()).nonzero(as_tuple=True)
        if len(rows):
            cache = self._head.log_probabilities(states[rows], examples[rows], self._caches, self._keys)
            totals[rows[:, None], tokens[rows]] = torch.logaddexp(from_model[rows], whole_share[rows, None] + cache)

    def _remember(self, module: torch.nn.Module, inputs: Any, output: Any) -> None:
        self._outputs[module] = output[0]

    def _states(self, places: Any) -> Tensor:
        return torch.cat([normalised(self._outputs[module][places]) for module in _watched(self._model)], dim=1)


def _watched(model: Any) -> tuple[Any, Any, Any]:
    """The last layer's self-attention and its attention to the source, and the decoder as a whole."""
    decoder = model.get_decoder()
    if model.config.model_type in T5_TYPES:
        layers = decoder.block[-1].layer
        return layers[0].SelfAttention, layers[1].EncDecAttention, decoder
    return decoder.layers[-1].self_attn, decoder.layers[-1].encoder_attn, decoder
