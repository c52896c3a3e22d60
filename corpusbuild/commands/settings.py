"""The options of the commands that join stages."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated

from corpusbuild.alignment.settings import ArticleAlignerSettings, VerifyOption
from corpusbuild.cleaning.settings import CleaningSettings, FilterSettings
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import PathLike, Positive
from corpusbuild.core.settings import Option, ReplaceOption, Settings, WithLangs, WithScheduler, WithWorkers
from corpusbuild.neural.settings import WithDevice
from corpusbuild.wiki.settings import PairSettings

if TYPE_CHECKING:
    from corpusbuild.evaluation.evaluate import Evaluation
    from corpusbuild.runtime.runner import StageResult

    OnResult = Callable[[StageResult | Evaluation], None]
else:
    OnResult = Callable

ResetOption = Annotated[bool, Option("Give other options their defaults, not the last run's values.", key="never")]


class AlignSettings(FilterSettings, ArticleAlignerSettings, PairSettings, WithWorkers, WithDevice):
    """Build the aligned, cleaned and split corpus. Options are remembered."""

    remembers = True

    reset: ResetOption = False
    replace: ReplaceOption = False

    def check(self) -> None:
        super().check()
        if self.relearn and self.lexicon:
            raise UsageError("Give --lexicon or --relearn, not both.")


class CleanSettings(CleaningSettings, WithWorkers, WithLangs, WithDevice):
    """Filter an aligned or imported corpus anew, losing nothing. Options are remembered."""

    remembers = True

    verify: VerifyOption = False
    model: Annotated[PathLike | None, Option("The encoder for --verify.", "MODEL", "LaBSE", path="model")] = None
    reset: ResetOption = False


class DemoSettings(Settings):
    """Run the whole flow on the bundled sample dumps."""

    base: Annotated[PathLike | None, Option("`tiny` needs no download.", "MODEL", "google-t5/t5-small")] = None
    max_steps: Annotated[Positive | None, Option("Training steps at most.")] = None
    on_result: OnResult | None = None


class RunSettings(WithScheduler, kw_only=False):
    """Run a recipe, skipping what is up to date."""

    recipe: Annotated[PathLike, Option("A YAML file, or a bundled recipe's name.")]
    _: KW_ONLY
    data: Annotated[
        PathLike | None, Option("Where the recipe's files are.", "DIR", "beside it; for a paper's, here")
    ] = None
    workdir: Annotated[PathLike | None, Option("Replaces the recipe's.", "DIR")] = None  # type: ignore[assignment]
    on_result: OnResult | None = None


class StatusSettings(Settings):
    """Show what is done, and what to run next."""
