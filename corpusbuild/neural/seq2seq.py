"""An encoder-decoder at work: its loss, and its next tokens. A subclass changes either, and may add weights."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from corpusbuild.neural.batches import IGNORED, padded, source_tensors
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.network import Network


class Seq2Seq(nn.Module):
    """Every weight that is trained, in one module, as several devices need it."""

    def __init__(self, network: Network, **heads: nn.Module) -> None:
        """A head is stored beside the model, in a file of its name."""
        super().__init__()
        self.model, self.heads = network.model, nn.ModuleDict(heads)
        self.pad, self._decoder_start = network.pad, network.decoder_start
        self.eval()

    def forward(self, batch: Sequence[Example], smoothing: float = 0.0) -> Tensor:
        """The loss of each target token, one example after another."""
        labels = padded([example.target for example in batch], IGNORED).to(self.model.device)
        return -torch.lerp(*self.log_probabilities(batch, labels), smoothing)

    def log_probabilities(self, batch: Sequence[Example], labels: Tensor) -> tuple[Tensor, Tensor]:
        """Of each label, and the mean over the vocabulary at its place."""
        encoded, mask = self.encode(batch)
        shifted = padded([[self._decoder_start, *example.target[:-1]] for example in batch], self.pad).to(mask.device)
        output = self.model(encoder_outputs=(encoded,), attention_mask=mask, decoder_input_ids=shifted, use_cache=False)
        table, is_label = output.logits.log_softmax(2, dtype=torch.float32), labels != IGNORED
        return table.gather(2, labels.clamp(min=0)[..., None]).squeeze(2)[is_label], table.mean(2)[is_label]

    def encode(self, batch: Sequence[Example], **keywords: Any) -> tuple[Tensor, Tensor]:
        """The encoder's states, and their padding mask."""
        inputs = source_tensors([example.source for example in batch], self.pad, self.model.device)
        return self.model.get_encoder()(**inputs, **keywords)[0], inputs["attention_mask"]

    def decoder(self, batch: Sequence[Example]) -> "Decoder":
        return Decoder(self, batch)

    def save_heads(self, folder: Path) -> None:
        for name, head in self.heads.items():
            save_file(head.state_dict(), folder / f"{name}.safetensors")

    def restore_heads(self, folder: Path, missing_ok: bool = False) -> None:
        for name, head in self.heads.items():
            if (path := folder / f"{name}.safetensors").is_file() or not missing_ok:
                head.load_state_dict(load_file(path))


class Decoder:
    """A batch's decoding state, for rows that are continued, repeated and dropped."""

    def __init__(self, seq2seq: Seq2Seq, batch: Sequence[Example]) -> None:
        self._model = seq2seq.model
        self._encoded, self._mask = seq2seq.encode(batch)
        self._past: Any = None

    def step(self, tokens: Tensor) -> Tensor:
        """The next token's log-probabilities."""
        output = self._model(
            encoder_outputs=(self._encoded,),
            attention_mask=self._mask,
            decoder_input_ids=tokens,
            cache=self._past,
            use_cache=True,
        )
        self._past = output.cache
        return output.logits[:, -1].log_softmax(1, dtype=torch.float32)

    def rescore(self, totals: Tensor, scores: Tensor, entry_scores: Callable[[Tensor], Tensor]) -> None:
        """May change `totals` [row, token], which are the rows' `scores` plus the step's log-probabilities.

        `entry_scores` gives what a candidate needs to stay in its beam.
        """

    def select(self, rows: Tensor, sources_move: bool) -> None:
        self._past.self_attention_cache.reorder_cache(rows)
        if sources_move:
            self._past.cross_attention_cache.reorder_cache(rows)
            self._encoded, self._mask = self._encoded[rows], self._mask[rows]
