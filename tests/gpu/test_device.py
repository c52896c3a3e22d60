"""Training and translation on a GPU, held against the CPU. `make test-gpu` runs these, and names the device."""

import csv
import math
import os

import pytest
import torch

import corpusbuild
from corpusbuild.core.files import read_json
from corpusbuild.neural.training import trainer
from corpusbuild.neural.training.checkpoint import CheckpointWriter
from corpusbuild.translation.systems import SYSTEMS
from tests.helpers import THEMES, ambiguous_passages, write
from tests.translation import families
from tests.translation.language_models import llama, save_language_model

DEVICE = os.environ.get("TEST_DEVICE")
pytestmark = pytest.mark.skipif(not DEVICE, reason="these run under `make test-gpu`")

BRIEFLY = {"max_steps": 16, "validate_every": 4, "batch_tokens": 400, "learning_rate": 2e-3, "dropout": 0.0}
TEXT = "\n\n".join(" ".join(words.split()[:size]) for words, _, _ in THEMES.values() for size in range(1, 6))
CASES = [
    *(("baseline", family) for family in [*families.PUBLISHED, llama]),
    *((system, family) for system in SYSTEMS if system != "baseline" for family in (families.t5, families.mbart50)),
]


def trained(workdir, name, **options):
    """The validation losses of a model."""
    (folder,) = corpusbuild.train_mt(name=name, **BRIEFLY | options, workdir=workdir).folders
    with (folder / "curves.csv").open() as file:
        losses = [float(row["validation_loss"]) for row in csv.DictReader(file) if row["validation_loss"]]
    assert all(map(math.isfinite, losses)) and losses[-1] < losses[0]
    return losses


@pytest.mark.parametrize(("system", "family"), CASES)
def test_losses_and_translations_are_the_cpus(themed, tmp_path, system, family):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    base = save_language_model(llama, tmp_path / "base") if family is llama else families.save_base(family, tmp_path, 2)
    options = {"system": system, "base": base}
    expected = trained(themed, "cpu", **options, device="cpu", precision="fp32")
    assert trained(themed, "exact", **options, device=DEVICE, precision="fp32") == pytest.approx(expected, rel=0.02)
    assert trained(themed, "half", **options, device=DEVICE, precision="bf16") == pytest.approx(expected, rel=0.1)

    def translations(device, precision):
        return corpusbuild.translate(text=TEXT, model="cpu", device=device, precision=precision, workdir=themed)[::2]

    on_cpu = translations("cpu", "fp32")
    # So briefly trained a model is near a tie now and then.
    assert sum(map(str.__eq__, translations(DEVICE, "fp32"), on_cpu)) >= 0.8 * len(on_cpu)
    assert len(translations(DEVICE, "auto")) == len(on_cpu)


@pytest.mark.parametrize("options", [{}, {"compile": True}, {"precision": "fp16"}, {"optimiser": "muon"}], ids=str)
def test_a_model_learns_from_its_topics(themed, options):
    trained(themed, "model", base="tiny", max_steps=150, validate_every=150, device=DEVICE, **options)
    assert ambiguous_passages(themed, device=DEVICE) == ["tune", "march"]


def test_an_adapter_trains_as_on_the_cpu(themed, tmp_path):
    options = {"system": "baseline", "base": families.save_base(families.t5, tmp_path), "lora": True}
    expected = trained(themed, "cpu", **options, device="cpu", precision="fp32")
    assert trained(themed, "device", **options, device=DEVICE) == pytest.approx(expected, rel=0.1)


@pytest.mark.parametrize("words", [60, 188])
def test_rows_of_the_lengths_that_cudnn_fails_at_have_finite_gradients(tmp_path, workdir, words):
    """Rows are then 64 or 192 tokens wide."""
    files = []
    for split, other in (("train", "piano"), ("validation", "opera")):
        texts = [" ".join([other] * count + ["canon"] * (words - count)) for count in range(1, 13)]
        files.append(write(tmp_path / f"{split}.tsv", "fr\ten\n" + "".join(f"{text}\t{text}\n" for text in texts)))
    corpusbuild.import_corpus(files, format="tsv", langs="fr-en", workdir=workdir)
    trained(workdir, "model", base="small", max_steps=8, learning_rate=2e-4, device=DEVICE)


def test_an_interrupted_training_resumes(themed, monkeypatch):
    options = {"base": "tiny", "device": DEVICE}
    expected, step, steps = trained(themed, "straight", **options), trainer.Trainer._step, []

    def interrupted_once(self, *arguments):
        steps.append(self.progress.step)
        if len(steps) == 7:
            raise KeyboardInterrupt
        return step(self, *arguments)

    monkeypatch.setattr(CheckpointWriter, "is_due", True)
    monkeypatch.setattr(trainer.Trainer, "_step", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        trained(themed, "resumed", **options)
    assert trained(themed, "resumed", **options) == pytest.approx(expected, rel=0.02)
    assert steps == [*range(7), *range(6, 16)]


def test_all_devices_train_what_one_does(themed):
    devices, count = ("cpu,cpu", 2) if DEVICE == "cpu" else ("cuda", torch.cuda.device_count())
    if count < 2:
        pytest.skip("there is one GPU")
    options = {"base": "tiny", "accumulate": count, "precision": "fp32"}
    expected = trained(themed, "one", **options, device=DEVICE)
    assert trained(themed, "all", **options, device=devices) == pytest.approx(expected, rel=0.02)
    assert read_json(themed / "models/all/training.json")["settings"]["processes"] == count
