"""What is translated in one go: a passage or a paragraph."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpusbuild.core.options import Level
from corpusbuild.discourse.prose import Prose
from corpusbuild.topics.store import UnitTopics, source_unit
from corpusbuild.workspace.schemas import Paragraph, Passage, Translation

# A document, and one of its sections or None for all of it.
Unit = tuple[str, int | None]


class Segment(NamedTuple):
    source: Prose
    topic: int | None = None
    # The section or document that it shares its topic and its context with. None leaves it alone.
    unit: Unit | None = None


class Pair(NamedTuple):
    """A segment of a corpus, with its reference."""

    segment: Segment
    target: Prose
    # For the table of translations. It has no output yet.
    row: Translation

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
        indices, texts = paragraph.passage_indices, (paragraph.source_text, paragraph.target_text, "")
        row = Translation(paragraph.document_id, indices[0], paragraph.original_language, *texts, len(indices))
        unit = paragraph.document_id, paragraph.source_section_index if level == "section" else None
        return cls(Segment(source, None, unit), Prose(paragraph.target_text, tuple(paragraph.target_starts)), row)


def with_topics(pairs: Iterable[Pair], topics: UnitTopics | None) -> Iterator[Pair]:
    for pair in pairs:
        source, _, unit = pair.segment
        yield pair._replace(segment=Segment(source, topics.of(*unit), unit)) if topics and unit else pair
