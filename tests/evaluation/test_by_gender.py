import pytest
import sacrebleu

import corpusbuild
from tests.helpers import write

REFERENCES = ["She wrote many long books there.", "She was born in Metz later.", "He wrote many long songs there."]
OUTPUT = ["He wrote many long books there.", "He was born in Metz later.", REFERENCES[2]]


def evaluated(workdir, genders, copies=10):
    """Each line is there several times in a row, so that its group is large enough for a score."""
    rows = zip("AAB", genders, REFERENCES, strict=True)
    lines = "".join(f"{name}\t{gender}\tmot {text}\t{text}\n" * copies for name, gender, text in rows)
    path = write(workdir.parent / "test.tsv", f"doc\tgender\tfr\ten\n{lines}")
    corpusbuild.import_corpus(path, format="tsv", workdir=workdir)
    output = write(workdir.parent / "out.txt", "".join(f"{line}\n" * copies for line in OUTPUT))
    return corpusbuild.evaluate(translations=output, workdir=workdir)


def test_a_group_of_a_few_passages_gets_no_score(workdir):
    assert {score.gender for score in evaluated(workdir, ["f", "f", "m"], copies=9).by_gender} == {"female"}


def test_each_gender_is_scored_as_sacrebleu_scores_its_lines(workdir, cli):
    scores = evaluated(workdir, ["female", "female", ""]).by_gender
    assert [(own.gender, own.documents, own.passages, own.value) for own in scores if own.metric == "BLEU"] == [
        ("female", 1, 20, pytest.approx(sacrebleu.corpus_bleu(OUTPUT[:2], [REFERENCES[:2]]).score)),
        ("unknown", 1, 10, pytest.approx(100)),
    ]
    _, printed, _ = cli("evaluate", "--translations", workdir.parent / "out.txt")
    assert f"female 1 20 {scores[0].value:.1f}" in " ".join(printed.split())


def test_the_scores_follow_the_corpus_when_only_its_genders_change(workdir):
    assert evaluated(workdir, ["", "", ""]).by_gender == []
    assert {score.gender for score in evaluated(workdir, ["f", "f", "m"]).by_gender} == {"female", "male"}
