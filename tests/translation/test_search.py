"""The search and the mixture, against transformers and against the paper's equations written out in full."""

import numpy as np
import pytest
import torch
from hypothesis import given, strategies as st

from corpusbuild.neural.batching import batches_in_chains
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.translation.decoding.search import _Search, beam_search
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.translation.systems.cache.head import normalised
from corpusbuild.translation.systems.cache.mixture import CacheSeq2Seq
from corpusbuild.workspace.direction import Direction
from tests.translation.families import FAMILIES, WORDS, save_base

TEXTS = [" ".join(WORDS[start : start + length]) for start, length in enumerate([1, 7, 3, 2, 9, 4, 1, 5, 2])]
LIMITS = [9, 12, 3, 12, 7, 12, 12, 1, 12]


@pytest.fixture(scope="module", params=FAMILIES)
def base(request, tmp_path_factory):
    return str(save_base(request.param, tmp_path_factory.mktemp("base")))


@pytest.fixture
def network(base):
    """Trained just enough to end its outputs, at various lengths."""
    network = pretrained_network(base, Direction("fr", "en"))
    batch = list(map(Example, network.encode_sources(TEXTS), network.encode_targets(TEXTS)))
    optimiser = torch.optim.Adam(network.model.parameters(), 3e-3)
    for _ in range(12):
        Seq2Seq(network)(batch).mean().backward()
        optimiser.step()
        optimiser.zero_grad()
    torch.manual_seed(0)
    return network


@pytest.fixture
def cached(network):
    """Its gate is opened, so that the caches matter."""
    seq2seq = CacheSeq2Seq(network)
    torch.nn.init.zeros_(seq2seq.heads.cache_head.gate[-1].bias)
    return seq2seq


@pytest.fixture
def caches(network):
    """One is empty, and the others repeat a word."""
    words = [[], *([*WORDS[start : 2 * start + 1], WORDS[start]] for start in range(len(TEXTS) - 1))]
    return [{"cache": [token for word in cache for token in network.encode_word(word, "en")]} for cache in words]


def published_mixture(network, seq2seq, example):
    """Equations 1 to 4 for one example: probabilities as [position, token]."""
    head, mixture = seq2seq.heads.cache_head, seq2seq.mixture([example])
    shifted = torch.tensor([[network.decoder_start, *example.target[:-1]]])
    with mixture.watching():
        model = network.model(torch.tensor([example.source]), decoder_input_ids=shifted).logits[0].softmax(1)
    if not example.extras["cache"]:
        return model
    states, tokens = mixture._states(0), torch.tensor(example.extras["cache"])
    words = normalised(network.model.get_decoder().embed_tokens(tokens))
    pairs = torch.cat([states[:, None].expand(-1, len(words), -1), words.expand(len(states), -1, -1)], dim=2)
    first_layer = torch.cat([head.state_projection.weight, head.word_projection.weight], dim=1)
    scores = head.scorer(pairs @ first_layer.T + head.state_projection.bias).squeeze(2)
    gate = head.gate(states).sigmoid()
    return gate * model + (1 - gate) * torch.zeros_like(model).index_add(1, tokens, scores.softmax(1))


@pytest.mark.parametrize("beam_size", [1, 3])
def test_the_search_finds_what_transformers_finds(network, beam_size):
    sources = network.encode_sources(TEXTS)
    found = beam_search(network, Seq2Seq(network), [Example(ids) for ids in sources], LIMITS, beam_size)
    options = {"num_beams": beam_size, "early_stopping": beam_size > 1, "forced_eos_token_id": None}
    for source, limit, best in zip(sources, LIMITS, found, strict=True):
        expected = network.model.generate(torch.tensor([source]), max_length=len(network.opening) + limit, **options)
        assert [*network.opening, *best.tokens] == expected[0].tolist()


def test_the_loss_and_its_gradient_are_the_published_ones(network, cached, caches):
    batch = list(map(Example, network.encode_sources(TEXTS), network.encode_targets(TEXTS), caches))
    expected = torch.cat(
        [-published_mixture(network, cached, own)[range(len(own.target)), own.target].log() for own in batch]
    )
    losses = cached(batch)
    torch.testing.assert_close(losses, expected, atol=1e-4, rtol=1e-4)
    weights = [own for own in cached.parameters() if own.requires_grad]
    gradients = (torch.autograd.grad(own.mean(), weights) for own in (losses, expected))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


def test_sampling_the_cached_labels_leaves_the_expected_loss_alone(network, cached, caches, monkeypatch):
    monkeypatch.setattr("corpusbuild.translation.systems.cache.mixture.CACHE_CREDIT", 0.0)
    batch = list(map(Example, network.encode_sources(TEXTS), network.encode_targets(TEXTS), caches))
    torch.nn.init.constant_(cached.heads.cache_head.gate[-1].bias, 3)
    exact = cached(batch).sum().item()
    cached.heads.cache_head.train()
    with torch.no_grad():
        draws = cached(batch * 200).view(200, -1).sum(1)
    assert 0 < abs(draws.mean() - exact) < 4 * draws.std() / 200**0.5


def test_the_mixture_sums_to_one(network, cached, caches):
    (source,), vocabulary = network.encode_sources(TEXTS[:1]), range(network.model.config.vocab_size)
    for cache in (caches[0], caches[-1]):
        losses = cached([Example(source, [token], cache) for token in vocabulary])
        assert (-losses).exp().sum().item() == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("beam_size", [1, 3])
def test_beam_scores_are_teacher_forced_scores_batched_or_not(network, cached, caches, beam_size, monkeypatch):
    sources, forced = network.encode_sources(TEXTS), network.opening[1:]
    batch = [Example(source, (), cache) for source, cache in zip(sources, caches, strict=True)]
    found = beam_search(network, cached, batch, LIMITS, beam_size)
    for source, limit, cache, best in zip(sources, LIMITS, caches, found, strict=True):
        losses = cached([Example(source, forced + best.tokens, cache)])[len(forced) :]
        assert best.log_probability == pytest.approx(-losses.sum().item(), abs=1e-4)
        assert beam_search(network, cached, [Example(source, (), cache)], [limit], beam_size)[0].tokens == best.tokens
    monkeypatch.setattr(_Search, "_entry_scores", lambda self, totals: -torch.inf)
    without_skipping = beam_search(network, cached, batch, LIMITS, beam_size)
    assert [own.tokens for own in without_skipping] == [own.tokens for own in found]
    assert [own.tokens for own in beam_search(network, Seq2Seq(network), batch, LIMITS, beam_size)] != [
        own.tokens for own in found
    ]


def test_a_new_gate_leaves_the_base_model_nearly_alone(network):
    batch = [
        Example(*own, {"cache": [5, 6]})
        for own in zip(network.encode_sources(TEXTS), network.encode_targets(TEXTS), strict=True)
    ]
    assert 0 < (CacheSeq2Seq(network)(batch) - Seq2Seq(network)(batch)).max() < 0.03


@given(st.lists(st.tuples(st.integers(1, 40), st.integers(0, 5)), max_size=60), st.integers(1, 200))
def test_chained_batches_keep_each_chains_order_and_the_budget(items, budget):
    lengths, chains = [length for length, _ in items], [chain for _, chain in items]
    batches = list(batches_in_chains(lengths, chains, budget))
    turn = {index: number for number, batch in enumerate(batches) for index in batch}
    assert sorted(index for batch in batches for index in batch) == list(range(len(items)))
    for chain in set(chains):
        assert all(np.diff([turn[index] for index in range(len(items)) if chains[index] == chain]) > 0)
    assert all(len(own) == 1 or len(own) * max(lengths[index] for index in own) <= budget for own in batches)


def test_many_sections_share_their_batches():
    assert len(list(batches_in_chains([10] * 200, [index // 5 for index in range(200)], 400))) == 5
