import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from benchmarks.data import DATA
from corpusbuild import CorpusbuildError
from corpusbuild.languages.profile import load_profile
from corpusbuild.runtime.job import Job
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wiki.links import Articles, open_links
from corpusbuild.wiki.marks import MarkFinder
from corpusbuild.wiki.wikidata import tabled
from corpusbuild.wikitext.titles import normalise_title
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Specification, Tally
from corpusbuild.workspace.schemas import Mark
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import biography, needs_shared, page, rows, write, write_dump


@pytest.fixture
def pairs_of(tmp_path, workdir):
    """Each wiki also has Anchor, so that there is always a pair."""

    def build(french, english, links=None):
        wikis = {"fr": french, "en": english}
        dumps = [write_dump(tmp_path, code, [*pages, biography(code, 99, "Anchor")]) for code, pages in wikis.items()]
        corpusbuild.extract(dumps, workdir=workdir)
        table = links and write(tmp_path / "frwiki-langlinks.sql", f"INSERT INTO `langlinks` VALUES {links};")
        build.result = corpusbuild.pair(links=table, workdir=workdir)
        found = [
            (row["source_title"], row["target_title"], row["original_language"]) for row in rows(workdir / "pairs")
        ]
        return [pair for pair in found if pair[0] != "Anchor"]

    return build


def test_links_are_followed_through_redirects(pairs_of):
    english = [biography("en", 5, "Joan of Arc"), page(6, "Jeanne d'Arc", "", redirect="Joan of Arc")]
    links = r"(1,'de','X'),(1,'en','Jeanne d\'Arc')"
    assert pairs_of([biography("fr", 1, "Jeanne")], english, links) == [("Jeanne", "Joan of Arc", None)]


def test_marks_pair_articles_and_give_the_original(pairs_of):
    french = [
        biography("fr", 1, "Un", "Texte.{{traduction/Référence|en|one_a|12}}"),
        biography("fr", 2, "Deux"),
        biography("fr", 3, "Trois", comment="Créé en traduisant « [[:en:Special:Redirect/revision/1|Three]] »"),
        biography("fr", 4, "Quatre"),
        page(5, "Discussion:Quatre", "{{Traduit de|en|Four|01/01/2020|7}}", namespace=1),
        biography("fr", 6, "Cinq", "Texte.<!-- {{Traduction/Référence|en|Five}} -->{{Traduction/Référence|de|Five}}"),
    ]
    english = [biography("en", n, title) for n, title in enumerate(["One a", "Two", "Three", "Four", "Five"], 1)]
    english += [
        page(8, "Talk:Two", "{{Translated page|fr|Deux|version=1}}", 1),
        page(9, "Talk:Four", "{{Translated|fr|Quatre}}", 1),
    ]
    assert pairs_of(french, english) == [
        ("Un", "One a", "en"),
        ("Deux", "Two", "fr"),
        ("Trois", "Three", "en"),
        ("Quatre", "Four", None),
    ]


def test_a_mark_that_names_a_renamed_article_gives_the_original_of_the_linked_pair(pairs_of):
    names = {"Un": "One of England", "Deux": "Two", "Trois": "Battle"}
    french = [
        biography("fr", n, title, f"Texte.{{{{Translation/Ref|en|{names[title]}}}}}")
        for n, title in enumerate(names, 1)
    ]
    english = [biography("en", n, title) for n, title in enumerate(["One", "Two (poet)", "Three"], 1)]
    english += [page(4, "Two", "{{disambiguation}}"), page(5, "Battle", "A battle.")]
    links = "(1,'en','One'),(2,'en','Two (poet)'),(3,'en','Three')"
    assert pairs_of(french, english, links) == [
        ("Un", "One", "en"),
        ("Deux", "Two (poet)", "en"),
        ("Trois", "Three", None),
    ]


@pytest.mark.parametrize(
    ("text", "revisions"),
    [
        ("{{Traduction/Référence|en|One|11|de|Eins|12|type=note}}", [(11, None), (12, None)]),
        (
            "{{Traduction/Référence|lang1=en|art1=One|id1=11}}{{Traduction/Référence|en|One}}",
            [(11, None), (None, None)],
        ),
        ("{{Traduit de|en|One|12/03/2024|11|12}}{{Traduit de|en|One|3 mars 2010}}", [(11, 12), (None, None)]),
        ("{{Translated page|en|One|a note|version=11|insertversion= 12 }}", [(11, 12)]),
        ("{{Traducido ref|en|One|oldid=11|trad=total}}{{Translation/Ref|en|One|oldid=}}", [(11, None), (None, None)]),
    ],
)
def test_marks_keep_their_revisions(text, revisions):
    marks = MarkFinder(load_profile("fr")).find(RawPage(1, 1, 0, "Un", None, True, "", text), text)
    assert [(mark.original_revision_id, mark.revision_id) for mark in marks] == revisions


def test_a_link_outweighs_a_mark_and_a_tie_pairs_nobody(pairs_of):
    mark = "Texte.{{Traduction/Référence|en|%s}}"
    french = [
        biography("fr", 1, "Un", mark % "Two"),
        biography("fr", 2, "A", mark % "Three"),
        biography("fr", 3, "B", mark % "Three"),
    ]
    english = [biography("en", n, title) for n, title in enumerate(["One", "Two", "Three"], 1)]
    assert pairs_of(french, english, "(1,'en','One')") == [("Un", "One", None)]
    assert pairs_of.result.dropped["competing partners"] == 3


def test_equal_titles_pair_and_the_missing_file_is_named(pairs_of):
    assert pairs_of([biography("fr", 1, "Ann Roe")], [biography("en", 7, "Ann Roe")]) == [("Ann Roe", "Ann Roe", None)]
    assert "frwiki-DATE-langlinks.sql.gz" in pairs_of.result.warnings[0]


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ([("Jean Roy (peintre)", 1900)], [("Jean Roy", 1900)]),
        ([("Jean Roy", 1850)], [("Jean Roy", 1900)]),
        ([("Jean Roy", "mai"), ("Jean Roy (peintre)", 1900)], [("Jean Roy", 1900)]),
    ],
)
def test_namesakes_are_not_paired(pairs_of, french, english):
    french, english = (
        [biography(code, n, title, born=born) for n, (title, born) in enumerate(people, 1)]
        for code, people in (("fr", french), ("en", english))
    )
    assert pairs_of(french, english) == []


def test_links_are_remembered(pairs_of, workdir):
    pairs_of([biography("fr", 1, "Un")], [biography("en", 1, "One")], "(1,'en','One')")
    assert corpusbuild.pair(workdir=workdir).up_to_date
    assert corpusbuild.pair(links=[], workdir=workdir).noted == {"by equal title": 1}


def links_in(path, langs=("fr", "en")):
    titles = pa.table({"page_id": range(9), "title": [f"Page {number}" for number in range(9)]})
    with TemporaryDirectory() as scratch, open_database(Path(scratch)) as database:
        articles = Articles(lambda _: titles, lambda *_: set(), database)
        workdir = Workdir(Path(scratch))
        stage = Specification(stage="pairs/any", version=1, settings={}, resources={}, input_files={})
        path = tabled(Job(workdir, stage, None, 1), workdir, path)
        return list(open_links(path, Direction(*langs)).read(articles, Tally()))


def entity(number, **titles):
    return json.dumps(
        {"id": f"Q{number}", "sitelinks": {site: {"title": title} for site, title in titles.items()} or []}
    )


ITEMS = [
    r"(1,7,'enwiki','Jeanne d\'Arc')",
    "(2,8,'frwiki','Seul')",
    "(3,7,'frwikiquote','X')",
    "(4,7,'frwiki','Jeanne')",
]
ENTITIES = [entity(1), entity(2, frwiki="Seul"), entity(7, frwiki="Jeanne", enwiki="Jeanne d'Arc")]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("enwiki-langlinks.sql", "INSERT INTO `langlinks` VALUES (5,'fr','Jeanne');", "langlinks"),
        ("items.sql", f"INSERT INTO `wb_items_per_site` VALUES {','.join(ITEMS)};", "wb_items_per_site"),
        ("items.sql", "INSERT INTO `wb_items_per_site` VALUES\n" + ",\n".join(ITEMS) + ";\n", "wb_items_per_site"),
        ("all.json", "[\n" + ",\n".join(ENTITIES) + "\n]\n", "wikidata"),
        ("all.json", f"[{','.join(ENTITIES)}]", "wikidata"),
        ("pairs.tsv", "\ufeff# Mine\r\n\r\njeanne \tJeanne_d'Arc\r\n", "list of titles"),
        ("all.json", json.dumps(list(map(json.loads, ENTITIES)), indent=1), "wikidata"),
        ("pairs.csv", "Jeanne;Joan of Arc\n", "list of titles"),
        ("pairs.csv", "item,English,frwiki\nQ7226,Joan of Arc,Jeanne\n", "list of titles"),
        ("pairs.txt", "Joan of Arc\tJeanne", "list of titles"),
        ("pairs.CSV", 'EN,FR\n"Joan of Arc","Jeanne"\n,\n', "list of titles"),
    ],
    ids=range(11),
)
def test_every_kind_of_link_file(pairs_of, tmp_path, workdir, name, content, kind):
    english = [biography("en", 5, "Joan of Arc"), page(6, "Jeanne d'Arc", "", redirect="Joan of Arc")]
    pairs_of([biography("fr", 1, "Jeanne"), biography("fr", 2, "Seul")], english)
    corpusbuild.pair(links=write(tmp_path / name, content), workdir=workdir)
    found = [(row["source_title"], row["target_title"], row["evidence"]) for row in rows(workdir / "pairs")]
    assert found == [("Jeanne", "Joan of Arc", [kind])]


def test_decomposed_titles_are_composed(tmp_path):
    assert links_in(write(tmp_path / "a.csv", "E\u0301mile;Henry, King\n")) == [("Émile", "Henry, King")]


def test_a_title_keeps_its_own_quotes(tmp_path):
    assert links_in(write(tmp_path / "a.tsv", '"Weird Al" Yankovic\tAl\n')) == [('"Weird Al" Yankovic', "Al")]


@needs_shared
def test_real_wikidata():
    assert links_in(DATA / "links/wikidata-Q42.json", ("bg", "en")) == [("Дъглас Адамс", "Douglas Adams")]
    assert links_in(DATA / "links/wikidata-sample-dump-20150815.json.gz") == []


def test_a_direct_link_outweighs_one_through_a_redirect(pairs_of):
    english = [biography("en", 5, "One"), page(6, "His wife", "", redirect="One")]
    french = [biography("fr", 1, "Un"), biography("fr", 2, "Sa femme")]
    assert pairs_of(french, english, "(1,'en','One'),(2,'en','His wife')") == [("Un", "One", None)]


def test_an_extraction_without_a_titles_table_still_pairs(pairs_of, workdir, monkeypatch):
    monkeypatch.setattr("corpusbuild.wiki.extraction._TABLES", ("pages", "sentences", "redirects", "marks"))
    assert pairs_of([biography("fr", 1, "Un")], [biography("en", 1, "One")], "(1,'en','One')") == [("Un", "One", None)]
    assert not (workdir / "titles").exists()


def test_a_redirect_to_a_mark_is_a_mark(pairs_of):
    french = [
        biography("fr", 1, "Un", "Texte.{{Réf trad|en|One|12}}"),
        biography("fr", 2, "Deux", "Texte.{{Autre|en|Two|12}}"),
        page(3, "Modèle:Réf trad", "", namespace=10, redirect="Modèle:Traduction/Référence"),
    ]
    assert pairs_of(french, [biography("en", 1, "One"), biography("en", 2, "Two")]) == [("Un", "One", "en")]


@pytest.mark.parametrize(
    ("language", "namespace", "text", "comment", "originals"),
    [
        (
            "en",
            1,
            "{{translated_page |fr|Un|note|version=1|insertversion=2|section=Life}}{{Translated|de|Eins}}",
            "",
            "fr Un de Eins",
        ),
        ("en", 1, "{{Template:Translated from|1=FR|2=un}}", "", "fr Un"),
        ("fr", 0, "{{Traduction/référence|en|One|1|de|Eins|2|type=note}}", "", "en One de Eins"),
        ("fr", 0, "{{Trad/Ref|lang1=en|art1=One|id1=1}}", "", "en One"),
        ("fr", 1, "{{Traduit de|en|One|123456}}", "", "en One"),
        ("bg", 0, "{{Превод от|fr|Un|1}}{{превод от|mdwiki|Two|2}}", "", "fr Un"),
        ("zh", 1, "{{翻譯自|en|One|version=1}}", "", "en One"),
        ("zh", 0, "", "通过翻译页面“[[:en:Special:Redirect/revision/123|One]]”的章节“Life”创建", "en One"),
    ],
)
def test_the_marks_of_each_wiki(language, namespace, text, comment, originals):
    raw = RawPage(
        page_id=1,
        revision_id=1,
        namespace=namespace,
        title="Talk:A" if namespace else "A",
        redirect=None,
        is_wikitext=True,
        comment=comment,
        text=text,
    )
    marks = list(MarkFinder(load_profile(language)).find(raw, text))
    assert " ".join(f"{mark.original_language} {mark.original_title}" for mark in marks) == originals
    assert {(type(mark), mark.title) for mark in marks} == {(Mark, "A")}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("dewiki-langlinks.sql", "INSERT INTO `langlinks` VALUES (1,'en','A');", "links of dewiki"),
        ("frwiki-pagelinks.sql", "INSERT INTO `pagelinks` VALUES (1,0,3);", "not a langlinks table"),
        ("links.sql", "INSERT INTO `langlinks` VALUES (1,'de','A');", "which wiki"),
        ("frwiki-langlinks.sql", "INSERT INTO `langlinks` VALUES (1,'en','A'),(2,'e", "cut short"),
        ("frwiki-langlinks.sql.gz", gzip.compress(b"INSERT INTO `langlinks` VALUES (1,'en','A');")[:-9], "cut short"),
        ("items.sql", "INSERT INTO `wb_items_per_site` VALUES\n(1,2,'frwiki','A'),\n(2,2,'enw", "cut short"),
        ("all.json", '[\n{"id":"Q1"},\n{"id":"Q2","sitelinks":{"dewiki":', "line 3"),
        ("all.json", '{"name":"something else"}', "no Wikidata entity"),
        ("pairs.txt", "Un\tOne\nDeux Two\n", "line 2"),
        ("pairs.csv", "Henri IV, roi,Henry IV\n", "line 1"),
    ],
    ids=range(10),
)
def test_a_wrong_link_file_is_refused(tmp_path, name, content, message):
    with pytest.raises(CorpusbuildError, match=message):
        links_in(write(tmp_path / name, content))


@settings(max_examples=50)
@given(st.lists(st.text("aé中'\\\",();_ ", min_size=1), min_size=1, max_size=5), st.sampled_from([",", ",\n", ",\r\n"]))
def test_any_title_survives_either_layout(tmp_path_factory, titles, separator):
    escaped = [title.replace("\\", "\\\\").replace("'", "\\'").replace('"', '\\"') for title in titles]
    values = separator.join(f"({number},'en','{title}')" for number, title in enumerate(escaped))
    path = write(tmp_path_factory.getbasetemp() / "links.sql", f"\ufeffINSERT INTO `langlinks` VALUES\n{values};\n")
    assert links_in(path) == [(f"Page {number}", normalise_title(title)) for number, title in enumerate(titles)]
    values = separator.join(
        f"(1,{n},'{site}','{title}')" for site in ("enwiki", "frwiki") for n, title in enumerate(escaped)
    )
    write(path, f"INSERT INTO `wb_items_per_site` VALUES {values};")
    assert links_in(path) == [(normalise_title(title),) * 2 for title in titles]
