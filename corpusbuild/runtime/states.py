"""The state of each stage in a work directory."""

from dataclasses import dataclass, field
from typing import Literal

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
    "scores": "evaluate",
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


def stage_states(workdir: Workdir) -> list[StageStatus]:
    """In the order of the flow."""
    stages = [_finished(workdir, manifest) for name in workdir.stages() if (manifest := workdir.manifest(name))]
    finished = {stage.stage for stage in stages}
    for lock in (workdir / ".locks").rglob("*.lock"):
        name = lock.relative_to(workdir / ".locks").as_posix().removesuffix(".lock")
        if name not in finished and workdir.staging_path(name).exists():
            command = unfinished_command(workdir, name) or _COMMANDS[kind_of(name)]
            stages.append(StageStatus(name, "unfinished", "running, or interrupted", command, None))
    return sorted(stages, key=lambda stage: (list(_COMMANDS).index(kind_of(stage.stage)), stage.stage))


def kind_of(stage: str) -> str:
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
