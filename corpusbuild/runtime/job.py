"""What a running stage is given: a folder to write in, and tasks that are run once."""

import logging
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from corpusbuild.core.digests import digest, file_digest, first_mismatch
from corpusbuild.core.errors import DamagedFileError
from corpusbuild.core.files import files_under, link_or_copy, read_json, write_json
from corpusbuild.runtime.cluster import current_cluster
from corpusbuild.runtime.executors import run_all, run_on_devices, warm_up
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.loaded import Shared
from corpusbuild.runtime.progress import TASK_BAR, ProgressBar
from corpusbuild.workspace.manifest import Manifest, Shard, Specification, Tally
from corpusbuild.workspace.publishing import OUTPUT
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Task:
    """One shard of a stage. `work` gets an empty folder that stands for the work directory."""

    name: str
    work: Callable[[Path], Tally]
    # A fingerprint of all the data that the task reads. Without one it depends on every input of the stage.
    reads: str | None = None
    weight: float = 1


class Job:
    def __init__(
        self, workdir: Workdir, specified: Specification, before: Manifest | None, workers: int | None
    ) -> None:
        self.specification = specified
        self._workdir = workdir
        self._workers = workers
        self._staging = staging = workdir.staging_path(specified.stage)
        self._key = specified.key
        self._settings_key = specified.settings_key
        # The published result, as read under the stage's lock.
        self.before = before
        self._published = before.shards if before else {}
        # Stands for the work directory. What lies outside the stage's folders is scratch, and is not published.
        self.folder = staging / OUTPUT
        # Outlives an interruption, for as long as inputs and settings stay the same.
        self.checkpoints = staging / "checkpoints" / self._key
        self.tally = Tally()
        self.details: dict[str, Any] = {}
        self.warnings: list[str] = []
        self.complete = True
        self.shards: dict[str, Shard] = {}
        self.reused = 0
        # Files of the published result that are to move to replaced/.
        self.spared: set[str] = set()
        for leftover in (self.folder, staging / "running"):
            shutil.rmtree(leftover, ignore_errors=True)
        self.folder.mkdir(parents=True)

    def warn(self, message: str) -> None:
        """Say something now, and again whenever the stage is found up to date."""
        self.warnings.append(message)
        log.warning(message)

    def run(self, label: str, tasks: Iterable[Task], with_model: bool = False, here: bool = False) -> None:
        """Run the tasks that no earlier attempt finished. Afterwards the files of all of them are in `folder`.

        A model uses every core, or the GPU, by itself: tasks `with_model` get one worker for each device.
        Tasks for `here` go to no cluster.
        """
        total = sum(task.weight for task in tasks) if isinstance(tasks, list) else None
        weights: dict[str, float] = {}

        done = 0.0
        hardware = current_hardware()

        def advance(weight: float) -> None:
            nonlocal done
            done += weight
            bar.advance(done - bar.done)

        def unfinished() -> Iterator[Callable[[], tuple[str, Shard, Path]]]:
            for task in tasks:
                key = digest(task.name, self._settings_key, task.reads or self._key)
                if self._reuse(task.name, key):
                    advance(task.weight)
                else:
                    weights[task.name] = task.weight
                    yield partial(_perform, task, key, self._staging / "running")

        if not here and (cluster := current_cluster()):
            results = cluster.run_all((partial(hardware.run, call) for call in unfinished()), self.folder)
        elif with_model and not here and len(shares := hardware.by_device()) > 1:
            results = run_on_devices(unfinished(), shares)
        else:
            results = run_all(unfinished(), 1 if with_model else self._workers)
        with ProgressBar(label, total) as bar, closing(results):
            TASK_BAR.set(bar)
            for name, shard, written in results:
                finished = self._staging / "finished" / shard.key
                shutil.rmtree(finished, ignore_errors=True)
                finished.parent.mkdir(exist_ok=True)
                written.rename(finished)
                self._accept(name, shard, finished)
                advance(weights.pop(name))

    def shared(self, value: T) -> Shared[T]:
        return Shared(value, self.folder)

    def discard_checkpoints(self) -> None:
        """Delete this attempt's checkpoints, and leave those of attempts with other settings."""
        shutil.rmtree(self.checkpoints)
        if not any(self.checkpoints.parent.iterdir()):
            self.checkpoints.parent.rmdir()

    def warm_up(self, call: Callable[[], object]) -> None:
        if not current_cluster():
            warm_up(call, self._workers)

    def keep(self, name: str) -> bool:
        """Carry a published shard over as it is. False if its files are damaged."""
        return self._reuse(name, self._published[name].key)

    def _reuse(self, name: str, key: str) -> bool:
        finished = self._staging / "finished" / key
        candidates = [(self._published[name], self._workdir.root)] if name in self._published else []
        # A power cut can leave a receipt empty.
        with suppress(FileNotFoundError, DamagedFileError):
            candidates.append((read_json(finished / "receipt.json", Shard), finished))
        for shard, folder in candidates:
            if shard.key == key and not first_mismatch(folder, shard.files):
                self._accept(name, shard, folder)
                self.reused += 1
                return True
        return False

    def _accept(self, name: str, shard: Shard, folder: Path) -> None:
        for file in shard.files:
            link_or_copy(folder / file, self.folder / file)
        self.shards[name] = shard
        self.tally.add(shard.tally)


def _perform(task: Task, key: str, running: Path) -> tuple[str, Shard, Path]:
    """Every attempt has a folder of its own: a worker that was given up for dead may still be writing."""
    folder = running / uuid.uuid4().hex
    folder.mkdir(parents=True)
    tally = task.work(folder)
    files = {path.relative_to(folder).as_posix(): file_digest(path) for path in files_under(folder)}
    shard = Shard(key=key, files=files, tally=tally)
    write_json(folder / "receipt.json", shard.model_dump())
    return task.name, shard, folder
