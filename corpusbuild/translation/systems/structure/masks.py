"""An encoder whose layers each keep attention within their blocks."""

from collections.abc import Sequence

from torch import Tensor

from corpusbuild.neural.batches import Batch, Row, Shape, laid_out
from corpusbuild.neural.layers import additive
from corpusbuild.neural.seq2seq import Seq2Seq


class MaskedSeq2Seq(Seq2Seq):
    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        joins = laid_out(rows, lambda example: example.extras["joins"], (shape.rows, shape.source), 0)
        frame = laid_out(rows, lambda example: example.extras["frame"], (shape.rows, shape.source), 0)
        return super().collate(rows, shape) | {"joins": joins, "frame": frame}

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        blocks = (batch["joins"] > number).cumsum(1)
        is_seen = (blocks[:, :, None] == blocks[:, None]) | (batch["frame"][:, None] > 0)
        return states, mask + additive(is_seen, mask.dtype)
