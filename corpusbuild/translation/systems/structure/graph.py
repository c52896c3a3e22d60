"""rst-graph's network: between the encoder's layers, units attend to each other along their dependency paths."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from corpusbuild.neural.batches import Batch, Row, Shape
from corpusbuild.neural.gated import GatedSeq2Seq
from corpusbuild.neural.inputs import Ids
from corpusbuild.neural.layers import Mask
from corpusbuild.neural.network import Network
from corpusbuild.translation.systems.structure.masks import MaskedSeq2Seq

_WIDTH, _HEADS = 256, 4
# A longer path is known by its first steps and its length.
_LABELLED_STEPS, _FARTHEST = 4, 8


class GraphSeq2Seq(MaskedSeq2Seq):
    # Rows differ in their number of units.
    is_static = False

    def __init__(self, network: Network, relations: int) -> None:
        super().__init__(network, graph_head=GraphHead(network.model.config.d_model, relations))
        self._labels = relations + 1

    def collate(self, rows: Sequence[Row], shape: Shape) -> Batch:
        """A row's units are numbered through, and have no path to those of another example."""
        size = max(sum(len(example.extras["heads"]) for example in row) for row in rows)
        steps = np.zeros((shape.rows, size, size, _LABELLED_STEPS), np.int64)
        distances = np.tile(np.eye(size, dtype=np.int64) - 1, (shape.rows, 1, 1))
        units = np.full((shape.rows, shape.source), -1)
        relations = np.zeros((shape.rows, size), np.int64)
        for number, row in enumerate(rows):
            first = token = 0
            for source, _, extras in row:
                units[number, token : token + len(source)] = np.add(extras["units"], first)
                relations[number, first : first + len(extras["heads"])] = extras["relations"]
                for (start, end), path in paths(extras["heads"], extras["relations"]).items():
                    distances[number, first + start, first + end] = min(len(path), _FARTHEST)
                    for place, (goes_up, relation) in enumerate(path[:_LABELLED_STEPS]):
                        steps[number, first + start, first + end, place] = (
                            1 + (2 * place + goes_up) * self._labels + relation
                        )
                first = first + len(extras["heads"])
                token = token + len(source)
        arrays = {"units": units, "relations": relations, "steps": steps, "distances": distances}
        return super().collate(rows, shape) | {name: torch.from_numpy(array) for name, array in arrays.items()}

    def before_layer(self, batch: Batch, number: int, states: Tensor, mask: Tensor) -> tuple[Tensor, Mask]:
        """Before the first layer, a unit has nothing to tell."""
        return super().before_layer(batch, number, self.heads["graph_head"](batch, states) if number else states, mask)


class GatedGraphSeq2Seq(GatedSeq2Seq, GraphSeq2Seq):
    pass


class GraphHead(nn.Module):
    """One for all layers. It starts by adding nothing."""

    def __init__(self, width: int, relations: int) -> None:
        super().__init__()
        labels = relations + 1
        self.projection = nn.Linear(width, _WIDTH)
        self.relation = nn.Embedding(labels, _WIDTH)
        self.step = nn.Embedding(1 + 2 * _LABELLED_STEPS * labels, _HEADS, padding_idx=0)
        self.distance = nn.Embedding(_FARTHEST + 1, _HEADS)
        self.attention = nn.Linear(_WIDTH, 3 * _WIDTH)
        self.output = nn.Linear(2 * _WIDTH, width, bias=False)
        for weight in (self.output.weight, self.step.weight, self.distance.weight):
            nn.init.zeros_(weight)

    def forward(self, batch: Batch, states: Tensor) -> Tensor:
        """Return each token's state with its unit's message added."""
        distances = batch["distances"]
        numbers = torch.arange(batch["relations"].shape[1], device=states.device)
        # [row, attention head, unit, unit]
        bias = self.step(batch["steps"]).sum(3) + self.distance(distances.clamp(min=0))
        bias = bias.masked_fill(distances[..., None] < 0, -torch.inf).permute(0, 3, 1, 2)
        # [row, unit, token]
        members = (batch["units"][:, None] == numbers[:, None]).to(states.dtype)
        pooled = members @ layer_norm(states, states.shape[-1:]) / members.sum(2, keepdim=True).clamp(min=1)
        units = self.projection(pooled) + self.relation(batch["relations"])
        queries, keys, values = self.attention(units).unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        seen = scaled_dot_product_attention(queries, keys, values, bias).transpose(1, 2).flatten(2)
        # The families' states differ in scale by orders of magnitude.
        scale = states.detach().std(2, keepdim=True) / (2 * _WIDTH) ** 0.5
        return states + scale * (members.mT @ self.output(torch.cat([units, seen], dim=2)))


def paths(heads: Ids, relations: Ids) -> dict[tuple[int, int], list[tuple[bool, int]]]:
    """Return the path from each unit to each other. A step has its relation, and whether it goes up to a head."""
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
