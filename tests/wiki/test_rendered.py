"""Enterprise HTML dumps and ZIM files."""

import gzip
import io
import json
import tarfile
from html import escape

import pytest
from hypothesis import given, strategies as st
from libzim import writer

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.languages.profile import load_profile
from corpusbuild.wiki import extraction
from corpusbuild.wiki.rendered import enterprise, zim
from corpusbuild.wiki.rendered.prose import prose_of
from corpusbuild.wiki.versions import SUPERSEDED
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.workspace.manifest import Tally
from tests.helpers import SAMPLES, biography, rows, write, write_dump

BORN = {"en": "Category:1900 births", "fr": "Catégorie:Naissance en 1900"}


def record(number, title, body, language="en", item=None, is_person=True, **more):
    return {
        "name": title,
        "identifier": number,
        "version": {"identifier": 9000 + number},
        "namespace": {"identifier": 0},
        "is_part_of": {"identifier": f"{language}wiki"},
        "main_entity": {"identifier": item or f"Q{number}"},
        "categories": [{"name": BORN[language]}] * is_person,
        "article_body": {"html": f"<html><body><section>{body}</section></body></html>"},
    } | more


def ndjson(records):
    return "".join(json.dumps(own, ensure_ascii=False) + "\n" for own in records).encode()


def tar_gz(*members):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for number, member in enumerate(members):
            entry = tarfile.TarInfo(f"enwiki_namespace_0_{number}.ndjson")
            entry.size = len(member)
            archive.addfile(entry, io.BytesIO(member))
    return gzip.compress(content.getvalue())


def write_zim(path, pages, redirects=(), language="eng"):
    class Item(writer.Item):
        def __init__(self, title, content, kind="text/html"):
            super().__init__()
            self.get_path, self.get_title = lambda: title.replace(" ", "_"), lambda: title
            self.get_mimetype, self.get_hints = lambda: kind, lambda: {writer.Hint.FRONT_ARTICLE: kind == "text/html"}
            self.get_contentprovider = lambda: writer.StringProvider(content)

    with writer.Creator(path) as creator:
        for title, html in pages.items():
            creator.add_item(Item(title, html))
        creator.add_item(Item("style.css", "p {}", "text/css"))
        for title, target in redirects:
            creator.add_redirection(title.replace(" ", "_"), title, target.replace(" ", "_"), {})
        creator.set_mainpath(next(iter(pages)).replace(" ", "_"))
        creator.add_metadata("Language", language)
    return path


def sentences(html, language="en"):
    return ArticleRenderer(TextRules(load_profile(language))).sentences(1, "Title", prose_of(html).wikitext, Tally())


def extract(dump, workdir, **options):
    (result,) = corpusbuild.extract(dump, workdir=workdir, **options)
    return result


PEOPLE = [record(number, f"Person {number}", f"<p>Person {number} lived. Café.</p>") for number in range(1, 21)]


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ('<p>One.<sup class="mw-ref reference"><a href="#n">[1]</a></sup> Two.</p>', ["One.", "Two."]),
        ("<p>It is 10<sup>6</sup> m<sup>2</sup>, the 2<sup>nd</sup>.</p>", ["It is 10⁶ m², the 2nd."]),
        ('<table class="infobox"><tr><td><p>Born</p></td></tr></table><p>Text.</p>', ["Text."]),
        ("<figure><figcaption>A view.</figcaption></figure><p>Text.</p>", ["Text."]),
        ('<div role="note">For others, see X.</div><p>Text.</p>', ["Text."]),
        ('<p>Roe (<span class="IPA">/ɹoʊ/</span>; 1900–1980) wrote.</p>', ["Roe (1900–1980) wrote."]),
        ("<p>She said:</p><blockquote><p>Go on</p></blockquote><p>He went.</p>", ["She said:", "Go on", "He went."]),
        ('<p>Born<span style="display: none">(1900-01-01)</span> in May.</p>', ["Born in May."]),
        ("<p>Text.</p><h2>References</h2><p>Cited.</p>", ["Text."]),
    ],
)
def test_gives_what_a_reader_sees_as_prose(html, texts):
    assert [(sentence.text, sentence.has_gap) for sentence in sentences(html)] == [(text, False) for text in texts]


def test_sections_lists_links_and_formulas_are_as_from_wikitext():
    html = (
        '<p>She met <a href="./Charles_Babbage#Life">Babbage</a>.</p><section><h2>Life</h2><section><h3>Youth</h3>'
        '<ul><li>One<ul><li>Two</li></ul></li></ul><p>So <span class="mwe-math-element">x</span> holds.</p></section>'
    )
    assert [(s.section_path, s.text, s.links, s.is_list_item, s.has_gap) for s in sentences(html)] == [
        (["Introduction"], "She met Babbage.", ["Charles Babbage"], False, False),
        (["Life", "Youth"], "One", [], True, False),
        (["Life", "Youth"], "Two", [], True, False),
        (["Life", "Youth"], "So holds.", [], False, True),
    ]


_LIKE_MARKUP = [
    "{{a}}",
    "[[b]]",
    "''",
    "<ref>",
    "&amp;",
    "|",
    "==",
    "*",
    "#",
    "__TOC__",
    "{|",
    "-{x}-",
    "----",
    "[//a]",
]


@given(st.lists(st.tuples(st.sampled_from([*_LIKE_MARKUP, "word"]), st.sampled_from(["span", "b", "i"])), max_size=6))
def test_text_that_looks_like_wikitext_stays_text(pieces):
    html = "".join(f"<{tag}>{escape(text)}</{tag}> " for text, tag in pieces)
    assert [s.text for s in sentences(f"<p>{html}end</p>")] == [" ".join([*(text for text, _ in pieces), "end"])]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json.tar.gz", tar_gz(ndjson(PEOPLE[:7]), ndjson(PEOPLE[7:]))),
        ("a.ndjson.gz", gzip.compress(ndjson(PEOPLE))),
        ("windows.JSON", b"\xef\xbb\xbf" + ndjson(PEOPLE).replace(b"\n", b"\r\n\r\n")),
        ("list.json", json.dumps(PEOPLE).encode()),
        ("indented.json", json.dumps(PEOPLE, indent=2).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_form_of_records_gives_the_tables_of_the_same_pages_as_xml(tmp_path, name, content):
    pages = [biography("en", number, f"Person {number}", f"Person {number} lived. Café.") for number in range(1, 21)]
    extract(write_dump(tmp_path, "en", pages), tmp_path / "xml")
    assert extract(write(tmp_path / name, content), tmp_path / "html").complete
    assert rows(tmp_path / "html/sentences") == rows(tmp_path / "xml/sentences")
    assert rows(tmp_path / "html/pages") == [
        row | {"wikidata_id": f"Q{row['page_id']}"} for row in rows(tmp_path / "xml/pages")
    ]


def test_every_record_is_kept_or_counted(tmp_path, workdir):
    others = [
        PEOPLE[0],
        record(30, "Leeds", "<p>A city.</p>", is_person=False),
        record(31, "Gone", "", article_body={}),
        record(32, "Category:X", "<p>X.</p>", namespace={"identifier": 14}),
    ]
    result = extract(
        write(tmp_path / "a.ndjson", ndjson(PEOPLE[:2]) + b'{"name": "A", "identifier": Infinity}\n' + ndjson(others)),
        workdir,
    )
    reasons = [SUPERSEDED, "not a biography", "empty or deleted text", "not an article", enterprise.UNREADABLE]
    assert (result.kept["articles"], result.dropped) == (2, dict.fromkeys(reasons, 1))


@pytest.mark.parametrize("pack", [bytes, tar_gz], ids=["loose", "tar.gz"])
def test_a_cut_dump_keeps_its_whole_records(tmp_path, workdir, pack):
    many = [record(number, f"P {number}", f"<p>Person {number**40} lived.</p>") for number in range(1, 2000)]
    content = pack(ndjson(many))
    result = extract(write(tmp_path / f"a.{'ndjson' if pack is bytes else 'tar.gz'}", content[:-9000]), workdir)
    assert not result.complete
    assert 1000 < result.kept["articles"] < len(many)
    assert [row["page_id"] for row in rows(workdir / "pages")] == list(range(1, result.kept["articles"] + 1))


def test_other_json_is_refused(tmp_path, workdir):
    with pytest.raises(CorpusbuildError, match="holds no record with an article_body"):
        extract(write(tmp_path / "enwiki.json", '{"id": "Q42"}\n'), workdir)


@pytest.mark.parametrize("kind", ["records", "zim"])
def test_an_interrupted_extraction_goes_on_where_it_stopped(tmp_path, workdir, monkeypatch, kind):
    monkeypatch.setattr(enterprise, "PART_BYTES", 1000)
    monkeypatch.setattr(zim, "PART_ENTRIES", 4)
    if kind == "zim":
        dump = write_zim(tmp_path / "a.zim", {own["name"]: own["article_body"]["html"] for own in PEOPLE})
    else:
        dump = write(tmp_path / "a.tar.gz", tar_gz(ndjson(PEOPLE)))
    read, select = [], extraction.select_pages

    def stopping(part, name, *rest):
        read.append(name)
        if len(read) == 3:
            raise KeyboardInterrupt
        return select(part, name, *rest)

    monkeypatch.setattr(extraction, "select_pages", stopping)
    with pytest.raises(KeyboardInterrupt):
        extract(dump, workdir, all_articles=True, workers=1)
    assert extract(dump, workdir, all_articles=True, workers=1).kept["articles"] == 20
    assert read[3] == read[2]
    assert len(set(read)) == len(read) - 1 > 3


def test_records_pair_by_their_wikidata_ids_and_align_without_links(tmp_path):
    corpusbuild.extract(sorted(SAMPLES.glob("*wiki*.xml")), workdir=tmp_path / "xml")
    corpusbuild.pair(links=next(SAMPLES.glob("*langlinks*")), langs="fr-en", workdir=tmp_path / "xml")
    pairs = rows(tmp_path / "xml/pairs")
    for language, side in (("fr", "source"), ("en", "target")):
        bodies = {}
        for row in rows(tmp_path / f"xml/sentences/{language}"):
            bodies[row["title"]] = bodies.get(row["title"], "") + f"<p>{escape(row['text'])}</p>"
        titles = [pair[f"{side}_title"] for pair in pairs]
        records = [record(number, title, bodies[title], language) for number, title in enumerate(titles, 1)]
        extract(write(tmp_path / f"{language}.ndjson", ndjson(records)), tmp_path / "html")
    corpusbuild.align(langs="fr-en", workdir=tmp_path / "html")
    found = rows(tmp_path / "html/pairs")
    assert {(row["source_title"], row["target_title"]) for row in found} == {
        (row["source_title"], row["target_title"]) for row in pairs
    }
    assert len(rows(tmp_path / "html/parallel")) > 100


def test_records_take_a_list_of_ids_and_another_wikis_biographies_without_links(tmp_path, workdir):
    places = [record(number, f"Page {number}", "<p>Texte.</p>", "fr", is_person=False) for number in (1, 40, 41)]
    dumps = [write(tmp_path / "fr.ndjson", ndjson(places)), write(tmp_path / "en.ndjson", ndjson(PEOPLE))]
    corpusbuild.extract(dumps, biographies_from="en", wikidata=write(tmp_path / "ids.txt", "Q40\n"), workdir=workdir)
    assert [(row["page_id"], row["biography_reason"]) for row in rows(workdir / "pages/fr")] == [
        (1, "partner: en"),
        (40, "wikidata: human"),
    ]


ZIM_PAGES = {
    "Ann Roe": "<html><head><title>Ann Roe</title></head><body><h1>Ann Roe</h1><div class='mw-parser-output'>"
    "<p><b>Ann Roe</b> (3 May 1900 – 4 June 1980) was a poet from <a href='Leeds'>Leeds</a>.</p>"
    "<details><summary><h2>Work</h2></summary><p>She wrote odes.</p></details></div>"
    "<div class='zim-footer'>Issued from <a href='https://en.wikipedia.org/wiki/?title=Ann_Roe&oldid=77'>Wikipedia</a>.",
    "Leeds": "<p>Leeds is a city.</p>",
    "Odes of Roe": """<html><head><meta http-equiv="refresh" content="0;URL='./Ann_Roe#Work'"></head></html>""",
}


def test_a_zim_file_gives_biographies_and_redirects(tmp_path, workdir):
    result = extract(write_zim(tmp_path / "a.zim", ZIM_PAGES, [("A. Roe", "Ann Roe")]), workdir)
    assert (result.stage, result.dropped) == ("extract/en", {"not a biography": 1, "redirect": 2})
    assert [(row["title"], row["revision_id"], row["birth_year"]) for row in rows(workdir / "pages")] == [
        ("Ann Roe", 77, 1900)
    ]
    assert [(row["section_path"], row["text"], row["links"]) for row in rows(workdir / "sentences")] == [
        (["Introduction"], "Ann Roe (3 May 1900 – 4 June 1980) was a poet from Leeds.", ["Leeds"]),
        (["Work"], "She wrote odes.", []),
    ]
    assert rows(workdir / "redirects") == [{"title": title, "target": "Ann Roe"} for title in ("A. Roe", "Odes of Roe")]


def test_a_zim_file_pairs_by_the_other_wikis_links_and_refuses_its_own(tmp_path, workdir):
    dumps = [write_zim(tmp_path / "a.zim", ZIM_PAGES), write_dump(tmp_path, "fr", [biography("fr", 5, "Anne Roe")])]
    table = "INSERT INTO `langlinks` VALUES (5,'{}','{}');\n"
    own = write(tmp_path / "enwiki-langlinks.sql", table.format("fr", "Anne Roe"))
    with pytest.raises(UsageError, match="which a ZIM file lacks"):
        corpusbuild.extract(dumps, biographies_from="fr", links=own, workdir=workdir)
    corpusbuild.extract(dumps, workdir=workdir)
    corpusbuild.pair(links=write(tmp_path / "frwiki-langlinks.sql", table.format("en", "Ann Roe")), workdir=workdir)
    assert [{row["source_title"], row["target_title"]} for row in rows(workdir / "pairs")] == [{"Anne Roe", "Ann Roe"}]


def test_a_cut_zim_file_is_an_error(tmp_path, workdir):
    whole = write_zim(tmp_path / "a.zim", ZIM_PAGES).read_bytes()
    with pytest.raises(CorpusbuildError, match="damaged or cut short"):
        extract(write(tmp_path / "b.zim", whole[: len(whole) // 2]), workdir)


def test_the_footnote_marks_of_older_zim_files_are_left_out():
    marks = '<sup><a href="#cite_note-2">[2]</a></sup><span><a><span class="mw-reflink-text">[3]</span></a></span>'
    assert prose_of(f"<p>She sang.{marks} She left.</p>").wikitext.strip() == "She sang. She left."
