"""Time, memory and disk of the corpus stages as the input grows: python -m benchmarks.scale SCRATCH

--pairing joins two million titles in each wiki against 50 million link rows instead.
"""

import argparse
import bz2
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.generated_wikis import OTHER_LANGUAGES, name_of, write_langlinks, write_wikis
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.schemas import Page, Redirect, Title
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

TITLES = 2_000_000


def disk(folder):
    """Hard links count once."""
    sizes = {}
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            sizes[path.stat().st_ino] = path.stat().st_size
    return sum(sizes.values())


def measure(label, workdir, *arguments):
    """Memory is the peak of all its processes together."""
    command = [sys.executable, "-m", "corpusbuild", *map(str, arguments), "--workdir", str(workdir)]
    started, peak, spent = time.monotonic(), 0, {}
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(own.memory_info().rss for own in family))
            spent |= {own.pid: sum(own.cpu_times()[:2]) for own in family}
        time.sleep(0.1)
    assert process.returncode == 0, command
    kept = [line.split(maxsplit=1)[1] for line in process.stdout if line.startswith("  kept")]
    print(
        f"{label:<10} {time.monotonic() - started:7.1f} s, CPU {sum(spent.values()):7.1f} s, {peak / 1e6:6,.0f} MB, "
        f"disk {disk(workdir) / 1e6:6,.0f} MB; {kept[-1].strip() if kept else ''}",
        flush=True,
    )


def corpus_stages(scratch, gigabytes, only_pairs):
    dumps, links = write_wikis(folder := scratch / f"{gigabytes}{'-pairs' * only_pairs}", gigabytes, only_pairs)
    size = 0
    for path in dumps:
        with bz2.open(path) as file:
            size += file.seek(0, 2)
    print(f"\n{size / 1e6:,.0f} MB of XML, {sum(path.stat().st_size for path in dumps) / 1e6:,.0f} MB compressed")
    shutil.rmtree(workdir := folder / "corpus", ignore_errors=True)
    measure("extract", workdir, "extract", *(part for path in dumps for part in ("--dump", path)))
    measure("pair", workdir, "pair", "--links", links)
    measure("align", workdir, "align")
    measure("topics", workdir, "topics")
    measure("paragraphs", workdir, "discourse", "--parser", "none")
    measure("export", workdir, "export", "--format", "huggingface", "--output", workdir / "exported")
    measure("report", workdir, "report")


def write_extraction(workdir, language, shift):
    """As `extract` leaves it: the biographies, twice as many other articles, and two redirects to each biography."""

    def title(number):
        return f"{name_of(number * 7919 % 100_003)} {name_of(number)} {language}"

    def build(job):
        for part, numbers in enumerate(chunks(range(TITLES), 50_000)):
            tables = {
                ("pages", Page): [Page((n + shift) % TITLES, 1, title(n), "", [], "", 1900, None) for n in numbers],
                ("titles", Title): [
                    Title((n + shift) % TITLES + more, title(n + more))
                    for n in numbers
                    for more in (0, TITLES, 2 * TITLES)
                ],
                ("redirects", Redirect): [Redirect(f"{title(n)} {own}", title(n)) for n in numbers for own in "ab"],
            }
            for (table, row_type), rows in tables.items():
                write_rows(job.folder / f"{table}/{language}/{part:05d}.parquet", row_type, rows)

    folders = [f"{table}/{language}" for table in ("pages", "titles", "redirects", "marks")]
    run_stage(workdir, Stage(f"extract/{language}", None, folders=folders), build)


def pairing(scratch):
    """Every French article links to an English one, and to others in further languages."""
    workdir, links = Workdir(scratch / "pairing"), scratch / "frwiki-langlinks.sql.gz"
    write_extraction(workdir, "fr", 0)
    write_extraction(workdir, "en", 777_777)
    if not links.exists():
        titles = ((n, f"{name_of(n * 7919 % 100_003)} {name_of(n)} en") for n in range(3 * TITLES))
        rows = (
            f"({n},'{code}','{title}')" for n, title in titles for code in ("en", *OTHER_LANGUAGES[: 7 + (n < TITLES)])
        )
        write_langlinks(links, rows)
    workdir.manifest_path("pairs/fr-en").unlink(missing_ok=True)
    measure("pair", workdir.root, "pair", "--links", links)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--gigabytes", type=float, nargs="+", default=[0.1, 1])
    parser.add_argument("--only-pairs", action="store_true", help="dumps of nothing but paired biographies")
    parser.add_argument("--pairing", action="store_true")
    options = parser.parse_args()
    if options.pairing:
        pairing(options.scratch)
    else:
        for gigabytes in options.gigabytes:
            corpus_stages(options.scratch, gigabytes, options.only_pairs)


if __name__ == "__main__":
    main()
