"""What a work directory holds, and what to run next."""

from dataclasses import dataclass

from corpusbuild.commands.settings import StatusSettings
from corpusbuild.core.display import Shown, View
from corpusbuild.planning.states import StageStatus, plan
from corpusbuild.runtime.command import command
from corpusbuild.workspace.direction import direction_between
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True, repr=False)
class Status(Shown):
    stages: list[StageStatus]
    next_command: str | None

    def view(self) -> View:
        rows = [(stage.stage, stage.state, stage.reason) for stage in self.stages]
        note = f"Next: corpusbuild {self.next_command}" if self.next_command else ""
        return View("", ("stage", "state", "why"), rows, note)


@command(StatusSettings, only_reads=True)
def status(settings: StatusSettings) -> Status:
    """Return every stage's state and counts. It changes no result."""
    workdir = Workdir(settings.workdir)
    planned = plan(workdir)
    return Status(planned.stages, "run" if planned.due else _next_step(workdir))


def _next_step(workdir: Workdir) -> str | None:
    """Return the first command of the flow that has not been run."""
    corpora = workdir.scopes("parallel")
    languages = workdir.scopes("extract")
    if not corpora:
        if len(languages) < 2:
            return "extract --dump FILE"
        return "align" if direction_between(languages) else f"align --langs {languages[0]}-{languages[1]}"
    if models := workdir.scopes("models"):
        scored = {scope.partition("/")[0] for scope in workdir.scopes("evaluations")}
        return next((f"evaluate --model {name}" for name in models if name not in scored), None)
    for kind, system in (("topics", ""), ("discourse", " --system rst-att"), ("paragraphs", " --system para2para")):
        if scopes := workdir.scopes(kind):
            langs = scopes[0].partition("/")[0]
            return f"train-mt{system}" + ("" if corpora == [langs] else f" --langs {langs}")
    return "topics" if len(corpora) == 1 else f"topics --langs {corpora[0]}"
