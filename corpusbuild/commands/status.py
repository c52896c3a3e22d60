"""What a work directory holds, and what to run next."""

from dataclasses import dataclass

from corpusbuild.commands.settings import StatusSettings
from corpusbuild.core.settings import command
from corpusbuild.runtime.runner import unfinished_command
from corpusbuild.runtime.states import StageStatus, kind_of, stage_states
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class Status:
    stages: list[StageStatus]
    next_command: str | None


@command(StatusSettings)
def status(settings: StatusSettings) -> Status:
    """Every stage's state and counts. Changes no result."""
    stages = stage_states(workdir := Workdir(settings.workdir))
    return Status(stages, _next_command(workdir, stages))


def _next_command(workdir: Workdir, stages: list[StageStatus]) -> str | None:
    for stage in stages:
        if stage.state in ("damaged", "stale", "unfinished"):
            return stage.command
        if unfinished := unfinished_command(workdir, stage.stage):
            return unfinished
    kinds = [kind_of(stage.stage) for stage in stages]
    if "parallel" not in kinds:
        return "align" if kinds.count("extract") >= 2 else "extract --dump FILE"
    if "models" not in kinds:
        systems = {"topics": "", "discourse": " --system rst-att", "paragraphs": " --system para2para"}
        return next((f"train-mt{option}" for kind, option in systems.items() if kind in kinds), "topics")
    return "evaluate" if kinds.count("evaluations") < kinds.count("models") else None
