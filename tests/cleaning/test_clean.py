import logging
import shutil

import pandas as pd
import pytest

import corpusbuild
from benchmarks import gold
from benchmarks.data import DATA
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.core.options import SPLITS
from tests.alignment.samples import ENGLISH, FRENCH, TRANSLATED, UNRELATED
from tests.helpers import SAMPLES, biography, needs_shared, rows, snapshot, write, write_dump

GOOD = list(zip(FRENCH, TRANSLATED, strict=True))
BAD = {
    "wrong language": ("Sie wurde in einer kleinen Stadt am Meer geboren.", "She was born in a small town by the sea."),
    "conflicting numbers": ("Elle voyage en 1950.", "She travels in 1960."),
    "not equivalent": (
        "Elle enseigne à Vienne, où elle fonde un laboratoire.",
        "She teaches in Vienna and then, with Max Planck and Lise Meitner, in Berlin, Oslo and Rome.",
    ),
    "duplicate": GOOD[2],
}


def table(path, pairs, document="a"):
    return write(path, "doc\tfr\ten\n" + "".join(f"{document}\t{french}\t{english}\n" for french, english in pairs))


def texts(folder):
    return sorted((row["source_text"], row["target_text"]) for row in rows(folder))


@pytest.fixture
def imported(tmp_path, workdir):
    files = table(tmp_path / "train.tsv", [*GOOD[:2], *BAD.values(), *GOOD[2:]]), table(tmp_path / "test.tsv", GOOD[:1])
    corpusbuild.import_corpus(files, format="tsv", workdir=workdir)
    for file in files:
        file.unlink()
    return workdir


def test_an_import_keeps_every_row_and_counts_its_leak_as_training_does(imported):
    _, stage = corpusbuild.status(workdir=imported).stages
    trained = corpusbuild.train_mt(system="baseline", base="tiny", max_steps=1, workdir=imported)
    assert stage.result.kept["train passages"] == 10
    assert stage.result.details["leaked_passages"] == sum(trained.dropped.values()) == 1


def test_each_dropped_row_has_its_reason_and_comes_back(imported):
    before = rows(imported / "parallel")
    result = corpusbuild.clean(workdir=imported)
    dropped = pd.read_parquet(imported / "dropped/fr-en/passages")
    assert dict(zip(dropped.reason, zip(dropped.source_text, dropped.target_text, strict=True), strict=True)) == BAD | {
        "one side is held out": GOOD[0]
    }
    assert (result.dropped, result.warnings) == (dict.fromkeys(dropped.reason, 1), [])
    assert [row["passage_index"] for row in rows(imported / "parallel/fr-en/train")] == list(range(5))
    assert corpusbuild.clean(workdir=imported).up_to_date
    assert {stage.state for stage in corpusbuild.status(workdir=imported).stages} == {"done"}
    assert corpusbuild.clean(keep="all", workdir=imported).details["leaked_passages"] == 1
    assert rows(imported / "parallel") == before


def test_a_cleaned_corpus_is_rebuilt_from_the_imported_rows(imported):
    corpusbuild.clean(workdir=imported)
    before = snapshot(imported / "parallel")
    shutil.rmtree(imported / "parallel")
    (imported / "manifests/parallel/fr-en.json").unlink()
    corpusbuild.clean(workdir=imported)
    assert snapshot(imported / "parallel") == before


def test_a_later_import_is_cleaned_as_before_and_replace_starts_afresh(imported, tmp_path):
    corpusbuild.clean(keep="Wrong_Language", min_equivalence=0, workdir=imported)
    more = table(tmp_path / "more-train.tsv", [("Elle aime la mer.", "She loves the sea."), ("1", "2")])
    assert corpusbuild.import_corpus(more, format="tsv", workdir=imported).kept["train passages"] == 12
    kept = texts(imported / "parallel/fr-en/train")
    assert ("Elle aime la mer.", "She loves the sea.") in kept and ("1", "2") not in kept
    assert BAD["wrong language"] in texts(imported / "parallel")
    assert sorted(texts(imported / "parallel") + texts(imported / "dropped/fr-en/passages")) == texts(
        imported / "imported"
    )
    corpusbuild.import_corpus(more, format="tsv", replace=True, workdir=imported)
    assert [stage.stage for stage in corpusbuild.status(workdir=imported).stages] == [
        "imported/fr-en",
        "parallel/fr-en",
    ]
    assert len(rows(imported / "imported")) == len(rows(imported / "parallel")) == 2


def test_dropping_held_out_rows_is_said_and_can_be_undone(imported, tmp_path):
    corpusbuild.import_corpus(table(tmp_path / "dev.tsv", [("1", "2")]), format="tsv", workdir=imported)
    assert (
        "1 imported test or validation passage(s) are dropped"
        in corpusbuild.clean(keep_held_out=False, workdir=imported).warnings[0]
    )
    assert [row["reason"] for row in rows(imported / "dropped/fr-en/whole_documents")] == ["no words"]
    assert corpusbuild.clean(keep_held_out=True, workdir=imported).kept["validation passages"] == 1


def test_a_document_that_spans_shards_is_numbered_through(tmp_path, workdir, monkeypatch):
    monkeypatch.setattr("corpusbuild.exchange.importing._SHARD_ROWS", 2)
    pairs = [*GOOD[:3], ("1", "2"), ("3", "4"), ("5", "6"), *GOOD[3:]]
    corpusbuild.import_corpus(table(tmp_path / "train.tsv", pairs), format="tsv", workdir=workdir)
    assert corpusbuild.clean(workdir=workdir).kept == {"train documents": 1, "train passages": 6}
    assert [row["passage_index"] for row in rows(workdir / "parallel")] == list(range(6))
    assert rows(workdir / "dropped/fr-en/whole_documents") == []


def test_an_export_keeps_its_equivalences_and_attribution_through_import_and_clean(aligned, tmp_path):
    corpusbuild.export(format="jsonl", output=tmp_path / "first", workdir=aligned)
    corpusbuild.import_corpus(tmp_path / "first", format="jsonl", workdir=tmp_path / "copy")
    corpusbuild.clean(workdir=tmp_path / "copy")
    exported = corpusbuild.export(format="jsonl", output=tmp_path / "second", workdir=tmp_path / "copy")
    original, copy = ([row["equivalence"] for row in rows(own / "parallel")] for own in (aligned, tmp_path / "copy"))
    assert (original, exported.details["license"]) == (copy, "cc-by-sa-4.0")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"seed": 1}, UsageError, "--seed is for aligned corpora"),
        ({"keep": "nonsense"}, UsageError, "No filter is called 'nonsense'.*near-duplicate"),
        ({"model": "x"}, UsageError, "--verify"),
        ({"langs": "de-en"}, CorpusbuildError, "has no de-en corpus"),
        ({"max_words": 1}, CorpusbuildError, "No fr-en passage is left. Dropped: too long 10"),
    ],
)
def test_a_mistake_leaves_the_corpus_as_it_was(imported, options, error, message):
    before = snapshot(imported / "parallel")
    with pytest.raises(error, match=message):
        corpusbuild.clean(workdir=imported, **options)
    assert snapshot(imported / "parallel") == before


def test_split_auto_keeps_documents_whole_over_files_and_runs(tmp_path, workdir):
    lines = [f"T{number % 60}\tphrase {number}\tsentence {number}\n" for number in range(240)]
    files = [write(tmp_path / f"{n}.tsv", "title\tfr\ten\n" + "".join(lines[120 * n :][:120])) for n in (0, 1)]
    corpusbuild.import_corpus(files, format="tsv", split="auto", workdir=workdir)
    titles = [{row["source_title"] for row in rows(workdir / "parallel/fr-en" / split)} for split in SPLITS]
    assert all(titles) and sum(map(len, titles)) == 60 and len(titles[0]) > 40
    assert len(rows(workdir / "parallel")) == 240
    assert corpusbuild.import_corpus(files, format="tsv", split="auto", workdir=workdir).up_to_date


def test_split_auto_holds_out_the_usual_size_of_many_lines(tmp_path, workdir):
    files = [write(tmp_path / f"all.{code}", "".join(f"{code} {n}\n" for n in range(60_000))) for code in ("fr", "en")]
    kept = corpusbuild.import_corpus(files, format="moses", split="auto", workdir=workdir).kept
    assert [kept[f"{split} passages"] for split in SPLITS] == [56_000, 2000, 2000]


def test_every_aligned_passage_is_in_the_corpus_or_dropped(aligned):
    result = corpusbuild.clean(min_equivalence=0.97, workdir=aligned)
    kept, dropped = rows(aligned / "parallel"), rows(aligned / "dropped/fr-en/passages")
    assert min(row["equivalence"] for row in kept) >= 0.97 and result.dropped["not equivalent"] > 0
    assert len(dropped) == sum(result.dropped.values())
    assert sorted((row["source_text"], row["target_text"]) for row in kept + dropped) == texts(aligned / "alignments")


@pytest.mark.parametrize("command", ["align", "clean"])
def test_one_setting_changes_and_the_others_are_carried_over(cli, workdir, command):
    corpusbuild.extract([SAMPLES / "enwiki-sample.xml", SAMPLES / "frwiki-sample.xml"], workdir=workdir)
    links = SAMPLES / "frwiki-sample-langlinks.sql"
    corpusbuild.align(langs="en-fr", links=links, pairs="marked", max_words=30, keep="duplicate", workdir=workdir)
    aligned = snapshot(workdir / "alignments")

    def settings():
        stored = pd.read_json(workdir / "manifests/parallel/en-fr.json", typ="series").settings
        return stored["min_score"], stored["max_words"], stored["keep"] == ["duplicate"]

    status, _, said = cli(command, "--min-score", 0.9)
    assert (status, settings(), snapshot(workdir / "alignments")) == (0, (0.9, 30, True), aligned)
    assert "--max-words 30 --keep duplicate" in said and ("--pairs marked" in said) == (command == "align")
    assert [path.name for path in (workdir / "parallel").iterdir()] == ["en-fr"]
    cli(command, "--keep", "none")
    assert settings() == (0.9, 30, False)
    assert "--max-words" not in cli(command, "--reset", "--keep", "duplicate")[2]
    assert settings() == (0.5, 150, True)
    assert (snapshot(workdir / "alignments") == aligned) == (command == "clean")


def test_a_dictionary_is_remembered_until_a_method_has_no_use_for_it(aligned, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    corpusbuild.align(dictionary=write(tmp_path / "words.tsv", "père\tfather\n"), workdir=aligned)
    assert corpusbuild.align(workdir=aligned)[1].up_to_date and "--dictionary" in caplog.text
    sentences = [row["text"] for row in rows(aligned / "sentences/fr")]
    translation = write(tmp_path / "mt.tsv", "".join(f"{text}\t{text}\n" for text in sentences))
    corpusbuild.align(method="bleualign", translation=translation, workdir=aligned)
    assert corpusbuild.align(workdir=aligned)[1].up_to_date
    assert {type(row["equivalence"]) for row in rows(aligned / "alignments")} == {float}


def test_a_recipe_says_all_its_settings_and_is_up_to_date_the_second_time(aligned, tmp_path):
    corpusbuild.clean(max_words=5, workdir=aligned)
    recipe = write(tmp_path / "recipe.yaml", "align: {min_score: 0.9}\nclean: {min_equivalence: 0.95}\n")
    assert "too long" not in corpusbuild.run(recipe, workdir=aligned).stages[-1].dropped
    assert {row["score"] >= 0.9 and row["equivalence"] >= 0.95 for row in rows(aligned / "parallel")} == {True}
    assert {stage.up_to_date for stage in corpusbuild.run(recipe, workdir=aligned).stages} == {True}


def test_articles_that_only_share_facts_give_an_empty_corpus_and_say_why(tmp_path, workdir):
    french = "Anna Kovac, née en 1901 à Zagreb, passe son enfance à la campagne chez une tante apicultrice."
    english = "Anna Kovac, born in 1901 in Zagreb, was elected to the Academy of Sciences with Otto Hahn and Max Born."
    wikis = {"fr": [[french], FRENCH[1:2]], "en": [[english, *UNRELATED], ENGLISH[2:3]]}
    dumps = [
        write_dump(tmp_path, code, [biography(code, n, f"P{n}", " ".join(own)) for n, own in enumerate(articles)])
        for code, articles in wikis.items()
    ]
    corpusbuild.extract(dumps, workdir=workdir)
    *_, result = corpusbuild.align(min_score=0, workdir=workdir)
    assert (result.kept, rows(workdir / "parallel")) == ({}, [])
    assert "Only 0 of 1 matching passages read as translations" in result.warnings[0]
    lost = {row["source_title"]: row["reason"] for row in rows(workdir / "dropped/fr-en/whole_documents")}
    assert lost == {"P0": "not equivalent", "P1": "nothing aligned"}
    assert "not equivalent" in corpusbuild.report(workdir=workdir).read_text("utf-8")
    with pytest.raises(CorpusbuildError, match="no train passages"):
        corpusbuild.train_mt(system="baseline", base="tiny", workdir=workdir)
    assert corpusbuild.clean(min_equivalence=0, workdir=workdir).kept["train passages"] == 1


@needs_shared
@pytest.mark.parametrize(("shifted", "least", "most"), [(0, 0.9, 1), (0.5, 0.35, 0.52), (1, 0, 0.02)])
def test_real_translations_stay_and_shifted_lines_go(tmp_path, workdir, shifted, least, most):
    french, english = (gold.lines_of(DATA / f"corpora/newstest2013/en-fr.{code}.xz")[:1001] for code in ("fr", "en"))
    english = [english[n + (n < 1000 * shifted)] for n in range(1000)]
    files = write(tmp_path / "train.fr", "\n".join(french[:1000])), write(tmp_path / "train.en", "\n".join(english))
    corpusbuild.import_corpus(files, format="moses", workdir=workdir)
    assert least <= corpusbuild.clean(workdir=workdir).kept.get("train passages", 0) / 1000 <= most
