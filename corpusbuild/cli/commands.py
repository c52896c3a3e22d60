"""Runs a command's function, and shows its result."""

import inspect
from collections.abc import Callable
from typing import Any

import corpusbuild
from corpusbuild.cli import output, score_output
from corpusbuild.cli.flags import Flag, flags_of
from corpusbuild.cli.terminal import emit
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.options import DEFAULT_WORKDIR

_TALLY = Flag("tally", "--tally", bool, False, False, None, "Ask nothing; only count the verdicts so far.", None)


def flags_for(name: str) -> list[Flag]:
    return [*flags_of(COMMANDS[name].settings), *([_TALLY] if name == "judge" else [])]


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
