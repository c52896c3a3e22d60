"""Each passage on its own. Other systems override what they change."""

from dataclasses import dataclass
from typing import ClassVar

from corpusbuild.core.options import Granularity
from corpusbuild.discourse.prose import Prose


@dataclass(frozen=True)
class Baseline:
    uses_cache: ClassVar[bool] = False
    uses_paragraphs: ClassVar[bool] = False
    uses_masks: ClassVar[bool] = False
    uses_graph: ClassVar[bool] = False
    # Replaces the preset's.
    max_tokens: ClassVar[int | None] = None

    topic_token: bool = False
    granularity: Granularity = "tree"

    @property
    def uses_topics(self) -> bool:
        return self.topic_token or self.uses_cache

    @property
    def uses_trees(self) -> bool:
        return False

    def new_tokens(self, topic_count: int) -> list[str]:
        return [f"<topic{topic}>" for topic in range(topic_count)] if self.topic_token else []

    def source_text(self, source: Prose, topic: int | None) -> str:
        return f"<topic{topic}> {self._written(source)}" if self.topic_token else self._written(source)

    def _written(self, source: Prose) -> str:
        return source.text
