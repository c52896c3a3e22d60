"""The options of the commands that join stages."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated

from corpusbuild.alignment.settings import ArticleAlignerSettings, VerifyOption
from corpusbuild.cleaning.settings import CleaningSettings, FilterSettings
from corpusbuild.core.options import (
    DEFAULT_WORKDIR,
    PathLike,
    Positive,
)
from corpusbuild.core.settings import (
    LangsOption,
    Option,
    ReplaceOption,
    SchedulerOption,
    Settings,
    WorkdirOption,
    WorkersOption,
)
from corpusbuild.wiki.settings import PairSettings

if TYPE_CHECKING:
    from corpusbuild.evaluation.evaluate import Evaluation
    from corpusbuild.runtime.runner import StageResult

    OnResult = Callable[[StageResult | Evaluation], None]
else:
    OnResult = Callable

ResetOption = Annotated[bool, Option("Give other options their defaults, not the last run's values.", key="never")]


@dataclass(frozen=True, kw_only=True)
class AlignSettings(FilterSettings, ArticleAlignerSettings, PairSettings):
    """Build the aligned, cleaned and split corpus. Options are remembered."""

    remembers = True

    reset: ResetOption = False
    replace: ReplaceOption = False
    workers: WorkersOption = None
    scheduler: SchedulerOption = None


@dataclass(frozen=True, kw_only=True)
class CleanSettings(CleaningSettings):
    """Filter an aligned or imported corpus anew, losing nothing. Options are remembered."""

    remembers = True

    verify: VerifyOption = False
    model: Annotated[PathLike | None, Option("The encoder for --verify.", "MODEL", "LaBSE", path="model")] = None
    reset: ResetOption = False
    langs: LangsOption = None
    workers: WorkersOption = None
    scheduler: SchedulerOption = None
    workdir: WorkdirOption = DEFAULT_WORKDIR


@dataclass(frozen=True, kw_only=True)
class DemoSettings(Settings):
    """Run the whole flow on the bundled sample dumps."""

    base: Annotated[PathLike | None, Option("`tiny` needs no download.", "MODEL", "google-t5/t5-small")] = None
    max_steps: Annotated[Positive | None, Option("Training steps at most.")] = None
    workdir: WorkdirOption = DEFAULT_WORKDIR
    on_result: OnResult | None = None


@dataclass(frozen=True)
class RunSettings(Settings):
    """Run a recipe, skipping what is up to date."""

    recipe: Annotated[PathLike, Option("A YAML file, or a bundled recipe's name.")]
    _: KW_ONLY
    data: Annotated[
        PathLike | None, Option("Where the recipe's files are.", "DIR", "beside it; for a paper's, here")
    ] = None
    scheduler: SchedulerOption = None
    workdir: Annotated[PathLike | None, Option("The work directory.", "DIR", "the recipe's, else corpus")] = None
    on_result: OnResult | None = None


@dataclass(frozen=True, kw_only=True)
class StatusSettings(Settings):
    """Show what is done, and what to run next."""

    workdir: WorkdirOption = DEFAULT_WORKDIR
