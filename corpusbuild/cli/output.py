"""Results, as text on stdout."""

from __future__ import annotations

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import corpusbuild
from corpusbuild.cli.score_output import show_contrastive, show_evaluation
from corpusbuild.cli.terminal import say
from corpusbuild.core.display import View
from corpusbuild.runtime.launch import is_main_process
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from corpusbuild import Bead, Download, Evaluation, InferredTopic, RunResult, StageResult, Status

_DEMO_EXAMPLES = 5


def show_result(result: StageResult | Evaluation) -> None:
    if isinstance(result, corpusbuild.StageResult):
        show_stage(result)
    else:
        show_evaluation(result)


def show_stages(results: Any) -> None:
    """Show the stages among one or several results."""
    for result in results if isinstance(results, list) else [results]:
        if isinstance(result, corpusbuild.StageResult):
            show_stage(result)


def show_stage(result: StageResult, state: str | None = None) -> None:
    if is_main_process():
        view = result.view()
        _show_summary(replace(view, title=f"{result.stage}: {state}") if state else view)


def _show_summary(view: View) -> None:
    say(view.title, *(f"  {label:<8} {line}" for label, line in view.rows))


def show_download(download: Download, workdir: str) -> None:
    if download.kept:
        _show_summary(download.view())
    if download.recipe:
        say(*download.dumps, *download.links)
        say(f"Next: corpusbuild run {shlex.quote(str(download.recipe))}{_workdir_option(workdir)}")


def show_beads(aligned: dict[str, list[Bead]]) -> None:
    for name, beads in aligned.items():
        if len(aligned) > 1:
            say(f"# {name}")
        for bead in beads:
            say(bead)


def show_topics(inferred: list[InferredTopic]) -> None:
    for unit in inferred:
        say("\t".join(map(str, unit.view().rows[0])))


def show_report(path: Path) -> None:
    say(f"Report: {path}")


def show_run_ending(result: RunResult) -> None:
    if result.contrastive:
        show_contrastive(result.contrastive)
    for comparison in result.comparisons:
        say(f"\n{comparison.format()}")
    for path in result.reports:
        show_report(path)


def show_status(status: Status, workdir: str) -> None:
    if not status.stages:
        say(f"{workdir} holds no results yet.")
    for stage in status.stages:
        state = f"{stage.state} ({stage.reason})" if stage.reason else stage.state
        if stage.result:
            show_stage(stage.result, state)
        else:
            say(f"{stage.stage}: {state}")
        if stage.strays:
            say(f"  {'stray':<8} {', '.join(stage.strays)} (not read by corpusbuild, but other tools would)")
    if status.next_command:
        say(f"Next: corpusbuild {status.next_command}{_workdir_option(workdir)}")


def show_demo(result: RunResult) -> None:
    from corpusbuild.workspace.tables import read_columns

    (evaluation,) = result.evaluations
    shards = Workdir(result.workdir).shards(f"translations/{evaluation.model}/{evaluation.split}")
    rows = list(read_columns(shards, "source_text", "reference_text", "translated_text"))
    say("\nFrom biographies that the model was not trained on:")
    for source, reference, translation in rows[:: max(len(rows) // _DEMO_EXAMPLES, 1)][:_DEMO_EXAMPLES]:
        say(f"\n  English    {source}\n  Model      {translation}\n  Reference  {reference}")
    say()
    show_evaluation(evaluation)
    say("\nThe sample is model-written and small: these scores show the flow, not what to expect of a real corpus.")
    for path in result.reports:
        say(f"Open {path} in a browser to see the corpus, its topics and the model.")
    say(f'Next: corpusbuild translate --text "She was born in Paris."{_workdir_option(str(result.workdir))}')


def _workdir_option(workdir: str) -> str:
    return Workdir(workdir).workdir_option
