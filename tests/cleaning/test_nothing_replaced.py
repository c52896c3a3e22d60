"""What a person made, or brought, outlasts later commands."""

import json
import shutil

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from tests.cleaning.test_corrections import EDIT, decision, imported, lovelace, review_of, saved, texts
from tests.helpers import rows, snapshot, write

PAIRS = [("Elle aime la mer.", "She loves the sea."), ("Il part demain.", "He leaves tomorrow.")]


def set_aside(workdir):
    return [
        json.loads(path.read_text("utf-8")) for path in sorted(workdir.glob("replaced/corrections/*/corrections.json"))
    ]


def test_imported_held_out_splits_are_filtered_only_when_that_is_asked_for(tmp_path, workdir):
    faulty = [("1", "2"), PAIRS[1], PAIRS[1]]
    imported(tmp_path, workdir, train=[PAIRS[0], ("3", "4")], dev=faulty, test=faulty)

    def sizes(**options):
        result = corpusbuild.clean(keep="not-equivalent", **options, workdir=workdir)
        return [result.kept[f"{split} passages"] for split in ("train", "validation", "test")], bool(result.warnings)

    assert sizes() == ([1, 3, 3], False)
    assert sizes(keep_held_out=False) == sizes() == ([1, 1, 1], True)
    assert sizes(reset=True) == ([1, 3, 3], False)


def test_replacing_an_import_sets_its_corrections_aside(tmp_path, workdir):
    imported(tmp_path, workdir, train=PAIRS)
    file = saved(tmp_path / "fixes.json", decision("edit", *PAIRS[0], new_target=EDIT))
    corpusbuild.clean(corrections=file, keep="all", workdir=workdir)
    file.unlink()
    corpusbuild.import_corpus(tmp_path / "train.tsv", format="tsv", replace=True, workdir=workdir)
    assert [own["decisions"][0]["new_target"] for own in set_aside(workdir)] == [EDIT]


@pytest.mark.parametrize(
    "later", [{"kind": "accept"}, {"kind": "reject"}, {"kind": "edit", "new_target": "Other."}], ids=str
)
def test_an_edit_that_a_later_file_overrules_is_set_aside(aligned, tmp_path, later):
    source, target = lovelace(aligned)[1]
    corpusbuild.clean(
        corrections=saved(tmp_path / "a.json", decision("edit", source, target, new_target=EDIT)), workdir=aligned
    )
    saved(tmp_path / "a.json", decision(source=source, target=target, **later))
    corpusbuild.clean(workdir=aligned)
    assert [own["decisions"][0]["new_target"] for own in set_aside(aligned)] == [EDIT]


def test_verdicts_that_a_later_file_lacks_are_set_aside(aligned, tmp_path):
    for verdicts, copies in (([True], 0), ([True, False], 0), ([True], 1)):
        corpusbuild.clean(
            corrections=saved(tmp_path / "a.json", review=review_of(aligned, 5, verdicts)), workdir=aligned
        )
        assert len(set_aside(aligned)) == copies


@pytest.mark.parametrize("name", ["fixes.json", "corrections/fr-en/corrections.json"])
def test_a_copied_work_directory_has_its_own_corrections(aligned, tmp_path, name):
    first, second, third, *_ = (decision("reject", *own) for own in lovelace(aligned))
    corpusbuild.clean(corrections=saved(aligned / "fixes.json", first), workdir=aligned)
    if name != "fixes.json":
        (aligned / "fixes.json").unlink()
        corpusbuild.clean(workdir=aligned)
    copy = shutil.copytree(aligned, tmp_path / "copy")
    saved(aligned / name, first, second, third)
    assert corpusbuild.clean(max_ratio=9, workdir=copy).dropped["rejected"] == 1
    saved(copy / name, first, second)
    assert corpusbuild.clean(workdir=copy).dropped["rejected"] == 2


def test_another_file_of_the_same_name_replaces_no_import(tmp_path, workdir):
    imported(tmp_path / "a", workdir, train=PAIRS[:1])
    before = snapshot(workdir)
    with pytest.raises(UsageError, match=r"a/train.tsv is already imported.*rename it.*--replace"):
        imported(tmp_path / "b", workdir, train=PAIRS[1:])
    assert snapshot(workdir) == before
    imported(tmp_path / "moved", workdir, train=PAIRS[:1])
    imported(tmp_path / "moved", workdir, train=PAIRS)
    assert texts(workdir / "parallel") == set(PAIRS)


def test_aligning_the_other_way_round_keeps_the_pairs_one_corpus(aligned, tmp_path):
    corpusbuild.clean(
        corrections=saved(tmp_path / "a.json", decision("reject", *lovelace(aligned)[0])), workdir=aligned
    )
    results = corpusbuild.align(langs="en-fr", workdir=aligned)
    assert [(own.stage, own.up_to_date) for own in results] == [
        (f"{kind}/fr-en", True) for kind in ("pairs", "alignments", "parallel")
    ]
    with pytest.raises(UsageError, match="aligned as fr-en"):
        corpusbuild.align(langs="en-fr", dictionary=write(tmp_path / "words.tsv", "sea\tmer\n"), workdir=aligned)
    with pytest.raises(CorpusbuildError, match="holds an aligned fr-en corpus"):
        corpusbuild.import_corpus(
            write(tmp_path / "train.tsv", "en\tfr\nsea\tmer\n"), format="tsv", langs="en-fr", workdir=aligned
        )


@pytest.mark.parametrize("header", ["en\tfr\ten_title", "source\ttarget\tsource_title"])
def test_an_import_the_other_way_round_joins_the_pairs_one_corpus(tmp_path, workdir, header):
    imported(tmp_path, workdir, train=PAIRS[:1])
    file = write(tmp_path / "test.tsv", f"{header}\n{PAIRS[1][1]}\t{PAIRS[1][0]}\tTom\n")
    assert corpusbuild.import_corpus(file, format="tsv", langs="en-fr", workdir=workdir).stage == "parallel/fr-en"
    (row,) = rows(workdir / "parallel/fr-en/test")
    assert (row["source_text"], row["target_text"], row["target_title"]) == (*PAIRS[1], "Tom")
    exported = corpusbuild.export(format="jsonl", output=tmp_path / "out", workdir=workdir)
    assert (exported.kept["train passages"], exported.kept["test passages"]) == (1, 1)


def test_pinned_documents_stay_where_they_are_until_a_reset(aligned, tmp_path):
    def tested():
        return {row["document_id"] for row in rows(aligned / "parallel/fr-en/test")}

    corpusbuild.clean(test_size=30, seed=3, workdir=aligned)
    drawn = tested()
    first, second = sorted({row["document_id"] for row in rows(aligned / "parallel/fr-en/train")})[:2]
    corpusbuild.clean(test_size=2000, splits=write(tmp_path / "a.tsv", f"{first}\ttest\n"), workdir=aligned)
    corpusbuild.clean(splits=write(tmp_path / "a.tsv", f"{second}\ttest\n"), workdir=aligned)
    (tmp_path / "a.tsv").unlink()
    assert corpusbuild.clean(workdir=aligned).up_to_date
    for run, options in ((corpusbuild.clean, {"test_size": 30}), (corpusbuild.align, {"seed": 4})):
        run(**options, workdir=aligned)
        assert {first, second} <= tested()
    corpusbuild.clean(reset=True, test_size=30, seed=3, workdir=aligned)
    assert tested() == drawn
