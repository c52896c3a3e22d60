"""The gated mixture of a translation model and its cache: equation 4.

Scoring a cache costs more than the model itself. Training and search each do it only where it matters.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import torch
from torch import Tensor

from corpusbuild.neural.batches import IGNORED
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Decoder, Seq2Seq
from corpusbuild.translation.families import FAMILIES
from corpusbuild.translation.systems.cache.head import CacheHead, Caches, normalised

# An untrained scorer is of no use, so the gate shuts on it, and then neither gets a gradient. To keep both learning,
# this share of the training loss of a cached label is that of the cache's term alone.
CACHE_CREDIT = 0.05
_LOWEST_CHANCE = 0.15


class Mixture:
    """For one batch. While it is `watching`, it sees the decoder states of the model's latest call."""

    def __init__(self, model: Any, head: CacheHead, caches: Caches) -> None:
        self._head, self._caches = head, caches
        self._watched = (*FAMILIES[model.config.model_type].last_attentions(model), model.get_decoder())
        self._keys = head.keys(caches, model.get_decoder().embed_tokens)
        self._outputs: dict[torch.nn.Module, Tensor] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as hooks:
            for module in self._watched:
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
        """As `Decoder.rescore`. Mixing only raises the entry scores. So a row is passed over if no cached token
        would reach them even with the cache's whole share.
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
        return torch.cat([normalised(self._outputs[module][places]) for module in self._watched], dim=1)


class CacheSeq2Seq(Seq2Seq):
    def __init__(self, network: Network) -> None:
        super().__init__(network, cache_head=CacheHead(network.model.config.d_model))

    def mixture(self, batch: Sequence[Example]) -> Mixture:
        caches = Caches.of([example.extras["cache"] for example in batch], self.pad, self.model.device)
        return Mixture(self.model, cast(CacheHead, self.heads["cache_head"]), caches)

    def log_probabilities(self, batch: Sequence[Example], labels: Tensor) -> tuple[Tensor, Tensor]:
        mixture, is_label = self.mixture(batch), labels != IGNORED
        with mixture.watching():
            right, spread = super().log_probabilities(batch, labels)
        right, model_share = mixture.mix_labels(right, labels[is_label], is_label)
        # Smoothing is over the whole vocabulary, next to all of which has the model's part alone.
        return right, spread + model_share

    def decoder(self, batch: Sequence[Example]) -> Decoder:
        return _CacheDecoder(self, batch)


class _CacheDecoder(Decoder):
    def __init__(self, seq2seq: CacheSeq2Seq, batch: Sequence[Example]) -> None:
        super().__init__(seq2seq, batch)
        # Whose each row is.
        self._mixture, self._examples = seq2seq.mixture(batch), torch.arange(len(batch), device=seq2seq.model.device)

    def step(self, tokens: Tensor) -> Tensor:
        with self._mixture.watching():
            return super().step(tokens)

    def rescore(self, totals: Tensor, scores: Tensor, entry_scores: Callable[[Tensor], Tensor]) -> None:
        self._mixture.mix_candidates(totals, scores, self._examples, entry_scores)

    def select(self, rows: Tensor, sources_move: bool) -> None:
        super().select(rows, sources_move)
        self._examples = self._examples[rows]
