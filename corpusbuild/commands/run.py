"""Runs a recipe, or brings a work directory up to date with its config.yaml."""

import logging
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpusbuild.commands.corpus_stages import build_imported_corpus
from corpusbuild.commands.extractions import run_extractions, with_dumps_merged, with_partners
from corpusbuild.commands.recipe import Step, load_recipe, rest_of_config
from corpusbuild.commands.settings import OnResult, RunSettings
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import DEFAULT_WORKDIR
from corpusbuild.evaluation.comparison import Comparison
from corpusbuild.evaluation.contrastive import ContrastiveResult
from corpusbuild.evaluation.evaluate import Evaluation
from corpusbuild.planning.entries import Wanted
from corpusbuild.planning.states import Due, Plan, plan
from corpusbuild.runtime.cluster import Cluster, current_cluster, using
from corpusbuild.runtime.command import command, open_workdir
from corpusbuild.runtime.launch import is_launched, is_main_process
from corpusbuild.runtime.runner import StageResult
from corpusbuild.runtime.summary import kept_totals
from corpusbuild.workspace.config import Change, Config
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.graph import scope_of, scope_options
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class RunResult(Shown):
    workdir: Path
    stages: list[StageResult] = field(default_factory=list)
    evaluations: list[Evaluation] = field(default_factory=list)
    contrastive: list[ContrastiveResult] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    reports: list[Path] = field(default_factory=list)

    def view(self) -> View:
        rows = [(stage.stage, "; ".join(kept_totals(stage.kept))) for stage in self.stages]
        rows += [(f"evaluations/{own.model}/{own.split}", f"{own.bleu:.1f} BLEU") for own in self.evaluations]
        return View(str(self.workdir), ("stage", "result"), rows + [("report", str(path)) for path in self.reports])


@command(RunSettings)
def run(settings: RunSettings) -> RunResult:
    """Run a YAML recipe, or a bundled one by name. Without one, rebuild whatever is stale in the work directory.

    `data` is the folder that its files are relative to. `scheduler` and `workdir` override the recipe's.
    `on_result` is given each stage's result and each evaluation as soon as it is there.
    """
    recipe = load_recipe(settings.recipe, settings.data) if settings.recipe else None
    workdir = Workdir(settings.workdir or (recipe and recipe.workdir) or DEFAULT_WORKDIR)
    with ExitStack() as context:
        if settings.workdir is None:
            open_workdir(context, workdir)
        recipe = recipe or rest_of_config(Config(workdir))
        if recipe.scheduler and not settings.scheduler:
            context.enter_context(using(Cluster.at(recipe.scheduler)))
        elif recipe.slurm and not settings.scheduler:
            context.enter_context(using(recipe.slurm.cluster(workdir / "slurm-logs")))
        runner = _Runner(workdir.root, settings.on_result)
        if not settings.recipe:
            runner.bring_up_to_date()
        return runner.run_steps(recipe.steps, recipe.as_written)


def run_steps(steps: list[Step], workdir: Path, on_result: OnResult | None) -> RunResult:
    return _Runner(workdir, on_result).run_steps(steps, as_written=False)


class _Runner:
    def __init__(self, root: Path, on_result: OnResult | None) -> None:
        self._workdir = Workdir(root)
        self._on_result = on_result
        self._results = RunResult(root)

    def run_steps(self, steps: list[Step], as_written: bool) -> RunResult:
        extracted = set()
        for step in steps:
            if not is_main_process() and step.command != "train-mt":
                continue
            if step.command != "extract":
                self._run_step(step)
            elif step.workdir not in extracted:
                extracted.add(step.workdir)
                self._extract([other for other in steps if other.workdir == step.workdir], as_written)
        return self._results

    def bring_up_to_date(self) -> None:
        """The plan is made again after each step, since a stage that comes out the same makes nothing else stale."""
        if is_launched():
            raise CorpusbuildError("Under `accelerate launch`, give `run` a recipe, such as the config.yaml itself.")
        first = plan(self._workdir)
        if not first.stages:
            command = self._workdir.command("extract --dump FILE")
            raise CorpusbuildError(f"{self._workdir.root} holds nothing yet. Give a recipe, or run {command} first.")
        self._announce(first)
        tried: list[Due] = []
        while due := [item for item in plan(self._workdir).due if item not in tried]:
            tried.append(due[0])
            wanted = due[0].wanted
            if wanted is None:
                langs = scope_of(due[0].stage)
                with changing_corpus(self._workdir, langs):
                    self._note(build_imported_corpus(self._workdir, parse_direction(langs)))
            elif wanted.section == "extract":
                entries = {str(item.wanted.entry): item.wanted for item in due if item.wanted}.values()
                self._rebuild_extractions([entry for entry in entries if entry.section == "extract"])
            else:
                self._rebuild(wanted)

    def _announce(self, planned: Plan) -> None:
        due = {item.stage: item.reason for item in planned.due}
        for stage, reason in due.items():
            log.info(f"To be built: {stage} ({reason}).")
        reached = set(due)
        for status in planned.stages:
            manifest = self._workdir.manifest(status.stage)
            inputs = {*manifest.input_stages, *manifest.input_files.get("base", ())} if manifest else set()
            if status.command and inputs & reached:
                reached.add(status.stage)
            elif not status.command and status.state not in ("done", "partial"):
                log.warning(f"{status.stage} stays {status.state}: {status.reason}.")
        if later := [status.stage for status in planned.stages if status.stage in reached - due.keys()]:
            log.info(f"After that, if their inputs have changed: {', '.join(later)}.")
        if not due:
            log.info("There is nothing to build.")

    def _rebuild(self, wanted: Wanted) -> None:
        # Where the command can find the entry by its scope, files that are gone but unchanged need not be named.
        is_built = all(map(self._workdir.manifest, wanted.stages))
        if wanted.scope and is_built and wanted.section not in ("import", "evaluate", "contrastive"):
            self._run_step(Step(wanted.section, scope_options(wanted.section, wanted.scope) | wanted.pending_options))
        else:
            self._run_step(Step(wanted.section, wanted.settings.given_options))
        self._remove_if_superseded(wanted)

    def _rebuild_extractions(self, entries: list[Wanted]) -> None:
        options = [wanted.settings.given_options | {"reset": True} for wanted in entries]
        self._note(run_extractions([_without_workdir(one) for one in options], self._workdir))
        for wanted in entries:
            self._remove_if_superseded(wanted)

    def _remove_if_superseded(self, wanted: Wanted) -> None:
        """An entry that was written by hand may leave its scope out. Its command has now written it in full."""
        config = Config(self._workdir)
        has_no_result = not any(map(self._workdir.manifest, wanted.stages)) and wanted.section != "contrastive"
        if wanted.entry in config.entries(wanted.section) and (has_no_result or not wanted.scope):
            config.write([Change(wanted.section, wanted.scope, None)])

    def _extract(self, steps: list[Step], as_written: bool) -> None:
        workdir = Workdir(self._workdir.root / steps[0].workdir)
        extractions = [step.options for step in steps if step.command == "extract"]
        if as_written:
            # One dump may be extracted for its people alone, and then another in its place.
            languages = [options.get("lang") for options in extractions]
            extractions = [{"replace": languages.count(options.get("lang")) > 1} | options for options in extractions]
        else:
            pairings = (step.options for step in steps if step.command in ("pair", "align"))
            links = [path for options in pairings for path in options.get("links") or ()]
            extractions = with_partners(with_dumps_merged(extractions), links, workdir)
        self._note(run_extractions(extractions, workdir))

    def _run_step(self, step: Step) -> None:
        root = self._workdir.root / step.workdir
        options = _without_workdir(step.options)
        if step.command.startswith("train-") and (cluster := current_cluster()):
            # Training takes long, and has no use for the workers.
            cluster.release()
        if options.get("output"):
            options["output"] = root / Path(options["output"]).expanduser()
        variants = [options]
        if step.command == "evaluate" and not any(map(options.get, ("model", "base", "translations"))):
            folders = [stage.folders[0] for stage in self._results.stages if stage.stage.startswith("models/")]
            trained = [folder.name for folder in folders if folder.parent == root / "models"]
            variants = [options | {"model": name} for name in trained or Workdir(root).scopes("models")] or variants
        for variant in variants:
            self._note(COMMANDS[step.command](**variant, workdir=root))

    def _note(self, outcome: Any) -> None:
        lists: dict[type, list[Any]] = {
            StageResult: self._results.stages,
            Evaluation: self._results.evaluations,
            ContrastiveResult: self._results.contrastive,
            Comparison: self._results.comparisons,
            Path: self._results.reports,
        }
        for result in outcome if isinstance(outcome, list) else [outcome]:
            next(found for kind, found in lists.items() if isinstance(result, kind)).append(result)
            if self._on_result and isinstance(result, StageResult | Evaluation):
                self._on_result(result)


def _without_workdir(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name != "workdir"}
