"""Types and checks shared by the options of the public functions."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Ge, Gt, Interval

from corpusbuild.core.errors import UsageError

DEFAULT_WORKDIR = "corpus"

PathLike = str | Path
Paths = PathLike | Sequence[PathLike]
# From Python, a file's lines may be given in its place.
PathOrLines = PathLike | list[str]
Positive = Annotated[int, Gt(0)]
PositiveFloat = Annotated[float, Gt(0)]
Count = Annotated[int, Ge(0)]
Seed = Annotated[int, Interval(ge=0, lt=2**31)]
Share = Annotated[float, Interval(ge=0, le=1)]
ShareBelowOne = Annotated[float, Interval(ge=0, lt=1)]
Split = Literal["train", "validation", "test"]
Script = Literal["simplified", "traditional", "original"]
Level = Literal["section", "document"]
Precision = Literal["auto", "fp32", "bf16", "fp16"]
DocumentFormat = Literal["auto", "plain", "markdown", "wikitext"]
Cuts = Literal["auto", "texttiling", "fixed"]
Optimiser = Literal["adamw", "muon"]
Granularity = Literal["tree", "six-levels", "three-levels", "equal-division", "random-tree"]
Form = Literal["gated", "joined"]

SPLITS: tuple[Split, ...] = ("train", "validation", "test")

R = TypeVar("R")


def listed(values: str | Sequence[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def path_list(paths: Paths) -> list[Path]:
    return list(
        dict.fromkeys(Path(path).expanduser() for path in ([paths] if isinstance(paths, str | Path) else paths))
    )


def require_folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+-]{0,99}", name):
        raise UsageError(f"'{name}' cannot name a folder. Give --name letters, digits, dots and hyphens.")
    return name


def as_folder_name(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", text).lstrip(".+-")[:100] or "unnamed"


def check_output(output: PathLike | None, file: PathOrLines | None) -> None:
    if output is not None and isinstance(file, PathLike) and Path(output).resolve() == Path(file).resolve():
        raise UsageError(f"The result would overwrite {file}. Give another --output.")
    if output is not None and Path(output).is_dir():
        raise UsageError(f"{output} is a folder. --output takes a file.")


def require_choice(choices: Collection[str], name: str, option: str) -> str:
    if name not in list(choices):
        raise UsageError(f"Unknown {option} '{name}'. Choose from: {', '.join(choices)}.")
    return name


def choose(table: Mapping[str, R], name: str, option: str) -> R:
    return table[require_choice(table, name, option)]


def describe_problem(problem: Mapping[str, Any]) -> str:
    option = problem["loc"][0] if problem["loc"] else "the settings"
    if problem["type"] == "missing":
        return f"{option} is missing."
    return f"{option} cannot be {problem['input']!r}: {problem['msg'][0].lower()}{problem['msg'][1:]}."
