import json
import logging
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, strategies as st
from scipy.stats import binomtest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.cleaning.corrections import read_corrections
from corpusbuild.cleaning.review import Precision, draw_sample
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import SAMPLES, rows, snapshot, write

EDIT = "She wrote <b>programs</b> long before any computer was built."


def texts(folder):
    return {(row["source_text"], row["target_text"]) for row in rows(folder)}


def decision(kind, source, target, **more):
    return {"decision": kind, "source": source, "target": target, **more}


def saved(path, *decisions, langs="fr-en", **more):
    return write(path, json.dumps({"langs": langs, "decisions": decisions, **more}, ensure_ascii=False, indent=1))


def lovelace(workdir):
    own = [row for row in rows(workdir / "alignments") if row["target_title"] == "Ada Lovelace"]
    return [(row["source_text"], row["target_text"]) for row in own]


def imported(tmp_path, workdir, **splits):
    files = [
        write(tmp_path / f"{split}.tsv", "doc\tfr\ten\n" + "".join(f"{split}\t{a}\t{b}\n" for a, b in pairs))
        for split, pairs in splits.items()
    ]
    corpusbuild.import_corpus(files, format="tsv", workdir=workdir)


def review_of(workdir, size, verdicts):
    corpus = Corpus.open(Workdir(workdir), None)
    review = draw_sample(corpus, read_corrections(None, corpus.direction), size).model_dump()
    for drawn, verdict in zip(review["sample"], verdicts, strict=False):
        drawn["is_right"] = verdict
    return review


def test_decisions_outlast_a_newer_dump_and_those_that_no_longer_match_are_listed(aligned, tmp_path):
    long, edited, rejected, rewritten, *_ = lovelace(aligned)
    file = saved(
        tmp_path / "fixes.json",
        decision("accept", *long),
        decision("edit", *edited, new_target=EDIT),
        decision("reject", *rejected),
        decision("reject", *rewritten, title="Ada"),
    )
    assert corpusbuild.clean(max_words=20, workdir=aligned).dropped["too long"]
    before = texts(aligned / "parallel")
    result = corpusbuild.clean(corrections=file, workdir=aligned)
    now = texts(aligned / "parallel")
    assert (now - before, before - now) == ({long, (edited[0], EDIT)}, {edited, rejected, rewritten})
    assert (result.dropped["rejected"], result.noted["passages edited"], result.warnings) == (2, 1, [])
    assert corpusbuild.clean(workdir=aligned).up_to_date

    # Another page id, sentences in other places, and one reworded.
    dump = (SAMPLES / "enwiki-sample.xml").read_text("utf-8").replace("<id>", "<id>7")
    dump = dump.replace("She described programs", "Many honour her today. She described programs")
    corpusbuild.extract(write(tmp_path / "enwiki.xml", dump.replace("hired tutors", "paid tutors")), workdir=aligned)
    *_, result = corpusbuild.align(workdir=aligned)
    now = texts(aligned / "parallel")
    assert {long, (edited[0], EDIT), (rewritten[0], rewritten[1].replace("hired", "paid"))} <= now
    assert rejected not in now and edited not in now
    assert "1 correction(s) match no passage" in result.warnings[0] and "reject 'Sa mère" in result.warnings[0]
    unmatched = json.loads((aligned / "corrections/fr-en/unmatched.json").read_text("utf-8"))
    assert unmatched["decisions"] == [decision("reject", *rewritten, title="Ada")]


def test_the_file_is_read_again_then_its_copy_serves_and_a_reset_sets_that_aside(aligned, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    first, second, *_ = (decision("reject", *own) for own in lovelace(aligned))
    original = snapshot(aligned / "parallel")
    corpusbuild.clean(corrections=saved(tmp_path / "fixes.json", first), workdir=aligned)
    file = saved(tmp_path / "fixes.json", first, second)
    assert corpusbuild.clean(workdir=aligned).dropped["rejected"] == 2
    assert f"--corrections {file}" in caplog.text and not (aligned / "replaced").exists()
    content = file.read_bytes()
    file.unlink()
    assert corpusbuild.clean(max_ratio=9, workdir=aligned).dropped["rejected"] == 2
    corpusbuild.clean(reset=True, workdir=aligned)
    assert snapshot(aligned / "parallel") == original and "2 correction(s) of the last run are" in caplog.text
    assert (aligned / "replaced/corrections/fr-en.1/corrections.json").read_bytes() == content


def test_a_recipe_takes_a_file_of_the_other_direction_however_it_was_saved(aligned, tmp_path):
    source, target = lovelace(aligned)[1]
    own = decision(" Edit", target, unicodedata.normalize("NFD", source.replace(" ", "  ")), new_source=f"{EDIT}\n")
    file = saved(tmp_path / "fixes.json", own, own, langs="EN-FR")
    write(file, "\ufeff" + file.read_text("utf-8").replace("\n", "\r\n"))
    corpusbuild.run(write(tmp_path / "recipe.yaml", "clean: {corrections: fixes.json}\n"), workdir=aligned)
    assert (source, EDIT) in texts(aligned / "parallel")


def test_no_decision_lets_in_a_leak_or_touches_splits_that_are_to_stay_whole(tmp_path, workdir):
    held_out, other = ("Elle aime la mer.", "She loves the sea."), ("Il part demain.", "He leaves tomorrow.")
    imported(tmp_path, workdir, train=[held_out, ("1", "2")], test=[held_out, other])
    decisions = decision("accept", *held_out), decision("accept", "1", "2"), decision("reject", *other)
    file = saved(tmp_path / "fixes.json", *decisions)
    result = corpusbuild.clean(corrections=file, keep="not-equivalent", workdir=workdir)
    assert texts(workdir / "parallel/fr-en/train") == {("1", "2")}
    assert result.dropped == {"one side is held out": 1, "rejected": 1}
    result = corpusbuild.clean(keep_held_out=True, workdir=workdir)
    assert texts(workdir / "parallel/fr-en/test") == {held_out, other}
    assert result.noted["corrections that match no passage"] == 1


@pytest.mark.parametrize(
    ("decisions", "more", "message"),
    [
        ([decision("keep", "a", "b")], {}, "decisions.0.decision is wrong"),
        ([decision("edit", "a", "b")], {}, "an edit needs new_source or new_target"),
        ([decision("accept", "a", "b", new_source="c")], {}, "other decisions take neither"),
        ([decision("edit", "a", "b", new_source=" ")], {}, "new_source is wrong .it is blank"),
        ([decision("edit", "a", "b", new_source="a\0")], {}, "control character"),
        ([decision("edit", "a", "b", new_source="c", new_traget="d")], {}, "new_traget is wrong"),
        ([decision("accept", "a", "b"), decision("reject", "a ", "b")], {}, "two decisions differ on the passage 'a'"),
        ([], {"langs": "de-en"}, "corrections for 'de-en', and this corpus is fr-en"),
        ([], {"format_version": 3}, "Upgrade corpusbuild"),
    ],
)
def test_a_faulty_file_is_named_and_changes_nothing(aligned, tmp_path, decisions, more, message):
    before = snapshot(aligned)
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.clean(corrections=saved(tmp_path / "fixes.json", *decisions, **more), workdir=aligned)
    assert snapshot(aligned) == before


def test_precision_is_that_of_a_finished_review_and_says_when_the_corpus_has_changed(aligned, tmp_path):
    review = review_of(aligned, 10, [True] * 9 + [False])
    size = len(rows(aligned / "parallel"))
    figure = f"90.0% (95% confidence interval 55.4% to 99.8%): 9 of 10 passages, drawn at random from all {size}"

    def precision(*decisions, **options):
        file = saved(tmp_path / "fixes.json", *decisions, review=review)
        stated = corpusbuild.clean(corrections=file, workdir=aligned, **options).details["precision"]
        corpusbuild.export(format="jsonl", output=tmp_path / "out", workdir=aligned)
        assert stated in (tmp_path / "out/README.md").read_text("utf-8")
        return stated

    assert precision() == f"{figure}, were judged right."
    picked = [decision("reject", *own) for own in lovelace(aligned)]
    assert precision(*picked).startswith(f"{figure}, were judged right. Corrections have changed the corpus since")
    assert precision(max_words=20).startswith("Out of date")
    assert precision(max_words=151) == f"{figure}, were judged right."


def test_files_are_merged_by_each_decisions_time(aligned, tmp_path):
    one, two, three, *_ = lovelace(aligned)

    def rejected(name, *decisions, reset=False, **more):
        corpusbuild.clean(corrections=saved(tmp_path / name, *decisions, **more), reset=reset, workdir=aligned)
        assert corpusbuild.clean(workdir=aligned).up_to_date
        return {one, two, three} - texts(aligned / "parallel")

    early = decision("reject", *one, time=1), decision("reject", *two, time=1)
    assert rejected("a.json", *early, time=2) == {one, two}
    assert rejected("b.json", decision("undo", *one, time=3), decision("reject", *three, time=3), time=4) == {
        two,
        three,
    }
    assert rejected("older tab.json", *early, time=5) == {two, three}
    assert rejected("program.json", decision("reject", *one)) == {one, two, three}
    assert rejected("program.json") == {two, three}
    assert rejected("a.json", *early, time=2, reset=True) == {one, two}


def test_an_import_that_is_reviewed_and_then_only_corrected_keeps_its_precision(tmp_path, workdir):
    imported(tmp_path, workdir, train=[("un", "one"), ("deux", "six"), ("1", "2")])
    file = saved(tmp_path / "fixes.json", decision("reject", "deux", "six"), review=review_of(workdir, 1, [True]))
    result = corpusbuild.clean(corrections=file, keep="all", workdir=workdir)
    assert "Corrections have changed" in result.details["precision"]
    assert "Out of date" in corpusbuild.clean(keep="not-equivalent", workdir=workdir).details["precision"]


def test_every_passage_has_the_same_chance_of_being_drawn(tmp_path, workdir):
    imported(tmp_path, workdir, train=[("a", "a")] * 6 + [("b", "b")] * 2, test=[("c", "c")] * 2)
    corpus, drawn = Corpus.open(Workdir(workdir), None), Counter()
    for number in range(200):
        corpus.manifest.files["parallel/other"] = str(number)
        drawn.update(own.source for own in draw_sample(corpus, read_corrections(None, corpus.direction), 2).sample)
    assert [drawn[text] / 400 for text in "abc"] == pytest.approx([0.6, 0.2, 0.2], abs=0.06)


@given(st.integers(0, 300), st.integers(0, 300), st.booleans())
def test_the_interval_is_the_exact_binomial_one(right, wrong, is_right):
    right, judged = right + is_right, right + wrong + 1
    assert Precision(right, judged).interval == pytest.approx(tuple(binomtest(right, judged).proportion_ci()), abs=1e-9)
