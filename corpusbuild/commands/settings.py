"""The options of the commands that join stages."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated

from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.cleaning.settings import CleaningSettings, FilterSettings
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import PathLike, Positive
from corpusbuild.core.settings import (
    Option,
    RememberedSettings,
    Settings,
    WithScheduler,
    WithWorkers,
)
from corpusbuild.wiki.settings import PairSettings

if TYPE_CHECKING:
    from corpusbuild.evaluation.evaluate import Evaluation
    from corpusbuild.runtime.runner import StageResult

    OnResult = Callable[[StageResult | Evaluation], None]
else:
    OnResult = Callable


class AlignSettings(FilterSettings, ArticleAlignerSettings, PairSettings, WithWorkers, RememberedSettings):
    """Build the aligned, cleaned and split corpus."""

    def check(self) -> None:
        super().check()
        if self.relearn and self.lexicon:
            raise UsageError("Give --lexicon or --relearn, not both.")


class CleanSettings(CleaningSettings, WithWorkers, RememberedSettings):
    """Filter an aligned or imported corpus anew, losing nothing."""


class DemoSettings(Settings):
    """Run the whole flow on the bundled sample dumps."""

    base: Annotated[PathLike | None, Option("`tiny` needs no download.", "MODEL", "google-t5/t5-small")] = None
    max_steps: Annotated[Positive | None, Option("Training steps at most.")] = None
    on_result: OnResult | None = None


class RunSettings(WithScheduler, kw_only=False):
    """Run a recipe; or, without one, bring the work directory up to date with its config.yaml."""

    recipe: Annotated[PathLike | None, Option("A YAML file, or a bundled recipe's name.")] = None
    _: KW_ONLY
    data: Annotated[
        PathLike | None, Option("Where the recipe's files are.", "DIR", "beside it; for a paper's, here")
    ] = None
    workdir: Annotated[PathLike | None, Option("Replaces the recipe's.", "DIR")] = None  # type: ignore[assignment]
    on_result: OnResult | None = None


class StatusSettings(Settings):
    """Show what is done, and what to run next."""
