import json
import subprocess
import sys
import unicodedata

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.helpers import rows, write
from tests.translation.families import save_base, t5


def sacrebleu(folder, references, outputs):
    files = [write(folder / name, "\n".join(lines) + "\n") for name, lines in (("r", references), ("o", outputs))]
    command = [sys.executable, "-m", "sacrebleu", files[0], "-i", files[1], "-m", "bleu", "chrf", "-w", "6"]
    return json.loads(subprocess.check_output(command))


def joined(lines, count, between=" "):
    return [between.join(lines[at : at + count]) for at in range(0, len(lines), count)]


def test_every_figure_is_that_of_sacrebleus_command(system, references, tmp_path):
    evaluation = system("other", 0.3)
    outputs = (tmp_path / "other.txt").read_text("utf-8").splitlines()
    scores = {(own.metric, own.original_language): own for own in evaluation.scores}
    for metric, language, count, part in (
        ("BLEU", "all", 1, slice(None)),
        ("p-BLEU", "en", 3, slice(72)),
        ("d-BLEU", "fr", 6, slice(72, None)),
    ):
        bleu, chrf = sacrebleu(tmp_path, joined(references[part], count), joined(outputs[part], count))
        assert (round(scores[metric, language].value, 6), scores[metric, language].signature) == (
            bleu["score"],
            bleu["signature"],
        )
        assert count > 1 or round(scores["chrF", "all"].value, 6) == chrf["score"]
    assert f"ratio = {scores['length ratio', 'fr'].value:.3f}" in bleu["verbose_score"]
    # Of each 30 passages, the first nine make three paragraphs of at most 32 tokens.
    short = [at for at in range(48) if at % 24 % 10 < 3]
    bleu, _ = sacrebleu(tmp_path, *([joined(own, 3)[at] for at in short] for own in (references, outputs)))
    first = evaluation.by_length[0]
    assert (first.original_language, first.band, first.paragraphs) == ("all", "1–32", len(short))
    assert round(first.value, 6) == bleu["score"]


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        (lambda lines: joined(lines, 3, " <sep> "), {}),
        (lambda lines: [f"<s> {line} </s>" for line in joined(lines, 6, " </s> <s> ")], {}),
        (lambda lines: joined(lines, 6, " ||| "), {"separator": "|||"}),
        (lambda lines: [f"<d>\n{line}" for line in joined(lines, 6, "\n")], {}),
        (lambda lines: [f"{line}\n<D>" for line in joined(lines, 6, "\n")], {}),
        (lambda lines: ["\ufeff", *(f"{line}\r\n\r" for line in joined(lines, 6, " _eos\r\n"))], {}),
    ],
    ids=range(6),
)
def test_separators_never_count_as_words(references, tmp_path, workdir, layout, options):
    path = write(tmp_path / "out.txt", "\n".join(layout(references)))
    evaluation = corpusbuild.evaluate(translations=path, workdir=workdir, **options)
    assert {own.metric: round(own.value, 6) for own in evaluation.scores} == dict.fromkeys(
        ("BLEU", "chrF", "d-BLEU", "p-BLEU"), 100
    ) | {"length ratio": 1}


def test_s_bleu_is_withheld_with_the_reason(cli, references, tmp_path, workdir):
    lines = joined(references, 6, " <sep> ")
    lines[2] = lines[2].replace(" <sep>", "", 1)
    evaluation = corpusbuild.evaluate(translations=write(tmp_path / "out.txt", "\n".join(lines)), workdir=workdir)
    assert {own.metric for own in evaluation.scores} == {"chrF", "d-BLEU", "length ratio"}
    assert evaluation.bleu == pytest.approx(100)
    _, out, _ = cli("evaluate", "--translations", tmp_path / "out.txt")
    assert "s-BLEU is withheld: in 1 of 24 documents" in out
    assert "has 5 against 6" in out


def test_an_empty_output_keeps_its_line_and_a_wrong_length_is_refused(references, tmp_path, workdir):
    path = write(tmp_path / "out.txt", "\n".join(["", *references[1:], "", ""]))
    evaluation = corpusbuild.evaluate(translations=path, workdir=workdir)
    assert [row["translated_text"] for row in rows(evaluation.translations)] == ["", *references[1:]]
    with pytest.raises(
        CorpusbuildError, match="143 lines of text, and the test split has 144 passages, 48 paragraphs, 24 doc"
    ):
        corpusbuild.evaluate(translations=write(path, "\n".join(references[1:])), workdir=workdir)


def test_a_base_is_scored_untouched_by_sentence_or_paragraph(themed, tmp_path):
    base = save_base(t5, tmp_path)
    corpusbuild.train_mt(system="baseline", base=base, max_steps=0, workdir=themed)
    copy, untouched = (corpusbuild.evaluate(beam_size=1, workdir=themed, **own) for own in ({}, {"base": base}))
    assert rows(untouched.translations) == rows(copy.translations)
    whole = corpusbuild.evaluate(base=base, paragraphs=True, beam_size=1, workdir=themed)
    assert (untouched.model, whole.model, list(whole.withheld)) == (
        "base",
        "base-paragraphs",
        ["BLEU", "numbers", "names"],
    )
    assert corpusbuild.evaluate(workdir=themed).model == "baseline"
    with pytest.raises(CorpusbuildError, match="another --name"):
        corpusbuild.evaluate(base=base, name="baseline", workdir=themed)


def test_decomposed_accents_cost_nothing_and_are_noted(tmp_path, workdir, caplog):
    text = "Elle a été élève à l'école de Noël."
    table = write(tmp_path / "test.tsv", f"en\tfr\nx\t{unicodedata.normalize('NFD', text)}\n")
    corpusbuild.import_corpus(table, format="tsv", langs="en-fr", workdir=workdir)
    assert corpusbuild.evaluate(translations=write(tmp_path / "a.txt", text), workdir=workdir).bleu == pytest.approx(
        100
    )
    assert "1 reference(s) or translation(s) are not in Unicode's composed form" in caplog.text


@pytest.mark.parametrize(("count", "unit"), [(48, "paragraphs"), (24, "documents")])
def test_an_output_cut_short_does_not_pass_for_larger_units(system, tmp_path, workdir, count, unit):
    system("whole", 0.4)
    cut = write(tmp_path / "cut.txt", "\n".join((tmp_path / "whole.txt").read_text().splitlines()[:count]))
    with pytest.raises(CorpusbuildError, match=f"seems cut short. Its {count} lines are as many as the {unit}"):
        corpusbuild.evaluate(translations=cut, workdir=workdir)
    assert "BLEU" in system("poor", 0.9, joining=144 // count).withheld
