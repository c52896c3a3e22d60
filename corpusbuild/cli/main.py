"""The corpusbuild command. The only place that turns an error into an exit status."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

import corpusbuild
from corpusbuild.cli.commands import GroupedHelp, handler
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.escaping import terminal_escaped
from corpusbuild.runtime.executors import collect_garbage_rarely
from corpusbuild.runtime.launch import is_main_process
from corpusbuild.runtime.progress import stderr

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for name in COMMANDS:
    app.command(name, cls=GroupedHelp)(handler(name))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"corpusbuild {corpusbuild.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Build a parallel corpus of biographies from two Wikipedias, and train and score translation models on it.

    Try `corpusbuild demo` first. The usual order is download, extract, align, topics, train-mt, evaluate and report.
    """


class _StderrHandler(logging.Handler):
    """Prints through the progress bars' console, which keeps lines and bars apart."""

    def emit(self, record: logging.LogRecord) -> None:
        is_warning = record.levelno >= logging.WARNING
        stderr.print(
            ("Note: " if is_warning else "") + terminal_escaped(record.getMessage()),
            style="yellow" if is_warning else None,
        )


def main(arguments: list[str] | None = None) -> None:
    collect_garbage_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # The hub client's hints would come between the user and our own message.
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    log = logging.getLogger("corpusbuild")
    printer = _StderrHandler()
    log.addHandler(printer)
    log.setLevel(logging.INFO if is_main_process() else logging.ERROR)
    try:
        app(arguments, prog_name="corpusbuild")
    except CorpusbuildError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)
    finally:
        log.removeHandler(printer)


def _fail(message: str, status: int) -> None:
    stderr.print(f"Error: {terminal_escaped(message)}", style="red")
    sys.exit(status)
