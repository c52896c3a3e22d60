"""Imports add up. Their manifest records each source's files and options, under the name that its rows have."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from corpusbuild.core.digests import digest, shortened
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import path_list
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.config import Change, Config
from corpusbuild.workspace.graph import entry_scope
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.specification import file_checksums
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


class ImportedFiles:
    def __init__(self, settings: ImportSettings, stage: str, earlier: Manifest | None) -> None:
        """`earlier` must have been read under the corpus's lock, which is held until `run` has ended."""
        self._settings = settings
        self._workdir = Workdir(settings.workdir)
        self._stage = stage
        self._earlier = earlier
        self._files: dict[str, dict[str, str]] = dict(earlier.input_files) if earlier else {}
        self._options: dict[str, Any] = dict(earlier.derived) if earlier else {}
        self._tasks: dict[str, Task] = {}
        self._displaced: set[str] = set()

    def add(self, name: str, paths: list[Path], work: Callable[[Path], Tally]) -> None:
        if name in self._tasks:
            raise UsageError(f"Two files are named {name}, and their documents would be confused. Rename one.")
        files = file_checksums(self._workdir, paths)
        checksums = list(map(shortened, files.values()))
        if self._earlier and name in self._files and checksums != self._earlier.input_checksums(name):
            earlier_path = next(iter(self._files[name]), None)
            if earlier_path is None:
                # Rows that were recovered from their shards may be of this file, or of another.
                self._displaced.update(self._earlier.shards[name].files)
            elif earlier_path != next(iter(files)):
                raise UsageError(
                    f"{self._workdir / earlier_path} is already imported under the name {name}. To add {paths[0]}, "
                    "rename it. --replace discards all that was imported instead."
                )
            log.info(f"{paths[0]} replaces the rows that were imported from it before.")
        self._files[name] = files
        self._options[name] = self._settings.reading_options
        self._tasks[name] = Task(name, partial(_not_empty, paths[0], work), digest(self._options[name], checksums))

    def config_changes(self, config: Config) -> list[Change]:
        """Add this import's entry, and remove those whose rows it replaces entirely."""
        added = config.change_to(self._settings)
        before = self._workdir.manifest(self._stage)
        removed = []
        for entry in config.entries("import"):
            settings = config.settings(ImportSettings, entry)
            sources = sources_of(self._workdir, settings, before) if before else []
            # An import that was interrupted has no sources yet, and its files may have moved since.
            is_repeated = set(sources) <= self._tasks.keys() if sources else _names(settings) <= _names(self._settings)
            is_replaced = self._settings.replace or is_repeated
            if is_replaced and settings.stage(self._workdir) == self._stage:
                removed.append(Change("import", entry_scope("import", entry), None))
        return [*(change for change in removed if change.scope != added.scope), added]

    def run(self, folder: str, finish: Callable[[Job], None] | None = None) -> StageResult:
        def build(job: Job) -> None:
            job.spared = self._displaced
            for kept in sorted(self._files.keys() - self._tasks.keys()):
                if not job.keep(kept):
                    origin = next((self._workdir / path for path in self._files[kept]), kept)
                    raise CorpusbuildError(f"The rows imported from {origin} are damaged. Import that file too.")
            job.run("Importing", list(self._tasks.values()))
            if finish:
                finish(job)

        stage = Stage(self._stage, None, folders=[folder], further_files=self._files, derived=self._options)
        return run_stage(self._workdir, stage, build, workers=1)


def sources_of(workdir: Workdir, settings: ImportSettings, manifest: Manifest) -> list[str]:
    """Return the names of the sources that were read from an entry's files or folders."""
    given = [workdir.stored_path(path) for path in path_list(settings.files)]
    first_paths = {name: Path(next(iter(files))) for name, files in manifest.input_files.items() if files}
    return [name for name, path in first_paths.items() if any(map(path.is_relative_to, given))]


def _names(settings: ImportSettings) -> set[str]:
    return {path.name for path in path_list(settings.files)}


def shard_name(source: str, number: int) -> str:
    # Parquet readers pass over names that open with a dot or an underscore.
    return f"{source.lstrip('._')}-{number:05d}.parquet"


def _not_empty(path: Path, work: Callable[[Path], Tally], folder: Path) -> Tally:
    tally = work(folder)
    if not +tally.kept:
        reasons = "".join(f" Dropped: {reason} {count:,}." for reason, count in (+tally.dropped).items())
        raise CorpusbuildError(f"{path} has no rows to import.{reasons} Check that it is the right file.")
    return tally
