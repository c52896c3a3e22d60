"""A command's settings are one frozen class. Its arguments, flags, recipe keys and stage keys all come from it."""

import functools
import inspect
from collections.abc import Collection, Mapping
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
)

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, Positive, Seed, describe_problem, require_choice

S = TypeVar("S", bound="Settings")


@dataclass(frozen=True, eq=False)
class Option:
    """Annotates a field that has a flag and a recipe key."""

    help: str
    metavar: str | None = None
    # What applies where the default is None.
    otherwise: str | None = None
    # Where it is not the field's name.
    flag: str | None = None
    choices: Collection[str] | None = None
    # What kind of path the value is, if any. A recipe's paths are relative to its folder.
    path: Literal["file", "files", "files or folders", "trees", "model"] | None = None
    # Options that only say where or how the work runs are never in config.yaml. One that is stored "until done"
    # stays there while its command is unfinished, so that `run` can finish it.
    stored: Literal["always", "until done", "never"] = "always"
    # The stored value is not carried over when a command changes one of these options.
    lapses_with: tuple[str, ...] = ()


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class _Frozen:
    def __init_subclass__(cls, kw_only: bool = True) -> None:
        dataclass(frozen=True, kw_only=kw_only)(cls)


class Settings(_Frozen):
    """A subclass is a dataclass. With `kw_only=False`, its fields before `KW_ONLY` are positional arguments."""

    # The section of config.yaml that holds these settings.
    section: ClassVar[str] = ""
    # Whether an option that is left out, or None, keeps the value that config.yaml has.
    remembers: ClassVar[bool] = False

    # The options that the caller named.
    given: frozenset[str] = field(default=frozenset(), init=False, repr=False, compare=False)
    workdir: Annotated[PathLike, Option("The work directory, which holds all results.", "DIR", stored="never")] = (
        DEFAULT_WORKDIR
    )

    def check(self) -> None:
        """Refuse options that do not go together. A recipe's are checked before its first step."""

    def resources(self, kind: str) -> dict[str, Any]:
        """Return what a stage of this kind depends on besides its options and inputs, such as the bundled weights."""
        return {}

    def stage_kinds(self) -> list[str] | None:
        """Return the kinds of stage that these settings build, if they are fewer than the section has."""
        return None

    @property
    def given_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.options() if name in self.given}

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        """Return the stored options that do not fit the newly given ones."""
        changed = {name for name, value in given.items() if value != stored.get(name)}
        return {name for name, option in cls.options().items() if changed.intersection(option.lapses_with)}

    @classmethod
    def options(cls) -> dict[str, Option]:
        annotated = {spec.name: get_args(spec.type)[-1] for spec in fields(cls) if get_origin(spec.type) is Annotated}
        return {name: option for name, option in annotated.items() if isinstance(option, Option)}

    @classmethod
    def signature(cls) -> inspect.Signature:
        parameters = []
        options = cls.options()
        for spec in filter(lambda spec: spec.init, fields(cls)):
            kind = inspect.Parameter.KEYWORD_ONLY if spec.kw_only else inspect.Parameter.POSITIONAL_OR_KEYWORD
            annotation: Any = spec.type
            default: Any = inspect.Parameter.empty if spec.default is MISSING else spec.default
            if option := options.get(spec.name):
                bare, *constraints, _ = get_args(annotation)
                annotation = Annotated[bare, *constraints] if constraints else bare
                if cls.remembers and option.stored == "always":
                    annotation = annotation | None
                    default = None
            parameters.append(inspect.Parameter(spec.name, kind, default=default, annotation=annotation))
        return inspect.Signature(sorted(parameters, key=lambda parameter: parameter.kind))

    @classmethod
    def validated(cls: type[S], arguments: Mapping[str, Any]) -> S:
        from pydantic import ValidationError

        from corpusbuild.core.files import require_utf8

        for value in arguments.values():
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, str | Path):
                    require_utf8(item)
        try:
            model = _model_of(cast(Any, cls)).model_validate(arguments)
        except ValidationError as error:
            raise UsageError(describe_problem(error.errors()[0])) from None
        values = {name: getattr(model, name) for name in arguments}
        if cls.remembers:
            values = {name: value for name, value in values.items() if value is not None}
        for name, option in cls.options().items():
            if option.choices and values.get(name) is not None:
                spellings = {choice.lower(): choice for choice in option.choices}
                values[name] = require_choice(option.choices, spellings.get(values[name].lower(), values[name]), name)
        settings = cls(**values)
        object.__setattr__(settings, "given", frozenset(values))
        settings.check()
        return settings


@functools.cache
def _model_of(settings: type[Settings]) -> Any:
    from pydantic import ConfigDict, create_model

    declared: dict[str, Any] = {
        name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in settings.signature().parameters.items()
    }
    return create_model(settings.__name__, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **declared)


class WithLangs(Settings):
    langs: Annotated[
        str | None, Option("The source and target languages, if the work directory allows several choices.", "XX-YY")
    ] = None


class WithScheduler(Settings):
    scheduler: Annotated[
        str | None, Option("The address of a Dask scheduler whose workers do the work.", "ADDRESS", stored="never")
    ] = None


class WithWorkers(WithScheduler):
    workers: Annotated[
        Positive | None, Option("The number of processes to use.", otherwise="one for each core", stored="never")
    ] = None


SeedOption = Annotated[Seed, Option("The seed for all random choices.")]
OutputOption = Annotated[PathLike | None, Option("Write here instead of standard output.", "FILE")]
ReplaceOption = Annotated[bool, Option("Discard the corpus that this language pair already has.", stored="until done")]


class RememberedSettings(Settings):
    """The settings of a command that changes only the options that it is given."""

    remembers = True

    reset: Annotated[
        bool,
        Option("Forget the options that earlier runs stored in config.yaml, and use the defaults.", stored="never"),
    ] = False
