"""The training loop. Under `accelerate launch`, every process runs it."""

import logging
import math
import time
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Precision
from corpusbuild.neural.devices import autocast
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.presets import Preset
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.training.checkpoint import Progress, Validation, Weights, load_checkpoint, save_checkpoint
from corpusbuild.neural.training.curves import CURVES_NAME, Point, add_point, rewind_curves
from corpusbuild.neural.training.distributed import new_accelerator
from corpusbuild.neural.training.schedule import Schedule
from corpusbuild.runtime.progress import ProgressBar

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKPOINTS = 60

# A new head would hardly move at a rate for fine-tuning, and is unsteady at one for a tiny model.
_LOWEST_HEAD_RATE, _HIGHEST_HEAD_RATE = 3e-4, 1e-3


@dataclass(frozen=True)
class Training:
    seq2seq: Seq2Seq
    train: Examples
    validation: Examples
    preset: Preset
    # The preset's values that the user chose.
    given: Collection[str]
    seed: int
    accumulate: int
    precision: Precision
    checkpoint: Path

    @property
    def curves(self) -> Path:
        return self.checkpoint.with_suffix("") / CURVES_NAME

    def __call__(self) -> "Trainer":
        trainer = Trainer(self)
        trainer.run()
        return trainer


class Trainer:
    def __init__(self, training: Training) -> None:
        self._training, self._preset, self._accelerator = training, training.preset, new_accelerator()
        self.device, self.processes = self._accelerator.device, self._accelerator.num_processes
        self._seq2seq = seq2seq = training.seq2seq.to(self.device)
        self._synchronised = self._accelerator.prepare_model(seq2seq)
        self._precision = training.precision
        self._scaler = torch.amp.GradScaler(self.device.type, enabled=self._precision == "fp16")
        self.batches_per_step = math.ceil(training.accumulate / self.processes) * self.processes
        steps_per_epoch = math.ceil(training.train.batches_per_epoch(self._preset.batch_tokens) / self.batches_per_step)
        self.schedule = Schedule.of(self._preset, training.given, steps_per_epoch)
        self._weights: Weights = {
            name: value for name, value in seq2seq.model.named_parameters() if value.requires_grad
        }
        groups, self._peak_rates = [{"params": list(self._weights.values())}], [self._preset.learning_rate]
        for name, head in seq2seq.heads.items():
            self._weights |= dict(head.named_parameters(name))
            groups.append({"params": list(head.parameters())})
            self._peak_rates.append(min(max(self._preset.learning_rate, _LOWEST_HEAD_RATE), _HIGHEST_HEAD_RATE))
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._best: Weights = {}
        self.progress = Progress()

    def run(self) -> None:
        """Leaves the model with the weights of its best validation."""
        self._start()
        training, progress, schedule = self._training, self.progress, self.schedule
        batches = training.train.endless_batches(self._preset.batch_tokens, training.seed, progress.batches)
        saved = time.monotonic()
        with ProgressBar("Training", schedule.steps, progress.step) as bar:
            while progress.step < schedule.steps:
                started = time.monotonic()
                loss, tokens = self._step(list(islice(batches, self.batches_per_step)))
                bar.advance(note=f"loss {loss:.2f}, {tokens / max(time.monotonic() - started, 1e-6):,.0f} tokens/s")
                validates = schedule.validates_at(progress.step)
                rate = float(f"{self._optimiser.param_groups[0]['lr']:.4g}")
                self._plot(Point(progress.step, rate, tokens, round(loss, 4), self._validate() if validates else None))
                if validates and progress.step - progress.best_step >= self._preset.patience * schedule.validate_every:
                    log.info(f"Stopping early: no better validation loss since step {progress.best_step:,}.")
                    break
                if self._accelerator.is_main_process and time.monotonic() - saved >= SECONDS_BETWEEN_CHECKPOINTS:
                    progress.loss_scaler = self._scaler.state_dict()
                    save_checkpoint(training.checkpoint, progress, self._weights, self._best, self._optimiser)
                    saved = time.monotonic()
        self._set_weights(self._best)
        self._seq2seq.eval()

    def _start(self) -> None:
        resumes = self._training.checkpoint.exists()
        if resumes:
            self.progress, weights, self._best = load_checkpoint(self._training.checkpoint, self._optimiser)
            self._set_weights(weights)
            if self.progress.loss_scaler:
                self._scaler.load_state_dict(self.progress.loss_scaler)
            log.info(f"Resuming after step {self.progress.step:,}.")
        if self._accelerator.is_main_process:
            rewind_curves(self._training.curves, self.progress.step + resumes)
        if not resumes:
            self._plot(Point(0, validation_loss=self._validate()))

    def _step(self, batches: list[list[Example]]) -> tuple[float, int]:
        """Every process is given all of a step's batches, and computes its share."""
        self.progress.step += 1
        for group, peak in zip(self._optimiser.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak * self.schedule.rate_factor(self.progress.step)
        self._synchronised.train()
        tokens, total = sum(len(example.target) for batch in batches for example in batch), torch.zeros(())
        share = range(self._accelerator.process_index, len(batches), self.processes)
        for index in share:
            # Dropout then depends on the batch's number alone, and a checkpoint needs no random state.
            torch.manual_seed(self._training.seed * 1_000_003 + self.progress.batches + index + 1)
            with nullcontext() if index == share[-1] else self._accelerator.no_sync(self._synchronised):
                with autocast(self._precision, self.device):
                    summed = self._synchronised(batches[index], self._preset.label_smoothing).sum()
                # Processes average their gradients, and the step wants the sum.
                self._scaler.scale(summed * self.processes / tokens).backward()
            total = total + summed.detach()
        self.progress.batches += len(batches)
        self._scaler.unscale_(self._optimiser)
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        self._scaler.step(self._optimiser)
        self._scaler.update()
        self._optimiser.zero_grad()
        loss = self._accelerator.reduce(total, "sum").item() / tokens
        if not math.isfinite(loss):
            raise CorpusbuildError(f"Training diverged at step {self.progress.step:,}. Lower --learning-rate.")
        self.progress.recent_losses.append(loss)
        return loss, tokens

    def _validate(self) -> float | None:
        progress, loss = self.progress, self._validation_loss() if self._training.validation else None
        # The untrained start is measured, but never kept.
        earlier = [entry.validation_loss for entry in progress.history[1:] if entry.validation_loss is not None]
        if progress.step and (loss is None or loss < min(earlier, default=math.inf)):
            progress.best_step = progress.step
            self._best = {name: value.detach().to("cpu", copy=True) for name, value in self._weights.items()}
        recent, progress.recent_losses = progress.recent_losses, []
        training_loss = round(sum(recent) / len(recent), 4) if recent else None
        progress.history.append(Validation(step=progress.step, training_loss=training_loss, validation_loss=loss))
        return loss

    def _validation_loss(self) -> float:
        examples, total = self._training.validation, torch.zeros((), device=self.device)
        batches = examples.batches(self._preset.batch_tokens)
        self._seq2seq.eval()
        with torch.no_grad(), autocast(self._precision, self.device):
            for batch in islice(batches, self._accelerator.process_index, None, self.processes):
                total += self._seq2seq(batch).sum()
        loss = round(self._accelerator.reduce(total, "sum").item() / examples.counts["target tokens"], 4)
        log.info(f"Step {self.progress.step:,}: validation loss {loss:.3f}")
        return loss

    def _plot(self, point: Point) -> None:
        if self._accelerator.is_main_process:
            add_point(self._training.curves, point)

    def _set_weights(self, weights: Weights) -> None:
        with torch.no_grad():
            for name, value in weights.items():
                self._weights[name].copy_(value)
