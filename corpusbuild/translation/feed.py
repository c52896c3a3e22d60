"""A corpus as one system is to see it in training."""

import random
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from corpusbuild.core.options import Level, Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.examples import TextExample
from corpusbuild.neural.network import Network
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, source_unit, topic_map, topics_stage
from corpusbuild.translation.card import TOPICS_FOLDER
from corpusbuild.translation.systems import Baseline
from corpusbuild.translation.systems.caches.words import CacheFiller, DynamicCache, TopicCaches
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Passage

_GOLD_TOPIC_SHARE = 0.5


class Feed:
    """Making one gives the network what the system adds to it."""

    example_name = "passage"

    def __init__(self, corpus: Corpus, system: Baseline, level: Level, network: Network, seed: int) -> None:
        self._corpus, self._system, self._level, self._seed = corpus, system, level, seed
        self._topics_folder = folder = corpus.workdir / topics_stage(corpus, level)
        source, target = corpus.direction
        self._languages = [source] * system.uses_topics + [target] * system.uses_cache
        self._topics = {code: UnitTopics.load(corpus, code, level) for code in self._languages}
        self._filler: CacheFiller | None = None
        if system.uses_topics:
            network.add_tokens(system.new_tokens(TopicModel.load(folder / source).topic_count))
        if system.uses_cache:
            texts = (passage.target_text for passage in corpus.passages("train"))
            caches = TopicCaches.of(topic_map(folder, corpus.direction), TopicModel.load(folder / target), texts)
            self._filler = CacheFiller(caches, network, target)
            network.add_cache_head()

    def size(self, split: Split) -> int:
        return self._corpus.size(split)

    def card_fields(self) -> dict[str, Any]:
        return {}

    def examples(self, split: Split) -> Iterator[TextExample]:
        source, target = self._corpus.direction
        draw = random.Random(self._seed)
        for passages in self._corpus.documents(split):
            earlier: dict[object, DynamicCache] = defaultdict(partial(DynamicCache, target))
            for passage in passages:
                topic = self._topics[source].of_source(passage) if self._topics else None
                is_gold = split == "train" and draw.random() < _GOLD_TOPIC_SHARE
                cache = self._cache(passage, is_gold, earlier[source_unit(passage, self._level)])
                text = self._system.source_text(Prose(passage.source_text), topic)
                yield TextExample(text, passage.target_text, cache)

    def save(self, folder: Path) -> None:
        """All that translating new text needs of the topics."""
        for code in self._languages:
            without_units = shutil.ignore_patterns("units")
            shutil.copytree(self._topics_folder / code, folder / TOPICS_FOLDER / code, ignore=without_units)
        if self._filler:
            self._filler.topics.save(folder)

    def _cache(self, passage: Passage, is_gold: bool, dynamic: DynamicCache) -> list[int]:
        if self._filler is None:
            return []
        source, target = (self._topics[code] for code in self._corpus.direction)
        topic = target.of_target(passage) if is_gold else self._filler.topics.projection[source.of_source(passage)]
        tokens = self._filler.tokens(topic, dynamic)
        dynamic.add(passage.target_text)
        return tokens
