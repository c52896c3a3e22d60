"""Types and checks shared by the options of the public functions."""

import functools
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, ParamSpec, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import ErrorDetails

from corpusbuild.core.errors import UsageError

DEFAULT_WORKDIR = "corpus"

PathLike = str | Path
Paths = PathLike | Sequence[PathLike]
Positive = Annotated[int, Field(gt=0)]
Count = Annotated[int, Field(ge=0)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]
Share = Annotated[float, Field(ge=0, le=1)]
Split = Literal["train", "validation", "test"]
Script = Literal["simplified", "traditional", "original"]
Level = Literal["section", "document"]
Precision = Literal["auto", "fp32", "bf16", "fp16"]
DocumentFormat = Literal["auto", "plain", "markdown", "wikitext"]
Cuts = Literal["auto", "texttiling", "fixed"]
Granularity = Literal["tree", "six-levels", "three-levels", "equal-division"]

SPLITS: tuple[Split, ...] = ("train", "validation", "test")

P = ParamSpec("P")
R = TypeVar("R")


def path_list(paths: Paths) -> list[Path]:
    listed = [paths] if isinstance(paths, str | Path) else paths
    return list(dict.fromkeys(Path(path).expanduser() for path in listed))


def require_folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+-]{0,99}", name):
        raise UsageError(f"'{name}' cannot name a folder. Give --name letters, digits, dots and hyphens.")
    return name


def as_folder_name(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", text).lstrip(".+-")[:100] or "unnamed"


def check_output(output: PathLike | None, file: PathLike | None) -> None:
    if output is not None and file is not None and Path(output).resolve() == Path(file).resolve():
        raise UsageError(f"The result would overwrite {file}. Give another --output.")
    if output is not None and Path(output).is_dir():
        raise UsageError(f"{output} is a folder. --output takes a file.")


def choose(table: Mapping[str, R], name: str, option: str) -> R:
    if name not in table:
        raise UsageError(f"Unknown {option} '{name}'. Choose from: {', '.join(table)}.")
    return table[name]


def options_model(function: Callable[..., Any], without: Sequence[str] = ()) -> type[BaseModel]:
    """The function's signature as a model, so that recipes and calls accept exactly the same options."""
    fields: dict[str, Any] = {
        name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(function).parameters.items()
        if name not in without
    }
    return create_model(function.__name__, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Check the arguments against the annotations before any work starts."""
    signature, model = inspect.signature(function), options_model(function)

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            options = model.model_validate(signature.bind(*args, **kwargs).arguments)
        except ValidationError as error:
            raise UsageError(describe_problem(error.errors()[0])) from None
        call_with: Callable[..., R] = function
        return call_with(**dict(options))

    return call


def describe_problem(problem: ErrorDetails) -> str:
    option = problem["loc"][0] if problem["loc"] else "the settings"
    if problem["type"] == "missing":
        return f"{option} is missing."
    return f"{option} cannot be {problem['input']!r}: {problem['msg'][0].lower()}{problem['msg'][1:]}."
