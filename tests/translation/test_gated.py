"""The gated form of the paragraph systems, and concatenation, which is their control."""

from collections import Counter
from itertools import chain

import pytest
import torch

import corpusbuild
from corpusbuild import UsageError
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.batches import Shape
from corpusbuild.neural.inputs import Example
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.ctranslate2 import Int8Search
from corpusbuild.translation.decoding.paragraph_search import ParagraphSearch, search_paragraphs
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.workspace.direction import Direction
from tests.helpers import T5_SMALL, download_or_skip, mostly_slow, rows, write
from tests.translation.families import FAMILIES, attached, flan_t5, marian, mbart50, save_base, started, t5
from tests.translation.test_structure import SHORT, SOURCE, blocks, network_of

GATED = ["para2para", "rst-att", "rst-graph"]
THREE = Prose(SOURCE.text, (0, SOURCE.text.index("piano"), SOURCE.text.index("canon")), SOURCE.root)
TARGETS = Prose.of(["violin opera", "tune march soldier", "cannon"], "en")
# Its pronoun is lent to the passage before, to the next, and to one further on.
HERS = Prose.of(["violon opéra", "air elle piano", "canon", "soldat siège"], "fr")
TEXT = "# Air\n\nViolon air. Piano opéra sonate.\nCanon air.\n\nSOLDAT CANON SIÈGE ǂ. ǂ. Air."


def gated(network, name, spread=0.0):
    system = attached(network, name, ["joint"], form="gated")
    for gates in system.seq2seq.gates.parameters():
        torch.nn.init.uniform_(gates, 0, spread)
    return system


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("name", GATED)
def test_with_its_gates_shut_it_is_the_sentence_model_and_they_have_a_gradient(tmp_path, family, name):
    network = network_of(family, tmp_path)
    base, system = attached(network, "baseline"), gated(network, name)
    pairs = zip(THREE.passages(), TARGETS.passages(), strict=True)
    alone = [base.scored(Segment(Prose(source)), (), Prose(target)) for source, target in pairs]
    losses = system.seq2seq.token_losses([system.scored(Segment(THREE), (), TARGETS)])
    torch.testing.assert_close(losses, base.seq2seq.token_losses(alone), atol=1e-4, rtol=0)
    losses.sum().backward()
    gates = system.seq2seq.gates
    assert all(own.grad[-1].abs().min() > 0 for own in (gates.encoder, gates.cross, gates.decoder))


@pytest.mark.parametrize("family", FAMILIES)
def test_a_lent_pronoun_changes_nothing_until_its_gates_open_and_then_only_passages_without_one(tmp_path, family):
    network = network_of(family, tmp_path)
    base, system = attached(network, "baseline"), gated(network, "para2para")
    alone = [base.scored(Segment(Prose(source)), (), Prose("tune")) for source in HERS.passages()]
    example = system.scored(Segment(HERS), (), Prose.of(["tune"] * 4, "en"))
    *_, pronoun = network.tokenizer.encode("elle", add_special_tokens=False)
    assert [example.source[at] for at in example.extras["pronouns"] if at >= 0] == [pronoun] * 3

    def changed():
        packed = system.seq2seq(system.seq2seq.collate([[example, example]], Shape(1, 64, 32)))[0]
        differences = packed[len(example.target) : 2 * len(example.target)] - base.seq2seq.token_losses(alone)
        return (differences.view(4, -1).abs().amax(1) > 1e-4).tolist()

    assert not any(changed())
    system.seq2seq.gates.cross_pronoun.data.fill_(1)
    assert changed() == [True, False, True, True]


def test_t5_small_takes_the_gender_of_a_lent_pronoun_and_does_not_translate_it():
    download_or_skip(T5_SMALL)
    system = attached(pretrained_network(T5_SMALL, Direction("en", "fr")), "para2para", langs="en-fr", form="gated")
    system.seq2seq.gates.drift(1 / 3)
    source = Prose.of(["She painted ships.", "Marsh was a singer.", "The regiment was based at Metz."], "en")
    _, marsh, regiment = Translator(system, 1).translate(system.outputs_of(Segment(source)), Counter())
    assert marsh.text.startswith("Marsh") and "chanteuse" in marsh.text and regiment.text.startswith("Le régiment")


@pytest.mark.parametrize("family", [t5, mbart50])
@pytest.mark.parametrize("name", GATED)
def test_before_its_first_step_it_translates_as_its_base(tmp_path, family, name):
    network = network_of(family, tmp_path)
    system = gated(network, name)
    segments = [part for source in (THREE, SHORT, SOURCE) for part in system.outputs_of(Segment(source))]
    base, own = (Translator(one, 3).translate(segments, Counter()) for one in (attached(network, "baseline"), system))
    assert own == base and len({output.text for output in own}) > 1


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("name", ["para2para", "rst-graph"])
def test_the_search_sees_what_training_sees(tmp_path, family, name):
    network = network_of(family, tmp_path)
    system = gated(network, name, 1.0)
    examples = [system.paragraph_example(system.outputs_of(Segment(source))) for source in (THREE, SHORT, SOURCE)]
    searches = [
        ParagraphSearch(own, limits, [9] * 3) for own, limits in zip(examples, ([3, 6, 4], [5], [7, 2]), strict=True)
    ]
    if not system.has_trees:
        searches.append(ParagraphSearch(system.paragraph_example(system.outputs_of(Segment(HERS))), [4] * 4, [9] * 4))
    search_paragraphs(network, system.seq2seq, searches, 3, 1000, lambda _: None)
    forced = network.opening[1:]
    for search in searches:
        targets = [forced + best.tokens for best in search.found]
        lengths = {"target_lengths": list(map(len, targets)), "is_context": [0] * sum(map(len, targets))}
        example = search.example._replace(target=list(chain(*targets)), extras=search.example.extras | lengths)
        losses = system.seq2seq.token_losses([example]).split(lengths["target_lengths"])
        wanted = [-own[len(forced) :].sum().item() for own in losses]
        assert [best.log_probability for best in search.found] == pytest.approx(wanted, abs=1e-3)


def test_context_reaches_a_passage_from_both_sides_and_from_no_later_translation(tmp_path):
    system = gated(network_of(t5, tmp_path), "para2para", 1.0)

    def middle(sources, targets):
        example = system.scored(Segment(Prose.of(sources, "fr")), (), Prose.of(targets, "en"))
        return system.seq2seq.token_losses([example]).split(example.extras["target_lengths"])[1]

    usual = middle(["air"] * 3, ["tune"] * 3)
    assert not torch.allclose(middle(["air", "air", "canon"], ["tune"] * 3), usual)
    assert not torch.allclose(middle(["air"] * 3, ["march", "tune", "tune"]), usual)
    torch.testing.assert_close(middle(["air"] * 3, ["tune", "tune", "march"]), usual)


def test_training_pulls_the_pronouns_gates_open_and_leaves_the_others_to_the_loss(tmp_path):
    gates = gated(network_of(flan_t5, tmp_path), "para2para").seq2seq.gates
    for step in range(1000):
        gates.drift(gates.peak_rate(1000) * (1 - step / 1000))
    assert all(0.9 < own.min() <= 1 for own in (gates.encoder_pronoun, gates.cross_pronoun[0]))
    assert not any(own.any() for own in (gates.encoder, gates.cross, gates.decoder, gates.cross_pronoun[-1]))


def test_packed_paragraphs_stay_apart_and_context_has_no_loss(tmp_path):
    system = gated(network_of(marian, tmp_path), "rst-att", 1.0)
    first, second, third = system.outputs_of(Segment(THREE))
    context = [first._replace(is_context=True), second._replace(is_context=True), third]
    examples = [system.paragraph_example(context, ["violin", "", "cannon"]), system.scored(Segment(THREE), (), TARGETS)]
    apart = system.seq2seq.token_losses(examples)
    torch.testing.assert_close(
        system.seq2seq(system.seq2seq.collate([examples], Shape(1, 48, 24)))[0, : len(apart)], apart
    )
    assert (apart[:4] > 0).tolist() == [False, False, True, True] and examples[0].scored_tokens == 2


def test_the_trees_blocks_take_whole_frames_along(tmp_path):
    system = gated(network_of(marian, tmp_path), "rst-att")
    example = system.paragraph_example(system.outputs_of(Segment(SOURCE)))
    tokens = [token.lstrip("▁") for token in system.network.tokenizer.convert_ids_to_tokens(example.source)]
    numbers = blocks(example.extras["joins"], 0)
    assert [" ".join(token for token, at in zip(tokens, numbers, strict=True) if at == own) for own in range(5)] == [
        *(">>eng<< violon opéra", "sonate </s>", ">>eng<< piano air", "soldat", "canon siège </s>"),
    ]
    assert [token for token, is_frame in zip(tokens, example.extras["frame"], strict=True) if is_frame] == [
        ">>eng<<",
        "</s>",
    ] * 2


def test_a_tree_follows_its_text_when_words_are_replaced():
    moved = SOURCE.reworded(SOURCE.text.replace("opéra", "X1").replace("canon", "Kanone"))
    assert moved.tree.unit_texts() == ["violon X1", "sonate", "piano air", "soldat", "Kanone siège"]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_forced_start_is_read_as_in_training(tmp_path, family):
    network = network_of(family, tmp_path)
    system = attached(network, "concatenation")
    earlier = [(), (("violon", "violin"),), (("canon", ""),), (("air", "march"), ("piano opéra", "piano opera tune"))]
    examples = [system.example(Segment(Prose("air"), previous=own)) for own in earlier]
    assert [network.decode(own.target[len(network.opening) - 1 :]) for own in examples] == [
        "",
        "violin",
        "",
        "piano opera tune",
    ]
    assert network.decode(examples[3].source).endswith("piano opéra air")
    for example, best in zip(examples, beam_search(network, system.seq2seq, examples, [4] * 4, 3), strict=True):
        forced = list(example.target) or network.opening[1:]
        losses = system.seq2seq.token_losses([Example(example.source, forced + best.tokens)])[len(forced) :]
        assert -losses.sum().item() == pytest.approx(best.log_probability, abs=1e-3)
    scored = system.scored(Segment(Prose("air"), previous=earlier[3]), (), Prose("march"))
    assert network.decode(scored.target[-scored.scored_tokens :]) == "march"


@pytest.mark.parametrize("is_int8", [False, True])
def test_a_model_that_would_stop_after_the_forced_start_goes_on(tmp_path, is_int8):
    network = network_of(marian, tmp_path)
    network.model.final_logits_bias[0, network.ends[0]] = 50
    system = attached(network, "concatenation")
    examples = [system.example(Segment(Prose("air"), previous=own)) for own in ((), (("violon", "violin"),))]
    found = (
        Int8Search(system)(examples, [4, 4], 1)
        if is_int8
        else beam_search(network, system.seq2seq, examples, [4, 4], 1)
    )
    assert [len(best.tokens) for best in found] == [1, 2]


def test_a_pretrained_base_reads_previous_sentences_by_concatenation(tmp_path, workdir, monkeypatch):
    asked = []

    def spied(network, seq2seq, batch, *others):
        asked.extend((network.decode(own.source), network.decode(list(own.target))) for own in batch)
        return beam_search(network, seq2seq, batch, *others)

    monkeypatch.setattr("corpusbuild.translation.decoding.searcher.beam_search", spied)
    options = {"base": save_base(mbart50, tmp_path), "langs": "fr-en", "context": "previous", "workdir": workdir}
    first, _ = corpusbuild.translate(text="violon\npiano", **options)
    assert first and asked == [("violon", ""), ("violon piano", first)]


@pytest.mark.parametrize("system", mostly_slow([*GATED, "concatenation"], "rst-att", "concatenation"))
def test_it_learns_what_only_the_passage_before_tells(tmp_path, workdir, system):
    lines = [("violon", "violin", "tune"), ("canon", "cannon", "march")] * 10
    text = "".join(f"{at}\ta\ta\t{a}\t{b}\n{at}\ta\ta\tair\t{c}\n" for at, (a, b, c) in enumerate(lines))
    corpusbuild.import_corpus(write(tmp_path / "train.fr-en", text), format="wikibio", workdir=workdir)
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=workdir)
    options = {"max_steps": 120, "learning_rate": 3e-3, "batch_tokens": 300, "workdir": workdir}
    corpusbuild.train_mt(system=system, base=save_base(t5, tmp_path), **options)
    evaluation = corpusbuild.evaluate(split="train", workdir=workdir)
    assert [row["translated_text"] for row in rows(evaluation.translations)] == [
        word for _, *own in lines for word in own
    ]
    assert "s-BLEU" not in evaluation.withheld
    assert corpusbuild.translate(text="canon\nair\n# piano\nviolon\nair", workdir=workdir)[1::3] == ["march", "tune"]
    names = {"2to1": "en", "original": "fr", "flipped": "fr"}
    items = ["violon <sep> air\ncanon <sep> air\n", "tune\nmarch\n", "march\ntune\n"]
    for (role, ending), content in zip(names.items(), items, strict=True):
        write(tmp_path / f"sets/geneval-{role}-dev.fr_en.{ending}", content)
        write(tmp_path / f"sets/geneval-{role}-dev.fr_de.{ending}", content)
    (result,) = corpusbuild.contrastive(tmp_path / "sets", workdir=workdir)
    assert (result.test_set, result.by_kind) == ("geneval-dev.fr_en", {"the rest": 100})


def test_a_long_paragraph_is_halved_and_every_passage_is_learned_once(themed, tmp_path):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    system, corpus = started(
        themed, tmp_path / "model", system="rst-att", base=save_base(marian, tmp_path), max_tokens=6
    )
    examples = list(system.examples(corpus, "train", 0))
    learned = [system.network.decode(own.target.tolist()) for example in examples for own in example.passages()]
    assert learned == [passage.target_text for passage in corpus.passages("train")]
    assert 120 < len(examples) < len(learned) and max(len(example.source) for example in examples) <= 12


def test_new_text_keeps_its_lines_whatever_goes_round_the_model(themed, tmp_path):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    corpusbuild.train_mt(
        system="rst-graph", base=save_base(marian, tmp_path), max_steps=1, max_tokens=5, workdir=themed
    )
    lines = corpusbuild.translate(text=TEXT, workdir=themed)
    assert list(map(bool, lines)) == list(map(bool, TEXT.split("\n"))) and lines[-1].count("ǂ") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [({"system": "cache"}, "--form is for the systems"), ({"system": "para2para", "context": "previous"}, "already")],
)
def test_a_form_in_the_wrong_place_is_refused(themed, options, message):
    with pytest.raises(UsageError, match=message):
        corpusbuild.train_mt(form="gated", base="tiny", **options, workdir=themed)
