"""What every aligner takes and gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.display import Shown, View
from corpusbuild.workspace.manifest import Tally


class Line(NamedTuple):
    """A sentence to be aligned."""

    text: str
    # Its index in the whole document, of which an aligner may be given a part.
    place: int
    section: int = 0
    paragraph: int = 0
    # What it links to, named so that both wikis agree.
    links: tuple[str, ...] = ()
    # A machine translation into the other language.
    translation: str = ""


@dataclass(frozen=True)
class DocumentPair:
    name: str
    source: list[Line]
    target: list[Line]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.source), len(self.target)


@dataclass(frozen=True, repr=False)
class Bead(Shown):
    """Sentences that translate each other, and the probability that they do.

    A sentence without a counterpart has a bead of its own, with an empty side and a score of zero.
    """

    source: tuple[int, ...]
    target: tuple[int, ...]
    score: float
    # The probability that each side says all that the other says, and no more.
    equivalence: float | None = None
    # Only the beads that `align_text` returns have them.
    source_text: str = field(default="", compare=False)
    target_text: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{list(self.source)}:{list(self.target)}:{round(self.score, 3)}"

    def view(self) -> View:
        return View("", ("bead", "source", "target"), [(str(self), self.source_text, self.target_text)])


# Gives the two-sided beads of each pair: none overlap, and none crosses a section. Must pickle, to reach the workers.
Aligner = Callable[[Sequence[DocumentPair], Tally], list[list[Bead]]]


def stretches(lines: Sequence[Line]) -> NDArray[np.int64]:
    """Number the lines by the stretch that they belong to. One bead may join lines only if their numbers are equal."""
    places, sections = np.array([(line.place, line.section) for line in lines], dtype=np.int64).reshape(-1, 2).T
    return np.cumsum((np.diff(places, prepend=0) != 1) | (np.diff(sections, prepend=0) != 0))


def joined_beads(pair: DocumentPair, beads: Sequence[Bead]) -> DocumentPair:
    """Return a pair in which each line is the text of one bead. It has the place of its first sentence."""

    def joined(lines: list[Line], run: tuple[int, ...]) -> Line:
        if len(run) == 1:
            return lines[run[0]]
        links = tuple(link for index in run for link in lines[index].links)
        return lines[run[0]]._replace(text=" ".join(lines[index].text for index in run), links=links)

    sources = [joined(pair.source, bead.source) for bead in beads]
    return DocumentPair(pair.name, sources, [joined(pair.target, bead.target) for bead in beads])


def without_overlaps(beads: Iterable[Bead]) -> list[Bead]:
    """Earlier beads win. The result is in source order."""
    kept: list[Bead] = []
    sources: set[int] = set()
    targets: set[int] = set()
    for bead in beads:
        if sources.isdisjoint(bead.source) and targets.isdisjoint(bead.target):
            kept.append(bead)
            sources.update(bead.source)
            targets.update(bead.target)
    return sorted(kept, key=lambda bead: bead.source)


def with_lone_sentences(links: Sequence[Bead], source_count: int, target_count: int) -> list[Bead]:
    """Every sentence in exactly one bead, in source order. A lone target sentence follows the one before it."""
    lone_sources = set(range(source_count)).difference(*(bead.source for bead in links))
    lone_targets = set(range(target_count)).difference(*(bead.target for bead in links))
    beads = []

    def add_lone_targets(index: int) -> None:
        while index in lone_targets:
            beads.append(Bead((), (index,), 0.0))
            index += 1

    add_lone_targets(0)
    for bead in sorted([*links, *(Bead((index,), (), 0.0) for index in lone_sources)], key=lambda bead: bead.source):
        beads.append(bead)
        if bead.target:
            add_lone_targets(bead.target[-1] + 1)
    return beads
