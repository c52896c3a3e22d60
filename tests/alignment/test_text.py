import gzip
import re
import unicodedata

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.alignment.samples import ENGLISH, FRENCH, LINKS, TRANSLATED, UNRELATED
from tests.helpers import write


def text(sentences):
    return "".join(f"{sentence}\n" for sentence in sentences)


@pytest.fixture
def files(tmp_path):
    return write(tmp_path / "fr/a.txt", text(FRENCH)), write(tmp_path / "en/a.txt", text(ENGLISH + UNRELATED[:1]))


def beads(source, target, **options):
    (found,) = corpusbuild.align_text(source, target, langs="fr-en", **options).values()
    return found


def test_writes_beads_to_standard_output_and_makes_no_work_directory(cli, files, workdir):
    status, out, _ = cli("align-text", *files, "--langs", "fr-en")
    *linked, lone = out.splitlines()
    assert [re.sub(r":(0\.\d+|1\.0)$", "", line) for line in linked] == [f"{list(a)}:{list(b)}" for a, b in LINKS]
    assert (status, lone, workdir.exists()) == (0, "[]:[7]:0.0", False)


def test_folders_give_a_folder(cli, files, tmp_path):
    write(tmp_path / "fr/more/b.txt.gz", gzip.compress(b""))
    write(tmp_path / "en/more/b.txt", "Alone.\n")
    write(tmp_path / "en/.DS_Store", b"\xff")
    status, out, _ = cli(
        "align-text", tmp_path / "fr", tmp_path / "en", "--langs", "fr-en", "--output", tmp_path / "out"
    )
    assert (status, out, (tmp_path / "out/more/b.txt").read_text()) == (0, "", "[]:[0]:0.0\n")
    assert (tmp_path / "out/a.txt").read_text().startswith("[0]:[0]:")


@pytest.mark.parametrize(
    "change",
    [
        lambda own: "\ufeff" + own.replace("\n", " \r\n"),
        lambda own: own + "\n \n",
        str.rstrip,
        lambda own: unicodedata.normalize("NFD", own),
        lambda own: own.replace(" le ", "\u2028le\t"),
    ],
    ids=["BOM and CRLF", "blank lines at the end", "no last line end", "decomposed", "other white space"],
)
def test_files_as_people_save_them(files, tmp_path, change):
    assert beads(write(tmp_path / "saved.txt", change(text(FRENCH))), files[1]) == beads(*files)


def test_blank_lines_keep_their_numbers(files, tmp_path):
    spaced = beads(files[0], write(tmp_path / "spaced.txt", "\n\n".join(ENGLISH)))
    assert [bead.target for bead in spaced if bead.source] == [(0,), (2,), (4,), (6, 7, 8), (10,), (12,)]
    assert sorted(j for bead in spaced for j in bead.target) == list(range(13))


def test_a_given_translation(files, tmp_path):
    found = beads(*files, method="bleualign", translation=write(tmp_path / "mt.txt", text(TRANSLATED)))
    assert [(bead.source, bead.target) for bead in found if bead.source] == LINKS


def test_the_learned_dictionary_is_saved_and_taken_back(files, tmp_path):
    beads(*files, save_dictionary=tmp_path / "learned.tsv")
    assert (tmp_path / "learned.tsv").read_text(encoding="utf-8").startswith("fr\ten\tcount\n")
    assert beads(*files, dictionary=tmp_path / "learned.tsv") != beads(*files)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("fr/a.txt", "gone.txt"), {}, "gone.txt does not exist"),
        (("fr/a.txt", "en"), {}, "only one is a folder"),
        (("fr", "other"), {}, "fr lacks short.txt and 1 more"),
        (("fr/a.txt", "other/wide.txt"), {}, "not UTF-8"),
        (("fr", "en"), {"output": "en"}, "would be overwritten"),
        (("fr", "en"), {"output": "other/short.txt"}, "takes a folder"),
        (("fr", "en"), {"translation": "en"}, "--translation is for --method bleualign"),
        (("fr", "en"), {"method": "bleualign", "translation": "en", "model": "x"}, "not both"),
        (("fr/a.txt", "en/a.txt"), {"method": "bleualign", "translation": "other/short.txt"}, "has 1 sentences.*has 6"),
    ],
)
def test_mistakes_are_named_and_nothing_is_lost(files, tmp_path, monkeypatch, arguments, options, message):
    write(tmp_path / "other/short.txt", "One line.\n")
    write(tmp_path / "other/wide.txt", "No mark of byte order.".encode("utf-16-le"))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.align_text(*arguments, langs="fr-en", **options)
    assert files[1].read_text().startswith(ENGLISH[0])


@pytest.mark.parametrize(
    ("langs", "one", "two"),
    [
        ("fr-en", FRENCH[3], ENGLISH[3:5]),
        ("fr-en", "Il pleut et je reste à la maison.", ["It is raining.", "I am staying at home."]),
        (
            "zh-en",
            "她在维也纳学习化学，后来成为大学教授。",
            ["She studied chemistry in Vienna.", "Later she became a professor."],
        ),
    ],
)
def test_one_line_meets_its_two_line_translation(tmp_path, langs, one, two):
    paths = write(tmp_path / "one.txt", one), write(tmp_path / "two.txt", text(two))
    for order in (1, -1):
        (found,) = corpusbuild.align_text(*paths[::order], langs="-".join(langs.split("-")[::order])).values()
        assert [(bead.source, bead.target)[::order] for bead in found] == [((0,), (0, 1))]


def test_a_few_unrelated_lines_get_no_bead_that_would_be_kept(tmp_path):
    found = beads(write(tmp_path / "one.txt", FRENCH[3]), write(tmp_path / "two.txt", text(UNRELATED[:2])))
    assert max(bead.score for bead in found) < 0.5
