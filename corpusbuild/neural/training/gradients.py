"""One step's gradients, from passes that fit the device's memory. Nothing here waits for the device."""

import logging
import math
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

import torch
from torch import Tensor

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.neural.batches import Batch, Row, Shape
from corpusbuild.neural.devices import autocast, moved_to, safe_attention
from corpusbuild.neural.examples import Cursor
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.training.distributed import rank_and_processes, summed
from corpusbuild.workspace.tables import chunks

log = logging.getLogger(__name__)

T = TypeVar("T")

# A CPU is fastest while a pass stays in its cache.
_CPU_PASS_TOKENS = 3200


@dataclass(frozen=True)
class Step:
    # Of all processes.
    batches: list[list[Row]]
    target_tokens: int
    cursor: Cursor
    # This process's share, in passes of that shape, each with the number of its first row.
    shape: Shape
    passes: list[tuple[int, Batch]]


class Gradients:
    def __init__(
        self, seq2seq: Seq2Seq, shape: Shape, batches: int, precision: str, smoothing: float, compiles: bool
    ) -> None:
        """`batches` is this process's share of a step. A GPU takes them in one pass for as long as that fits."""
        self._seq2seq, self._device, self._precision, self._smoothing = (
            seq2seq,
            seq2seq.model.device,
            precision,
            smoothing,
        )
        on_cpu = math.ceil(shape.rows / math.ceil(shape.rows * sum(shape[1:]) / _CPU_PASS_TOKENS))
        self._batch_rows, self._is_compiled = shape.rows, compiles and seq2seq.is_static
        # Of a pass.
        self.shape = shape._replace(rows=on_cpu if self._device.type == "cpu" else shape.rows * batches)
        self.scaler = torch.amp.GradScaler(self._device.type, enabled=precision == "fp16")
        # In one buffer: it is cleared, summed and clipped at once, and a CUDA graph never owns it.
        weights = [weight for weight in seq2seq.parameters() if weight.requires_grad]
        self.flat = torch.zeros(sum(weight.numel() for weight in weights), device=self._device)
        for weight, part in zip(weights, self.flat.split([weight.numel() for weight in weights]), strict=True):
            weight.grad = part.view_as(weight)
        self._loss: Callable[[Batch], Tensor] = self._summed_loss
        if self._is_compiled:
            mode = "reduce-overhead" if self._device.type == "cuda" else None
            self._loss = torch.compile(self._summed_loss, fullgraph=True, dynamic=False, mode=mode)

    def prepare(self, batches: list[tuple[list[Row], Cursor]]) -> Step:
        rows, shape = [batch for batch, _ in batches], self.shape
        tokens = sum(example.scored_tokens for batch in rows for row in batch for example in row)
        return Step(rows, tokens, batches[-1][1], shape, self._passes(rows, shape))

    def compute(self, step: Step, seed: int) -> Tensor:
        """Compute the gradients of the mean loss over all processes' tokens. Return the summed loss."""
        while True:
            try:
                passes = step.passes if step.shape == self.shape else self._passes(step.batches, self.shape)
                total = self._accumulate(passes, step.target_tokens, seed)
                break
            except torch.OutOfMemoryError:
                self._shrink()
            except torch._dynamo.exc.TorchDynamoException as error:
                log.warning(f"Compiling failed ({first_line(error)}). Training goes on without it.")
                self._loss = self._summed_loss
        summed(self.flat)
        return summed(total)

    @safe_attention()
    def _accumulate(self, passes: list[tuple[int, Batch]], tokens: int, seed: int) -> Tensor:
        self.flat.zero_()
        total = torch.zeros((), device=self._device)
        for number, batch in passes:
            if self._device.type == "cpu":
                # Dropout then depends on the row's number alone, and a checkpoint needs no random state.
                torch.default_generator.manual_seed(seed * self._batch_rows + number)
            elif self._device.type == "cuda":
                torch.compiler.cudagraph_mark_step_begin()
            loss = self._loss(moved_to(self._device, batch))
            self.scaler.scale(loss / tokens).backward()
            total += loss.detach()
        return total

    def _summed_loss(self, batch: Batch) -> Tensor:
        with autocast(self._precision, self._device):
            return self._seq2seq(batch, self._smoothing).sum()

    def _passes(self, batches: list[list[Row]], shape: Shape) -> list[tuple[int, Batch]]:
        rank, processes = rank_and_processes()
        share = [
            list(enumerate(batches[number], start=number * self._batch_rows))
            for number in range(rank, len(batches), processes)
        ]
        passes = []
        for rows in share if self._device.type == "cpu" else [list(chain(*share))]:
            for numbers, group in (zip(*chunk, strict=True) for chunk in chunks(rows, shape.rows)):
                filled = shape if self._is_compiled else shape._replace(rows=len(group))
                passes.append((numbers[0], self._seq2seq.collate(group, filled)))
        if self._device.type == "cuda":
            # In another thread, which would otherwise use the first GPU.
            with torch.cuda.device(self._device):
                return [(number, {name: part.pin_memory() for name, part in batch.items()}) for number, batch in passes]
        return passes

    def _shrink(self) -> None:
        if self.shape.rows == 1:
            raise CorpusbuildError(
                "The device has too little memory for one row. Lower --max-tokens, or choose a smaller --base."
            )
        self.shape = self.shape._replace(rows=-(-self.shape.rows // 2))
        log.warning(f"The device's memory ran out. Passes now have {self.shape.rows:,} rows; the steps stay the same.")
        torch.compiler.reset()


def prefetched(items: Iterable[T], ahead: int = 8) -> Generator[T, None, None]:
    """Yield the items of an endless stream, which another thread makes."""
    remaining, thread = iter(items), ThreadPoolExecutor(1)
    coming = [thread.submit(next, remaining) for _ in range(ahead)]
    try:
        while True:
            coming.append(thread.submit(next, remaining))
            yield coming.pop(0).result()
    finally:
        for future in coming:
            future.cancel()
        thread.shutdown()
