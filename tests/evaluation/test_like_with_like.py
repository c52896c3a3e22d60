"""Scores that stand side by side were made alike, and belong to the segments that they are shown for."""

import random
import re

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.core.files import read_json
from corpusbuild.evaluation.scorers.scorer import cut_short_warning
from tests.helpers import rows, write
from tests.translation.families import marian, save_base


def tables_of(workdir):
    """Of the report's comparison: each table's caption, and its rows as lists of cells."""
    section = corpusbuild.report(workdir=workdir).read_text("utf-8").partition('<section id="comparison">')[2]
    return [
        (
            re.search("<figcaption>(.*?)<", figure)[1],
            [re.findall(r"<t[hd][^>]*>\s*([^<]*?)\s*<", row) for row in figure.split("<tr>")[2:]],
        )
        for figure in re.findall("<figure.*?</figure>", section, re.DOTALL)
        if "<table" in figure
    ]


def test_models_that_searched_differently_stand_apart_until_compare_has_them_translate_again(themed, tmp_path):
    def searches():
        manifests = sorted(themed.glob("manifests/translations/*/test.json"))
        return [
            (own["beam_size"], own["precision"].replace("auto", "") or None)
            for own in (read_json(path)["settings"] for path in manifests)
        ]

    for name in ("a", "b", "new"):
        corpusbuild.train_mt(base="tiny", name=name, max_steps=0, workdir=themed)
    corpusbuild.evaluate(model="a", beam_size=1, workdir=themed)
    corpusbuild.evaluate(model="b", beam_size=1, precision="bf16", workdir=themed)
    corpusbuild.evaluate(base=save_base(marian, tmp_path), beam_size=2, workdir=themed)
    grids = [
        (caption, [row[0] for row in table]) for caption, table in tables_of(themed) if caption.startswith("d-BLEU")
    ]
    assert [(caption.partition("split, ")[2].partition(".")[0], names) for caption, names in grids] == [
        ("greedy search", ["a"]),
        ("greedy search, bf16", ["b"]),
        ("2 beams", ["base"]),
    ]
    assert "test split, greedy search." in corpusbuild.compare(samples=5, workdir=themed).format()
    assert searches() == [(1, None)] * 4
    assert [len(table) for _, table in tables_of(themed)] == [4, 4, 4]
    corpusbuild.compare(["a", "base"], beam_size=2, samples=5, workdir=themed)
    assert searches() == [(2, None), (1, None), (2, None), (1, None)]


def test_the_same_text_has_one_chrf_in_the_report_however_it_is_cut(system, tmp_path, workdir):
    alone = [system("lines", 0.4)]
    lines = (tmp_path / "lines.txt").read_text("utf-8").splitlines()
    for joining in (3, 6):
        text = "".join(" ".join(lines[at : at + joining]) + "\n" for at in range(0, len(lines), joining))
        alone.append(corpusbuild.evaluate(translations=write(tmp_path / f"by-{joining}.txt", text), workdir=workdir))
    chrf = [next(score for score in evaluation.scores if score.metric == "chrF") for evaluation in alone]
    assert [score.signature.partition("|unit:")[2] for score in chrf] == ["", "paragraph", "document"]
    assert len({round(score.value, 1) for score in chrf}) == 3
    caption, table = tables_of(workdir)[-1]
    assert "chrF is over documents" in caption and [row[2] for row in table] == [f"{chrf[2].value:.1f}"] * 3


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("id,score", "{number},{score}"),
        ("Score;Segment ID", "{score};{line}"),
        (",score", "{number},{score}"),
        ("id\tM", "seg-{line}\t{score}"),
        ("", '{{"id": {number}, "prediction": {score}}}'),
        ("", "out.hyp\tSegment {number}\tscore: {score}"),
        ("document_id,passage_index,score", "{document_id},{passage_index},{score}"),
    ],
)
def test_scores_with_ids_reach_their_segments_in_any_order(system, tmp_path, workdir, header, line):
    segments = rows(system("a", 0.3).translations)
    lines = [line.format(number=at, line=at + 1, score=at / 8, **row) for at, row in enumerate(segments)]
    random.Random(0).shuffle(lines)
    options = {"translations": tmp_path / "a.txt", "metric": "M", "workdir": workdir}
    corpusbuild.evaluate(scores=write(tmp_path / "scores", "\n".join([header, *lines])), **options)
    assert [row["value"] for row in rows(workdir / "scores")] == [at / 8 for at in range(len(segments))]
    with pytest.raises(CorpusbuildError, match="do not name each segment once"):
        corpusbuild.evaluate(scores=write(tmp_path / "scores", "\n".join([header, lines[1], *lines[1:]])), **options)


def test_tokenised_output_is_pointed_out_wherever_it_is_scored(references, tmp_path, workdir, cli):
    assert cli("evaluate", "--translations", write(tmp_path / "plain.txt", "\n".join(references)))[2] == ""
    file = write(tmp_path / "cut.txt", "\n".join(references).replace(".", " ."))
    warning = "144 of the 144 outputs of cut end in a tokenised full stop"
    assert warning in cli("evaluate", "--translations", file)[2] and warning in cli("compare", "--samples", 5)[2]
    assert warning in tables_of(workdir)[-1][0]


def test_another_file_of_the_same_name_replaces_an_output_only_by_name(system, references, tmp_path, workdir):
    system("out", 0.5)
    other = write(tmp_path / "other/out.txt", "\n".join(references))
    with pytest.raises(UsageError, match="already named out"):
        corpusbuild.evaluate(translations=other, workdir=workdir)
    assert corpusbuild.evaluate(translations=other, name="out", workdir=workdir).bleu == pytest.approx(100)


def test_a_neural_metric_is_refused_where_it_would_read_only_the_openings():
    assert cut_short_warning("COMET", 0, 40, 512) is None and "2 segment(s)" in cut_short_warning("COMET", 2, 40, 512)
    with pytest.raises(CorpusbuildError, match="30 of the 40 segments are too long"):
        cut_short_warning("COMET", 30, 40, 512)
