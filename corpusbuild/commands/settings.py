"""The options of the commands that join stages."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, Literal

from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.cleaning.settings import CleaningSettings, FilterSettings
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, Positive, Split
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
    """Align the articles' sentences, filter them, and split them into a corpus."""

    def check(self) -> None:
        super().check()
        if self.relearn and self.lexicon:
            raise UsageError("Give --lexicon or --relearn, not both.")


class CleanSettings(CleaningSettings, WithWorkers, RememberedSettings):
    """Filter a corpus again with other settings or corrections."""


class DemoSettings(Settings):
    """Run the whole flow on the bundled sample dumps."""

    base: Annotated[
        PathLike | None,
        Option(
            "The model to fine-tune. `tiny` is trained from scratch, and needs no download.",
            "MODEL",
            "google-t5/t5-small",
        ),
    ] = None
    max_steps: Annotated[Positive | None, Option("The most training steps to take.")] = None
    on_result: OnResult | None = None


class RunSettings(WithScheduler, kw_only=False):
    """Run a recipe. Without one, rebuild whatever is out of date."""

    recipe: Annotated[PathLike | None, Option("A recipe file in YAML, or the name of a bundled recipe.")] = None
    _: KW_ONLY
    data: Annotated[
        PathLike | None,
        Option(
            "The folder that holds the recipe's input files.",
            "DIR",
            "the recipe's own folder, or for a paper's recipe the current one",
        ),
    ] = None
    workdir: Annotated[
        PathLike | None, Option("The work directory, in place of the one that the recipe names.", "DIR")
    ] = None  # type: ignore[assignment]
    on_result: OnResult | None = None


class StatusSettings(Settings):
    """Show what is done, and what to run next."""


class LoadCorpusSettings(Settings, kw_only=False):
    workdir: PathLike = DEFAULT_WORKDIR
    _: KW_ONLY
    langs: str | None = None
    split: Split | None = None
    unit: Literal["passages", "documents"] = "passages"
    format: Literal["arrow", "pandas", "datasets"] = "arrow"
