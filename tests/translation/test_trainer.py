"""The training loop: data order, accumulation, stopping, resuming, and several processes."""

import csv
import os
import socket
import subprocess
import sys
from itertools import islice
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import torch
from safetensors.torch import load_file
from transformers import MarianConfig

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.core.files import read_json
from corpusbuild.neural import examples
from corpusbuild.neural.devices import choose_precision, moved_to
from corpusbuild.neural.inputs import TextExample
from corpusbuild.neural.presets import load_presets
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.training import checkpoint, trainer
from corpusbuild.neural.training.checkpoint import CheckpointWriter, Progress, load_checkpoint
from corpusbuild.neural.training.schedule import Schedule
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.translation.families.scratch import new_network
from tests.helpers import snapshot, write
from tests.translation.families import t5

QUICK = {"base": "tiny", "max_steps": 8, "batch_tokens": 200}

on_a_cpu = pytest.mark.skipif(torch.accelerator.is_available(), reason="GPU kernels do not repeat bit for bit")


@pytest.fixture
def small_pools(monkeypatch):
    monkeypatch.setattr(examples, "BLOCK_EXAMPLES", 20)
    monkeypatch.setattr(examples, "POOL_BLOCKS", 3)


def curves(folder):
    with (folder / "curves.csv").open() as file:
        return list(csv.DictReader(file))


def test_an_epoch_streams_every_example_once_and_can_be_entered_anywhere(tmp_path, small_pools):
    network = new_network(load_presets()["tiny"].architecture, [])
    texts = [TextExample("a" * (number % 9), "b" * (number % 30), {"number": [number]}) for number in range(200)]
    encoded = examples.Examples.encode(network, texts, 30, tmp_path / "train.parquet")
    assert (len(encoded), encoded.counts["too long"]) == (194, 6)

    def stream(start=(0, 0, 0)):
        batches = islice(encoded.endless_batches(encoded.shape(200), 0, start), 90)
        return [
            ([int(example.extras["number"][0]) for row in rows for example in row], cursor) for rows, cursor in batches
        ]

    whole = stream()
    order = [number for batch, _ in whole for number in batch]
    assert sorted(order[:194]) == sorted(order[194:388]) == [number for number in range(200) if number % 30 < 29]
    assert order[:194] != order[194:388]
    assert all(stream(whole[done - 1][1])[: 90 - done] == whole[done:] for done in range(1, 50))


@on_a_cpu
@pytest.mark.parametrize(
    "options", [{}, {"system": "cache", "accumulate": 2}, {"precision": "fp16"}, {"optimiser": "muon"}], ids=str
)
def test_an_interrupted_training_resumes_to_the_same_folder(themed, monkeypatch, small_pools, options):
    corpusbuild.train_mt(name="straight", **QUICK, **options, workdir=themed)
    step, steps = trainer.Trainer._step, []

    def interrupted_once(self, *arguments):
        steps.append(self.progress.step)
        # The last checkpoint is two steps behind the curves.
        monkeypatch.setattr(CheckpointWriter, "is_due", len(steps) <= 3)
        if len(steps) == 6:
            raise KeyboardInterrupt
        return step(self, *arguments)

    monkeypatch.setattr(trainer.Trainer, "_step", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        corpusbuild.train_mt(name="resumed", **QUICK, **options, workdir=themed)
    corpusbuild.train_mt(name="resumed", **QUICK, **options, workdir=themed)
    assert steps == [0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7]
    assert snapshot(themed / "models/resumed") == snapshot(themed / "models/straight")


@pytest.mark.parametrize(("mean_loss", "kept"), [(2, [1, 2, 4]), (3, [2])])
def test_the_best_checkpoints_are_averaged_if_that_is_better(themed, monkeypatch, mean_loss, kept):
    losses, weights = iter([9, 5, 3, 6, 4, mean_loss]), []

    def scripted(self):
        weights.append(self._weights["model.shared.weight"].detach().cpu().clone())
        return next(losses)

    monkeypatch.setattr(trainer.Trainer, "_validation_loss", scripted)
    result = corpusbuild.train_mt(**QUICK, average=3, workdir=themed)
    assert result.details.get("averaged_steps") == ([2, 4, 8] if mean_loss == 2 else None)
    expected = sum(weights[number] for number in kept) / len(kept)
    torch.testing.assert_close(load_file(result.folders[0] / "model.safetensors")["model.shared.weight"], expected)


def test_training_stops_early_and_keeps_its_best_weights(themed, monkeypatch):
    losses, weights = iter([9, 5, 3, 4, 3.5, 1]), []

    def scripted(self):
        weights.append(self._weights["model.shared.weight"].detach().cpu().clone())
        return next(losses)

    monkeypatch.setattr(trainer.Trainer, "_validation_loss", scripted)
    options = QUICK | {"max_steps": 50, "validate_every": 2, "patience": 2, "warmup_steps": 4, "learning_rate": 0.004}
    result = corpusbuild.train_mt(**options, workdir=themed)
    assert (result.details["steps"], result.details["best_step"]) == (8, 4)
    assert load_file(result.folders[0] / "model.safetensors")["model.shared.weight"].equal(weights[2])
    points = curves(result.folders[0])
    assert [point["validation_loss"] for point in points] == ["9", "", "5", "", "3", "", "4", "", "3.5"]
    assert [point["learning_rate"] for point in points[1:6]] == ["0.001", "0.002", "0.003", "0.004", "0.003915"]


@pytest.mark.parametrize(
    ("given", "steps"),
    [({}, 1000), ({"max_steps": 5000}, 5000), ({"max_epochs": 500}, 5000), ({"max_steps": 9, "max_epochs": 1}, 9)],
)
def test_a_limit_that_is_given_replaces_both_of_the_presets(given, steps):
    assert Schedule.of(load_presets()["tiny"].model_copy(update=given), given, 10).steps == steps


@on_a_cpu
@pytest.mark.slow
def test_bf16_trains_close_to_fp32(themed):
    full, half = (
        curves(corpusbuild.train_mt(system="cache", name=own, precision=own, **QUICK, workdir=themed).folders[0])[1:]
        for own in ("fp32", "bf16")
    )
    pairs = zip(full, half, strict=True)
    assert 0 < max(abs(float(one["training_loss"]) - float(other["training_loss"])) for one, other in pairs) < 0.1


def test_a_refused_training_leaves_an_interrupted_one_alone(themed):
    checkpoint = write(themed / ".staging/models/side-constraints/checkpoints/earlier/a.safetensors", "weights")
    with pytest.raises(CorpusbuildError, match="Every training passage is over 1 tokens"):
        corpusbuild.train_mt(**QUICK, max_tokens=1, workdir=themed)
    assert list(checkpoint.parent.parent.iterdir()) == [checkpoint.parent]


@pytest.mark.parametrize(
    ("has_bf16", "width", "is_training", "precision"),
    [(True, 128, True, "bf16"), (True, 64, True, "fp32"), (False, 512, True, "fp32"), (True, 512, False, "fp32")],
)
def test_a_cpu_trains_in_bf16_where_that_is_faster(monkeypatch, has_bf16, width, is_training, precision):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: has_bf16)
    assert choose_precision(MarianConfig(d_model=width), torch.device("cpu"), is_training) == precision


def test_the_launchers_precision_is_followed_but_t5_is_not_trained_in_fp16(tmp_path, monkeypatch):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "bf16")
    assert choose_precision(t5(tmp_path)[1], torch.device("cpu"), True) == "bf16"
    with pytest.raises(UsageError, match="overflow"):
        Hardware(precision="fp16").run(lambda: choose_precision(t5(tmp_path)[1], torch.device("cpu")))


@pytest.mark.slow
@on_a_cpu
@pytest.mark.parametrize("system", ["cache", "rst-graph"])
def test_two_processes_run_a_recipe_and_train_what_one_does(themed, tmp_path, system):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    options = {"system": system, "accumulate": 4, **QUICK}
    corpusbuild.train_mt(name="alone", **options, workdir=themed)
    recipe = write(tmp_path / "recipe.yaml", f"train-mt: {options | {'name': 'shared'}}\nevaluate: {{beam_size: 1}}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port} -m corpusbuild"
    output = subprocess.check_output(
        [sys.executable, "-m", "accelerate.commands.launch", *launch.split(), "run", recipe, "--workdir", themed],
        env=os.environ | {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1)},
        text=True,
        timeout=500,
    )
    assert (output.count("models/shared: done"), output.count("tok:13a")) == (1, 1)
    assert read_json(themed / "models/shared/training.json")["settings"]["processes"] == 2
    for alone, shared in zip(*(curves(themed / f"models/{name}") for name in ("alone", "shared")), strict=True):
        for column, value in alone.items():
            assert float(shared[column] or 0) == pytest.approx(float(value or 0), abs=0.002)
    assert corpusbuild.train_mt(name="shared", **options, workdir=themed).up_to_date


@on_a_cpu
@pytest.mark.slow
def test_devices_named_with_commas_train_what_one_does(themed):
    options = {"system": "side-constraints", "accumulate": 2, **QUICK, "workdir": themed}
    (alone,) = corpusbuild.train_mt(name="alone", device="cpu", **options).folders
    (shared,) = corpusbuild.train_mt(name="shared", device="cpu, cpu", **options).folders
    assert read_json(shared / "training.json")["settings"]["processes"] == 2
    weights = (load_file(folder / "model.safetensors") for folder in (alone, shared))
    torch.testing.assert_close(*weights, atol=1e-3, rtol=0)
    assert not torch.distributed.is_initialized()


def test_a_helper_that_fails_stops_the_training_with_its_cause(themed, monkeypatch):
    monkeypatch.setattr("corpusbuild.neural.training.spawning.__name__", "no_such_module")
    with pytest.raises(CorpusbuildError, match=r"another device has failed.*no_such_module"):
        corpusbuild.train_mt(device="cpu,cpu", **QUICK, workdir=themed)


def test_a_slow_disk_makes_checkpoints_rarer(tmp_path, monkeypatch):
    clock, save = SimpleNamespace(now=0), checkpoint.save_file

    def slow_save(*arguments):
        clock.now += 100
        save(*arguments)

    monkeypatch.setattr(checkpoint, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(checkpoint, "save_file", slow_save)
    weight = torch.nn.Parameter(torch.zeros(1))
    with CheckpointWriter(tmp_path / "a.safetensors", 60) as writer:
        assert not writer.is_due
        clock.now = 60
        assert writer.is_due
        writer.save(Progress(), {"weight": weight}, {}, torch.optim.SGD([weight]))
    # The write ended at 160.
    for clock.now, is_due in ((161, False), (559, False), (560, True)):
        assert writer.is_due == is_due


def test_training_never_lets_cudnn_compute_attention(themed, monkeypatch):
    forward, seen = Seq2Seq.forward, set()

    def watched(self, *arguments):
        seen.add((self.training, torch.backends.cuda.cudnn_sdp_enabled()))
        return forward(self, *arguments)

    monkeypatch.setattr(Seq2Seq, "forward", watched)
    corpusbuild.train_mt(**QUICK, workdir=themed)
    assert seen == {(True, False), (False, False)}


@pytest.mark.parametrize(("device", "is_background"), [("mps", False), ("cuda", True)])
def test_only_cuda_is_copied_to_in_the_background(device, is_background):
    moved_to(torch.device(device), {"source": (tensor := Mock())})
    tensor.to.assert_called_once_with(torch.device(device), non_blocking=is_background)


def test_a_damaged_checkpoint_is_named(tmp_path):
    with pytest.raises(CorpusbuildError, match=r"a\.safetensors is damaged"):
        load_checkpoint(write(tmp_path / "a.safetensors", b"\0" * 9), None)
