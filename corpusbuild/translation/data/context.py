"""What a model is told besides the text that it translates, as labelled parts in front of that text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Split
from corpusbuild.documents.blocks import Block
from corpusbuild.topics.model import TopicModel
from corpusbuild.translation.data.segments import Segment
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import LEAD_HEADING

_TOPIC_WORDS = 10


def topic_words(model: TopicModel) -> list[str]:
    """Return the words that stand for each topic."""
    return [", ".join(model.top_words(topic, _TOPIC_WORDS)) for topic in range(model.topic_count)]


def context_parts(kinds: Sequence[str], segment: Segment, topics: Sequence[str]) -> list[str]:
    """Return the segment's context of those kinds, as far as it has any. `topics` are the `topic_words`."""
    words = topics[segment.topic] if topics and segment.topic is not None else None
    values = {"title": segment.title, "section": segment.heading, "topic": words}
    parts = [f"{kind.capitalize()}: {value}" for kind, value in values.items() if kind in kinds and value]
    for source, translation in segment.previous if "previous" in kinds else ():
        parts += [f"Earlier text: {source}", *([f"Its translation: {translation}"] if translation else [])]
    return parts


def after_context(parts: Sequence[str], text: str, separator: str) -> str:
    return separator.join([*parts, f"Text to translate: {text}"]) if parts else text


def with_less_context(segment: Segment) -> Iterator[Segment]:
    """Yield the segment, then without its oldest sentences, and at last without its title and heading."""
    yield segment
    for start in range(1, len(segment.previous) + 1):
        yield segment._replace(previous=segment.previous[start:])
    yield segment._replace(previous=(), title=None, heading=None)


def headings_of(blocks: Iterable[Block]) -> Iterator[str | None]:
    """Yield for each block of a new document the heading that it stands under. A heading is not its own context."""
    heading = LEAD_HEADING
    for block in blocks:
        heading = " ".join(block.sentences) if block.is_heading else heading
        yield None if block.is_heading else heading


def require_context(kinds: Sequence[str], corpus: Corpus, split: Split) -> None:
    """A model would otherwise carry the name of a context that it never saw."""
    if "title" in kinds and not any(title for (title,) in corpus.columns(split, "source_title")):
        raise CorpusbuildError(f"The {split} passages have no titles. Leave --context title out.")
    paths = corpus.columns(split, "source_section_path")
    if "section" in kinds and all(path in ([], [LEAD_HEADING]) for (path,) in paths):
        raise CorpusbuildError(f"The {split} passages have no section headings. Leave --context section out.")
    documents = corpus.columns(split, "document_id")
    if "previous" in kinds and not any(first == second for first, second in pairwise(documents)):
        raise CorpusbuildError(f"Each {split} passage is a document of its own. Leave --context previous out.")
