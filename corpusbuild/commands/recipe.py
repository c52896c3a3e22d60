"""Reads a recipe. A section's keys are the options of its function, so the two cannot drift apart."""

import difflib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from glob import glob
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from corpusbuild.alignment.methods import METHODS
from corpusbuild.cleaning.filters import reasons_named
from corpusbuild.commands.align import align
from corpusbuild.commands.clean import clean
from corpusbuild.commands.compare import compare
from corpusbuild.commands.discourse import parse_discourse
from corpusbuild.commands.evaluate import evaluate
from corpusbuild.commands.importing import import_corpus
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_yaml, require_file
from corpusbuild.core.options import PathLike, choose, describe_problem, options_model, path_list
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.train import train_rst
from corpusbuild.evaluation.comparison import METRIC_NAMES
from corpusbuild.evaluation.comparison_formats import FORMATS as TABLE_FORMATS
from corpusbuild.evaluation.contrastive import contrastive
from corpusbuild.exchange.exporting import WRITERS, export
from corpusbuild.exchange.importing import FORMATS
from corpusbuild.neural.presets import fine_tuning_presets
from corpusbuild.reporting.writing import report
from corpusbuild.runtime.slurm import SlurmSettings
from corpusbuild.topics.engines import ENGINES
from corpusbuild.topics.train import train_topics
from corpusbuild.translation.systems import SYSTEMS, system_for
from corpusbuild.translation.training.stage import train_mt
from corpusbuild.wiki.extract import extract
from corpusbuild.wiki.pair import pair
from corpusbuild.workspace.direction import parse_direction

BUNDLED = Path(str(files("corpusbuild.pipelines")))

# In the order in which they run, whatever their order in the file.
COMMANDS: dict[str, Callable[..., Any]] = {
    "extract": extract,
    "pair": pair,
    "align": align,
    "import": import_corpus,
    "clean": clean,
    "topics": train_topics,
    "train-rst": train_rst,
    "discourse": parse_discourse,
    "train-mt": train_mt,
    "evaluate": evaluate,
    "contrastive": contrastive,
    "compare": compare,
    "export": export,
    "report": report,
}

_FILE_OPTIONS = ("dumps", "links", "files", "rules", "trees", "validation")
# Their lists of files may name folders.
_TREE_COMMANDS, _FOLDER_COMMANDS = ("train-rst", "discourse"), ("import", "contrastive")
_SINGLE_FILE_OPTIONS = ("wikidata", "dictionary", "translation", "document_ids", "translations")
_MODEL_OPTIONS = (
    ("align", "model"),
    ("clean", "model"),
    ("discourse", "parser"),
    *((command, "base") for command in ("train-mt", "train-rst", "evaluate", "contrastive")),
)
_CHOICES: dict[str, dict[str, Any]] = {
    "system": SYSTEMS,
    "method": METHODS,
    "engine": ENGINES,
    "preset": fine_tuning_presets(),
}
# These are taken in any letter case.
_OWN_CHOICES: dict[tuple[str, str], dict[str, Any]] = {
    ("import", "format"): FORMATS,
    ("export", "format"): WRITERS,
    ("compare", "format"): TABLE_FORMATS,
    ("compare", "metric"): METRIC_NAMES,
}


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


def load_recipe(recipe: PathLike, data: PathLike | None = None) -> Recipe:
    """Everything is checked here, so that a slip in the last section does not surface after hours of work."""
    path = _find(recipe)
    content = read_yaml(path)
    # A bundled recipe without a folder of its own is for the user's data.
    has_no_data = path.parent == BUNDLED and not path.with_suffix("").is_dir()
    try:
        return _parse(content, path.parent, Path(data).expanduser() if data else Path() if has_no_data else path.parent)
    except CorpusbuildError as error:
        raise UsageError(f"{path}: {error}") from None


def _find(recipe: PathLike) -> Path:
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.yaml"))}
    path = Path(recipe).expanduser()
    if path.is_file():
        return path
    if str(recipe) in bundled:
        return bundled[str(recipe)]
    raise UsageError(f"{recipe} is neither a file nor a bundled recipe ({', '.join(bundled)}).")


def _parse(content: Any, folder: Path, data: Path) -> Recipe:
    sections = _settings(content, ["langs", "workdir", "scheduler", "slurm", *COMMANDS], "the recipe")
    langs, workdir = sections.pop("langs", None), sections.pop("workdir", None)
    steps = []
    for command in filter(sections.__contains__, COMMANDS):
        for entry in sections[command] if isinstance(sections[command], list) else [sections[command]]:
            steps.append(_step(command, {} if entry is None else entry, langs, data))
    if not steps:
        raise UsageError(f"There is nothing to run. Add one of: {', '.join(COMMANDS)}.")
    _check_model_names(steps)
    steps = _with_cleaning_merged(steps)
    scheduler, slurm = sections.get("scheduler"), _slurm(sections["slurm"]) if "slurm" in sections else None
    if scheduler and slurm:
        raise UsageError("Give scheduler or slurm, not both.")
    root = None if workdir is None else folder / Path(str(workdir)).expanduser()
    return Recipe(steps, root, scheduler and str(scheduler), slurm)


def _with_cleaning_merged(steps: list[Step]) -> list[Step]:
    """`align` cleans too. Apart, the two would undo each other's work in every run."""
    merged: list[Step] = []
    for step in steps:
        alike = (own for own in merged if own.command == "align" and own.workdir == step.workdir)
        aligns = [own for own in alike if step.options.get("langs") in (None, own.options.get("langs"))]
        if step.command == "clean" and aligns and "keep_held_out" not in step.options:
            for own in aligns:
                own.options.update(step.options)
        else:
            merged.append(step)
    return merged


def _slurm(entry: Any) -> SlurmSettings:
    try:
        return SlurmSettings.model_validate(_settings(entry, SlurmSettings.model_fields, "slurm"))
    except ValidationError as error:
        raise UsageError(f"In slurm, {describe_problem(error.errors()[0])}") from None


def _step(command: str, entry: Any, langs: Any, folder: Path) -> Step:
    model = options_model(COMMANDS[command], without=["workdir"])
    options = _settings(entry, [*model.model_fields, "workdir"], command)
    workdir = Path(str(options.pop("workdir", None) or ""))
    # A trained model knows its own languages, and so does a contrastive set.
    is_told = command not in ("evaluate", "contrastive") or (
        command == "evaluate" and {"base", "translations"} & options.keys()
    )
    if langs is not None and "langs" in model.model_fields and is_told:
        options.setdefault("langs", langs)
    try:
        options = model.model_validate(options).model_dump(exclude_unset=True)
    except ValidationError as error:
        raise UsageError(f"In {command}, {describe_problem(error.errors()[0])}") from None
    for option, value in options.items():
        if option in _FILE_OPTIONS and value is not None:
            found = [file for path in path_list(value) for file in _matching(folder, path)]
            options[option] = tree_files(found) if command in _TREE_COMMANDS else _existing(found, command)
        elif option in _SINGLE_FILE_OPTIONS and value:
            options[option] = require_file(folder / Path(value).expanduser())
        elif option in _CHOICES and value is not None:
            choose(_CHOICES[option], value, option)
        elif (command, option) in _OWN_CHOICES and value is not None:
            choose(_OWN_CHOICES[command, option], value.lower(), option)
        elif option == "keep" and value is not None:
            reasons_named(value)
        elif option == "langs" and value:
            parse_direction(value)
        elif (command, option) in _MODEL_OPTIONS and str(value).startswith((".", "~")):
            options[option] = folder / Path(value).expanduser()
    if command in ("align", "clean"):
        # A recipe says all that it wants: a key that is taken out goes back to its default.
        options.setdefault("reset", True)
    if command == "train-mt":
        system_for(
            *(options.get(key, model.model_fields[key].default) for key in ("system", "topic_token", "granularity"))
        )
    return Step(command, options, workdir)


def _existing(paths: list[Path], command: str) -> list[Path]:
    return [path if command in _FOLDER_COMMANDS and path.is_dir() else require_file(path) for path in paths]


def _matching(folder: Path, pattern: Path) -> list[Path]:
    if "*" not in str(pattern) or (folder / pattern).exists():
        return [folder / pattern]
    if matches := sorted(glob(str(pattern), root_dir=folder)):  # noqa: PTH207 (Path.glob takes hidden files too)
        return [folder / match for match in matches]
    raise UsageError(f"No file in {folder.resolve()} matches {pattern}. --data names the folder of the recipe's files.")


def _settings(content: Any, known: Iterable[str], where: str) -> dict[str, Any]:
    """Keys may be spelled with hyphens, as on the command line, or with underscores."""
    if not isinstance(content, dict):
        raise UsageError(f"Expected `key: value` lines in {where}.")
    spellings = {key.replace("_", "-"): key for key in known}
    settings = {}
    for key, value in content.items():
        spelling = str(key).lower().replace("_", "-")
        if spelling not in spellings:
            close = difflib.get_close_matches(spelling, spellings, n=1)
            hint = f"Did you mean {spellings[close[0]]}?" if close else f"Keys are: {', '.join(spellings.values())}."
            raise UsageError(f"Unknown key '{key}' in {where}. {hint}")
        if spellings[spelling] in settings:
            raise UsageError(f"The key '{key}' stands twice in {where}.")
        settings[spellings[spelling]] = value
    return settings


def _check_model_names(steps: list[Step]) -> None:
    identities = [
        (
            step.workdir,
            step.options.get("name")
            or (
                step.options.get("langs"),
                step.options.get("system", "side-constraints"),
                step.options.get("level", "section"),
                step.options.get("topic_token", False),
                step.options.get("granularity", "tree"),
            ),
        )
        for step in steps
        if step.command == "train-mt"
    ]
    if len(set(identities)) < len(identities):
        raise UsageError("Two train-mt entries would write the same model. Give each its own name.")
