"""--context: in training, in translation, and in the chat export."""

import json

import datasets
import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.discourse.prose import Prose
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.search import Hypothesis
from tests.helpers import THEMES, rows, write
from tests.translation.families import save_base, started, t5
from tests.translation.language_models import PREFIX, llama, save_language_model

ALL = ["title", "section", "topic", "previous"]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return save_language_model(llama, tmp_path_factory.mktemp("base") / "llama")


@pytest.fixture
def prompts(monkeypatch):
    """Those that a language model is given. It replies with the last word of each, in capitals."""
    seen = []

    def scripted(network, batch, *_):
        texts = [network.decode(example.source).partition(PREFIX)[2].removesuffix("\nassistant") for example in batch]
        seen.extend(texts)
        return [Hypothesis(ids, 0.0) for ids in network.encode_targets([text.split()[-1].upper() for text in texts])]

    monkeypatch.setattr("corpusbuild.translation.decoding.searcher.generate", scripted)
    return seen


def test_the_chat_export_has_the_prompts_of_training_and_datasets_opens_it(themed, base, tmp_path):
    corpusbuild.export(format="chat", context=ALL, output=tmp_path / "chat", workdir=themed)
    loaded = datasets.load_dataset(str(tmp_path / "chat"), cache_dir=tmp_path / "cache")
    assert loaded.num_rows == {"train": 480, "validation": 32, "test": 80}
    system, corpus = started(themed, tmp_path / "model", system="baseline", base=base, context=ALL)
    assert [[turn["content"] for turn in row["messages"]] for row in loaded["test"]] == [
        [PREFIX + source, target] for source, target, _ in system.examples(corpus, "test", 0)
    ]
    passages, (request, reply) = rows(themed / "parallel/fr-en/test"), loaded["test"][7]["messages"]
    title, section, topic, *rest = request["content"].removeprefix(PREFIX).split("\n")
    assert (title, section, request["role"]) == ("Title: fr2en-test 0", "Section: war", "user")
    assert topic.removeprefix("Topic: ").split(", ")[0] in THEMES["war"][0].split()
    earlier = [[f"Earlier text: {row['source_text']}", f"Its translation: {row['target_text']}"] for row in passages]
    assert rest == [*earlier[5], *earlier[6], "Text to translate: air air"]
    assert reply == {"role": "assistant", "content": "march march"}
    assert "Earlier" not in loaded["test"][4]["messages"][0]["content"]


def test_a_chat_export_of_wikipedia_keeps_its_attribution(aligned, tmp_path):
    corpusbuild.export(format="chat", split="test", output=tmp_path, workdir=aligned)
    chats, credits = (
        list(map(json.loads, (tmp_path / f"{name}.jsonl").read_bytes().splitlines()))
        for name in ("test", "attribution")
    )
    assert {row["document_id"] for row in chats} == {row["document"] for row in credits}
    assert chats[0]["messages"][0]["content"] == PREFIX + rows(aligned / "parallel/fr-en/test")[0]["source_text"]


def test_translation_is_given_its_own_earlier_output_and_never_the_reference(themed, base, prompts):
    corpusbuild.evaluate(base=base, context="previous,title", workdir=themed)
    translated = rows(themed / "translations/llama-title-previous/test")
    earlier = "".join(
        f"Earlier text: {row['source_text']}\nIts translation: {row['translated_text']}\n" for row in translated[1:3]
    )
    assert f"Title: fr2en-test 0\n{earlier}Text to translate: air air" in prompts
    assert all(row["translated_text"].isupper() for row in translated)


def test_a_new_document_gives_its_title_headings_and_earlier_sentences(base, workdir, prompts):
    options = {"base": base, "langs": "fr-en", "context": ["title", "section", "previous"], "workdir": workdir}
    corpusbuild.translate(text="un\n\n# Vie\n\ndeux\n\ntrois", title="Zola", **options)
    assert sorted(prompts) == [
        "Title: Zola\nSection: Introduction\nText to translate: un",
        "Title: Zola\nSection: Vie\nEarlier text: deux\nIts translation: DEUX\nText to translate: trois",
        "Title: Zola\nSection: Vie\nText to translate: deux",
        "Title: Zola\nText to translate: Vie",
    ]


def test_context_gives_way_to_the_token_limit_oldest_first(themed, base, tmp_path):
    system, _ = started(themed, tmp_path, system="baseline", base=base, context=["title", "previous"])
    segment, texts = Segment(Prose("air"), title="Zola", previous=(("one", "one"), ("two", "two"))), []
    for _ in range(4):
        texts.append(system.source_text(segment))
        system.card.max_tokens = len(system.source_ids(segment)) - 1
    assert [["one" in text, "two" in text, "Zola" in text].count(True) for text in texts] == [3, 2, 1, 0]
    assert "two" in texts[1] and "Zola" in texts[2] and texts[3] == "air"


def test_an_encoder_decoder_learns_what_only_the_earlier_translations_tell(tmp_path, workdir):
    words = ["violin", "opera", "sonata"]
    write(tmp_path / "train.fr-en", "".join(f"{number}\ta\ta\tair\t{word}\n" for number in range(20) for word in words))
    corpusbuild.import_corpus(sorted(tmp_path.glob("*.fr-en")), format="wikibio", workdir=workdir)
    options = {"system": "baseline", "base": save_base(t5, tmp_path), "context": "previous", "workdir": workdir}
    options |= {"max_steps": 200, "learning_rate": 3e-3, "label_smoothing": 0.1, "batch_tokens": 300}
    assert corpusbuild.train_mt(**options).stage == "models/baseline-previous"
    assert corpusbuild.translate(split="train", workdir=workdir) == words * 20
    contrast = {"src": "air _eos air", "dst": [f"violin _eos {word}" for word in words], "true_ind": 1}
    file = write(
        tmp_path / "a.json",
        json.dumps(
            [
                contrast,
                contrast
                | {
                    "src": "air _eos air _eos air",
                    "dst": [f"violin _eos opera _eos {word}" for word in words],
                    "true_ind": 2,
                },
            ]
        ),
    )
    assert corpusbuild.contrastive(file, langs="fr-en", workdir=workdir)[0].accuracy == 100
    assert corpusbuild.train_mt(**options | {"context": ["Previous"]}).up_to_date


@pytest.mark.parametrize("system", ["side-constraints", "cache", "para2para", "rst-seq", "rst-att", "rst-graph"])
def test_every_system_trains_on_what_it_is_given_in_translation(themed, tmp_path, system):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    options = {"system": system, "base": save_base(t5, tmp_path), "context": ALL, "level": "section"}
    attached, corpus = started(themed, tmp_path / "model", **options)
    *_, (pair, _) = attached.in_context(corpus, "validation")
    *_, example = attached.examples(corpus, "validation", 0)
    assert example.source == attached.source_text(pair.segment)
    assert "Title: dev 3 | Section: war | Topic: " in example.source


@pytest.mark.parametrize(
    ("kind", "message"), [("title", "no titles"), ("section", "no section headings"), ("previous", "of its own")]
)
def test_a_context_that_the_corpus_lacks_is_refused(workdir, tmp_path, kind, message):
    files = [write(tmp_path / f"train.{language}", "a\nb\n") for language in ("fr", "en")]
    corpusbuild.import_corpus(files, format="moses", workdir=workdir)
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.train_mt(system="baseline", base="tiny", context=kind, workdir=workdir)
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.export(format="chat", context=kind, output=tmp_path / "chat", workdir=workdir)


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("train_mt", {"context": "titel"}, "Unknown context 'titel'"),
        ("evaluate", {"context": "title"}, "is for a pretrained --base"),
        ("evaluate", {"context": "topic", "base": "a/b"}, "part of a trained model"),
        ("export", {"context": "title", "format": "tsv", "output": "a"}, "are for --format chat"),
    ],
)
def test_context_in_the_wrong_place_is_refused(workdir, command, options, message):
    with pytest.raises(UsageError, match=message):
        getattr(corpusbuild, command)(**options, workdir=workdir)
