"""Extraction beside wikiextractor: text, time and memory.

python -m benchmarks.extraction SCRATCH_FOLDER [--peer PATH_TO_WIKIEXTRACTOR] [--copies 10] [--runs 3]
"""

import argparse
import html
import json
import runpy
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

import corpusbuild
from benchmarks.data import DATA, SHARED
from benchmarks.dumps import repeated_dump

SCORES = runpy.run_path(str(SHARED / "tools/score.py"))


def compare_text(peer, scratch):
    print("Share of rendered sentences extracted exactly")
    for dump in sorted((DATA / "rendered").glob("*.xml")):
        corpusbuild.extract(dump, all_articles=True, workdir=scratch / dump.stem)
        ours = SCORES["text"](dump.with_suffix(".txt"), scratch / dump.stem)
        lines = subprocess.check_output([peer, "--json", "-q", "-o", "-", dump], text=True).splitlines()
        text = html.unescape(" ".join(json.loads(line)["text"] for line in lines))
        theirs = SCORES["score_text"](dump.with_suffix(".txt"), text)
        print(f"  {dump.stem}: {ours['sentences']} sentences, ours {ours['share']}, wikiextractor {theirs['share']}")
    (result,) = corpusbuild.extract(DATA / "dumps/en-2016-head.xml.bz2", workdir=scratch / "gaps")
    print(
        f"Gaps in en-2016-head: {result.noted.get('sentences with a gap', 0)} of {result.kept['sentences']} sentences"
    )


def measure(command, output, keeps_output=False):
    """Seconds for the whole command, and the most megabytes that any one of its processes held."""
    if not keeps_output:
        shutil.rmtree(output, ignore_errors=True)
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([*map(str, command), str(output)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        try:
            if process.wait(timeout=0.25):
                sys.exit(f"Failed: {command}")
            return time.perf_counter() - started, peak / 2**20
        except psutil.TimeoutExpired:
            for member in (process, *process.children(recursive=True)):
                try:
                    peak = max(peak, member.memory_info().rss)
                except psutil.NoSuchProcess:
                    continue


def compare_speed(program, peer, dump, scratch, runs):
    ours = [program, "extract", "--dump", dump, "--workers", 2]
    commands = {
        "wikiextractor": [peer, "--no-templates", "--processes", 2, "-q", dump, "-o"],
        "biographies": [*ours, "--workdir"],
        "all articles": [*ours, "--all-articles", "--workdir"],
    }
    # In turns, so that a busy moment on the machine falls on all alike.
    rounds = [{name: measure(command, scratch / "output") for name, command in commands.items()} for _ in range(runs)]
    print(f"{dump.name}, median of {runs}")
    for name in commands:
        seconds = statistics.median(results[name][0] for results in rounds)
        ratio = statistics.median(results["wikiextractor"][0] / results[name][0] for results in rounds)
        print(
            f"  {name}: {seconds:.1f} s, {ratio:.2f} times as fast, {max(r[name][1] for r in rounds):.0f} MB a process"
        )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--program", default=shutil.which("corpusbuild"))
    parser.add_argument("--peer", default=shutil.which("wikiextractor"))
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if not options.peer:
        sys.exit("Install wikiextractor in an environment of its own, and give its path with --peer.")
    options.scratch.mkdir(parents=True, exist_ok=True)
    compare_text(options.peer, options.scratch)
    dump = repeated_dump(options.scratch, options.copies)
    compare_speed(options.program, options.peer, dump, options.scratch, options.runs)


if __name__ == "__main__":
    main()
