import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from corpusbuild.alignment.beads import Bead, DocumentPair
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL, Encoder
from corpusbuild.alignment.equivalence import rating
from corpusbuild.alignment.equivalence.context_features import imported_context_features
from corpusbuild.alignment.equivalence.rating import Rater
from corpusbuild.alignment.equivalence.stretches import heaviest_stretch
from corpusbuild.alignment.weights import load_weights, weigh
from corpusbuild.workspace.direction import Direction
from tests.alignment.samples import ENGLISH, FRENCH, TRANSLATED, UNRELATED, lines, pair_of
from tests.helpers import LABSE, download_or_skip, rows, write

FR_EN = Direction("fr", "en")
NEAR_MISSES = {
    "clause added": "She studied chemistry in Vienna from 1919 to 1924, living with an aunt who kept a bakery.",
    "clause cut": "She studied chemistry in Vienna.",
    "other number": "She studied chemistry in Vienna from 1919 to 1926.",
    "other name": "She studied chemistry in Prague from 1919 to 1924.",
    "same facts": "Between 1919 and 1924 her uncle was the mayor of Vienna.",
}


def in_a_row(count):
    return [Bead((n,), (n,), 0.99) for n in range(count)]


def rater_for(pair, encoder=None):
    return Rater(BilingualModel.initial(FR_EN, [], [pair]), encoder)


@pytest.fixture(scope="module")
def labse(tmp_path_factory):
    download_or_skip(LABSE)
    return Encoder(DEFAULT_MODEL, tmp_path_factory.mktemp("cache") / "cache/embeddings")


@pytest.mark.parametrize("verify", [False, True])
@pytest.mark.parametrize("kind", NEAR_MISSES)
def test_a_near_miss_rates_under_the_translation(kind, verify, request):
    def rating(english):
        pair = pair_of(FRENCH, [*TRANSLATED[:2], english, *TRANSLATED[3:]])
        rater = rater_for(pair_of(FRENCH, TRANSLATED), request.getfixturevalue("labse") if verify else None)
        return rater.rated([(pair, in_a_row(6))])[0][2].equivalence

    assert rating(ENGLISH[2]) > max(rating(NEAR_MISSES[kind]), 0.9)


def test_a_match_that_stands_alone_rates_under_the_same_in_a_translated_section():
    def rating(kept):
        sections = [0] * 6 + [1] * 40
        pair = DocumentPair(
            "pair", lines(FRENCH + FRENCH[:1] * 40, sections), lines(TRANSLATED + UNRELATED * 10, sections)
        )
        (beads,) = rater_for(pair).rated([(pair, in_a_row(6)[kept])])
        return next(bead.equivalence for bead in beads if bead.source == (2,))

    assert rating(slice(2, 3)) < rating(slice(None)) > 0.7


TEXT = st.sampled_from([*FRENCH, *ENGLISH, "…", "中文。", "1 2 1", "A"]) | st.text(min_size=1, max_size=30)


@settings(max_examples=60)
@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=5))
def test_any_texts_get_a_probability_whichever_side_is_the_source(texts):
    pair = pair_of(*zip(*texts, strict=True))
    mirrored = DocumentPair(pair.name, pair.target, pair.source)
    ratings = [
        [
            bead.equivalence
            for bead in Rater(BilingualModel.initial(way, [], [own])).rated([(own, in_a_row(len(texts)))])[0]
        ]
        for own, way in ((pair, FR_EN), (mirrored, FR_EN.reversed))
    ]
    assert all(0 <= value <= 1 for value in ratings[0])
    assert ratings[0] == pytest.approx(ratings[1], abs=0.001)


@given(st.lists(st.lists(st.integers(-3, 3), max_size=6), max_size=5))
def test_the_heaviest_stretch_is_the_best_of_all(groups):
    values = np.array([value for group in groups for value in group], dtype=float)
    owners = np.repeat(np.arange(len(groups)), np.array(list(map(len, groups)), dtype=int))
    best = [max(sum(own[start:end]) for start in range(7) for end in range(7)) for own in groups]
    assert heaviest_stretch(values, owners, len(groups)).tolist() == best


def test_verifying_embeds_candidates_once_and_a_second_run_nothing(tiny_encoder, tmp_path, embedded):
    others = [f"{text} It has {number} parts." for number in range(200, 210) for text in UNRELATED]
    files = write(tmp_path / "fr.txt", "\n".join(FRENCH)), write(tmp_path / "en.txt", "\n".join(ENGLISH + others))
    options = {"langs": "fr-en", "verify": True, "model": tiny_encoder, "workdir": tmp_path}
    first, texts = corpusbuild.align_text(*files, **options), [text for call in embedded for text in call]
    assert set(FRENCH) <= set(texts) and len(set(texts) & set(others)) < 5 and len(texts) == len(set(texts))
    embedded.clear()
    assert (corpusbuild.align_text(*files, **options), embedded) == (first, [])


def test_with_a_sharp_lexicon_the_encoder_sees_only_the_beads_in_doubt(tiny_encoder, tmp_path, embedded, monkeypatch):
    options = {"langs": "fr-en", "workdir": tmp_path}
    plain = corpusbuild.align_text(FRENCH, TRANSLATED, **options)
    doubtful = min(plain, key=lambda bead: bead.equivalence or 1)
    odds = np.log(doubtful.equivalence / (1 - doubtful.equivalence))
    for name, value in {"_SHARP": 0, "_IN_DOUBT": (odds - 0.01, odds + 0.01), "_SAMPLE_STEP": 100}.items():
        monkeypatch.setattr(rating, name, value)
    verified = corpusbuild.align_text(FRENCH, TRANSLATED, verify=True, model=tiny_encoder, **options)
    assert [bead for bead in plain if bead not in verified] == [doubtful]
    # The first bead is the sample.
    assert {text for texts in embedded for text in texts} & set(FRENCH) == {FRENCH[0], doubtful.source_text}


def test_clean_turns_verifying_on_and_off_and_align_remembers_it(aligned, tiny_encoder):
    before = rows(aligned / "alignments")
    corpusbuild.clean(verify=True, model=tiny_encoder, min_equivalence=0, workdir=aligned)
    assert rows(aligned / "alignments") != before
    assert corpusbuild.align(workdir=aligned)[1].up_to_date
    corpusbuild.clean(verify=False, workdir=aligned)
    assert rows(aligned / "alignments") == before


def test_labse_rescues_what_shares_no_word(labse, tmp_path):
    finnish = ["Hänen isänsä oli lääkäri, ja hänen äitinsä opetti pianonsoittoa.", "Heillä oli kaksi tytärtä."]
    files = write(tmp_path / "fi.txt", "\n".join(finnish)), write(tmp_path / "en.txt", "\n".join(ENGLISH[:5]))

    def kept(verify):
        (beads,) = corpusbuild.align_text(*files, langs="fi-en", verify=verify, workdir=tmp_path).values()
        return [(bead.source, bead.target) for bead in beads if bead.score >= 0.5 and bead.equivalence >= 0.7]

    assert (kept(False), kept(True)) == ([], [((0,), (1,)), ((1,), (4,))])


def test_noise_that_blunts_the_lexicon_does_not_let_doubtful_imported_rows_in():
    odds, weights = np.linspace(-5, 5, 1000), load_weights()["equivalence, given"]
    blunt, sharp = (weigh(imported_context_features(odds, sharpness), weights) for sharpness in (0.25, 0.5))
    assert (blunt == sharp).all()
    free = odds - 2
    assert (
        weigh(imported_context_features(free, 0.25), weights)[700]
        > weigh(imported_context_features(free, 0.5), weights)[700]
    )
