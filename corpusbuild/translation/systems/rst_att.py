"""Hu and Wan, section 2.3.2: attention widens from layer to layer along the tree."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.inputs import Extras
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.gated import Gated
from corpusbuild.translation.systems.para2para import Para2Para
from corpusbuild.translation.systems.paragraphs import ParagraphSystem
from corpusbuild.translation.systems.structure.blocks import halving_heights, joining_layers, random_tree, tree_heights
from corpusbuild.translation.systems.structure.offsets import TokenLayout
from corpusbuild.workspace.corpus import Corpus

if TYPE_CHECKING:
    from corpusbuild.neural.seq2seq import Seq2Seq

_LEVELS = {"six-levels": 6, "three-levels": 3}


class TreeAttention(ParagraphSystem):
    options: tuple[str, ...] = ("topic_token", "granularity")

    @property
    def has_trees(self) -> bool:
        return self.granularity != "equal-division"

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        super().save_assets(corpus, card, folder, base)
        card.blocks_see_frame = True

    def new_seq2seq(self) -> "Seq2Seq":
        from corpusbuild.translation.systems.structure.masks import GatedMaskedSeq2Seq, MaskedSeq2Seq

        return (GatedMaskedSeq2Seq if self.is_gated else MaskedSeq2Seq)(self.network)

    def extras(self, segment: Segment, earlier: Sequence[str]) -> Extras:
        return self.over_tokens(segment.source, self.layout(segment.source, [segment]))

    def over_tokens(self, paragraph: Prose, tokens: TokenLayout) -> Extras:
        """Return for each token the first layer in which it sees the token before it.

        Tokens before a text go with its first unit, and those after it with its last. They are the frame, which every
        block of that text sees: a pretrained encoder has never read a word without its task and end mark.
        """
        heights = np.zeros(tokens.size, np.int32)
        for at, height in self._gaps(paragraph, tokens):
            heights[at] = max(heights[at], height)
        top = 2 if self.granularity == "three-levels" else int(heights.max())
        layers = len(self.seq2seq.encoder.layers)
        joins = joining_layers(heights, top, layers, _LEVELS.get(self.granularity, layers))
        return {"joins": joins, **super().over_tokens(paragraph, tokens)}

    def _gaps(self, paragraph: Prose, tokens: TokenLayout) -> list[tuple[int, int]]:
        """Return the tokens that open a unit, each with the height at which it joins the unit before."""
        first, end = tokens.ranges[0].start, tokens.ranges[-1].stop
        if self.granularity == "equal-division":
            return [(first + at, height) for at, height in halving_heights(end - first).items()]
        root = paragraph.tree.root
        heights = tree_heights(random_tree(root.units(), paragraph.text) if self.granularity == "random-tree" else root)
        if self.granularity == "three-levels":
            sentences = paragraph.sentence_starts(self.direction.source)[1:]
            heights = dict.fromkeys(heights, 1) | dict.fromkeys(sentences, 2)
        gaps = zip(tokens.tokens_at(list(heights)), heights.values(), strict=True)
        return [(at, height) for at, height in gaps if first < at < end]


class RstAtt(TreeAttention, Para2Para):
    pass


class GatedRstAtt(TreeAttention, Gated):
    pass
