import json
import random
import re

import pytest
from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild.reporting.articles import laid_out
from corpusbuild.reporting.parts import Results
from corpusbuild.reporting.statistics import corpus_tables
from corpusbuild.workspace.schemas import Sentence
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import DATA, SAMPLES, needs_shared, passage, rows, write

SCRIPT = '</script><script>window.ran = 1</script><img src="x" onerror="window.ran = 1"><!--'


def sections(path):
    return re.findall(r'<section id="(\w+)"', path.read_text("utf-8"))


def test_the_article_browser_shows_searches_and_thresholds(aligned, browse):
    page = browse(corpusbuild.report(workdir=aligned))
    assert page.locator(".list button").count() == 30
    page.get_by_role("searchbox").fill("WINGS of birds in the hope")
    assert page.locator(".list button").all_inner_texts() == ["Ada Lovelace"]
    assert page.locator(".unaligned mark").inner_text() == "wings of birds in the hope"
    assert page.locator(".titles a").last.get_attribute("href") == "https://en.wikipedia.org/wiki/Ada_Lovelace"
    assert {"Enfance", "Childhood"} <= set(page.locator(".side h4").all_inner_texts())
    links = rows(aligned / "alignments")
    own = [row["score"] for row in links if row["target_title"] == "Ada Lovelace"]
    assert (page.locator(".linked").count(), page.locator(".below").count()) == (len(own), 0)
    for threshold in ("0.99", "1"):
        page.get_by_role("slider").fill(threshold)
        passing = sum(row["score"] >= float(threshold) for row in links)
        assert page.locator(".below").count() == sum(score < float(threshold) for score in own)
        assert f"{passing} of {len(links)} in all" in page.locator(".effect").inner_text()
    page.get_by_role("searchbox").fill("(.*")
    assert page.locator(".pair").inner_text() == "No document here has that."


def test_a_script_tag_stays_text_in_every_section(tmp_path, workdir, browse):
    records = [
        {
            "split": split,
            "title": f"{n} {SCRIPT}",
            "section": [SCRIPT],
            "fr": f"Elle part {SCRIPT}",
            "en": f"She left {SCRIPT}",
        }
        | {"url": "javascript:window.ran = 1", "score": 1.2}
        for split in ("train", "validation", "test")
        for n in (0, 0, 0, 1, 1, 1)
    ]
    path = write(tmp_path / "<b>.jsonl", "\n".join(map(json.dumps, records)))
    corpusbuild.import_corpus(path, format="jsonl", workdir=workdir)
    corpusbuild.train_topics(workers=1, workdir=workdir)
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=workdir)
    corpusbuild.train_mt(system="rst-att", base="tiny", max_steps=2, max_tokens=1000, workdir=workdir)
    for name in "ab":
        corpusbuild.evaluate(translations=write(tmp_path / name, f"{name} {SCRIPT}\n" * 6), workdir=workdir)
    corpusbuild.judge("a", "b", ask=lambda _: "equal", workdir=workdir)
    page = browse(corpusbuild.report(workdir=workdir))
    assert page.locator("section").count() == 8
    for section in ("articles", "topics", "trees", "comparison"):
        assert "<script>window.ran = 1</script>" in page.locator(f"#{section}").text_content()
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img[src=x], a[href^=javascript]").count()) == (2, 0)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    blocks = [mask.locator("rect").count() for mask in page.locator(".masks").first.locator("svg").all()]
    assert (blocks[0], blocks[-1]) == (page.locator(".tree").first.locator(".unit").count(), 1)
    assert "a against b" in page.locator("#comparison").text_content()


def test_it_shows_whichever_stages_have_run_and_are_whole(workdir):
    corpusbuild.extract([SAMPLES / "enwiki-sample.xml", SAMPLES / "frwiki-sample.xml"], workdir=workdir)
    path = corpusbuild.report(workdir=workdir)
    assert sections(path) == ["stages", "statistics", "distributions"]
    assert "not a biography" in path.read_text("utf-8")
    corpusbuild.align(workdir=workdir)
    corpusbuild.extract(SAMPLES / "enwiki-sample.xml", lists=False, workdir=workdir)
    assert "articles" in sections(corpusbuild.report(workdir=workdir))
    assert "Stale: extract/en has changed" in path.read_text("utf-8")
    write(next((workdir / "parallel/fr-en/train").iterdir()), "broken")
    assert "articles" not in sections(corpusbuild.report(workdir=workdir))


def test_it_stays_under_ten_megabytes(tmp_path, workdir):
    draw = random.Random(0)
    lines = (f"{n // 20}\ta\ta\t{'<' * 900}{draw.random()}\t{'语' * 900}\n" for n in range(9000))
    corpusbuild.import_corpus(write(tmp_path / "train.fr-zh", "".join(lines)), format="wikibio", workdir=workdir)
    path = corpusbuild.report(workdir=workdir)
    assert 1e6 < path.stat().st_size < 1e7
    assert re.search(r"a sample of \d+ out of\s*450 documents", path.read_text("utf-8"))


@needs_shared
def test_the_statistics_of_the_release_are_the_papers(workdir):
    corpusbuild.import_corpus(DATA / "corpora/wikibio-zh-en", format="wikibio", workdir=workdir)
    (table,) = corpus_tables(Results(Workdir(workdir), {"parallel/zh-en": Workdir(workdir).manifest("parallel/zh-en")}))
    # The paper cuts some figures off where we round them.
    published = {1: [693, 26505, 7.54, 7.22, 5.07, 5.29], 2: [75, 2020, 6.14, 5.87, 4.38, 4.59]}
    for column, figures in published.items():
        assert [float(row[column].replace(",", "")) for row in table.rows] == pytest.approx(figures, abs=0.011)


@given(st.lists(st.booleans(), max_size=8), st.permutations(range(8)))
def test_every_sentence_is_shown_once(is_linked, partners):
    source, target = (
        [Sentence(1, "", 0, ["s"], 0, at, f"{side}{at}", False, False, []) for at in range(8)] for side in "st"
    )
    paths = {"source_section_path": ["s"], "target_section_path": ["s"]}
    links = [
        passage(f"s{i}", f"t{j}", source_sentence_indices=[i], target_sentence_indices=[j], **paths)
        for i, (linked, j) in enumerate(zip(is_linked, partners, strict=False))
        if linked
    ]
    shown = [
        [text for row in laid_out(links, source, target, {}, {}) for _, text in row["sides"][side]] for side in (0, 1)
    ]
    assert shown[0] == [own.text for own in source]
    assert sorted(shown[1]) == [own.text for own in target]
