"""The state of each stage. `status`, `run` and the report's marks all ask here, so they cannot disagree."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.planning.differences import difference, missing_file
from corpusbuild.planning.entries import Wanted, wanted_entries
from corpusbuild.runtime.runner import StageResult, is_unfinished, unfinished_stages
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.graph import STAGE_KINDS, kind_of
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir

State = Literal["done", "partial", "stale", "damaged", "unfinished"]


@dataclass(frozen=True, repr=False)
class StageStatus(Shown):
    stage: str
    state: State
    reason: str
    # The command that builds it with its own settings. It is empty if none can, and `reason` then says why.
    command: str
    # None while the stage has never finished.
    result: StageResult | None
    # Files in its folders that it did not write. No command reads them, but other tools would.
    strays: list[str] = field(default_factory=list)

    def view(self) -> View:
        return View("", ("stage", "state", "why"), [(self.stage, self.state, self.reason)])


class Due(NamedTuple):
    """A stage that can be built now, and needs to be."""

    stage: str
    reason: str
    # None for a corpus that is made of imported rows as they are.
    wanted: Wanted | None


@dataclass(frozen=True)
class Plan:
    """Both lists are in the order of the flow."""

    stages: list[StageStatus]
    due: list[Due]


def plan(workdir: Workdir) -> Plan:
    asked_by: dict[str, list[Wanted]] = {stage: [] for stage in [*workdir.stages(), *unfinished_stages(workdir)]}
    asked_by |= {f"parallel/{scope}": [] for scope in workdir.scopes("imported")}
    entries = wanted_entries(Config(workdir))
    for wanted in entries:
        for stage in wanted.stages:
            asked_by.setdefault(stage, []).append(wanted)
    # Models keep the order of their entries, in which a base comes before what was trained from it.
    models = [stage for wanted in entries for stage in wanted.stages if kind_of(stage) == "models"]

    def place(stage: str) -> tuple[int, int, str]:
        return list(STAGE_KINDS).index(kind_of(stage)), models.index(stage) if stage in models else len(models), stage

    examined = [_examine(workdir, stage, asked_by[stage]) for stage in sorted(asked_by, key=place)]
    return Plan([status for status, _ in examined], [item for _, due in examined for item in due])


def _examine(workdir: Workdir, stage: str, entries: list[Wanted]) -> tuple[StageStatus, list[Due]]:
    manifest = workdir.manifest(stage)
    is_linked = (
        not entries and kind_of(stage) == "parallel" and stage.replace("parallel", "imported") in workdir.stages()
    )
    owners: list[Wanted | None] = [None] if is_linked else list(entries)
    state, reason = _state(workdir, stage, manifest)
    is_behind = state in ("damaged", "unfinished") or bool(manifest and workdir.changed_input(manifest))
    due = []
    obstacle = "" if owners else "config.yaml has no entry for it"
    for wanted in owners:
        try:
            differs = manifest and difference(workdir, wanted.settings if wanted else None, manifest)
        except CorpusbuildError as error:
            state = "stale"
            reason = ""
            obstacle = str(error).rstrip(".")
            continue
        if differs and state != "damaged":
            state = "stale"
            reason = differs
        is_import = bool(manifest and wanted and wanted.section == "import")
        is_interrupted = is_unfinished(workdir, stage) or bool(wanted and wanted.pending_options)
        if differs or is_interrupted or (is_behind and not is_import):
            reason = reason or "a later command is running, or was interrupted"
            if found := wanted and _obstacle(workdir, wanted):
                obstacle = found
            else:
                due.append(Due(stage, differs or reason, wanted))
    if obstacle and not due and state not in ("done", "partial"):
        reason = "; ".join(filter(None, [reason, obstacle]))
    command = workdir.rebuilding_command(manifest) if manifest else "run"
    result = StageResult.of(workdir, manifest, up_to_date=state in ("done", "partial")) if manifest else None
    strays = workdir.strays(manifest) if manifest else []
    return StageStatus(stage, state, reason, command if due or not obstacle else "", result, strays), due


def _state(workdir: Workdir, stage: str, manifest: Manifest | None) -> tuple[State, str]:
    """Return the state as far as the manifests alone tell it."""
    if manifest is None:
        return "unfinished", "running, or interrupted" if workdir.staging_path(stage).exists() else "not built yet"
    if damaged := workdir.damaged_file(manifest):
        return "damaged", f"{damaged} is missing or changed"
    if changed := workdir.outdated_input(manifest):
        return "stale", f"{changed} has changed"
    return ("done", "") if manifest.complete else ("partial", "an input was cut short")


def _obstacle(workdir: Workdir, wanted: Wanted) -> str | None:
    """Say why an entry cannot be built without the user."""
    if missing := missing_file(wanted.settings):
        return f"it cannot be built again without {missing}"
    output = workdir.manifest(wanted.stages[0]) if wanted.entry.get("translations") else None
    if output and workdir.changed_input(output) and not difference(workdir, wanted.settings, output):
        return "its file of translations is of the earlier corpus, so score a new one"
    return None
