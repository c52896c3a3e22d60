import json

import pytest

import corpusbuild
from corpusbuild.core.files import read_lines
from tests.helpers import rows, write

PAIRS = [
    ("Elle est née à Lyon en 1901.", "She was born in Lyon in 1901."),
    ("Elle a étudié la médecine à Paris.", "She studied medicine in Paris."),
    ("Elle a quitté la ville en 1925.", "She left the city in 1931."),
    ("Elle a ouvert un hôpital. Il a grandi vite.", "She opened a hospital. It grew fast."),
    ("Elle est morte à Nice en 1980.", "She died in Nice in 1980."),
]
SOURCES = [source for source, _ in PAIRS]


def imported(workdir, pairs=PAIRS, name="train.fr-en"):
    lines = "".join(f"Anne\tVie\tLife\t{source}\t{target}\n" for source, target in pairs)
    corpusbuild.import_corpus(write(workdir.parent / name, lines), format="wikibio", workdir=workdir)


@pytest.fixture
def cleaned(workdir):
    """The third passage is dropped for its numbers."""
    imported(workdir)
    corpusbuild.clean(keep=["not equivalent"], workdir=workdir)
    return workdir


def marks(workdir):
    return [(row["source_follows"], row["target_follows"]) for row in rows(workdir / "parallel")]


def exported(format, workdir, **options):
    return corpusbuild.export(format=format, output=workdir.parent / format, workdir=workdir, **options).folders[0]


def objects(path):
    return list(map(json.loads, read_lines(path)))


WITH_HOLE = [(False, False), (True, True), (False, False), (True, True)]


def test_a_dropped_passage_leaves_a_hole(cleaned):
    assert marks(cleaned) == WITH_HOLE


def test_a_row_with_an_empty_side_leaves_a_hole(workdir):
    imported(workdir, [*PAIRS[:2], ("Sans traduction.", ""), *PAIRS[3:]])
    assert marks(workdir) == WITH_HOLE


def test_marks_hold_across_the_shards_of_one_document(workdir, monkeypatch):
    monkeypatch.setattr("corpusbuild.exchange.importing._SHARD_ROWS", 1)
    imported(workdir)
    corpusbuild.clean(keep=["not equivalent"], workdir=workdir)
    assert marks(workdir) == WITH_HOLE
    assert [row["passage_index"] for row in rows(workdir / "parallel")] == [0, 1, 2, 3]


@pytest.mark.parametrize("format", ["wikibio", "moses", "tsv", "tmx", "jsonl", "huggingface"])
def test_holes_outlive_a_round_trip(cleaned, tmp_path, format):
    corpusbuild.import_corpus(exported(format, cleaned), format=format, langs="fr-en", workdir=tmp_path / "again")
    assert marks(tmp_path / "again") == WITH_HOLE


def test_runs_end_at_holes(cleaned):
    assert list(read_lines(exported("marked-runs", cleaned) / "train.fr")) == ["<d>", *SOURCES[:2], "<d>", *SOURCES[3:]]
    joined = exported("joined-runs", cleaned)
    assert list(read_lines(joined / "train.fr")) == [" <sep> ".join(SOURCES[:2]), " <sep> ".join(SOURCES[3:])]
    assert list(read_lines(joined / "runs/train.docids")) == ["train.fr-en:Anne"] * 2


def test_a_text_cannot_pass_for_a_mark(workdir):
    imported(workdir, [("<d>", "<d>"), ("un <sep> deux", "one two")])
    assert list(read_lines(exported("marked-runs", workdir) / "train.fr")).count("<d>") == 1
    assert (exported("joined-runs", workdir) / "train.fr").read_text("utf-8").count("<sep>") == 1


def test_single_sentences_leave_holes_of_their_own(cleaned, tmp_path):
    result = corpusbuild.export(format="jsonl", output=tmp_path / "out", single_sentences=True, workdir=cleaned)
    written = [(row["source_text"], row["source_follows"]) for row in objects(tmp_path / "out/train.jsonl")]
    assert written == [(SOURCES[0], False), (SOURCES[1], True), (SOURCES[4], False)]
    assert result.dropped == {"passage of several sentences": 1}


def sentences(side):
    paragraphs = (paragraph for section in side["sections"] for paragraph in section["paragraphs"])
    return {sentence["index"]: sentence["text"] for paragraph in paragraphs for sentence in paragraph}


def test_a_whole_document_has_its_dropped_text_as_context(cleaned):
    (document,) = objects(exported("documents", cleaned) / "train.jsonl")
    assert list(sentences(document["source"]).values()) == SOURCES
    assert [link["source"] for link in document["translations"]] == [[0], [1], [3], [4]]
    assert [(link["target"], link["reason"]) for link in document["dropped"]] == [([2], "conflicting numbers")]


def test_context_never_repeats_held_out_text(cleaned):
    imported(cleaned, [(SOURCES[2], "She left town in 1925.")], "test.fr-en")
    (document,) = objects(exported("documents", cleaned) / "train.jsonl")
    assert (sentences(document["source"])[2], sentences(document["target"])[2]) == (None, PAIRS[2][1])


@pytest.mark.parametrize("langs", ["fr-en", "en-fr"])
def test_an_aligned_document_has_every_sentence_of_both_articles(aligned, langs):
    documents = objects(exported("documents", aligned, langs=langs) / "test.jsonl")
    assert documents
    for document in documents:
        for side, code in zip(("source", "target"), langs.split("-"), strict=True):
            texts = sentences(document[side])
            article = [row for row in rows(aligned / "sentences" / code) if row["title"] == document[side]["title"]]
            assert texts == {row["sentence_index"]: row["text"] for row in article}
            assert all(
                " ".join(map(texts.get, link[side])) == link[f"{side}_text"] for link in document["translations"]
            )


def test_the_card_says_how_contiguous_the_documents_are(cleaned):
    card = (exported("jsonl", cleaned) / "README.md").read_text("utf-8")
    assert "67% directly follow" in card and "2.0 passages on average" in card and "source_follows" in card
