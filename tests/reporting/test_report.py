import json
import random
import re

import pytest
from hypothesis import given, strategies as st

import corpusbuild
from benchmarks.data import DATA
from corpusbuild.reporting.articles import Link, laid_out
from corpusbuild.reporting.parts import Results
from corpusbuild.reporting.statistics import corpus_tables
from corpusbuild.reporting.systems import shown_p_value
from corpusbuild.workspace.schemas import Sentence
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import SAMPLES, needs_shared, passage, write

SCRIPT = '</script><script>window.ran = 1</script><img src="x" onerror="window.ran = 1"><!--'


def sections(path):
    return re.findall(r'<section id="(\w+)"', path.read_text("utf-8"))


def test_a_script_tag_stays_text_in_every_section(tmp_path, workdir, browse):
    records = [
        {
            "split": split,
            "title": f"{n} {SCRIPT}",
            "section": [SCRIPT],
            "fr": f"Elle part en {split} {SCRIPT}",
            "en": f"She left for {split} {SCRIPT}",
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
    path = corpusbuild.report(workdir=workdir)
    # Without the page's own policy, which would hide a missed escape.
    page, guarded = browse(path, bypass_csp=True), browse(path, width=390)
    assert guarded.locator("main").text_content() == page.locator("main").text_content()
    page.locator(".pair").get_by_role("button", name="Accept").first.click()
    for tab in ("Review a sample", "Decisions"):
        page.get_by_role("button", name=tab).click()
        assert SCRIPT in page.locator(".panel:visible").inner_text()
    assert page.locator("section").count() == 8
    for section in ("articles", "topics", "trees", "comparison"):
        assert "<script>window.ran = 1</script>" in page.locator(f"#{section}").text_content()
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img[src=x], a[href^=javascript]").count()) == (2, 0)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    blocks = [mask.locator("rect").count() for mask in page.locator(".masks").first.locator("svg").all()]
    assert (blocks[0], blocks[-1]) == (page.locator(".tree").first.locator(".unit").count(), 1)
    assert "a against b" in page.locator("#comparison").text_content()
    guarded.locator(".topics a").first.click()
    assert guarded.locator("tr:target").is_visible() and "/en/" in guarded.url
    assert guarded.evaluate("document.documentElement.scrollWidth") == 390
    assert not page.locator(".stale").count()

    corpusbuild.clean(
        keep=["duplicate", "near-duplicate", "not-equivalent", "untranslated-copy"], keep_held_out=True, workdir=workdir
    )
    corpusbuild.report(workdir=workdir)
    page.reload()
    marked = page.locator("section:has(.stale)").evaluate_all("(sections) => sections.map((own) => own.id)")
    assert marked == ["statistics", "topics", "trees", "training", "comparison"]
    assert "Stale: parallel/fr-en has changed" in page.locator("figure", has_text="Earlier scores").inner_text()


@pytest.mark.slow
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


@pytest.mark.slow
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
    statuses = {stage.stage: stage for stage in corpusbuild.status(workdir=workdir).stages}
    (table,) = corpus_tables(
        Results(Workdir(workdir), {"parallel/zh-en": Workdir(workdir).manifest("parallel/zh-en")}, statuses)
    )
    # The paper cuts some figures off where we round them.
    published = {1: [693, 26505, 7.54, 7.22, 5.07, 5.29], 2: [75, 2020, 6.14, 5.87, 4.38, 4.59]}
    for column, figures in published.items():
        assert [float(row[column].replace(",", "")) for row in table.rows] == pytest.approx(figures, abs=0.011)


@given(st.lists(st.booleans(), max_size=8), st.permutations(range(8)))
def test_every_sentence_is_shown_once_and_in_its_articles_order(is_linked, partners):
    source, target = (
        [Sentence(1, "", 0, ["s"], 0, at, f"{side}{at}", False, False, []) for at in range(8)] for side in "st"
    )
    paths = {"source_section_path": ["s"], "target_section_path": ["s"]}
    links = [
        passage(f"s{i}", f"t{j}", source_sentence_indices=[i], target_sentence_indices=[j], **paths)
        for i, (linked, j) in enumerate(zip(is_linked, partners, strict=False))
        if linked
    ]
    laid = list(laid_out([Link(own, {"texts": (own.source_text, own.target_text)}) for own in links], source, target))

    def shown(rows, side):
        cells = ([row["link"]["texts"][side]] if "link" in row else [t for _, t in row["sides"][side]] for row in rows)
        return [text for texts in cells for text in texts]

    assert shown(laid, 0) == [own.text for own in source]
    assert shown(sorted(laid, key=lambda row: row["targetPlace"]), 1) == [own.text for own in target]


def test_a_p_value_is_never_rounded_down_to_a_level():
    assert list(map(shown_p_value, [0.0504, 0.05, 1 / 1001, 1.0])) == ["0.051", "0.050", "0.001", "1.000"]
