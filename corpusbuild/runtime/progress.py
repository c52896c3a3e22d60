"""Progress on stderr: a bar on a terminal, an occasional log line elsewhere."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from types import TracebackType
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from corpusbuild.runtime.launch import is_main_process

log = logging.getLogger(__name__)

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

_SECONDS_BETWEEN_LINES = 30

Item = TypeVar("Item")


class ProgressBar:
    def __init__(self, label: str, total: float | None, done: float = 0) -> None:
        self._label, self._total, self.done = label, total, done
        self._last_line = time.monotonic()
        self._phases = _PHASES.get()
        self._is_drawn = stderr.is_terminal and is_main_process() and not self._phases
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(bar_width=20),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.fields[note]}", markup=False),
            console=stderr,
            transient=True,
            # A model's tasks take minutes each.
            speed_estimate_period=900,
            redirect_stdout=False,
            disable=not self._is_drawn,
        )
        self._task = self._bar.add_task(label, total=total, completed=int(done), note="")

    def __enter__(self) -> "ProgressBar":
        if self._is_drawn:
            self._bar.start()
        if self._phases:
            self.advance(0)
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._is_drawn:
            self._bar.stop()

    def advance(self, amount: float = 1, note: str = "") -> None:
        self.done += amount
        if self._phases:
            self._phases.show(self._label, self.done / self._total if self._total else 0)
            return
        # A task that is done again, such as a download, does not take the bar back.
        self._bar.update(self._task, completed=max(self.done, self._bar.tasks[0].completed), note=note)
        if not stderr.is_terminal and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            position = f"{self._bar.tasks[0].completed / self._total:.0%}" if self._total else f"{self.done:,.0f}"
            remaining = self._bar.tasks[0].time_remaining
            left = f"{timedelta(seconds=round(remaining))} left" if remaining else ""
            log.info(f"{self._label}: {', '.join(filter(None, (position, left, note)))}")


@dataclass(frozen=True)
class _Phases:
    bar: ProgressBar
    weights: Mapping[str, float]

    def show(self, label: str, share: float) -> None:
        """Work that belongs to no phase is only named."""
        position = before = 0.0
        for opening, weight in self.weights.items():
            if label.startswith(opening):
                position = before + weight * min(share, 1)
            before += weight
        self.bar.advance(max(position - self.bar.done, 0), label)


_PHASES: ContextVar[_Phases | None] = ContextVar("phases", default=None)


@contextmanager
def in_phases(label: str, weights: Mapping[str, float]) -> Iterator[None]:
    """Show one bar for all the bars within. `weights` are their usual times, by how their labels open, in order."""
    with ProgressBar(label, sum(weights.values())) as bar:
        token = _PHASES.set(_Phases(bar, weights))
        try:
            yield
        finally:
            _PHASES.reset(token)


# The bar of the tasks that are being run.
TASK_BAR: ContextVar[ProgressBar | None] = ContextVar("task_bar", default=None)


def task_bar() -> ProgressBar | None:
    """Return the bar that a long task advances on its way. None in a worker."""
    return TASK_BAR.get()


def counted(label: str, items: Iterable[Item], total: int | None) -> Iterator[Item]:
    with ProgressBar(label, total) as bar:
        for number, item in enumerate(items, start=1):
            yield item
            if number % 1000 == 0:
                bar.advance(1000)
