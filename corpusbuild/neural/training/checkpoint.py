"""All that an interrupted training needs to go on, in one safetensors file."""

import os
from pathlib import Path

import torch
from pydantic import BaseModel, Field
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import replacing

Weights = dict[str, torch.Tensor]


class Validation(BaseModel):
    step: int
    # Mean over the steps since the last validation, with label smoothing and dropout.
    training_loss: float | None
    # Nats per target token. None when the corpus has no validation split.
    validation_loss: float | None


class Progress(BaseModel):
    step: int = 0
    # Checkpoints without this count took one batch a step.
    batches: int = Field(default_factory=lambda fields: fields["step"])
    best_step: int = 0
    history: list[Validation] = []
    recent_losses: list[float] = []
    loss_scaler: dict[str, int | float] = {}


def save_checkpoint(
    path: Path, progress: Progress, weights: Weights, best: Weights, optimiser: torch.optim.Optimizer
) -> None:
    groups = {"weights": weights, "best": best}
    groups |= {f"optimiser.{index}": state for index, state in optimiser.state_dict()["state"].items()}
    tensors = {f"{group}/{name}": tensor.detach() for group, named in groups.items() for name, tensor in named.items()}
    with replacing(path) as temporary:
        save_file(tensors, temporary, {"progress": progress.model_dump_json()})
        # After a power cut, the new name must not stand for an empty file: this is the only checkpoint.
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())


def load_checkpoint(path: Path, optimiser: torch.optim.Optimizer) -> tuple[Progress, Weights, Weights]:
    """Restores the optimiser. Gives the progress, the latest weights and the best ones."""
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
    weights, best = groups.pop("weights"), groups.pop("best", {})
    state = {int(group.removeprefix("optimiser.")): named for group, named in groups.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return progress, weights, best
