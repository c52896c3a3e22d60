"""The infer-topics command: the topics of a new document."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.documents.document import Document, sections_of
from corpusbuild.languages.identification import is_in_another_language
from corpusbuild.languages.words import content_words
from corpusbuild.runtime.command import command
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.settings import InferTopicsSettings
from corpusbuild.topics.store import require_topics
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import LEAD_HEADING
from corpusbuild.workspace.workdir import Workdir

_SHOWN_WORDS = 10
# Each model knows some words of the other language, such as names.
_CLEARLY_MORE = 1.5


@dataclass(frozen=True, repr=False)
class InferredTopic(Shown):
    # None at document level.
    heading: str | None
    topic: int
    # The topic's most probable words.
    words: list[str]
    distribution: list[float]

    def view(self) -> View:
        row = self.heading or "", self.topic, f"{self.distribution[self.topic]:.2f}", " ".join(self.words)
        return View("", ("heading", "topic", "probability", "words"), [row])


@command(InferTopicsSettings)
def infer_topics(settings: InferTopicsSettings) -> list[InferredTopic]:
    """Return the topic of each section that has text, or of the whole.

    The document is in the source language of `langs`. Without that, it may be in either language of the corpus.
    """
    corpus = Corpus.open(Workdir(settings.workdir), settings.langs)
    topics = corpus.workdir / require_topics(corpus, settings.level).stage
    document = Document.read(settings.file, settings.text, settings.format)
    model = _model_for(document, [TopicModel.load(topics / code) for code in corpus.direction])
    language = model.language
    if settings.langs and language != corpus.direction.source:
        raise UsageError(
            f"The text reads as {language}, not {corpus.direction.source}. Give --langs {corpus.direction.reversed}."
        )
    blocks = document.blocks(language, Counter())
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


def _model_for(document: Document, models: list[TopicModel]) -> TopicModel:
    """Return the topic model of the document's language. Of two that fit about equally, the first."""
    fits = []
    for model in models:
        text = " ".join(
            sentence for block in document.blocks(model.language, Counter()) for sentence in block.sentences
        )
        if not is_in_another_language(text, model.language):
            fits.append((model.known_share(content_words(text, model.language)), model))
    if not fits:
        raise CorpusbuildError(
            f"The text is in neither {models[0].language} nor {models[1].language}, so it has no topic here."
        )
    (first_share, first), (last_share, last) = fits[0], fits[-1]
    return last if last_share > _CLEARLY_MORE * first_share else first
