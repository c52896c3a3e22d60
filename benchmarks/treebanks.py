"""GUM, GCDT and PCC, unpacked from the shared data."""

import html
import re
import tarfile
from itertools import pairwise

from benchmarks.data import DATA
from corpusbuild import read_rst
from corpusbuild.core.files import read_lines
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.spacing import natural

BLOCK_TAG = re.compile(r"</?(p|head|caption|item|cell|sp|lg)\b")


def unpacked(scratch, name):
    if not (scratch / name).exists():
        with tarfile.open(DATA / f"rst/{name}.tar.xz") as archive:
            archive.extractall(scratch / name, filter="data")
    return scratch / name


def gum_files(scratch, split, part="by_bysa"):
    listed = (DATA / "rst/gum_splits.md").read_text().split(f"## {split}\n")[1].split("##")[0].split()
    return [path for path in sorted(unpacked(scratch, f"gum_{part}").rglob("*.dis")) if path.stem in listed]


def gum_blocks(scratch, name, part="by_bysa"):
    """The sentences of each paragraph, heading, caption, list item, cell and speaker's turn."""
    blocks, words = [[]], []
    for line in read_lines(unpacked(scratch, f"gum_{part}_xml") / f"xml/{name}.xml"):
        if "\t" in line:
            words.append(html.unescape(line.split("\t")[0]))
        elif line == "</s>":
            blocks[-1].append(" ".join(words))
            words = []
        elif BLOCK_TAG.match(line) and not words:
            blocks.append([])
    return [block for block in blocks if block]


def gum_paragraphs(scratch, split, part="by_bysa"):
    """Each block with its part of the document's tree, spaced as real text is."""
    for path in gum_files(scratch, split, part):
        texts = [natural(" ".join(block)) for block in gum_blocks(scratch, path.stem, part)]
        whole = Prose.of(texts, "en")
        tree = read_rst(path)[0].over(whole.text)
        yield from (tree.part(start, end - 1) for start, end in pairwise([*whole.starts, len(whole.text) + 1]))
