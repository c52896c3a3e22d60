"""Runs other aligners from their clones in one folder: hunalign (built), Bleualign and bertalign."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import regex

from corpusbuild.alignment.beads import Bead
from tests.helpers import write

_TOKEN = regex.compile(r"[\w--\p{Han}]+|\S", regex.VERSION1)


def put_hunalign_on_path(peers):
    os.environ["PATH"] = f"{peers.resolve() / 'hunalign/src/hunalign'}{os.pathsep}{os.environ['PATH']}"


def _links(runs):
    return [Bead(tuple(source), tuple(target), 1.0) for source, target in runs if len(source) and len(target)]


def hunalign_batch(peers, pairs, folder):
    """Write the pairs' sentences as tokens, and return the command that aligns them all."""
    jobs = []
    for number, pair in enumerate(pairs):
        texts = ("\n".join(" ".join(_TOKEN.findall(text.lower())) for text in side) for side in pair)
        paths = [write(folder / f"{number}.{side}", text) for side, text in enumerate(texts)]
        jobs.append(f"{paths[0]}\t{paths[1]}\t{folder / f'{number}.ladder'}\n")
    program = peers / "hunalign/src/hunalign/hunalign"
    return program, "-realign", "-batch", write(folder / "empty.dic", ""), write(folder / "jobs", "".join(jobs))


def hunalign(peers, pair, *flags):
    """On tokenised text, with an empty dictionary."""
    with tempfile.TemporaryDirectory() as name:
        sides = ([], pair.source, pair.target)
        files = [
            write(Path(name, str(n)), "".join(" ".join(_TOKEN.findall(line.text.lower())) + "\n" for line in own))
            for n, own in enumerate(sides)
        ]
        command = [peers.resolve() / "hunalign/src/hunalign/hunalign", *flags, *files]
        ladder = subprocess.run(command, capture_output=True, text=True, check=True, cwd=name).stdout.splitlines()
    sources, targets = range(len(pair.source)), range(len(pair.target))
    rungs = [*(tuple(map(int, line.split()[:2])) for line in ladder), (len(sources), len(targets))]
    return _links((sources[i:i_end], targets[j:j_end]) for (i, j), (i_end, j_end) in pairwise(rungs))


def bleualign(peers, pair):
    sys.path.insert(0, str(peers / "Bleualign"))
    from bleualign.align import Aligner

    sources, targets = ([line.text for line in side] for side in (pair.source, pair.target))
    translations = [[line.translation for line in pair.source]]
    aligner = Aligner(
        {"srcfile": sources, "targetfile": targets, "srctotarget": translations, "verbosity": 0, "num_processes": 1}
    )
    return _links(runs for runs, _ in aligner.process(sources, targets, translations, []))


def bertalign(peers, pair, direction):
    """Gives the beads and the seconds, without loading the model. Its online language guesser is replaced."""
    sys.path.insert(0, str(peers / "bertalign"))
    guesses = cycle(direction)
    guesser = SimpleNamespace(detect=lambda _: SimpleNamespace(lang=next(guesses)))
    sys.modules.update(googletrans=SimpleNamespace(Translator=lambda **_: guesser), sentence_splitter=MagicMock())
    from bertalign import Bertalign

    start = time.perf_counter()
    aligner = Bertalign(*("\n".join(line.text for line in side) for side in (pair.source, pair.target)), is_split=True)
    aligner.align_sents()
    return _links(aligner.result), time.perf_counter() - start
