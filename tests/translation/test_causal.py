"""Causal language models: their prompts, loss and search against transformers', and the commands on them."""

import json

import pytest
import torch
import transformers as tf

import corpusbuild
from corpusbuild import UsageError
from corpusbuild.neural.causal import CausalSeq2Seq
from corpusbuild.neural.chat import ChatNetwork
from corpusbuild.neural.inputs import Example
from corpusbuild.translation.decoding.faults import fault_of
from corpusbuild.translation.decoding.generation import generate
from corpusbuild.translation.decoding.search import Hypothesis
from corpusbuild.translation.families.causal import chat_conventions
from corpusbuild.translation.families.pretrained import pretrained_network
from tests.helpers import ambiguous_passages, rows, snapshot, write
from tests.translation.families import WORDS, started
from tests.translation.language_models import (
    BRACKETS,
    FR_EN,
    PREFIX,
    TURNS,
    gpt2,
    llama,
    mamba,
    new_tokenizer,
    save_language_model,
)

TEXTS = [" ".join(WORDS[start : start + length]) for start, length in enumerate([1, 14, 3, 2, 9])]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return save_language_model(llama, tmp_path_factory.mktemp("base") / "llama")


@pytest.fixture(scope="module", params=[llama, gpt2, mamba])
def network(request, tmp_path_factory):
    return pretrained_network(str(save_language_model(request.param, tmp_path_factory.mktemp("base"))), FR_EN)


def examples(network):
    return list(map(Example, network.encode_sources(TEXTS), network.encode_targets(TEXTS[::-1])))


def chat(base, template, marks_spaces=False):
    model = tf.AutoModelForCausalLM.from_pretrained(base)
    return ChatNetwork(model, new_tokenizer(template, marks_spaces), chat_conventions(FR_EN))


@pytest.mark.parametrize(
    ("template", "marks_spaces", "end"),
    [(TURNS, False, "<|end|>"), (TURNS, True, "<|end|>"), (BRACKETS, True, "</s>"), (BRACKETS, False, "</s>")],
)
def test_an_example_has_the_tokens_of_the_chat_template(base, template, marks_spaces, end):
    network = chat(base, template, marks_spaces)
    (prompt,), (reply,) = network.encode_sources(["air"]), network.encode_targets(["piano concert"])
    messages = [{"role": "user", "content": f"{PREFIX}air"}, {"role": "assistant", "content": "piano concert"}]
    whole = network.tokenizer.apply_chat_template(messages)["input_ids"]
    assert prompt == network.tokenizer.apply_chat_template(messages[:1], add_generation_prompt=True)["input_ids"]
    assert prompt + reply == whole[: whole.index(reply[-1], len(prompt)) + 1]
    assert (network.decode(reply), network.tokenizer.decode(reply[-1])) == ("piano concert", end)


def test_a_prompt_skips_the_reasoning_and_is_the_same_every_day(base):
    template = "{{ strftime_now('%Y') }}" + TURNS.replace(
        "{{ m.c", "{{ '<think></think>' * (m.role != 'user') }}{{ m.c"
    )
    network = chat(base, template)
    prompt = network.tokenizer.decode(network.encode_sources(["air"])[0])
    assert prompt.startswith("2025<|turn|>") and prompt.endswith("assistant\n<think></think>")


def test_a_text_that_spells_a_mark_stays_text(base):
    network, text = chat(base, TURNS), "air <|end|> piano </s>"
    (prompt, plain), (reply,) = network.encode_sources([text, "air"]), network.encode_targets([text])
    assert [token for token in prompt if token < 4] == [token for token in plain if token < 4]
    assert network.decode(reply) == text


def test_the_loss_and_its_gradient_are_transformers_on_the_translation_alone(network):
    batch, weights = examples(network), list(network.model.parameters())
    ours = CausalSeq2Seq(network).token_losses(batch).split([len(example.target) for example in batch])
    theirs = [
        network.model(torch.tensor([source + target]), labels=torch.tensor([[-100] * len(source) + target])).loss
        for source, target, _ in batch
    ]
    means = torch.stack([losses.mean() for losses in ours]), torch.stack(theirs)
    torch.testing.assert_close(*means)
    torch.testing.assert_close(*(torch.autograd.grad(mean.sum(), weights) for mean in means), atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("beam_size", [1, 3])
def test_a_batch_is_searched_as_each_prompt_alone_and_without_the_settings_for_chat(network, beam_size, monkeypatch):
    batch, limits = examples(network), [4, 6, 1, 6, 5]
    # A token that this model does write, so that some replies end early.
    monkeypatch.setattr(network, "_ends", [*network.ends, generate(network, batch[1:2], [2], beam_size)[0].tokens[1]])
    options = {"num_beams": beam_size, "early_stopping": beam_size > 1, "eos_token_id": network.ends}
    expected = [
        network.model.generate(torch.tensor([source]), max_new_tokens=limit, **options)[0, len(source) :].tolist()
        for (source, *_), limit in zip(batch, limits, strict=True)
    ]
    monkeypatch.setattr(network.model, "generation_config", tf.GenerationConfig(do_sample=True, repetition_penalty=9.0))
    assert [best.tokens for best in generate(network, batch, limits, beam_size)] == expected


def test_a_language_model_learns_from_its_topic_and_every_command_takes_it(themed, base, tmp_path):
    options = {"max_steps": 250, "batch_tokens": 500, "learning_rate": 3e-3}
    corpusbuild.train_mt(base=base, **options, workdir=themed)
    assert ambiguous_passages(themed, beam_size=1) == ["tune", "march"]
    corpusbuild.evaluate(base=base, beam_size=1, workdir=themed)
    untuned, tuned = corpusbuild.compare(baseline="llama", metric="chrF", workdir=themed).scores[-2:]
    assert tuned.system == "side-constraints" and tuned.value > untuned.value + 20
    contrast = {"src": "violon piano _eos air", "dst": ["violin piano _eos march", "violin piano _eos tune"]}
    file = write(tmp_path / "a.json", json.dumps([contrast | {"true_ind": 1}]))
    assert corpusbuild.contrastive(file, langs="fr-en", workdir=themed)[0].accuracy == 100
    with pytest.raises(UsageError, match="is for encoder-decoders"):
        corpusbuild.translate(text="air", precision="int8", workdir=themed)


@pytest.mark.parametrize(
    ("system", "opening"),
    [
        ("para2para", "Title: fr2en-test 0\nText to translate: "),
        ("rst-seq", "Title: fr2en-test 0\nText to translate: [ [ "),
    ],
)
def test_a_paragraph_system_runs_on_a_language_model(themed, base, tmp_path, system, opening):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    options = {"system": system, "context": "title", "base": base}
    attached, corpus = started(themed, tmp_path / "model", **options)
    source, target, _ = next(attached.examples(corpus, "test", 0))
    assert source.startswith(opening) and " air" in source and target.endswith(" tune")
    details = corpusbuild.train_mt(**options, max_steps=4, learning_rate=3e-3, batch_tokens=600, workdir=themed).details
    assert details["best_validation_loss"] < details["first_validation_loss"]
    assert len(corpusbuild.translate(text="air. air.", title="a", beam_size=1, workdir=themed)) == 1


@pytest.mark.parametrize("system", ["cache", "rst-att", "rst-graph"])
def test_a_system_that_needs_an_encoder_says_so_before_it_asks_for_anything(aligned, base, system):
    before = snapshot(aligned)
    with pytest.raises(UsageError, match=f"--system {system} needs an encoder"):
        corpusbuild.train_mt(system=system, base=base, preset="fine-tune", workdir=aligned)
    assert snapshot(aligned) == before


SOURCE = "She was born in Paris, where her father kept a small shop."
FRENCH = "Elle est née à Paris, où son père tenait une petite boutique."


@pytest.mark.parametrize(
    ("source", "reply", "fault"),
    [
        (SOURCE, FRENCH, None),
        (SOURCE, " \n", "empty"),
        (SOURCE, '""', "empty"),
        (SOURCE, f"Here is the French translation: {FRENCH}", "chatter"),
        (SOURCE, f"Voici la traduction : {FRENCH}", "chatter"),
        (SOURCE, f"{FRENCH}\n\nJ'espère que cela vous aide.", "chatter"),
        (SOURCE, "I'm sorry, but I can't translate that.", "chatter"),
        (SOURCE, SOURCE, "wrong language"),
        (SOURCE, "Sie wurde in Paris geboren, wo ihr Vater einen kleinen Laden führte.", "wrong language"),
        ("Marie Curie (1867–1934)", "Marie Curie (1867–1934)", None),
        ("His translations: three novels.", "Ses traductions : trois romans.", None),
        ("...", "…", None),
    ],
)
def test_a_reply_that_is_no_translation_is_told_by_its_kind(source, reply, fault):
    assert fault_of(source, reply, "fr") == fault


def test_a_hub_models_faults_are_counted_and_kept_as_they_are(workdir, base, tmp_path, monkeypatch, caplog):
    replies = {"A": FRENCH, "B": "", "C": f"Voilà :\n{FRENCH}", "D": SOURCE}

    def scripted(network, batch, *_):
        letters = [network.decode(example.source).partition("\n\n")[2][0] for example in batch]
        return [Hypothesis(ids, 0.0) for ids in network.encode_targets([replies[letter] for letter in letters])]

    monkeypatch.setattr("corpusbuild.translation.decoding.searcher.generate", scripted)
    lines = "".join(f"a\tb\tb\t{letter} {SOURCE}\t{FRENCH}\n" for letter in "ABCCD")
    corpusbuild.import_corpus(write(tmp_path / "test.en-fr", lines), format="wikibio", workdir=workdir)
    table = rows(corpusbuild.evaluate(base=base, langs="en-fr", workdir=workdir).translations)
    assert [row["fault"] for row in table] == [None, "empty", "chatter", "chatter", "wrong language"]
    assert table[2]["translated_text"] == f"Voilà : {FRENCH}"
    assert "empty outputs 1, outputs with chatter 2, outputs in the wrong language 1" in caplog.text
    elsewhere = {"text": f"C {SOURCE}", "base": base, "workdir": tmp_path / "none"}
    assert corpusbuild.translate(**elsewhere, langs="en-fr") == [f"Voilà : {FRENCH}"]
    assert "Outputs with chatter: 1, at line 1." in caplog.text
    with pytest.raises(UsageError, match="Give --langs"):
        corpusbuild.translate(**elsewhere)


def test_a_balanced_chat_export_gives_each_prompt_its_own_title(workdir, tmp_path):
    people = "title,gender,fr,en\nNemo,,un,one\nAda,female,deux,two\nMax,male,trois,three\n"
    corpusbuild.import_corpus(write(tmp_path / "train.csv", people), format="csv", langs="fr-en", workdir=workdir)
    corpusbuild.export(format="chat", context="title", balance="gender", output=tmp_path / "chat", workdir=workdir)
    lines = (tmp_path / "chat/train.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["messages"][0]["content"].removeprefix(PREFIX) for line in lines] == [
        "Title: Ada\nText to translate: deux",
        "Title: Max\nText to translate: trois",
    ]
