"""The baseline: each passage on its own. Every other system overrides what it changes, and imports torch late."""

import shutil
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Granularity, Level, Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.inputs import Example, Extras, TextExample
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, require_topics, topics_stage
from corpusbuild.translation.card import TOPICS_FOLDER, ModelCard
from corpusbuild.translation.data.segments import Pair, Segment, with_topics
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Manifest

if TYPE_CHECKING:
    from corpusbuild.neural.network import Network
    from corpusbuild.neural.seq2seq import Seq2Seq


class System:
    segment_name = "passage"
    # The system that reads the same segments and adds nothing.
    plain = "baseline"
    # Ends the sentence "Each line is one passage", for those who run the model themselves.
    line_format = ""
    shard_segments = 500
    # Replaces the preset's.
    max_tokens: int | None = None
    # Of topic_token and granularity.
    options: tuple[str, ...] = ()

    def __init__(self, name: str, level: Level, topic_token: bool, granularity: Granularity) -> None:
        if granularity != "tree" and "granularity" not in self.options:
            raise UsageError(f"--granularity is for --system rst-att, not {name}.")
        if topic_token and "topic_token" not in self.options:
            raise UsageError(
                "--topic-token is for the paragraph systems. For sentences it is --system side-constraints."
            )
        self.name, self.level, self.topic_token, self.granularity = name, level, topic_token, granularity

    # Before there is a network.

    @property
    def has_topics(self) -> bool:
        return self.topic_token

    @property
    def model_name(self) -> str:
        return self.name + "-document" * (self.has_topics and self.level == "document")

    def inputs(self, corpus: Corpus) -> list[Manifest]:
        """The stages that its segments come from, besides the corpus."""
        return []

    def training_inputs(self, corpus: Corpus) -> list[Manifest]:
        return [
            corpus.manifest,
            *([require_topics(corpus, self.level)] if self.has_topics else []),
            *self.inputs(corpus),
        ]

    def shards(self, corpus: Corpus, split: Split) -> Iterator[list[Pair]]:
        for passages in corpus.shards(split, self.shard_segments):
            yield [Pair.of_passage(passage, self.level) for passage in passages]

    def furnish(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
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
        if self.topic_model and self.topic_token:
            network.add_tokens([f"<topic{topic}>" for topic in range(self.topic_model.topic_count)])
        self.seq2seq = self.new_seq2seq()

    def new_seq2seq(self) -> "Seq2Seq":
        """Its changes to the network, its loss and its decoding state."""
        from corpusbuild.neural.seq2seq import Seq2Seq

        return Seq2Seq(self.network)

    def source_text(self, segment: Segment) -> str:
        return f"<topic{segment.topic}> " * self.topic_token + self.written(segment.source)

    def written(self, source: Prose) -> str:
        return source.text

    def source_ids(self, segment: Segment) -> list[int]:
        return self.network.encode_sources([self.source_text(segment)])[0]

    def extras(self, segment: Segment, earlier: Sequence[str]) -> Extras:
        """What its `Seq2Seq` takes besides the source. `earlier` is the unit's translation so far."""
        return {}

    def example(self, segment: Segment, earlier: Sequence[str] = (), target: Sequence[int] = ()) -> Example:
        return Example(self.source_ids(segment), target, self.extras(segment, earlier))

    # Training.

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[TextExample]:
        for (segment, target, _), earlier in self.in_context(corpus, split):
            yield TextExample(self.source_text(segment), target.text, self.extras(segment, earlier))

    def in_context(self, corpus: Corpus, split: Split) -> Iterator[tuple[Pair, Sequence[str]]]:
        """Each pair with its topic, and the references before it in its unit."""
        topics = UnitTopics.load(corpus, corpus.direction.source, self.level) if self.has_topics else None
        for shard in self.shards(corpus, split):
            earlier: dict[Hashable, list[str]] = defaultdict(list)
            for pair in with_topics(shard, topics):
                yield pair, earlier[pair.segment.unit]
                earlier[pair.segment.unit].append(pair.target.text)

    # Translation.

    def cut(self, sentences: Sequence[str], language: str, is_bounded: bool = True) -> list[Prose]:
        """A new paragraph's segments. Unless `is_bounded`, their ends do not depend on their lengths."""
        return [Prose(sentence) for sentence in sentences]

    def parsed(self, sources: Sequence[Prose]) -> list[Prose]:
        """New segments, with the structure that the system reads."""
        return list(sources)

    def batches(self, lengths: Sequence[int], units: Sequence[Hashable], budget: int) -> Iterator[list[int]]:
        """A segment's `earlier` translations are those of the batches before its own."""
        return batches_by_length(lengths, budget)

    def decoding_key(self, redo_dropped: bool) -> dict[str, bool]:
        """The options of translation that make a difference to it."""
        return {}

    def seems_incomplete(self, source: Prose, output: str) -> bool:
        return False
