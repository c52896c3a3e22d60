import subprocess
import sys
from dataclasses import asdict

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from corpusbuild.evaluation.metrics import METRICS
from corpusbuild.evaluation.scores import score_translations
from corpusbuild.workspace.schemas import Translation
from corpusbuild.workspace.tables import read_rows
from tests.helpers import write

TEXTS = {
    "en": [
        ("She was born in Paris in 1901.", "She was born in Paris in 1902."),
        ("He died young and poor.", "He died young and poor."),
    ],
    "zh": [("她于1901年生于巴黎。", "她于1901年出生在巴黎。"), ("他英年早逝。", "他英年早逝。")],
}


@pytest.mark.parametrize("language", TEXTS)
def test_bleu_and_its_signature_are_those_of_sacrebleus_command(tmp_path, language):
    references, outputs = zip(*TEXTS[language], strict=True)
    rows = [
        Translation("d", 0, original, "", *texts) for original, texts in zip((None, "fr"), TEXTS[language], strict=True)
    ]
    scores = {(score.metric, score.original_language): score for score in score_translations(rows, language)}
    files = [write(tmp_path / name, "\n".join(lines) + "\n") for name, lines in (("ref", references), ("out", outputs))]
    command = [
        sys.executable,
        "-m",
        "sacrebleu",
        files[0],
        "-i",
        files[1],
        "-l",
        f"fr-{language}",
        "-f",
        "text",
        "-w",
        "3",
    ]
    ours = scores["BLEU", "all"]
    assert subprocess.check_output(command, text=True).startswith(f"BLEU|{ours.signature} = {ours.value:.3f} ")


def test_an_original_language_is_scored_once_it_has_ten_passages():
    wrong, right = TEXTS["en"]
    originals = [("en", wrong)] * 9 + [("fr", right)] * 10
    rows = [Translation("d", index, code, "", *texts) for index, (code, texts) in enumerate(originals)]
    scores = {score.original_language: score for score in score_translations(rows, "en") if score.metric == "chrF"}
    assert scores.keys() == {"all", "fr"}
    assert (scores["fr"].passages, scores["fr"].value) == (10, 100)


@pytest.mark.parametrize(
    ("language", "text"), [("th", "เขาเกิดที่กรุงเทพ"), ("km", "គាត់ជាកវី"), ("my", "သူသည်ကဗျာဆရာ"), ("zh_yue", "佢係詩人")]
)
def test_a_perfect_translation_without_spaces_scores_100(language, text):
    assert METRICS["BLEU"].score([Translation("d", 0, None, "", text, text)], language).value == pytest.approx(100)


def test_d_bleu_does_not_depend_on_how_a_document_is_cut():
    reference, output = (
        ["She was born in Metz .", "He died young and poor ."],
        ["She was born", "in Metz . He died young ."],
    )
    by_sentence = [Translation("d", at, None, "", reference[at], output[at]) for at in (0, 1)]
    whole = [Translation("d", 0, None, "", " ".join(reference), " ".join(output), passages=2)]
    first, second = (
        {own.metric: own.value for own in score_translations(rows, "en", {("d", 0)})} for rows in (by_sentence, whole)
    )
    assert first["BLEU"] < first["d-BLEU"] == second["d-BLEU"] == second["p-BLEU"]
    assert first["length ratio"] == 10 / 12


def test_translations_without_the_later_columns_still_open(tmp_path):
    row = Translation("d", 0, None, "a", "b", "c")
    first_six = dict(list(asdict(row).items())[:6])
    pq.write_table(pa.Table.from_pylist([first_six]), tmp_path / "0.parquet")
    assert list(read_rows(tmp_path, Translation)) == [row]
