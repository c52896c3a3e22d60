"""interface.txt has the released names, arguments and flags. Whatever leaves it needs an upgrade step."""

import inspect
from pathlib import Path

import pytest
import typer

import corpusbuild
from corpusbuild.cli.main import app

LINES = Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    "line", [line for line in LINES if not line.startswith("corpusbuild ")], ids=lambda line: line[:20]
)
def test_a_name_keeps_its_arguments(line):
    name, _, arguments = line.partition("(")
    assert name in corpusbuild.__all__ and getattr(corpusbuild, name)
    if arguments:
        released = inspect.signature(eval(f"lambda {arguments[:-1]}: None")).parameters
        now = inspect.signature(getattr(corpusbuild, name)).parameters
        assert {name: now[name].kind for name in released} == {name: own.kind for name, own in released.items()}
        positional = [name for name, argument in released.items() if argument.kind is argument.POSITIONAL_OR_KEYWORD]
        assert list(now)[: len(positional)] == positional
        assert all(now[name].default is not now[name].empty for name in now.keys() - released.keys())


def test_a_command_keeps_its_flags():
    commands, released = typer.main.get_command(app).commands, [line.split() for line in LINES if " --" in line]
    assert len(released) >= 23
    for _, name, *flags in released:
        assert set(flags) <= {
            flag for option in commands[name].params for flag in (*option.opts, *option.secondary_opts)
        }
