import re
import shutil

import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.alignment.equivalence.rating import RatingAligner
from corpusbuild.workspace.changes import count_changes
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import write_rows
from tests.alignment.samples import ENGLISH, FRENCH
from tests.helpers import SAMPLES, passage, rows, write, write_newer_sample

LEXICON = "dictionaries/fr-en/lexicon.npz"


@pytest.fixture
def newer(aligned, tmp_path):
    corpusbuild.extract(write_newer_sample(tmp_path), workers=1, workdir=aligned)
    return aligned


@pytest.fixture
def realigned(monkeypatch):
    """The documents that reach the aligner."""
    names, call = [], RatingAligner.__call__

    def watched(self, pairs, tally):
        names.extend(pair.name for pair in pairs)
        return call(self, pairs, tally)

    monkeypatch.setattr(RatingAligner, "__call__", watched)
    return names


def test_only_the_changed_pair_is_aligned_and_status_keeps_the_counts(newer, tmp_path, realigned, cli):
    before, splits = rows(newer / "parallel"), rows(newer / "splits")
    lost = sum(row["target_title"] == "Marie Curie" for row in before)
    _, scored, cleaned = corpusbuild.align(workers=1, workdir=newer)
    assert realigned == list({row["document_id"] for row in before if "Copernicus" in row["target_title"]})
    assert scored.noted["unchanged pairs, not aligned again"] == 28
    assert cleaned.details["changes"] == {"added": 0, "changed": 1, "removed": lost}
    assert rows(newer / "splits") == splits
    assert all(result.up_to_date for result in corpusbuild.align(workdir=newer))
    corpusbuild.clean(min_score=0.9, workdir=newer)
    assert f"0 passages added, 1 changed, {lost} removed" in cli("status")[1]


def test_relearning_gives_what_a_first_run_gives(newer, tmp_path, realigned):
    fresh, lexicon = shutil.copytree(newer, tmp_path / "fresh"), (newer / LEXICON).read_bytes()
    (fresh / "manifests/alignments/fr-en.json").unlink()
    corpusbuild.align(workers=1, workdir=newer)
    realigned.clear()
    corpusbuild.align(relearn=True, workers=1, workdir=newer)
    assert len(realigned) == 29
    corpusbuild.align(workers=1, workdir=fresh)
    assert rows(newer / "alignments") == rows(fresh / "alignments")
    assert lexicon != (newer / LEXICON).read_bytes() == (fresh / LEXICON).read_bytes()


def test_a_stored_lexicon_aligns_as_the_learned_one_did(aligned, tmp_path):
    expected, lexicon = rows(aligned / "alignments"), shutil.copy(aligned / LEXICON, tmp_path)
    (aligned / "manifests/alignments/fr-en.json").unlink()
    corpusbuild.align(lexicon=lexicon, workers=1, workdir=aligned)
    assert rows(aligned / "alignments") == expected
    with pytest.raises(CorpusbuildError, match="aligned as fr-en"):
        corpusbuild.align(lexicon=lexicon, langs="en-fr", workers=1, workdir=aligned)
    with pytest.raises(CorpusbuildError, match="no whole lexicon"):
        corpusbuild.align(lexicon=write(tmp_path / "a.npz", "père\tfather"), langs="fr-en", workers=1, workdir=aligned)


def test_a_damaged_shard_is_not_taken_over(newer, realigned):
    held = {row["document_id"] for row in rows(newer / "shares")[:16] if row["target_title"] != "Marie Curie"}
    write(newer / "alignments/fr-en/00000.parquet", "")
    corpusbuild.align(workers=1, workdir=newer)
    assert set(realigned) == held


def test_a_test_article_stays_one_under_a_new_page_id(aligned, tmp_path):
    tested, text = rows(aligned / "parallel/fr-en/test"), (SAMPLES / "enwiki-sample.xml").read_text("utf-8")
    renumbered = write(tmp_path / "en.xml", re.sub(r"(</ns>\s*<id>)", r"\g<1>7", text))
    corpusbuild.extract(renumbered, workers=1, workdir=aligned)
    corpusbuild.align(workers=1, workdir=aligned)
    now = rows(aligned / "parallel/fr-en/test")
    assert {row["target_title"] for row in now} == {row["target_title"] for row in tested}
    assert now[0]["document_id"] != tested[0]["document_id"]


def changes(folder, earlier, later):
    for name, pairs in (("earlier", earlier), ("later", later)):
        write_rows(folder / name, Passage, [passage(*texts, document_id="a") for texts in pairs])
    return count_changes([folder / "earlier"], [folder / "later"], folder)


def test_a_revised_passage_is_changed_and_a_moved_one_is_not(tmp_path):
    earlier = list(zip(FRENCH[:3], ENGLISH, strict=False))
    revised = tuple(text.replace("1924", "1925") for text in earlier[2])
    later = [revised, earlier[0], (FRENCH[4], ENGLISH[5]), (FRENCH[5], ENGLISH[6])]
    assert changes(tmp_path, earlier, later) == {"added": 2, "changed": 1, "removed": 1}


@settings(max_examples=15)
@given(*[st.lists(st.tuples(st.text("ab", min_size=1), st.sampled_from("xy")), max_size=6)] * 2)
def test_the_counts_add_up(tmp_path_factory, earlier, later):
    counts = changes(tmp_path_factory.mktemp("changes"), earlier, later)
    assert counts["added"] - counts["removed"] == len(later) - len(earlier)
    assert any(counts.values()) == (sorted(earlier) != sorted(later))
