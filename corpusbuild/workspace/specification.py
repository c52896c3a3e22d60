"""Turns a stage's settings into its specification. The runner builds by it, and `status` compares with it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from corpusbuild.core.digests import checksum, model_identity
from corpusbuild.core.files import require_file, users_files_under
from corpusbuild.core.settings import Settings
from corpusbuild.workspace.config import as_stored, paths_in
from corpusbuild.workspace.graph import STAGE_KINDS, kind_of
from corpusbuild.workspace.manifest import Manifest, Specification
from corpusbuild.workspace.workdir import Workdir


def stage_options(stage: str, settings: Settings | None) -> list[str]:
    """Return the options that decide the stage's output."""
    if settings is None:
        return []
    declared = STAGE_KINDS[kind_of(stage)].options
    stored = [name for name, option in settings.options().items() if option.stored == "always"]
    return stored if declared is None else list(declared)


def input_paths(stage: str, settings: Settings | None) -> dict[str, list[Path]]:
    """Return the files and folders that the stage reads, by the option that names them."""
    if settings is None:
        return {}
    paths = {name: paths_in(settings, name) for name in stage_options(stage, settings)}
    return {name: named for name, named in paths.items() if named}


def specification(workdir: Workdir, stage: str, settings: Settings | None, before: Manifest | None) -> Specification:
    """An input file that is gone counts as unchanged since `before`, so that a dump can be deleted after use."""
    values: dict[str, Any] = {}
    files: dict[str, dict[str, str]] = {}
    paths = input_paths(stage, settings)
    for name in stage_options(stage, settings):
        assert settings
        kind = settings.options()[name].path
        if name in paths:
            files[name] = _checksums(workdir, paths[name], kind, before.input_files.get(name, {}) if before else {})
        elif kind in (None, "model"):
            values[name] = as_stored(workdir, settings, name)
    return Specification(
        stage=stage,
        version=STAGE_KINDS[kind_of(stage)].version,
        settings=values,
        resources=settings.resources(kind_of(stage)) if settings else {},
        input_files=files,
    )


def file_checksums(workdir: Workdir, paths: Iterable[Path]) -> dict[str, str]:
    return {workdir.stored_path(path): checksum(require_file(path)) for path in paths}


def _checksums(workdir: Workdir, paths: list[Path], kind: str | None, earlier: Mapping[str, str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in paths:
        name = workdir.stored_path(path)
        recorded = {file: value for file, value in earlier.items() if Path(file).is_relative_to(name)}
        if recorded and not path.exists():
            found |= recorded
        elif kind == "model" and path.is_dir():
            found[name] = model_identity(path)
        else:
            found |= file_checksums(workdir, users_files_under(path) if kind == "trees" and path.is_dir() else [path])
    return found
