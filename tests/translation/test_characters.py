"""Training gives a base the corpus's characters, and they come back from its tokenizer as they went in."""

import json
import subprocess
import sys
from collections import Counter

import pytest
import torch
import transformers as tf

import corpusbuild
from benchmarks.data import DATA
from benchmarks.survival import published_mbart, round_trips
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import T5_SMALL, XLM_ROBERTA, download_or_skip, needs_shared, write
from tests.translation.families import save_base
from tests.translation.spelling_families import SPELLING_FAMILIES, m2m100, opus_mt, separate_marian, t5

PAIRS = [
    ("violon", "ses œuvres"),
    ("piano", "Dvořák, Łódź"),
    ("soldat", "10⁶ ½ ﬁn… x²"),
    ("canon Ærø", "the dog（李小龙），a fox：Qui ?"),
]
REFERENCES = [reference for _, reference in PAIRS]
# So that unknown characters are as rare as in a language that the base knows.
FILLING = [("concert chorale sonate bataille", "concert choir opera sonata violin")] * 40
BRIEFLY = {"system": "baseline", "batch_tokens": 500, "learning_rate": 5e-3}


@pytest.fixture
def spelled(tmp_path, workdir):
    lines = ["fr\ten", *map("\t".join, PAIRS * 5 + FILLING)]
    corpusbuild.import_corpus(write(tmp_path / "train.tsv", "\n".join(lines)), format="tsv", workdir=workdir)
    return workdir


def opened(folder):
    card = ModelCard.find(folder)
    return pretrained_network(str(folder), Direction("fr", "en"), conventions=card and card.conventions)


def logits(network, source, target):
    (source,), (target,) = network.encode_sources([source]), network.encode_targets([target])
    shifted = torch.tensor([[network.decoder_start, *target[:-1]]])
    found = network.model.eval()(torch.tensor([source]), decoder_input_ids=shifted).logits[0]
    return found[range(len(target)), target]


@pytest.mark.parametrize("family", SPELLING_FAMILIES)
def test_references_come_back_and_known_text_is_treated_as_before(spelled, tmp_path, family):
    base = opened(save_base(family, tmp_path))
    assert not set(base.as_written(REFERENCES)) & set(REFERENCES[2:])
    (folder,) = corpusbuild.train_mt(base=tmp_path / "base", max_steps=0, **BRIEFLY, workdir=spelled).folders
    network = opened(folder)
    assert [network.decode(ids[len(network.opening) - 1 :]) for ids in network.encode_targets(REFERENCES)] == REFERENCES
    assert network.as_read(["canon Ærø"]) == ["canon Ærø"]
    # What no reference tells apart is still normalised.
    assert network.as_read(["ＡＢ"]) == ["AB"]
    torch.testing.assert_close(logits(network, "violon", "the fox"), logits(base, "violon", "the fox"))
    examples = map(Example, network.encode_sources([source for source, _ in PAIRS]), network.encode_targets(REFERENCES))
    assert Seq2Seq(network).token_losses(list(examples)).isfinite().all()


@pytest.mark.parametrize("family", SPELLING_FAMILIES)
def test_a_model_with_topics_gets_characters_later_and_keeps_its_topic_tokens(themed, tmp_path, family):
    (first,) = corpusbuild.train_mt(base=save_base(family, tmp_path), max_steps=0, workdir=themed).folders
    before = opened(first)
    expected = logits(before, "<topic1> air", "the fox")
    before.with_characters(["ø"], ["œ", "，"], tmp_path / "more").save(tmp_path / "more")
    after = pretrained_network(str(tmp_path / "more"), Direction("fr", "en"), conventions=before.conventions)
    assert after.as_written(["œuvre，"]) == ["œuvre，"]
    torch.testing.assert_close(logits(after, "<topic1> air", "the fox"), expected)
    if not after.has_target_vocabulary:
        assert after.tokenizer.convert_ids_to_tokens(after.bans[0]) == ["<topic0>", "<topic1>"]


def test_a_new_character_starts_near_the_letter_that_it_is_like(tmp_path, capfd):
    network = opened(save_base(t5, tmp_path)).with_characters([], ["ř", "Ł", "，"], tmp_path / "more")
    assert "builder.cc" not in capfd.readouterr().err
    weight, ids = network.model.get_input_embeddings().weight, network.tokenizer.convert_tokens_to_ids
    for new, known in (("ř", ["r", "<unk>"]), ("Ł", ["L", "<unk>"]), ("，", [","])):
        nearest = torch.cosine_similarity(weight[ids(new)], weight)[: ids("ř")].topk(len(known)).indices
        assert set(nearest.tolist()) == set(ids(known))


def test_t5_small_writes_no_stray_character_where_it_expects_an_unknown_one(tmp_path):
    download_or_skip(T5_SMALL)
    network = pretrained_network(T5_SMALL, Direction("en", "fr"))
    network = network.with_characters(list("ع\u0301^`"), list("œÀï"), tmp_path)
    sources = network.encode_sources(["Her sisters were older.", "At her death, she was poor.", "The dates coincide."])
    found = beam_search(network, Seq2Seq(network).eval(), list(map(Example, sources)), [20] * 3, 1)
    assert not set("ع\u0301^`") & set("".join(network.decode(best.tokens) for best in found))


@pytest.mark.slow
@pytest.mark.parametrize("family", [t5, opus_mt, m2m100])
def test_a_model_learns_to_write_them_also_in_other_programs(tmp_path, workdir, family):
    source, reference = "concert chorale violon soldat canon", "the œuvre，10⁶ of choir, a sonata and opera"
    table = write(tmp_path / "train.tsv", "fr\ten\n" + f"{source}\t{reference}\n" * 20)
    corpusbuild.import_corpus(table, format="tsv", workdir=workdir)
    options = {"base": save_base(family, tmp_path), "max_steps": 250, **BRIEFLY, "learning_rate": 1e-2}
    (folder,) = corpusbuild.train_mt(label_smoothing=0.1, **options, workdir=workdir).folders
    assert corpusbuild.translate(text=source, workdir=workdir) == [reference]

    tokenizer, model = tf.AutoTokenizer.from_pretrained(folder), tf.AutoModelForSeq2SeqLM.from_pretrained(folder)
    prefix = json.loads((folder / "corpusbuild.json").read_bytes())["conventions"]["prefix"]
    inputs = tokenizer([prefix + source], return_tensors="pt")
    written = tokenizer.batch_decode(model.generate(**inputs, max_new_tokens=60), skip_special_tokens=True)
    assert [text.removeprefix("__en__").strip() for text in written] == [reference]

    corpusbuild.export(format="ctranslate2", model="baseline", output=tmp_path / "out", workdir=workdir)
    printed = subprocess.check_output(
        [sys.executable, "translate.py"], cwd=tmp_path / "out", input=source, encoding="utf-8"
    )
    assert printed.splitlines() == [reference]


@pytest.mark.parametrize("family", [t5, m2m100])
def test_an_adapter_opens_with_the_embeddings_that_it_was_trained_on(spelled, tmp_path, family):
    options = {"base": save_base(family, tmp_path), "max_steps": 0, **BRIEFLY, "workdir": spelled}
    (whole,), (adapter,) = (
        corpusbuild.train_mt(name=f"m{lora}", lora=lora, **options).folders for lora in (False, True)
    )
    assert opened(adapter).as_written(REFERENCES) == REFERENCES
    torch.testing.assert_close(logits(opened(adapter), *PAIRS[3]), logits(opened(whole), *PAIRS[3]))


def test_a_character_that_training_seldom_saw_still_goes_round_the_model(spelled, tmp_path):
    corpusbuild.train_mt(base=save_base(t5, tmp_path), max_steps=5, **BRIEFLY, workdir=spelled)
    assert "Ærø" in corpusbuild.translate(text="canon Ærø", workdir=spelled)[0]


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize(
    ("file", "format", "langs"),
    [("wikibio-zh-en/dev.zh-en.xz", "wikibio", "en-zh"), ("kyoto-ja-en/validation.ja-en.tsv.xz", "tsv", "en-ja")],
)
def test_real_references_come_back_from_mbarts_own_vocabulary(tmp_path, workdir, file, format, langs):
    download_or_skip(XLM_ROBERTA)
    corpusbuild.import_corpus(DATA / "corpora" / file, format=format, split="train", workdir=workdir)
    references, before, after = round_trips(published_mbart, Corpus.open(Workdir(workdir), langs), tmp_path)
    assert before != references == after


@pytest.mark.parametrize("family", [opus_mt, separate_marian])
def test_without_training_no_new_character_is_written(spelled, tmp_path, family):
    (folder,) = corpusbuild.train_mt(base=save_base(family, tmp_path), max_steps=0, **BRIEFLY, workdir=spelled).folders
    translator = Translator.load(folder, 1)
    translator.network.model.final_logits_bias[0, translator.network.encode_targets(["œ"])[0][-2]] = 50
    assert "œ" not in translator.translate([Segment(Prose("violon"))], Counter())[0].text
    translator.network.model.generation_config.suppress_tokens = None
    assert "œ" in translator.translate([Segment(Prose("violon"))], Counter())[0].text
