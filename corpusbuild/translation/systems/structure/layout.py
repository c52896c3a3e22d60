"""A paragraph's structure, as the numbers that the encoder takes beside its tokens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from corpusbuild.core.options import Granularity
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.tree import dependencies
from corpusbuild.neural.batches import Layout
from corpusbuild.translation.systems.structure.blocks import Numbers, halving_heights, joining_layers, tree_heights
from corpusbuild.translation.systems.structure.offsets import tokens_before

_LEVELS = {"six-levels": 6, "three-levels": 3}


class Layouter(NamedTuple):
    """Tokens before the text go with its first unit, and those after it with its last."""

    tokenizer: Any
    layers: int
    language: str
    granularity: Granularity
    # The relations that the graph knows. None without a graph.
    relations: Sequence[str] | None = None

    def __call__(self, source: Prose, given: str, count: int) -> Layout:
        """`given` is what the tokenizer was given, which ends in the source's text. `count` is its tokens."""

        def tokens_at(places: Sequence[int]) -> list[int]:
            return tokens_before(self.tokenizer, given, [len(given) - len(source.text) + at for at in places])

        first, end = tokens_at([0, len(source.text)])
        if self.granularity == "equal-division":
            by_token = {first + at: height for at, height in halving_heights(end - first).items()}
            return Layout(self._joins(list(by_token.items()), count))
        by_place = tree_heights(source.tree.root)
        if self.granularity == "three-levels":
            by_place = dict.fromkeys(by_place, 1) | dict.fromkeys(source.sentence_starts(self.language)[1:], 2)
        gaps = zip(tokens_at(list(by_place)), by_place.values(), strict=True)
        joins = self._joins([(at, height) for at, height in gaps if first < at < end], count)
        if self.relations is None:
            return Layout(joins)
        starts = tokens_at([unit.start for unit in source.tree.root.units()[1:]])
        links = dependencies(source.tree.root)
        return Layout(
            joins,
            np.searchsorted(starts, np.arange(count).clip(max=end - 1), "right").astype(np.int32),
            [unit if head is None else head for unit, (head, _) in enumerate(links)],
            [self.relations.index(relation) + 1 if relation in self.relations else 0 for _, relation in links],
        )

    def _joins(self, gaps: list[tuple[int, int]], count: int) -> Numbers:
        heights = np.zeros(count, np.int32)
        for at, height in gaps:
            heights[at] = max(heights[at], height)
        top = 2 if self.granularity == "three-levels" else int(heights.max())
        return joining_layers(heights, top, self.layers, _LEVELS.get(self.granularity, self.layers))
