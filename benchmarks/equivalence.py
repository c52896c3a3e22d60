"""How much of a corpus is translation, at each --min-equivalence; and how well the equivalence is calibrated.

python -m benchmarks.equivalence SCRATCH_FOLDER [PART...]
"""

import lzma
import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

import corpusbuild
from benchmarks import gold
from benchmarks.data import DATA
from benchmarks.independent import comparable_tool, document_pairs, key_of
from corpusbuild.alignment.aligners.lexical import learn_bilingual_model
from corpusbuild.alignment.request import DocumentsInMemory, Request
from corpusbuild.alignment.search import candidates
from corpusbuild.alignment.windows import parts_of
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.workspace.direction import Direction
from tests.helpers import rows, write

THRESHOLDS = [0, 0.5, 0.6, CleaningSettings().min_equivalence, 0.8, 0.9]
WAYS = {"no model": {}, "verify": {"verify": True}, "embedding": {"method": "embedding"}}


def _corpora(name, scratch, options):
    """The work directory, cleaned at each threshold in turn."""
    folder, workdir = DATA / name, scratch / name
    corpusbuild.extract(sorted(folder.glob("*.xml.bz2")), all_articles=name != "rebuilt", workdir=workdir)
    corpusbuild.align(links=next(folder.glob("*.sql.gz")), reset=True, workdir=workdir, **options)
    for threshold in THRESHOLDS:
        corpusbuild.clean(min_equivalence=threshold, workdir=workdir)
        yield workdir


def _show_calibration(values, are_same):
    values, are_same = np.array(values), np.array(are_same)
    bins = np.digitize(values, [0.3, 0.5, 0.7, 0.9])
    cells = (f"{values[bins == n].mean():.2f}, {are_same[bins == n].mean():.2f} ({sum(bins == n)})" for n in set(bins))
    print("  mean equivalence, share that is the same (passages):", *cells, sep=" | ", flush=True)


def comparable(scratch):
    tool, labels_file = comparable_tool(), DATA / "comparable/labels.tsv"
    labels = tool["read_labels"](labels_file)
    for way, options in WAYS.items():
        corpora = [_corpora(f"comparable/{code}-en", scratch, options) for code in ("de", "fr", "pt")]
        for threshold, workdirs in zip(THRESHOLDS, zip(*corpora, strict=True), strict=True):
            each = [tool["measure"](labels_file, [own]) for own in workdirs]
            shares = [f"{own['same']}/{own['same'] + own['partial'] + own['different']}" for own in each]
            print(f"comparable, {way}, {threshold}: {tool['measure'](labels_file, workdirs)}; de, fr, pt", *shares)
            if not threshold:
                kept = [row for own in workdirs for row in rows(own / "parallel")]
        found = [(row["equivalence"], labels.get(key_of(row["source_text"], row["target_text"]))) for row in kept]
        _show_calibration(*zip(*((value, label == "same") for value, label in found if label), strict=True))


def featured(scratch):
    folder, workdir = DATA / "featured", scratch / "featured"
    corpusbuild.extract(sorted(folder.glob("*.xml.bz2")), workdir=workdir)
    for threshold in THRESHOLDS:
        corpusbuild.align(langs="fr-en", links=folder / "fr-en.tsv", min_equivalence=threshold, workdir=workdir)
        mean = np.mean([row["equivalence"] for row in rows(workdir / "parallel")])
        found = comparable_tool()["measure"](folder / "labels.tsv", [workdir])
        print(f"featured, {threshold}: {found}; mean equivalence {mean:.3f}", flush=True)


def rebuilt(scratch):
    for name in ("rebuilt", "rebuilt-ja/drifted", "rebuilt-ja/sparse"):
        for way in ("no model", "verify"):
            for threshold, workdir in zip(THRESHOLDS, _corpora(name, scratch, WAYS[way]), strict=True):
                scores = gold.measures()["pairs"](DATA / name / "gold.tsv", workdir / "parallel")
                print(f"{name}, {way}, {threshold}: {scores}", flush=True)


def refresd(scratch):
    """Imported, in an order that tells nothing."""
    with lzma.open(DATA / "align/REFreSD_sentence_labels.tsv.xz", "rt", encoding="utf-8") as file:
        table = [line.rstrip("\n").split("\t") for line in file if not line.startswith("#")]
    random.Random(0).shuffle(table)
    files = [
        write(scratch / f"train.{code}", "".join(f"{row[n]}\n" for row in table)) for code, n in (("en", 2), ("fr", 3))
    ]
    corpusbuild.import_corpus(files, format="moses", workdir=scratch / "refresd")
    labels = np.array([row[1] for row in table])
    is_same = labels == "no_meaning_difference"
    for verify in (False, True):
        corpusbuild.clean(verify=verify, keep=[], min_equivalence=0, workdir=scratch / "refresd")
        values = np.array([row["equivalence"] for row in rows(scratch / "refresd/equivalences")])
        for name, others in (("the rest", ~is_same), ("some difference", labels == "some_meaning_difference")):
            area = mannwhitneyu(values[is_same], values[others]).statistic / (is_same.sum() * others.sum())
            print(f"REFreSD, verify {verify}, equivalent against {name}: AUC {area:.3f}")
        print("  kept by default:", dict(Counter(labels[values >= CleaningSettings().min_equivalence].tolist())))
        _show_calibration(values, is_same)


def embedded(scratch):
    """The share of the distinct sentences that --verify takes for candidates."""
    for name, code in (("comparable/de-en", "de"), ("rebuilt-ja/sparse", "ja"), ("rebuilt", "zh")):
        pairs = document_pairs(next(_corpora(name, scratch, {})), Direction(code, "en"))
        evidence = learn_bilingual_model(Request(Direction(code, "en"), scratch), DocumentsInMemory(pairs)).evidence
        parts = (part for pair in pairs for part, _ in parts_of(pair, evidence))
        chosen = {line.text for part in parts for line in candidates(part, evidence(part))}
        everything = {line.text for pair in pairs for line in (*pair.source, *pair.target)}
        print(f"{name}: {len(chosen) / len(everything):.0%} are candidates", flush=True)


PARTS = {part.__name__: part for part in (featured, comparable, rebuilt, refresd, embedded)}

if __name__ == "__main__":
    for chosen_part in sys.argv[2:] or PARTS:
        PARTS[chosen_part](Path(sys.argv[1]))
