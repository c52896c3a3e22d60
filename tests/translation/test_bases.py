"""Which model training starts from, and which it refuses."""

import re
import shlex
import shutil

import pytest
import torch
import transformers as tf
from safetensors.torch import load_file, save_file

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.cli.main import main
from corpusbuild.core.files import read_json, write_json
from corpusbuild.neural.default_models import default_model
from corpusbuild.neural.language_codes import code_among
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.translation.training import trial
from corpusbuild.workspace.direction import parse_direction
from tests.helpers import T5_SMALL, download_or_skip, write
from tests.translation.families import flan_t5, marian, opus_mt, save_base, t5

QUICK = {"base": "tiny", "max_steps": 0}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """An empty cache and no network. Calling it puts the pair's opus-mt model there, as a download would."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    repository = tmp_path / "hub/models--Helsinki-NLP--opus-mt-fr-en"

    def fill():
        commit = write(repository / "refs/main", "0" * 40).read_text()
        shutil.copytree(save_base(marian, tmp_path), repository / "snapshots" / commit)
        return repository

    return fill


def with_entries(path, **entries):
    write_json(path, read_json(path) | entries)


@pytest.mark.parametrize(
    ("langs", "expected"),
    [
        ("fr-en", "Helsinki-NLP/opus-mt-fr-en"),
        ("de-fr", "Helsinki-NLP/opus-mt-de-fr"),
        ("simple-zh", "Helsinki-NLP/opus-mt-en-zh"),
        ("ja-en", "Helsinki-NLP/opus-mt-ja-en"),
        ("en-pt", "Helsinki-NLP/opus-mt-en-roa"),
        ("pt-en", "Helsinki-NLP/opus-mt-roa-en"),
        ("en-ja", "facebook/m2m100_418M"),
        ("zh-fr", "facebook/m2m100_418M"),
        ("ltg-en", None),
    ],
)
def test_the_default_base_follows_from_the_pair(langs, expected):
    assert default_model(parse_direction(langs)) == expected


@pytest.mark.parametrize(
    ("tokens", "language", "expected"),
    [
        (["fra", "por", "glg"], "pt", "por"),
        (["cmn", "cmn_Hans", "cmn_Hant", "yue"], "zh", "cmn_Hans"),
        (["bul", "bul_Latn"], "bg", "bul"),
    ],
)
def test_a_default_base_with_several_targets_is_told_the_right_one(tokens, language, expected):
    assert code_among(tokens, language, "base") == expected


def test_without_the_default_base_it_stops_and_names_a_command_that_works(themed, hub):
    with pytest.raises(CorpusbuildError, match="default base Helsinki-NLP/opus-mt-fr-en cannot be loaded") as stop:
        corpusbuild.train_mt(workdir=themed)
    assert not (themed / "models").exists()
    (command,) = re.findall("`corpusbuild (.*?)`", str(stop.value))
    with pytest.raises(SystemExit) as exit_:
        main([*shlex.split(command), "--max-steps", "0"])
    assert not exit_.value.code and (themed / "models/side-constraints").is_dir()
    with pytest.raises(CorpusbuildError, match="--base google-t5/t5-small --langs en-fr"):
        corpusbuild.train_mt(langs="en-fr", workdir=themed)


def test_a_model_from_the_default_base_stays_up_to_date_without_the_hub(themed, hub):
    repository = hub()
    assert corpusbuild.train_mt(max_steps=1, workdir=themed).details["base"] == "Helsinki-NLP/opus-mt-fr-en"
    assert read_json(themed / "models/side-constraints/corpusbuild.json")["conventions"]["prefix"] == ">>eng<< "
    shutil.rmtree(repository)
    assert corpusbuild.train_mt(max_steps=1, workdir=themed).up_to_date


@pytest.mark.parametrize(
    "options", [{"base": "Helsinki-NLP/opus-mt-fr-en"}, {"preset": "mbart25"}, {"preset": "fine-tune"}], ids=str
)
def test_a_base_that_an_option_names_is_never_replaced(themed, hub, options):
    with pytest.raises(CorpusbuildError, match="cannot be loaded"):
        corpusbuild.train_mt(**options, max_steps=1, workdir=themed)


@pytest.mark.parametrize(("family", "is_refused"), [(t5, True), (flan_t5, False)])
def test_the_original_t5_is_refused_a_pair_that_is_none_of_its_tasks(themed, tmp_path, family, is_refused):
    base = save_base(family, tmp_path)
    with_entries(base / "config.json", task_specific_params={"summarization": {}, "translation_en_to_fr": {}})
    assert corpusbuild.train_mt(base=base, langs="en-fr", max_steps=0, workdir=themed).details["steps"] == 0
    for run in (corpusbuild.train_mt, corpusbuild.evaluate, corpusbuild.translate):
        options = {"max_steps": 0} if run is corpusbuild.train_mt else {"beam_size": 1}
        if is_refused:
            with pytest.raises(CorpusbuildError, match="translates only en-fr, not fr-en"):
                run(base=base, langs="fr-en", **options, workdir=themed)
        else:
            assert run(base=base, langs="fr-en", **options, workdir=themed)


@pytest.mark.parametrize(
    ("source", "target", "is_refused"),
    [("fr", "en", False), ("fra", "eng", False), ("roa", "mul", False), ("de", "en", True), ("eng", "fra", True)],
)
def test_a_marian_model_of_another_pair_is_refused(themed, tmp_path, source, target, is_refused):
    base = save_base(marian, tmp_path)
    with_entries(base / "tokenizer_config.json", source_lang=source, target_lang=target)
    if is_refused:
        with pytest.raises(CorpusbuildError, match=f"translates {source}-{target}, not fr-en"):
            corpusbuild.train_mt(base=base, max_steps=0, workdir=themed)
    else:
        assert corpusbuild.train_mt(base=base, max_steps=0, workdir=themed).details["steps"] == 0


def test_a_model_of_the_other_direction_is_no_base(themed):
    corpusbuild.train_mt(**QUICK, langs="en-fr", name="back", workdir=themed)
    with pytest.raises(CorpusbuildError, match="back translates en-fr, not fr-en"):
        corpusbuild.train_mt(base="back", workdir=themed)


@pytest.mark.parametrize(("langs", "verb"), [("zh-en", "read"), ("en-zh", "write")])
def test_a_base_without_the_languages_script_is_refused(tmp_path, workdir, langs, verb):
    files = [
        write(tmp_path / f"{split}.tsv", f"zh\ten\n{row}\n")
        for split, row in (("train", "小提琴\tviolin"), ("test", "钢琴\tpiano"))
    ]
    corpusbuild.import_corpus(files, format="tsv", workdir=workdir)
    base = save_base(t5, tmp_path)
    for run in (corpusbuild.train_mt, corpusbuild.evaluate):
        with pytest.raises(CorpusbuildError, match=f"cannot {verb} 'zh'"):
            run(base=base, langs=langs, workdir=workdir)


def test_the_default_system_uses_the_topics_that_there_are(aligned):
    assert corpusbuild.train_mt(**QUICK, workdir=aligned).stage == "models/baseline"
    corpusbuild.train_topics(level="document", num_topics=2, workers=1, workdir=aligned)
    assert corpusbuild.train_mt(**QUICK, workdir=aligned).stage == "models/side-constraints-document"
    corpusbuild.train_topics(num_topics=2, workers=1, workdir=aligned)
    assert corpusbuild.train_mt(**QUICK, workdir=aligned).stage == "models/side-constraints"


def test_a_models_weights_can_be_read_by_whoever_can_read_its_other_files(themed, tmp_path):
    corpusbuild.train_mt(**QUICK, system="cache", workdir=themed)
    corpusbuild.export(format="transformers", output=tmp_path / "out", workdir=themed)
    for folder in (themed / "models/cache", tmp_path / "out"):
        modes = [path.stat().st_mode for path in folder.glob("*.safetensors")]
        assert modes == [(folder / "config.json").stat().st_mode] * 2


def test_a_stale_output_layer_in_a_marian_checkpoint_is_not_used(tmp_path):
    base = save_base(opus_mt, tmp_path)
    weights = {name: weight.clone() for name, weight in load_file(base / "model.safetensors").items()}
    shared = weights["model.shared.weight"]
    save_file(weights | {"lm_head.weight": torch.randn_like(shared)}, base / "model.safetensors", {"format": "pt"})
    assert pretrained_network(str(base), parse_direction("fr-en")).model.lm_head.weight.equal(shared)


def test_madlad_is_told_its_target_by_a_token(tmp_path):
    base = save_base(flan_t5, tmp_path)
    tokenizer = tf.AutoTokenizer.from_pretrained(base)
    tokenizer.add_tokens(["<2pt>", "<2zh>", "<2zh_Hant>"])
    tokenizer.save_pretrained(base)
    for langs, prefix in (("en-pt", "<2pt> "), ("en-zh", "<2zh> ")):
        assert pretrained_network(str(base), parse_direction(langs)).conventions.prefix == prefix
    with pytest.raises(CorpusbuildError, match="no language code for 'fr'"):
        pretrained_network(str(base), parse_direction("en-fr"))


def test_a_broken_base_stops_a_long_run_before_its_first_step(themed, tmp_path, monkeypatch):
    monkeypatch.delattr("corpusbuild.neural.training.trainer.Trainer._step")
    with pytest.raises(CorpusbuildError, match=r"base does not translate fr-en: for '.+' it writes"):
        corpusbuild.train_mt(base=save_base(opus_mt, tmp_path), workdir=themed)


@pytest.mark.slow
def test_a_base_that_translates_or_copies_passes_its_trial(aligned, monkeypatch):
    download_or_skip(T5_SMALL)
    monkeypatch.setattr("corpusbuild.translation.training.fit.record_training_text", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        corpusbuild.train_mt(base=T5_SMALL, langs="en-fr", workdir=aligned)
    monkeypatch.setattr(trial, "_translated", lambda network, sources: sources)
    with pytest.raises(ZeroDivisionError):
        corpusbuild.train_mt(base=T5_SMALL, langs="en-fr", workdir=aligned)
