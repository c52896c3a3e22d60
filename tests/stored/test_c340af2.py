"""c340af2.tar.xz is a work directory as that commit wrote it, with its made-up dumps. Never write it anew."""

import shutil
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.helpers import rows, snapshot, write


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("c340af2.tar.xz"), tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "corpus"


def test_every_stage_opens_whole(stored):
    stages = corpusbuild.status().stages
    assert len(stages) == 16 and all(stage.state == "done" or "method has changed" in stage.reason for stage in stages)
    exported = corpusbuild.export(format="jsonl", langs="fr-en", output="out")
    assert (exported.kept["train passages"], exported.details["license"]) == (102, "cc-by-sa-4.0")
    assert corpusbuild.report().read_text("utf-8").count("<section ") == 8
    assert len(corpusbuild.infer_topics(text="violon piano", langs="fr-en")[0].distribution) == 2


@pytest.mark.parametrize(
    ("model", "translation"),
    [("side-constraints", "Violin sonata piano 1850."), ("rst-graph-topics", "Violin sonata opera 180.")],
)
def test_its_models_translate_as_they_did(stored, tmp_path, model, translation):
    folder = shutil.move(stored / "models" / model, tmp_path / "moved")
    assert corpusbuild.translate(text="Violon piano sonate 1850.", model=folder, workdir="elsewhere") == [translation]


def test_its_scores_and_verdicts_hold(stored):
    assert corpusbuild.evaluate(model="side-constraints").bleu == pytest.approx(21.845357)
    assert corpusbuild.judge("side-constraints", "rst-graph-topics").tallies[-1].better == 1


def test_work_goes_on_from_it(stored):
    models, tested = snapshot(stored / "models"), rows(stored / "splits")
    corpusbuild.train_mt(langs="fr-en", system="cache", base="side-constraints", max_steps=1)
    corpusbuild.align(langs="fr-en", workers=1)
    added = corpusbuild.import_corpus(write(Path("dev.de-en"), "a\tb\tc\tEr\tHe\n"), format="wikibio")
    assert (added.kept["train passages"], added.kept["validation passages"]) == (1, 1)
    assert rows(stored / "splits") == tested != []
    assert models.items() < snapshot(stored / "models").items()


def test_one_stage_of_a_newer_format_stops_every_command(stored):
    path = stored / "manifests/topics/fr-en/section.json"
    write(path, path.read_text("utf-8").replace('"format_version": 1', '"format_version": 3'))
    before = snapshot(stored)
    with pytest.raises(CorpusbuildError, match=r"has format 3, and this corpusbuild reads up to 2\. Upgrade"):
        corpusbuild.extract("frwiki.xml", lists=False)
    assert snapshot(stored) == before


def test_its_corpora_are_cleaned_and_nothing_is_lost(stored):
    aligned, imported = rows(stored / "alignments"), rows(stored / "parallel/de-en")
    assert "have no equivalence" in corpusbuild.clean(langs="fr-en").warnings[0]
    assert len(rows(stored / "parallel/fr-en")) + len(rows(stored / "dropped/fr-en/passages")) == len(aligned)
    corpusbuild.clean(langs="de-en", keep="all")
    added = dict.fromkeys(["equivalence", "gender", "gender_evidence", "machine_share"])
    added |= dict.fromkeys(["source_as_translated", "target_as_translated"])
    marks = [dict.fromkeys(["source_follows", "target_follows"], row["passage_index"] > 0) for row in imported]
    assert [row | added | own for row, own in zip(imported, marks, strict=True)] == rows(stored / "parallel/de-en")
