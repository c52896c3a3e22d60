"""Imports add up: the record of which files a table was made from."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import digest, shortened
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.calls import Call
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


class ImportedFiles:
    def __init__(self, format: str, fingerprints: dict[str, str], earlier: Manifest | None, call: Call) -> None:
        """`earlier` must have been read under the corpus's lock, which is held until `run` has ended."""
        self._format, self._fingerprints, self._earlier = format, fingerprints, earlier
        self._entries: dict[str, dict[str, str]] = {}
        # A file that was imported again from another place has its new path only among the inputs.
        paths = {content: path for path, content in earlier.input_files.items()} if earlier else {}
        for name, entry in earlier.details["files"].items() if earlier else ():
            self._entries[name] = entry | {"path": paths.get(digest(name, entry["content"]), entry["path"])}
        self._call = call
        self._tasks: dict[str, Task] = {}
        self._displaced: set[str] = set()

    def add(self, name: str, paths: list[Path], part: str, work: Callable[[Path], Tally]) -> None:
        """`part` is where the rows go: a split, or a language."""
        if name in self._tasks:
            raise UsageError(f"Two files are named {name}, and their documents would be confused. Rename one.")
        content = digest(self._format, part, *(shortened(self._fingerprints[str(path.resolve())]) for path in paths))
        if (entry := self._entries.get(name)) and entry["content"] != content and self._earlier:
            if entry["path"] == name:
                # Rows that were recovered from their shards may be of this file, or of another.
                self._displaced.update(self._earlier.shards[name].files)
            elif entry["path"] != str(paths[0].resolve()):
                raise UsageError(
                    f"{entry['path']} is already imported under the name {name}. To add {paths[0]}, rename it. "
                    "--replace discards all that was imported instead."
                )
            log.info(f"{paths[0]} replaces the rows that were imported from it before.")
        self._entries[name] = {"path": str(paths[0].resolve()), "split": part, "content": content}
        self._tasks[name] = Task(name, partial(_not_empty, paths[0], work), reads=content)

    def run(
        self, workdir: Workdir, name: str, folders: list[str], finish: Callable[[Job], None] | None = None
    ) -> StageResult:
        entries = dict(sorted(self._entries.items()))
        contents = {entry["path"]: digest(source, entry["content"]) for source, entry in entries.items()}

        def build(job: Job) -> None:
            job.details["files"] = entries
            # After --replace, the corpus's copy of its corrections may be the only one.
            replaced = job.before.files if job.before else {}
            job.spared = self._displaced | {file for file in replaced if file.startswith("corrections/")}
            for kept in entries.keys() - self._tasks.keys():
                if not job.keep(kept):
                    raise CorpusbuildError(
                        f"The rows imported from {entries[kept]['path']} are damaged. Import that file too."
                    )
            job.run("Importing", list(self._tasks.values()))
            if finish:
                finish(job)

        return run_stage(workdir, import_stage(name, folders, contents, self._calls()), build, workers=1)

    def _calls(self) -> list[Call]:
        """This one, after the earlier ones whose rows it does not all replace."""
        calls = [
            call.model_copy(update={"gives": left})
            for call in (self._earlier.calls if self._earlier else ())
            if (left := [name for name in call.gives if name not in self._tasks])
        ]
        return [*calls, self._call.model_copy(update={"gives": list(self._tasks)})]


def import_stage(name: str, folders: list[str], contents: dict[str, str], calls: Sequence[Call] = ()) -> Stage:
    return Stage(name, "import", 1, folders, {}, contents, calls=calls)


def shard_name(source: str, number: int) -> str:
    # Parquet readers pass over names that open with a dot or an underscore.
    return f"{source.lstrip('._')}-{number:05d}.parquet"


def _not_empty(path: Path, work: Callable[[Path], Tally], folder: Path) -> Tally:
    tally = work(folder)
    if not +tally.kept:
        reasons = "".join(f" Dropped: {reason} {count:,}." for reason, count in (+tally.dropped).items())
        raise CorpusbuildError(f"{path} has no rows to import.{reasons} Check that it is the right file.")
    return tally
