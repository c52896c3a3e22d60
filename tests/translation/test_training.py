import shutil

import numpy as np
import pytest
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.core.files import read_json
from corpusbuild.neural.presets import load_presets
from tests.helpers import rows, snapshot, write
from tests.translation.families import marian, save_base

QUICK = {"base": "tiny", "max_steps": 8, "batch_tokens": 200}


@pytest.fixture(scope="module")
def trained(_themed_once, tmp_path_factory):
    workdir = shutil.copytree(_themed_once, tmp_path_factory.mktemp("trained") / "corpus")
    for system in ("baseline", "side-constraints", "cache"):
        corpusbuild.train_mt(
            system=system, base="tiny", max_steps=250, validate_every=250, batch_tokens=300, workdir=workdir
        )
    return workdir


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)


@pytest.mark.parametrize(("system", "expected"), [("baseline", 0.5), ("side-constraints", 1), ("cache", 1)])
def test_only_the_topic_resolves_the_ambiguous_word(trained, system, expected):
    translations = rows(corpusbuild.evaluate(model=system, split="train", beam_size=1, workdir=trained).translations)
    right = {is_ambiguous: [] for is_ambiguous in (True, False)}
    for row in translations:
        right[row["source_text"] == "air"].append(row["translated_text"] == row["reference_text"])
    assert np.mean(right[True]) == expected
    assert np.mean(right[False]) > 0.8


def test_a_moved_model_takes_topics_from_new_text_section_by_section(trained, tmp_path):
    folder = shutil.copytree(trained / "models/side-constraints", tmp_path / "moved")
    text = write(tmp_path / "a.txt", "\ufeffviolon sonate\r\n\r\nair\r\n== canon ==\r\nair\r\nsoldat bataille\r\n")
    lines = corpusbuild.translate(text, model=folder, output=tmp_path / "out.txt", workdir=tmp_path / "nowhere")
    assert (lines[1], lines[2], lines[4]) == ("", "tune", "march")
    assert lines[3].startswith("== ")
    assert (tmp_path / "out.txt").read_text(encoding="utf-8").splitlines() == lines


def test_a_model_outlives_new_topics(trained, workdir):
    shutil.copytree(trained, workdir)
    corpusbuild.train_topics(num_topics=7, workers=1, workdir=workdir)
    translations = corpusbuild.translate(model="side-constraints", split="train", beam_size=1, workdir=workdir)
    assert translations[3::4] == ["tune", "march"] * 60


def test_a_model_is_plain_transformers_without_pickles(trained):
    folder = trained / "models/side-constraints"
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForSeq2SeqLM.from_pretrained(folder)
    outputs = model.generate(**tokenizer(["<topic0> air", "<topic1> air"], return_tensors="pt"), max_new_tokens=5)
    assert {text.strip() for text in tokenizer.batch_decode(outputs, skip_special_tokens=True)} == {"tune", "march"}
    assert {path.suffix for path in folder.rglob("*.*")} == {".json", ".csv", ".safetensors", ".npy"}


def test_a_baseline_needs_nothing_of_ours_to_translate(trained):
    folder = trained / "models/baseline"
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForSeq2SeqLM.from_pretrained(folder)
    (output,) = model.generate(**tokenizer("violon piano", return_tensors="pt"), max_new_tokens=9, num_beams=1)
    ours = corpusbuild.translate(text="violon piano", model="baseline", beam_size=1, workdir=trained)
    assert [tokenizer.decode(output, skip_special_tokens=True).strip()] == ours != [""]


def test_over_long_input_is_split_and_said_to_be(trained, caplog):
    (line,) = corpusbuild.translate(text="violon piano " * 200, model="baseline", beam_size=1, workdir=trained)
    assert "Over-long inputs translated in pieces: 1" in caplog.text
    assert len(line.split()) >= 2


def test_several_models_need_a_choice(trained):
    with pytest.raises(CorpusbuildError, match=r"baseline, cache, side-constraints.*--model"):
        corpusbuild.evaluate(workdir=trained)


def test_retraining_keeps_the_earlier_model_and_the_other_direction_gets_its_own_name(themed):
    corpusbuild.train_mt(**QUICK, workdir=themed)
    first = snapshot(themed / "models/side-constraints")
    assert corpusbuild.train_mt(**QUICK, workdir=themed).up_to_date
    corpusbuild.train_mt(**QUICK, seed=1, workdir=themed)
    assert snapshot(themed / "replaced/models/side-constraints.1") == first
    assert corpusbuild.train_mt(**QUICK, langs="en-fr", workdir=themed).stage == "models/side-constraints-en-fr"
    evaluation = corpusbuild.evaluate(langs="en-fr", beam_size=1, workdir=themed)
    assert rows(evaluation.translations)[3]["reference_text"] == "air air"


def test_training_goes_on_from_a_model_of_the_work_directory(trained, workdir):
    shutil.copytree(trained, workdir)
    result = corpusbuild.train_mt(base="baseline", name="more", system="baseline", max_steps=1, workdir=workdir)
    history = read_json(workdir / "models/baseline/training.json")["history"]
    assert result.details["first_validation_loss"] == pytest.approx(
        min(row["validation_loss"] for row in history), abs=0.01
    )


def test_a_change_to_its_familys_preset_outdates_a_model_and_one_to_another_does_not(themed, tmp_path, monkeypatch):
    options = {"base": save_base(marian, tmp_path), "max_steps": 1, "workdir": themed}
    corpusbuild.train_mt(**options)
    for name, is_up_to_date in (("fine-tune-t5", True), ("fine-tune", False)):
        monkeypatch.setattr(load_presets()[name], "learning_rate", 0.01)
        assert corpusbuild.train_mt(**options).up_to_date == is_up_to_date


def test_a_base_that_cannot_be_loaded_is_an_error(trained, themed, tmp_path, offline):
    damaged = shutil.copytree(trained / "models/baseline", tmp_path / "damaged")
    write(damaged / "model.safetensors", "no weights")
    wordless = shutil.copytree(
        trained / "models/baseline", tmp_path / "wordless", ignore=shutil.ignore_patterns("token*")
    )
    for base in ("nobody/nothing", "./no/such/folder", damaged, wordless):
        with pytest.raises(CorpusbuildError, match=r"--base .* cannot be loaded"):
            corpusbuild.train_mt(base=base, workdir=themed)
    assert not (themed / "models").exists()
    assert corpusbuild.status(workdir=themed).next_command == "train-mt"
