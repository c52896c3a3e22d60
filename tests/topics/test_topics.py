import shutil
import sys
from importlib.util import find_spec
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.languages.words import content_words
from corpusbuild.topics import cvb0
from corpusbuild.topics.bags import Bags, common_words
from corpusbuild.topics.coherence import coherences
from corpusbuild.topics.mapping import map_topics
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.settings import ENGINES
from tests.helpers import rows, snapshot, write

# On an older Python, its absence is a fault of the install.
needs_gensim = pytest.mark.skipif(
    sys.version_info >= (3, 14) and not find_spec("gensim"), reason="gensim is not installed on Python 3.14"
)


def test_each_theme_gets_its_topic_and_the_map_joins_them(themed):
    folder = themed / "topics/fr-en/section"
    french, english = TopicModel.load(folder / "fr"), TopicModel.load(folder / "en")
    music, war = french.topic_of("Une sonate pour violon."), french.topic_of("Un soldat et un canon.")
    assert {(row["section_path"][0], row["topic"]) for row in rows(folder / "fr")} == {("music", music), ("war", war)}
    mapping = read_json(folder / "map.json")["fr-en"]
    assert "violin" in english.top_words(mapping["topics"][music], 7)
    assert "cannon" in english.top_words(mapping["topics"][war], 7)
    assert mapping["validation_accuracy"] == 1


@pytest.mark.parametrize("words", [[], ["unheard"], ["violon", "canon", "canon"]])
def test_a_distribution_is_full_and_sums_to_one(themed, words):
    distribution = TopicModel.load(themed / "topics/fr-en/section/fr").distribution(words)
    assert len(distribution) == 2
    assert distribution.sum() == pytest.approx(1)


def test_an_unseen_topic_maps_like_the_topic_nearest_to_it():
    probabilities = np.array([[0.9, 0.1, 0.2], [0.1, 0.9, 0.8]], dtype=np.float32)
    model = TopicModel("xx", 0.1, ["a", "b"], probabilities, [0.3, 0.3, 0.4])
    assert map_topics([(0, 0), (1, 2), (1, 2), (1, 1)], model, model) == [0, 2, 2]


def test_held_out_articles_get_topics_but_do_not_shape_them(aligned):
    corpusbuild.train_topics(workers=1, iterations=20, workdir=aligned)
    folder, sentences = aligned / "topics/fr-en/section/en", rows(aligned / "sentences/en")
    held_out = {
        row["target_page_id"] for split in ("validation", "test") for row in rows(aligned / "parallel/fr-en" / split)
    }
    seen = {word for row in sentences if row["page_id"] not in held_out for word in content_words(row["text"], "en")}
    assert set(TopicModel.load(folder).words) <= seen
    sections = {(row["page_id"], row["section_index"]) for row in sentences}
    assert sorted((row["page_id"], row["section_index"]) for row in rows(folder)) == sorted(sections)


def test_the_seed_alone_decides_the_topics(aligned):
    results = []
    for seed, workers in ((0, 1), (1, 1), (0, 2)):
        corpusbuild.train_topics(seed=seed, workers=workers, iterations=20, workdir=aligned)
        results.append(snapshot(aligned / "topics"))
    assert results[0] == results[2] != results[1]


def test_document_level_gives_one_topic_an_article(aligned):
    result = corpusbuild.train_topics(level="document", num_topics=3, workers=1, iterations=20, workdir=aligned)
    assert result.kept == {"en documents": 31, "fr documents": 31, "topics": 3}


def test_topics_of_an_older_corpus_are_not_used(aligned):
    corpusbuild.train_topics(workers=1, iterations=5, workdir=aligned)
    corpusbuild.align(seed=1, workdir=aligned)
    with pytest.raises(CorpusbuildError, match="Run `corpusbuild topics --langs fr-en"):
        corpusbuild.train_mt(base="tiny", workdir=aligned)


def test_imported_monolingual_text_is_learned_from_without_the_held_out_articles(themed, tmp_path):
    sentence = "The zither player toured nine northern towns, twice."
    test_file = write(tmp_path / "more-test.fr-en", f"Titre\ta\ta\tphrase\t{sentence}\n")
    corpusbuild.import_corpus(test_file, format="wikibio", workdir=themed)
    articles = {"Other": "harp", "DEV_1": "lute", "Title": f"zither\nTitle\tb\t{sentence.replace(',', ' ,')}"}
    lines = [f"{title}\t{section}\t{text}\n" for title, text in articles.items() for section in "abcde"]
    corpusbuild.import_corpus(write(tmp_path / "bios.en", "".join(lines)), format="wikibio-mono", workdir=themed)
    result = corpusbuild.train_topics(num_topics=3, workers=1, workdir=themed)
    assert {"harp", "lute", "zither"} & set(TopicModel.load(result.folders[0] / "en").words) == {"harp"}
    assert result.noted["en monolingual documents held out"] == 2
    assert {row["title"] for row in rows(result.folders[0] / "en")} >= set(articles)


@pytest.mark.parametrize("engine", ["tomotopy", pytest.param("gensim", marks=needs_gensim)])
@pytest.mark.parametrize("bilingual", [False, True])
def test_each_engine_finds_the_themes_again_from_the_same_seed(themed, tmp_path, engine, bilingual):
    options = {"num_topics": 2, "alpha": 0.1, "engine": engine, "bilingual": bilingual, "workers": 1, "seed": 1}
    twin = shutil.copytree(themed, tmp_path / "twin")
    result, _ = (corpusbuild.train_topics(**options, workdir=own) for own in (themed, twin))
    assert snapshot(twin / "topics") == snapshot(themed / "topics")
    assert result.details["map_accuracy"] == {"fr-en": 1, "en-fr": 1}
    french, english = (TopicModel.load(result.folders[0] / code) for code in ("fr", "en"))
    assert french.topic_of("violon") != french.topic_of("soldat")
    assert result.details["coherence"]["en"] == pytest.approx(np.mean(english.coherences), abs=1e-4)
    np.testing.assert_allclose(french.word_probabilities.sum(axis=0), 1, rtol=1e-5)
    if bilingual:
        assert read_json(result.folders[0] / "map.json")["fr-en"]["topics"] == [0, 1]
        assert french.topic_of("violon") == english.topic_of("violin")


@pytest.mark.parametrize(
    ("version", "message"), [((3, 13), "pip install gensim"), ((3, 14), "no wheel for Python 3.14.*--engine tomotopy")]
)
def test_an_engine_that_is_not_installed_names_the_remedy(monkeypatch, version, message):
    monkeypatch.setitem(sys.modules, "gensim", None)
    ENGINES["tomotopy"].require()
    with monkeypatch.context() as patch, pytest.raises(UsageError, match=message):
        patch.setattr(sys, "version_info", version)
        ENGINES["gensim"].require()


def test_an_engine_that_is_not_installed_is_refused_before_any_work(themed, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    before = sorted(themed.rglob("*"))
    status, out, err = cli("topics", "--engine", "gensim", "--workers", 1)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "The gensim engine is not installed" in err
    assert sorted(themed.rglob("*")) == before


@given(st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=6), min_size=1, max_size=6), st.integers(0, 60))
def test_coherence_is_npmi_counted_window_by_window(units, stretch):
    units = [[word for word in unit for _ in range(1 + stretch * (word == "d"))] for unit in units]
    model = TopicModel("xx", 0.1, list("abcd"), np.full((4, 1), 0.25), [1.0])
    windows = [set(unit[start : start + 110]) for unit in units for start in range(max(len(unit) - 109, 1))]

    def npmi(pair):
        first, second, both = (np.mean([set(words) <= own for own in windows]) for words in (*pair, pair))
        if both == 1 or not first * second:
            return both
        return np.log((both + 1e-12) / (first * second)) / -np.log(both + 1e-12)

    expected = np.mean([npmi(pair) for pair in combinations("abcd", 2)])
    assert coherences(model, Bags.read(lambda: units, model.words)) == [pytest.approx(expected, abs=1e-4)]


def test_without_a_stop_list_the_most_widespread_words_are_stop_words():
    units = [["na", f"neno{number % 10}"] for number in range(100)]
    assert set(common_words(units)) - set(common_words(units, lacks_stop_list=True)) == {"na"}


def test_a_model_stored_without_coherence_opens(themed):
    path = themed / "topics/fr-en/section/fr/model.json"
    stored = read_json(path)
    write_json(path, stored | {"topics": [{"share": own["share"], "words": own["words"]} for own in stored["topics"]]})
    assert TopicModel.load(path.parent).coherences is None


def test_a_new_document_gets_a_topic_for_each_section(themed, cli):
    text = "Un violon, une sonate.\n# Piano\n## Guerre\nUn soldat.\n\nUne bataille."
    lead, war = corpusbuild.infer_topics(text=text, workdir=themed)
    assert (lead.heading, war.heading) == ("Introduction", "Guerre")
    assert "violon" in lead.words[:7] and "soldat" in war.words[:7]
    assert sum(war.distribution) == pytest.approx(1)
    status, out, _ = cli("infer-topics", "--langs", "en-fr", "--text", "A soldier.")
    assert status == 0 and "cannon" in out


def test_a_new_document_gets_the_topics_of_its_own_language(themed):
    for text in ("A soldier.", "The soldier fired the cannon, and the army won the battle that day."):
        assert "cannon" in corpusbuild.infer_topics(text=text, workdir=themed)[0].words
        with pytest.raises(UsageError, match=r"reads as en, not fr\. Give --langs en-fr"):
            corpusbuild.infer_topics(text=text, langs="fr-en", workdir=themed)
    with pytest.raises(corpusbuild.CorpusbuildError, match="neither fr nor en"):
        corpusbuild.infer_topics(text="她出生于巴黎，后来成为一位著名的小提琴家。", workdir=themed)


def test_an_article_that_is_also_monolingual_text_is_learned_from_once(tmp_path, workdir):
    lines = [f"She wrote book number {number} in the old town of Metz." for number in range(5)]
    train = "".join(f"Titre {at // 2}\ta\ta\tElle écrit le livre {at}.\t{line}\n" for at, line in enumerate(lines[:4]))
    mono = {
        "Titre 0": ["She sang."],
        "Same text": lines[2:],
        "One stock line": [lines[0], lines[4]],
        "Held": ["She left."],
    }
    files = [write(tmp_path / "train.fr-en", train), write(tmp_path / "test.fr-en", "Held\ta\ta\tUn.\tOne.\n")]
    corpusbuild.import_corpus(files, format="wikibio", workdir=workdir)
    text = "".join(f"{title}\ta\t{line}\n" for title, own in mono.items() for line in own)
    corpusbuild.import_corpus(write(tmp_path / "bios.en", text), format="wikibio-mono", workdir=workdir)
    noted = corpusbuild.train_topics(num_topics=2, workers=1, workdir=workdir).noted
    assert (noted["en units for training"], noted["en monolingual documents that the corpus has too"]) == (3, 2)
    exported = corpusbuild.export(format="wikibio-mono", output=tmp_path / "out", workdir=workdir)
    assert exported.dropped == {"monolingual sentence of a held-out article": 1}


@pytest.mark.parametrize("block_shares", [10**6, 60, 1])
def test_cvb0_sorts_out_a_noisy_sample_and_keeps_every_word(monkeypatch, block_shares):
    monkeypatch.setattr(cvb0, "BLOCK_SHARES", block_shares)
    draw = np.random.default_rng(0)
    units = [list(draw.choice(list("abc" if number % 2 else "xyz"), 12)) for number in range(40)]
    counts = Bags.read(lambda: units, list("abcxyz")).counts()
    noisy = np.array([[3, 2]] * 3 + [[2, 3]] * 3, np.float32)
    weights = cvb0.refine(counts, np.ones((40, 2), np.float32), noisy, 0.001, 0.01)
    assert weights.sum(axis=1) == pytest.approx(counts.toarray().sum(axis=0) + 0.02, rel=1e-4)
    assert (weights / weights.sum(axis=1, keepdims=True))[range(6), [0, 0, 0, 1, 1, 1]].min() > 0.99
