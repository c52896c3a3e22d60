"""No model learns from held-out text, and none is scored on text that it has learned from."""

import shutil

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.neural.examples import Examples
from corpusbuild.translation.systems import system_for
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.leaks import LEAK_NOTE
from corpusbuild.workspace.training_text import TRAINING_TEXT, record_training_text, why_not_held_out
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import rows, write
from tests.translation.families import started

QUICK = {"base": "tiny", "max_steps": 1, "batch_tokens": 200}
TRAIN = [
    ("Elle naît à Metz.", "She is born in Metz."),
    ("Elle garde le secret.", "She keeps the SECRET!"),
    ("Elle écrit un livre.", "She writes a book."),
    ("Elle part en mai.", "She leaves in May."),
]
TEST = [("Il se tait.", "She keeps the secret."), ("Il dort.", "He sleeps.")]


def imported(folder, workdir, **splits):
    files = [
        write(folder / f"{split}.tsv", "doc\tfr\ten\n" + "".join(f"{split}\t{a}\t{b}\n" for a, b in pairs))
        for split, pairs in splits.items()
    ]
    corpusbuild.import_corpus(files, format="tsv", workdir=workdir)
    return Corpus.open(Workdir(workdir), None)


def lose_training_text(workdir, name):
    (workdir / f"models/{name}/{TRAINING_TEXT}").unlink()
    manifest = read_json(path := workdir / f"manifests/models/{name}.json")
    del manifest["files"][f"models/{name}/{TRAINING_TEXT}"]
    write_json(path, manifest)


@pytest.mark.parametrize(
    "options",
    [
        {"system": "baseline", "context": "previous"},
        {"system": "cache"},
        {"system": "concatenation"},
        {"system": "para2para", "form": "joined"},
        {"system": "rst-att"},
    ],
    ids=lambda options: options["system"],
)
def test_a_held_out_passage_is_neither_a_target_nor_context(tmp_path, workdir, options):
    corpus = imported(tmp_path, workdir, train=TRAIN * 3, test=TEST).without_leaks()
    corpusbuild.train_topics(num_topics=2, workers=1, workdir=workdir)
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=workdir)
    system, _ = started(workdir, tmp_path / "model", base="tiny", **options)
    examples = list(system.examples(corpus, "train", 0))
    encoded = Examples.encode(system.network, examples, 256, tmp_path / "examples.parquet")
    examples = [example for batch in encoded.batches(encoded.shape(1000)) for row in batch for example in row]
    learned = (example.target[example.is_context == 0].tolist() for example in examples)
    words = " ".join(map(system.network.decode, learned)).split()
    assert sorted(words) == sorted(" ".join([TRAIN[at][1] for at in (0, 2, 3)] * 3).split())
    seen = [system.network.decode(side.tolist()).lower() for example in examples for side in example[:2]]
    assert not any("secret" in text for text in seen)


def test_a_paragraph_is_cut_where_a_passage_is_left_out(tmp_path, workdir):
    corpus = imported(tmp_path, workdir, train=TRAIN, test=TEST).without_leaks()
    corpusbuild.parse_discourse(parser="none", workers=1, workdir=workdir)
    shard = system_for("para2para").pairs(corpus, "train")
    assert [(pair.row.passage_index, pair.segment.source.text) for pair in shard] == [
        (0, "Elle naît à Metz."),
        (2, "Elle écrit un livre. Elle part en mai."),
    ]


def test_training_and_exports_count_the_passages_that_repeat_held_out_text(tmp_path, workdir):
    imported(tmp_path, workdir, train=TRAIN, test=TEST)
    result = corpusbuild.train_mt(**QUICK, workdir=workdir)
    assert (result.kept["train passages"], result.dropped) == (3, {LEAK_NOTE: 1})
    assert not corpusbuild.evaluate(beam_size=1, workdir=workdir).withheld.get("BLEU")
    exported = corpusbuild.export(format="moses", output=tmp_path / "out", workdir=workdir)
    assert (exported.kept["train passages"], exported.noted[LEAK_NOTE]) == (4, 1)
    assert "1 training passage(s) repeat text" in (tmp_path / "out/README.md").read_text("utf-8")


def test_a_training_split_that_is_all_held_out_is_an_error(tmp_path, workdir):
    imported(tmp_path, workdir, train=TEST, test=TEST)
    with pytest.raises(CorpusbuildError, match="Every training passage of fr-en repeats"):
        corpusbuild.train_mt(**QUICK, workdir=workdir)


def test_a_model_is_not_scored_on_what_it_or_its_base_was_trained_on(aligned, tmp_path, caplog):
    corpusbuild.train_mt(**QUICK, workdir=aligned)
    trained_on = {row["source_text"] for row in rows(aligned / "parallel/fr-en/train")}

    corpusbuild.clean(max_words=12, workdir=aligned)
    caplog.clear()
    assert corpusbuild.evaluate(beam_size=1, workdir=aligned).scores and "train" not in caplog.text

    corpusbuild.clean(seed=5, workdir=aligned)
    tested = [row["source_text"] for row in rows(aligned / "parallel/fr-en/test")]
    seen = f"had {sum(text in trained_on for text in tested)} of the {len(tested)} test passages in its training text"
    child = corpusbuild.train_mt(base="baseline", name="child", max_steps=1, workdir=aligned)
    assert seen in child.warnings[0]
    moved = shutil.copytree(aligned / "models/child", tmp_path / "moved")
    for options in ({"model": "baseline"}, {"model": "child"}, {"base": moved}):
        with pytest.raises(CorpusbuildError, match=f"{seen}, so it is not scored"):
            corpusbuild.evaluate(**options, workdir=aligned)

    corpusbuild.train_mt(**QUICK, name="fresh", workdir=aligned)
    for options in ({"model": "baseline"}, {"base": moved}):
        corpusbuild.translate(**options, beam_size=1, workdir=aligned)
    assert {score.system for score in corpusbuild.compare(samples=5, workdir=aligned).scores} == {"fresh"}
    with pytest.raises(CorpusbuildError, match=seen):
        corpusbuild.compare(["fresh", "baseline"], workdir=aligned)
    comparison = corpusbuild.report(workdir=aligned).read_text("utf-8").partition('<section id="comparison">')[2]
    assert comparison.count(seen) == 2
    assert (
        "<th>fresh</th>" in comparison and "<th>baseline</th>" not in comparison and "<th>moved</th>" not in comparison
    )


def test_a_model_whose_training_text_is_lost_is_not_scored(aligned):
    corpusbuild.train_mt(**QUICK, workdir=aligned)
    corpusbuild.clean(max_words=20, workdir=aligned)
    lose_training_text(aligned, "baseline")
    with pytest.raises(CorpusbuildError, match="has no record of its training text"):
        corpusbuild.evaluate(workdir=aligned)


@pytest.mark.parametrize(
    ("shared", "copies", "is_refused"),
    [("Thank you.", 1, False), ("Thank you.", 20, True), ("She was born in Metz in 1901.", 1, True)],
)
def test_a_few_stock_phrases_are_no_leak(tmp_path, shared, copies, is_refused):
    record_training_text(tmp_path / "model", imported(tmp_path, tmp_path / "a", train=[("Un.", shared)]), None)
    others = [(f"Il a écrit {number} livres à Paris.", f"He wrote {number} books in Paris.") for number in range(200)]
    corpus = imported(tmp_path, tmp_path / "b", test=[*others, *[("Deux.", shared)] * copies])
    assert bool(why_not_held_out(tmp_path / "model", corpus, "test")) == is_refused
