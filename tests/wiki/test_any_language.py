"""Wikis without rules of their own. The samples are model-written."""

import gzip
import json

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from tests.helpers import biography, page, rows, write, write_dump

GREEK = [
    page(1, "Άννα Ρόου", "Η Άννα Ρόου ήταν ποιήτρια."),
    page(2, "Λιντς", "Το Λιντς είναι πόλη."),
    page(3, "Μποέ", "#REDIRECT [[Τομ Μπο]]", redirect="Τομ Μπο"),
    page(4, "Τομ Μπο", "Ο Τομ Μπο ήταν ζωγράφος."),
]
ENGLISH = [
    biography("en", 11, "Ann Roe"),
    page(12, "Leeds", "A city."),
    biography("en", 13, "Tom Boe"),
    page(14, "A. Roe", "#REDIRECT [[Ann Roe]]", redirect="Ann Roe"),
]
LINKED = [(1, "Άννα Ρόου", 11, "A. Roe"), (2, "Λιντς", 12, "Leeds"), (4, "Μποέ", 13, "Tom Boe")]


def sql(table, values):
    return f"INSERT INTO `{table}` VALUES {','.join(map(repr, values))};\n"


SITE_ROWS = [
    (0, number, site, title) for number, el, _, en in LINKED for site, title in (("elwiki", el), ("enwiki", en))
]
LINKS = {
    "elwiki-langlinks.sql": sql("langlinks", [(number, "en", en) for number, _, _, en in LINKED]),
    "enwiki-langlinks.sql": sql("langlinks", [(number, "el", el) for _, el, number, _ in LINKED]),
    "wb_items_per_site.sql": sql("wb_items_per_site", SITE_ROWS),
    "titles.tsv": "".join(f"{el}\t{en}\n" for _, el, _, en in LINKED),
    "reversed.tsv": "".join(f"{en}\t{el}\n" for _, el, _, en in LINKED),
    "wikidata.json": "".join(
        json.dumps({"id": f"Q{number}", "sitelinks": {"elwiki": {"title": el}, "enwiki": {"title": en}}}) + "\n"
        for number, el, _, en in LINKED
    ),
}


def reasons(workdir, language):
    return {row["title"]: row["biography_reason"] for row in rows(workdir / f"pages/{language}")}


def texts(folder, language, pages, **options):
    corpusbuild.extract(write_dump(folder, language, pages), all_articles=True, workdir=folder / "work", **options)
    return [row["text"] for row in rows(folder / "work/sentences")]


@pytest.mark.parametrize("name", LINKS)
def test_every_article_linked_to_a_biography_is_one_even_through_redirects(tmp_path, workdir, name):
    links = write(tmp_path / name, LINKS[name])
    corpusbuild.extract(write_dump(tmp_path, "en", ENGLISH), workdir=workdir)
    (result,) = corpusbuild.extract(
        write_dump(tmp_path, "el", GREEK), biographies_from="en", links=links, workdir=workdir
    )
    assert reasons(workdir, "el") == {"Άννα Ρόου": "partner: en", "Τομ Μπο": "partner: en"}
    assert result.dropped == {"not a biography": 1, "redirect": 1}
    assert corpusbuild.pair(links=links, langs="el-en", workdir=workdir).kept["article pairs"] == 2
    assert {stage.state for stage in corpusbuild.status(workdir=workdir).stages} == {"done"}


def test_a_recipe_takes_biographies_both_ways_and_then_rests(tmp_path, workdir):
    write_dump(tmp_path, "el", [*GREEK, page(5, "Εύα Πόου", "Κείμενο.\n[[Category:Γεννήσεις το 1900]]")])
    write_dump(tmp_path, "en", [*ENGLISH, page(15, "Eva Poe", "She sang.")])
    write(tmp_path / "titles.tsv", LINKS["titles.tsv"] + "Εύα Πόου\tEva Poe\n")
    steps = "langs: el-en\nextract: {dumps: [elwiki.xml, enwiki.xml]}\npair: {links: titles.tsv}\n"
    recipe = write(tmp_path / "recipe.yaml", steps)
    assert corpusbuild.run(recipe, workdir=workdir).stages[-1].kept["article pairs"] == 3
    assert reasons(workdir, "en")["Eva Poe"] == "partner: el"
    assert {stage.up_to_date for stage in corpusbuild.run(recipe, workdir=workdir).stages} == {True}
    assert {stage.state for stage in corpusbuild.status(workdir=workdir).stages} == {"done"}


@pytest.mark.parametrize(
    "ids",
    ["Q1\nQ4\n", "\ufeffitem\r\n\r\nhttp://www.wikidata.org/entity/Q1\r\nq4\r\n", 'label,item\nAnn,"Q1"\n,\nTom,Q4\n'],
)
def test_a_list_of_ids_names_the_people(tmp_path, workdir, ids):
    dump, links = write_dump(tmp_path, "el", GREEK), write(tmp_path / "items.sql", LINKS["wb_items_per_site.sql"])
    corpusbuild.extract(dump, wikidata=write(tmp_path / "ids.csv", ids), links=links, workdir=workdir)
    assert set(reasons(workdir, "el")) == {"Άννα Ρόου", "Τομ Μπο"}


def test_what_cannot_name_the_people_is_refused(tmp_path, workdir):
    dump, links = write_dump(tmp_path, "el", GREEK), write(tmp_path / "titles.tsv", LINKS["titles.tsv"])
    for options, message in [
        ({"wikidata": write(tmp_path / "ids.txt", "Q1\n")}, "Add --links wikidatawiki"),
        ({"biographies_from": "en"}, "needs --links"),
        ({"biographies_from": "el", "links": links}, "the other wiki's language"),
        ({"links": links}, "--links serves"),
    ]:
        with pytest.raises(UsageError, match=message):
            corpusbuild.extract(dump, workdir=workdir, **options)
    with pytest.raises(CorpusbuildError, match="has no en articles"):
        corpusbuild.extract(dump, biographies_from="en", links=links, workdir=workdir)


@pytest.mark.parametrize("people", [0, 1])
def test_finding_almost_no_biographies_names_the_remedies(tmp_path, workdir, people):
    pages = [page(number, f"Ukurasa {number}", "Maandishi.") for number in range(1, 80)]
    pages += [biography("en", 99, "Ann Roe")] * people
    (result,) = corpusbuild.extract(write_dump(tmp_path, "sw", pages), workdir=workdir)
    assert "--wikidata FILE" in result.warnings[-1]
    assert "--biographies-from LANG --links FILE" in result.warnings[-1]


@pytest.mark.parametrize(
    ("language", "title", "text", "years"),
    [
        ("el", "Άννα Ρόου", "Η '''Άννα Ρόου''' ([[3 Μαΐου]] [[1900]] - 4 Ιουνίου 1980) ήταν ποιήτρια.", (1900, 1980)),
        ("hy", "Աննա Ռոու", "'''Աննա Ռոու''' (մայիսի 3, 1950, Երևան), հայ բանաստեղծուհի։", (1950, None)),
        ("bn", "আনা রো", "'''আনা রো''' (৩ মে ১৯০০ – ৪ জুন ১৯৮০) ছিলেন একজন বাঙালি কবি।", (1900, 1980)),
        ("ka", "ანა როუ", "'''ანა როუ''' (დ. 3 მაისი, 1900 — გ. 4 ივნისი, 1980) — ქართველი პოეტი.", (1900, 1980)),
        ("el", "Τριακονταετής πόλεμος", "Ο '''Τριακονταετής πόλεμος''' (1618-1648) ήταν πόλεμος στην Ευρώπη.", None),
        ("sw", "Kombe la Dunia 1950", "'''Kombe la Dunia''' (24 Juni 1950 – 16 Julai 1950) lilichezwa Brazil.", None),
    ],
)
def test_a_name_with_the_dates_of_a_life_is_a_person(tmp_path, workdir, language, title, text, years):
    corpusbuild.extract(write_dump(tmp_path, language, [page(1, title, text)]), workdir=workdir)
    assert [(row["birth_year"], row["death_year"]) for row in rows(workdir / "pages")] == [years] * bool(years)


def test_the_siteinfo_file_beside_a_dump_gives_aliases(tmp_path):
    names = {str(key): {"id": key, "*": name} for key, name in ((6, "Αρχείο"), (10, "Πρότυπο"), (14, "Κατηγορία"))}
    query = {"namespaces": names, "namespacealiases": [{"id": 6, "*": "Εικόνα"}]}
    pages = [page(1, "Α", "Ένα [[εικόνα:Χάρτης|μικρογραφία|Λεζάντα]] δύο.")]
    assert "Λεζάντα" in texts(tmp_path, "el", pages)[0]
    write(
        tmp_path / "elwiki-20260101-siteinfo-namespaces.json.gz", gzip.compress(json.dumps({"query": query}).encode())
    )
    assert texts(tmp_path, "el", pages) == ["Ένα δύο."]


def test_abbreviations_and_end_matter_are_learned_from_the_dump(tmp_path):
    names = ["Kovac", "Novak", "Horvat", "Babic", "Maric"] * 4
    pages = [
        page(number, f"{name} {number}", f"Tu je msgr. {name} od 1900. Poslije ga nema.\n==Vrela==\n* [http://a.b C]")
        for number, name in enumerate(names, 1)
    ]
    pages.append(page(99, "Zadnji", "Kraj.\n==Vrela==\n* Neka knjiga\n==Djelo==\nPisao je pjesme."))
    found = texts(tmp_path, "hr", pages)
    assert found[:2] == ["Tu je msgr. Kovac od 1900.", "Poslije ga nema."]
    assert found[40:] == ["Kraj.", "Pisao je pjesme."]


def test_text_that_is_never_split_is_a_warning(tmp_path, workdir):
    dump = write_dump(tmp_path, "lo", [page(1, "ກ", "ພາສາລາວ " * 100)])
    (result,) = corpusbuild.extract(dump, all_articles=True, workdir=workdir)
    assert "as long as paragraphs" in result.warnings[-1]


@pytest.mark.parametrize(
    ("database", "code", "host", "tag"),
    [("simple", "simple", "simple", "en"), ("be_x_old", "be_tarask", "be-tarask", "be"), ("als", "als", "als", "gsw")],
)
def test_wikis_whose_code_is_no_language_tag_go_through_to_a_card(tmp_path, workdir, database, code, host, tag):
    text = "Ann Roe wrote 12 odes in Leeds in 1921. She met Tom Boe in Paris in 1930."
    french = "Ann Roe écrit 12 odes à Leeds en 1921. Elle rencontre Tom Boe à Paris en 1930."
    own, other = [biography("en", 1, "Ann Roe", text)], [biography("fr", 2, "Anne Roe", french)]
    corpusbuild.extract([write_dump(tmp_path, database, own), write_dump(tmp_path, "fr", other)], workdir=workdir)
    assert [row["url"] for row in rows(workdir / f"pages/{code}")] == [f"https://{host}.wikipedia.org/wiki/Ann_Roe"]
    links = write(tmp_path / "frwiki-langlinks.sql", sql("langlinks", [(2, database.replace("_", "-"), "Ann Roe")]))
    corpusbuild.align(links=links, langs=f"{host}-fr", min_equivalence=0, keep="all", workdir=workdir)
    corpusbuild.export(format="huggingface", output=tmp_path / "out", workdir=workdir)
    assert f'language:\n- "{tag}"\n- "fr"\n' in (tmp_path / "out/README.md").read_text()
