"""The gated mixture of a translation model and its cache: equation 4.

Scoring a cache costs more than the model itself. Training and search each do it only where it matters.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import cast

import torch
from torch import Tensor

from corpusbuild.neural.batches import Batch, Row, Shape
from corpusbuild.neural.decoder import Candidates, Decoder
from corpusbuild.neural.devices import bf16_pays
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.translation.systems.cache.head import CacheHead, collate_caches, normalised

# An untrained scorer is of no use, so the gate shuts on it, and then neither gets a gradient. To keep both learning,
# this share of the training loss of a cached label is that of the cache's term alone.
CACHE_CREDIT = 0.05
_LOWEST_CHANCE = 0.15


class CacheSeq2Seq(Seq2Seq):
    # Only the labels that are cached are scored.
    is_static = False

    def __init__(self, network: Network) -> None:
        super().__init__(network, cache_head=CacheHead(network.model.config.d_model))

    @property
    def head(self) -> CacheHead:
        return cast(CacheHead, self.heads["cache_head"])

    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        caches = [example.extras["cache"] for row in rows for example in row]
        return super().collate(rows, shape) | collate_caches(caches, self.start)

    def keys(self, batch: Batch) -> Tensor:
        return self.head.word_projection(normalised(self.model.get_decoder().embed_tokens(batch["cache_words"])))

    def log_probabilities(self, batch: Batch, states: list[Tensor]) -> tuple[Tensor, Tensor]:
        """A label that is not in the cache needs only the gate.

        In training, the others are sampled by how much of them the cache could explain, and weighed so that the
        expected loss and gradient stay the same.
        """
        right, spread = super().log_probabilities(batch, states)
        examples = batch["target_examples"].flatten()
        labels = batch["target"].flatten()
        joined = _joined(states).flatten(0, 1)
        log_counts = batch["cache_log_counts"][examples]
        is_training = self.head.training
        model_share, cache_share = self.head.log_shares(joined, log_counts[:, 0].isinf())
        from_model = right + model_share
        chance = (cache_share - from_model).detach().sigmoid().clamp(min=_LOWEST_CHANCE if is_training else 1)
        is_cached = (batch["cache"][examples] == labels[:, None]) & log_counts.isfinite()
        places, slots = (is_cached & ((torch.rand_like(chance) < chance) & (examples >= 0))[:, None]).nonzero(
            as_tuple=True
        )
        if len(places):
            rows = batch["cache_rows"][examples[places]]
            cache = self.head.log_probabilities(joined[places], self.keys(batch), rows, log_counts[places])
            from_cache = cache_share[places] + cache.gather(1, slots[:, None]).squeeze(1)
            mixed = torch.lerp(torch.logaddexp(from_model[places], from_cache), from_cache, CACHE_CREDIT * is_training)
            from_model = from_model.index_add(0, places, (mixed - from_model[places]) / chance[places])
        # Smoothing is over the whole vocabulary, next to all of which has the model's part alone.
        return from_model, spread + model_share

    def start_decoding(self, batch: Batch, beams: int, steps: int) -> Decoder:
        return _CacheDecoder(self, batch, beams, steps)


class _CacheDecoder(Decoder):
    def __init__(self, seq2seq: CacheSeq2Seq, batch: Batch, beams: int, steps: int) -> None:
        super().__init__(seq2seq, batch, beams, steps)
        self._head = seq2seq.head
        self._keys = seq2seq.keys(batch)
        self._scorer = seq2seq.head
        model = seq2seq.model
        # The scorer is most of the cost, and on such a CPU it has learned in bf16 too.
        if model.device.type == "cpu" and current_hardware().precision == "auto" and bf16_pays(model.config):
            self._scorer = deepcopy(self._head).bfloat16()
            self._keys = self._keys.bfloat16()
        # [sentence, beam, slot]
        self._caches = [
            batch[name][:, None].expand(-1, beams, -1) for name in ("cache", "cache_rows", "cache_log_counts")
        ]

    def candidates(self, table: Tensor, count: int, needed: Callable[[Candidates], Tensor]) -> Candidates:
        """Return the cached tokens, and the model's best others.

        Mixing only raises what is needed. So a CPU passes over a beam if no cached token would reach that even with the
        cache's whole share.
        """
        (tokens, rows, log_counts) = self._caches
        states = _joined(self.states)
        model_share, cache_share = self._head.log_shares(states, log_counts[..., 0].isinf())
        cached = table.gather(2, tokens).masked_fill(log_counts.isinf(), -torch.inf)
        # The filler is written back as it was.
        table.scatter_(2, tokens, table.gather(2, tokens).masked_fill(log_counts.isfinite(), -torch.inf))
        others, other_tokens = super().candidates(table, count, needed)
        found = torch.cat([cached, others], 2) + model_share[..., None], torch.cat([tokens, other_tokens], 2)
        cached = found[0][..., : tokens.shape[2]]
        if table.is_cpu:
            could_enter = torch.logaddexp(cached.amax(2), cache_share) >= needed(found)
            beams = (could_enter & cache_share.isfinite()).nonzero(as_tuple=True)
        else:
            numbers = torch.arange(cache_share.numel(), device=table.device)
            beams = numbers // table.shape[1], numbers % table.shape[1]
        if len(beams[0]):
            cache = self._scorer.log_probabilities(
                states[beams].to(self._keys), self._keys, rows[beams], log_counts[beams]
            )
            cached[beams] = torch.logaddexp(
                cached[beams], (cache_share[beams][:, None] + cache).nan_to_num(-torch.inf, None, -torch.inf)
            )
        return found

    def keep(self, sentences: Tensor) -> None:
        super().keep(sentences)
        self._caches = [tensor[sentences] for tensor in self._caches]


def _joined(states: list[Tensor]) -> Tensor:
    return torch.cat([normalised(part) for part in states], dim=-1)
