"""The loss, the search and the mixture, against transformers and against the paper's equations written out in full."""

import copy

import numpy as np
import pytest
import torch
from hypothesis import given, strategies as st

from corpusbuild.neural.batching import batches_in_chains
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.translation.decoding.search import Search, beam_search
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.translation.systems.cache.head import normalised
from corpusbuild.translation.systems.cache.mixture import CacheSeq2Seq
from corpusbuild.workspace.direction import Direction
from tests.translation.families import PUBLISHED, WORDS, attached, mbart50, opus_mt, save_base, t5

TEXTS = [" ".join(WORDS[start : start + length]) for start, length in enumerate([1, 7, 3, 2, 9, 4, 1, 5, 2])]
LIMITS = [9, 12, 3, 12, 7, 12, 12, 1, 12]
of_three_families = pytest.mark.parametrize("briefly_trained", [t5, opus_mt, mbart50], indirect=True)


@pytest.fixture(scope="module", params=PUBLISHED)
def briefly_trained(request, tmp_path_factory):
    """Just enough to end its outputs, at various lengths."""
    network = pretrained_network(
        str(save_base(request.param, tmp_path_factory.mktemp("base"), 2)), Direction("fr", "en")
    )
    optimiser, seq2seq = torch.optim.Adam(network.model.parameters(), 3e-3), Seq2Seq(network)
    for _ in range(12):
        seq2seq.token_losses(examples(network)).mean().backward()
        optimiser.step()
        optimiser.zero_grad()
    return network


@pytest.fixture
def network(briefly_trained):
    torch.manual_seed(0)
    return copy.deepcopy(briefly_trained)


def examples(network, caches=None):
    return list(map(Example, network.encode_sources(TEXTS), network.encode_targets(TEXTS), caches or [{}] * len(TEXTS)))


def written(network, seq2seq, batch, beam_size):
    return [best.tokens for best in beam_search(network, seq2seq, batch, LIMITS, beam_size)]


def transformers_logits(network, example):
    shifted = torch.tensor([[network.decoder_start, *example.target[:-1]]])
    return network.model(torch.tensor([example.source]), decoder_input_ids=shifted).logits[0]


def assert_alike_with_gradients(losses, expected, module):
    torch.testing.assert_close(losses, expected, atol=1e-4, rtol=1e-4)
    weights = [weight for weight in module.parameters() if weight.requires_grad]
    gradients = (torch.autograd.grad(values.mean(), weights) for values in (losses, expected))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


def test_the_loss_and_its_gradient_are_those_of_transformers_own_layers(network, monkeypatch):
    monkeypatch.setattr("corpusbuild.neural.loss._CPU_VALUES", 2000)
    batch, seq2seq = examples(network), Seq2Seq(network)
    logits = torch.cat([transformers_logits(network, example) for example in batch])
    labels = torch.tensor([token for example in batch for token in example.target])
    expected = torch.nn.functional.cross_entropy(logits, labels, reduction="none", label_smoothing=0.1)
    assert_alike_with_gradients(seq2seq.token_losses(batch, 0.1), expected, seq2seq)


@pytest.mark.parametrize("beam_size", [1, 3])
def test_the_search_finds_what_transformers_finds(network, beam_size):
    options = {
        "num_beams": beam_size,
        "early_stopping": beam_size > 1,
        "forced_eos_token_id": None,
        "length_penalty": 1.0,
    }
    found = beam_search(network, Seq2Seq(network), examples(network), LIMITS, beam_size)
    for (source, *_), limit, best in zip(examples(network), LIMITS, found, strict=True):
        expected = network.model.generate(
            torch.tensor([source]),
            max_length=len(network.opening) + limit,
            return_dict_in_generate=True,
            output_scores=True,
            **options,
        )
        assert [*network.opening, *best.tokens] == expected.sequences[0].tolist()
        if beam_size > 1:
            assert best.log_probability / (expected.sequences.shape[1] - 1) == pytest.approx(
                expected.sequences_scores.item(), abs=1e-4
            )


def test_added_tokens_leave_the_network_as_it_was_even_after_saving(network, tmp_path):
    def translations(network):
        found = beam_search(network, Seq2Seq(network), examples(network), LIMITS, 3)
        return [(best.tokens, pytest.approx(best.log_probability, abs=0.05)) for best in found]

    before, opening = translations(network), len(network.opening) - 1
    network.add_tokens([f"<topic{topic}>" for topic in range(20)])
    network.save(tmp_path)
    again = pretrained_network(str(tmp_path), Direction("fr", "en"))
    assert [(text, score.expected) for text, score in translations(again)] == before
    assert [again.decode(ids[opening:]) for ids in again.encode_targets(TEXTS)] == TEXTS
    (with_topic,), seq2seq = again.encode_sources(["<topic19> air"]), Seq2Seq(again)
    assert len(with_topic) == len(again.encode_sources(["air"])[0]) + 1
    assert seq2seq.token_losses([Example(with_topic, [3])]).isfinite().all()


def test_ctranslate2_scores_as_we_do_and_searches_alike(network, tmp_path):
    import ctranslate2

    from corpusbuild.translation.decoding.ctranslate2 import Int8Search, convert

    network.add_tokens(["<topic0>"])
    system, batch = attached(network, "baseline"), examples(network)
    sources, targets = convert(system, tmp_path)
    scored = ctranslate2.Translator(str(tmp_path), compute_type="float32").score_batch(
        [[sources[token] for token in example.source] for example in batch],
        [[targets[token] for token in example.target[:-1]] for example in batch],
    )
    theirs = [-value for result in scored for value in result.log_probs]
    assert system.seq2seq.token_losses(batch).tolist() == pytest.approx(theirs, abs=0.1)
    alike = map(
        list.__eq__,
        written(network, system.seq2seq, batch, 1),
        (best.tokens for best in Int8Search(system)(batch, LIMITS, 1)),
    )
    # A random model is near a tie at every step, and int8 rounds differently on each kind of CPU.
    assert sum(alike) > len(batch) / 2


@of_three_families
@pytest.mark.parametrize("kind", [Seq2Seq, CacheSeq2Seq])
@torch.inference_mode()
def test_no_step_of_the_search_reads_from_the_device(network, caches, kind):
    """The meta device has no values, so reading one raises."""
    seq2seq, batch = kind(network).to("meta", torch.bfloat16), examples(network, caches)
    decoder = seq2seq.start_decoding(seq2seq.batch_of(batch), 3, max(LIMITS))
    search = Search(network, decoder, [network.opening] * len(batch), LIMITS, 3)
    for step in range(3):
        search.advance(step)
    with pytest.raises((RuntimeError, NotImplementedError), match=r"(?i)meta"):
        search.drop_ended()


@pytest.fixture
def cached(network):
    """Its gate is opened, so that the caches matter."""
    seq2seq = CacheSeq2Seq(network)
    torch.nn.init.zeros_(seq2seq.head.gate[-1].bias)
    return seq2seq


@pytest.fixture
def caches(network):
    """One is empty, and the others repeat a word."""
    words = [[], *([*WORDS[start : 2 * start + 1], WORDS[start]] for start in range(len(TEXTS) - 1))]
    return [{"cache": [token for word in cache for token in network.encode_word(word, "en")]} for cache in words]


def published_mixture(network, head, example):
    """Equations 1 to 4 for one example, from transformers' own layers: probabilities as [position, token]."""
    decoder, seen = network.model.get_decoder(), []
    if hasattr(decoder, "block"):
        attentions = decoder.block[-1].layer[0].SelfAttention, decoder.block[-1].layer[1].EncDecAttention
    else:
        attentions = decoder.layers[-1].self_attn, decoder.layers[-1].encoder_attn
    hooks = [
        module.register_forward_hook(lambda _, __, output: seen.append(output[0][0]))
        for module in (*attentions, decoder)
    ]
    model = transformers_logits(network, example).softmax(1)
    for hook in hooks:
        hook.remove()
    if not example.extras["cache"]:
        return model
    states, tokens = torch.cat(list(map(normalised, seen)), dim=1), torch.tensor(example.extras["cache"])
    words = normalised(decoder.embed_tokens(tokens))
    pairs = torch.cat([states[:, None].expand(-1, len(words), -1), words.expand(len(states), -1, -1)], dim=2)
    first_layer = torch.cat([head.state_projection.weight, head.word_projection.weight], dim=1)
    scores = head.scorer(pairs @ first_layer.T + head.state_projection.bias).squeeze(2)
    gate = head.gate(states).sigmoid()
    return gate * model + (1 - gate) * torch.zeros_like(model).index_add(1, tokens, scores.softmax(1))


def test_the_caches_loss_and_its_gradient_are_the_published_ones(network, cached, caches):
    batch = examples(network, caches)
    expected = [
        -published_mixture(network, cached.head, row)[range(len(row.target)), row.target].log() for row in batch
    ]
    assert_alike_with_gradients(cached.token_losses(batch), torch.cat(expected), cached)


@of_three_families
def test_sampling_the_cached_labels_leaves_the_expected_loss_alone(network, cached, caches, monkeypatch):
    monkeypatch.setattr("corpusbuild.translation.systems.cache.mixture.CACHE_CREDIT", 0.0)
    batch = examples(network, caches)
    torch.nn.init.constant_(cached.head.gate[-1].bias, 3)
    exact = cached.token_losses(batch).sum().item()
    cached.head.train()
    with torch.no_grad():
        draws = cached.token_losses(batch * 200).view(200, -1).sum(1)
    assert 0 < abs(draws.mean() - exact) < 4 * draws.std() / 200**0.5


@of_three_families
def test_the_mixture_sums_to_one(network, cached, caches):
    (source,), vocabulary = network.encode_sources(TEXTS[:1]), range(network.model.config.vocab_size)
    for cache in (caches[0], caches[-1]):
        losses = cached.token_losses([Example(source, [token], cache) for token in vocabulary])
        assert (-losses).exp().sum().item() == pytest.approx(1, abs=1e-5)


@of_three_families
@pytest.mark.parametrize("beam_size", [1, 3])
def test_beam_scores_are_teacher_forced_scores_batched_or_not(network, cached, caches, beam_size, monkeypatch):
    network.model.generation_config.renormalize_logits = False
    batch, forced = examples(network, caches), network.opening[1:]
    found = beam_search(network, cached, batch, LIMITS, beam_size)
    for example, limit, best in zip(batch, LIMITS, found, strict=True):
        losses = cached.token_losses([example._replace(target=forced + best.tokens)])[len(forced) :]
        assert best.log_probability == pytest.approx(-losses.sum().item(), abs=1e-4)
        assert beam_search(network, cached, [example], [limit], beam_size)[0].tokens == best.tokens
    monkeypatch.setattr(Search, "_needed", lambda self, candidates: -torch.inf)
    without_skipping = written(network, cached, batch, beam_size)
    assert without_skipping == [best.tokens for best in found] != written(network, Seq2Seq(network), batch, beam_size)


@of_three_families
def test_a_new_gate_leaves_the_base_model_nearly_alone(network):
    batch = examples(network, [{"cache": [5, 6]}] * len(TEXTS))
    assert 0 < (CacheSeq2Seq(network).token_losses(batch) - Seq2Seq(network).token_losses(batch)).max() < 0.03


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
