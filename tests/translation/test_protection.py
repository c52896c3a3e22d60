"""What a model cannot read goes round it, and what still goes wrong is told."""

from collections import Counter

import pytest
from hypothesis import given, strategies as st

import corpusbuild
from benchmarks.data import SHARED
from corpusbuild.discourse.prose import Prose
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding import translator
from corpusbuild.translation.decoding.faults import lacking
from corpusbuild.translation.decoding.protection import Protector
from corpusbuild.translation.decoding.search import Hypothesis
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.translation.systems import system_for
from corpusbuild.workspace.direction import Direction
from tests.helpers import T5_SMALL, download_or_skip, needs_shared
from tests.translation.families import save_base
from tests.translation.spelling_families import SPELLING_FAMILIES, t5

FR_EN, EN_FR = Direction("fr", "en"), Direction("en", "fr")
FOREIGN = [
    "Dvořák",
    "Łódź",
    "Dvor\u030ca\u0301k",
    "Ōe",
    "李小龙",
    "Пётр",
    "10⁶",
    "½",
    "🎉",
    "👩\u200d👧",
    "★★☆",
    "</s>",
]
FOREIGN += ["C:\\Users\\ada", "~/notes.txt", "https://example.org/é?a=1", "H₂O", "¥500"]


@pytest.fixture(scope="module", params=SPELLING_FAMILIES)
def network(request, tmp_path_factory):
    return pretrained_network(str(save_base(request.param, tmp_path_factory.mktemp("base"))), FR_EN)


@pytest.fixture(scope="module")
def protect(tmp_path_factory):
    return Protector(pretrained_network(str(save_base(t5, tmp_path_factory.mktemp("base"))), FR_EN), "")


@pytest.fixture(scope="module")
def t5_small():
    download_or_skip(T5_SMALL)
    translators = {}

    def translate(text, langs="en-fr"):
        if langs not in translators:
            direction = Direction(*langs.split("-"))
            translators[langs] = translator.Translator.pretrained(T5_SMALL, direction, system_for("baseline"), 4)
        return translators[langs].translate([Segment(Prose(text))], Counter())[0].text

    return translate


def test_a_model_that_copies_gives_its_source_back_byte_for_byte(network):
    for foreign in FOREIGN:
        protected = Protector(network, "")(Prose(text := f"The fox, {foreign} over ({foreign}) the dog."))
        (read,) = network.as_read([protected.source.text])
        assert protected.restored(read, FR_EN) == (text, 0)


@given(st.lists(st.sampled_from([*FOREIGN, "the", "fox", "X1", "7", "Lodz"]), min_size=1), st.sampled_from([" ", ", "]))
def test_any_mixture_comes_back_and_nothing_is_lost_when_the_model_drops_it(protect, words, between):
    protected = protect(Prose(text := between.join(words)))
    assert protected.source.text.isascii()
    assert protected.restored(protected.source.text, FR_EN) == (text, 0)
    dropped, _ = protected.restored("Nothing.", FR_EN)
    assert all(word in dropped for word in words if word in FOREIGN)


@pytest.mark.parametrize(
    ("source", "seen", "written", "output"),
    [
        ("to Æthelred", "to Aethelred", "d'Aethelred", "d'Æthelred"),
        ("Piłsudski won", "Pilsudski won", "Pilsudsky gagne", "Piłsudski gagne"),
        ("Piłsudski won.", "Pilsudski won.", "Il gagne.", "Il gagne (Piłsudski)."),
        ("Łódź, or Lodz", "X1, or Lodz", "Lodz ou X1", "Lodz ou Łódź"),
        ("the uni\u00adver\u00adsity\u200b \u200efox", "the university fox", "renard", "renard"),
        ("the ‘fox’ — a dog", "the 'fox' - a dog", "renard", "renard"),
        ("THE FOX OF DVOŘÁK", "The fox of dvorak", "Le renard de Dvorak", "LE RENARD DE DVOŘÁK"),
        ("the fox, CVO, OBE, FRGS", "the fox, CVO, OBE, FRGS", "renard", "renard"),
    ],
)
def test_what_the_model_sees_and_what_becomes_of_its_output(protect, source, seen, written, output):
    protected = protect(Prose(source))
    assert (protected.source.text.lower(), protected.restored(written, EN_FR)[0]) == (seen.lower(), output)
    assert not protected.source.text.isupper()


@given(st.lists(st.sampled_from(["Łódź is far.", "The 李小龙 fox, 10⁶.", "A\u00ad dog."]), min_size=1, max_size=5))
def test_a_paragraph_keeps_its_passages(protect, passages):
    source = protect(Prose.of(passages, "en")).source
    assert [len(part.text.split()) for part in source.cut(source.starts)] == [len(own.split()) for own in passages]


@pytest.mark.parametrize(
    ("source", "output", "lacks"),
    [
        ("Ceawlin died in 593.", "Il meurt en 539.", ["593", "Ceawlin"]),
        ("Ceawlin had 1,200 men and 3 sons.", "Ceawlin avait 1 200 hommes et trois fils.", []),
        ("He left Thessaloniki for London.", "Il quitte Thessalonique pour Londres.", []),
    ],
)
def test_numbers_and_names_that_an_output_lacks(source, output, lacks):
    assert lacking(source, output, EN_FR, lambda name: name not in ("He", "London")) == lacks


def test_faults_are_counted_with_their_lines(tmp_path, workdir, monkeypatch, caplog):
    def scripted(network, seq2seq, batch, *_):
        texts = ["" if "dog" in network.decode(example.source) else "the fox" for example in batch]
        return [Hypothesis(ids, 0) for ids in network.encode_targets(texts)]

    monkeypatch.setattr("corpusbuild.translation.decoding.searcher.beam_search", scripted)
    text = "the fox\n\nthe fox of 1901\n\nthe dog\n"
    corpusbuild.translate(text=text, base=save_base(t5, tmp_path), langs="fr-en", workdir=workdir)
    assert "lack a number or a name of their source: 1, at line 3 (1901)." in caplog.text
    assert "Empty outputs: 1, at line 5." in caplog.text


@needs_shared
def test_the_shared_cases(t5_small):
    cases = [line.split("\t") for line in (SHARED / "translation-cases.tsv").read_text("utf-8").splitlines()[1:]]
    outputs = [(t5_small(source, langs), parts.split("|")) for langs, source, parts in cases]
    assert cases and not [(output, part) for output, parts in outputs for part in parts if part not in output]


def test_t5_small_keeps_names_and_translates_capitals_as_it_does_normal_case(t5_small):
    assert t5_small("Dvořák met Łukasiewicz in São Paulo.") == "Dvořák rencontre Łukasiewicz à São Paulo."
    sentence = "She was born in Warsaw and moved to Paris in 1891."
    assert t5_small(sentence.upper()) == t5_small(sentence).upper()
    assert t5_small("He said no, no, no, no, no, no.").count("non") == 6
