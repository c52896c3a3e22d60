"""The flow on real dumps and corpora."""

import runpy
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

import corpusbuild
from benchmarks import gold
from benchmarks.data import DATA, SHARED
from benchmarks.independent import comparable_tool
from tests.alignment.samples import prepare
from tests.helpers import needs_shared, rows, shared_files, write

pytestmark = needs_shared


def align_shared(name, workdir):
    corpusbuild.extract([DATA / name / "zhwiki.xml.bz2", DATA / name / "enwiki.xml.bz2"], workdir=workdir)
    return corpusbuild.align(links=DATA / name / "zhwiki-langlinks.sql.gz", workdir=workdir)


def test_four_real_article_pairs_give_a_corpus(workdir):
    paired, _, cleaned = align_shared("pairs", workdir)
    assert paired.kept["article pairs"] == 4
    assert all(cleaned.kept[f"{split} passages"] for split in ("train", "validation", "test"))
    passages = rows(workdir / "parallel")
    assert len(passages) >= 10
    assert any("格兰塔" in row["source_text"] and "Granta" in row["target_text"] for row in passages)


@pytest.mark.slow
def test_the_rebuilt_dumps_go_through_to_a_score(workdir):
    paired, _, _ = align_shared("rebuilt", workdir)
    assert paired.kept["article pairs"] == 101
    found = runpy.run_path(str(SHARED / "tools/score.py"))["pairs"](DATA / "rebuilt/gold.tsv", workdir / "parallel")
    assert found["precision"] >= 0.97 and found["recall"] >= 0.79
    corpusbuild.train_topics(iterations=50, workdir=workdir)
    details = corpusbuild.train_mt(
        base="tiny", max_steps=30, batch_tokens=500, validate_every=30, workdir=workdir
    ).details
    assert details["best_validation_loss"] < details["first_validation_loss"] - 1
    scores = corpusbuild.evaluate(beam_size=1, workdir=workdir).scores
    assert {score.original_language for score in scores} == {"all", "en", "zh"}


def test_articles_written_apart_give_next_to_nothing_and_a_translated_one_its_translations(tmp_path):
    for code in ("de", "pt"):
        folder = DATA / f"comparable/{code}-en"
        corpusbuild.extract(sorted(folder.glob("*.bz2")), all_articles=True, workdir=tmp_path / code)
        *_, cleaned = corpusbuild.align(links=next(folder.glob("*.sql.gz")), workdir=tmp_path / code)
        assert any("written apart" in warning for warning in cleaned.warnings) == (code == "de")
    found = comparable_tool()["measure"](DATA / "comparable/labels.tsv", [tmp_path / "de", tmp_path / "pt"])
    assert found["precision"] >= 0.9 and found["recall"] >= 0.55


@pytest.mark.slow
def test_the_featured_biographies_give_true_translations(workdir):
    folder = DATA / "featured"
    corpusbuild.extract(sorted(folder.glob("*.bz2")), workdir=workdir)
    corpusbuild.align(langs="fr-en", links=folder / "fr-en.tsv", workdir=workdir)
    found = comparable_tool()["measure"](folder / "labels.tsv", [workdir])
    assert found["precision"] >= 0.93 and found["recall"] >= 0.85
    assert fmean(row["equivalence"] for row in rows(workdir / "parallel")) == pytest.approx(
        found["precision"], abs=0.03
    )


def test_sparse_overlap_without_cognates(workdir):
    folder = DATA / "rebuilt-ja/sparse"
    corpusbuild.extract(sorted(folder.glob("*.bz2")), all_articles=True, workdir=workdir)
    corpusbuild.align(links=folder / "jawiki-langlinks.sql.gz", workdir=workdir)
    found = gold.measures()["pairs"](folder / "gold.tsv", workdir / "parallel")
    assert found["precision"] >= 0.89 and found["recall"] >= 0.25


def test_the_lexical_aligner_on_the_development_article(tmp_path):
    folder = DATA / "align/textberg-dev"
    corpusbuild.align_text(folder / "de", folder / "fr", langs="de-fr", output=tmp_path)
    assert runpy.run_path(str(SHARED / "tools/score.py"))["beads"](folder / "gold", tmp_path)["f1"] >= 0.91


@pytest.mark.slow
def test_a_few_articles_gain_from_the_dictionary_of_many(workdir):
    articles = gold.rebuilt(workdir)
    few, others = replace(articles, documents=articles.documents[2:10]), articles.pairs[gold.DEVELOPMENT_ARTICLES :]
    borrowed = prepare(others, langs=("zh", "en")).learned
    alone, helped = (few.passage_scores(few.aligned("lexical", workdir, dictionary=own)) for own in ([], borrowed))
    assert helped["f1"] > alone["f1"]


def test_the_release_imports_with_every_row(workdir):
    corpusbuild.import_corpus(sorted((DATA / "corpora/wikibio-zh-en").iterdir()), format="wikibio", workdir=workdir)
    splits = ("train", "validation", "test")
    counts = Counter(
        (split, row["original_language"]) for split in splits for row in rows(workdir / "parallel/zh-en" / split)
    )
    assert counts == {("train", None): 26505, ("validation", None): 2020, ("test", "en"): 1147, ("test", "zh"): 875}


@pytest.mark.parametrize(
    ("dump", "count"), [("dumps/en-2016-head", 11), ("dumps/fr-2020-head", 1), ("pairs/zhwiki", 5)]
)
def test_biographies_of_real_dumps(workdir, dump, count):
    (result,) = corpusbuild.extract(DATA / f"{dump}.xml.bz2", workdir=workdir)
    assert result.kept["articles"] == count
    assert result.noted.get("sentences with a gap", 0) < 0.03 * result.kept["sentences"]


@pytest.mark.parametrize("dump", shared_files("rendered/*.xml"), ids=lambda path: path.stem)
def test_text_is_what_mediawiki_rendered(workdir, dump):
    corpusbuild.extract(dump, all_articles=True, workdir=workdir)
    score_text = runpy.run_path(str(SHARED / "tools/score.py"))["text"]
    assert score_text(dump.with_suffix(".txt"), workdir)["share"] >= 0.98


@pytest.mark.parametrize("path", shared_files("rendered/*.json.xz"), ids=lambda path: path.name[:2])
def test_a_record_gives_what_mediawiki_rendered_from_wikitext_and_from_html(tmp_path, monkeypatch, path):
    monkeypatch.syspath_prepend(SHARED / "tools")
    tool = runpy.run_path(str(SHARED / "tools/rendered.py"))
    record = tool["read_record"](path)
    for name, dump, most_flagged in [("xml", write(tmp_path / "a.xml", tool["dump"](record)), 0.03), ("html", path, 0)]:
        corpusbuild.extract(dump, workdir=tmp_path / name)
        score = tool["compare"](record, tmp_path / name)
        assert score["whole"] > 250
        assert len(score["wrong"]) <= 0.005 * score["whole"]
        assert score["flagged"] <= most_flagged * score["whole"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "count", "person"), [("uk", 36, "Леся Українка"), ("ja", 50, "鳥山明"), ("vi", 23, "Giê-su")]
)
def test_biographies_of_wikis_without_rules(workdir, language, count, person):
    corpusbuild.extract(DATA / f"dumps/{language}-head.xml.xz", workdir=workdir)
    titles = [row["title"] for row in rows(workdir / "pages")]
    assert (len(titles), person in titles) == (count, True)
