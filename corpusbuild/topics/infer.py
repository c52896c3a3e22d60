"""The infer-topics command: the topics of a new document."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from corpusbuild.core.settings import command
from corpusbuild.documents.document import Document, sections_of
from corpusbuild.languages.words import content_words
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.settings import InferTopicsSettings
from corpusbuild.topics.store import require_topics
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import LEAD_HEADING
from corpusbuild.workspace.workdir import Workdir

_SHOWN_WORDS = 10


@dataclass(frozen=True)
class InferredTopic:
    # None at document level.
    heading: str | None
    topic: int
    # The topic's most probable words.
    words: list[str]
    distribution: list[float]


@command(InferTopicsSettings)
def infer_topics(settings: InferTopicsSettings) -> list[InferredTopic]:
    """The topic of each section that has text, or of the whole. The document is in the source language of `langs`."""
    corpus = Corpus.open(Workdir(settings.workdir), settings.langs)
    language = corpus.direction.source
    model = TopicModel.load(corpus.workdir / require_topics(corpus, settings.level).stage / language)
    blocks = Document.read(settings.file, settings.text, settings.format).blocks(language, Counter())
    headings = [LEAD_HEADING, *(block.sentences[0] for block in blocks if block.is_heading)]
    units: dict[int | None, list[str]] = defaultdict(list)
    for block, section in zip(blocks, sections_of(blocks), strict=True):
        if not block.is_heading:
            units[section if settings.level == "section" else None] += content_words(
                " ".join(block.sentences), language
            )
    inferred = []
    for unit, words in units.items():
        distribution = model.distribution(words)
        topic, heading = int(distribution.argmax()), None if unit is None else headings[unit]
        inferred.append(InferredTopic(heading, topic, model.top_words(topic, _SHOWN_WORDS), distribution.tolist()))
    return inferred
