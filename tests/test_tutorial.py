"""The tutorial's commands, run as the page has them."""

import re
import shlex
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild.cli.main import main

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/tutorial.md").read_text("utf-8")
SYSTEMS = {"baseline", "side-constraints"}


def lines_of(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)).splitlines()


def words(line):
    """Without stars: between two scores of next to nothing, they may turn on a processor's rounding."""
    return line.replace("*", "").split()


def test_the_tutorial_leads_from_two_dumps_to_two_compared_models(tmp_path, monkeypatch, capsys):
    (tmp_path / "pipelines").symlink_to(ROOT / "pipelines")
    monkeypatch.chdir(tmp_path)
    for line in lines_of("sh"):
        program, *arguments = shlex.split(line, comments=True)
        assert program == "corpusbuild", line
        with pytest.raises(SystemExit) as exit_:
            main(arguments)
        assert not exit_.value.code, (line, capsys.readouterr().err)

    printed = map(words, capsys.readouterr().out.splitlines())
    assert lines_of("text")
    for quoted in lines_of("text"):
        assert words(quoted) in printed, quoted  # Searching an iterator holds the page to the order too.
    for path in re.findall(r"`(sample/[^`]*)`", PAGE):
        assert (tmp_path / path).exists(), path

    stages = corpusbuild.status(workdir="sample").stages
    assert {stage.state for stage in stages} == {"done"}
    for system in SYSTEMS:
        (model,) = [stage.result for stage in stages if stage.stage == f"models/{system}"]
        assert model.details["best_validation_loss"] < model.details["first_validation_loss"]
        assert f"| {system} " in (tmp_path / "sample/table.md").read_text("utf-8")
        assert system in (tmp_path / "sample/report.html").read_text("utf-8")

    comparison = corpusbuild.compare(workdir="sample")
    overall = {score.system: score for score in comparison.scores if score.original_language == "all"}
    assert comparison.baseline == "baseline"
    assert overall.keys() == SYSTEMS
    assert overall["side-constraints"].segments == 89
    assert overall["side-constraints"].p_value is None and "cannot tell" in comparison.format()
