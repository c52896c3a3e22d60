import json
import shutil

import peft
import pytest
import torch
import transformers as tf
from safetensors import safe_open

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.neural.hub import Origin
from corpusbuild.neural.training.checkpoint import CheckpointWriter
from corpusbuild.translation.decoding.translator import Translator
from tests.helpers import T5_SMALL, download_or_skip
from tests.translation.families import flan_t5, m2m100, mbart, opus_mt, save_base, validation_loss
from tests.translation.language_models import gpt2, llama, save_language_model

BRIEFLY = {"lora": True, "lora_rank": 4, "max_steps": 4, "learning_rate": 1e-2, "batch_tokens": 400}


@pytest.mark.parametrize(
    ("family", "system"),
    [
        (flan_t5, "side-constraints"),
        (opus_mt, "baseline"),
        (mbart, "cache"),
        (m2m100, "baseline"),
        (llama, "side-constraints"),
        (gpt2, "baseline"),
    ],
)
def test_the_adapter_alone_holds_all_that_was_learned_and_merges(themed, tmp_path, family, system):
    base = save_language_model(family, tmp_path / "base") if family in (llama, gpt2) else save_base(family, tmp_path)
    result = corpusbuild.train_mt(system=system, base=base, context="section", **BRIEFLY, workdir=themed)
    (folder,), learned = result.folders, result.details["best_validation_loss"]
    assert learned < result.details["first_validation_loss"] - 0.05
    with safe_open(folder / "adapter_model.safetensors", "pt") as file:
        assert {name.split(".")[-2] for name in list(file.keys())} == {"lora_A", "lora_B"}
    assert not (folder / "model.safetensors").exists()
    assert validation_loss(folder, themed) == pytest.approx(learned, abs=1e-3)
    corpusbuild.export(format="transformers", output=tmp_path / "merged", workdir=themed)
    shutil.rmtree(base)
    assert not list((tmp_path / "merged").glob("adapter*"))
    assert validation_loss(tmp_path / "merged", themed) == pytest.approx(learned, abs=1e-3)


def test_peft_opens_the_adapter_and_a_changed_base_is_refused(themed, tmp_path):
    base = save_language_model(llama, tmp_path / "base")
    (folder,) = corpusbuild.train_mt(system="baseline", base=base, **BRIEFLY, workdir=themed).folders
    tokens, ours = torch.tensor([[5, 6, 7]]), Translator.load(folder, 1).network.model
    theirs = peft.AutoPeftModelForCausalLM.from_pretrained(folder)(tokens).logits
    torch.testing.assert_close(ours(tokens).logits, theirs, atol=1e-4, rtol=1e-4)
    assert not torch.allclose(tf.AutoModelForCausalLM.from_pretrained(base)(tokens).logits, theirs, atol=0.01)
    shutil.copytree(base, tmp_path / "moved/base")
    save_language_model(llama, base, seed=1)
    with pytest.raises(CorpusbuildError, match="which is gone or has changed"):
        corpusbuild.translate(text="air", workdir=themed)
    beside = shutil.copytree(folder, tmp_path / "moved/adapter")
    torch.testing.assert_close(Translator.load(beside, 1).network.model(tokens).logits, ours(tokens).logits)


def test_a_hub_models_revision_is_its_commit():
    from huggingface_hub import scan_cache_dir

    download_or_skip(T5_SMALL)
    (cached,) = (repo for repo in scan_cache_dir().repos if repo.repo_id == T5_SMALL)
    assert Origin.of(T5_SMALL) == (T5_SMALL, cached.refs["main"].commit_hash)


def test_an_interrupted_adapter_resumes_from_a_checkpoint_without_its_base(themed, tmp_path, monkeypatch):
    options = {"system": "baseline", "base": save_language_model(llama, tmp_path / "base"), **BRIEFLY}
    (whole,) = corpusbuild.train_mt(**options, name="whole", workdir=themed).folders
    save = CheckpointWriter.save

    def save_and_stop(self, progress, weights, *rest):
        save(self, progress, weights, *rest)
        assert all("lora_" in name for name in weights)
        if progress.step == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(CheckpointWriter, "is_due", True)
    monkeypatch.setattr(CheckpointWriter, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        corpusbuild.train_mt(**options, workdir=themed)
    (resumed,) = corpusbuild.train_mt(**options, workdir=themed).folders
    assert (resumed / "adapter_model.safetensors").read_bytes() == (whole / "adapter_model.safetensors").read_bytes()
    stored = json.loads((resumed / "adapter_config.json").read_bytes())
    assert (stored["base_model_name_or_path"], stored["revision"]) == Origin.of(str(options["base"]))


def test_ctranslate2_gets_the_merged_weights(themed, tmp_path):
    options = BRIEFLY | {"max_steps": 20, "base": save_base(opus_mt, tmp_path), "system": "baseline"}
    corpusbuild.train_mt(**options, workdir=themed)
    text = {"text": "air\nviolon piano\nsoldat canon", "beam_size": 1, "workdir": themed}
    adapted = corpusbuild.translate(**text)
    assert (
        corpusbuild.translate(**text, precision="int8")
        == adapted
        != corpusbuild.translate(**text, base=options["base"])
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [({"lora": True, "base": "tiny"}, "starts from scratch"), ({"lora_rank": 4}, "is for --lora")],
)
def test_an_adapter_needs_something_to_adapt(workdir, options, message):
    with pytest.raises(UsageError, match=message):
        corpusbuild.train_mt(**options, workdir=workdir)
