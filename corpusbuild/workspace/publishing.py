"""Swaps a stage's finished output in. Once its manifest is staged, any command can finish what a killed one began."""

import logging
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from corpusbuild.core.digests import file_digest
from corpusbuild.core.errors import DamagedFileError
from corpusbuild.core.files import read_json, users_files_under, write_json
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import STAGED_MANIFEST, Workdir

log = logging.getLogger(__name__)

# In a stage's staging folder.
OUTPUT = "output"
_SUPERSEDED = "superseded.json"


class _Output(BaseModel):
    """The part of a manifest that publishing needs."""

    folders: list[str]
    files: dict[str, str]


class _Superseded(BaseModel):
    """What the earlier manifest knew, for the time in which there is none."""

    folders: list[str] = []
    # The only files that may be deleted, besides copies of the new ones.
    expendable: set[str] = set()


def stage_manifest(workdir: Workdir, manifest: Manifest, before: Manifest | None, spared: Iterable[str]) -> None:
    """From here on the new result is certain to be published. Of the old one's files, `spared` go to replaced/."""
    staging = workdir.staging_path(manifest.stage)
    folders, files = (before.folders, before.files) if before else ([], {})
    write_json(staging / _SUPERSEDED, {"folders": folders, "expendable": sorted(files.keys() - set(spared))})
    write_json(staging / STAGED_MANIFEST, manifest.model_dump())


def publish(workdir: Workdir, stage: str) -> None:
    """Move the staged output into place, under the stage's gate. Every step can be repeated after a kill."""
    staging = workdir.staging_path(stage)
    published = workdir.manifest_path(stage)
    if not (staging / STAGED_MANIFEST).exists():
        return
    try:
        manifest = read_json(staging / STAGED_MANIFEST, _Output)
        has_record = (staging / _SUPERSEDED).exists()
        superseded = read_json(staging / _SUPERSEDED, _Superseded) if has_record else _Superseded()
    except DamagedFileError as error:
        log.warning(f"{error.path} is damaged, so the interrupted {stage} is not published.")
        if not published.exists() and users_files_under(staging / OUTPUT):
            _set_aside(workdir, staging / OUTPUT, stage, "What it had written")
        (staging / STAGED_MANIFEST).unlink()
        return
    published.unlink(missing_ok=True)
    # Left by another command, they would pass for part of this result.
    for folder in sorted(set(superseded.folders) - set(manifest.folders)):
        _clear(workdir, folder, superseded, manifest)
    for folder in manifest.folders:
        if (staged := staging / OUTPUT / folder).exists():
            _clear(workdir, folder, superseded, manifest)
            (workdir / folder).parent.mkdir(parents=True, exist_ok=True)
            staged.rename(workdir / folder)
    empty_staging(staging)
    published.parent.mkdir(parents=True, exist_ok=True)
    (staging / STAGED_MANIFEST).replace(published)
    shutil.rmtree(staging, ignore_errors=True)


def empty_staging(staging: Path, but: tuple[str, ...] = ()) -> None:
    """Delete the folders in a staging folder. The workers of a killed command may still be writing in them."""
    for path in staging.iterdir():
        if path.is_dir() and path.name not in but:
            shutil.rmtree(path, ignore_errors=True)


def _clear(workdir: Workdir, folder: str, superseded: _Superseded, new: _Output) -> None:
    def is_expendable(path: Path) -> bool:
        return path.relative_to(workdir.root).as_posix() in superseded.expendable

    paths = users_files_under(workdir / folder)
    contents = set(new.files.values())
    if all(is_expendable(path) or file_digest(path) in contents for path in paths):
        if (workdir / folder).exists():
            shutil.rmtree(workdir / folder)
        return
    for path in filter(is_expendable, paths):
        path.unlink()
    what = f"What {folder} held besides its rebuilt files" if superseded.expendable else f"The earlier {folder}"
    _set_aside(workdir, workdir / folder, folder, what)


def _set_aside(workdir: Workdir, path: Path, name: str, what: str) -> None:
    aside = next(place for number in count(1) if not (place := workdir / f"replaced/{name}.{number}").exists())
    aside.parent.mkdir(parents=True, exist_ok=True)
    path.rename(aside)
    log.warning(f"{what} is kept as {aside}.")
