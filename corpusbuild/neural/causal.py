"""A causal language model's loss, by transformers' own forward pass, so that any architecture will do."""

import inspect
from collections.abc import Iterator, Sequence
from itertools import chain

import torch
from torch import Tensor, nn

from corpusbuild.neural.batches import Batch, Row, Shape, padded
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.loss import label_log_probabilities
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq

# Of the longest example in one call of the model. A shorter one would be mostly padding, and waits for the next.
_SHORTEST_SHARE = 0.8


class CausalSeq2Seq(Seq2Seq):
    """Every example gets a row of its own: a recurrent layer would carry one into the next, whatever the mask."""

    is_static = False

    def __init__(self, network: Network) -> None:
        # It has none of our layers.
        nn.Module.__init__(self)
        self.model, self.heads = network.model, nn.ModuleDict()
        self._skips_logits = "logits_to_keep" in inspect.signature(self.model.forward).parameters
        self.eval()

    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        """Padding follows the text, which therefore never sees it."""
        examples = list(chain(*rows))
        return {
            "tokens": padded([[*example.source, *example.target] for example in examples], 0),
            "starts": torch.tensor([len(example.source) for example in examples]),
            "ends": torch.tensor([len(example.source) + len(example.target) for example in examples]),
        }

    def token_losses(self, examples: Sequence[Example], smoothing: float = 0.0) -> Tensor:
        return self(self.batch_of(examples), smoothing)

    def forward(self, batch: Batch, smoothing: float = 0.0) -> Tensor:
        """Return the loss of each target token, one example after another. The prompt has none."""
        starts, ends = batch["starts"].tolist(), batch["ends"].tolist()
        losses: dict[int, Tensor] = {}
        for rows in _of_like_length(ends):
            first, width = min(starts[row] for row in rows), ends[rows[0]]
            tokens, places = batch["tokens"][rows, :width], torch.arange(first, width, device=batch["tokens"].device)
            is_target = (places >= batch["starts"][rows, None]) & (places < batch["ends"][rows, None])
            options = {"logits_to_keep": len(places)} if self._skips_logits else {}
            logits = self.model(input_ids=tokens[:, :-1], use_cache=False, **options).logits[:, -len(places) :]
            right, spread = label_log_probabilities(logits[is_target], tokens[:, first:][is_target])
            by_row = (-torch.lerp(right, spread, smoothing)).split([ends[row] - starts[row] for row in rows])
            losses.update(zip(rows, by_row, strict=True))
        return torch.cat([losses[row] for row in range(len(ends))])


def _of_like_length(lengths: list[int]) -> Iterator[list[int]]:
    """Yield groups of indices, each with its longest first."""
    waiting = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    while waiting:
        group = [row for row in waiting if lengths[row] >= _SHORTEST_SHARE * lengths[waiting[0]]]
        yield group
        waiting = waiting[len(group) :]
