"""Where and how a command's models compute. It reaches them, on any worker, without passing through every call."""

import functools
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, TypeVar

S = TypeVar("S")
R = TypeVar("R")


@dataclass(frozen=True)
class Hardware:
    # Several are parted by commas.
    device: str = "auto"
    precision: str = "auto"
    batch_tokens: int | None = None

    def shares(self) -> list["Hardware"]:
        """One for each device."""
        names = [name.strip().lower() for name in self.device.split(",")]
        if names == ["cuda"]:
            import torch

            names = [f"cuda:{number}" for number in range(torch.cuda.device_count())] or names
        return [replace(self, device=name) for name in names]

    def run(self, call: Callable[[], R]) -> R:
        token = _current.set(self)
        try:
            return call()
        finally:
            _current.reset(token)


_current: ContextVar[Hardware | None] = ContextVar("hardware", default=None)


def current_hardware() -> Hardware:
    return _current.get() or Hardware()


def on_its_hardware(command: Callable[[S], R]) -> Callable[[S], R]:
    @functools.wraps(command)
    def call(settings: Any) -> R:
        hardware = Hardware(settings.device, settings.precision, settings.batch_tokens)
        return hardware.run(functools.partial(command, settings))

    return call
