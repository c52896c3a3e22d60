"""The quick ways of the aligner give what the plain ones do."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.evidence import numbering
from corpusbuild.alignment.evidence.tokens import tokenisers_for
from corpusbuild.alignment.runs import SIMPLEST_SHAPES
from corpusbuild.alignment.search import runs_within
from corpusbuild.workspace.direction import Direction
from tests.alignment.samples import ENGLISH, FRENCH, MadeUpLanguages, links, pair_of

PIECES = ["Née", "l'Élysée", "12", "000", "1,5", " ", " ", "\u00a0", "\u202f", "«", "(", ".", "Петров", "瓦格納", "ﬁn"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=1, max_size=4)


@given(TEXTS, st.sampled_from(["fr", "zh"]))
def test_numbering_word_by_word_gives_the_tokens_of_the_whole_text(texts, language):
    direction = Direction(language, "en")
    text, _ = numbering.numbered(pair_of(texts, []), direction)
    found = np.split(np.array(text.tokens(), dtype=object)[text.occurrences], text.starts[1:-1])
    assert [list(line) for line in found] == list(map(tokenisers_for(direction)[0].words, texts))


def test_beads_are_the_same_when_numbering_keeps_starting_afresh(monkeypatch):
    pair = MadeUpLanguages().pair("long", range(60))
    before = links(pair, langs=MadeUpLanguages.langs)
    monkeypatch.setattr(numbering, "_MOST_WORDS", 10)
    assert links(pair, langs=MadeUpLanguages.langs) == before != []


SIDE = st.lists(st.sampled_from([*FRENCH, *ENGLISH, "", "1901 " * 80]), min_size=1, max_size=12)


@settings(max_examples=40)
@given(SIDE, SIDE)
def test_the_grid_has_the_rough_evidence_of_every_simple_bead(source, target):
    pair = pair_of(source, target)
    evidence = BilingualModel.initial(Direction("fr", "en"), [], [pair]).evidence(pair)
    for shape, grid in zip(SIMPLEST_SHAPES, evidence.rough_grid(), strict=True):
        runs = runs_within(pair, np.ones(pair.size, dtype=bool), [shape])
        expected = np.where(evidence.plausible(runs), evidence.rough(runs), -np.inf)
        assert grid[runs.source.first, runs.target.first] == pytest.approx(expected, abs=0.05)
