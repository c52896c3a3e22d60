"""An encoder whose layers each keep attention within their blocks."""

from collections.abc import Sequence

from torch import Tensor

from corpusbuild.neural.batches import Batch, Row, Shape, laid_out
from corpusbuild.neural.gated import GatedSeq2Seq
from corpusbuild.neural.layers import Mask, additive
from corpusbuild.neural.seq2seq import Seq2Seq


class MaskedSeq2Seq(Seq2Seq):
    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        joins = laid_out(rows, lambda example: example.extras["joins"], (shape.rows, shape.source), 0)
        frame = laid_out(rows, lambda example: example.extras["frame"], (shape.rows, shape.source), 0)
        return super().collate(rows, shape) | {"joins": joins, "frame": frame}

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Mask]:
        blocks = (batch["joins"] > number).cumsum(1)
        passages = batch["source_passages"]
        is_own_frame = (batch["frame"][:, None] > 0) & (passages[:, :, None] == passages[:, None])
        return states, mask + additive((blocks[:, :, None] == blocks[:, None]) | is_own_frame, mask.dtype)


class GatedMaskedSeq2Seq(GatedSeq2Seq, MaskedSeq2Seq):
    pass
