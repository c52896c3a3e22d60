"""Where tasks run. In this process and in spawned helpers, exchanging paths and small values."""

import atexit
import gc
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, as_completed
from functools import partial
from typing import Any, TypeVar

import loky

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.runtime.transport import packed, unpacked

R = TypeVar("R")

# Also how long the workers of a killed command outlive it.
_IDLE_SECONDS = 20
_OFFERS_PER_HELPER = 3
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def run_all(calls: Iterable[Callable[[], R]], workers: int | None) -> Generator[R, None, None]:
    """Yield results as they finish, drawing calls only as fast as they are run, so that memory stays flat.

    This process is one of the workers: it has its libraries loaded already, and a single call starts no other.
    """
    count = _helper_count(workers)
    remaining = iter(calls)
    helpers = _Helpers(count)
    offered: dict[Future[R], Callable[[], R]] = {}
    try:
        while local_call := next(remaining, None) or _take_back(offered):
            # More than they can start, so that none waits while this process is busy with its own.
            while len(offered) < _OFFERS_PER_HELPER * count and (call := next(remaining, None)):
                offered[helpers.offer(call)] = call
            yield local_call()
            for future in [future for future in offered if future.done()]:
                del offered[future]
                yield future.result()
        for future in as_completed(list(offered)):
            del offered[future]
            yield future.result()
    except BrokenExecutor:
        raise CorpusbuildError(
            "A worker process died, perhaps for lack of memory. Run the command again, with fewer --workers."
        ) from None
    finally:
        helpers.close(abandon=bool(offered))


def run_on_devices(calls: Iterable[Callable[[], R]], shares: list[Hardware]) -> Generator[R, None, None]:
    """Each device has a process of its own, which keeps its model loaded and takes the next call when it is free."""
    free = [(share, loky.ProcessPoolExecutor(1, timeout=_IDLE_SECONDS)) for share in shares]
    processes = [process for _, process in free]
    remaining = iter(calls)
    running = {}
    try:
        while True:
            while free and (call := next(remaining, None)):
                share, process = free.pop()
                running[process.submit(_call_packed, packed(partial(share.run, call)))] = share, process
            if not running:
                return
            free.append(running.pop(finished := next(as_completed(running))))
            yield finished.result()
    except BrokenExecutor:
        raise CorpusbuildError("A device's process died, perhaps for lack of memory. Run the command again.") from None
    finally:
        for process in processes:
            process.shutdown(kill_workers=True)


def warm_up(call: Callable[[], object], workers: int | None) -> None:
    """Have the helpers start and load what they will need, while this process does something else."""
    for _ in range(count := _helper_count(workers)):
        _processes(count).submit(call)


def _helper_count(workers: int | None) -> int:
    return (workers or loky.cpu_count()) - 1


def _processes(count: int) -> Any:
    # loky replaces a worker whose caches have grown, which loses nothing and is no concern of the user's.
    warnings.filterwarnings("ignore", "A worker was restarted", UserWarning)
    # loky neither forks nor imports the caller's script again, so scripts need no __main__ guard.
    return loky.get_reusable_executor(count, timeout=_IDLE_SECONDS, env=_ONE_THREAD, initializer=collect_garbage_rarely)


def _take_back(offered: dict[Future[R], Callable[[], R]]) -> Callable[[], R] | None:
    """Take back the latest offer, unless it has started or is the only one, which a helper is about to start."""
    latest = next(reversed(offered), None)
    return offered.pop(latest) if latest and len(offered) > 1 and latest.cancel() else None


class _Helpers:
    """Worker processes, each fed by a thread. A call that still waits for a thread can be taken back."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(max(count, 1))
        self._processes: Any = None

    def offer(self, call: Callable[[], R]) -> Future[R]:
        self._processes = self._processes or _processes(self._count)
        return self._threads.submit(self._run, call)

    def _run(self, call: Callable[[], R]) -> R:
        future = self._processes.submit(_call_packed, packed(call))
        # loky watches a worker that replaces an idle one only from its next wake-up, and would miss its death.
        self._processes.submit(int)
        return future.result()

    def close(self, abandon: bool) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if abandon:
            self._processes.shutdown(kill_workers=True)


def collect_garbage_rarely() -> None:
    """This is for processes of our own. Stages make millions of rows and next to no cycles."""
    gc.set_threshold(200_000)
    # Or the process ends by collecting what the system is about to free.
    atexit.register(gc.freeze)


def _call_packed(call: bytes) -> Any:
    return unpacked(call)()
