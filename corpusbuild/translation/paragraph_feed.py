"""A corpus's paragraphs as one system is to see them in training."""

import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpusbuild.core.options import Level, Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.store import PARSER_FOLDER, read_paragraphs, require_discourse
from corpusbuild.neural.examples import TextExample
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.feed import Feed
from corpusbuild.translation.reader import SourceReader
from corpusbuild.translation.systems import Baseline
from corpusbuild.translation.systems.structure.graph import GRAPH_NAME
from corpusbuild.translation.training.base import Base
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns


class ParagraphFeed(Feed):
    example_name = "paragraph"

    def __init__(self, corpus: Corpus, system: Baseline, level: Level, base: Base, seed: int, max_tokens: int) -> None:
        super().__init__(corpus, system, level, base.network, seed)
        self._network, self._max_tokens = base.network, max_tokens
        self._paragraphs, *self._trees = require_discourse(corpus, system.uses_trees)
        earlier = base.folder_with(GRAPH_NAME)
        self._relations = self._known_relations(earlier) if system.uses_graph else []
        self._reader = SourceReader(base.network, system, corpus.direction.source, self._relations)
        if earlier and base.network.graph_head:
            base.network.graph_head.restore(earlier)

    def size(self, split: Split) -> int:
        return self._paragraphs.tally.kept[f"{split} paragraphs"]

    def examples(self, split: Split) -> Iterator[TextExample]:
        topics = self._topics.get(self._corpus.direction.source)
        for row, source in read_paragraphs(self._corpus, split, self._system.uses_trees):
            topic = topics.of(row.document_id, row.source_section_index) if topics else None
            yield from self._within_limit(source, Prose(row.target_text, tuple(row.target_starts)), topic)

    def card_fields(self) -> dict[str, Any]:
        lengths: Counter[str] = Counter()
        for source, target in read_columns(
            self._corpus.workdir.shards(f"{self._paragraphs.stage}/train"), "source_text", "target_text"
        ):
            lengths.update(source=len(source), target=len(target))
        return {
            "paragraph_tokens": self._paragraphs.settings["max_tokens"],
            "length_ratio": round(lengths["target"] / lengths["source"], 4),
            "relations": self._relations,
        }

    def save(self, folder: Path) -> None:
        super().save(folder)
        for trees in self._trees:
            shutil.copytree(self._corpus.workdir / trees.stage / PARSER_FOLDER, folder / PARSER_FOLDER)

    def _known_relations(self, earlier: Path | None) -> list[str]:
        """A graph that is trained further keeps its own."""
        if earlier:
            return ModelCard.load(earlier).relations
        listed = read_columns(self._corpus.workdir.shards(f"{self._trees[0].stage}/train"), "unit_relations")
        return sorted({relation for (own,) in listed for relation in own})

    def _within_limit(self, source: Prose, target: Prose, topic: int | None) -> Iterator[TextExample]:
        """Halved between passages. A single one that is too long is left for the count."""
        sides = self._reader.ids(source, topic), self._network.encode_targets([target.text])[0]
        if max(map(len, sides)) <= self._max_tokens or len(source.starts) == 1:
            text = self._system.source_text(source, topic)
            yield TextExample(text, target.text, [], self._reader.layout(source, topic))
            return
        middle = min(range(1, len(source.starts)), key=lambda at: abs(source.starts[at] - len(source.text) / 2))
        for source_half, target_half in zip(*(own.cut([own.starts[middle]]) for own in (source, target)), strict=True):
            yield from self._within_limit(source_half, target_half, topic)
