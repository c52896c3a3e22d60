"""Hu and Wan, section 4.4: rst-att, whose units also inform each other along their labelled dependencies."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from corpusbuild.discourse.tree import dependencies
from corpusbuild.neural.inputs import Extras
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.rst_att import RstAtt
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns

if TYPE_CHECKING:
    from corpusbuild.neural.seq2seq import Seq2Seq


class RstGraph(RstAtt):
    options = ("topic_token",)

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        """A graph that is trained further keeps the relations that it knows."""
        super().save_assets(corpus, card, folder, base)
        if base and (base / "graph_head.safetensors").is_file():
            card.relations = ModelCard.load(base).relations
        else:
            trees = read_columns(corpus.workdir.shards(f"discourse/{corpus.direction}/train"), "unit_relations")
            card.relations = sorted({relation for (relations,) in trees for relation in relations})

    def new_seq2seq(self) -> "Seq2Seq":
        from corpusbuild.translation.systems.structure.graph import GraphSeq2Seq

        return GraphSeq2Seq(self.network, len(self.card.relations))

    def extras(self, segment: Segment, earlier: Sequence[str]) -> Extras:
        """Add each token's unit, and each unit's head (its own number at the root) and relation."""
        root = segment.source.tree.root
        known = self.card.relations
        masks = super().extras(segment, earlier)
        *starts, end = self.tokens_at(segment, [*(unit.start for unit in root.units()[1:]), len(segment.source.text)])
        links = dependencies(root)
        tokens = np.arange(len(masks["joins"])).clip(max=end - 1)
        return {
            **masks,
            "units": np.searchsorted(starts, tokens, "right").astype(np.int32),
            "heads": [unit if head is None else head for unit, (head, _) in enumerate(links)],
            "relations": [known.index(relation) + 1 if relation in known else 0 for _, relation in links],
        }
