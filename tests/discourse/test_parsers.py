import random

import pytest
import transformers as tf
from hypothesis import given, strategies as st

import corpusbuild
from benchmarks.treebanks import gum_paragraphs
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.discourse.formats.bracketed import bracketed
from corpusbuild.discourse.parsers.choice import BUNDLED_LIGHT, ParserChoice
from corpusbuild.discourse.parsers.t5.grammar import Grammar, Marks
from corpusbuild.discourse.parsers.t5.repair import repaired
from corpusbuild.discourse.parsers.t5.training import target_text
from corpusbuild.discourse.parseval import parseval
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.tree import right_branching, units_from
from corpusbuild.workspace.workdir import Workdir
from tests.discourse.trees import AWKWARD_WORDS, RELATIONS, assert_valid, made_up_treebank, trees
from tests.helpers import XLM_ROBERTA, download_or_skip, needs_shared, write
from tests.translation.families import specials

PLAIN_WORDS = ["a", "b", "Été", "她说", ",", "."]
VOCABULARY = sorted({*corpusbuild.format_rst(made_up_treebank(50, 0)).replace(".", "").split(), "parse:"})
ODD_TEXTS = [
    "x",
    ".",
    "[ ]",
    "\u200b",
    "a\u0301\u0301 \ufeff b",
    "她说：“好。”他走了。",
    "If " * 400,
    "The\n\topera . \x01",
]
MARKS = Marks((100,), {(101, 102): (True, "span"), (101, 103, 104): (False, "causal")}, 105)


@given(trees(PLAIN_WORDS, widest=2))
def test_repair_leaves_a_right_output_as_it_is(tree):
    assert repaired(bracketed(tree), tree.text, RELATIONS) == tree.root


@given(trees(), st.data())
def test_repair_makes_any_output_a_tree_over_the_input(tree, data):
    words = bracketed(tree).split()
    for _ in range(data.draw(st.integers(0, 6))):
        at = data.draw(st.integers(0, len(words)))
        words[at : at + data.draw(st.integers(0, 9))] = data.draw(st.lists(st.sampled_from(AWKWARD_WORDS), max_size=4))
    for output in (" ".join(words), data.draw(st.text("[] ab她"))):
        assert_valid(tree.text, repaired(output, tree.text, RELATIONS))


def test_repair_keeps_the_structure_of_an_output_with_changed_words():
    text = "Élise left early because Über was closed for good."
    output = "[ [ Elise left ] nucleus span [ since ber was closed ] satellite causal"
    tree = corpusbuild.RstTree(text, repaired(output, text, RELATIONS))
    assert tree.unit_texts() == ["Élise left early", "because Über was closed for good."]
    assert tree.dependencies() == [(None, "root"), (0, "causal")]


@given(st.lists(st.sampled_from([(1,), (2, 3), (101, 4)]), min_size=1, max_size=12), st.integers())
def test_whatever_the_grammar_allows_ends_in_a_tree_of_exactly_the_words(words, seed):
    grammar, written, draw = Grammar(MARKS, words), [], random.Random(seed)
    while not grammar.root:
        written.append(draw.choice(grammar.allowed()))
        grammar.feed(written[-1])
    assert [token for token in written if token < 100] == [token for word in words for token in word if token < 100]
    assert_valid("x" * len(words), grammar.root)
    assert grammar.allowed() == [MARKS.end]


def test_a_target_has_the_spaces_of_its_source():
    tree = corpusbuild.RstTree("她说，好 a", right_branching(units_from("她说，好 a", [3, 5])))
    assert target_text(tree).startswith("[ [ 她说， ] nucleus joint [ [好 ] nucleus joint [ a ]")


@given(trees(["a"], widest=2))
def test_the_grammar_allows_every_binary_tree_though_words_begin_as_brackets_do(tree):
    count = tree.text.count("a")
    grammar = Grammar(MARKS, [(101, 0)] * count)
    for word in bracketed(tree).split():
        for token in {"[": [100], "]": [101, 102], "a": [101, 0]}.get(word, []):
            assert token in grammar.allowed()
            grammar.feed(token)
    assert [(2 * own.start, 2 * own.end - 1) for own in grammar.root.nodes()] == [
        (own.start, own.end) for own in tree.root.nodes()
    ]


def tiny_t5(folder):
    tf.set_seed(0)
    pieces = [(f"▁{word}", -1.0) for word in VOCABULARY] + [(".", -1.0), ("▁", -2.0)]
    tokenizer = tf.T5Tokenizer(vocab=specials("<pad>", "</s>", "<unk>") + pieces, extra_ids=0)
    sizes = {"d_model": 64, "d_kv": 16, "d_ff": 128, "num_layers": 2, "num_heads": 4, "dropout_rate": 0.0}
    tokenizer.save_pretrained(folder)
    config = tf.T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **sizes)
    tf.T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


def tiny_bert(folder):
    tf.set_seed(0)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", *(word.lower() for word in VOCABULARY)]
    tf.BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}
    tf.BertModel(tf.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return folder


def treebank_file(path, count, seed):
    return write(path, corpusbuild.format_rst(made_up_treebank(count, seed)))


def assert_survives(parser, texts):
    for text, root in zip(texts, parser.parse([Prose(text) for text in texts], "en"), strict=True):
        assert_valid(text, root)
    assert parser.parse([], "en") == []


@pytest.mark.slow
def test_t5_learns_a_small_set_by_heart(tmp_path, workdir):
    file, gold = treebank_file(tmp_path / "few.brackets", 5, 0), made_up_treebank(5, 0)
    corpusbuild.train_rst(file, base=tiny_t5(tmp_path / "t5"), max_steps=250, learning_rate=5e-3, workdir=workdir)
    text = "\n".join(tree.text for tree in gold)
    for unconstrained in (False, True):
        assert corpusbuild.parse_rst(text=text, parser="t5", unconstrained=unconstrained, workdir=workdir) == gold
        assert_survives(
            ParserChoice.find("t5", Workdir(workdir), unconstrained).load(), ODD_TEXTS[:-2] + ODD_TEXTS[-1:]
        )


def test_the_light_parser_learns_rules_and_applies_them_to_new_text(tmp_path, workdir):
    files = {
        "files": treebank_file(tmp_path / "a.brackets", 100, 0),
        "validation": treebank_file(tmp_path / "b.brackets", 20, 1),
    }
    options = {"kind": "light", "base": tiny_bert(tmp_path / "bert"), "max_epochs": 10, "workdir": workdir}
    assert min(corpusbuild.train_rst(**files, **options).details["validation"].values()) == 100
    assert corpusbuild.train_rst(**files, **options).up_to_date
    parser = ParserChoice.find("own-light", Workdir(workdir)).load()
    assert_survives(parser, ODD_TEXTS)
    (root,) = parser.parse([Prose.of(["The violin", "opera piano."], "en")], "en")
    assert [unit.start for unit in root.units()] == [0, 11]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "light"}, "built-in"),
        ({"kind": "light", "max_steps": 3}, "for T5 parsers"),
        ({"validation": "."}, "for training and for validation"),
        ({"max_tokens": 2}, "Raise --max-tokens"),
    ],
)
def test_training_options_that_cannot_work_are_refused(tmp_path, monkeypatch, workdir, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.train_rst(treebank_file(tmp_path / "a.brackets", 2, 0), **options, workdir=workdir)


def test_an_unknown_parser_is_refused_with_the_choices(workdir):
    with pytest.raises(UsageError, match="one of: light, sentences"):
        corpusbuild.parse_rst(text="a", parser="heavy", workdir=workdir)


def test_the_command_parses_and_converts(cli, tmp_path):
    document = write(tmp_path / "a.md", "# Life\n\nShe left.\nShe wrote.\n")
    assert cli("parse-rst", document, "--parser", "sentences", "--to", "rs3", "--output", tmp_path / "a.rs3")[0] == 0
    expected = "[ [ She left. ] nucleus joint [ She wrote. ] nucleus joint ] nucleus span\n"
    assert cli("parse-rst", tmp_path / "a.rs3")[1] == expected


def test_the_bundled_weights_are_small_and_credited():
    assert sum(path.stat().st_size for path in BUNDLED_LIGHT.iterdir()) < 5_000_000
    assert "GUM" in (BUNDLED_LIGHT / "CREDIT.md").read_text()


@pytest.mark.slow
@needs_shared
def test_the_bundled_parser_beats_right_branching_on_gum(tmp_path):
    download_or_skip(XLM_ROBERTA)
    parser = ParserChoice.find("light", Workdir(tmp_path)).load()
    gold = list(gum_paragraphs(tmp_path, "dev"))[::3]
    parsed = parser.parse([Prose(tree.text) for tree in gold], "en")
    ours, chains = (
        parseval(zip([tree.root for tree in gold], roots, strict=True))
        for roots in (parsed, [right_branching(root.units()) for root in parsed])
    )
    assert ours["segmentation"] > 85
    assert ours["span"] > chains["span"] + 10
