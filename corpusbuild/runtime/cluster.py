"""Runs tasks on Dask distributed. The workers need this corpusbuild, and the same files under the same paths."""

import logging
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from corpusbuild.core.errors import CorpusbuildError, first_line, require_extra
from corpusbuild.core.version import __version__
from corpusbuild.runtime.transport import packed, unpacked

log = logging.getLogger(__name__)

R = TypeVar("R")

_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_COUNTS, _SECONDS_WITHOUT_WORKERS = 15, 1, 30
_OFFERS_PER_THREAD = 2
_MOST_FRUITLESS_STARTS = 3
_AGAIN = "Finished shards are kept; run the command again."


class Endpoint(NamedTuple):
    """Where a scheduler listens."""

    address: str
    # Dask's `Security`. None leaves it to the user's Dask configuration.
    security: Any = None
    # Of a cluster that we start: whether all its jobs have left the queue, so that no worker will come.
    has_ended: Callable[[], bool] = bool


class Cluster:
    """Reached at its first task, so that a run with nothing to do needs none."""

    def __init__(self, start: Callable[[], AbstractContextManager[Endpoint]]) -> None:
        """`start` gives a scheduler's endpoint, while it is wanted. It is called again if that one has ended."""
        self._start = start
        self._has_ended: Callable[[], bool] = bool
        self._held = ExitStack()
        self._client: Any = None
        self._threads = 0
        self._counted = 0.0
        self._served = 0.0
        self._is_waiting = False

    @classmethod
    def at(cls, address: str) -> "Cluster":
        require_extra("distributed", "cluster")
        return cls(lambda: nullcontext(Endpoint(address)))

    def release(self) -> None:
        self._client = None
        self._held.close()

    def run_all(self, calls: Iterable[Callable[[], R]], shared_folder: Path) -> Generator[R, None, None]:
        """Yield results as they finish. A task whose worker dies is given to another."""
        from distributed import KilledWorker

        tasks = (packed((shared_folder, call)) for call in calls)
        running: dict[Any, bytes] = {}
        ended: SimpleQueue[Any] = SimpleQueue()

        fruitless_starts = 0

        def submit(task: bytes) -> None:
            future = self._connected().submit(_run_task, __version__, task, pure=False)
            running[future] = task
            future.add_done_callback(ended.put)

        try:
            while True:
                for task in islice(tasks, max(_OFFERS_PER_THREAD * max(self._threads, 1) - len(running), 0)):
                    submit(task)
                if not running:
                    return
                if self._has_lost_its_workers():
                    if (fruitless_starts := fruitless_starts + 1) == _MOST_FRUITLESS_STARTS:
                        raise CorpusbuildError(
                            f"The cluster's jobs ended {fruitless_starts} times in a row before they finished a task. "
                            "Read slurm-logs/ in the work directory, or raise the walltime."
                        )
                    log.warning("The cluster's jobs have ended. Submitting new ones.")
                    self.release()
                    for future in list(running):
                        submit(running.pop(future))
                with suppress(Empty):
                    if running.pop(future := ended.get(timeout=_SECONDS_BETWEEN_COUNTS), None):
                        result, error = future.result()
                        fruitless_starts = 0
                        if error:
                            raise error
                        yield result
        except KilledWorker:
            raise CorpusbuildError(
                f"One task has killed several workers, perhaps for lack of memory. {_AGAIN}"
            ) from None
        except ModuleNotFoundError as error:
            raise CorpusbuildError(f"The cluster lacks {error.name}. Install corpusbuild on every machine.") from None
        except (CancelledError, OSError) as error:
            if self._client is None or (self._client.status == "running" and getattr(error, "errno", None)):
                raise
            raise CorpusbuildError(f"The scheduler was lost ({first_line(error)}). {_AGAIN}") from None

    def _has_lost_its_workers(self) -> bool:
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
            if self._threads:
                self._served = self._counted
                self._is_waiting = False
        if self._counted - self._served < _SECONDS_WITHOUT_WORKERS:
            return False
        if self._has_ended():
            return True
        if not self._is_waiting:
            log.warning("The scheduler has no workers. Waiting for one to join.")
        self._served, self._is_waiting = self._counted, True
        return False

    def _connected(self) -> Any:
        from distributed import Client

        if self._client is None:
            address, security, self._has_ended = self._held.enter_context(self._start())
            try:
                client = Client(address, security=security, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
            except (OSError, ValueError) as error:
                raise CorpusbuildError(
                    f"No Dask scheduler answers at {address} ({first_line(error)}). Check the address."
                ) from None
            self._held.callback(client.close)
            self._client = client
            self._served = time.monotonic()
        return self._client


def _run_task(version: str, task: bytes) -> tuple[Any, CorpusbuildError | None]:
    """A user's mistake is a result, or the worker would log it as a crash, with the whole task."""
    if version != __version__:
        return None, CorpusbuildError(
            f"A worker has corpusbuild {__version__}, and this is {version}. Install the same."
        )
    shared_folder, call = unpacked(task)
    if not shared_folder.is_dir():
        return None, CorpusbuildError(f"A worker cannot see {shared_folder}. Put the work directory on a shared disk.")
    try:
        return call(), None
    except CorpusbuildError as error:
        return None, error


_current: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


def current_cluster() -> Cluster | None:
    return _current.get()


@contextmanager
def using(cluster: Cluster | None) -> Iterator[None]:
    token = _current.set(cluster or _current.get())
    try:
        yield
    finally:
        _current.reset(token)
        if cluster:
            cluster.release()
