import io
import json
import subprocess
import sys
from statistics import fmean

import pytest
from markdown_it import MarkdownIt

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.evaluation.metrics import METRIC_NAMES, METRICS
from corpusbuild.evaluation.metrics.metric import Measurement, Statistics
from tests.helpers import rows, write


def test_scores_are_those_of_sacrebleus_command(system, references, tmp_path, workdir):
    names = {"baseline": 0.3, "better": 0.1, "alike": 0.3}
    for name, wrong in names.items():
        system(name, wrong)
    ours = {own.system: own for own in corpusbuild.compare(workdir=workdir).scores if own.original_language == "all"}
    files = [write(tmp_path / "ref", "\n".join(references) + "\n"), "-i", *(tmp_path / f"{name}.txt" for name in names)]
    theirs = json.loads(
        subprocess.check_output([sys.executable, "-m", "sacrebleu", *files, "--paired-bs", "--paired-bs-n", "2", "-q"])
    )
    assert [ours[name].value for name in names] == pytest.approx([own["BLEU"]["score"] for own in theirs])
    assert ours["better"].p_value < 0.001 < 0.05 < ours["alike"].p_value


def test_a_copy_of_the_baseline_is_not_significantly_different(system, tmp_path, workdir):
    system("first", 0.3)
    corpusbuild.evaluate(translations=tmp_path / "first.txt", name="copy", workdir=workdir)
    comparison = corpusbuild.compare("copy", baseline="first", samples=50, workdir=workdir)
    assert {own.p_value for own in comparison.scores if own.system == "copy"} == {1}


def test_systems_cut_differently_are_compared_on_common_segments(system, workdir):
    wanted = [system("baseline", 0.3), system("whole", 0.2, joining=3)]
    for metric, segments in ((None, 24), ("P-bleu", 48)):
        comparison = corpusbuild.compare(metric=metric, samples=20, workdir=workdir)
        overall = [own for own in comparison.scores if own.original_language == "all"]
        assert [(own.value, own.segments) for own in overall] == [
            (next(own.value for own in one.scores if own.metric == comparison.metric), segments) for one in wanted
        ]
    with pytest.raises(UsageError, match="whole has no s-BLEU"):
        corpusbuild.compare(metric="s-BLEU", workdir=workdir)


def test_a_few_segments_are_not_tested(themed, tmp_path):
    corpusbuild.import_corpus(
        write(tmp_path / "test.fr-en", "t\ta\ta\tun\tone two three four\n"),
        format="wikibio",
        replace=True,
        workdir=themed,
    )
    for name, text in (("a", "one two three four"), ("b", "five")):
        corpusbuild.evaluate(translations=write(tmp_path / name, text), workdir=themed)
    comparison = corpusbuild.compare(workdir=themed)
    assert [own.p_value for own in comparison.scores] == [None, None]
    assert "Not tested" in comparison.format()


def test_each_format_has_the_table_and_keeps_names_as_text(cli, system, tmp_path):
    system("baseline", 0.3)
    best = system("_my_best_", 0.1).bleu
    for name in ("t.md", "t.tex", "t.json"):
        status, out, _ = cli("compare", "--output", tmp_path / name)
        assert (status, out.split()[:6]) == (0, ["System", "en", "orig.", "fr", "orig.", "all"])
    page = MarkdownIt().enable("table").render((tmp_path / "t.md").read_text("utf-8"))
    assert ">_my_best_</td>" in page
    assert f"<strong>{best:.1f}</strong>***</td>" in page
    latex = (tmp_path / "t.tex").read_text("ascii")
    assert r"\_my\_best\_" in latex
    assert f"\\textbf{{{best:.1f}}}$^{{***}}$" in latex
    assert json.loads(cli("compare", "--format", "json")[1]) == json.loads((tmp_path / "t.json").read_text("utf-8"))


def test_an_output_for_an_earlier_test_set_is_not_compared(system, tmp_path, workdir):
    system("old", 0.3)
    corpusbuild.import_corpus(write(tmp_path / "test.fr-en", "t\ta\ta\tun\tone\n"), format="wikibio", workdir=workdir)
    with pytest.raises(CorpusbuildError, match="parallel/fr-en has changed since old was scored"):
        corpusbuild.compare(workdir=workdir)


def test_judging_is_blind_shuffled_saved_and_tallied(system, workdir):
    good, bad = (rows(own.translations) for own in (system("good", 0), system("bad", 0.1)))
    asked = []

    def ask(question):
        asked.append(question)
        return "stop" if len(asked) == 8 else str(1 + question.outputs.index(question.reference))

    options = {"ask": ask, "workdir": workdir}
    assert corpusbuild.judge("good", "bad", sentences=40, seed=3, **options).tallies[-1].better == 7
    english, french, overall = corpusbuild.judge("bad", "good", **options).tallies
    assert asked[7] == asked[8]
    assert all(own.worse + own.identical == 40 and own.identical for own in (english, french))
    assert (overall.better, overall.worse, overall.equal, overall.unjudged) == (0, len(asked) - 1, 0, 0)
    assert all(own.outputs[0] != own.outputs[1] and "good" not in repr(own) for own in asked)
    assert 0.25 < sum(own.outputs[0] == own.reference for own in asked) / len(asked) < 0.75
    assert len({own.heading for own in asked}) <= 28 < len(good) == len(bad)


def test_verdicts_lapse_with_the_outputs_and_are_never_lost(cli, system, tmp_path, workdir, monkeypatch):
    def tally():
        return corpusbuild.judge("a", "b", workdir=workdir).tallies[-1]

    system("a", 0.5)
    system("b", 0.5)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nwhat\nB\n=\ne\n"))
    status, out, err = cli("judge", "a", "b")
    assert (status, out.splitlines()[-3].split()) == (0, ["all", "0", "0", "2", "0", "142"])
    assert "1 of 144" in err
    corpusbuild.evaluate(translations=write(tmp_path / "new.txt", "y\n" * 144), name="b", workdir=workdir)
    assert tally().equal == 0
    corpusbuild.evaluate(translations=tmp_path / "b.txt", name="b", workdir=workdir)
    assert tally().equal == 2


def test_a_system_cannot_steer_the_judges_terminal(cli, system, tmp_path, workdir, monkeypatch):
    system("a", 0.5)
    hostile = write(tmp_path / "b.txt", "\x1b[2Jone\x9b31m\n" * 144)
    corpusbuild.evaluate(translations=hostile, workdir=workdir)
    monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
    shown = cli("judge", "a", "b")[2] + cli("judge", "a", "\x1b[2J")[2]
    assert r"\x1b[2Jone\x9b31m" in shown
    assert not {"\x1b", "\x9b"} & set(shown)


class ExactMatch:
    withheld_because = ""

    def segments(self, rows, paragraphs):
        return list(rows)

    def score(self, segments, language):
        return Measurement(100 * fmean(row.translated_text == row.reference_text for row in segments), "exact")

    def statistics(self, segments, language):
        return Statistics.of_fractions(((100 * (row.translated_text == row.reference_text), 1) for row in segments), "")


def test_a_new_metric_is_one_entry_and_is_scored_compared_and_reported(system, workdir, monkeypatch):
    monkeypatch.setitem(METRICS.entries, "exact", ExactMatch())
    monkeypatch.setitem(METRIC_NAMES, "exact", "exact")
    scores = {(score.metric, score.original_language): score.value for score in system("baseline", 0).scores}
    assert scores["exact", "all"] == 100
    system("wrong", 1)
    compared = corpusbuild.compare(metric="Exact", workdir=workdir).scores[-2:]
    assert [(score.system, score.value, score.p_value) for score in compared] == [
        ("baseline", 100, None),
        ("wrong", 0, 1 / 1001),
    ]
    assert ">exact</th>" in corpusbuild.report(workdir=workdir).read_text("utf-8")
