"""A command's arguments and flags, as its settings declare them."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import typer

from corpusbuild.core.settings import Option, Settings
from corpusbuild.neural.settings import FromPreset

RUNNING_OPTIONS = ("device", "precision", "batch_tokens", "compile", "workers", "scheduler", "workdir")
_LAST = ("seed", "reset", *RUNNING_OPTIONS)


@dataclass(frozen=True)
class Flag:
    name: str
    # None for an argument.
    spelling: str | None
    type: type
    repeats: bool
    is_required: bool
    metavar: str | None
    help: str
    shown_default: str | None

    @classmethod
    def of(cls, parameter: inspect.Parameter, option: Option, default: Any) -> "Flag":
        name = parameter.name
        members = list(_members(parameter.annotation))
        kind = next(kind for kind in (bool, float, str, int) if kind in members or (kind is str and int not in members))
        choices = option.choices or [member for member in members if isinstance(member, str)]
        is_argument = parameter.kind is not parameter.KEYWORD_ONLY and not option.flag
        repeats = Sequence in members
        spelling = option.flag or f"--{name.replace('_', '-')}"
        if kind is bool and parameter.default is not False and not option.flag:
            spelling += f"/--no-{spelling[2:]}"
        usual = name.upper() if is_argument else {int: "N", float: "NUMBER", str: "TEXT"}.get(kind)
        is_shown = kind is not bool and isinstance(default, str | int | float)
        return cls(
            name=name,
            spelling=None if is_argument else spelling,
            type=kind,
            repeats=repeats,
            is_required=parameter.default is parameter.empty,
            metavar=option.metavar or "|".join(choices) or usual,
            help=option.help,
            shown_default=option.otherwise
            or (str(default) if is_shown else "the preset's" if isinstance(option, FromPreset) else None),
        )

    @property
    def usage(self) -> str:
        if self.spelling:
            return " ".join(filter(None, [self.spelling, self.metavar]))
        return (f"{self.metavar}" if self.is_required else f"[{self.metavar}]") + "..." * self.repeats

    @property
    def description(self) -> str:
        sentences = [self.help]
        if self.spelling:
            sentences += ["It can be repeated."] * self.repeats + ["It is required."] * self.is_required
        return " ".join([*sentences, *[f"Default: {self.shown_default}."] * bool(self.shown_default)])

    def parameter(self) -> inspect.Parameter:
        """Return the parameter as typer takes it. What the user leaves out is None: the function has the defaults."""
        declared = typer.Option(self.spelling) if self.spelling else typer.Argument(metavar=self.metavar)
        kind: Any = list[str] if self.repeats else self.type
        default = inspect.Parameter.empty if self.is_required else None
        return inspect.Parameter(
            self.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, declared]
        )


def flags_of(settings: type[Settings]) -> list[Flag]:
    options = settings.options()
    defaults = {spec.name: spec.default for spec in fields(settings)}
    parameters = settings.signature().parameters

    def place(flag: Flag) -> tuple[bool, int, bool]:
        last = _LAST.index(flag.name) if flag.name in _LAST and flag.spelling else -1
        return flag.spelling is not None, last, isinstance(options[flag.name], FromPreset)

    return sorted((Flag.of(parameters[name], option, defaults[name]) for name, option in options.items()), key=place)


def _members(annotation: Any) -> Iterator[Any]:
    """Yield the types of a union, and the values of its literals."""
    origin = get_origin(annotation)
    if origin is Annotated:
        yield from _members(get_args(annotation)[0])
    elif origin in (Union, UnionType, Literal):
        yield from (member for argument in get_args(annotation) for member in _members(argument))
    elif annotation is not NoneType:
        yield origin or annotation
