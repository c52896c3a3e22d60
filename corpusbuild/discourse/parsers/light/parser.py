"""Cuts a text into units, and splits their range from the top down."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import torch
from safetensors.torch import load_file

from corpusbuild.discourse.parsers.card import ParserCard
from corpusbuild.discourse.parsers.light.encoder import Encoded, FrozenEncoder
from corpusbuild.discourse.parsers.light.heads import Heads, Units
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.spacing import natural
from corpusbuild.discourse.tree import RstNode, RstTree, joined, units_from

HEADS_NAME = "heads.safetensors"


class LightParser:
    def __init__(self, encoder: FrozenEncoder, heads: Heads, labels: Sequence[str]) -> None:
        self._encoder, self._heads, self._labels = encoder, heads, labels

    @classmethod
    def load(cls, folder: Path, card: ParserCard) -> "LightParser":
        weights, encoder = load_file(folder / HEADS_NAME), FrozenEncoder(card.base, card.layers)
        heads = Heads(encoder.width, len(card.labels))
        heads.load_state_dict(weights)
        return cls(encoder, heads.eval(), card.labels)

    def parse(self, sources: Sequence[Prose], language: str) -> list[RstNode]:
        respaced = [_respaced(source) for source in sources]
        encoded = self._encoder.encode(respaced, language) if sources else []
        return [
            RstTree(prose.text, self.parse_encoded(prose, tokens)).over(source.text).root
            for source, prose, tokens in zip(sources, respaced, encoded, strict=True)
        ]

    @torch.no_grad()
    def parse_encoded(self, source: Prose, tokens: Encoded) -> RstNode:
        """Every passage opens a unit."""
        opens = (self._heads.segmenter(tokens.vectors, tokens.opens_sentence) > 0) & tokens.may_open_unit
        opens[[bisect_left(tokens.starts, start) for start in source.starts]] = True
        firsts = opens.nonzero()[:, 0].tolist()
        units = units_from(source.text, [tokens.starts[first] for first in firsts])
        paragraph = self._heads.splitter.read([Units.of(tokens, firsts)])
        decisions, waiting = [], [(0, len(units))]
        while waiting := [(first, end) for first, end in waiting if end - first > 1]:
            spans = torch.tensor(waiting)
            splits = spans[:, 0] + 1 + self._heads.splitter.split_scores(paragraph, spans).argmax(1)
            labels = self._heads.splitter.label_scores(paragraph, spans, splits).argmax(1)
            level = torch.column_stack([spans, splits, labels]).tolist()
            decisions += level
            waiting = [side for first, end, split, _ in level for side in ((first, split), (split, end))]
        nodes = {(place, place + 1): unit for place, unit in enumerate(units)}
        for first, end, split, label in reversed(decisions):
            nuclearity, relation = self._labels[label].split()
            sides = zip((nodes[first, split], nodes[split, end]), nuclearity, strict=True)
            nodes[first, end] = joined([side.in_role(role == "N", relation) for side, role in sides])
        return nodes[0, len(units)]


def _respaced(source: Prose) -> Prose:
    passages = [natural(passage.text) for passage in source.cut(source.starts)]
    return Prose(" ".join(passages), tuple(accumulate((len(passage) + 1 for passage in passages[:-1]), initial=0)))
