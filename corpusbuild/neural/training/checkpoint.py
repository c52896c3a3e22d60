"""All that an interrupted training needs to go on, in one safetensors file."""

import os
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path

import torch
from pydantic import BaseModel
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from corpusbuild.core.errors import CorpusbuildError, saving
from corpusbuild.core.files import replacing
from corpusbuild.neural.examples import Cursor

Weights = dict[str, torch.Tensor]

# At most a fifth of the time goes to writing.
_PAUSE_IN_WRITES = 4


class Validation(BaseModel):
    step: int
    # Mean over the steps since the last validation, with label smoothing and dropout.
    training_loss: float | None
    # Nats per target token. None when the corpus has no validation split.
    validation_loss: float | None


class Progress(BaseModel):
    step: int = 0
    batches: int = 0
    cursor: Cursor = (0, 0, 0)
    best_step: int = 0
    history: list[Validation] = []
    recent_losses: list[float] = []
    loss_scaler: dict[str, int | float] = {}


class CheckpointWriter(AbstractContextManager["CheckpointWriter"]):
    """Training waits only for a copy to be made."""

    def __init__(self, path: Path, interval: float) -> None:
        """`interval` is in seconds."""
        self._path, self._interval, self._thread = path, interval, ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._due = time.monotonic() + interval

    @property
    def is_due(self) -> bool:
        """The interval starts when a write has ended, and is longer after a slow one."""
        return (self._writing is None or self._writing.done()) and time.monotonic() >= self._due

    def save(
        self, progress: Progress, weights: Weights, best: dict[int, Weights], optimiser: torch.optim.Optimizer
    ) -> None:
        """`best` are on the CPU, and never change."""
        self._wait()
        started = time.monotonic()
        groups = {"weights": weights} | {
            f"optimiser.{index}": state for index, state in optimiser.state_dict()["state"].items()
        }
        groups = {group: on_cpu(named) for group, named in groups.items()} | {
            f"best.{step}": named for step, named in best.items()
        }
        tensors = {f"{group}/{name}": tensor for group, named in groups.items() for name, tensor in named.items()}
        self._writing = self._thread.submit(self._write, tensors, progress.model_dump_json(), started)

    def __exit__(self, *_: object) -> None:
        with self._thread:
            self._wait()

    def _wait(self) -> None:
        if writing := self._writing:
            self._writing = None
            writing.result()

    def _write(self, tensors: Weights, progress: str, started: float) -> None:
        with replacing(self._path) as temporary:
            with saving(self._path):
                save_file(tensors, temporary, {"progress": progress})
            # After a power cut, the new name must not stand for an empty file: this is the only checkpoint.
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
        now = time.monotonic()
        self._due = now + max(self._interval, _PAUSE_IN_WRITES * (now - started))


def on_cpu(weights: Weights) -> Weights:
    return {name: value.detach().to("cpu", copy=True) for name, value in weights.items()}


def load_checkpoint(path: Path, optimiser: torch.optim.Optimizer) -> tuple[Progress, Weights, dict[int, Weights]]:
    """Restore the optimiser. Return the progress, the latest weights and the best ones by their step."""
    groups: dict[str, Weights] = {}
    try:
        opened = safe_open(path, "pt")
    except SafetensorError:
        raise CorpusbuildError(f"The checkpoint {path} is damaged. Delete it to train from the start.") from None
    with opened as file:
        progress = Progress.model_validate_json(file.metadata()["progress"])
        for key in list(file.keys()):
            group, _, name = key.partition("/")
            groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
    best = {int(name.removeprefix("best.")): groups.pop(name) for name in list(groups) if name.startswith("best.")}
    weights = groups.pop("weights")
    state = {int(group.removeprefix("optimiser.")): named for group, named in groups.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return progress, weights, best
