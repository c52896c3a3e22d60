"""Paragraph cuts beside GUM's own.

python -m benchmarks.paragraphs SCRATCH_FOLDER [--split test]

nltk's TextTiling is run beside ours if nltk is installed.
"""

import argparse
import time
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

import numpy as np
import stopwordsiso

from benchmarks.treebanks import gum_blocks, gum_files
from corpusbuild.discourse.settings import PARAGRAPH_TOKENS
from corpusbuild.discourse.spacing import natural
from corpusbuild.discourse.texttiling import fixed_lengths, tiles


def nltk_tiles(sentences):
    from nltk.tokenize import TextTilingTokenizer

    found = TextTilingTokenizer(stopwords=stopwordsiso.stopwords("en")).tokenize("\n\n".join(sentences))
    return list(accumulate((len(list(filter(None, tile.split("\n\n")))) for tile in found[:-1]), initial=0))


def evenly(sentences, count):
    return sorted({len(sentences) * part // count for part in range(count)})


def window_differences(gold, found, size):
    """WindowDiff's errors, with a window of half a gold paragraph."""
    window = max(round(size / len(gold) / 2), 1)
    counts = [np.convolve(np.isin(range(1, size), own), np.ones(window), "valid") for own in (gold, found)]
    return list(counts[0] != counts[1])


def against_gum(scratch, split):
    splits = ["test"] if split == "test" else ["train", "dev"]
    files = [
        (path.stem, part) for part in ("by_bysa", "nc") for own in splits for path in gum_files(scratch, own, part)
    ]
    documents = [gum_blocks(scratch, *file) for file in files]
    cutters = {
        "ours": lambda own: tiles(own, "en", PARAGRAPH_TOKENS),
        "the same number of cuts, evenly": lambda own: evenly(own, len(tiles(own, "en", PARAGRAPH_TOKENS))),
        "fixed length": lambda own: fixed_lengths(own, "en", PARAGRAPH_TOKENS),
        "ours, at most 80 tokens": lambda own: tiles(own, "en", 80),
        "fixed length, at most 80 tokens": lambda own: fixed_lengths(own, "en", 80),
    } | ({"nltk": nltk_tiles} if find_spec("nltk") else {})
    for name, cutter in cutters.items():
        right = made = wanted = seconds = 0
        errors = []
        cutter([sentence for block in documents[0] for sentence in block])
        for blocks in documents:
            sentences = [natural(sentence) for block in blocks for sentence in block]
            gold, started = list(accumulate(map(len, blocks[:-1]), initial=0)), time.perf_counter()
            found = cutter(sentences)
            seconds += time.perf_counter() - started
            right, made, wanted = right + len({*gold} & {*found}) - 1, made + len(found) - 1, wanted + len(gold) - 1
            errors += window_differences(gold, found, len(sentences))
        print(
            f"{name}: {made} cuts in {len(documents)} documents, precision {right / made:.2f}, "
            f"recall {right / wanted:.2f}, WindowDiff {np.mean(errors):.2f}, {seconds:.2f} s"
        )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    against_gum(options.scratch, options.split)


if __name__ == "__main__":
    main()
