import shutil

import pytest

from corpusbuild import CorpusbuildError
from corpusbuild.alignment.beads import DocumentPair
from corpusbuild.alignment.evidence.dictionary import Entry
from tests.alignment.samples import ENGLISH, FRENCH, LINKS, UNRELATED, beads_of, lines, pair_of

needs_hunalign = pytest.mark.skipif(not shutil.which("hunalign"), reason="hunalign is not on PATH")


def found(pair, **options):
    return [(bead.source, bead.target) for bead in beads_of(pair, "hunalign", **options)]


def test_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CorpusbuildError, match=r"github\.com/danielvarga/hunalign"):
        found(pair_of(FRENCH, ENGLISH))


def test_blank_lines_and_the_phantom_sentence_shift_nothing(hunalign_stand_in):
    assert found(pair_of(["Un.", " ", "<p>"], ["One.", "Two.", "Three."])) == [((n,), (n,)) for n in range(3)]


def test_the_dictionary_is_written_target_first(hunalign_stand_in):
    found(pair_of(FRENCH, ENGLISH), dictionary=[Entry("Née", "born")])
    assert hunalign_stand_in.with_name("seen").read_text(encoding="utf-8") == "-utf -realign -batch\nborn @ née\n"


def test_chinese_is_measured_in_bytes(hunalign_stand_in):
    found(
        pair_of(["他在巴黎出生并长大成人。"], ["He was born in the city of Paris and grew up there."]),
        langs=("zh", "en"),
    )
    assert "-onebyteencoding" in hunalign_stand_in.with_name("seen").read_text(encoding="utf-8")


@pytest.mark.parametrize("size", [(3, 24), (40, 1), (1, 4), (2, 9)])
def test_very_unequal_sizes_still_get_an_answer(hunalign_stand_in, size):
    assert len(found(pair_of(["Un."] * size[0], ["One."] * size[1]))) == min(size)


def test_a_long_pair_is_cut_where_both_sides_are_level(hunalign_stand_in, monkeypatch):
    monkeypatch.setattr("corpusbuild.alignment.aligners.hunalign._LONGEST", 4)
    assert found(pair_of(FRENCH, ENGLISH))[-2:] == LINKS[-2:]


def test_an_empty_side_never_reaches_it(hunalign_stand_in):
    assert found(pair_of(FRENCH, [])) == []
    assert not hunalign_stand_in.with_name("seen").exists()


def test_its_failure_is_reported(hunalign_stand_in):
    hunalign_stand_in.write_text("#!/bin/sh\necho Out of memory >&2\nexit 3\n")
    with pytest.raises(CorpusbuildError, match=r"status 3 \(Out of memory\)"):
        found(pair_of(FRENCH, ENGLISH))


@needs_hunalign
def test_the_real_program():
    assert found(pair_of(FRENCH, ENGLISH)) == LINKS
    in_sections = DocumentPair("pair", lines(FRENCH), lines(ENGLISH, [0, 0, 0, 0, 1, 1, 1]))
    assert found(in_sections)[3] == ((3,), (3,))
    assert ((1,), (25,)) in found(pair_of(FRENCH[:3], UNRELATED * 6 + ENGLISH[:3]))
