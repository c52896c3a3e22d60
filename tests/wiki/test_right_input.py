"""Of several records, dumps, link tables and rule files, the right ones count."""

import gzip
import os
import shutil

import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.wiki.rendered import enterprise
from tests.helpers import SAMPLES, biography, page, rows, snapshot, write, write_dump
from tests.wiki.test_rendered import ndjson, record

LINKS = (SAMPLES / "frwiki-sample-langlinks.sql").read_bytes()


def people(numbers):
    return [biography("en", number, f"Person {number}") for number in numbers]


def extract(dumps, workdir, **options):
    return corpusbuild.extract(dumps, workers=1, workdir=workdir, **options)[0]


def version(number, revision, kind):
    own = record(number, f"P{number} r{revision}", f"<p>{number} r{revision}.</p>", is_person=kind != "other")
    own["version"] = {"identifier": revision}
    if kind == "deleted":
        del own["article_body"]
        own["event"] = {"type": "delete"}
    if kind in ("hidden", "comment hidden"):
        own["visibility"] = {"text": kind != "hidden", "editor": True, "comment": False}
    return own


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            st.integers(1, 3),
            st.integers(1, 3),
            st.sampled_from(["person", "other", "deleted", "hidden", "comment hidden"]),
        ),
        min_size=1,
        max_size=8,
    )
)
def test_a_pages_highest_revision_counts_unless_that_is_deleted_or_hidden(tmp_path_factory, records):
    folder, expected = tmp_path_factory.mktemp("versions"), {}
    for number in {number for number, _, _ in records}:
        latest = max(revision for own, revision, _ in records if own == number)
        kinds = [kind for own, revision, kind in records if (own, revision) == (number, latest)]
        if not {"deleted", "hidden"} & set(kinds):
            expected[f"P{number} r{latest}"] = kinds[0] != "other"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enterprise, "PART_BYTES", 600)
        result = extract(write(folder / "enwiki.ndjson", ndjson(version(*own) for own in records)), folder / "corpus")
    assert sorted(row["title"] for row in rows(folder / "corpus/titles")) == sorted(expected)
    assert sorted(row["title"] for row in rows(folder / "corpus/pages")) == sorted(filter(expected.get, expected))
    assert result.kept.get("articles", 0) + sum(result.dropped.values()) == len(records)


def test_a_deletion_without_a_revision_counts_whatever_the_others_have(tmp_path, workdir):
    records = [version(1, 5, "deleted") | {"version": None}, version(1, 5, "person"), version(2, 1, "person")]
    result = extract(write(tmp_path / "enwiki.ndjson", ndjson(records)), workdir)
    assert (result.kept["articles"], result.dropped) == (1, {"deleted page": 1, "earlier record of a page": 1})


def test_of_xml_dumps_that_overlap_the_later_revision_counts(tmp_path, workdir):
    later = biography("en", 1, "Ada", "New.").replace("<id>9001<", "<id>9500<")
    dumps = [
        write_dump(tmp_path, "en", [own], f"{at}.xml")
        for at, own in enumerate([biography("en", 1, "Ada", "Old."), later])
    ]
    assert extract(dumps, workdir).dropped == {"repeated page id": 1}
    assert [row["text"] for row in rows(workdir / "sentences")] == ["New."]


def test_another_part_of_a_wiki_replaces_the_first_only_when_asked(tmp_path, workdir):
    first, second = (write_dump(tmp_path, "en", people(own), f"part{own[0]}.xml") for own in (range(1, 3), range(3, 9)))
    extract(first, workdir)
    before = snapshot(workdir)
    with pytest.raises(
        CorpusbuildError, match=r"2 of the 2 articles .* from .*part1.xml are not in part3.xml.*--replace"
    ):
        extract(second, workdir)
    assert snapshot(workdir) == before
    assert extract([first, second], workdir).kept["articles"] == 8
    with pytest.raises(CorpusbuildError, match="2 of the 2 articles"):
        extract(second, workdir)
    assert extract(second, workdir, replace=True).kept["articles"] == 6


def test_a_newer_dump_updates_though_pages_have_moved_or_gone(tmp_path, workdir):
    extract(write_dump(tmp_path, "en", people(range(1, 6)), "old.xml"), workdir)
    moved = [
        own
        for at in (1, 2, 3)
        for own in (biography("en", at, f"Moved {at}"), page(90 + at, f"Person {at}", "", redirect=f"Moved {at}"))
    ]
    assert extract(write_dump(tmp_path, "en", [*moved, *people([4, 6])], "new.xml"), workdir).kept["articles"] == 5


def test_the_link_table_beside_the_dumps_is_used_unless_others_or_none_are_named(tmp_path, workdir):
    def linked(**options):
        return corpusbuild.pair(**options, workdir=workdir).noted.get("by langlinks", 0)

    dumps = [
        shutil.copy(SAMPLES / f"{code}wiki-sample.xml", tmp_path / f"{code}wiki-20260101-pages-articles.xml")
        for code in ("fr", "en")
    ]
    corpusbuild.extract(dumps, workers=1, workdir=workdir)
    assert linked() == 0
    write(tmp_path / "frwiki-20260101-langlinks.sql.gz", gzip.compress(LINKS))
    write(tmp_path / "frwiki-20260201-langlinks.sql.gz", "of another date")
    write(tmp_path / "dewiki-20260101-langlinks.sql.gz", "of another wiki")
    assert linked() == linked() > 20
    assert linked(links=write(tmp_path / "own.tsv", "Marie Curie\tMarie Curie\n")) == linked() == 0
    assert linked(links=[]) == linked() == 0


@pytest.mark.parametrize(
    ("name", "text"), [("French", "Un X."), ("fra", "Un X."), ("FR", "Un X."), ("français", "Un X."), ("German", "Un.")]
)
def test_a_rule_file_may_name_its_language_in_any_way(tmp_path, workdir, name, text):
    rules = write(tmp_path / "rules.yaml", f"language: {name}\ntemplates: {{own: X}}\n")
    extract(write_dump(tmp_path, "fr", [biography("fr", 1, "Ada", "Un {{own}}.")]), workdir, rules=rules)
    assert [row["text"] for row in rows(workdir / "sentences")] == [text]
    with pytest.raises(UsageError, match="'Frensh' is not a language"):
        extract(tmp_path / "frwiki.xml", workdir, rules=write(rules, "language: Frensh\ntemplates: {own: X}\n"))


@pytest.mark.parametrize("place", ["workdir", "dump", "current folder", "inside a folder"])
def test_a_name_that_is_not_utf8_gets_one_line(tmp_path, monkeypatch, place):
    try:
        (folder := tmp_path / "data" / os.fsdecode(b"caf\xe9")).mkdir(parents=True)
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    dump = write_dump(folder if place == "dump" else tmp_path, "en", people([1]))
    monkeypatch.chdir(folder if place == "current folder" else tmp_path)
    with pytest.raises(UsageError, match=r"caf\ufffd.*' is not UTF-8"):
        if place == "inside a folder":
            write(folder / "train.jsonl", '{"fr": "un", "en": "one"}\n')
            corpusbuild.import_corpus(folder.parent, format="huggingface")
        else:
            extract(dump, folder if place == "workdir" else "corpus")
