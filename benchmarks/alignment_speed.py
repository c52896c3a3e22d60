"""The aligners' time and memory. Run it on an idle machine.

python -m benchmarks.alignment_speed SCRATCH_FOLDER PEERS_FOLDER [PART...]

PEERS_FOLDER holds clones of hunalign (built) and bertalign, which needs faiss-cpu.
"""

import bz2
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from copy import deepcopy
from itertools import compress
from pathlib import Path

import psutil
from lxml import etree

import corpusbuild
from benchmarks import gold, peers
from benchmarks.data import DATA
from benchmarks.independent import comparable_tool
from corpusbuild.alignment.embeddings import model as embeddings
from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL
from corpusbuild.runtime.hardware import Hardware
from tests.helpers import rows, write

REPEATS = 3


def measured(*arguments):
    """The whole command: seconds, and the peak megabytes of its own process."""
    start = time.perf_counter()
    command, peak = (
        psutil.Popen([sys.executable, "-m", "corpusbuild", *map(str, arguments)], stdout=subprocess.DEVNULL),
        0,
    )
    while command.poll() is None:
        peak = max(peak, command.memory_info().rss)
        time.sleep(0.05)
    assert command.returncode == 0
    return round(time.perf_counter() - start, 1), peak // 2**20


def _repeated_dump(code, copies, folder):
    root = etree.fromstring(bz2.decompress((DATA / f"rebuilt/{code}wiki.xml.bz2").read_bytes()))
    articles = [page for page in root.findall("{*}page") if page.findtext("{*}ns") == "0"]
    for page in root.findall("{*}page"):
        root.remove(page)
    for number, page in enumerate(map(deepcopy, articles * copies)):
        page.find("{*}title").text, page.find("{*}id").text = f"Person {number}", str(number + 1)
        root.append(page)
    return write(folder / f"{code}wiki.xml", etree.tostring(root))


def processor_seconds(*command):
    before = os.times()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def _featured(folder):
    """Extract it, and return a command that aligns the pairs in links.tsv afresh."""
    corpusbuild.extract(sorted((DATA / "featured").glob("*.xml.bz2")), workdir=folder / "extracted")
    links = shutil.copyfile(DATA / "featured/fr-en.tsv", folder / "links.tsv")

    def align(*options):
        shutil.rmtree(folder / "aligned", ignore_errors=True)
        shutil.copytree(folder / "extracted", folder / "aligned")
        command = sys.executable, "-m", "corpusbuild", "align", "--links", links, "--workers", 1
        return processor_seconds(*command, *options, "--workdir", folder / "aligned")

    return align


def lexical(scratch, clones):
    """The whole command's processor time, with pairing and cleaning. hunalign's leaves out tokenising."""
    align = _featured(scratch)
    align()
    sentences = {code: defaultdict(list) for code in ("fr", "en")}
    for code, by_page in sentences.items():
        for row in rows(scratch / f"aligned/sentences/{code}"):
            by_page[row["page_id"]].append(row["text"])
    pairs = [
        (sentences["fr"][row["source_page_id"]], sentences["en"][row["target_page_id"]])
        for row in rows(scratch / "aligned/pairs")
    ]
    # hunalign refuses pairs that differ fivefold in length, so neither tool gets those.
    is_taken = [5 * min(map(len, pair)) > max(map(len, pair)) for pair in pairs]
    titles = (f"{row['source_title']}\t{row['target_title']}\n" for row in rows(scratch / "aligned/pairs"))
    write(scratch / "links.tsv", "".join(compress(titles, is_taken)))
    batch = peers.hunalign_batch(clones, compress(pairs, is_taken), scratch / "hunalign")
    for _ in range(REPEATS):
        ours, theirs = align(), processor_seconds(*batch)
        print(
            f"{len(rows(scratch / 'aligned/pairs'))} pairs, of which hunalign gets {sum(is_taken)}: "
            f"{ours:.1f} s, {ours / theirs:.2f} times hunalign's",
            flush=True,
        )


def verify(scratch, _):
    align = _featured(scratch)
    times = []
    for options in ([], ["--verify"]):
        times.append(align(*options))
        print(options, comparable_tool()["measure"](DATA / "featured/labels.tsv", [scratch / "aligned"]), flush=True)
    print(f"--verify: {times[1]:.0f} s, {times[1] / times[0]:.1f} times as long as without")


def growth(scratch, _):
    for copies in (5, 10, 20):
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            folder = Path(name)
            dumps = [_repeated_dump(code, copies, folder) for code in ("zh", "en")]
            results = corpusbuild.extract(dumps, workdir=folder)
            titles = write(folder / "pairs.tsv", "".join(f"Person {n}\tPerson {n}\n" for n in range(101 * copies)))
            seconds, megabytes = measured("align", "--links", titles, "--workdir", folder)
        print(f"{sum(own.kept['sentences'] for own in results)} sentences: {seconds} s, {megabytes} MB", flush=True)


def long_pair(scratch, _):
    """10,000 lines a side of German and English, with a block of 500 moved."""
    files = [sorted((DATA / "corpora/maruf-en-de").rglob(f"*.{code}.xz")) for code in ("de", "en")]
    sides = [[line for path in own for line in gold.lines_of(path) if line != "<d>"][:10_000] for own in files]
    order = [*range(2000), *range(2500, 10_000), *range(2000, 2500)]
    source = write(scratch / "long.de", "\n".join(sides[0]))
    target = write(scratch / "long.en", "\n".join(sides[1][index] for index in order))
    write(scratch / "long gold/0.txt", "".join(f"[{i}]:[{j}]\n" for j, i in enumerate(order)))
    seconds, megabytes = measured("align-text", source, target, "--langs", "de-en", "--output", scratch / "long/0.txt")
    scores = gold.measures()["beads"](scratch / "long gold", scratch / "long")
    print(f"one long pair: {seconds} s, {megabytes} MB, {scores}")


def embedding(scratch, clones):
    """On the first Text+Berg test article, with an empty cache. Neither side's time includes loading the model."""
    test = gold.textberg("test")
    article = gold.GoldSet("", test.direction, test.documents[:1])
    article.aligned("lexical", scratch)
    # The first run compiles the peer's loops.
    peers.bertalign(clones, article.documents[0].part(range(5), range(5)).pair, test.direction)
    beads, peer = peers.bertalign(clones, article.pairs[0], test.direction)
    print(f"Bertalign {peer:.1f} s, {article.strict_scores([beads])}")
    load = embeddings.SentenceModel
    for precision in ("int8", "fp32"):
        loaded = Hardware(precision=precision).run(lambda: load(DEFAULT_MODEL))
        embeddings.SentenceModel = lambda _, loaded=loaded: loaded
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            start = time.perf_counter()
            aligned = article.aligned("embedding", Path(name))
            seconds = time.perf_counter() - start
        scores = article.strict_scores(aligned)
        print(f"embedding, {precision}: {seconds:.1f} s, {peer / seconds:.1f} times as fast, {scores}")


PARTS = {part.__name__: part for part in (lexical, verify, growth, long_pair, embedding)}

if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for chosen_part in sys.argv[3:] or PARTS:
        PARTS[chosen_part](Path(sys.argv[1]), Path(sys.argv[2]))
