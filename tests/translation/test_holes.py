"""Context comes from the article as it stands, and only translations are learned from or scored."""

from dataclasses import fields

import pytest
from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.discourse.paragraphs import paragraph_starts
from corpusbuild.translation.decoding.search import Hypothesis
from corpusbuild.translation.systems import system_for
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import DroppedPassage, Passage
from corpusbuild.workspace.whole_documents import DocumentSentence, WholeDocument
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import rows, write

LIFE = [
    ("Elle naît à Metz.", "She was born in Metz."),
    ("Elle a 300 élèves.", "She has 450 pupils."),
    ("Elle écrit un livre.", "She writes a book."),
    ("Elle part en mai.", "She leaves in May."),
    ("Elle a 700 amis.", "She has 820 friends."),
]


@pytest.fixture
def holed(tmp_path, workdir):
    """The second and the last passage are dropped for their numbers."""
    file = write(tmp_path / "train.tsv", "doc\tfr\ten\n" + "".join(f"life\t{a}\t{b}\n" for a, b in LIFE))
    corpusbuild.import_corpus(file, format="tsv", workdir=workdir)
    corpusbuild.clean(min_equivalence=0, workers=1, workdir=workdir)
    corpus = Corpus.open(Workdir(workdir), None)
    assert [row.source_text for row in corpus.passages("train")] == [LIFE[at][0] for at in (0, 2, 3)]
    return corpus


def passage(kind, indices):
    empty = {field.name: None for field in fields(Passage)}
    texts = {f"{side}_text": " ".join(map(str, indices)) for side in ("source", "target")}
    return kind(**empty | texts | {"source_sentence_indices": indices, "target_sentence_indices": indices})


@given(st.lists(st.tuples(st.sampled_from(["kept", "dropped", "untranslated", "hidden"]), st.integers(1, 3))))
def test_stretches_have_each_visible_sentence_once_and_part_only_at_hidden_ones(kinds):
    sentences, kept, dropped = [], [], []
    for kind, count in kinds:
        indices = list(range(len(sentences), len(sentences) + count))
        sentences += [DocumentSentence(at, 0, [], 0, None if kind == "hidden" else str(at)) for at in indices]
        if kind == "kept":
            kept.append(passage(Passage, indices))
        elif kind != "untranslated":
            dropped.append(passage(DroppedPassage, indices))
    stretches = WholeDocument(sentences, sentences, kept[::-1], dropped).stretches()
    visible = " ".join(sentence.text or "|" for sentence in sentences).split("|")
    assert [" ".join(row.source_text for row in own) for own in stretches] == list(
        filter(None, map(str.strip, visible))
    )
    assert [row.translation for own in stretches for row in own if row.translation] == kept


def test_a_dropped_passage_is_previous_context_and_never_a_target(holed):
    pairs = [pair for pair, _ in system_for("baseline", context=["previous"]).in_context(holed, "train")]
    assert [pair.target.text for pair in pairs] == [LIFE[at][1] for at in (0, 2, 3)]
    assert [[source for source, _ in pair.segment.previous] for pair in pairs] == [
        [],
        [LIFE[0][0], LIFE[1][0]],
        [LIFE[1][0], LIFE[2][0]],
    ]


def test_a_paragraph_and_its_tree_are_whole_and_a_joined_segment_ends_at_a_hole(holed, workdir):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=workdir)
    ((paragraph,), (tree,)) = rows(workdir / "paragraphs"), rows(workdir / "discourse")
    assert paragraph["source_text"] == " ".join(source for source, _ in LIFE)
    assert sorted(paragraph["source_starts"] + paragraph["context_starts"]) == tree["unit_starts"]
    assert [
        (pair.segment.source.tree.text, pair.target.text) for pair in system_for("rst-seq").pairs(holed, "train")
    ] == [
        LIFE[0],
        tuple(map(" ".join, zip(*LIFE[2:4], strict=True))),
    ]


def test_no_model_is_trained_on_paragraphs_that_join_text_across_holes(holed, workdir):
    corpusbuild.parse_discourse(parser="none", workers=1, workdir=workdir)
    path = workdir / "manifests/paragraphs/fr-en.json"
    write_json(path, read_json(path) | {"version": 1})
    with pytest.raises(CorpusbuildError, match=r"across holes\. Run `corpusbuild discourse"):
        corpusbuild.train_mt(system="para2para", base="tiny", max_steps=1, workdir=workdir)


def test_a_hole_is_translated_as_context_and_is_no_output(holed, workdir, monkeypatch):
    asked = []

    def scripted(network, seq2seq, batch, *_):
        asked.extend(network.decode(example.source) for example in batch)
        return [Hypothesis(network.encode_targets([f"output {len(asked)}"])[0], 0.0)]

    corpusbuild.train_mt(system="baseline", context="previous", base="tiny", max_steps=1, workdir=workdir)
    monkeypatch.setattr("corpusbuild.translation.decoding.searcher.beam_search", scripted)
    assert corpusbuild.translate(split="train", workdir=workdir) == ["output 1", "output 3", "output 4"]
    assert len(asked) == 4 and f"{LIFE[1][0]} | Its translation: output 2" in asked[2]


@pytest.mark.parametrize("langs", ["fr-en", "en-fr"])
def test_previous_sentences_are_the_articles_own_and_passages_keep_their_order(aligned, langs):
    corpus = Corpus.open(Workdir(aligned), langs)
    sentences = {(row["page_id"], row["sentence_index"]): row for row in rows(aligned / f"sentences/{langs[:2]}")}
    system = system_for("baseline", "document", context=["previous"])
    after_holes = 0
    for (pair, _), row in zip(system.in_context(corpus, "train"), corpus.passages("train"), strict=True):
        assert pair.target.text == row.target_text
        if pair.segment.previous:
            assert pair.segment.previous[-1][0].endswith(
                sentences[row.source_page_id, row.source_sentence_indices[0] - 1]["text"]
            )
            after_holes += not row.source_follows
    assert after_holes


def test_without_its_articles_a_corpus_has_less_context_and_none_across_a_hole(aligned):
    corpus = Corpus.open(Workdir(aligned), None)
    system = system_for("baseline", "document", context=["previous"])
    whole = [pair.segment.previous for pair, _ in system.in_context(corpus, "train")]
    next((aligned / "sentences/fr").glob("*.parquet")).unlink()
    less = [pair.segment.previous for pair, _ in system.in_context(corpus, "train")]
    assert less != whole and all(own == full[len(full) - len(own) :] for own, full in zip(less, whole, strict=True))
    assert paragraph_starts(corpus, "test")
