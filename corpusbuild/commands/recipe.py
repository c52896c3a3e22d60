"""Reads a recipe. A section's keys are its command's settings."""

import logging
from dataclasses import dataclass, replace
from glob import glob
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.digests import checksum
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_yaml, require_file
from corpusbuild.core.options import PathLike, describe_problem, path_list
from corpusbuild.core.recipe_keys import checked_keys, entries_of
from corpusbuild.core.settings import Option
from corpusbuild.core.version import __version__
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.runtime.runner import hash_with_progress
from corpusbuild.runtime.slurm import SlurmSettings
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.graph import RECIPE_KEYS, SCOPE_OPTIONS
from corpusbuild.workspace.migration.recipes import upgraded_recipe

log = logging.getLogger(__name__)

BUNDLED = Path(str(files("corpusbuild.pipelines")))

_SECTIONS = [name for name in COMMANDS if name in RECIPE_KEYS]


@dataclass(frozen=True)
class Step:
    command: str
    options: dict[str, Any]
    # Its own work directory, inside the recipe's.
    workdir: Path = Path()


@dataclass(frozen=True)
class Recipe:
    steps: list[Step]
    workdir: Path | None
    scheduler: str | None = None
    slurm: SlurmSettings | None = None
    # Whether each extraction runs as it stands: neither joined to another, nor given its partner's biographies.
    as_written: bool = False


@dataclass(frozen=True)
class _Folders:
    """Where a recipe's files are: among the data, or else beside it."""

    data: Path
    beside: Path

    def find(self, name: PathLike) -> Path:
        among_data, beside = (folder / Path(name).expanduser() for folder in (self.data, self.beside))
        return beside if beside.exists() and not among_data.exists() else among_data


def load_recipe(recipe: PathLike, data: PathLike | None = None) -> Recipe:
    """Everything is checked here, so that a slip in the last section does not surface after hours of work."""
    path = _find(recipe)
    content = upgraded_recipe(read_yaml(path))
    # A bundled recipe without a folder of its own is for the user's data.
    has_no_data = path.parent == BUNDLED and not path.with_suffix("").is_dir()
    try:
        data_folder = Path(data).expanduser() if data else Path() if has_no_data else path.parent
        parsed = _parse(content, path.parent, data_folder)
        if not parsed.steps:
            raise UsageError(f"There is nothing to run. Add one of: {', '.join(_SECTIONS)}.")
        return parsed
    except CorpusbuildError as error:
        raise UsageError(f"{path}: {error}") from None


def rest_of_config(config: Config) -> Recipe:
    """Return what a user has added to config.yaml besides stages: a cluster, a comparison, an export or a report."""
    rest = {key: value for key, value in config.content.items() if key not in SCOPE_OPTIONS}
    try:
        return _parse(rest, config.workdir.root, config.workdir.root)
    except CorpusbuildError as error:
        raise UsageError(f"{config.path}: {error}") from None


def _find(recipe: PathLike) -> Path:
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.yaml"))}
    path = Path(recipe).expanduser()
    if path.is_file():
        return path
    if str(recipe) in bundled:
        return bundled[str(recipe)]
    raise UsageError(f"{recipe} is neither a file nor a bundled recipe ({', '.join(bundled)}).")


def _parse(content: Any, folder: Path, data: Path) -> Recipe:
    sections = checked_keys(content, RECIPE_KEYS, "the recipe")
    langs = sections.pop("langs", None)
    workdir = sections.pop("workdir", None)
    steps = []
    folders = _Folders(data, folder)
    for command in filter(sections.__contains__, _SECTIONS):
        steps += [_step(command, entry, langs, folders) for entry in entries_of(sections[command])]
    _check_model_names(steps)
    steps = _with_cleaning_merged(steps)
    scheduler = sections.get("scheduler")
    slurm = _slurm(sections["slurm"]) if "slurm" in sections else None
    if scheduler and slurm:
        raise UsageError("Give scheduler or slurm, not both.")
    root = None if workdir is None else folder / Path(str(workdir)).expanduser()
    if not isinstance(as_written := sections.get("as_written", False), bool):
        raise UsageError(f"as_written is true or false, not {as_written!r}.")
    _check_files(sections.get("checksums") or {}, folders)
    if (release := str(sections.get("corpusbuild", __version__))) != __version__:
        log.warning(f"The recipe is for corpusbuild {release}, and this is {__version__}. Its results may differ.")
    return Recipe(steps, root, scheduler and str(scheduler), slurm, as_written)


def _check_files(checksums: Any, folders: _Folders) -> None:
    if not isinstance(checksums, dict):
        raise UsageError("Expected `FILE: SHA-256` lines in checksums.")
    paths = [require_file(folders.find(str(name))) for name in checksums]
    hash_with_progress(paths)
    for path, expected in zip(paths, checksums.values(), strict=True):
        if checksum(path) != str(expected).lower():
            raise UsageError(
                f"{path} does not have the recipe's checksum, so it is another file or a damaged one. "
                "To build from it all the same, take its line out of checksums."
            )


def _with_cleaning_merged(steps: list[Step]) -> list[Step]:
    """`align` cleans too. Apart, the two would undo each other's work in every run."""
    merged: list[Step] = []
    for step in steps:
        alike = (other for other in merged if other.command == "align" and other.workdir == step.workdir)
        aligns = [other for other in alike if step.options.get("langs") in (None, other.options.get("langs"))]
        if step.command == "clean" and aligns and "keep_held_out" not in step.options:
            for align in aligns:
                align.options.update(step.options)
        else:
            merged.append(step)
    return merged


def _slurm(entry: Any) -> SlurmSettings:
    try:
        return SlurmSettings.model_validate(checked_keys(entry, SlurmSettings.model_fields, "slurm"))
    except ValidationError as error:
        raise UsageError(f"In slurm, {describe_problem(error.errors()[0])}") from None


def _step(command: str, entry: Any, langs: Any, folders: _Folders) -> Step:
    declared = COMMANDS[command].settings.options()
    options = checked_keys(entry, declared, command)
    workdir = Path(str(options.pop("workdir", None) or ""))
    # A trained model knows its own languages, and so does a contrastive set.
    is_told = command not in ("evaluate", "contrastive") or (
        command == "evaluate" and (options.get("base") or options.get("translations"))
    )
    if langs is not None and "langs" in declared and is_told:
        options.setdefault("langs", langs)
    if "reset" in declared:
        # A recipe says all that it wants: a key that is taken out goes back to its default.
        options.setdefault("reset", True)
    try:
        settings = COMMANDS[command].settings.validated(options)
    except UsageError as error:
        raise UsageError(f"In {command}, {error}") from None
    options = {name: _located(getattr(settings, name), declared[name], folders) for name in sorted(settings.given)}
    if options.get("langs"):
        parse_direction(options["langs"])
    return Step(command, options, workdir)


def _located(value: Any, option: Option, folders: _Folders) -> Any:
    if not value or option.path is None:
        return value
    if option.path == "model":
        return folders.find(value) if str(value).startswith((".", "~")) else value
    if option.path == "file":
        return require_file(folders.find(value))
    found = [path for pattern in path_list(value) for path in _matching(folders, pattern)]
    if option.path == "trees":
        return tree_files(found)
    return [path if option.path == "files or folders" and path.is_dir() else require_file(path) for path in found]


def _matching(folders: _Folders, pattern: Path) -> list[Path]:
    if "*" not in str(pattern) or folders.find(pattern).exists():
        return [folders.find(pattern)]
    folder = folders.data
    if matches := sorted(glob(str(pattern), root_dir=folder)):  # noqa: PTH207 (Path.glob takes hidden files too)
        return [folder / match for match in matches]
    raise UsageError(f"No file in {folder.resolve()} matches {pattern}. --data names the folder of the recipe's files.")


def _check_model_names(steps: list[Step]) -> None:
    with_topics = {step.workdir for step in steps if step.command == "topics"}
    trainings = []
    for step in steps:
        if step.command == "train-mt":
            has_topics = step.workdir in with_topics or step.options.get("topic_token")
            system = step.options.get("system") or ("side-constraints" if has_topics else "baseline")
            trainings.append((step.workdir, replace(TrainMtSettings(**step.options), system=system)))
    names = {(workdir, mt.name or (mt.langs, mt.new_system().model_name)) for workdir, mt in trainings}
    if len(names) < len(trainings):
        raise UsageError("Two train-mt entries would write the same model. Give each its own name.")
