"""The processes that `accelerate launch` starts.

The main process alone checks options, runs stages and writes files. The others wait for a training to share.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import torch
from accelerate import Accelerator, InitProcessGroupKwargs
from accelerate.utils import DistributedDataParallelKwargs, broadcast_object_list

from corpusbuild.runtime.runner import StageResult

# The main process may have a recipe's earlier stages to run first.
_LONGEST_WAIT = timedelta(days=7)


def new_accelerator() -> Accelerator:
    handlers = [
        InitProcessGroupKwargs(backend=None, timeout=_LONGEST_WAIT),
        # Dropped layers, and a scorer with no label in its cache, get no gradient.
        DistributedDataParallelKwargs(find_unused_parameters=True),
    ]
    return Accelerator(cpu=not torch.accelerator.is_available(), mixed_precision="no", kwargs_handlers=handlers)


def broadcast(message: Callable[[], object] | StageResult) -> None:
    """Of work to do together with the main process, or of the command's result."""
    if new_accelerator().num_processes > 1:
        broadcast_object_list([message])


def serve_main_process() -> StageResult:
    new_accelerator()
    while True:
        message: Any = broadcast_object_list([None])[0]
        if isinstance(message, StageResult):
            return message
        message()
