"""Loading and saving transformers models."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
import transformers


def best_device() -> torch.device:
    return (torch.accelerator.is_available() and torch.accelerator.current_accelerator()) or torch.device("cpu")


@contextmanager
def quietly() -> Iterator[None]:
    """Without transformers' advice, and its bars for reading and writing weights. Downloads keep theirs."""
    previous = transformers.utils.logging.set_tqdm_hook(
        lambda make, args, kwargs: make(*args, **kwargs | {"disable": True})
    )
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(verbosity)
        transformers.utils.logging.set_tqdm_hook(previous)
