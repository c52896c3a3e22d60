import bz2
import gzip
import json

import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.wiki import entities
from corpusbuild.wiki.entities import Part, Sitelink
from tests.helpers import page, rows, write, write_dump

TITLES = st.text(st.sampled_from('aé"\\{}:, ') | st.sampled_from("sitelnk"), min_size=1) | st.just('"sitelinks":{}')
ITEMS = st.lists(
    st.tuples(st.booleans(), st.dictionaries(st.sampled_from(["frwiki", "enwiki", "enwikiquote"]), TITLES))
)


def item(number, is_human, titles):
    """As the dumps write it."""
    claims = {
        name: [{"mainsnak": {"datavalue": {"value": {"id": value}}}}]
        for name, value in (("P31", "Q5" if is_human else "Q571"), ("P21", "Q6581072"))
    }
    links = {site: {"site": site, "title": title} for site, title in titles.items()}
    entity = {"type": "item", "id": f"Q{number}", "claims": claims, "sitelinks": links, "lastrevid": 1}
    return json.dumps(entity, separators=(",", ":"))


def dump_of(items):
    return "[\n" + ",\n".join(item(number, *own) for number, own in enumerate(items)) + "\n]\n"


@settings(max_examples=40)
@given(ITEMS, st.integers(1, 900), st.sampled_from(["\n", "\r\n"]))
def test_parts_of_any_size_give_each_sitelink_once(tmp_path_factory, items, length, line_end):
    path = write(tmp_path_factory.mktemp("dump") / "all.json", dump_of(items).replace("\n", line_end).encode())
    parts = [Part(path, start, start + length) for start in range(0, path.stat().st_size, length)]
    assert [link for part in parts for links in part.sitelinks() for link in links] == [
        Sitelink(number, site, title, is_human, ["Q6581072"] * is_human)
        for number, (is_human, titles) in enumerate(items)
        for site, title in titles.items()
        if site != "enwikiquote"
    ]


def test_a_bz2_dump_is_read_in_parts_and_a_gz_dump_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(entities, "LARGEST_STRETCH", 3000)
    text = dump_of([(n % 3 == 0, {"frwiki": f"Page {n}"}) for n in range(3000)]).encode()
    for path, is_cut in (
        (write(tmp_path / "a.json.bz2", bz2.compress(text, 1)), True),
        (write(tmp_path / "a.json.gz", gzip.compress(text)), False),
    ):
        parts = entities.parts_of(path)
        assert (len(parts) > 1) == is_cut
        assert [link.item for part in parts for links in part.sitelinks() for link in links] == list(range(3000))


@pytest.mark.parametrize(
    ("name", "compress"), [("a.json", bytes), ("a.json.gz", gzip.compress), ("a.json.bz2", bz2.compress)]
)
def test_a_dump_that_is_cut_short_is_refused(tmp_path, name, compress):
    path = write(tmp_path / name, compress(dump_of([(False, {"frwiki": "Page"})] * 50).encode())[:-40])
    with pytest.raises(CorpusbuildError, match=r"cut short|Truncated|no Wikidata entity"):
        [list(part.sitelinks()) for part in entities.parts_of(path)]


def test_the_dump_is_read_once_and_its_table_serves_another_work_directory(tmp_path, monkeypatch):
    readings = []
    read = Part.sitelinks
    monkeypatch.setattr(Part, "sitelinks", lambda part: readings.append(part) or read(part))
    dumps = [
        write_dump(tmp_path, code, [page(1, f"Ann {code}", "Sang."), page(2, "Book", "Sold.")]) for code in ("fr", "en")
    ]
    titles = [(True, {"frwiki": "Ann fr", "enwiki": "Ann en"}), (False, {"frwiki": "Book", "enwiki": "Book"})]
    wikidata = write(tmp_path / "all.json", dump_of(titles))
    for workdir in (tmp_path / "first", tmp_path / "second"):
        corpusbuild.extract(dumps, wikidata=wikidata, workers=1, workdir=workdir)
        corpusbuild.pair(links=wikidata, workdir=workdir)
        assert [(row["source_title"], row["target_title"], row["gender"]) for row in rows(workdir / "pairs")] == [
            ("Ann fr", "Ann en", "female")
        ]
        (wikidata,) = (tmp_path / "first/cache").glob("wikidata-*.parquet")
    assert len(readings) == 1
