"""Cuts a very long pair of documents into overlapping parts, since the search's memory grows with both lengths."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from corpusbuild.alignment.beads import Bead, DocumentPair, without_overlaps
from corpusbuild.alignment.runs import Floats, Ints
from corpusbuild.alignment.search import EvidenceFor

# Source sentences times target sentences.
_LARGEST_WHOLE = 400_000
_BLOCK, _MARGIN = 250, 15
_MOST_TARGETS = 1400
_AROUND_DIAGONAL, _AROUND_HIT = 200, 30
_PROBE_STEP, _FEWEST_PROBES, _PROBES_AT_ONCE = 8, 60, 250


def in_windows(
    pairs: Sequence[DocumentPair], evidence_for: EvidenceFor, align: Callable[[list[DocumentPair]], list[list[Bead]]]
) -> list[list[Bead]]:
    """`align` gets the parts of all pairs at once. None of them has an empty side."""
    parts = [(number, *part) for number, pair in enumerate(pairs) for part in parts_of(pair, evidence_for)]
    found: list[list[Bead]] = [[] for _ in pairs]
    for (number, part, core), beads in zip(parts, align([part for _, part, _ in parts]), strict=True):
        for bead in beads:
            sources = tuple(part.source[index].place for index in bead.source)
            if sources[0] in core:
                found[number].append(Bead(sources, tuple(part.target[j].place for j in bead.target), bead.score))
    return [without_overlaps(sorted(beads, key=lambda bead: -bead.score)) for beads in found]


def parts_of(pair: DocumentPair, evidence_for: EvidenceFor) -> Iterator[tuple[DocumentPair, range]]:
    """Yield each part, and the source sentences whose beads are taken from it."""
    n, m = pair.size
    if n * m <= _LARGEST_WHOLE:
        yield from [(pair, range(n))] if n * m else []
        return
    probes = np.arange(0, n, min(max(n // _FEWEST_PROBES, 1), _PROBE_STEP))
    hits, strengths = _best_matches(pair, probes, evidence_for)
    for start in range(0, n, _BLOCK):
        core = range(start, min(start + _BLOCK, n))
        wanted = np.full(m, m <= _MOST_TARGETS)
        middle = (core.start + core.stop) * m // (2 * n)
        reach = _BLOCK // 2 + _AROUND_DIAGONAL
        wanted[max(middle - reach, 0) : middle + reach] = True
        near = np.flatnonzero((probes >= start - _MARGIN) & (probes < core.stop + _MARGIN) & (strengths > 0))
        for hit in hits[near[np.argsort(-strengths[near], kind="stable")]]:
            if wanted.sum() < _MOST_TARGETS:
                wanted[max(hit - _AROUND_HIT, 0) : hit + _AROUND_HIT] = True
        source = pair.source[max(start - _MARGIN, 0) : core.stop + _MARGIN]
        yield DocumentPair(pair.name, source, [pair.target[j] for j in np.flatnonzero(wanted)]), core


def _best_matches(pair: DocumentPair, probes: Ints, evidence_for: EvidenceFor) -> tuple[Ints, Floats]:
    hits = np.zeros(len(probes), dtype=np.int64)
    strengths = np.full(len(probes), -np.inf)
    for first in range(0, len(probes), _PROBES_AT_ONCE):
        batch = slice(first, first + _PROBES_AT_ONCE)
        for offset in range(0, len(pair.target), _MOST_TARGETS):
            source, target = [pair.source[i] for i in probes[batch]], pair.target[offset : offset + _MOST_TARGETS]
            tile = DocumentPair(pair.name, source, target)
            grid = evidence_for(tile).rough_grid()[0]
            hits[batch] = np.where(grid.max(axis=1) > strengths[batch], offset + grid.argmax(axis=1), hits[batch])
            strengths[batch] = np.maximum(strengths[batch], grid.max(axis=1))
    return hits, strengths
