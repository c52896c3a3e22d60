"""Runs the hunalign program, around its traps."""

import math
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex

from corpusbuild.alignment.aligners.lexical import initial_bilingual_model
from corpusbuild.alignment.beads import Bead, DocumentPair, Line, stretches
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.evidence.dictionary import Entry
from corpusbuild.alignment.evidence.form import FormEvidence
from corpusbuild.alignment.request import Documents, Method, Prepared, Request
from corpusbuild.alignment.runs import Features, Ints, Runs
from corpusbuild.alignment.search import neighbour_features, scored_beads
from corpusbuild.alignment.weights import load_weights
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.words import UNSPACED_SCRIPTS
from corpusbuild.workspace.manifest import Tally

# No token can be `<p>`, which hunalign takes for a paragraph mark.
_TOKEN = regex.compile(rf"[\w--[{UNSPACED_SCRIPTS}]]+|[^\s\p{{C}}@]", regex.VERSION1)
# hunalign gives up, silently, when one side has over five times the other's sentences.
_MOST_UNEQUAL = 4
_LONGEST = 4000


@dataclass(frozen=True)
class _Job:
    """One try at one piece of a pair."""

    number: int
    piece: int
    sources: range
    targets: range


@dataclass(frozen=True)
class Hunalign:
    program: Path
    bilingual_model: BilingualModel
    dictionary: Sequence[Entry]
    # hunalign takes translations to be equally long. Chinese and English come close to that only in bytes.
    counts_bytes: bool
    one_to_one: bool = False

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        return [scored_beads(*found, load_weights()["hunalign score"]) for found in self.find(pairs)]

    def find(self, pairs: Sequence[DocumentPair]) -> Iterator[tuple[Runs, Features]]:
        """Yield each pair's beads with the features to score them by, since hunalign's own scores are no
        probabilities.
        """
        jobs = [
            _Job(number, piece, *ranges)
            for number, pair in enumerate(pairs)
            for piece, whole in enumerate(self._pieces(pair))
            for ranges in _slices(*whole)
        ]
        attempts: list[dict[int, list[list[Bead]]]] = [{} for _ in pairs]
        for job, ladder in zip(jobs, self._ladders(pairs, jobs), strict=True):
            attempts[job.number].setdefault(job.piece, []).append(list(self._beads(ladder, job, pairs[job.number])))
        for pair, pieces in zip(pairs, attempts, strict=True):
            beads = [
                bead for tries in pieces.values() for bead in max(tries, key=lambda tried: sum(b.score for b in tried))
            ]
            runs = Runs.of(beads)
            confidence = np.array([bead.score for bead in beads]).clip(-1, 2)
            features = {"confidence": confidence} | FormEvidence(pair, self.bilingual_model.lengths).features(runs)
            yield runs, features | neighbour_features(runs, confidence.clip(0, 1), pair.size)

    def _pieces(self, pair: DocumentPair) -> Iterator[tuple[range, range]]:
        """A pair too long for hunalign's memory is cut where the lexical aligner finds the two sides level."""
        cuts = [(0, 0)]
        if min(pair.size) > _LONGEST:
            level = self.bilingual_model.examples([pair], Tally(), roughly=True)[0]
            for wanted in range(_LONGEST, pair.size[0], _LONGEST):
                starts = ((bead.source[0], bead.target[0]) for bead in level if bead.source[0] >= wanted)
                in_proportion = wanted, max(wanted * pair.size[1] // pair.size[0], cuts[-1][1])
                near = ((i, j) for i, j in starts if i < wanted + _LONGEST // 2 and j >= cuts[-1][1])
                cuts.append(next(near, in_proportion))
        return ((range(i, i_end), range(j, j_end)) for (i, j), (i_end, j_end) in pairwise([*cuts, pair.size]))

    def _ladders(self, pairs: Sequence[DocumentPair], jobs: list[_Job]) -> list[list[str]]:
        if not jobs:
            return []
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            entries = ((_tokenised(entry.target), _tokenised(entry.source)) for entry in self.dictionary)
            _write(folder / "dictionary", [f"{target} @ {source}" for target, source in entries])
            _write(folder / "jobs", [f"{n}.source\t{n}.target\t{n}.ladder" for n in range(len(jobs))])
            for n, job in enumerate(jobs):
                _write(folder / f"{n}.source", [_tokenised(pairs[job.number].source[i].text) for i in job.sources])
                _write(folder / f"{n}.target", [_tokenised(pairs[job.number].target[j].text) for j in job.targets])
            command = [str(self.program), "-onebyteencoding" if self.counts_bytes else "-utf", "-realign", "-batch"]
            done = subprocess.run([*command, "dictionary", "jobs"], cwd=folder, capture_output=True, check=False)
            ladders = [folder / f"{n}.ladder" for n in range(len(jobs))]
            if done.returncode or not all(path.exists() for path in ladders):
                said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
                raise CorpusbuildError(
                    f"{self.program} failed with status {done.returncode} ({said}). "
                    "Use a current hunalign, or another --method."
                )
            return [path.read_text(encoding="utf-8").splitlines() for path in ladders]

    def _beads(self, ladder: list[str], job: _Job, pair: DocumentPair) -> Iterator[Bead]:
        """The closing rung may be missing, or lie past the end: the last line end counts as an empty sentence."""
        rungs = [(int(i), int(j), float(score)) for i, j, score in map(str.split, ladder)]
        limits = stretches(pair.source), stretches(pair.target)
        for (i, j, score), (i_end, j_end, _) in pairwise([*rungs, (len(job.sources), len(job.targets), 0.0)]):
            source, target = (
                _in_one_section(job.sources[i:i_end], pair.source, limits[0]),
                _in_one_section(job.targets[j:j_end], pair.target, limits[1]),
            )
            if source and target and not (self.one_to_one and len(source) + len(target) > 2):
                yield Bead(source, target, score if math.isfinite(score) else 0.0)


def _in_one_section(run: range, lines: list[Line], limits: Ints) -> tuple[int, ...]:
    """Cut a run that crosses a section boundary down to the part with its longest sentence."""
    longest = max(run, key=lambda index: len(lines[index].text), default=0)
    return tuple(index for index in run if limits[index] == limits[longest])


def _slices(sources: range, targets: range) -> list[tuple[range, range]]:
    """Where one side is far the longer, the shorter is tried against overlapping slices of it."""
    shorter, longer = sorted((sources, targets), key=len)
    if len(longer) <= _MOST_UNEQUAL * len(shorter) or not shorter:
        return [(sources, targets)] if shorter else []
    size = 2 * len(shorter)
    last = len(longer) - 2 * len(shorter)
    slices = [longer[start : start + size] for start in (*range(0, last, len(shorter)), last)]
    return [(shorter, part) if shorter is sources else (part, shorter) for part in slices]


def _tokenised(text: str) -> str:
    """Never blank, or hunalign would skip the line and shift the rest."""
    return " ".join(_TOKEN.findall(text.lower())) or "_"


def _write(path: Path, lines: list[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())


def prepare_hunalign(request: Request, documents: Documents) -> Prepared:
    program = shutil.which("hunalign")
    if program is None:
        raise CorpusbuildError(
            "hunalign is not on PATH. Clone https://github.com/danielvarga/hunalign, run make in src/hunalign and add "
            "that folder to PATH; or use --method lexical, which needs nothing."
        )
    bilingual_model = initial_bilingual_model(request, documents)
    counts_bytes = bool(documents.learned("counts bytes", lambda: _are_closer_in_bytes(documents.sample)))
    return Prepared(
        Hunalign(Path(program).resolve(), bilingual_model, request.dictionary, counts_bytes, request.one_to_one)
    )


def _are_closer_in_bytes(sample: Sequence[DocumentPair]) -> bool:
    sides = [
        [_tokenised(line.text) for pair in sample for line in getattr(pair, side)] or ["_"]
        for side in ("source", "target")
    ]
    in_characters, in_bytes = (
        abs(np.subtract(*(np.log([measure(text) for text in side]).mean() for side in sides)))
        for measure in (len, lambda text: len(text.encode()))
    )
    return bool(in_bytes < in_characters)


METHOD = Method(prepare_hunalign, ("dictionary",))
