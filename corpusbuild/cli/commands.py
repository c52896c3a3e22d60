"""Runs a command's function, and shows its result."""

import inspect
from collections.abc import Callable
from typing import Any

from typer.core import TyperCommand

import corpusbuild
from corpusbuild.cli import output, score_output
from corpusbuild.cli.flags import RUNNING_OPTIONS, Flag, flags_of
from corpusbuild.cli.terminal import emit
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.options import DEFAULT_WORKDIR
from corpusbuild.neural.settings import FromPreset

_TALLY = Flag("tally", "--tally", bool, False, False, None, "Count the verdicts so far, and ask nothing.", None)


def flags_for(name: str) -> list[Flag]:
    return [*flags_of(COMMANDS[name].settings), *([_TALLY] if name == "judge" else [])]


def grouped_flags(name: str) -> dict[str, list[Flag]]:
    """Return a command's flags under the headings of its help."""
    command = COMMANDS[name]
    main, options = command.main_options.split(), command.settings.options()

    def heading(flag: Flag) -> str:
        if not flag.spelling:
            return "Arguments"
        if flag.name in main:
            return "Main options"
        if isinstance(options.get(flag.name), FromPreset):
            return "Options of the training loop"
        return "Where and how it runs" if flag.name in RUNNING_OPTIONS else "Further options"

    headings = ("Arguments", "Main options", "Further options", "Options of the training loop", "Where and how it runs")
    flags = sorted(flags_for(name), key=lambda flag: main.index(flag.name) if flag.name in main else len(main))
    return {title: own for title in headings if (own := [flag for flag in flags if heading(flag) == title])}


class GroupedHelp(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for heading, flags in grouped_flags(str(self.name)).items():
            with formatter.section(heading):
                formatter.write_dl([(flag.usage, flag.description) for flag in flags])


def handler(name: str) -> Callable[..., None]:
    def handle(**options: Any) -> None:
        _run(name, {option: value for option, value in options.items() if value is not None and value != []})

    handle.__signature__ = inspect.Signature([flag.parameter() for flag in flags_for(name)])  # type: ignore[attr-defined]
    handle.__annotations__ = {}
    handle.__doc__ = COMMANDS[name].settings.__doc__
    return handle


def _run(name: str, options: dict[str, Any]) -> None:
    if name == "judge" and not options.pop("tally", False):
        from corpusbuild.cli.judging import ask_in_terminal

        options["ask"] = ask_in_terminal
    if on_result := {"demo": output.show_stages, "run": output.show_result}.get(name):
        options["on_result"] = on_result
    result = COMMANDS[name](**options)
    workdir = options.get("workdir", DEFAULT_WORKDIR)
    is_written = "output" in options
    match name:
        case "align-text" | "parse-rst" | "translate" if is_written:
            pass
        case "parse-rst":
            emit(corpusbuild.format_rst(result, options.get("to", "brackets")))
        case "translate":
            emit("".join(f"{line}\n" for line in result))
        case "compare":
            emit(result.format("text" if is_written else options.get("format", "text")))
        case "download":
            output.show_download(result, workdir)
        case "status":
            output.show_status(result, workdir)
        case _:
            _SHOWN_BY.get(name, output.show_stages)(result)


_SHOWN_BY: dict[str, Callable[[Any], None]] = {
    "demo": output.show_demo,
    "run": output.show_run_ending,
    "align-text": output.show_beads,
    "infer-topics": output.show_topics,
    "evaluate": score_output.show_evaluation,
    "contrastive": score_output.show_contrastive,
    "judge": score_output.show_judgements,
    "report": output.show_report,
}
