import inspect
import re
import subprocess
import sys

import pytest

import corpusbuild
from corpusbuild.cli.commands import flags_for
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.registry import Registry
from tests.helpers import SAMPLES, snapshot, write

LIBRARIES = {
    "torch",
    "transformers",
    "numba",
    "scipy",
    "sacrebleu",
    "matplotlib",
    "duckdb",
    "httpx",
    "lxml",
    "pyarrow",
    "numpy",
}
IMPORTED = """
import atexit, sys
from corpusbuild.cli.main import main
atexit.register(lambda: print(*sys.modules))
main()
"""


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_its_functions_options_and_their_choices_load(name):
    function, settings, *_ = COMMANDS[name]
    parameters = inspect.signature(getattr(corpusbuild, function)).parameters
    assert {flag.name for flag in flags_for(name)} - {"tally"} == parameters.keys() - {"on_result", "ask", "references"}
    for option in settings.options().values():
        if isinstance(option.choices, Registry):
            assert sum(map(bool, option.choices.values())) >= 2


@pytest.mark.parametrize(
    ("arguments", "allowed"),
    [
        ("--help", ""),
        ("train-mt --help", ""),
        ("status", ""),
        ("export --format moses --output out", "pyarrow numpy"),
        ("train-mt --system cache --base tiny --max-steps 0", "pyarrow numpy"),
    ],
)
def test_a_command_imports_only_the_libraries_that_it_uses(themed, arguments, allowed):
    corpusbuild.train_mt(system="cache", base="tiny", max_steps=0, workdir=themed)
    printed = subprocess.check_output(
        [sys.executable, "-c", IMPORTED, *arguments.split()], cwd=themed.parent, text=True
    )
    assert LIBRARIES.intersection(printed.splitlines()[-1].split()) == set(allowed.split())


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("pair", "extract"),
        ("align", "extract"),
        ("topics", "extract"),
        ("discourse", "extract"),
        ("train-mt", "extract"),
        ("translate", "train-mt"),
        ("evaluate", "train-mt"),
        ("compare", "train-mt"),
        ("report", "extract"),
    ],
)
def test_a_stage_before_its_inputs_gets_one_line(cli, workdir, command, remedy):
    status, out, err = cli(command)
    assert (status, out) == (1, "")
    assert re.fullmatch(f"Error: .*`corpusbuild {remedy}.*\n", err)
    assert not workdir.exists()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["extract", "--dump", "[red]gone.xml"], 1, "[red]gone.xml does not exist"),
        (["extract", "--dump", SAMPLES], 1, "is a folder"),
        (["extract", "--dump", SAMPLES / "frwiki-sample-langlinks.sql"], 1, "is not a Wikipedia dump"),
        (["align", "--links", SAMPLES / "frwiki-sample.xml"], 1, "is not a langlinks table"),
        (["align", "--langs", "de-en"], 1, "no de articles"),
        (["align", "--langs", "fr"], 2, "such as fr-en"),
        (["align", "--min-score", "7"], 2, "min_score cannot be 7.0"),
        (["align", "--method", "magic"], 2, "Choose from: lexical"),
        (["train-mt", "--system", "cache"], 1, "Run `corpusbuild topics --langs fr-en"),
        (["train-mt", "--system", "baseline", "--name", "../x"], 2, "cannot name a folder"),
        (["translate", "--output", SAMPLES], 2, "--output takes a file"),
        (["extract", "--dump", "x", "--category", "("], 2, "not a regular expression"),
        (["run", "nothing"], 2, "neither a file nor a bundled recipe"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(cli, aligned, arguments, status, message):
    before = snapshot(aligned)
    code, out, err = cli(*arguments)
    assert (code, out, err.count("\n")) == (status, "", 1)
    assert message in err
    assert snapshot(aligned) == before


def test_the_five_lines_and_then_using_the_model(cli, tmp_path):
    for dump in ("frwiki-sample.xml", "enwiki-sample.xml"):
        assert "31 articles" in cli("extract", "--dump", SAMPLES / dump)[1]
    assert "langlinks" in cli("align")[2]
    assert "too few for 100 topics" in cli("topics", "--workers", 1)[2]
    assert cli("train-mt", "--base", "tiny", "--max-steps", 2)[0] == 0
    status, out, _ = cli("translate", write(tmp_path / "a.txt", "Il est né.\n\n# Vie\nIl meurt."), "--beam-size", 1)
    lines = out.splitlines()
    assert (status, len(lines), lines[1], lines[2][:2]) == (0, 4, "", "# ")
    assert "nrefs:1" in cli("evaluate", "--beam-size", 1)[1]
    assert "evaluations/side-constraints/test: done" in cli("status")[1]
