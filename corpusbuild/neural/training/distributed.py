"""The processes that `accelerate launch` starts.

The main process alone checks options, runs stages and writes files. The others wait for a training to share.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import torch
from torch import distributed

from corpusbuild.neural.devices import chosen_device
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.launch import is_launched
from corpusbuild.runtime.runner import StageResult

# The main process may have a recipe's earlier stages to run first.
_LONGEST_WAIT = timedelta(days=7)


def training_device() -> torch.device:
    """Return this process's device. Under `accelerate launch`, the first call joins the other processes."""
    if not is_launched():
        return chosen_device()
    from accelerate import PartialState

    is_on_cpu = current_hardware().device == "cpu" or not torch.accelerator.is_available()
    return PartialState(cpu=is_on_cpu, timeout=_LONGEST_WAIT).device


def rank_and_processes() -> tuple[int, int]:
    return (distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else (0, 1)


def summed(tensor: torch.Tensor) -> torch.Tensor:
    """Over all processes, in place."""
    if distributed.is_initialized():
        distributed.all_reduce(tensor)
    return tensor


def broadcast(message: Callable[[], object] | StageResult | list[StageResult]) -> None:
    """Work to do together with the main process, or the command's result."""
    if is_launched():
        distributed.broadcast_object_list([message])


def serve_main_process() -> StageResult | list[StageResult]:
    while True:
        received: list[Any] = [None]
        distributed.broadcast_object_list(received)
        if not callable(received[0]):
            return received[0]
        received[0]()
