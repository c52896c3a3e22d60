"""The aligners' accuracy beside their peers', and how well their scores are calibrated.

python -m benchmarks.alignment SCRATCH_FOLDER PEERS_FOLDER [PART...]

PEERS_FOLDER holds clones of hunalign (built) and Bleualign.
"""

import bz2
import sys
from pathlib import Path

import numpy as np
from lxml import etree

import corpusbuild
from benchmarks import gold, peers
from benchmarks.data import DATA
from corpusbuild.alignment.beads import with_lone_sentences
from tests.helpers import rows, write

TEXTBERG, REBUILT = DATA / "align/textberg-test", DATA / "rebuilt"
SCORE_BINS = [0, 0.5, 0.7, 0.9, 0.97, 1.001]


def textberg(scratch, clones):
    def report(name):
        print(f"Text+Berg test, {name}: {gold.measures()['beads'](TEXTBERG / 'gold', scratch / name)}", flush=True)

    for method in ("lexical", "embedding", "bleualign", "hunalign"):
        translation = TEXTBERG / "de-translated" if method == "bleualign" else None
        options = {"method": method, "translation": translation, "output": scratch / method, "workdir": scratch}
        corpusbuild.align_text(TEXTBERG / "de", TEXTBERG / "fr", langs="de-fr", **options)
        report(method)
    pairs = translated_textberg().pairs
    by_bleualign = [peers.bleualign(clones, pair) for pair in pairs]
    for name, aligned in {
        "peer hunalign": [with_lone_sentences(peers.hunalign(clones, pair), *pair.size) for pair in pairs],
        "peer Bleualign": by_bleualign,
        "peer Bleualign with the sentences it leaves out": [
            with_lone_sentences(beads, *pair.size) for pair, beads in zip(pairs, by_bleualign, strict=True)
        ],
    }.items():
        for pair, beads in zip(pairs, aligned, strict=True):
            write(scratch / name / pair.name, "".join(f"{bead}\n" for bead in beads))
        report(name)


def translated_textberg():
    return gold.textberg("test").each(
        "translated", lambda own: own.with_translation(gold.lines_of(TEXTBERG / "de-translated" / own.pair.name))
    )


def rebuilt(scratch, clones):
    everything = gold.rebuilt(scratch / "rebuilt")
    titles, first = [pair.name for pair in everything.pairs], gold.DEVELOPMENT_ARTICLES
    parts = {"all": titles, "first 30": titles[:first], "other 71": titles[first:]}

    def report(name, found, chosen):
        lines = (REBUILT / "gold.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
        own_gold = write(scratch / "gold.tsv", "".join(line for line in lines if line.split("\t")[0] in chosen))
        scores = gold.measures()["score_pairs"](own_gold, [row for row in found if row["source_title"] in chosen])
        print(f"rebuilt, {name}: {scores}", flush=True)

    def corpus(workdir, method):
        corpusbuild.align(links=REBUILT / "zhwiki-langlinks.sql.gz", method=method, min_equivalence=0, workdir=workdir)
        return rows(workdir / "parallel")

    by_peer = [
        {
            "source_title": pair.name,
            "source_text": "".join(pair.source[i].text for i in bead.source),
            "target_text": " ".join(pair.target[j].text for j in bead.target),
        }
        for pair in everything.pairs
        for bead in peers.hunalign(clones, pair, "-onebyteencoding")
    ]
    report("peer hunalign", by_peer, titles)
    for method in ("hunalign", "lexical", "embedding"):
        found = corpus(scratch / "rebuilt", method)
        for name, chosen in parts.items():
            report(f"{method}, {name}", found, chosen)
    partners = {row["source_title"]: row["target_title"] for row in rows(scratch / "rebuilt/pairs")}
    for name, chosen in (("first ten", titles[:10]), ("last ten", titles[-10:])):
        wanted = {*chosen, *map(partners.get, chosen)}
        corpusbuild.extract([_dump_of(code, wanted, scratch / name) for code in ("zh", "en")], workdir=scratch / name)
        report(f"embedding, the {name} alone", corpus(scratch / name, "embedding"), chosen)


def _dump_of(code, titles, folder):
    root = etree.fromstring(bz2.decompress((REBUILT / f"{code}wiki.xml.bz2").read_bytes()))
    for page in root.findall("{*}page"):
        if page.findtext("{*}title") not in titles:
            root.remove(page)
    return write(folder / f"{code}wiki.xml", etree.tostring(root))


def other_sets(scratch, clones):
    ntrex = (
        gold.ntrex(*codes).each("15% removed", lambda own: own.thinned(0.15, 0))
        for codes in (("bg", "bul"), ("fr", "fra"))
    )
    for own in (gold.mac(), *ntrex):
        flags = ["-onebyteencoding"] if own.direction.source == "zh" else []
        results = {"peer hunalign": [peers.hunalign(clones, pair, *flags) for pair in own.pairs]}
        for name, aligned in (
            results | {method: own.aligned(method, scratch) for method in ("lexical", "embedding")}
        ).items():
            print(f"{own.name}, {name}: {own.strict_scores(aligned)}", flush=True)


def calibration(scratch, _):
    """On documents that had no part in fitting."""
    articles = gold.rebuilt(scratch / "rebuilt", slice(gold.DEVELOPMENT_ARTICLES, None))
    sets = [articles, articles.each("a third shared", lambda own: own.drifted(0.3)), gold.textberg("test")]
    unrelated = articles.each("nothing shared", lambda own: own.drifted(0))
    for method in ("lexical", "embedding", "hunalign"):
        cases = [
            (bead.score, document.is_translation(bead))
            for own in [*sets, unrelated]
            for document, beads in zip(own.documents, own.aligned(method, scratch / "rebuilt"), strict=True)
            for bead in beads
        ]
        _show_calibration(method, cases)
        for own in (unrelated, articles.mismatched()):
            kept = own.passage_scores(own.aligned(method, scratch / "rebuilt"))["passages"]
            print(f"  {own.name}: {kept} passages from {sum(len(pair.source) for pair in own.pairs)} sentences")
    test = translated_textberg()
    aligned = test.aligned("bleualign", scratch, is_translated=True)
    _show_calibration(
        "bleualign",
        [(b.score, d.is_translation(b)) for d, beads in zip(test.documents, aligned, strict=True) for b in beads],
    )


def _show_calibration(method, cases):
    scores, right = np.array(cases, dtype=float).T
    bins, error = np.digitize(scores, SCORE_BINS) - 1, 0
    print(f"{method}: score from, passages, mean score, share right")
    for number in np.unique(bins):
        own = bins == number
        error += abs((scores - right)[own].sum()) / len(scores)
        print(f"  {SCORE_BINS[number]:.2f} {own.sum():6} {scores[own].mean():.3f} {right[own].mean():.3f}")
    print(f"  expected calibration error {error:.3f}", flush=True)


PARTS = {part.__name__: part for part in (textberg, rebuilt, other_sets, calibration)}

if __name__ == "__main__":
    peers.put_hunalign_on_path(Path(sys.argv[2]))
    for chosen_part in sys.argv[3:] or PARTS:
        PARTS[chosen_part](Path(sys.argv[1]), Path(sys.argv[2]))
