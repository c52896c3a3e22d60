"""The baseline: each passage on its own. Every other system overrides what it changes, and imports torch late."""

import shutil
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Granularity, Level, Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.batching import batches_by_length, batches_in_chains
from corpusbuild.neural.inputs import Example, Extras, TextExample
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, require_topics, topics_stage
from corpusbuild.translation.card import TOPICS_FOLDER, ModelCard
from corpusbuild.translation.data.articles import article_pairs
from corpusbuild.translation.data.context import (
    after_context,
    context_parts,
    topic_words,
    with_less_context,
)
from corpusbuild.translation.data.segments import History, Pair, Segment, with_topics
from corpusbuild.translation.systems.omissions import Check
from corpusbuild.workspace.corpus import Corpus, by_document, document_shards
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.whole_documents import article_stages

if TYPE_CHECKING:
    from corpusbuild.neural.network import Network
    from corpusbuild.neural.seq2seq import Seq2Seq

_SHARD_PASSAGES = 500


class System:
    reads_paragraphs = False
    # The system that reads the same segments and adds nothing.
    plain = "baseline"
    # Ends the sentence "Each line is one passage", for those who run the model themselves.
    line_format = ""
    # Replaces the preset's.
    max_tokens: int | None = None
    # Of topic_token and granularity.
    options: tuple[str, ...] = ()
    # Whether it translates the passages of a paragraph together, and gives an output for each.
    is_gated = False

    def __init__(
        self, name: str, level: Level, topic_token: bool, granularity: Granularity, context: Sequence[str] = ()
    ) -> None:
        if granularity != "tree" and "granularity" not in self.options:
            raise UsageError(f"--granularity is for --system rst-att, not {name}.")
        if topic_token and "topic_token" not in self.options:
            raise UsageError(
                "--topic-token is for the paragraph systems. For sentences it is --system side-constraints."
            )
        self.name, self.level, self.topic_token, self.granularity = name, level, topic_token, granularity
        self.context = tuple(context)

    # Before there is a network.

    @property
    def segment_name(self) -> str:
        return "paragraph" if self.reads_paragraphs else "passage"

    @property
    def has_topics(self) -> bool:
        return self.topic_token or "topic" in self.context

    @property
    def reads_earlier(self) -> bool:
        """Say whether a segment's translation depends on the translations before it."""
        return "previous" in self.context

    @property
    def needs_encoder(self) -> bool:
        """A system that changes the network does so in our layers, which are those of encoder-decoders."""
        return type(self).new_seq2seq is not System.new_seq2seq

    @property
    def model_name(self) -> str:
        has_units = self.has_topics or "previous" in self.context
        return "-".join([self.name, *self.context]) + "-document" * (has_units and self.level == "document")

    def token_limit(self, of_preset: int) -> int:
        """Return the most tokens of a side, unless the user gives a limit."""
        return (self.max_tokens or of_preset) * (2 if "previous" in self.context else 1)

    def require_family(self, is_causal: bool, base: str) -> None:
        if is_causal and self.needs_encoder:
            raise UsageError(
                f"--system {self.name} needs an encoder, and {base} is a causal language model. Choose another "
                "--base, or a system that only changes the input: baseline, side-constraints, rst-seq, or para2para "
                "with --form joined."
            )

    def inputs(self, corpus: Corpus) -> list[Manifest]:
        """Return the stages that its segments come from, besides the corpus."""
        return article_stages(corpus) if self.reads_earlier else []

    def training_inputs(self, corpus: Corpus) -> list[Manifest]:
        return [
            corpus.manifest,
            *([require_topics(corpus, self.level)] if self.has_topics else []),
            *self.inputs(corpus),
        ]

    def pairs(self, corpus: Corpus, split: Split) -> Iterator[Pair]:
        if self.reads_earlier:
            return article_pairs(corpus, split, self.level)
        return (Pair.of_passage(passage, self.level) for passage in corpus.passages(split))

    def shards(self, corpus: Corpus, split: Split, topics: UnitTopics | None = None) -> Iterator[list[Pair]]:
        """Yield whole documents, with all the context that does not depend on a translation."""
        # A batch takes one segment of each unit, so a shard then needs many.
        wanted = _SHARD_PASSAGES * (4 if self.reads_earlier else 1)
        size = corpus.size(split) / max(round(corpus.size(split) / wanted), 1)
        return document_shards(with_topics(self.pairs(corpus, split), topics), size)

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        """Give a new model's card and folder all that `attach` will read. `base` is the folder that it starts from."""
        if self.has_topics:
            self.copy_topic_model(corpus, corpus.direction.source, folder)

    def copy_topic_model(self, corpus: Corpus, language: str, folder: Path) -> None:
        topics = corpus.workdir / topics_stage(corpus, self.level) / language
        shutil.copytree(topics, folder / TOPICS_FOLDER / language, ignore=shutil.ignore_patterns("units"))

    # The network, in training and in translation alike.

    def attach(self, network: "Network", card: ModelCard, folder: Path) -> None:
        self.network, self.card, self.folder = network, card, folder
        self.direction: Direction = card.direction
        self.topic_model = TopicModel.load(folder / TOPICS_FOLDER / self.direction.source) if self.has_topics else None
        self.topic_words = topic_words(self.topic_model) if self.topic_model and "topic" in self.context else []
        self.topic_marks = self._topic_marks(self.topic_model) if self.topic_model and self.topic_token else []
        self.require_family(network.is_causal, card.base)
        self.seq2seq = self.new_seq2seq()

    def _topic_marks(self, model: TopicModel) -> list[str]:
        """An adapter cannot learn a new token, and a language model needs none. They get the topic's number."""
        tokens = [f"<topic{topic}>" for topic in range(model.topic_count)]
        if not (self.network.is_causal or self.card.lora_rank):
            self.network.add_tokens(tokens)
        if set(tokens) <= self.network.tokenizer.get_vocab().keys():
            return tokens
        return [f"Topic {topic}:" for topic in range(model.topic_count)]

    def new_seq2seq(self) -> "Seq2Seq":
        """Return the module that has its changes to the network, its loss and its decoding state."""
        from corpusbuild.neural.causal import CausalSeq2Seq
        from corpusbuild.neural.seq2seq import Seq2Seq

        return CausalSeq2Seq(self.network) if self.network.is_causal else Seq2Seq(self.network)

    def source_text(self, segment: Segment) -> str:
        """Return the model's input, which ends with the source."""
        if self.context and (fitting := self.fitting(segment)):
            return self.with_context(fitting)
        return self._topic_mark(segment) + self.written(segment.source)

    def fitting(self, segment: Segment) -> Segment | None:
        """Return the segment with as much context as the token limit allows, so that context never costs a passage."""
        for shortened in with_less_context(segment):
            if len(self.network.encode_sources([self.with_context(shortened)])[0]) <= self.card.max_tokens:
                return shortened
        return None

    def with_context(self, segment: Segment) -> str:
        parts = context_parts(self.context, segment, self.topic_words)
        separator = self.network.conventions.separator
        return self._topic_mark(segment) + after_context(parts, self.written(segment.source), separator)

    def _topic_mark(self, segment: Segment) -> str:
        return f"{self.topic_marks[segment.topic]} " if self.topic_marks and segment.topic is not None else ""

    def written(self, source: Prose) -> str:
        return source.text

    def source_ids(self, segment: Segment) -> list[int]:
        return self.network.encode_sources([self.source_text(segment)])[0]

    def extras(self, segment: Segment, earlier: Sequence[str]) -> Extras:
        """Return what its `Seq2Seq` takes besides the source. `earlier` is the unit's translation so far."""
        return {}

    def example(self, segment: Segment, earlier: Sequence[str] = (), target: Sequence[int] = ()) -> Example:
        return Example(self.source_ids(segment), target, self.extras(segment, earlier))

    def scored(self, segment: Segment, earlier: Sequence[str], target: Prose) -> Example:
        """Return the example whose loss is that of this translation."""
        return self.example(segment, earlier, self.network.encode_targets([target.text])[0])

    # Training.

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[TextExample | Example]:
        for (segment, target, _), earlier in self.in_context(corpus, split):
            yield TextExample(self.source_text(segment), target.text, self.extras(segment, earlier))

    def unit_topics(self, corpus: Corpus) -> UnitTopics | None:
        return UnitTopics.load(corpus, corpus.direction.source, self.level) if self.has_topics else None

    def in_context(self, corpus: Corpus, split: Split) -> Iterator[tuple[Pair, Sequence[str]]]:
        """Yield the pairs to learn from in the corpus's order, each with the references before it in its unit."""
        for document in by_document(with_topics(self.pairs(corpus, split), self.unit_topics(corpus))):
            history = History()
            found = []
            for pair in document:
                if not pair.segment.is_context:
                    segment, earlier = history.before(pair.segment.unit, pair.segment)
                    found.append((pair._replace(segment=segment), earlier))
                history.add(pair.segment.unit, pair.segment.source.text, pair.target.text)
            yield from sorted(found, key=lambda entry: entry[0].row.passage_index)

    # Translation.

    def cut(self, sentences: Sequence[str], language: str, is_bounded: bool = True) -> list[Prose]:
        """Cut a new paragraph into segments. Unless `is_bounded`, their ends do not depend on their lengths."""
        return [Prose(sentence) for sentence in sentences]

    def outputs_of(self, segment: Segment) -> list[Segment]:
        """Return the parts of a new segment that each get a translation."""
        return [segment]

    def parsed(self, sources: Sequence[Prose]) -> list[Prose]:
        """New segments, with the structure that the system reads."""
        return list(sources)

    def batches(self, lengths: Sequence[int], units: Sequence[Hashable], budget: int) -> Iterator[list[int]]:
        """A segment's `earlier` translations are those of the batches before its own."""
        if self.reads_earlier:
            return batches_in_chains(lengths, units, budget)
        return batches_by_length(lengths, budget)

    def omission_check(self, source: Prose, output: str) -> Check | None:
        return None
