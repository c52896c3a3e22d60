import random
import shutil
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.neural.presets import load_presets
from corpusbuild.topics.model import TopicModel
from corpusbuild.translation.families.scratch import new_network
from corpusbuild.translation.systems.cache.words import TopicCaches, dynamic_cache
from tests.helpers import rows, write
from tests.translation.families import started

CHOICES = {"violon": "violin", "canon": "cannon", "sonate": "sonata", "soldat": "soldier"}


def write_echo_corpus(folder):
    """`encore` repeats the word before it. The word after it evens out the section, so its topic does not tell."""
    draw = random.Random(0)
    lines = []
    for number, section in product(range(150), "ab"):
        first, *others = draw.sample(sorted(CHOICES), len(CHOICES))
        pairs = [(first, CHOICES[first]), ("encore", CHOICES[first]), *((own, CHOICES[own]) for own in others)]
        lines += [f"{number}\t{section}\t{section}\t{source}\t{target}\n" for source, target in pairs]
    return write(folder / "train.fr-en", "".join(lines))


@pytest.fixture(scope="module")
def echoing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("echo")
    corpusbuild.import_corpus(write_echo_corpus(folder), format="wikibio", workdir=folder)
    corpusbuild.train_topics(num_topics=1, workers=1, workdir=folder)
    for system in ("baseline", "cache"):
        corpusbuild.train_mt(system=system, base="tiny", max_steps=250, batch_tokens=200, workdir=folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(("system", "lowest", "highest"), [("baseline", 0.1, 0.45), ("cache", 0.96, 1)])
def test_only_the_cache_knows_the_previous_sentence(echoing, system, lowest, highest):
    translations = rows(corpusbuild.evaluate(model=system, split="train", beam_size=1, workdir=echoing).translations)
    right = [row["translated_text"] == row["reference_text"] for row in translations if row["source_text"] == "encore"]
    assert len(right) == 300
    assert lowest <= np.mean(right) <= highest


def test_a_moved_model_empties_its_cache_at_each_heading(echoing, tmp_path):
    folder = shutil.copytree(echoing / "models/cache", tmp_path / "moved")
    page = write(tmp_path / "a.md", "violon\n\n- encore\n\n# sonate\n\n> canon\n\nencore\n")
    lines = corpusbuild.translate(page, model=folder, workdir=tmp_path / "nowhere")
    assert lines == ["violin", "", "- violin", "", "# sonata", "", "> cannon", "", "cannon"]
    (folder / "cache_head.safetensors").unlink()
    with pytest.raises(CorpusbuildError, match="Copy the whole folder"):
        corpusbuild.translate(page, model=folder)


def test_a_cache_model_goes_on_with_its_head(echoing, workdir):
    shutil.copytree(echoing, workdir)
    corpusbuild.train_mt(system="cache", base="cache", name="more", max_steps=0, workdir=workdir)
    assert corpusbuild.translate(text="sonate\n\nencore", model="more", workdir=workdir) == ["sonata", "", "sonata"]


@pytest.mark.parametrize(
    ("language", "sentences", "words"),
    [
        ("en", ["She was a Paris painter.", "In 1901 the painter died."], "She was Paris painter died"),
        ("en", ["A painter and a poet.", "They were with the painter."], "poet They were painter"),
        ("zh", ["她是一位画家。"], "她 一位 画家"),
    ],
)
def test_the_dynamic_cache_has_distinct_content_words_and_pronouns(language, sentences, words):
    assert dynamic_cache(sentences, language) == words.split()


def test_the_dynamic_cache_keeps_the_hundred_latest_words():
    words = [f"zq{first}{second}" for first, second in product(ascii_lowercase, "abcde")]
    earlier = ["Long forgotten.", " ".join(words[:90]), " ".join([words[0], *words[90:]])]
    assert dynamic_cache(earlier, "en") == [*words[31:90], words[0], *words[90:]]


def test_topic_words_are_cached_as_they_are_written():
    model = TopicModel("en", 0.1, ["paris", "opera", "aria"], np.array([[0.5], [0.3], [0.2]]), [1.0])
    caches = TopicCaches.of([0], model, ["Opera in Paris.", "An opera, and an opera."])
    assert caches.words == [["Paris", "opera", "aria"]]


def test_a_chinese_word_is_cached_as_it_stands_in_running_text():
    network = new_network(load_presets()["tiny"].architecture, ["他是画家。画家，作家。"] * 5)
    assert network.tokenizer.decode(network.encode_word("画家", "zh")) == "画家"
    assert network.tokenizer.decode(network.encode_word("art", "en")) == " art"


@pytest.mark.parametrize(("level", "earlier"), [("section", [0, 0]), ("document", [0, 1])])
def test_training_sees_the_earlier_references_of_the_unit(themed, tmp_path, level, earlier):
    corpusbuild.train_topics(level=level, num_topics=1, workers=1, workdir=themed)
    system, corpus = started(themed, tmp_path / "model", system="cache", level=level, base="tiny")
    examples, (tune,) = list(system.examples(corpus, "train", 0)), system.network.encode_word("tune", "en")
    # The first passage of each of a document's two sections. The one topic holds `tune` once.
    assert [example.extras["cache"].count(tune) - 1 for example in examples[8:16:4]] == earlier


def test_half_the_training_passages_get_the_projected_topic(themed, tmp_path):
    path = themed / "topics/fr-en/section/map.json"
    write_json(path, {"fr-en": {"topics": read_json(path)["fr-en"]["topics"][::-1]}})
    system, corpus = started(themed, tmp_path / "model", system="cache", base="tiny", max_steps=0)

    def gold_share(split):
        ambiguous = [example for example in system.examples(corpus, split, 0) if example.source.startswith("air")]
        return np.mean([system.network.encode_word(row.target, "en")[0] in row.extras["cache"] for row in ambiguous])

    assert 0.4 < gold_share("train") < 0.6
    assert gold_share("validation") == 0
