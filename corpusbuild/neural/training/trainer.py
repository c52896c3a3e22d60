"""The training loop. On several devices, every process runs it."""

import logging
import math
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.batches import Row
from corpusbuild.neural.devices import autocast, choose_precision, moved_to, safe_attention, within_memory
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.gated import Gates
from corpusbuild.neural.presets import Preset
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.settings import TrainingSettings
from corpusbuild.neural.training.checkpoint import (
    CheckpointWriter,
    Progress,
    Validation,
    Weights,
    load_checkpoint,
    on_cpu,
)
from corpusbuild.neural.training.curves import CURVES_NAME, Point, add_points, rewind_curves
from corpusbuild.neural.training.distributed import rank_and_processes, summed, training_device
from corpusbuild.neural.training.gradients import Gradients, Step, prefetched
from corpusbuild.neural.training.muon import RATE_OF_THE_REST, Muon, layer_matrices
from corpusbuild.neural.training.schedule import Schedule
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.tables import chunks

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKPOINTS = 60
# Reading the losses makes the host wait for the device.
_SECONDS_BETWEEN_READINGS = 2
_STEPS_THAT_REPAY_COMPILING = 2000
# A new head would hardly move at a rate for fine-tuning, and is unsteady at one for a tiny model.
_LOWEST_HEAD_RATE, _HIGHEST_HEAD_RATE = 3e-4, 1e-3


@dataclass(frozen=True)
class Training:
    seq2seq: Seq2Seq
    train: Examples
    validation: Examples
    preset: Preset
    settings: TrainingSettings
    checkpoint: Path
    accumulate: int = 1

    @property
    def curves(self) -> Path:
        return self.checkpoint.with_suffix("") / CURVES_NAME

    def __call__(self) -> "Trainer":
        try:
            trainer = Trainer(self)
            trainer.run()
        except torch.OutOfMemoryError:
            raise CorpusbuildError(
                "The device has too little memory to train this model. Choose a smaller --base."
            ) from None
        return trainer


class Trainer:
    def __init__(self, training: Training) -> None:
        self._training, self._preset, settings = training, training.preset, training.settings
        self.device = training_device()
        self._rank, self.processes = rank_and_processes()
        if self.device.type == "cuda" and self.device.index is not None:
            torch.accelerator.set_device_index(self.device.index)
        self._seq2seq = seq2seq = training.seq2seq.to(self.device)
        self.precision = choose_precision(seq2seq.model.config, self.device, is_training=True)
        self.shape, share = (
            training.train.shape(self._preset.batch_tokens),
            math.ceil(training.accumulate / self.processes),
        )
        self.batches_per_step = share * self.processes
        steps_per_epoch = math.ceil(training.train.batches_per_epoch(self.shape) / self.batches_per_step)
        self.schedule = Schedule.of(self._preset, settings.overrides, steps_per_epoch)
        pays = self.device.type == "cuda" and self.schedule.steps >= _STEPS_THAT_REPAY_COMPILING
        compiles = pays if settings.compile is None else settings.compile
        self._gradients = Gradients(seq2seq, self.shape, share, self.precision, self._preset.label_smoothing, compiles)
        self._weights: Weights = dict(seq2seq.model.named_parameters())
        matrices = layer_matrices(seq2seq) if self._preset.optimiser == "muon" else []
        self._muon, of_muon = Muon(matrices), set(matrices)
        groups: list[dict[str, Any]] = [{"params": [part for part in self._weights.values() if part not in of_muon]}]
        self._peak_rates = [self._preset.learning_rate * (RATE_OF_THE_REST if matrices else 1)]
        for name, head in seq2seq.heads.items():
            self._weights |= dict(head.named_parameters(name))
            groups.append({"params": list(head.parameters())})
            self._peak_rates.append(self._rate_of(head))
        groups.append(self._muon.group)
        self._peak_rates.append(0.0)
        # An adapter's base stays out of the checkpoints.
        self._trained = {name: weight for name, weight in self._weights.items() if weight.requires_grad}
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._best: dict[int, Weights] = {}
        # Steps whose summed losses are still on the device.
        self._unread: list[tuple[Point, Tensor]] = []
        self.progress = Progress()
        # The steps whose mean was kept, and its validation loss.
        self.averaged: tuple[list[int], float] | None = None

    def _rate_of(self, head: torch.nn.Module) -> float:
        if isinstance(head, Gates):
            return head.peak_rate(self.schedule.steps)
        return min(max(self._preset.learning_rate, _LOWEST_HEAD_RATE), _HIGHEST_HEAD_RATE)

    def run(self) -> None:
        """Leave the model with the weights of its best validation, or the mean of the best if that is better."""
        self._start()
        progress, schedule = self.progress, self.schedule
        read = time.monotonic()
        with (
            ProgressBar("Training", schedule.steps, progress.step) as bar,
            CheckpointWriter(self._training.checkpoint, SECONDS_BETWEEN_CHECKPOINTS) as checkpoints,
            closing(self.steps()) as steps,
        ):
            while progress.step < schedule.steps:
                self._step(next(steps))
                validates, now = schedule.validates_at(progress.step), time.monotonic()
                saves = self._rank == 0 and checkpoints.is_due
                if not (validates or saves or now - read >= _SECONDS_BETWEEN_READINGS):
                    continue
                points = self._read_losses()
                rate = sum(point.target_tokens or 0 for point in points) / max(time.monotonic() - read, 1e-6)
                bar.advance(len(points), f"loss {points[-1].training_loss:.2f}, {rate:,.0f} target tokens/s")
                self._plot([*points[:-1], replace(points[-1], validation_loss=self._validate() if validates else None)])
                if validates and progress.step - progress.best_step >= self._preset.patience * schedule.validate_every:
                    log.info(f"Stopping early: no better validation loss since step {progress.best_step:,}.")
                    break
                if saves:
                    progress.loss_scaler = self._gradients.scaler.state_dict()
                    checkpoints.save(progress, self._trained, self._best, self._optimiser)
                read = time.monotonic()
        self._finish()

    def steps(self) -> Generator[Step, None, None]:
        batches = self._training.train.endless_batches(self.shape, self._training.settings.seed, self.progress.cursor)
        return prefetched(map(self._gradients.prepare, chunks(batches, self.batches_per_step)))

    def _start(self) -> None:
        resumes = self._training.checkpoint.exists()
        if resumes:
            self.progress, weights, self._best = load_checkpoint(self._training.checkpoint, self._optimiser)
            self._set_weights(weights)
            if self.progress.loss_scaler:
                self._gradients.scaler.load_state_dict(self.progress.loss_scaler)
            log.info(f"Resuming after step {self.progress.step:,}.")
        torch.manual_seed(self._seed + self._rank)
        if self._rank == 0:
            rewind_curves(self._training.curves, self.progress.step + resumes)
        if not resumes:
            self._plot([Point(0, validation_loss=self._validate())])

    @property
    def _seed(self) -> int:
        return self._training.settings.seed * 1_000_003 + self.progress.batches + 1

    def _step(self, step: Step) -> None:
        progress, gradients = self.progress, self._gradients
        progress.step += 1
        factor = self.schedule.rate_factor(progress.step)
        for group, peak in zip(self._optimiser.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak * factor
        if not self._seq2seq.training:
            self._seq2seq.train()
        total = gradients.compute(step, self._seed)
        progress.batches, progress.cursor = progress.batches + len(step.batches), step.cursor
        gradients.scaler.unscale_(self._optimiser)
        gradients.flat /= gradients.flat.norm().clamp(min=1)
        gradients.scaler.step(self._optimiser)
        gradients.scaler.update()
        for head in self._seq2seq.heads.values():
            if isinstance(head, Gates):
                head.drift(self._rate_of(head) * factor)
        rate = self._preset.learning_rate * factor
        self._muon.step(rate, self._optimiser.defaults["weight_decay"], self._optimiser.state)
        point = Point(progress.step, float(f"{rate:.4g}"), step.target_tokens)
        self._unread.append((point, total / step.target_tokens))

    def _read_losses(self) -> list[Point]:
        (points, tensors), self._unread = zip(*self._unread, strict=True), []
        losses = torch.stack(tensors).tolist()
        for point, loss in zip(points, losses, strict=True):
            if not math.isfinite(loss):
                raise CorpusbuildError(f"Training diverged at step {point.step:,}. Lower --learning-rate.")
        self.progress.recent_losses += losses
        return [replace(point, training_loss=round(loss, 4)) for point, loss in zip(points, losses, strict=True)]

    def _validate(self) -> float | None:
        progress, loss = self.progress, self._validation_loss() if self._training.validation else None
        recent, progress.recent_losses = progress.recent_losses, []
        training_loss = round(sum(recent) / len(recent), 4) if recent else None
        progress.history.append(Validation(step=progress.step, training_loss=training_loss, validation_loss=loss))
        if loss is not None:
            log.info(f"Step {progress.step:,}: validation loss {loss:.3f}")
        # The untrained start is measured, but never kept. Without validation passages, the latest is the best.
        ranked = sorted(
            progress.history[1:], key=lambda entry: -entry.step if loss is None else entry.validation_loss or 0
        )
        kept = [entry.step for entry in ranked[: self._preset.average or 1]]
        if progress.step in kept:
            progress.best_step, self._best[progress.step] = kept[0], on_cpu(self._trained)
            self._best = {step: weights for step, weights in self._best.items() if step in kept}
        return loss

    @torch.no_grad()
    @safe_attention()
    def _validation_loss(self) -> float:
        examples, total = self._training.validation, torch.zeros((), device=self.device)
        shape = examples.shape(min(self._preset.batch_tokens, self._gradients.shape.rows * sum(self.shape[1:])))

        def losses(rows: Sequence[Row]) -> list[Tensor]:
            batch = self._seq2seq.collate(rows, shape._replace(rows=len(rows)))
            return [self._seq2seq(moved_to(self.device, batch)).sum()]

        self._seq2seq.eval()
        with autocast(self.precision, self.device):
            for rows in islice(examples.batches(shape), self._rank, None, self.processes):
                total += sum(within_memory(losses, rows))
        return round(summed(total).item() / examples.counts["target tokens"], 4)

    def _finish(self) -> None:
        steps, losses = sorted(self._best), {entry.step: entry.validation_loss for entry in self.progress.history}
        if len(steps) > 1 and (best := losses[self.progress.best_step]) is not None:
            self._set_weights(
                {name: torch.stack([self._best[step][name] for step in steps]).mean(0) for name in self._trained}
            )
            log.info(f"The mean of {len(steps)} checkpoints: validation loss {(loss := self._validation_loss()):.3f}")
            self.averaged = (steps, loss) if loss < best else None
        if not self.averaged:
            self._set_weights(self._best.get(self.progress.best_step, {}))
        self._seq2seq.eval().zero_grad()

    def _plot(self, points: list[Point]) -> None:
        if self._rank == 0:
            add_points(self._training.curves, points)

    @torch.no_grad()
    def _set_weights(self, weights: Weights) -> None:
        for name, value in weights.items():
            self._weights[name].copy_(value)
