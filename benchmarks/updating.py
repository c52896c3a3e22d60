"""`align` after a dump in which 1% of the article pairs have changed, against a full run on that dump.

python -m benchmarks.updating SCRATCH_FOLDER [PAIRS]
"""

import lzma
import random
import resource
import shutil
import sys
from itertools import groupby, islice
from pathlib import Path

import corpusbuild
from benchmarks.alignment_speed import measured
from benchmarks.data import DATA
from tests.helpers import page, rows, write, write_dump

CHANGED_SHARE = 0.01
LANGUAGES = ("ja", "en")


def kyoto_articles(count):
    """Each as its passages: the two headings, the paragraph, the two texts."""
    with lzma.open(DATA / "corpora/kyoto-ja-en/train.ja-en.tsv.xz", "rt", encoding="utf-8", newline="\n") as file:
        lines = [line.rstrip("\n").split("\t") for line in islice(file, 1, None)]
    articles = [[(*row[3:6], *row[7:]) for row in own] for _, own in groupby(lines, key=lambda row: row[0])]
    return random.Random(0).sample(articles, count)


def wikitext(passages, side):
    parts = []
    for heading, section in groupby(passages, key=lambda passage: passage[side]):
        parts += [f"== {heading} =="] if heading else []
        parts += [" ".join(row[3 + side] for row in own) for _, own in groupby(section, key=lambda row: row[2])]
    return "\n\n".join(parts)


def extract(folder, articles, workdir):
    dumps = [
        write_dump(folder, code, [page(n, f"Article {n}", wikitext(own, side)) for n, own in sorted(articles.items())])
        for side, code in enumerate(LANGUAGES)
    ]
    corpusbuild.extract(dumps, all_articles=True, workers=1, workdir=workdir)
    return write(folder / "links.tsv", "".join(f"Article {n}\tArticle {n}\n" for n in articles))


def align(links, workdir):
    """The whole command with one worker: seconds, and seconds of CPU."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds, _ = measured("align", "--links", links, "--workers", 1, "--workdir", workdir)
    return seconds, round(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, 1)


def passages_of(workdir, page_ids):
    found = (row for row in rows(workdir / "parallel") if row["source_page_id"] in page_ids)
    return {(row["source_text"], row["target_text"]) for row in found}


def main(scratch, count):
    """Of the changed pairs, three in five gain their last third, one is new and one is deleted."""
    fifth = max(round(count * CHANGED_SHARE / 5), 1)
    newer = dict(enumerate(kyoto_articles(count + fifth), start=1))
    older, changed = dict(newer), random.Random(1).sample(sorted(newer), 5 * fifth)
    for number in changed[:fifth]:
        del newer[number]
    for number in changed[fifth : 2 * fifth]:
        del older[number]
    for number in changed[2 * fifth :]:
        older[number] = older[number][: max(len(older[number]) * 2 // 3, 1)]
    updated, fresh = scratch / "updated", scratch / "fresh"
    for workdir in (updated, fresh):
        shutil.rmtree(workdir, ignore_errors=True)
    align(extract(scratch / "older", older, updated), updated)
    update = align(extract(scratch / "newer", newer, updated), updated)
    full = align(extract(scratch / "newer", newer, fresh), fresh)
    print(f"{count} pairs, {len(changed)} changed:", corpusbuild.status(workdir=updated).stages[-1].result.details)
    for clock, ours, theirs in zip(("wall clock", "CPU"), update, full, strict=True):
        print(f"{clock}: update {ours} s, full run {theirs} s, ratio {ours / theirs:.3f}")
    ours, theirs = (passages_of(workdir, changed) for workdir in (updated, fresh))
    print(f"passages of the changed pairs: update {len(ours)}, full run {len(theirs)}, in both {len(ours & theirs)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000)
