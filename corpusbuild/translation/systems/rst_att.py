"""Hu and Wan, section 2.3.2: attention widens from layer to layer along the tree."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from corpusbuild.neural.inputs import Extras
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.para2para import Para2Para
from corpusbuild.translation.systems.structure.blocks import halving_heights, joining_layers, tree_heights
from corpusbuild.translation.systems.structure.offsets import tokens_before
from corpusbuild.workspace.corpus import Corpus

if TYPE_CHECKING:
    from corpusbuild.neural.seq2seq import Seq2Seq

_LEVELS = {"six-levels": 6, "three-levels": 3}


class RstAtt(Para2Para):
    options: tuple[str, ...] = ("topic_token", "granularity")

    @property
    def has_trees(self) -> bool:
        return self.granularity != "equal-division"

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        super().save_assets(corpus, card, folder, base)
        card.blocks_see_frame = True

    def new_seq2seq(self) -> "Seq2Seq":
        from corpusbuild.translation.systems.structure.masks import MaskedSeq2Seq

        return MaskedSeq2Seq(self.network)

    def extras(self, segment: Segment, earlier: Sequence[str]) -> Extras:
        """Return for each token the first layer in which it sees the token before it.

        Tokens before the text go with its first unit, and those after it with its last. They are the frame, which every
        block sees: a pretrained encoder has never read a word without its task, language code and end mark.
        """
        heights = np.zeros(len(self.source_ids(segment)), np.int32)
        first, end = self.tokens_at(segment, [0, len(segment.source.text)])
        for at, height in self._gaps(segment, first, end):
            heights[at] = max(heights[at], height)
        top = 2 if self.granularity == "three-levels" else int(heights.max())
        layers = len(self.seq2seq.encoder.layers)
        joins = joining_layers(heights, top, layers, _LEVELS.get(self.granularity, layers))
        frame = np.full(len(heights), self.card.blocks_see_frame, np.int32)
        frame[first:end] = 0
        return {"joins": joins, "frame": frame}

    def _gaps(self, segment: Segment, first: int, end: int) -> list[tuple[int, int]]:
        """Return the tokens that open a unit, each with the height at which it joins the unit before."""
        source = segment.source
        if self.granularity == "equal-division":
            return [(first + at, height) for at, height in halving_heights(end - first).items()]
        heights = tree_heights(source.tree.root)
        if self.granularity == "three-levels":
            heights = dict.fromkeys(heights, 1) | dict.fromkeys(source.sentence_starts(self.direction.source)[1:], 2)
        gaps = zip(self.tokens_at(segment, list(heights)), heights.values(), strict=True)
        return [(at, height) for at, height in gaps if first < at < end]

    def tokens_at(self, segment: Segment, places: Sequence[int]) -> list[int]:
        """Turn places in the source's text into places among the network's tokens."""
        given = self.network.conventions.prefix + self.source_text(segment)
        return tokens_before(
            self.network.tokenizer, given, [len(given) - len(segment.source.text) + at for at in places]
        )
