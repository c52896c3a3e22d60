"""An encoder-decoder at work: its loss, and its next tokens. A subclass changes either, and may add weights."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from corpusbuild.neural.batches import Batch, Row, Shape, laid_out, places
from corpusbuild.neural.decoder import Decoder
from corpusbuild.neural.devices import moved_to
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.layers import Mask, additive
from corpusbuild.neural.loss import label_log_probabilities
from corpusbuild.neural.network import Network
from corpusbuild.neural.stacks import stacks_of


class Seq2Seq(nn.Module):
    """Every weight that is trained, in one module. It reads rows in which attention stays within each example."""

    # Whether no shape in `forward` depends on the data, so that it compiles to one graph.
    is_static = True

    def __init__(self, network: Network, **heads: nn.Module) -> None:
        """A head is stored beside the model, in a file of its name."""
        super().__init__()
        self.model, self.heads, self.start = network.model, nn.ModuleDict(heads), network.decoder_start
        self.encoder, self.decoder = stacks_of(self.model)
        self.eval()

    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        """Lay the rows out as a batch on the CPU."""
        batch = {}
        for side, width in (("source", shape.source), ("target", shape.target)):
            batch[side] = laid_out(rows, attrgetter(side), (shape.rows, width), 0)
            batch[f"{side}_examples"], batch[f"{side}_positions"] = places(rows, attrgetter(side), (shape.rows, width))
            batch[f"{side}_passages"] = batch[f"{side}_examples"]
        return batch | {"is_scored": laid_out(rows, attrgetter("is_context"), (shape.rows, shape.target), 1) == 0}

    def batch_of(self, examples: Sequence[Example]) -> Batch:
        """Return a batch on the device, with a row for each example."""
        batch = self.collate([[example] for example in examples], Shape.around(examples))
        return moved_to(self.model.device, batch)

    def token_losses(self, examples: Sequence[Example], smoothing: float = 0.0) -> Tensor:
        """Return the loss of each target token, one example after another."""
        batch = self.batch_of(examples)
        return self(batch, smoothing)[batch["target_examples"] >= 0]

    def forward(self, batch: Batch, smoothing: float = 0.0) -> Tensor:
        """Return the loss at each place of the target, and zero in its context and its padding."""
        encoded, examples, positions = self.encode(batch), batch["target_examples"], batch["target_positions"]
        states = self.decoder.embed(torch.where(positions == 0, self.start, batch["target"].roll(1, 1)), positions)
        dtype = _computing_type(states)
        masks = self.decoder.masks(additive((examples[:, :, None] == examples[:, None]).tril(), dtype))
        # Padding sees all: a row with nothing to see would give NaN.
        is_own = batch["target_passages"][:, :, None] == batch["source_passages"][:, None]
        sees_source = additive(is_own | (examples < 0)[..., None], dtype)
        for number, (layer, mask) in enumerate(zip(self.decoder.layers, masks, strict=True)):
            assert layer.cross is not None
            own, to_source = self.decoder_masks(batch, number, mask, sees_source)
            states, *attended = layer(states, own, (*layer.cross.keys_and_values(encoded), to_source))
        right, spread = self.log_probabilities(batch, [*attended, self.decoder.finish(states)])
        return -torch.lerp(right, spread, smoothing).view_as(examples).masked_fill(~batch["is_scored"], 0)

    def encode(self, batch: Batch) -> Tensor:
        states, examples = self.encoder.embed(batch["source"], batch["source_positions"]), batch["source_examples"]
        masks = self.encoder.masks(additive(examples[:, :, None] == examples[:, None], _computing_type(states)))
        for number, (layer, mask) in enumerate(zip(self.encoder.layers, masks, strict=True)):
            states, _ = layer(*self.before_layer(batch, number, states, mask))
        return self.encoder.finish(states)

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Mask]:
        """Return the states and the additive mask that an encoder layer gets."""
        return states, mask

    def decoder_masks(self, batch: Batch, number: int, mask: Tensor, sees_source: Tensor) -> tuple[Mask, Mask]:
        """Return a decoder layer's masks for the attention to the target and to the source."""
        return mask, sees_source

    def log_probabilities(self, batch: Batch, states: list[Tensor]) -> tuple[Tensor, Tensor]:
        """Return for each place the log-probability of its label, and the mean over the vocabulary.

        `states` are what the last layer's two attentions gave, and the decoder's output.
        """
        return label_log_probabilities(self.logits(states[-1].flatten(0, 1)), batch["target"].flatten())

    def logits(self, states: Tensor) -> Tensor:
        bias = self.model.final_logits_bias[0] if hasattr(self.model, "final_logits_bias") else None
        return nn.functional.linear(states * self.decoder.output_scale, self.model.lm_head.weight, bias)

    def start_decoding(self, batch: Batch, beams: int, steps: int) -> Decoder:
        return Decoder(self, batch, beams, steps)

    def save_heads(self, folder: Path) -> None:
        for name, head in self.heads.items():
            save_file(head.state_dict(), folder / f"{name}.safetensors")

    def restore_heads(self, folder: Path, missing_ok: bool = False) -> None:
        for name, head in self.heads.items():
            if (path := folder / f"{name}.safetensors").is_file() or not missing_ok:
                head.load_state_dict(load_file(path))


def _computing_type(states: Tensor) -> torch.dtype:
    kind = states.device.type
    return torch.get_autocast_dtype(kind) if kind != "meta" and torch.is_autocast_enabled(kind) else states.dtype
