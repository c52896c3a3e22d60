"""What all our aligners promise."""

import zlib

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from corpusbuild.alignment import hmm, windows
from corpusbuild.alignment.beads import DocumentPair, with_lone_sentences
from corpusbuild.alignment.choice import choose
from corpusbuild.alignment.embeddings.encoder import Encoder
from corpusbuild.alignment.search import runs_within
from tests.alignment.samples import (
    ENGLISH,
    FRENCH,
    LINKS,
    TRANSLATED,
    UNRELATED,
    MadeUpLanguages,
    beads_of,
    in_order,
    lines,
    links,
    pair_of,
)


def embed_words(_, texts):
    """Stands in for a multilingual model: the sum of a random vector for each word of the English text."""
    vectors = {}
    for text in texts:
        english = text
        for french, translated in zip(FRENCH, TRANSLATED, strict=True):
            english = english.replace(french, translated)
        words = [word.strip(".,").lower()[:5] for word in english.split()] or [""]
        total = sum(np.random.default_rng(zlib.crc32(word.encode())).normal(size=256) for word in words)
        vectors[text] = (total / np.linalg.norm(total)).astype(np.float16)
    return vectors


@pytest.fixture(scope="module", params=["lexical", "embedding", "bleualign"])
def method(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Encoder, "__call__", embed_words)
        yield {"method": request.param, "cache": tmp_path_factory.getbasetemp()}


def test_finds_merged_sentences(method):
    assert links(pair_of(FRENCH, ENGLISH), **method) == LINKS


def test_one_to_one_leaves_a_merged_sentence_out_rather_than_half_translated(method):
    assert links(pair_of(FRENCH, ENGLISH), one_to_one=True, **method) == LINKS[:3] + LINKS[4:]


def test_follows_a_moved_section_and_skips_added_text(method):
    moved = lines(ENGLISH[5:] + UNRELATED * 8 + ENGLISH[:3], [0] * 2 + [1] * 32 + [2] * 3)
    pair = DocumentPair("pair", lines(FRENCH[:3] + FRENCH[4:], [0, 0, 0, 1, 1]), moved)
    assert links(pair, **method) == [((0,), (34,)), ((1,), (35,)), ((2,), (36,)), ((3,), (0,)), ((4,), (1,))]


def test_a_section_boundary_prevents_a_merge(method):
    pair = DocumentPair("pair", lines(FRENCH), lines(ENGLISH, [0, 0, 0, 0, 1, 1, 1]))
    assert [link for link in links(pair, **method) if link[0] != (3,)] == LINKS[:3] + LINKS[4:]
    assert all(bead.target != (3, 4) for bead in beads_of(pair, **method))


def test_unrelated_documents_give_nothing(method):
    assert beads_of(pair_of(FRENCH, UNRELATED), **method) == []


SIDE = st.lists(st.tuples(st.sampled_from([*FRENCH, *ENGLISH, "", "…", "中文。"]), st.booleans()), max_size=9)


@settings(max_examples=40)
@given(source=SIDE, target=SIDE, one_to_one=st.booleans())
def test_each_sentence_is_in_one_bead_and_no_bead_crosses_a_section(method, source, target, one_to_one):
    sides = [lines([text for text, _ in own], np.cumsum([new for _, new in own]).tolist()) for own in (source, target)]
    pair = DocumentPair("pair", *sides)
    beads = with_lone_sentences(beads_of(pair, one_to_one=one_to_one, **method), *pair.size)
    for side, own in zip(("source", "target"), sides, strict=True):
        runs = [getattr(bead, side) for bead in beads]
        assert sorted(index for run in runs for index in run) == list(range(len(own)))
        assert all(len({own[index].section for index in run}) <= 1 for run in runs)
        assert not one_to_one or all(len(run) <= 1 for run in runs)
    assert all(0 <= bead.score <= 1 for bead in beads)


def test_a_long_pair_is_aligned_in_windows_with_its_moved_block(monkeypatch):
    for name, value in {"_LARGEST_WHOLE": 5000, "_BLOCK": 50, "_AROUND_DIAGONAL": 20, "_MOST_TARGETS": 200}.items():
        monkeypatch.setattr(windows, name, value)
    order = [*range(30, 300), *range(30)]
    pair = MadeUpLanguages().pair("long", order, numbered=True)
    assert links(pair, langs=MadeUpLanguages.langs) == in_order(order)


def random_lattice(size, seed, spread):
    runs = runs_within(pair_of(["a"] * size[0], ["b"] * size[1]), np.ones(size, dtype=bool), hmm.SHAPES)
    return runs, np.random.default_rng(seed).normal(0, spread, len(runs))


SIZES = st.tuples(st.integers(1, 7), st.integers(1, 7))


@given(SIZES, st.integers(0, 1000))
def test_posteriors_are_the_gradient_of_the_likelihood(size, seed):
    runs, evidence = random_lattice(size, seed, 8)
    step = np.random.default_rng(seed + 1).normal(0, 1e-6, len(runs))
    before, after = (hmm.read(runs, own, size, hmm.Priors.of()) for own in (evidence, evidence + step))
    assert after.log_likelihood - before.log_likelihood == pytest.approx(before.posteriors @ step, abs=1e-10)
    assert runs.source.spread(before.posteriors, size[0]).max() <= 1 + 1e-9


@settings(max_examples=40)
@given(SIZES, st.integers(0, 1000))
def test_chosen_beads_never_overlap(size, seed):
    runs, noise = random_lattice(size, seed, 2)
    chosen = runs[choose(runs, 1 / (1 + np.exp(2 - noise)), size)]
    for run, count in zip((chosen.source, chosen.target), size, strict=True):
        assert run.spread(np.ones(len(chosen)), count).max() <= 1
