"""The output is mixed with the words of a topic and of the unit's earlier sentences."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.core.options import Split
from corpusbuild.neural.inputs import Extras, TextExample
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, topic_map, topics_stage
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.cache.words import TopicCaches, dynamic_cache
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.corpus import Corpus

if TYPE_CHECKING:
    from corpusbuild.neural.network import Network
    from corpusbuild.neural.seq2seq import Seq2Seq

_GOLD_TOPIC_SHARE = 0.5


class Cache(System):
    @property
    def reads_earlier(self) -> bool:
        return True

    @property
    def has_topics(self) -> bool:
        return True

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        super().save_assets(corpus, card, folder, base)
        self.copy_topic_model(corpus, corpus.direction.target, folder)
        topics = corpus.workdir / topics_stage(corpus, self.level)
        texts = corpus.columns("train", "target_text")
        model = TopicModel.load(topics / corpus.direction.target)
        TopicCaches.of(topic_map(topics, corpus.direction), model, (text for (text,) in texts)).save(folder)

    def attach(self, network: "Network", card: ModelCard, folder: Path) -> None:
        super().attach(network, card, folder)
        self._topics = TopicCaches.load(folder)
        self._subwords = lru_cache(maxsize=200_000)(lambda word: network.encode_word(word, self.direction.target))

    def new_seq2seq(self) -> "Seq2Seq":
        from corpusbuild.translation.systems.cache.mixture import CacheSeq2Seq

        return CacheSeq2Seq(self.network)

    def extras(self, segment: Segment, earlier: Sequence[str], target_topic: int | None = None) -> Extras:
        """Return both caches as one list of subwords."""
        assert segment.topic is not None
        topic = self._topics.projection[segment.topic] if target_topic is None else target_topic
        words = (*self._topics.words[topic], *dynamic_cache(earlier, self.direction.target))
        return {"cache": [token for word in words for token in self._subwords(word)]}

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[TextExample]:
        draw = random.Random(seed)
        gold = UnitTopics.load(corpus, corpus.direction.target, self.level)
        for (pair, earlier), passage in zip(self.in_context(corpus, split), corpus.passages(split), strict=True):
            topic = gold.of_target(passage) if split == "train" and draw.random() < _GOLD_TOPIC_SHARE else None
            yield TextExample(
                self.source_text(pair.segment), passage.target_text, self.extras(pair.segment, earlier, topic)
            )
