"""Hu and Wan, section 4.4: rst-att, whose units also inform each other along their labelled dependencies."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.tree import dependencies
from corpusbuild.neural.inputs import Extras
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.systems.gated import Gated
from corpusbuild.translation.systems.para2para import Para2Para
from corpusbuild.translation.systems.rst_att import TreeAttention
from corpusbuild.translation.systems.structure.offsets import TokenLayout
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns

if TYPE_CHECKING:
    from corpusbuild.neural.seq2seq import Seq2Seq


class TreeGraph(TreeAttention):
    options: tuple[str, ...] = ("topic_token",)

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        """A graph that is trained further keeps the relations that it knows."""
        super().save_assets(corpus, card, folder, base)
        if base and (base / "graph_head.safetensors").is_file():
            card.relations = ModelCard.load(base).relations
        else:
            trees = read_columns(corpus.workdir.shards(f"discourse/{corpus.direction}/train"), "unit_relations")
            card.relations = sorted({relation for (relations,) in trees for relation in relations})

    def new_seq2seq(self) -> "Seq2Seq":
        from corpusbuild.translation.systems.structure.graph import GatedGraphSeq2Seq, GraphSeq2Seq

        return (GatedGraphSeq2Seq if self.is_gated else GraphSeq2Seq)(self.network, len(self.card.relations))

    def over_tokens(self, paragraph: Prose, tokens: TokenLayout) -> Extras:
        """Add each token's unit, and each unit's head (its own number at the root) and relation."""
        root = paragraph.tree.root
        known = self.card.relations
        masks = super().over_tokens(paragraph, tokens)
        starts = tokens.tokens_at([unit.start for unit in root.units()[1:]])
        links = dependencies(root)
        places = np.arange(tokens.size).clip(max=tokens.ranges[-1].stop - 1)
        return {
            **masks,
            "units": np.searchsorted(starts, places, "right").astype(np.int32),
            "heads": [unit if head is None else head for unit, (head, _) in enumerate(links)],
            "relations": [known.index(relation) + 1 if relation in known else 0 for _, relation in links],
        }


class RstGraph(TreeGraph, Para2Para):
    pass


class GatedRstGraph(TreeGraph, Gated):
    pass
