"""rst-graph's network: between the encoder's layers, units attend to each other along their dependency paths."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from corpusbuild.neural.batches import padded
from corpusbuild.neural.inputs import Example, Extras, Ids
from corpusbuild.neural.network import Network
from corpusbuild.translation.systems.structure.masks import BeforeLayer, MaskedSeq2Seq

_WIDTH, _HEADS = 256, 4
# A longer path is known by its first steps and its length.
_LABELLED_STEPS, _FARTHEST = 4, 8


class GraphSeq2Seq(MaskedSeq2Seq):
    def __init__(self, network: Network, relations: int) -> None:
        super().__init__(network, graph_head=GraphHead(network.model.config.d_model, relations))

    def before_layer(self, batch: Sequence[Example]) -> BeforeLayer:
        return self.heads["graph_head"]([example.extras for example in batch], self.model.device).informed


class GraphHead(nn.Module):
    """One for all layers. It starts by adding nothing."""

    def __init__(self, width: int, relations: int) -> None:
        super().__init__()
        self._labels = relations + 1
        self.projection = nn.Linear(width, _WIDTH)
        self.relation = nn.Embedding(self._labels, _WIDTH)
        self.step = nn.Embedding(1 + 2 * _LABELLED_STEPS * self._labels, _HEADS, padding_idx=0)
        self.distance = nn.Embedding(_FARTHEST + 1, _HEADS)
        self.attention, self.output = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(2 * _WIDTH, width, bias=False)
        for weight in (self.output.weight, self.step.weight, self.distance.weight):
            nn.init.zeros_(weight)

    def forward(self, layouts: Sequence[Extras], device: torch.device) -> "Graph":
        size = max(len(layout["heads"]) for layout in layouts)
        steps = np.zeros((len(layouts), size, size, _LABELLED_STEPS), np.int64)
        distances = np.zeros(steps.shape[:3], np.int64)
        for row, layout in enumerate(layouts):
            for (start, end), path in paths(layout["heads"], layout["relations"]).items():
                distances[row, start, end] = min(len(path), _FARTHEST)
                for place, (goes_up, relation) in enumerate(path[:_LABELLED_STEPS]):
                    steps[row, start, end, place] = 1 + (2 * place + goes_up) * self._labels + relation
        relations = padded([layout["relations"] for layout in layouts], -1).to(device)
        bias = self.step(torch.from_numpy(steps).to(device)).sum(3) + self.distance(
            torch.from_numpy(distances).to(device)
        )
        bias = bias.permute(0, 3, 1, 2).masked_fill(relations[:, None, None] < 0, -torch.inf)
        units = padded([layout["units"] for layout in layouts], -1).to(device)
        members = (units[:, None] == torch.arange(size, device=device)[:, None]).float()
        return Graph(self, members, self.relation(relations.clamp(min=0)), bias)


@dataclass(frozen=True)
class Graph:
    head: GraphHead
    # [batch, unit, token]
    members: Tensor
    relations: Tensor
    # [batch, attention head, unit, unit]
    bias: Tensor

    def informed(self, states: Tensor, layer: int) -> Tensor:
        """Each token with what its unit has learned. Before the first layer, a unit has nothing to tell."""
        if not layer:
            return states
        pooled = self.members @ layer_norm(states, states.shape[-1:]) / self.members.sum(2, keepdim=True).clamp(min=1)
        units = self.head.projection(pooled) + self.relations
        queries, keys, values = self.head.attention(units).unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        seen = scaled_dot_product_attention(queries, keys, values, self.bias).transpose(1, 2).flatten(2)
        # The families' states differ in scale by orders of magnitude.
        scale = states.detach().std(2, keepdim=True) / (2 * _WIDTH) ** 0.5
        return states + scale * (self.members.mT @ self.head.output(torch.cat([units, seen], dim=2)))


def paths(heads: Ids, relations: Ids) -> dict[tuple[int, int], list[tuple[bool, int]]]:
    """From each unit to each other: whether a step goes up to a head, and its relation."""
    lines = []
    for unit in range(len(heads)):
        lines.append([unit])
        while heads[lines[-1][-1]] != lines[-1][-1]:
            lines[-1].append(int(heads[lines[-1][-1]]))
    found = {}
    for up in lines:
        for down in lines:
            shared = len(set(up) & set(down))
            steps = [(True, unit) for unit in up[:-shared]] + [(False, unit) for unit in reversed(down[:-shared])]
            found[up[0], down[0]] = [(goes_up, int(relations[unit])) for goes_up, unit in steps]
    return found
