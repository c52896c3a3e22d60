"""Keeps commands on one work directory out of each other's way. The system frees a killed command's locks."""

import logging
import shutil
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from corpusbuild.core.errors import CorpusbuildError, reporting_full_disk
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.publishing import publish
from corpusbuild.workspace.workdir import STAGED_MANIFEST, Workdir

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 0.5


@contextmanager
def writing(workdir: Workdir, stage: str) -> Iterator[None]:
    """One command at a time builds a stage, or changes an entry of config.yaml."""
    try:
        lock = FileLock(workdir.lock_path(f"{stage}.lock")).acquire(blocking=False)
    except Timeout:
        raise CorpusbuildError(f"Another command is writing {stage} in {workdir.root}. Wait for it to end.") from None
    with lock:
        yield


@contextmanager
def changing_corpus(workdir: Workdir, scope: str) -> Iterator[None]:
    """A command holds this from its first look at what a corpus holds until it has written the last of its stages."""
    with reporting_full_disk(workdir.root), writing(workdir, f"corpus/{scope}"):
        for stage in (f"{kind}/{scope}" for kind in ("imported", "parallel", "monolingual")):
            publish_staged(workdir, stage)
        yield


def finish_interrupted_swaps(workdir: Workdir) -> None:
    """Put in place what a killed command had half published. A swap that is still going on is waited for."""
    for stage in workdir.half_published_stages():
        with workdir.gate(stage):
            if not workdir.manifest_path(stage).exists():
                publish(workdir, stage)


def publish_staged(workdir: Workdir, stage: str) -> None:
    """Publish the stage's result if one is ready, even if the command that built it was killed."""
    if (workdir.staging_path(stage) / STAGED_MANIFEST).exists():
        with replacing_stage(workdir, stage):
            publish(workdir, stage)


@contextmanager
def reading(workdir: Workdir, manifests: Sequence[Manifest]) -> Iterator[None]:
    """These stages stay as their manifests say. Each reader holds a lock, which `replacing_stage` looks for."""
    with ExitStack() as held:
        # Someone who may only read the folder cannot leave a lock in it.
        for manifest in manifests if workdir.is_writable else ():
            with workdir.gate(manifest.stage):
                path = workdir.lock_path(f"{manifest.stage}.readers/{uuid.uuid4().hex}")
                held.callback(path.unlink, missing_ok=True)
                held.enter_context(FileLock(path))
            current = workdir.manifest(manifest.stage)
            if current is None or current.files != manifest.files:
                raise CorpusbuildError(f"Another command has just changed {manifest.stage}. Run this one again.")
        yield


@contextmanager
def replacing_stage(workdir: Workdir, stage: str) -> Iterator[None]:
    """Wait until no command reads the stage, and lets none start meanwhile."""
    has_said = False
    while True:
        with workdir.gate(stage):
            if not any(map(_is_held, list((workdir / f".locks/{stage}.readers").glob("*")))):
                yield
                return
        if not has_said:
            log.warning(f"The new {stage} is ready, and waits for another command that still reads the old one.")
        has_said = True
        time.sleep(_SECONDS_BETWEEN_LOOKS)


@contextmanager
def sole_scratch(folder: Path, prefix: str) -> Iterator[Path]:
    """Yield an empty folder inside a user's, while no other command has one there.

    It leaves nothing, not even a lock.
    """
    scratch = folder / f"{prefix}{uuid.uuid4().hex}.tmp"
    try:
        scratch.mkdir(parents=True)
        with FileLock(scratch / "lock"):
            for other in set(folder.glob(f"{prefix}*tmp")) - {scratch}:
                with suppress(FileNotFoundError):
                    if (other / "lock").exists() and _is_held(other / "lock"):
                        raise CorpusbuildError(f"Another command is writing into {folder}. Wait for it to end.")
                shutil.rmtree(other, ignore_errors=True)
            (scratch / "files").mkdir(parents=True)
            yield scratch / "files"
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _is_held(path: Path) -> bool:
    try:
        FileLock(path).acquire(blocking=False).lock.release()
    except Timeout:
        return True
    path.unlink(missing_ok=True)
    return False
