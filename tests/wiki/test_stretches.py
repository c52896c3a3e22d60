import bz2
import itertools
import random

import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from benchmarks.data import DATA
from corpusbuild import CorpusbuildError
from corpusbuild.wiki import stretches
from corpusbuild.wiki.bz2_blocks import blocks_from
from corpusbuild.wiki.dump import open_dump, read_pages
from tests.helpers import biography, dump_text, needs_shared, rows, shared_files, write

_draw = random.Random(0)
PAGES = [biography("en", number, f"P{number}", _draw.randbytes(9000).hex()) for number in range(1, 41)]
XML = dump_text("en", PAGES).encode()
# At level 1 a block holds 100 kB, so this one stream has eight.
ONE_STREAM = bz2.compress(XML, 1)


@pytest.fixture(autouse=True)
def small_stretches(monkeypatch):
    monkeypatch.setattr(stretches, "SMALLEST_STRETCH", 1)


def ids_by_stretch(path):
    return [[page.page_id for page in read_pages(stretch, {}, {})] for stretch in open_dump(path).stretches]


def test_one_bz2_stream_is_read_in_several_stretches(tmp_path):
    found = ids_by_stretch(write(tmp_path / "a.xml.bz2", ONE_STREAM))
    assert sum(map(bool, found)) > 5
    assert [page_id for ids in found for page_id in ids] == list(range(1, 41))


@settings(max_examples=60)
@given(st.integers(1, 40), st.lists(st.integers(0, 1500), max_size=12), st.booleans())
def test_every_page_is_read_once_wherever_the_cuts_fall(tmp_path_factory, stretch_count, cuts, is_compressed):
    xml = dump_text("en", [biography("en", number, "P", "<page> é") for number in range(1, 9)]).encode()
    edges = [0, *sorted(cuts), len(xml)]
    streams = b"".join(bz2.compress(xml[start:end]) for start, end in itertools.pairwise(edges) if start < end)
    name, content = ("a.xml.bz2", streams) if is_compressed else ("a.xml", xml)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stretches, "_STRETCHES_WANTED", stretch_count)
        found = ids_by_stretch(write(tmp_path_factory.getbasetemp() / name, content))
    assert [page_id for ids in found for page_id in ids] == list(range(1, 9))


@pytest.mark.parametrize("share", [0.3, 0.55, 0.999])
def test_a_cut_stream_keeps_every_page_of_its_whole_blocks(tmp_path, workdir, share):
    content = ONE_STREAM[: int(len(ONE_STREAM) * share)]
    (result,) = corpusbuild.extract(write(tmp_path / "a.xml.bz2", content), workers=1, workdir=workdir)
    decompressor, whole = bz2.BZ2Decompressor(), b""
    while more := decompressor.decompress(b"" if whole else content):
        whole += more
    assert (result.kept["articles"], result.complete) == (whole.count(b"</page>"), False)
    assert "is cut short" in result.warnings[0]


@pytest.mark.parametrize("damaged_byte", [4, 2000])
def test_a_damaged_stream_is_an_error_not_a_silent_loss(tmp_path, workdir, damaged_byte):
    streams = [bytearray(bz2.compress(XML[start : start + 90_000])) for start in range(0, len(XML), 90_000)]
    streams[4][damaged_byte] ^= 0xFF
    with pytest.raises(CorpusbuildError, match="is damaged"):
        corpusbuild.extract(write(tmp_path / "a.xml.bz2", b"".join(streams)), workers=1, workdir=workdir)


@needs_shared
def test_blocks_of_real_dumps_equal_the_standard_decompression():
    for name in ("en-truncated", "fr-2020-head", "bg-utf16"):
        path = DATA / f"dumps/{name}.xml.bz2"
        assert b"".join(content for _, content in blocks_from(path, 0)) == bz2.decompress(path.read_bytes())


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("dump", shared_files("dumps/*"), ids=lambda path: path.name)
def test_every_real_dump_reads_without_residue(workdir, dump):
    (result,) = corpusbuild.extract(dump, lang=dump.name[:2], all_articles=True, workers=1, workdir=workdir)
    assert result.complete != dump.name.endswith(("truncated.xml.bz2", "head.xml.xz"))
    assert result.kept or dump.name.startswith("aa")
    residue = ("{{", "}}", "[[", "]]", "<ref", "</", "&nbsp;", "'''", "thumb|", "(;", "__", "\ufdd0")
    assert [row["text"] for row in rows(workdir / "sentences") if any(sign in row["text"] for sign in residue)] == []


@pytest.mark.parametrize(
    ("name", "content"), [("a.xml.bz2", ONE_STREAM[:2000]), ("a.xml", XML[:8])], ids=["bz2", "xml"]
)
def test_a_dump_cut_at_its_start_is_called_cut_short(tmp_path, workdir, name, content):
    with pytest.raises(CorpusbuildError, match="is cut short before its first page"):
        corpusbuild.extract(write(tmp_path / name, content), workdir=workdir)
