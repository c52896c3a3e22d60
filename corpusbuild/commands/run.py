"""Runs a recipe."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from corpusbuild.commands.both_ways import extract_both_ways
from corpusbuild.commands.recipe import Step, load_recipe
from corpusbuild.commands.settings import OnResult, RunSettings
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.options import DEFAULT_WORKDIR
from corpusbuild.core.settings import command
from corpusbuild.evaluation.comparison import Comparison
from corpusbuild.evaluation.contrastive import ContrastiveResult
from corpusbuild.evaluation.evaluate import Evaluation
from corpusbuild.runtime.cluster import Cluster, current_cluster, using
from corpusbuild.runtime.launch import is_main_process
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class RunResult:
    workdir: Path
    stages: list[StageResult] = field(default_factory=list)
    evaluations: list[Evaluation] = field(default_factory=list)
    contrastive: list[ContrastiveResult] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    reports: list[Path] = field(default_factory=list)


@command(RunSettings)
def run(settings: RunSettings) -> RunResult:
    """Run a YAML recipe, or a bundled one by name, skipping what is up to date.

    `data` is the folder that its files are relative to. `scheduler` and `workdir` override the recipe's.
    `on_result` is given each stage's result and each evaluation as soon as it is there.
    """
    loaded = load_recipe(settings.recipe, settings.data)
    root, address = (
        Path(settings.workdir or loaded.workdir or DEFAULT_WORKDIR).expanduser(),
        settings.scheduler or loaded.scheduler,
    )
    slurm = loaded.slurm.cluster(root / "slurm-logs") if loaded.slurm and not address else None
    with using(Cluster.at(address) if address else slurm):
        return run_steps(loaded.steps, root, settings.on_result, loaded.as_written)


def run_steps(steps: list[Step], workdir: Path, on_result: OnResult | None, as_written: bool = False) -> RunResult:
    results = RunResult(workdir)
    lists: dict[type, list[Any]] = {
        StageResult: results.stages,
        Evaluation: results.evaluations,
        ContrastiveResult: results.contrastive,
        Comparison: results.comparisons,
        Path: results.reports,
    }

    def note(outcome: Any) -> None:
        for result in outcome if isinstance(outcome, list) else [outcome]:
            next(found for kind, found in lists.items() if isinstance(result, kind)).append(result)
            if on_result and isinstance(result, StageResult | Evaluation):
                on_result(result)

    steps, extracted = steps if as_written else _with_dumps_merged(steps), set()
    for step in steps:
        if not is_main_process() and step.command != "train-mt":
            continue
        if step.command == "extract" and not as_written:
            if step.workdir in extracted:
                continue
            if both := extract_both_ways(
                [other for other in steps if other.workdir == step.workdir], workdir / step.workdir
            ):
                extracted.add(step.workdir)
                note(both)
                continue
        if step.command.startswith("train-") and (cluster := current_cluster()):
            # Training takes long, and has no use for the workers.
            cluster.release()
        variants = [step.options]
        if step.command == "extract" and as_written:
            # An export's recipe may extract one dump for its people alone, and then another in its place.
            variants = [step.options | {"replace": True}]
        if step.options.get("output"):
            variants = [step.options | {"output": workdir / step.workdir / Path(step.options["output"]).expanduser()}]
        if step.command == "evaluate" and not {"model", "base", "translations"} & step.options.keys():
            folders = [stage.folders[0] for stage in results.stages if stage.stage.startswith("models/")]
            trained = [folder.name for folder in folders if folder.parent == Workdir(workdir / step.workdir) / "models"]
            variants = [step.options | {"model": name} for name in trained] or variants
        for options in variants:
            note(COMMANDS[step.command](**options, workdir=workdir / step.workdir))
    return results


def _with_dumps_merged(steps: list[Step]) -> list[Step]:
    """Extractions with the same options become one, or parts of one language would replace each other."""
    merged: list[Step] = []
    for step in steps:
        like = (
            other for other in merged if other.command == step.command == "extract" and other.workdir == step.workdir
        )
        if twin := next(
            (other for other in like if other.options | {"dumps": []} == step.options | {"dumps": []}), None
        ):
            twin.options["dumps"] = [*twin.options["dumps"], *step.options["dumps"]]
        else:
            merged.append(replace(step, options=dict(step.options)))
    return merged
