import bz2
import subprocess
import sys

import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.discourse.formats.units import MAX_DEPTH
from tests.fuzzing import READERS
from tests.helpers import biography, dump_text, rows, write, write_dump

MEBIBYTE = 2**20
# Loads the libraries, then allows 500 MB more. The inputs below unpack to four times that.
CAPPED = """
import resource, sys, psutil, corpusbuild.cli.main, corpusbuild.commands.run
resource.setrlimit(resource.RLIMIT_DATA, (psutil.Process().memory_info().data + 500 * 2**20,) * 2)
corpusbuild.cli.main.main(sys.argv[1:])
"""


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=200)
@given(data=st.data())
def test_any_input_is_read_or_refused(tmp_path_factory, name, data):
    pieces = st.lists(st.sampled_from(READERS[name].pieces), max_size=30)
    # Refusals are caught inside; the test fails by any other exception.
    READERS[name].read("".join(data.draw(pieces)), tmp_path_factory.getbasetemp())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    ("command", "name", "opening", "repeated", "message"),
    [
        (
            "extract --workers 1 --dump",
            "a.xml",
            dump_text("en", [])[:-13] + "<page><text>",
            "a",
            "no page ends within 32 MiB",
        ),
        (
            "extract --workers 1 --dump",
            "a.xml",
            dump_text("en", [])[:-13] + "<page>",
            "<a/>",
            "no page ends within 32 MiB",
        ),
        ("extract --workers 1 --dump", "a.xml", dump_text("en", [])[:-13] + "<page>", "<a>", "depth"),
        ("pair --links", "a.sql", "INSERT INTO `langlinks` VALUES ", "(1,'en','a'),", "a line of over"),
        ("import --replace --format wikibio", "train.fr-en", "", "a", "a line of over"),
        ("parse-rst", "a.dis", "", "( Root\n", "too many for its kind"),
        ("parse-rst", "a.rs3", "<rst>", "<a/>", "over 16,777,216 bytes"),
        ("parse-rst", "a.brackets", "", "[ ", "a line of over"),
    ],
    ids=range(8),
)
def test_past_a_limit_the_refusal_needs_little_memory(aligned, tmp_path, command, name, opening, repeated, message):
    block = bz2.compress((repeated * (MEBIBYTE // len(repeated))).encode())
    path = write(tmp_path / f"{name}.bz2", bz2.compress(opening.encode()) + block * 2000)
    arguments = [sys.executable, "-c", CAPPED, *command.split(), path, "--workdir", aligned]
    ended = subprocess.run(arguments, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1), ended.stderr
    assert message in ended.stderr


def test_a_mark_padded_with_spaces_is_read_in_one_pass(tmp_path, workdir):
    """Going back over them would outlast the test run."""
    mark = "{{Traduction/Référence|en|" + " " * 1_000_000 + "One}}"
    corpusbuild.extract(write_dump(tmp_path, "fr", [biography("fr", 1, "Un", f"Texte.{mark}")]), workdir=workdir)
    assert [row["original_title"] for row in rows(workdir / "marks")] == ["One"]


def test_a_page_past_a_limit_is_counted_and_the_rest_are_kept(tmp_path, workdir):
    texts = ["a " * 2 * MEBIBYTE, "{{nowrap|" * 101 + "a" + "}}" * 101, "{{nowrap|" * 100 + "Kept." + "}}" * 100]
    dump = write_dump(tmp_path, "en", [biography("en", number, "A", text) for number, text in enumerate(texts)])
    (result,) = corpusbuild.extract(dump, workers=1, workdir=workdir)
    assert (result.kept["articles"], result.dropped) == (1, {"page too large": 1, "page nested too deeply": 1})


@pytest.mark.parametrize("is_flat", [False, True])
def test_the_deepest_tree_allowed_can_be_worked_on(tmp_path, is_flat):
    def path(units):
        unit = "[ a ] nucleus list "
        nested = f"[ {unit}" * (units - 1) + unit + "] nucleus list " * (units - 1)
        return write(tmp_path / "a.brackets", f"[ {unit * units}] nucleus span" if is_flat else nested)

    (tree,) = corpusbuild.read_rst(path(MAX_DEPTH))
    binary = tree.binarised().over(tree.text).part(0, len(tree.text))
    (again,) = corpusbuild.read_rst(write(tmp_path / "a.rs3", corpusbuild.format_rst([binary], "rs3")))
    assert len(again.dependencies()) == MAX_DEPTH
    with pytest.raises(CorpusbuildError, match=f"over {MAX_DEPTH} levels deep"):
        corpusbuild.read_rst(path(MAX_DEPTH + 1))
