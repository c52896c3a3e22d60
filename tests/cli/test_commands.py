import inspect
import re
import subprocess
import sys

import pytest
import typer

import corpusbuild
from corpusbuild.cli.main import app
from tests.helpers import SAMPLES, snapshot, write

FUNCTIONS = {"import": "import_corpus", "topics": "train_topics", "discourse": "parse_discourse"}
COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_its_functions_options_and_shows_its_defaults(name):
    parameters = dict(inspect.signature(getattr(corpusbuild, FUNCTIONS.get(name, name.replace("-", "_")))).parameters)
    options = [option for option in COMMANDS[name].params if option.name != "tally"]
    assert {option.name for option in options} == parameters.keys() - {"on_result", "ask"}
    for option in options:
        if isinstance(option.show_default, str) and parameters[option.name].default is not None:
            assert option.show_default == str(parameters[option.name].default)


def test_every_public_name_loads():
    assert all(getattr(corpusbuild, name) for name in corpusbuild.__all__)


def test_help_and_the_corpus_stages_do_not_import_torch():
    script = "import sys, corpusbuild.cli.main, corpusbuild.commands.demo; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
    assert "train-mt" in subprocess.check_output([sys.executable, "-m", "corpusbuild", "--help"], text=True)


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("pair", "extract"),
        ("align", "extract"),
        ("topics", "align"),
        ("discourse", "align"),
        ("train-mt", "align"),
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
        (["train-mt"], 1, "Run `corpusbuild topics` first"),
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
