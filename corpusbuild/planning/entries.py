"""The entries of config.yaml, each with the stages that it asks for."""

from dataclasses import dataclass
from typing import Any

from corpusbuild.alignment.resources import scoring_resources
from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.cleaning.reasons import NOT_EQUIVALENT, reasons_named
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.errors import UsageError
from corpusbuild.core.recipe_keys import checked_keys
from corpusbuild.core.settings import Settings
from corpusbuild.discourse.settings import DiscourseSettings, TrainRstSettings
from corpusbuild.evaluation.settings import ContrastiveSettings, EvaluateSettings
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.topics.settings import TopicSettings
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.wiki.settings import ExtractSettings, PairSettings
from corpusbuild.workspace.config import Config, Entry
from corpusbuild.workspace.graph import RECIPE_KEYS, STAGE_KINDS, entry_scope
from corpusbuild.workspace.workdir import Workdir


class CleanEntry(CleaningSettings):
    """Cleaning has the aligner rate imported rows."""

    def resources(self, kind: str) -> dict[str, Any]:
        return scoring_resources(str(self.langs)) if kind == "equivalences" else {}

    def stage_kinds(self) -> list[str]:
        is_imported = Workdir(self.workdir).manifest_path(f"imported/{self.langs}").exists()
        is_rated = is_imported and NOT_EQUIVALENT not in reasons_named(self.keep)
        return ["equivalences", "parallel"] if is_rated else ["parallel"]


# In the order of the flow.
ENTRY_SETTINGS: tuple[type[Settings], ...] = (
    ExtractSettings,
    PairSettings,
    ArticleAlignerSettings,
    ImportSettings,
    CleanEntry,
    TopicSettings,
    TrainRstSettings,
    DiscourseSettings,
    TrainMtSettings,
    EvaluateSettings,
    ContrastiveSettings,
)


@dataclass(frozen=True)
class Wanted:
    entry: Entry
    settings: Settings
    stages: list[str]

    @property
    def section(self) -> str:
        return self.settings.section

    @property
    def scope(self) -> str | None:
        return entry_scope(self.section, self.entry)

    @property
    def pending_options(self) -> dict[str, bool]:
        """Return the options of an unfinished command that hold for that one time, such as `replace`."""
        options = self.settings.options()
        return {name: True for name in options if options[name].stored == "until done" and getattr(self.settings, name)}


def wanted_entries(config: Config) -> list[Wanted]:
    try:
        checked_keys(config.content, RECIPE_KEYS, "the file")
    except UsageError as error:
        raise UsageError(f"{config.path}: {error}") from None
    wanted = []
    for kind in ENTRY_SETTINGS:
        for entry in config.entries(kind.section):
            settings = config.settings(kind, entry)
            if scope := entry_scope(kind.section, entry):
                # This refuses a second entry of the same scope.
                config.entry(kind.section, scope)
            wanted.append(Wanted(entry, settings, _stages(config.workdir, settings, scope)))
    return wanted


def _stages(workdir: Workdir, settings: Settings, scope: str | None) -> list[str]:
    if isinstance(settings, ImportSettings):
        return [settings.stage(workdir)]
    kinds = settings.stage_kinds() or [name for name, kind in STAGE_KINDS.items() if kind.section == settings.section]
    if scope is None:
        return kinds[-1:]
    stages = [f"{kind}/{scope}" for kind in kinds]
    if isinstance(settings, ContrastiveSettings):
        return [stage for stage in workdir.stages("contrastive") if stage.startswith(f"{stages[0]}/")] or stages
    if isinstance(settings, EvaluateSettings) and settings.metric:
        computed = [scores.stage for scores in workdir.manifests("scores") if not scores.input_files]
        found = [stage for stage in computed if stage.startswith(f"scores/{scope}-")]
        return [*stages, *(found or [f"scores/{scope}"])]
    return stages
