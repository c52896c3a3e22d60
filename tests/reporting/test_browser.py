"""The article browser, in Chromium."""

import json
import re
import shlex
import shutil

import pytest

import corpusbuild
from corpusbuild.cleaning.review import Precision
from corpusbuild.cli.main import main
from tests.helpers import biography, rows, write, write_dump

MARKUP = 'She wrote <img src=x onerror="window.ran = 1"> & more.'


@pytest.fixture(scope="module")
def _strict_once(_aligned_once, tmp_path_factory):
    folder = shutil.copytree(_aligned_once, tmp_path_factory.mktemp("strict") / "corpus")
    corpusbuild.clean(max_words=20, workdir=folder)
    return folder


@pytest.fixture
def strict(_strict_once, workdir):
    """The sample corpus without its longer passages."""
    return shutil.copytree(_strict_once, workdir)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    return [text.partition("\n")[0] for text in page.locator(".list button").all_inner_texts()]


def run_shown_command(cli, part):
    """The fixture adds the same work directory."""
    status, _, said = cli(*shlex.split(part.locator(".command").inner_text())[1:])
    assert status == 0, said


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save corrections").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return json.loads(path.read_text("utf-8"))


def overflowing(page):
    """What is wider than the window, or makes the article scroll sideways."""
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll("nav, .pair, .controls, .scroll:has(.stacked)")]
        .filter((own) => own.scrollWidth > own.clientWidth).map((own) => own.className || own.tagName)"""
    )


def test_an_article_is_found_read_and_corrected_by_keyboard_alone(strict, browse, width, cli, tmp_path, monkeypatch):
    page = browse(corpusbuild.report(workdir=strict), width)
    press(page, "Tab", "Enter")
    page.keyboard.type("lovelace")
    press(page, "Enter")
    facts = page.locator(".row:focus .facts").inner_text()
    assert re.search(r"score 0\.\d\d\s+equivalence 0\.\d\d\s+Dropped: too long. A side is longer", facts)
    assert page.locator(".titles a").last.get_attribute("href") == "https://en.wikipedia.org/wiki/Ada_Lovelace"
    press(page, "a", "ArrowDown", "e", "Control+a", "Delete", "Enter")
    assert page.locator("textarea:invalid").count() == 1
    page.keyboard.insert_text(MARKUP)
    assert not overflowing(page)
    press(page, "Enter", "ArrowDown", "r", "ArrowDown", "r", "u")
    assert not overflowing(page)
    page.reload()
    assert "3 changes not applied yet" in page.locator(".state").inner_text()
    assert [own["decision"] for own in save(page, tmp_path)["decisions"]] == ["accept", "edit", "reject", "undo"]
    monkeypatch.chdir(tmp_path)
    run_shown_command(cli, page.locator(".saving"))
    kept = [row["target_text"] for row in rows(strict / "parallel") if row["target_title"] == "Ada Lovelace"]
    assert kept[0].startswith("Ada Lovelace (10 December") and kept[1] == MARKUP and kept[2].startswith("Her mother")

    corpusbuild.report(workdir=strict)
    page.reload()
    assert page.locator(".state").inner_text() == "3 decisions, as last applied."
    edited = page.locator(".pair [data-decision=edit]")
    assert MARKUP in edited.inner_text() and edited.locator("del").inner_text().startswith("She described")
    edited.get_by_role("button", name="Undo").click()
    assert [own["decision"] for own in save(page, tmp_path)["decisions"]] == ["accept", "undo", "reject", "undo"]


def test_the_review_gives_the_precision_that_clean_gives(strict, browse, width, cli, tmp_path, monkeypatch):
    page = browse(corpusbuild.report(review=8, workdir=strict), width)
    page.locator(".pair").get_by_role("button", name="Reject").first.click()
    page.get_by_role("button", name="Review a sample").click()
    assert page.locator(".estimate").inner_text() == ""
    press(page, "a", "a", "r", "ArrowRight", "e")
    page.keyboard.type("!")
    press(page, "Enter", "r", "ArrowLeft")
    page.locator(".review").get_by_role("button", name="Accept").click()
    assert page.locator(".estimate").inner_text() == "Unfinished: 5 of 8 judged."
    assert not overflowing(page)
    save(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    run_shown_command(cli, page.locator(".saving"))

    # Another browser goes on with the same sample, though the corpus has lost a passage of it.
    page = browse(corpusbuild.report(workdir=strict), width)
    assert "unfinished: 5 of 8 passages" in page.locator(".precision").inner_text()
    page.get_by_role("button", name="Review a sample").click()
    press(page, "a", "a", "a")
    assert page.locator(".estimate").inner_text() == f"Precision {Precision(6, 8)}: 6 of 8 right."

    # The finished review outlasts a new threshold, and a first verdict on the sample that is drawn then.
    corpusbuild.clean(max_words=15, workdir=strict)
    corpusbuild.report(workdir=strict)
    page.reload()
    page.get_by_role("button", name="Review a sample").click()
    press(page, "a")
    assert page.locator(".estimate").inner_text() == "Unfinished: 1 of 8 judged."
    save(page, tmp_path)
    run_shown_command(cli, page.locator(".saving"))
    corpusbuild.report(workdir=strict)
    page.reload()
    assert re.search(r"Out of date.* 6 of 8 passages.*unfinished: 1 of 8", page.locator(".precision").inner_text())


def test_a_double_click_is_one_decision_and_an_undo_leaves_the_review_whole(strict, browse, width):
    corpusbuild.report(review=2, workdir=strict)
    page = browse(corpusbuild.report(workdir=strict), width)
    page.locator(".pair").get_by_role("button", name="Accept").first.dblclick()
    assert page.locator(".pair .decision:visible").all_inner_texts() == ["accepted, not applied yet"]
    page.get_by_role("button", name="Review a sample").click()
    page.locator(".review").get_by_role("button", name="Accept").dblclick()
    assert page.locator(".estimate").inner_text() == "Unfinished: 1 of 2 judged."
    press(page, "r")
    page.get_by_role("button", name="Decisions").click()
    page.locator(".decisions").get_by_role("button", name="Undo").last.click()
    assert page.locator(".estimate").text_content() == f"Precision {Precision(1, 2)}: 1 of 2 right."


def test_typed_text_outlasts_another_article_and_a_rejection(strict, browse):
    page = browse(corpusbuild.report(workdir=strict))
    page.locator(".pair").get_by_role("button", name="Edit").first.click()
    page.locator("textarea").last.fill(MARKUP)
    for at in (1, 0):
        page.locator(".list button").nth(at).click()
    assert page.locator("textarea").last.input_value() == MARKUP
    page.get_by_role("button", name="Keep the edit").click()
    press(page, "r", "u")
    assert MARKUP in page.locator(".pair [data-decision=edit]").inner_text()


def test_each_save_has_its_own_command_and_an_older_tab_drops_nothing(strict, browse, tmp_path, monkeypatch):
    older, page = (browse(corpusbuild.report(workdir=strict)) for _ in range(2))
    monkeypatch.chdir(downloads := write(tmp_path / "downloads/other", "").parent)

    def rejected_after(tab, *places):
        for at in places:
            tab.locator(".pair .linked:not(.dropped)").nth(at).get_by_role("button", name="Reject").click()
            save(tab, downloads)
        with pytest.raises(SystemExit, match="0"):
            main(shlex.split(tab.locator(".saving .command").inner_text())[1:])
        return corpusbuild.clean(workdir=strict).dropped["rejected"]

    assert rejected_after(page, 0, 1) == 2
    assert rejected_after(older, 2) == 3
    page = browse(corpusbuild.report(workdir=strict))
    assert page.get_by_role("slider").is_visible() and not page.locator(".stale").count()


def test_an_article_is_read_in_order_with_the_systems_differences_marked(aligned, browse, width, tmp_path):
    test = rows(aligned / "parallel/fr-en/test")
    outputs = {"baseline": [row["target_text"] for row in test]}
    outputs["a-system-with-a-very-long-name-that-a-legend-has-to-hold"] = [
        text.replace(" the ", " THE ") for text in outputs["baseline"]
    ]
    [*outputs.values()][1][40] = (
        "Something else altogether, in words that the other has nowhere at all, and many of those."
    )
    for name, lines in outputs.items():
        corpusbuild.evaluate(translations=lines, name=name, workdir=aligned)
    page = browse(corpusbuild.report(workdir=aligned), width)
    reading, title = page.locator(".reading"), test[0]["source_title"]
    reading.locator(".article").select_option(label=title)
    own = [row["target_text"] for row in test if row["source_title"] == title]
    assert reading.locator("dd.reference").all_inner_texts() == own
    assert set(reading.locator("mark").all_inner_texts()) == {"the", "THE"}
    reading.locator(".article").select_option("most")
    assert "Something else altogether" in reading.locator(".example").first.inner_text()
    reading.get_by_role("link").first.click()
    assert test[40]["target_text"] in reading.locator(".reached").inner_text()
    assert not overflowing(page)


def test_the_slider_gives_the_count_and_the_passages_of_its_command(strict, browse, width, cli):
    page = browse(corpusbuild.report(workdir=strict), width)
    page.get_by_label("Which threshold").select_option("equivalence")
    page.get_by_role("slider").fill("0.99")
    promised = int(re.search(r"would have (\d+)", page.locator(".effect").inner_text())[1])
    staying = page.locator(".pair .linked:not(.dropped, .would-go) .side[lang=en] p").all_inner_texts()
    assert page.locator(".pair .would-go").count() and not overflowing(page)
    run_shown_command(cli, page.locator(".effect"))
    kept = rows(strict / "parallel")
    assert len(kept) == promised
    assert staying == [row["target_text"] for row in kept if row["target_title"] == "Ada Lovelace"]


def test_search_puts_the_person_first_and_knows_the_titles_it_lacks(tmp_path, workdir, browse, cli, monkeypatch):
    people = [
        ("A", "Aaron", "他见过萧邦和 Chopin。", "He met Chopin, and Łukasz."),
        ("萧邦", "Frédéric Chopin", "他住在巴黎。", "He lived in PARÍS."),
        ("艾伦·图灵", "Chopinot", "他叫艾伦·图灵。", "He lived in London. King's"),
        ("卢卡斯", "Łukasz O'Brien", "1901", "1901"),
    ]
    keys = ("source_title", "target_title", "zh", "en")
    records = [dict(zip(keys, own, strict=True), document_id=own[1], score=0.4996) for own in people]
    file = write(tmp_path / "train.zh-en.jsonl", "\n".join(map(json.dumps, records)))
    corpusbuild.import_corpus(file, format="jsonl", workdir=workdir)
    corpusbuild.clean(min_score=0.4, keep="not-equivalent", workdir=workdir)
    page = browse(corpusbuild.report(workdir=workdir))
    assert search(page, "CHOPIN") == ["萧邦", "艾伦·图灵", "A"]
    assert search(page, "chopin frederic") == ["萧邦"]
    assert search(page, "蕭邦") == ["萧邦", "A"]
    assert search(page, "艾倫圖靈") == ["艾伦·图灵"]
    assert search(page, "lukasz") == ["卢卡斯", "A"]
    assert search(page, "in paris") == ["萧邦"] and page.locator("mark").all_inner_texts() == ["in PARÍS"]
    assert page.locator(".score").inner_text() == "score 0.49"
    assert search(page, "(.*") == [] and "No title has that" in page.locator(".pair").inner_text()
    page.get_by_label("Which pairs").select_option("lost")
    assert search(page, "") == ["卢卡斯"] and "Dropped: no words" in page.locator(".pair").inner_text()
    assert search(page, "见过萧邦") == ["A"] and search(page, "king‘s") == search(page, "叫艾伦・图灵") == ["艾伦·图灵"]
    assert re.search(r"left without a passage.*\s+1\s+no words", page.locator("#stages").inner_text())

    monkeypatch.setattr("corpusbuild.reporting.browser.sample_of", lambda documents: [])
    corpusbuild.report(workdir=workdir)
    page.reload()
    assert search(page, "turing 图灵") == [] and search(page, "圖靈") == ["艾伦·图灵"]
    assert "This pair is in the corpus" in page.locator(".pair").inner_text()
    run_shown_command(cli, page.locator(".pair"))
    page.reload()
    assert "He lived in London." in page.locator(".pair").inner_text()
    assert "He lived in PAR" in corpusbuild.report(article="蕭邦", review=1, workdir=workdir).read_text("utf-8")
    assert "Did you mean 'Łukasz O'Brien'?" in cli("report", "--article", "lukasz")[2]


def test_a_counterpart_is_a_link_and_a_pair_without_links_is_listed(tmp_path, workdir, browse):
    french = "== Vie ==\nAnna naît en 1901 à Zagreb.\n== Prix ==\nElle reçoit le prix Nobel en 1950 à Stockholm."
    english = (
        "== Prizes ==\nShe got the Nobel prize in 1950 in Stockholm.\n== Life ==\nAnna was born in 1901 in Zagreb."
    )
    wikis = {"fr": [french, "Il aime beaucoup les longues promenades du soir."], "en": [english, "No. 7, 8 or 9?"]}
    dumps = [
        write_dump(tmp_path, code, [biography(code, n, f"P{n}", text) for n, text in enumerate(texts)])
        for code, texts in wikis.items()
    ]
    corpusbuild.extract(dumps, workers=1, workdir=workdir)
    corpusbuild.align(min_equivalence=0, workers=1, workdir=workdir)
    page = browse(corpusbuild.report(workdir=workdir))
    assert page.locator(".side[lang=en] h4").all_inner_texts() == ["Life", "Prizes"]
    page.locator(".row:has(.moved)").get_by_role("link", name="see in en").click()
    assert page.locator(".side[lang=en] h4").all_inner_texts() == ["Prizes", "Life"]
    assert "Nobel prize" in page.locator(".row:focus").inner_text()
    page.get_by_role("button", name="no passage: nothing aligned").click()
    assert "longues promenades" in page.locator(".pair .unaligned").inner_text()
