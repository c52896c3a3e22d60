"""Runs a stage unless it is up to date, and publishes its output only when all of it is there."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from corpusbuild.core.digests import checksum, file_digest
from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import CorpusbuildError, reporting_full_disk
from corpusbuild.core.files import files_under, open_to_others, write_json
from corpusbuild.core.settings import Settings
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.loaded import unload
from corpusbuild.runtime.progress import ProgressBar, in_phases
from corpusbuild.runtime.summary import summary
from corpusbuild.workspace.locks import publish_staged, reading, replacing_stage, writing
from corpusbuild.workspace.manifest import Manifest, Specification, Tally
from corpusbuild.workspace.publishing import empty_staging, stage_manifest
from corpusbuild.workspace.specification import input_paths, specification
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

# In a stage's staging folder, from the start of a build until it has ended or was refused.
_STARTED = "started"


@dataclass(frozen=True)
class Stage:
    name: str
    # Those of its entry in config.yaml. The graph says which of them decide the output.
    settings: Settings | None
    input_stages: Sequence[Manifest] = ()
    # By default the stage writes one folder, which has its name.
    folders: Sequence[str] = ()
    # The checksums of files that it reads, but that no option of the entry names.
    further_files: dict[str, dict[str, str]] = field(default_factory=dict)
    # What it has found out about its inputs, where that decides the output.
    derived: dict[str, Any] = field(default_factory=dict)
    # For output that is too costly to delete: what is replaced moves to replaced/.
    keeps_replaced: bool = False
    # For a stage with several steps: their usual times, by how their labels open. It then shows one bar.
    phases: Mapping[str, float] = field(default_factory=dict)

    def specification(self, workdir: Workdir, before: Manifest | None) -> Specification:
        hash_with_progress([path for paths in input_paths(self.name, self.settings).values() for path in paths])
        specified = specification(workdir, self.name, self.settings, before)
        specified.input_files |= self.further_files
        specified.input_stages = {manifest.stage: manifest.fingerprint for manifest in self.input_stages}
        specified.derived = self.derived
        return specified


@dataclass(frozen=True, repr=False)
class StageResult(Shown):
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

    def view(self) -> View:
        state = "up to date" if self.up_to_date else "done" if self.complete else "partial"
        lines = summary(self.stage.partition("/")[0], self.kept, self.dropped, self.noted, self.details)
        return View(f"{self.stage}: {state}", rows=lines)


def run_stage(workdir: Workdir, stage: Stage, build: Callable[[Job], None], workers: int | None = None) -> StageResult:
    staging = workdir.staging_path(stage.name)
    with reporting_full_disk(workdir.root), writing(workdir, stage.name):
        publish_staged(workdir, stage.name)
        before = workdir.manifest(stage.name)
        specified = stage.specification(workdir, before)
        if before and before.key == specified.key:
            if damaged := workdir.damaged_file(before):
                log.warning(f"{workdir / damaged} is missing or damaged; rebuilding it.")
            else:
                (staging / _STARTED).unlink(missing_ok=True)
                return _up_to_date(workdir, specified, before)
        with reading(workdir, stage.input_stages):
            job = Job(workdir, specified, before, workers)
            (staging / _STARTED).touch()
            # The precision may come from config.yaml, and not from the command.
            hardware = current_hardware()
            hardware = replace(hardware, precision=specified.settings.get("precision", hardware.precision))
            hardware.run(partial(_build, job, stage, build, staging))
        if job.reused:
            log.info(f"{stage.name}: {job.reused} of {len(job.shards)} shards were already done.")
        open_to_others(job.folder)
        manifest = _manifest_of(job, list(stage.folders or [stage.name]))
        stage_manifest(workdir, manifest, before, before.files if before and stage.keeps_replaced else job.spared)
        publish_staged(workdir, stage.name)
    return StageResult.of(workdir, manifest, up_to_date=False)


def unfinished_stages(workdir: Workdir) -> list[str]:
    staging = workdir.staging_path("")
    markers = (path for scope in ("*", "*/*") for path in staging.glob(f"*/{scope}/{_STARTED}"))
    return [path.parent.relative_to(staging).as_posix() for path in markers]


def is_unfinished(workdir: Workdir, stage: str) -> bool:
    """Say whether a command is building the stage now, or was stopped at it."""
    return (workdir.staging_path(stage) / _STARTED).exists()


def hash_with_progress(paths: Sequence[Path]) -> None:
    """The first checksum of a dump takes minutes."""
    files = list(filter(Path.is_file, paths))
    if not files:
        return
    with ProgressBar("Checking inputs", sum(path.stat().st_size for path in files)) as bar:
        for path in files:
            checksum(path)
            bar.advance(path.stat().st_size)


def discard_stage(workdir: Workdir, name: str) -> None:
    """Delete a stage whose one folder has its name. After a kill in between, the folder is still found."""
    if workdir.manifest_path(name).exists() or (workdir / name).exists():
        with writing(workdir, name), replacing_stage(workdir, name):
            workdir.manifest_path(name).unlink(missing_ok=True)
            shutil.rmtree(workdir / name, ignore_errors=True)


def _build(job: Job, stage: Stage, build: Callable[[Job], None], staging: Path) -> None:
    try:
        with in_phases(stage.name, stage.phases) if stage.phases else nullcontext():
            build(job)
    except Exception as error:
        # What is half done is of no use, and may be what fills the disk.
        empty_staging(staging, but=("finished", "checkpoints"))
        if isinstance(error, CorpusbuildError):
            (staging / _STARTED).unlink()
            with suppress(OSError):
                staging.rmdir()
        raise
    finally:
        unload()


def _up_to_date(workdir: Workdir, specified: Specification, manifest: Manifest) -> StageResult:
    if manifest.input_files != specified.input_files:
        # The same files lie elsewhere now.
        manifest.input_files = specified.input_files
        write_json(workdir.manifest_path(manifest.stage), manifest.model_dump())
    for warning in manifest.warnings:
        log.warning(warning)
    return StageResult.of(workdir, manifest, up_to_date=True)


def _manifest_of(job: Job, folders: list[str]) -> Manifest:
    known = {name: value for shard in job.shards.values() for name, value in shard.files.items()}
    files = {}
    for folder in folders:
        (job.folder / folder).mkdir(parents=True, exist_ok=True)
        for path in files_under(job.folder / folder):
            name = path.relative_to(job.folder).as_posix()
            files[name] = known.get(name) or file_digest(path)
    return Manifest(
        **job.specification.model_dump(),
        folders=folders,
        complete=job.complete,
        # Tasks finish in any order; the manifest must not show which.
        tally=Tally(**{group: Counter(dict(sorted((+counts).items()))) for group, counts in job.tally}),
        warnings=job.warnings,
        details=job.details,
        files=files,
        shards={name: shard for name, shard in sorted(job.shards.items()) if shard.files.keys() <= files.keys()},
    )
