"""What is translated in one go: a passage or a paragraph."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from corpusbuild.core.options import Level
from corpusbuild.discourse.prose import Prose
from corpusbuild.topics.store import UnitTopics, source_unit
from corpusbuild.workspace.schemas import Passage, Translation

PREVIOUS_SEGMENTS = 2
# More than a cache or a paragraph holds.
_SEGMENTS_REMEMBERED = 300


class Unit(NamedTuple):
    """The segments that share a topic, and are each other's context."""

    document_id: str
    # None stands for the whole document.
    section_index: int | None
    # Context does not reach across text that is missing, so each stretch between such gaps is a unit.
    stretch: int = 0


class Segment(NamedTuple):
    source: Prose
    topic: int | None = None
    # None leaves it without context.
    unit: Unit | None = None
    title: str | None = None
    # Of the innermost section.
    heading: str | None = None
    # The last sources before it in its unit, each with its translation or an empty text.
    previous: tuple[tuple[str, str], ...] = ()
    # Whether it is there only as the context of others. It is then neither learned from nor scored.
    is_context: bool = False
    # For a passage of a paragraph: that whole paragraph, and the number of its passages before this one.
    paragraph: Prose | None = None
    place: int = 0

    def after(self, sources: Sequence[str], translations: Sequence[str]) -> "Segment":
        """Return the segment with its previous ones, given all that its unit has so far."""
        latest = slice(-PREVIOUS_SEGMENTS, None)
        return self._replace(previous=tuple(zip(sources[latest], translations[latest], strict=True)))


class History:
    """The sources that each unit has had so far, with their translations."""

    def __init__(self) -> None:
        self._units = defaultdict[Hashable, deque[tuple[str, str]]](lambda: deque(maxlen=_SEGMENTS_REMEMBERED))

    def add(self, unit: Hashable, source: str, translation: str) -> None:
        self._units[unit].append((source, translation))

    def before(self, unit: Hashable, segment: Segment) -> tuple[Segment, Sequence[str]]:
        """Return the segment with its previous ones, and the unit's translations so far."""
        sources, translations = zip(*self._units[unit], strict=True) if self._units[unit] else ((), ())
        return segment.after(sources, translations), translations


class Pair(NamedTuple):
    """A segment of a corpus, with its reference."""

    segment: Segment
    target: Prose
    # For the table of translations, still without an output. A segment that is only context has that of a neighbour.
    row: Translation

    @property
    def document_id(self) -> str:
        return self.row.document_id

    @classmethod
    def of_passage(cls, passage: Passage, level: Level, stretch: int = 0) -> "Pair":
        texts = (passage.source_text, passage.target_text, "")
        row = Translation(passage.document_id, passage.passage_index, passage.original_language, *texts)
        unit = Unit(*source_unit(passage, level), stretch)
        heading = innermost(passage.source_section_path)
        segment = Segment(Prose(passage.source_text), None, unit, passage.source_title, heading)
        return cls(segment, Prose(passage.target_text), row)

    def context(self, source: Prose, target: str) -> "Pair":
        """Return other text of this pair's unit, as context."""
        return Pair(self.segment._replace(source=source, is_context=True), Prose(target), self.row)


def covered_by(passages: Sequence[Segment]) -> Prose:
    """Return the part of their paragraph that those neighbouring passages come from."""
    paragraph = passages[0].paragraph
    assert paragraph
    return paragraph.of_passages(passages[0].place, passages[-1].place + 1)


def innermost(section_path: Sequence[str]) -> str | None:
    return section_path[-1] if section_path else None


def with_topics(pairs: Iterable[Pair], topics: UnitTopics | None) -> Iterator[Pair]:
    for pair in pairs:
        if topics and (unit := pair.segment.unit):
            yield pair._replace(segment=pair.segment._replace(topic=topics.of(unit.document_id, unit.section_index)))
        else:
            yield pair
