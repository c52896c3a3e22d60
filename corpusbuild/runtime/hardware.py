"""Where and how a command's models compute. A context variable carries it to them, on any worker."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, fields, replace
from typing import TypeVar

from corpusbuild.core.settings import Settings

R = TypeVar("R")


@dataclass(frozen=True)
class Hardware:
    # Several devices are separated by commas.
    device: str = "auto"
    precision: str = "auto"
    batch_tokens: int | None = None

    @classmethod
    def of(cls, settings: Settings) -> "Hardware":
        """Take device, precision and batch size from the settings, as far as they have such options."""
        values = {spec.name: getattr(settings, spec.name) for spec in fields(cls) if spec.name in settings.options()}
        return cls(**values)

    def by_device(self) -> list["Hardware"]:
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
