"""The import stage: another tool's corpus to a parallel corpus."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

from corpusbuild.errors import CorpusbuildError, UsageError
from corpusbuild.exchange.wikibio import WikibioFile
from corpusbuild.files import digest, require_file
from corpusbuild.options import DEFAULT_WORKDIR, PathLike, Paths, Split, checked, choose, path_list
from corpusbuild.pipeline.job import Job, Task
from corpusbuild.pipeline.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.workspace.corpus import write_empty_splits
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_SHARD_ROWS = 50_000


class CorpusFile(Protocol):
    path: Path
    # Importing a file of the same name again replaces its rows.
    name: str
    # What the file says of itself, if anything.
    split: Split | None
    direction: Direction | None

    def passages(self, direction: Direction, tally: Tally) -> Iterator[Passage]: ...


FORMATS: dict[str, Callable[[Path], CorpusFile]] = {"wikibio": WikibioFile}


@checked
def import_corpus(
    files: Paths,
    *,
    format: str,
    langs: str | None = None,
    split: Split | None = None,
    replace: bool = False,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> StageResult:
    """Add the files' rows, uncleaned, to the pair's imported corpus. `replace` discards what the corpus held."""
    directory, reader = Workdir(workdir), choose(FORMATS, format.lower(), "format")
    sources = [reader(require_file(path)) for path in path_list(files)]
    direction = _direction_of(sources, langs)
    earlier = None if replace else directory.manifest(f"parallel/{direction}")
    if earlier and earlier.command != "import":
        raise CorpusbuildError(
            f"{directory.root} holds an aligned {direction} corpus. Use another --workdir, or --replace."
        )
    fingerprints = fingerprint_files([source.path for source in sources])
    entries = dict(earlier.details["files"]) if earlier else {}
    tasks: dict[str, Task] = {}
    for source in sources:
        if source.name in tasks:
            raise UsageError(f"Two files are named {source.name}, and their documents would be confused. Rename one.")
        own_split, path = _split_of(source, split), str(source.path.resolve())
        content = digest(format.lower(), own_split, fingerprints[path])
        if source.name in entries and entries[source.name]["content"] != content:
            log.warning(f"{source.path} replaces the rows imported from {entries[source.name]['path']}.")
        entries[source.name] = {"path": path, "split": own_split, "content": content}
        tasks[source.name] = Task(source.name, partial(_import_file, source, direction, own_split), reads=content)
    entries = dict(sorted(entries.items()))
    stage = Stage(
        name=f"parallel/{direction}",
        command="import",
        version=1,
        folders=[f"parallel/{direction}"],
        settings={},
        input_files={entry["path"]: digest(name, entry["content"]) for name, entry in entries.items()},
    )
    return run_stage(directory, stage, partial(_build, direction, entries, tasks), workers=1)


def _direction_of(sources: list[CorpusFile], langs: str | None) -> Direction:
    if not sources:
        raise UsageError("Name at least one file to import.")
    direction = parse_direction(langs) if langs else sources[0].direction
    if direction is None:
        raise UsageError(f"The name of {sources[0].path} does not give its languages. Give --langs, in column order.")
    for source in sources:
        if source.direction and set(source.direction) != set(direction):
            raise UsageError(f"{source.path} is named as {source.direction}, not {direction}. Check --langs.")
    return direction


def _split_of(source: CorpusFile, split: Split | None) -> Split:
    if chosen := split or source.split:
        return chosen
    raise UsageError(f"The name of {source.path} does not say train, dev or test. Give --split.")


def _build(direction: Direction, entries: dict[str, dict[str, str]], tasks: dict[str, Task], job: Job) -> None:
    job.details["files"] = entries
    for name in entries.keys() - tasks.keys():
        if not job.keep(name):
            raise CorpusbuildError(f"The rows imported from {entries[name]['path']} are damaged. Import that file too.")
    job.run("Importing", list(tasks.values()))
    write_empty_splits(job.folder, direction, job.tally)


def _import_file(source: CorpusFile, direction: Direction, split: Split, folder: Path) -> Tally:
    tally = Tally()
    for number, rows in enumerate(chunks(source.passages(direction, tally), _SHARD_ROWS)):
        # Parquet readers pass over names that open with a dot or an underscore.
        write_rows(
            folder / f"parallel/{direction}/{split}/{source.name.lstrip('._')}-{number:05d}.parquet", Passage, rows
        )
        tally.kept[f"{split} passages"] += len(rows)
        tally.kept[f"{split} documents"] += sum(row.passage_index == 0 for row in rows)
        tally.noted.update(
            f"{split} passages original in {row.original_language}" for row in rows if row.original_language
        )
    if not tally.kept:
        raise CorpusbuildError(f"{source.path} has no rows to import. Check that it is the right file.")
    return tally
