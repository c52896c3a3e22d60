"""Reads what the topics stage wrote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corpusbuild.core.digests import short_hash
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_json
from corpusbuild.core.options import Level
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import read_columns


def topics_stage(corpus: Corpus, level: Level) -> str:
    """Return the stage's name, which is also its folder. One stage serves both directions of a corpus."""
    return f"topics/{corpus.stored_as}/{level}"


def require_topics(corpus: Corpus, level: Level) -> Manifest:
    workdir = corpus.workdir
    command = f"topics --langs {corpus.stored_as} --level {level}"
    manifest = workdir.require(topics_stage(corpus, level), f"{level} topics for {corpus.stored_as}", command)
    if not manifest.was_built_from(corpus.manifest):
        command = workdir.command(workdir.rebuilding_command(manifest))
        raise CorpusbuildError(f"The corpus has changed since its topics were made. Run {command}.")
    return manifest


class UnitTopics:
    """The topics of one language's units in the parallel corpus. By hash, since there are millions."""

    def __init__(self, level: Level, units: Iterable[tuple[str, int | None, int]]) -> None:
        self.level = level
        entries = ((self._key(document_id, section), topic) for document_id, section, topic in units)
        table = np.sort(np.fromiter(entries, dtype=[("key", np.uint64), ("topic", np.int32)]), order="key")
        self._keys, self._topics = table["key"].copy(), table["topic"].copy()

    @classmethod
    def load(cls, corpus: Corpus, language: str, level: Level) -> "UnitTopics":
        return cls.of_shards(corpus.workdir.shards(f"{topics_stage(corpus, level)}/{language}/units"), level)

    @classmethod
    def of_shards(cls, shards: Sequence[Path], level: Level) -> "UnitTopics":
        rows = read_columns(shards, "document_id", "section_index", "topic")
        return cls(level, (row for row in rows if row[0] is not None))

    def of(self, document_id: str, section_index: int | None) -> int:
        key = np.uint64(self._key(document_id, section_index))
        place = self._keys.searchsorted(key)
        if place == len(self._keys) or self._keys[place] != key:
            raise KeyError((document_id, section_index))
        return int(self._topics[place])

    def _key(self, document_id: str, section_index: int | None) -> int:
        return short_hash(f"{section_index} {document_id}" if self.level == "section" else document_id)

    def of_source(self, passage: Passage) -> int:
        return self.of(passage.document_id, passage.source_section_index)

    def of_target(self, passage: Passage) -> int:
        return self.of(passage.document_id, passage.target_section_index)


def source_unit(passage: Passage, level: Level) -> tuple[str, int | None]:
    return passage.document_id, passage.source_section_index if level == "section" else None


@dataclass(frozen=True)
class TopicMap:
    topics: list[int]
    validation_accuracy: float | None = None


def topic_maps(topics_folder: Path) -> dict[str, TopicMap]:
    """Return the map of each direction."""
    return read_json(topics_folder / "map.json", dict[str, TopicMap])


def topic_map(topics_folder: Path, direction: Direction) -> list[int]:
    """Return the target topic of each source topic."""
    return topic_maps(topics_folder)[str(direction)].topics
