"""A search neither loops nor writes the unknown token."""

import pytest
import torch
from hypothesis import given, strategies as st

from corpusbuild.neural.inputs import Example
from corpusbuild.translation.decoding.ctranslate2 import Int8Search
from corpusbuild.translation.decoding.generation import generate
from corpusbuild.translation.decoding.loops import LoopGuard, allowed_copies, has_loop
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.workspace.direction import Direction
from tests.translation.families import attached, marian, save_base
from tests.translation.language_models import llama, save_language_model

FR_EN = Direction("fr", "en")
phrases = st.lists(st.integers(0, 5), min_size=1, max_size=9)
repetitive = st.lists(st.tuples(phrases, st.integers(1, 5)), max_size=4).map(
    lambda parts: [token for phrase, copies in parts for token in phrase * copies]
)


def is_let_through(tokens, copies):
    guard, written = LoopGuard([copies], torch.device("cpu")), torch.tensor([[tokens]], dtype=torch.long)
    return not any(token in guard.banned(written[:, :, :step]) for step, token in enumerate(tokens))


@given(repetitive, st.integers(2, 5))
def test_the_guard_stops_exactly_the_outputs_that_loop(tokens, copies):
    assert is_let_through(tokens, copies) != has_loop(tokens, copies)


@given(repetitive)
def test_a_source_can_always_be_copied(tokens):
    assert is_let_through(tokens, allowed_copies(tokens))


@given(phrases)
def test_no_phrase_stands_four_times_if_the_source_repeats_nothing(phrase):
    assert not is_let_through(phrase * 4, allowed_copies(range(9)))


@pytest.mark.parametrize("beam_size", [1, 3])
@pytest.mark.parametrize("engine", ["ours", "int8", "causal"])
def test_a_model_that_would_loop_does_not(tmp_path, engine, beam_size):
    base = save_language_model(llama, tmp_path) if engine == "causal" else save_base(marian, tmp_path)
    network = pretrained_network(str(base), FR_EN)
    if engine == "causal":
        head = network.model.lm_head = torch.nn.Linear(48, len(network.tokenizer))
        head.bias.data[300] = 50
    else:
        # It likes the unknown token best.
        network.model.final_logits_bias[0, [network.unknown, 9, 0]] = torch.tensor([60.0, 50, -50])
    system = attached(network, "baseline")
    search = {
        "ours": lambda *rest: beam_search(network, system.seq2seq, *rest),
        "int8": lambda *rest: Int8Search(system)(*rest),
        "causal": lambda *rest: generate(network, *rest),
    }[engine]
    batch = list(map(Example, network.encode_sources(["air", "piano"])))
    assert all(has_loop(best.tokens, 6) for best in search(batch, [20, 20], beam_size))
    strict, lenient = (best.tokens for best in search(batch, [20, 20], beam_size, [2, 6]))
    assert not has_loop(strict, 2) and has_loop(lenient, 2) and not has_loop(lenient, 6)
    assert network.unknown not in strict + lenient
