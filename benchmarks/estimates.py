"""Estimates a full French–English build from featured's real articles: python -m benchmarks.estimates SCRATCH

It runs on one core, and tells the time of the tasks that workers share from the rest.
"""

import bz2
import shutil
import sys
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

import corpusbuild
import corpusbuild.commands.align
from benchmarks.data import DATA
from corpusbuild.alignment import align, subjects
from corpusbuild.alignment.aligners.lexical import MOST_SENTENCES
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.learned_state import LearnedState
from corpusbuild.alignment.request import Prepared
from corpusbuild.runtime.job import Job
from tests.helpers import SAMPLES, rows

# Assumed: half a million pairs of 80 sentences, a passage for every 8, and the titles in redirects and links.
SENTENCES, PASSAGES, TITLES, XML_BYTES = 40e6, 5e6, 30e6, 140e9
CORES = (2, 16, 64)
FEATURED = DATA / "featured"
DUMPS = sorted(FEATURED.glob("*.xml.bz2"))


def timed(command, workdir):
    """Return the results, and the processor seconds by label of the tasks, or by the function that ran outside them."""
    seconds, within = Counter(), ["other"]

    def counting(function, name_of):
        def counted(*arguments, **options):
            started = time.process_time()
            within.append(name_of(*arguments))
            try:
                return function(*arguments, **options)
            finally:
                seconds[within.pop()] += (spent := time.process_time() - started)
                seconds[within[-1]] -= spent

        return counted

    with ExitStack() as stack:
        stack.enter_context(patch.object(Job, "run", counting(Job.run, lambda _, label, *rest: label.split()[0])))
        for owner, name, kind in (
            (align, "prepare_aligner", "lexicon"),
            (BilingualModel, "initial", "first reading"),
            (align, "write_dictionary", "once"),
            (LearnedState, "save", "once"),
            (corpusbuild.commands.align, "pair_articles", "once"),
            (corpusbuild.commands.align, "clean_aligned", "verdicts"),
        ):
            stack.enter_context(patch.object(owner, name, counting(getattr(owner, name), lambda *_, kind=kind: kind)))
        stack.enter_context(
            patch.object(Prepared, "learned", property(counting(Prepared.learned.fget, lambda _: "once")))
        )
        started = time.process_time()
        results = command(workers=1, workdir=workdir)
    seconds["other"] += time.process_time() - started
    print(", ".join(f"{label} {own:.2f} s" for label, own in seconds.items()))
    return results, seconds


def show(stage, shared, alone):
    minutes = ", ".join(f"{(shared / cores + alone) / 60:.1f} on {cores} cores" for cores in CORES)
    print(f"{stage}, in minutes: {minutes}; {alone / 60:.1f} of them are one process's\n", flush=True)


def main(scratch):
    shutil.rmtree(scratch / "estimates", ignore_errors=True)
    # What is loaded once must not be multiplied.
    corpusbuild.extract(sorted(SAMPLES.glob("*.xml")), workers=1, workdir=scratch / "estimates/warm")
    corpusbuild.align(links=next(SAMPLES.glob("*.sql")), workers=1, workdir=scratch / "estimates/warm")
    workdir = scratch / "estimates/featured"

    extractions, seconds = timed(partial(corpusbuild.extract, DUMPS), workdir)
    sentences = sum(own.kept["sentences"] for own in extractions)
    size = sum(len(bz2.decompress(path.read_bytes())) for path in DUMPS)
    # Every page is read, and about twice as many biographies are rendered as have a partner.
    shared = seconds["Reading"] * XML_BYTES / size + seconds["Rendering"] * 2 * SENTENCES / sentences
    print(
        f"extract's tasks, in minutes: {', '.join(f'{shared / cores / 60:.0f} on {cores} cores' for cores in CORES)}\n"
    )

    (_, alignments, _), seconds = timed(partial(corpusbuild.align, links=FEATURED / "fr-en.tsv"), workdir)
    sentences = len(rows(workdir / "sentences/fr")) + len(rows(workdir / "sentences/en"))
    by_sentence, by_passage = SENTENCES / sentences, PASSAGES / alignments.kept["passages"]
    learning = MOST_SENTENCES / sentences
    started = time.process_time()
    subjects._TitleMap((f"Title {number}", f"Target {number}") for number in range(150_000))
    hashing = (time.process_time() - started) * TITLES / 300_000
    shared = (seconds["Gathering"] + seconds["first reading"] + seconds["Aligning"]) * by_sentence
    shared += (seconds["Cleaning"] + seconds["Writing"]) * by_passage + seconds["Learning"] * learning
    alone = (seconds["lexicon"] + seconds["first reading"] + seconds["once"]) * learning
    show("align", shared, alone + seconds["other"] * by_sentence + seconds["verdicts"] * by_passage + hashing)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
