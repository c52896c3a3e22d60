import csv
import json
import lzma
import shutil
from dataclasses import replace

import datasets
import duckdb
import pandas as pd
import pytest
from huggingface_hub import DatasetCard
from hypothesis import HealthCheck, given, settings, strategies as st
from translate.storage.tmx import tmxfile

import corpusbuild
from benchmarks.data import DATA
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.core.options import SPLITS
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import SAMPLES, needs_shared, rows, snapshot, write

FORMATS = ["wikibio", "moses", "tmx", "jsonl", "huggingface"]


def exported(format, workdir, **options):
    return corpusbuild.export(format=format, output=workdir.parent / format, workdir=workdir, **options).folders[0]


def passages(workdir, langs=None):
    corpus = Corpus.open(Workdir(workdir), langs)
    return [(split, replace(row, document_id="")) for split in SPLITS for row in corpus.passages(split)]


@needs_shared
def test_the_release_comes_back_byte_for_byte(workdir):
    files = sorted((DATA / "corpora/wikibio-zh-en").iterdir())
    corpusbuild.import_corpus(files, format="wikibio", workdir=workdir)
    folder = exported("wikibio", workdir)
    assert {path.name: path.read_bytes() for path in folder.glob("*.zh-en")} == {
        path.stem: lzma.decompress(path.read_bytes()) for path in files
    }


@pytest.mark.parametrize("langs", ["fr-en", "en-fr"])
@pytest.mark.parametrize("format", ["tmx", "jsonl", "huggingface"])
def test_formats_with_fields_lose_nothing(aligned, tmp_path, format, langs):
    corpusbuild.import_corpus(exported(format, aligned, langs=langs), format=format, workdir=tmp_path / "again")
    assert passages(tmp_path / "again") == passages(aligned, langs)


@pytest.mark.parametrize("format", FORMATS)
def test_attribution_outlives_a_round_trip(aligned, tmp_path, format):
    def credits(workdir):
        lines = (line for path in exported("jsonl", workdir).glob("*.jsonl") for line in path.read_bytes().splitlines())
        fields = [f"{side}_{name}" for side in ("source", "target") for name in ("text", "title", "url", "revision_id")]
        return sorted([json.loads(line)[field] for field in ("split", *fields)] for line in lines)

    again = tmp_path / "second/corpus"
    corpusbuild.import_corpus(exported(format, aligned), format=format, langs="en-fr", workdir=again)
    corpusbuild.import_corpus(
        sorted(exported(format, again, langs="fr-en").iterdir())[1:], format=format, workdir=tmp_path / "third/corpus"
    )
    assert credits(tmp_path / "third/corpus") == (original := credits(aligned))
    assert len(original) == len(rows(aligned / "parallel"))
    pages = {(row["url"], row["revision_id"]) for row in rows(aligned / "pages")}
    assert all(tuple(row[3:5]) in pages and tuple(row[7:9]) in pages for row in original)


def test_the_real_readers_open_our_output(aligned, tmp_path):
    texts = [(row["source_text"], row["target_text"]) for row in rows(aligned / "parallel/fr-en/test")]
    folder, cache = exported("huggingface", aligned), str(tmp_path / "cache")
    loaded = datasets.load_dataset(str(folder), cache_dir=cache)
    assert list(loaded) == list(SPLITS)
    assert [(own["fr"], own["en"]) for own in loaded["test"]["translation"]] == texts
    query = "SELECT source_text, target_text FROM '{}'"
    lines = exported("jsonl", aligned) / "test.jsonl"
    for path in (folder / "data/test-*", lines, aligned / "parallel/fr-en/test/*"):
        assert duckdb.sql(query.format(f"{path}.parquet" if path.name.endswith("*") else path)).fetchall() == texts
    table = pd.read_json(lines, lines=True)
    assert list(zip(table.source_text, table.target_text, strict=True)) == texts
    units = tmxfile.parsefile(str(exported("tmx", aligned) / "test.fr-en.tmx")).units
    assert [(unit.source, unit.target) for unit in units] == texts
    tests = exported("wikibio", aligned).glob("*test.fr-en")
    table = pd.concat(pd.read_csv(path, sep="\t", header=None, quoting=csv.QUOTE_NONE) for path in tests)
    assert sorted(zip(table[3], table[4], strict=True)) == sorted(texts)
    loaded.save_to_disk(tmp_path / "saved")
    corpusbuild.import_corpus(tmp_path / "saved", format="huggingface", workdir=tmp_path / "again")
    assert passages(tmp_path / "again") == passages(aligned)


def test_the_card_gives_licence_dates_counts_and_limits(tmp_path, workdir):
    dated = shutil.copy(SAMPLES / "frwiki-sample.xml", tmp_path / "frwiki-20260301-pages-articles.xml")
    latest = (SAMPLES / "enwiki-sample.xml").read_text("utf-8").replace("<timestamp>20", "<timestamp>21", 1)
    newest = latest.partition("<timestamp>")[2][:10]
    corpusbuild.extract([dated, write(tmp_path / "enwiki-latest.xml", latest)], workdir=workdir)
    *_, corpus = corpusbuild.align(workdir=workdir)
    card = DatasetCard.load(exported("huggingface", workdir) / "README.md")
    assert (card.data.license, card.data.language) == ("cc-by-sa-4.0", ["fr", "en"])
    text = " ".join(card.text.split())
    for part in (
        "| 2026-03-01 |",
        f"| {newest} |",
        f"| train | all | {corpus.kept['train documents']} | {corpus.kept['train passages']} |",
        "| test | original language: fr |",
        "| test | gender: female |",
        "are full translations",
        "## Limits",
    ):
        assert part in text


def test_an_imported_corpus_is_not_given_wikipedias_licence(themed):
    assert DatasetCard.load(exported("huggingface", themed) / "README.md").data.license == "unknown"
    assert DatasetCard.load(exported("huggingface", themed, license="mit") / "README.md").data.license == "mit"


def test_monolingual_text_leaves_out_the_held_out_articles_and_comes_back(aligned, tmp_path):
    folder = exported("wikibio", aligned)
    titles = {line.split("\t")[0] for line in (folder / "monolingual/articles.en").read_text("utf-8").splitlines()}
    by_split = [{row["target_title"] for row in rows(aligned / f"parallel/fr-en/{split}")} for split in SPLITS]
    assert by_split[0] < titles
    assert titles.isdisjoint(by_split[1] | by_split[2])
    corpusbuild.import_corpus(folder, format="wikibio-mono", workdir=tmp_path / "again")
    assert snapshot(exported("wikibio-mono", tmp_path / "again") / "monolingual") == snapshot(folder / "monolingual")


@settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
@given(
    st.sampled_from(FORMATS),
    st.lists(
        st.text("\"'\t\n\r\u2028\x85\x0c<&|,=é ", max_size=6).map(lambda text: f'"a{text}b'), min_size=2, max_size=6
    ),
)
def test_no_character_shifts_a_line(tmp_path_factory, format, texts):
    folder = tmp_path_factory.mktemp("odd")
    records = [{"doc": f"{text},x", "section": [text], "fr": text, "en": f"{n} {text}"} for n, text in enumerate(texts)]
    path = write(folder / "train.jsonl", "\n".join(map(json.dumps, records)))
    corpusbuild.import_corpus(path, format="jsonl", workdir=folder / "first")
    corpusbuild.import_corpus(exported(format, folder / "first"), format=format, workdir=folder / "second")
    first, second = (
        [(row.passage_index, row.source_text.split(), row.target_text.split()) for _, row in passages(folder / name)]
        for name in ("first", "second")
    )
    assert first == second
    assert len(first) == len(texts)


def test_an_export_replaces_only_its_own_files(aligned, tmp_path):
    folder = exported("moses", aligned)
    notes = write(folder / "notes.txt", "mine")
    corpusbuild.align(validation_size=0, workdir=aligned)
    exported("moses", aligned)
    assert notes.exists()
    assert not (folder / "dev.fr").exists()
    write(folder / "train.fr", "edited")
    before = snapshot(folder)
    with pytest.raises(UsageError, match=r"would overwrite .*train\.fr"):
        exported("moses", aligned)
    assert snapshot(folder) == before


def test_a_corpus_older_than_its_dump_is_not_attributed_to_it(aligned):
    corpusbuild.extract(SAMPLES / "enwiki-sample.xml", lists=False, workdir=aligned)
    with pytest.raises(CorpusbuildError, match="attribution would be wrong"):
        exported("jsonl", aligned)


def test_a_later_import_without_attribution_keeps_the_earlier_ones(aligned, tmp_path):
    again, plain = tmp_path / "second/corpus", write(tmp_path / "more.train.fr-en", "a\tb\tc\tUn\tOne\n")
    corpusbuild.import_corpus(exported("moses", aligned), format="moses", workdir=again)
    corpusbuild.import_corpus(plain, format="wikibio", workdir=again)
    assert corpusbuild.export(format="jsonl", output=tmp_path / "out", workdir=again).noted == {
        "documents without a known URL": 1
    }
