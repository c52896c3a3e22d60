"""A sample of RST trees, each with the blocks that rst-att's layers attend within."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from corpusbuild.core.files import read_json
from corpusbuild.core.options import SPLITS
from corpusbuild.discourse.formats.bracketed import from_bracketed
from corpusbuild.discourse.tree import RstTree
from corpusbuild.languages.words import token_count
from corpusbuild.reporting.documents import titles_of
from corpusbuild.reporting.parts import Results, sampled
from corpusbuild.translation.systems.structure.blocks import joining_layers, tree_heights
from corpusbuild.workspace.tables import read_columns

_TREES = 8
# Enough to have a structure, and few enough to take in.
_UNITS = range(4, 13)
_MOST_UNITS, _MOST_CHARACTERS = 40, 6000
_USUAL_LAYERS = 6


@dataclass(frozen=True)
class Block:
    # In tokens.
    start: int
    size: int
    # Counted from one.
    first_unit: int
    last_unit: int


@dataclass(frozen=True)
class DrawnTree:
    tree: RstTree
    unit_numbers: dict[int, int]
    tokens: int
    masks: list[list[Block]]
    # Of the article that it is from.
    title: str


@dataclass(frozen=True)
class TreeSample:
    langs: str
    parser: str
    # The one whose layers these are.
    model: str | None
    layers: int
    trees: list[DrawnTree]
    staleness: str


def tree_samples(results: Results) -> Iterator[TreeSample]:
    for langs in results.scopes("discourse"):
        shards = [shard for split in SPLITS for shard in results.workdir.shards(f"discourse/{langs}/{split}")]
        rows = read_columns(shards, "bracketed", "unit_starts", "document_id")
        fitting = (row for row in rows if len(row[1]) <= _MOST_UNITS and len(row[0]) <= _MOST_CHARACTERS)
        candidates = sampled(fitting, 50 * _TREES, lambda row: row[0])
        chosen = sorted(candidates, key=lambda row: len(row[1]) not in _UNITS)[:_TREES]
        model, layers = _tree_model(results, langs)
        titles = titles_of(results.corpus(langs), {document_id for *_, document_id in chosen})
        trees = [drawn(from_bracketed(text), layers, titles[document_id]) for text, _, document_id in chosen]
        stage = f"discourse/{langs}"
        parser = results.manifests[stage].details["parser"]
        yield TreeSample(langs, parser, model, layers, trees, results.staleness(stage))


def drawn(tree: RstTree, layers: int, title: str) -> DrawnTree:
    units, heights = tree.root.units(), tree_heights(tree.root)
    joins = joining_layers(
        [heights[unit.start] for unit in units[1:]], max(heights.values(), default=0), layers, layers
    )
    sizes = list(map(token_count, tree.unit_texts()))
    masks = []
    for layer in range(layers):
        cuts = [0, *(at for at, join in enumerate(joins, start=1) if join > layer), len(units)]
        masks.append(
            [Block(sum(sizes[:start]), sum(sizes[start:end]), start + 1, end) for start, end in pairwise(cuts)]
        )
    return DrawnTree(tree, {unit.start: number for number, unit in enumerate(units, start=1)}, sum(sizes), masks, title)


def _tree_model(results: Results, langs: str) -> tuple[str | None, int]:
    for name in results.scopes("models"):
        if f"discourse/{langs}" in results.manifests[f"models/{name}"].input_stages:
            config = read_json(results.workdir / f"models/{name}/config.json", dict)
            return name, config.get("encoder_layers") or config["num_layers"]
    return None, _USUAL_LAYERS
