"""How often a marked span lands on its words in a professional translation.

python -m benchmarks.markup [--part dev] [--aligner spelling MODEL] [--show]

markup_labels.tsv has model-labelled spans of NTREX's lines, as character offsets. Rules are tuned on `dev` only.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from benchmarks.data import DATA
from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL
from corpusbuild.core.files import read_lines
from corpusbuild.documents.marks import Kind, Mark, Marked
from corpusbuild.documents.pairs import Pair, Side
from corpusbuild.documents.placement import Placement
from corpusbuild.translation.decoding.word_alignment import SPELLING, word_aligner

FILES = {"en": "src.eng", "fr": "ref.fra", "de": "ref.deu", "zh": "ref.zho-CN"}


def outcome(pair, span, wanted):
    marked = Marked(pair.source.text, (Mark(Kind.STYLE, "*", "*", *span),))
    (mark,) = Placement(marked, pair.target.text, [pair]).marks
    if mark.kind is Kind.ASIDE:
        return "unplaced", ""
    found = pair.target.text[mark.start : mark.end]
    if (mark.start, mark.end) == wanted:
        return "exact", found
    return "overlapping" if mark.start < wanted[1] and wanted[0] < mark.end else "wrong", found


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--part", default="test", choices=["dev", "test"])
    parser.add_argument("--aligner", nargs="+", default=[SPELLING, DEFAULT_MODEL])
    parser.add_argument("--show", action="store_true", help="print what is not exact")
    options = parser.parse_args()
    texts = {code: list(read_lines(DATA / f"corpora/ntrex/newstest2019-{name}.txt.xz")) for code, name in FILES.items()}
    labels = list(csv.DictReader(read_lines(Path(__file__).with_name("markup_labels.tsv")), delimiter="\t"))
    for name in options.aligner:
        aligner = word_aligner(name)
        for language in list(FILES)[1:]:
            counts = Counter()
            for label in (label for label in labels if label["part"] == options.part and label[language] != "-"):
                sides = [Side(texts[code][int(label["line"]) - 1], 0, code) for code in ("en", language)]
                span, wanted = (tuple(map(int, label[code].split(":"))) for code in ("en", language))
                kind, found = outcome(Pair(*sides, aligner), span, wanted)
                counts[kind] += 1
                if options.show and kind != "exact":
                    print(f"  {kind}: {sides[0].text[slice(*span)]} | {sides[1].text[slice(*wanted)]} | {found}")
            print(name, language, counts.total(), dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
