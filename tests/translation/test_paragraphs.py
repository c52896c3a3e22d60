import json
import shutil

import pytest
from safetensors.torch import load_file

import corpusbuild
from corpusbuild import UsageError
from corpusbuild.core.files import read_json
from corpusbuild.discourse.formats.bracketed import bracketed
from corpusbuild.discourse.tree import RstTree, joined, units_from
from corpusbuild.translation.decoding.translator import Output, Translator
from corpusbuild.translation.systems.omissions import Check, lacks_one_of, omission_check
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import mostly_slow, rows, write
from tests.translation.families import FAMILIES, marian, save_base, started

SENTENCES = [
    f"Elle publie son {rank} roman à Paris, où elle vit avec sa sœur." for rank in ("premier", "second", "dernier")
]
WORDS = ["violon", "piano", "canon", "soldat"]


@pytest.fixture
def parsed(themed):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    return themed


@pytest.mark.parametrize(
    ("system", "by_labels"), [("para2para", False), ("rst-seq", False), ("rst-att", False), ("rst-graph", True)]
)
def test_where_only_the_tree_decides_a_word_the_tree_systems_find_it(tmp_path, workdir, system, by_labels):
    """The tokenizer folds the wide letter, so the two texts are the same to the model."""
    sources, targets, trees = [], [], []
    for first in WORDS:
        for last in WORDS:
            for answer, text in (("tune", f"{first} air {last}"), ("march", f"{first} \uff41ir {last}")):
                cut = len(first) + 1 if by_labels or answer == "tune" else text.rindex(last)
                left, right = units_from(text, [cut])
                root = joined([left, right.in_role(False, answer if by_labels else "causal")])
                sources, targets, trees = [*sources, text], [*targets, answer], [*trees, RstTree(text, root)]
    files = [write(tmp_path / f"train.{code}", "\n".join(lines)) for code, lines in (("fr", sources), ("en", targets))]
    corpusbuild.import_corpus(files, format="moses", workdir=workdir)
    supplied = write(tmp_path / "a.brackets", "\n".join(map(bracketed, trees)))
    corpusbuild.parse_discourse(parser="sentences", trees=supplied, workers=1, workdir=workdir)
    base = save_base(marian, tmp_path, encoder_layers=2)
    corpusbuild.train_mt(system=system, base=base, max_steps=200, learning_rate=3e-3, workdir=workdir)
    right = sum(map(str.__eq__, corpusbuild.translate(split="train", workdir=workdir), targets))
    assert right == (16 if system == "para2para" else 32)


@pytest.mark.parametrize("family", mostly_slow(FAMILIES, *FAMILIES[:2]))
def test_a_family_trains_on_trees_and_its_folder_translates_anywhere(parsed, tmp_path, family):
    base = save_base(family, tmp_path, encoder_layers=2)
    for system in ("rst-seq", "rst-graph"):
        result = corpusbuild.train_mt(system=system, topic_token=True, base=base, max_steps=2, workdir=parsed)
        assert result.kept == {"train paragraphs": 120, "validation paragraphs": 8}
        folder = shutil.move(parsed / f"models/{system}-topics", tmp_path / system)
        lines = corpusbuild.translate(text="# Air\n\nViolon air. Piano air.", model=folder, workdir=tmp_path / "none")
        assert (len(lines), lines[0][0], lines[1]) == (3, "#", "")


def test_a_long_joined_paragraph_is_halved_between_passages_and_none_is_lost(parsed, tmp_path):
    options = {
        "base": save_base(marian, tmp_path),
        "max_steps": 1,
        "max_tokens": 6,
        "form": "joined",
        "workdir": parsed,
    }
    result = corpusbuild.train_mt(system="rst-att", granularity="three-levels", **options)
    system, corpus = started(parsed, tmp_path / "model", system="rst-att", **options)
    examples = list(system.examples(corpus, "train", 0))
    assert (result.stage, result.dropped) == ("models/rst-att-three-levels", {})
    assert result.kept["train paragraphs"] == len(examples) >= 240
    for side in ("source", "target"):
        passages = [getattr(passage, f"{side}_text") for passage in corpus.passages("train")]
        assert " ".join(getattr(example, side) for example in examples) == " ".join(passages)
    evaluation = corpusbuild.evaluate(beam_size=1, workdir=parsed)
    assert [(score.metric, score.passages) for score in evaluation.scores if score.original_language == "all"] == [
        (metric, 80) for metric in ("chrF", "d-BLEU", "length ratio", "p-BLEU")
    ]


def test_a_graph_is_trained_further_and_works_in_bf16(parsed):
    options = {"system": "rst-graph", "workdir": parsed}
    first = corpusbuild.train_mt(base="tiny", max_steps=2, precision="bf16", **options).folders[0]
    more = (corpusbuild.train_mt(base="rst-graph", name=f"n{n}", max_steps=n, **options).folders[0] for n in (0, 1))
    start, untouched, trained = (
        load_file(folder / "graph_head.safetensors")["projection.weight"] for folder in (first, *more)
    )
    assert untouched.equal(start)
    assert 0 < (trained - start).abs().max() < 0.002


def test_new_models_see_the_frame_and_one_stored_without_it_keeps_its_masks(parsed, tmp_path):
    def sees_frame(base):
        system, corpus = started(parsed, tmp_path / base, system="rst-att", form="joined", base=base, workdir=parsed)
        return next(system.examples(corpus, "train", 0)).extras["frame"].any()

    (folder,) = corpusbuild.train_mt(system="rst-att", form="joined", base="tiny", max_steps=1, workdir=parsed).folders
    assert sees_frame("tiny") and sees_frame("rst-att")
    card = json.loads((folder / "corpusbuild.json").read_text())
    del card["blocks_see_frame"], card["form"]
    write(folder / "corpusbuild.json", json.dumps(card))
    shutil.rmtree(tmp_path / "rst-att")
    assert sees_frame("rst-att")
    stored = Translator.load(folder, 1).system
    assert not next(stored.examples(Corpus.open(Workdir(parsed), None), "train", 0)).extras["frame"].any()


def test_the_papers_preset_sets_dropout_and_smoothing(parsed, tmp_path):
    base = save_base(marian, tmp_path)
    folder = corpusbuild.train_mt(
        system="para2para", form="joined", preset="mbart25", base=base, max_steps=1, workdir=parsed
    ).folders[0]
    settings = read_json(folder / "training.json")["settings"]
    assert (read_json(folder / "config.json")["dropout"], settings["label_smoothing"], settings["max_tokens"]) == (
        0.3,
        0.2,
        512,
    )


@pytest.mark.parametrize("is_pretrained", [False, True])
def test_dropout_replaces_the_bases(themed, tmp_path, is_pretrained):
    base = save_base(marian, tmp_path) if is_pretrained else "tiny"
    folder = corpusbuild.train_mt(system="baseline", base=base, dropout=0.35, max_steps=0, workdir=themed).folders[0]
    assert read_json(folder / "config.json")["dropout"] == 0.35


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"system": "para2para", "granularity": "six-levels"}, "for --system rst-att"),
        ({"system": "cache", "topic_token": True}, "for the paragraph systems"),
        ({"preset": "mbart25", "base": "tiny"}, "settings of its own"),
        ({"preset": "tiny"}, "Unknown preset"),
    ],
)
def test_options_that_do_not_go_together_are_refused(workdir, options, message):
    with pytest.raises(UsageError, match=message):
        corpusbuild.train_mt(**options, workdir=workdir)


@pytest.mark.parametrize(("kept", "is_incomplete"), [([0, 1, 2], False), ([0, 2], True), ([0, 0, 0], True), ([], True)])
def test_a_missing_sentence_is_noticed_even_behind_a_repeated_one(kept, is_incomplete):
    source, output = " ".join(SENTENCES), " ".join(SENTENCES[index] for index in kept)
    assert bool(omission_check(source, output, Direction("fr", "en"), 1.0)) == is_incomplete
    assert lacks_one_of(SENTENCES, output) == is_incomplete


def test_joined_sentences_are_told_from_a_lost_one_whatever_the_length():
    source, joined = " ".join(SENTENCES), " ".join(SENTENCES).replace(". E", "; e")
    padded = f"{SENTENCES[0]} {SENTENCES[2][:-1]}, {'très ' * 12}bien."
    assert {omission_check(source, text, Direction("fr", "en"), 1.0) for text in (joined, padded)} == {Check.COMPARE}
    assert not lacks_one_of(SENTENCES, joined) and lacks_one_of(SENTENCES, padded)
    assert lacks_one_of(["她生于梅斯。", "他写了许多书。"], "她出生于梅斯。")


def test_dropped_sentences_are_reported_and_redone(aligned, cli, monkeypatch):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=aligned)
    corpusbuild.train_mt(system="rst-att", form="joined", base="tiny", max_steps=1, workdir=aligned)

    def first_sentences(translator, segments, *_):
        return [Output(source.cut(source.sentence_starts("fr"))[0].tree.text) for source, *_ in segments]

    monkeypatch.setattr(Translator, "_decode", first_sentences)
    text = f"{SENTENCES[0]}\n\n{' '.join(SENTENCES)}"
    _, out, err = cli("translate", "--text", text, "--keep-dropped")
    assert out == f"{SENTENCES[0]}\n\n{SENTENCES[0]}\n"
    assert "leave sentences out: 1, at line 3. Without --keep-dropped" in err
    assert corpusbuild.translate(text=text, keep_dropped=True, workdir=aligned) == out.splitlines()
    _, out, err = cli("translate", "--text", text)
    assert out == f"{text}\n" and "redone sentence by sentence: 1" in err
    assert "scored as they are" in cli("translate")[2]
    doubted = [row["omission"] == "suspected" for row in rows(corpusbuild.evaluate(workdir=aligned).translations)]
    redone = rows(corpusbuild.evaluate(keep_dropped=False, workdir=aligned).translations)
    assert any(doubted)
    assert [row["omission"] == "redone" for row in redone] == doubted
    assert all(row["translated_text"] == row["source_text"] for row in redone if row["omission"])
    assert "incomplete paragraphs redone by sentence" in corpusbuild.report(workdir=aligned).read_text("utf-8")
    for run in (corpusbuild.evaluate, corpusbuild.compare):
        assert "redone" in cli("evaluate", "--redo-dropped")[1].splitlines()[0]
        assert run(workdir=aligned).decoding == "4 beams"
        assert {row["omission"] for row in rows(aligned / "translations")} == {None, "suspected"}
