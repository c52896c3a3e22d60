"""Runs a stage unless it is up to date, and publishes its output only when all of it is there."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import CorpusbuildError, minding_the_disk
from corpusbuild.core.files import (
    checksum,
    digest,
    file_digest,
    files_under,
    open_to_others,
    require_file,
    shortened,
    write_json,
)
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.loaded import unload
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.calls import Call
from corpusbuild.workspace.locks import publish_staged, reading, replacing_stage, writing
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.publishing import empty_staging, stage_manifest
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_COMMAND = "command"


@dataclass(frozen=True)
class Stage:
    name: str
    command: str
    # Raised whenever the same inputs and settings would give other output.
    version: int
    folders: list[str]
    # Only what affects the output: never the number of workers.
    settings: dict[str, Any]
    input_files: dict[str, str] = field(default_factory=dict)
    input_stages: Sequence[Manifest] = ()
    # For output that is too costly to delete: what is replaced moves to replaced/.
    keeps_replaced: bool = False
    # For an export's recipe, and no part of the key.
    calls: Sequence[Call] = ()

    @property
    def settings_key(self) -> str:
        return digest(self.command, self.version, self.settings)

    @property
    def fingerprints(self) -> dict[str, str]:
        """Of its input stages."""
        return {manifest.stage: manifest.fingerprint for manifest in self.input_stages}

    @property
    def key(self) -> str:
        """Contents count and paths do not: inputs and work directories may move."""
        return digest(self.settings_key, [shortened(value) for value in self.input_files.values()], self.fingerprints)


@dataclass(frozen=True)
class StageResult:
    stage: str
    folders: list[Path]
    up_to_date: bool
    complete: bool
    kept: dict[str, int]
    dropped: dict[str, int]
    noted: dict[str, int]
    warnings: list[str]
    details: dict[str, Any]

    @classmethod
    def of(cls, workdir: Workdir, manifest: Manifest, up_to_date: bool) -> "StageResult":
        tally = manifest.tally
        return cls(
            stage=manifest.stage,
            folders=[workdir / folder for folder in manifest.folders],
            up_to_date=up_to_date,
            complete=manifest.complete,
            kept=dict(tally.kept),
            dropped=dict(tally.dropped),
            noted=dict(tally.noted),
            warnings=manifest.warnings,
            details=manifest.details,
        )


def fingerprint_files(paths: Sequence[Path]) -> dict[str, str]:
    """Their SHA-256 checksums, by their whole paths."""
    fingerprints = {}
    with ProgressBar("Checking inputs", sum(require_file(path).stat().st_size for path in paths)) as bar:
        for path in paths:
            fingerprints[str(path.resolve())] = checksum(path)
            bar.advance(path.stat().st_size)
    return fingerprints


def run_stage(workdir: Workdir, stage: Stage, build: Callable[[Job], None], workers: int | None = None) -> StageResult:
    staging = workdir.staging_path(stage.name)
    with minding_the_disk(workdir.root), writing(workdir, stage.name):
        publish_staged(workdir, stage.name)
        before = workdir.manifest(stage.name)
        if before and before.key == stage.key:
            if damaged := workdir.damaged_file(before):
                log.warning(f"{workdir / damaged} is missing or damaged; rebuilding it.")
            else:
                (staging / _COMMAND).unlink(missing_ok=True)
                return _up_to_date(workdir, stage, before)
        with reading(workdir, stage.input_stages):
            job = Job(workdir, staging, stage.key, stage.settings_key, before, workers)
            (staging / _COMMAND).write_text(stage.command, encoding="utf-8")
            _build(job, build, staging)
        if job.reused:
            log.info(f"{stage.name}: {job.reused} of {len(job.shards)} shards were already done.")
        open_to_others(job.folder)
        manifest = _manifest_of(stage, job)
        stage_manifest(workdir, manifest, before, before.files if before and stage.keeps_replaced else job.spared)
        publish_staged(workdir, stage.name)
    return StageResult.of(workdir, manifest, up_to_date=False)


def unfinished_command(workdir: Workdir, stage: str) -> str | None:
    """The one that is building the stage now, or was stopped at it."""
    with suppress(FileNotFoundError):
        return (workdir.staging_path(stage) / _COMMAND).read_text(encoding="utf-8")
    return None


def discard_stage(workdir: Workdir, name: str) -> None:
    """For a stage whose one folder has its name, which is then found even after a kill in between."""
    if workdir.manifest_path(name).exists() or (workdir / name).exists():
        with writing(workdir, name), replacing_stage(workdir, name):
            workdir.manifest_path(name).unlink(missing_ok=True)
            shutil.rmtree(workdir / name, ignore_errors=True)


def _build(job: Job, build: Callable[[Job], None], staging: Path) -> None:
    try:
        build(job)
    except Exception as error:
        # What is half done is of no use, and may be what fills the disk.
        empty_staging(staging, but=("finished", "checkpoints"))
        if isinstance(error, CorpusbuildError):
            (staging / _COMMAND).unlink()
            with suppress(OSError):
                staging.rmdir()
        raise
    finally:
        unload()


def _up_to_date(workdir: Workdir, stage: Stage, manifest: Manifest) -> StageResult:
    if (manifest.input_files, manifest.calls) != (stage.input_files, list(stage.calls)):
        manifest.input_files, manifest.calls = stage.input_files, list(stage.calls)
        write_json(workdir.manifest_path(stage.name), manifest.model_dump())
    for warning in manifest.warnings:
        log.warning(warning)
    return StageResult.of(workdir, manifest, up_to_date=True)


def _manifest_of(stage: Stage, job: Job) -> Manifest:
    known = {name: value for shard in job.shards.values() for name, value in shard.files.items()}
    files = {}
    for folder in stage.folders:
        (job.folder / folder).mkdir(parents=True, exist_ok=True)
        for path in files_under(job.folder / folder):
            name = path.relative_to(job.folder).as_posix()
            files[name] = known.get(name) or file_digest(path)
    return Manifest(
        stage=stage.name,
        command=stage.command,
        key=stage.key,
        settings=stage.settings,
        input_files=stage.input_files,
        input_stages=stage.fingerprints,
        folders=stage.folders,
        complete=job.complete,
        # Tasks finish in any order; the manifest must not show which.
        tally=Tally(**{group: Counter(dict(sorted((+counts).items()))) for group, counts in job.tally}),
        warnings=job.warnings,
        details=job.details,
        files=files,
        shards={name: shard for name, shard in sorted(job.shards.items()) if shard.files.keys() <= files.keys()},
        calls=list(stage.calls),
    )
