"""What makes training and translation fast changes no result."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given, strategies as st
from safetensors.torch import load_file

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.neural.batches import Shape, packed
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.layers import dropout
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.training.gradients import Gradients
from corpusbuild.translation.systems import SYSTEMS
from tests.helpers import rows, snapshot
from tests.translation.families import flan_t5, marian, mbart50, save_base, started


@pytest.fixture
def parsed(themed):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    return themed


def system_and_examples(workdir, folder, name, family):
    system, corpus = started(workdir, folder / "model", system=name, base=save_base(family, folder, 3))
    return system, Examples.encode(system.network, system.examples(corpus, "train", 0), 512, folder / "train.parquet")


@given(st.lists(st.tuples(st.integers(1, 90), st.integers(1, 40)), min_size=1, max_size=300), st.integers(1, 3000))
def test_rows_hold_every_example_once_and_batches_keep_their_budget(lengths, budget):
    lengths = np.array(lengths)
    shape = Shape.of(lengths, budget)
    found = list(packed(lengths, range(len(lengths)), shape))
    assert sorted(index for row in found for index in row) == list(range(len(lengths)))
    assert all((lengths[row].sum(0) <= shape[1:]).all() for row in found)
    # Widths are rounded.
    assert shape.rows == 1 or shape.rows * (shape.source + shape.target - 16) <= budget


@pytest.mark.parametrize(
    ("mean", "longest", "budget", "filled"), [(3.2, 256, 32000, 0.95), (3.2, 256, 3000, 0.95), (4.6, 512, 8000, 0.93)]
)
def test_rows_have_little_padding_and_are_not_much_wider_than_their_longest_example(mean, longest, budget, filled):
    random = np.random.default_rng(0)
    sizes = random.lognormal(mean, 0.7, (20_000, 1)) * random.lognormal([0, 0.2], 0.2, (20_000, 2))
    lengths = sizes[sizes.max(1) < longest].astype(int) + 1
    shape = Shape.of(lengths, budget)
    assert max(shape[1:]) < 1.5 * longest
    assert lengths.sum() > filled * len(list(packed(lengths, range(len(lengths)), shape))) * (
        shape.source + shape.target
    )


@pytest.mark.parametrize("name", SYSTEMS)
def test_packed_and_padded_batches_give_the_same_loss(parsed, tmp_path, name):
    for family in (flan_t5, mbart50):
        system, examples = system_and_examples(parsed, tmp_path / family.__name__, name, family)
        seq2seq, shape = system.seq2seq, Shape(4, 400, 48)
        for weight in seq2seq.heads.parameters():
            torch.nn.init.normal_(weight, std=0.05)
        batch_rows = next(examples.batches(shape))[:3]
        batch = seq2seq.collate(batch_rows, shape)
        alone = torch.cat([seq2seq.token_losses([example], 0.1) for row in batch_rows for example in row])
        losses = seq2seq(batch, 0.1)
        assert min(map(len, batch_rows)) > 1
        torch.testing.assert_close(losses[batch["target_examples"] >= 0], alone, atol=1e-4, rtol=1e-4)
        torch.testing.assert_close(losses.sum(), alone.sum())
        assert all(
            part.isfinite().all()
            for part in torch.autograd.grad(
                losses.sum(), [*seq2seq.model.lm_head.parameters(), *seq2seq.encoder.layers[0].parameters()]
            )
        )


@pytest.mark.slow
@pytest.mark.parametrize(("name", "family"), [("side-constraints", marian), ("rst-att", flan_t5)])
def test_a_step_is_one_graph_for_every_batch_and_reads_nothing_from_the_device(
    parsed, tmp_path, monkeypatch, name, family
):
    system, examples = system_and_examples(parsed, tmp_path, name, family)
    graphs, compile, shape = [], torch.compile, examples.shape(1500)
    torch.compiler.reset()
    monkeypatch.setattr(
        torch,
        "compile",
        lambda function, mode, **options: compile(
            function, backend=lambda graph, _: graphs.append(graph) or graph, **options
        ),
    )
    stream = examples.endless_batches(shape, 0)
    batches = [next(stream) for _ in range(examples.batches_per_epoch(shape) + 2)]
    results = []
    for compiles in (True, False):
        gradients = Gradients(system.seq2seq.train(), shape, 1, "fp32", 0.1, compiles)
        results.append(
            [(gradients.compute(gradients.prepare([batch]), 0), gradients.flat.clone()) for batch in batches]
        )
    assert len(graphs) == 1
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)
    # The meta device has no values, so reading one raises.
    on_meta = system.seq2seq.to("meta")
    on_meta({key: tensor.to("meta") for key, tensor in on_meta.collate(batches[0][0], shape).items()}).sum().backward()


def test_running_out_of_memory_shrinks_the_passes_and_trains_the_same_model(themed, tmp_path, monkeypatch, caplog):
    options = {"base": save_base(marian, tmp_path), "max_steps": 4, "batch_tokens": 1000, "workdir": themed}
    whole, forward, room = corpusbuild.train_mt(name="whole", **options), Seq2Seq.forward, [2]

    def short_of_memory(self, batch, *smoothing):
        if self.training and len(batch["source"]) > room[0]:
            raise torch.OutOfMemoryError
        return forward(self, batch, *smoothing)

    monkeypatch.setattr(Seq2Seq, "forward", short_of_memory)
    shrunk = corpusbuild.train_mt(name="shrunk", **options)
    assert "Passes now have 2 rows" in caplog.text
    torch.testing.assert_close(
        *(load_file(result.folders[0] / "model.safetensors") for result in (whole, shrunk)), atol=1e-4, rtol=0
    )
    room[0] = 0
    with pytest.raises(CorpusbuildError, match="too little memory for one row"):
        corpusbuild.train_mt(name="none", **options)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(999, 101), 0.3, is_training=True)
    assert ((dropped == 0).float().mean().item(), dropped.mean().item()) == pytest.approx((0.3, 1), abs=0.01)
    assert (dropped == 0).float().mean(0).max() < 0.4


@pytest.fixture(scope="module")
def learned(_themed_once, tmp_path_factory):
    workdir = shutil.copytree(_themed_once, tmp_path_factory.mktemp("learned") / "corpus")
    base = save_base(mbart50, workdir.parent)
    corpusbuild.train_mt(base=base, max_steps=200, batch_tokens=400, learning_rate=3e-3, workdir=workdir)
    return workdir


@pytest.mark.slow
def test_every_precision_batch_size_and_set_of_devices_translates_alike(learned, monkeypatch):
    monkeypatch.setattr("corpusbuild.translation.systems.system._SHARD_PASSAGES", 120)
    expected = corpusbuild.translate(split="train", workdir=learned)
    assert expected[3::4] == ["tune", "march"] * 60
    for options in (
        {"precision": "bf16"},
        {"precision": "fp32", "device": "cpu,cpu", "batch_tokens": 50},
        {"precision": "int8"},
    ):
        found = corpusbuild.translate(**options, split="train", workdir=learned)
        assert found[3::4] == expected[3::4] and sum(map(str.__eq__, found, expected)) >= 456
    before = snapshot(learned / "manifests/translations")
    assert (
        rows(corpusbuild.evaluate(split="train", workdir=learned).translations)
        and snapshot(learned / "manifests/translations") == before
    )
    assert '"precision": "int8"' in (learned / "manifests/translations/side-constraints/train.json").read_text()


def test_a_search_that_runs_out_of_memory_goes_on_with_halves(learned, monkeypatch):
    text, encode = "violon piano\nsonate concert\nchorale opéra", Seq2Seq.encode
    expected = corpusbuild.translate(text=text, workdir=learned)

    def short_of_memory(self, batch):
        if len(batch["source"]) > 1:
            raise torch.OutOfMemoryError
        return encode(self, batch)

    monkeypatch.setattr(Seq2Seq, "encode", short_of_memory)
    assert corpusbuild.translate(text=text, workdir=learned) == expected


def test_an_exported_model_runs_without_us(learned, tmp_path):
    corpusbuild.export(format="ctranslate2", model="side-constraints", output=tmp_path / "out", workdir=learned)
    assert "<topic1>  " in (tmp_path / "out/README.md").read_text("utf-8")
    script = "import runpy, sys; sys.modules.update(corpusbuild=None, torch=None); runpy.run_path('out/translate.py')"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, input="<topic0> air\n\n<topic1> air\n", text=True
    )
    assert sorted(printed.splitlines()) == ["", "march", "tune"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"device": "tpu"}, "no device 'tpu'.*auto, cpu"), ({"precision": "int8"}, "cannot run cache")],
)
def test_hardware_that_cannot_be_had_is_refused(themed, options, message):
    corpusbuild.train_mt(system="cache", base="tiny", max_steps=1, workdir=themed)
    with pytest.raises(UsageError, match=message):
        corpusbuild.translate(text="air", **options, workdir=themed)
