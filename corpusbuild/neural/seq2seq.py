"""What training lowers."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from corpusbuild.neural.batches import IGNORED, Example, padded, source_tensors
from corpusbuild.neural.network import Network
from corpusbuild.translation.systems.caches.head import Caches
from corpusbuild.translation.systems.caches.mixture import Mixture
from corpusbuild.translation.systems.structure.masks import encode


class Objective(nn.Module):
    """Every weight that is trained, in one module, as several devices need it."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.model, self.cache_head, self.graph_head = network.model, network.cache_head, network.graph_head
        self._pad, self._decoder_start = network.pad, network.decoder_start
        self.eval()

    def forward(self, batch: Sequence[Example], smoothing: float = 0.0) -> Tensor:
        """The loss of each target token, one example after another."""
        device = self.model.device
        sources = source_tensors([example.source for example in batch], self._pad, device)
        encoded = encode(self.model, sources, [example.layout for example in batch], self.graph_head)
        shifted = padded([[self._decoder_start, *example.target[:-1]] for example in batch], self._pad)
        inputs = {
            "encoder_outputs": (encoded,),
            "attention_mask": sources["attention_mask"],
            "decoder_input_ids": shifted.to(device),
        }
        labels = padded([example.target for example in batch], IGNORED).to(device)
        is_label = labels != IGNORED
        if self.cache_head is None:
            right, spread = self._log_probabilities(inputs, labels, is_label)
        else:
            caches = Caches.of([example.cache for example in batch], self._pad, device)
            mixture = Mixture(self.model, self.cache_head, caches)
            with mixture.watching():
                right, spread = self._log_probabilities(inputs, labels, is_label)
            right, model_share = mixture.mix_labels(right, labels[is_label], is_label)
            # Smoothing is over the whole vocabulary, next to all of which has the model's part alone.
            spread = spread + model_share
        return -torch.lerp(right, spread, smoothing)

    def _log_probabilities(self, inputs: dict[str, Any], labels: Tensor, is_label: Tensor) -> tuple[Tensor, Tensor]:
        """Of each label, and the mean over the vocabulary at its place."""
        table = self.model(**inputs, use_cache=False).logits.log_softmax(2, dtype=torch.float32)
        return table.gather(2, labels.clamp(min=0)[..., None]).squeeze(2)[is_label], table.mean(2)[is_label]
