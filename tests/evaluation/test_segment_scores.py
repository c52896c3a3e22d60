import json
import os
import random
import sys
from statistics import fmean
from types import SimpleNamespace

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.evaluation.score_files import read_scores
from corpusbuild.evaluation.scorers.bertscore import DEFAULT_MODEL, BertScore, DocumentBertScore
from corpusbuild.workspace.schemas import Translation
from tests.helpers import download_or_skip, rows, write

# It scores a line by the share of its words that are the reference's.
COMET_SCORE = f"""#!{sys.executable}
import json, sys
given = dict(zip(sys.argv[1::2], sys.argv[2::2]))
if "--model=no/model" in sys.argv:
    sys.exit("KeyError: Model not supported")
with open(__file__ + ".calls", "a") as calls:
    calls.write("called\\n")
lines = zip(*(open(given[flag]).read().splitlines() for flag in ("-s", "-t", "-r")))
scores = [
    {{"src": src, "mt": mt, "ref": ref, "COMET": sum(a == b for a, b in zip(mt.split(), ref.split())) / 9}}
    for src, mt, ref in lines
]
json.dump({{"arguments": sys.argv, "scores": scores}}, open(__file__ + ".last", "w"))
json.dump({{given["-t"]: scores}}, open(given["--to_json"], "w"))
"""


@pytest.fixture
def comet_calls(tmp_path, monkeypatch):
    write(tmp_path / "bin/comet-score", COMET_SCORE).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    return lambda: len((tmp_path / "bin/comet-score.calls").read_text().split())


def overall(result, metric):
    return next(score.value for score in result.scores if (score.metric, score.original_language) == (metric, "all"))


def scored(tmp_path, workdir, name, values, **options):
    file = write(tmp_path / f"{name}.scores", "".join(f"{value}\n" for value in values))
    return corpusbuild.evaluate(translations=tmp_path / f"{name}.txt", scores=file, workdir=workdir, **options)


def test_bertscore_gives_the_reference_librarys_figures():
    """They are those of bert-score 0.3.13, with this model."""
    download_or_skip(DEFAULT_MODEL)
    texts = [
        ("Elle est née à Metz en 1901.", "Elle naît en 1901 à Metz."),
        ("她在梅斯写了许多书。", "她写的书很多。"),
        ("The same.", "The same."),
    ]
    segments = [Translation("d", 0, None, "", *pair) for pair in texts]
    assert BertScore("")(segments).values == pytest.approx([0.928039, 0.835229, 1], abs=1e-5)


def test_comet_is_run_once_for_each_translation_and_reaches_compare_and_the_report(
    system, comet_calls, tmp_path, workdir
):
    system("baseline", 0.5)
    system("better", 0)
    evaluation = corpusbuild.evaluate(translations=tmp_path / "better.txt", metric="comet", workdir=workdir)
    assert overall(evaluation, "COMET") == 1
    baseline, better = corpusbuild.compare(metric="COMET", workdir=workdir).scores[-2:]
    assert baseline.value == pytest.approx(0.5, abs=0.05) and better.p_value < 0.001
    assert comet_calls() == 2
    report = corpusbuild.report(workdir=workdir).read_text("utf-8")
    assert "test split: COMET" in report and f"{baseline.value:.4f}" in report
    again = system("better", 0.2)
    assert overall(again, "COMET") < 1 and comet_calls() == 3
    with pytest.raises(CorpusbuildError, match="Model not supported"):
        corpusbuild.compare(metric="COMET:no/model", workdir=workdir)


def test_a_missing_comet_is_said_before_any_work(workdir, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match="pip install unbabel-comet"):
        corpusbuild.evaluate(metric="Unbabel/wmt22-cometkiwi-da", workdir=workdir)


def test_an_outside_tools_scores_are_compared_in_their_own_direction(system, references, tmp_path, workdir):
    draw, errors = random.Random(0), {}
    for name, usual in (("baseline", 5), ("better", 3)):
        system(name, 0.3)
        errors[name] = [round(usual + draw.random(), 3) for _ in references]
        scored(tmp_path, workdir, name, errors[name], metric="MetricX", lower_is_better=True, segments=tmp_path / name)
    assert (tmp_path / "better/passages.ref").read_text().splitlines() == references
    assert [row["value"] for row in rows(workdir / "scores/better")] == errors["better"]
    comparison = corpusbuild.compare(metric="metricx", workdir=workdir)
    assert [score.value for score in comparison.scores[-2:]] == pytest.approx(list(map(fmean, errors.values())))
    assert f"**{fmean(errors['better']):.4f}**" in comparison.format("markdown")


def test_scores_that_do_not_fit_the_translation_are_refused(system, references, tmp_path, workdir):
    system("first", 0.3)
    with pytest.raises(CorpusbuildError, match="has 5 scores, and first has 144 passages"):
        scored(tmp_path, workdir, "first", range(5), metric="BLEURT")
    assert overall(scored(tmp_path, workdir, "first", range(24), metric="BLEURT"), "d-BLEURT") == 11.5
    system("first", 0.6)
    with pytest.raises(CorpusbuildError, match="given for an earlier translation"):
        scored(tmp_path, workdir, "first", range(24), metric="BLEURT")
    other = write(tmp_path / "other.json", json.dumps([{"mt": "Something else.", "score": 1}] * len(references)))
    with pytest.raises(CorpusbuildError, match="is of another text"):
        corpusbuild.evaluate(translations=tmp_path / "first.txt", scores=other, metric="BLEURT", workdir=workdir)


@pytest.mark.parametrize(
    "text",
    [
        "0.5\n-1e-1\n",
        "\ufeff0.5\r\n\r\n-0.1\r\n",
        "id;Score\n1;0.5\n2;-0.1\n",
        'text,bleurt\n"a, b",0.5\nc,-0.1\n',
        '{"prediction": 0.5}\n{"prediction": -0.1}\n',
        "[0.5, -0.1]",
        "a.hyp\tSegment 0\tscore: 0.5000\na.hyp\tSegment 1\tscore: -0.1000\na.hyp\tscore: 0.2000\n",
    ],
)
def test_a_file_of_scores_as_tools_and_users_save_it(tmp_path, text):
    assert [score.value for score in read_scores(write(tmp_path / "scores", text), "BLEURT")] == [0.5, -0.1]


@pytest.mark.parametrize(
    ("text", "message"),
    [("0,5\n", "decimal point"), ("0.5\nnan\n", "line 2"), ("1\t0.5\n", "Add a header"), ("\n", "is empty")],
)
def test_a_doubtful_file_of_scores_is_refused(tmp_path, text, message):
    with pytest.raises(CorpusbuildError, match=message):
        read_scores(write(tmp_path / "scores", text), "BLEURT")


def test_comet_reads_the_references_previous_passages_with_context(system, references, comet_calls, tmp_path, workdir):
    system("baseline", 0.5)
    evaluation = corpusbuild.evaluate(translations=tmp_path / "baseline.txt", metric="doc-comet", workdir=workdir)
    assert "context:2" in next(score.signature for score in evaluation.scores if score.metric == "doc-COMET")
    given = json.loads((tmp_path / "bin/comet-score.last").read_text())
    assert "--enable-context" in given["arguments"]
    assert [row["ref"] for row in given["scores"][:7]] == [
        " </s> ".join(references[max(at - 2, at // 6 * 6) : at + 1]) for at in range(7)
    ]
    assert given["scores"][2]["mt"].startswith(f"{references[0]} </s> {references[1]} </s> ")


def test_bertscore_with_context_matches_only_the_segments_own_words():
    download_or_skip(DEFAULT_MODEL)
    rows = [Translation("d", 1, None, "", "Elle part.", output) for output in ("Elle part.", "Il pleut.", "Il pleut.")]
    previous = [
        [SimpleNamespace(target_text=text)] for text in ("Elle naît à Metz.", "Elle naît à Metz.", "mot " * 600)
    ]
    same, other, alone = DocumentBertScore("")(rows, previous).values
    assert same == pytest.approx(1, abs=1e-5)
    assert alone == pytest.approx(BertScore("")(rows[2:]).values[0], abs=1e-5)
    assert other != pytest.approx(alone, abs=1e-3) and other < 0.85
