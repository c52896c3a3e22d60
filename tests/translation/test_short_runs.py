"""What makes a short run from scratch learn more: Muon, and a start by copying."""

import pytest
import torch

import corpusbuild
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.presets import load_presets
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.training.muon import Muon, layer_matrices
from corpusbuild.translation.families.scratch import new_network

RATE, DECAY = 0.01, 0.1


def stepper(matrices):
    muon = Muon(matrices)
    adam = torch.optim.AdamW([muon.group], lr=0, fused=True)
    return adam, lambda: muon.step(RATE, DECAY, adam.state)


@pytest.mark.skipif(not hasattr(torch.optim, "Muon"), reason="This PyTorch has no Muon to compare with")
def test_steps_are_those_of_pytorchs_muon():
    torch.manual_seed(0)
    start = [torch.randn(shape) for shape in [(8, 24), (24, 8), (8, 24), (12, 16)]]
    ours, theirs = ([torch.nn.Parameter(matrix.clone()) for matrix in start] for _ in range(2))
    adam, step = stepper(ours)
    reference = torch.optim.Muon(theirs, RATE, DECAY, adjust_lr_fn="match_rms_adamw")
    for _ in range(4):
        for matrix, twin in zip(ours, theirs, strict=True):
            matrix.grad = torch.randn_like(matrix)
            twin.grad = matrix.grad.clone()
        adam.step()
        step()
        reference.step()
    for first, matrix, twin in zip(start, ours, theirs, strict=True):
        # Theirs is in bf16.
        assert (matrix - twin).norm() < 0.05 * (twin - first).norm()


@pytest.mark.parametrize("steps_before", [0, 1])
def test_a_gradient_that_overflows_is_left_out(steps_before):
    matrix = torch.nn.Parameter(torch.eye(4))
    adam, step = stepper([matrix])
    scaler = torch.amp.GradScaler("cpu")
    for factor in [0.0] * steps_before + [torch.inf]:
        scaler.scale((matrix * factor).sum()).backward()
        scaler.step(adam)
        scaler.update()
        step()
    torch.testing.assert_close(matrix.detach(), torch.eye(4), atol=3 * RATE * DECAY, rtol=0)


def test_embeddings_and_the_output_layer_are_left_to_adamw():
    seq2seq = Seq2Seq(new_network(load_presets()["tiny"].architecture, []))
    chosen = set(layer_matrices(seq2seq))
    named = seq2seq.model.named_parameters()
    assert all((weight in chosen) == (weight.ndim == 2 and ".layers." in name) for name, weight in named)


def test_muon_learns_more_than_adamw_in_a_short_run(themed):
    options = {"system": "baseline", "base": "tiny", "max_steps": 30, "batch_tokens": 400, "learning_rate": 0.007}
    adamw, muon = (
        corpusbuild.train_mt(**options, optimiser=name, name=name, workdir=themed).details["best_validation_loss"]
        for name in ("adamw", "muon")
    )
    assert muon < adamw


@pytest.mark.parametrize("copying", [None, 3])
def test_a_model_that_starts_by_copying_prefers_the_words_of_its_source(copying):
    torch.manual_seed(0)
    architecture = load_presets()["cpu-hour"].architecture.model_copy(update={"copying": copying})
    seq2seq = Seq2Seq(new_network(architecture, []))
    words = range(10, 110)
    same, other = (
        seq2seq.token_losses([Example([word + shift], [word], {}) for word in words]).mean() for shift in (0, 100)
    )
    assert (other - same > 2) == bool(copying)
