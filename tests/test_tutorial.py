"""The tutorial's commands, run as the page has them."""

import re
import shlex
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild.cli.main import main
from tests.helpers import T5_SMALL, download_or_skip

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/tutorial.md").read_text("utf-8")
CORPUS_STEPS, _, MODEL_STEPS = PAGE.partition("## 3.")


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    (tmp_path / "pipelines").symlink_to(ROOT / "pipelines")
    monkeypatch.chdir(tmp_path)


def lines_of(steps, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", steps, re.DOTALL | re.MULTILINE)).splitlines()


def follow(steps, capsys):
    """Return what the commands print."""
    for line in lines_of(steps, "sh"):
        program, *arguments = shlex.split(line, comments=True)
        assert program == "corpusbuild", line
        with pytest.raises(SystemExit) as exit_:
            main(arguments)
        assert not exit_.value.code, (line, capsys.readouterr().err)
    for path in re.findall(r"`(sample/[^`]*)`", steps):
        assert Path(path).exists(), path
    return capsys.readouterr().out


def assert_printed(lines, output, words=str.split):
    printed = map(words, output.splitlines())
    assert lines
    for quoted in lines:
        assert words(quoted) in printed, quoted  # Searching an iterator holds the page to the order too.


def test_the_tutorial_leads_from_two_dumps_to_a_corpus(capsys):
    assert_printed(lines_of(CORPUS_STEPS, "text"), follow(CORPUS_STEPS, capsys))


@pytest.mark.slow
def test_the_tutorial_ends_with_two_models_that_translate(capsys):
    download_or_skip(T5_SMALL)
    follow(CORPUS_STEPS, capsys)
    output = follow(MODEL_STEPS, capsys)
    # Scores and wording may turn on a processor's rounding.
    assert_printed(lines_of(MODEL_STEPS, "text")[:-1], output, lambda line: re.sub(r"\d+\.\d+", "0", line).split())
    assert re.search("Mary Holt .* Londres .* Paris en 1921", output)
    comparison = corpusbuild.compare(workdir="sample")
    overall = {score.system: score.value for score in comparison.scores if score.original_language == "all"}
    assert overall == pytest.approx({"baseline": 47.4, "para2para": 48.0}, abs=3)
    assert "cannot tell" in comparison.format()
