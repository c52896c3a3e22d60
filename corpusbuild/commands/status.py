"""What a work directory holds, and what to run next."""

from dataclasses import dataclass, field
from typing import Literal

from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, checked
from corpusbuild.runtime.runner import StageResult, unfinished_command
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir

# Each kind of stage, in the order of the flow, with the command that makes it.
_COMMANDS = {
    "humans": "extract",
    "partners": "extract",
    "extract": "extract",
    "pairs": "pair",
    "alignments": "align",
    "imported": "import",
    "equivalences": "clean",
    "parallel": "align",
    "monolingual": "import",
    "topics": "topics",
    "parsers": "train-rst",
    "paragraphs": "discourse",
    "discourse": "discourse",
    "models": "train-mt",
    "translations": "translate",
    "evaluations": "evaluate",
    "contrastive": "contrastive",
}

State = Literal["done", "partial", "stale", "damaged", "unfinished"]


@dataclass(frozen=True)
class StageStatus:
    stage: str
    state: State
    reason: str
    command: str
    # None while the stage has never finished.
    result: StageResult | None
    # Files in its folders that it did not write. No command reads them, but other tools would.
    strays: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Status:
    stages: list[StageStatus]
    next_command: str | None


@checked
def status(*, workdir: PathLike = DEFAULT_WORKDIR) -> Status:
    """Every stage's state and counts. Changes no result."""
    directory = Workdir(workdir)
    stages = [_finished(directory, manifest) for name in directory.stages() if (manifest := directory.manifest(name))]
    finished = {stage.stage for stage in stages}
    for lock in (directory / ".locks").rglob("*.lock"):
        name = lock.relative_to(directory / ".locks").as_posix().removesuffix(".lock")
        if name not in finished and directory.staging_path(name).exists():
            command = unfinished_command(directory, name) or _COMMANDS[_kind(name)]
            stages.append(StageStatus(name, "unfinished", "running, or interrupted", command, None))
    stages.sort(key=lambda stage: (list(_COMMANDS).index(_kind(stage.stage)), stage.stage))
    return Status(stages, _next_command(directory, stages))


def _kind(stage: str) -> str:
    return stage.partition("/")[0]


def _finished(workdir: Workdir, manifest: Manifest) -> StageStatus:
    state: State = "done"
    reason = ""
    if damaged := workdir.damaged_file(manifest):
        state, reason = "damaged", f"{damaged} is missing or changed"
    elif changed := workdir.outdated_input(manifest):
        state, reason = "stale", f"{changed} has changed"
    elif not manifest.complete:
        state, reason = "partial", "an input was cut short"
    elif command := unfinished_command(workdir, manifest.stage):
        reason = f"a later {command} is running, or was interrupted"
    result = StageResult.of(workdir, manifest, up_to_date=state in ("done", "partial"))
    return StageStatus(manifest.stage, state, reason, manifest.command, result, workdir.strays(manifest))


def _next_command(workdir: Workdir, stages: list[StageStatus]) -> str | None:
    for stage in stages:
        if stage.state in ("damaged", "stale", "unfinished"):
            return stage.command
        if command := unfinished_command(workdir, stage.stage):
            return command
    kinds = [_kind(stage.stage) for stage in stages]
    if "parallel" not in kinds:
        return "align" if kinds.count("extract") >= 2 else "extract --dump FILE"
    if "models" not in kinds:
        systems = {"topics": "", "discourse": " --system rst-att", "paragraphs": " --system para2para"}
        return next((f"train-mt{option}" for kind, option in systems.items() if kind in kinds), "topics")
    return "evaluate" if kinds.count("evaluations") < kinds.count("models") else None
