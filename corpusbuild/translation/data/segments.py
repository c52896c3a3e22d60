"""What is translated in one go: a passage or a paragraph."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpusbuild.core.options import Level
from corpusbuild.discourse.prose import Prose
from corpusbuild.topics.store import UnitTopics, source_unit
from corpusbuild.workspace.schemas import Paragraph, Passage, Translation

# A document, and one of its sections or None for all of it.
Unit = tuple[str, int | None]

PREVIOUS_SEGMENTS = 2


class Segment(NamedTuple):
    source: Prose
    topic: int | None = None
    # The section or document that it shares its topic and its context with. None leaves it alone.
    unit: Unit | None = None
    title: str | None = None
    # Of the innermost section.
    heading: str | None = None
    # The last sources before it in its unit, each with its translation.
    previous: tuple[tuple[str, str], ...] = ()

    def after(self, sources: Sequence[str], translations: Sequence[str]) -> "Segment":
        """Given all that its unit has so far."""
        latest = slice(-PREVIOUS_SEGMENTS, None)
        return self._replace(previous=tuple(zip(sources[latest], translations[latest], strict=True)))


class Pair(NamedTuple):
    """A segment of a corpus, with its reference."""

    segment: Segment
    target: Prose
    # For the table of translations. It has no output yet.
    row: Translation

    @property
    def document_id(self) -> str:
        return self.row.document_id

    @classmethod
    def of_passage(cls, passage: Passage, level: Level) -> "Pair":
        row = Translation(
            passage.document_id,
            passage.passage_index,
            passage.original_language,
            passage.source_text,
            passage.target_text,
            "",
        )
        return cls(
            Segment(Prose(passage.source_text), None, source_unit(passage, level)), Prose(passage.target_text), row
        )

    @classmethod
    def of_paragraph(cls, paragraph: Paragraph, source: Prose, level: Level) -> "Pair":
        indices = paragraph.passage_indices
        texts = (paragraph.source_text, paragraph.target_text, "")
        row = Translation(paragraph.document_id, indices[0], paragraph.original_language, *texts, len(indices))
        unit = paragraph.document_id, paragraph.source_section_index if level == "section" else None
        return cls(Segment(source, None, unit), Prose(paragraph.target_text, tuple(paragraph.target_starts)), row)


def with_topics(pairs: Iterable[Pair], topics: UnitTopics | None) -> Iterator[Pair]:
    for pair in pairs:
        unit = pair.segment.unit
        yield pair._replace(segment=pair.segment._replace(topic=topics.of(*unit))) if topics and unit else pair
