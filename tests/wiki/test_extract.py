import bz2
import gzip
import lzma

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.wiki import stretches
from tests.helpers import biography, dump_text, page, rows, snapshot, write, write_dump

PEOPLE = [biography("en", number, f"Person {number}", f"Person {number} lived. Café.") for number in range(1, 21)]
XML = dump_text("en", PEOPLE)


def extract(dumps, workdir, **options):
    (result,) = corpusbuild.extract(dumps, workdir=workdir, **options)
    return result


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml.bz2", bz2.compress(XML.encode())),
        ("multistream.xml.bz2", bz2.compress(XML[:900].encode()) + bz2.compress(XML[900:].encode())),
        ("a.XML.GZ", gzip.compress(XML.encode())),
        ("a.xml.xz", lzma.compress(XML.encode())),
        ("utf16.xml", XML.encode("utf-16")),
        ("windows.xml", XML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("old-schema.xml", XML.replace("0.11", "0.3").replace("<ns>0</ns>", "").encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_form_of_a_dump_gives_the_same_rows(tmp_path, name, content):
    extract(write(tmp_path / "plain.xml", XML), tmp_path / "plain")
    result = extract(write(tmp_path / name, content), tmp_path / "other")
    assert result.complete
    assert result.kept == {"articles": 20, "sentences": 40}
    assert rows(tmp_path / "other/sentences") == rows(tmp_path / "plain/sentences")


def test_every_page_is_kept_or_counted(tmp_path, workdir):
    pages = [
        biography("en", 1, "Ann Roe (poet)"),
        biography("en", 1, "Ann Roe (poet)"),
        page(2, "Leeds", "A city."),
        page(3, "Roe", "#REDIRECT [[Ann Roe (poet)]]", redirect="Ann Roe (poet)"),
        page(4, "Talk:Roe", "Hello.", namespace=1),
        page(5, "Template:X", "x", namespace=10),
        page(6, "Blank", ""),
        biography("en", 7, "Deep", "{{a|" * 200),
        biography("en", 8, "Mute", "{{Infobox person}}"),
    ]
    result = extract(write_dump(tmp_path, "en", pages), workdir)
    reasons = ["repeated page id", "not a biography", "redirect", "talk page", "not an article"]
    assert result.dropped == dict.fromkeys(
        [*reasons, "empty or deleted text", "page nested too deeply", "article without prose"], 1
    )
    assert rows(workdir / "pages") == [
        {
            "page_id": 1,
            "revision_id": 9001,
            "title": "Ann Roe (poet)",
            "url": "https://en.wikipedia.org/wiki/Ann_Roe_(poet)",
            "categories": ["1900 births"],
            "biography_reason": "category: 1900 births",
            "birth_year": 1900,
            "death_year": None,
            "wikidata_id": None,
            "gender": None,
            "gender_evidence": None,
        }
    ]


@pytest.mark.parametrize("years", [(2001, 2002, 2003), (2003, 2001, 2002)])
def test_a_history_dump_gives_the_latest_revision(tmp_path, workdir, years):
    revisions = "".join(
        f"<revision><id>{y}</id><timestamp>{y}</timestamp><text>In {y}.</text></revision>" for y in years
    )
    extract(
        write_dump(tmp_path, "en", [f"<page><title>A</title><id>1</id>{revisions}</page>"]), workdir, all_articles=True
    )
    assert [row["text"] for row in rows(workdir / "sentences")] == ["In 2003."]


@pytest.mark.parametrize("compress", [False, True])
def test_a_cut_dump_keeps_whole_pages_and_is_not_complete(tmp_path, workdir, compress):
    cut = XML.index("Person 11 lived")
    content = bz2.compress(XML[:cut].encode()) + bz2.compress(XML[cut:].encode())[:50] if compress else XML[:cut]
    result = extract(write(tmp_path / ("a.xml.bz2" if compress else "a.xml"), content), workdir)
    assert (result.kept["articles"], result.complete) == (10, False)
    assert "cut short" in result.warnings[0]
    assert corpusbuild.status(workdir=workdir).stages[0].state == "partial"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "plain text", "not a Wikipedia dump"),
        ("a.xml", "", "not a Wikipedia dump"),
        ("a.xml", "<html><body/></html>", "not a Wikipedia dump"),
        ("a.xml.bz2", XML, "not a Wikipedia dump"),
        ("a.xml.gz", XML, "not a Wikipedia dump"),
        ("a.xml.xz", XML, "not a Wikipedia dump"),
        ("a.xml", '<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + XML, "DOCTYPE"),
        ("a.xml", XML.replace("</title>", "</wrong>", 1), "damaged|not a Wikipedia dump"),
        ("a.xml", dump_text("en", PEOPLE * 100 + ["<page></wrong>"]), "damaged"),
        ("a.xml", dump_text("en", [page(1, "Leeds", "A city.")]), "No biographies.*earlier extraction stays"),
    ],
    ids=range(10),
)
def test_a_bad_dump_leaves_earlier_results_untouched(tmp_path, workdir, name, content, message):
    extract(write(tmp_path / "good.xml", XML), workdir)
    before = snapshot(workdir)
    with pytest.raises(CorpusbuildError, match=message):
        extract(write(tmp_path / name, content), workdir)
    assert snapshot(workdir) == before


def test_the_language_comes_from_the_dump_its_name_or_the_option(tmp_path, workdir):
    anonymous = f"<mediawiki>{PEOPLE[0]}</mediawiki>"
    with pytest.raises(CorpusbuildError, match="--lang"):
        extract(write(tmp_path / "a.xml", anonymous), workdir)
    assert extract(tmp_path / "a.xml", workdir, lang="FR").stage == "extract/fr"
    assert extract(write(tmp_path / "dewiki-1.xml", anonymous), workdir).stage == "extract/de"


def test_an_unknown_language_works_with_a_warning(tmp_path, workdir):
    result = extract(write_dump(tmp_path, "es", [page(1, "Ana", "Pintó.\n== Biografía ==\nNació.")]), workdir)
    assert result.kept["sentences"] == 2
    assert "Generic rules" in result.warnings[0]


def test_output_is_the_same_for_any_number_of_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(stretches, "SMALLEST_STRETCH", 500)
    dump = write(tmp_path / "a.xml", XML)
    for workers in (1, 2):
        extract(dump, tmp_path / str(workers), workers=workers)
    assert len(list((tmp_path / "1/sentences/en").iterdir())) > 3
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "2")


def test_another_part_leaves_the_first_parts_shards_alone(tmp_path, workdir):
    parts = [
        write_dump(tmp_path, "en", PEOPLE[:10], "part2.xml"),
        write_dump(tmp_path, "en", PEOPLE[10:], "part10.xml"),
    ]
    extract(parts[0], workdir)
    (shard,) = (workdir / "sentences/en").iterdir()
    written = shard.stat().st_mtime_ns
    assert extract(parts[::-1], workdir).kept["articles"] == 20
    assert shard.stat().st_mtime_ns == written
    assert [row["page_id"] for row in rows(workdir / "pages")] == list(range(1, 21))
    assert extract(parts, workdir).up_to_date
