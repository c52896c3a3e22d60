"""Trains the heads on a treebank whose tokens are encoded once."""

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from corpusbuild.discourse.parsers.card import ParserCard
from corpusbuild.discourse.parsers.light.encoder import Encoded, FrozenEncoder
from corpusbuild.discourse.parsers.light.heads import Heads, Segmenter, Splitter, Units
from corpusbuild.discourse.parsers.light.parser import HEADS_NAME
from corpusbuild.discourse.parseval import joint_labels, label_name
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.tree import RstNode, RstTree
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.tables import chunks

EPOCHS, LEARNING_RATE = 20, 1e-3
_WINDOWS_IN_A_BATCH = 12
_MOST_SENTENCES = 10
_WEIGHT_DECAY = 0.1

Head = TypeVar("Head", bound=nn.Module)


@dataclass(frozen=True)
class Document:
    tokens: Encoded
    first_tokens: list[int]
    units: Units
    # Over the numbers of the units, instead of characters.
    root: RstNode

    @classmethod
    def of(cls, tree: RstTree, tokens: Encoded) -> "Document":
        """A unit in which no token starts goes with the one before it."""
        places = {bisect_left(tokens.starts, unit.start): unit.start for unit in tree.root.units()}
        places.pop(len(tokens.starts), None)
        numbers = {start: number for number, start in enumerate(places.values())}
        root = tree.root.moved(lambda unit: _unit(numbers[unit.start]) if unit.start in numbers else None)
        assert root
        return cls(tokens, list(places), Units.of(tokens, list(places)), root)


def _unit(number: int) -> RstNode:
    return RstNode(number, number + 1)


# A document, and a range of its units.
Window = tuple[Document, int, int]


def fit_light_parser(
    trees: Sequence[RstTree], language: str, base: str, epochs: int, rate: float, seed: int, folder: Path
) -> None:
    encoder = FrozenEncoder(base)
    documents: list[Document] = []
    with ProgressBar("Encoding the treebank", len(trees)) as bar:
        for chunk in chunks(trees, 8):
            documents += map(Document.of, chunk, encoder.encode([Prose(tree.text) for tree in chunk], language))
            bar.advance(len(chunk))
    labels = joint_labels(trees)
    heads = fit_heads(documents, labels, epochs, rate, seed)
    ParserCard(kind="light", base=base, labels=labels, layers=encoder.layers).save(folder)
    save_file({name: weights.half() for name, weights in heads.state_dict().items()}, folder / HEADS_NAME)


def fit_heads(documents: Sequence[Document], labels: list[str], epochs: int, rate: float, seed: int) -> Heads:
    torch.manual_seed(seed)
    draw, heads = random.Random(seed), Heads(documents[0].tokens.vectors.shape[1], len(labels))
    deviation, mean = torch.std_mean(torch.cat([doc.tokens.vectors[::5] for doc in documents]).float(), 0, correction=0)
    for head in (heads.segmenter, heads.splitter):
        head.standardiser.mean, head.standardiser.deviation = mean, deviation.clamp(min=0.05)

    def batches() -> Iterator[list[Window]]:
        for _ in range(epochs):
            windows = [window for document in documents for window in _windows(document, draw)]
            yield from chunks(draw.sample(windows, len(windows)), _WINDOWS_IN_A_BATCH)

    _fit("Training the segmenter", heads.segmenter, _segmenter_loss, list(batches()), rate)
    _fit("Training the splitter", heads.splitter, partial(_splitter_loss, labels=labels), list(batches()), rate)
    return heads.eval()


def _windows(document: Document, draw: random.Random) -> Iterator[Window]:
    """Yield runs of sentences, cut anew in each epoch: a paragraph need not be a subtree of its document."""
    sentences = document.units.opens_sentence.nonzero()[:, 0].tolist()
    cuts, at = [], 0
    while at < len(sentences):
        cuts.append(sentences[at])
        at += draw.randint(2, _MOST_SENTENCES)
    return ((document, first, end) for first, end in pairwise([*cuts, len(document.first_tokens)]))


def _fit(
    label: str,
    head: Head,
    loss_of: Callable[[Head, list[Window]], Tensor | None],
    batches: list[list[Window]],
    rate: float,
) -> None:
    optimiser = torch.optim.AdamW(head.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    warmup = math.ceil(len(batches) / 20)
    with ProgressBar(label, len(batches)) as bar:
        for step, batch in enumerate(batches):
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / warmup, 1 - step / len(batches))
            if (loss := loss_of(head, batch)) is not None:
                loss.backward()
                nn.utils.clip_grad_norm_(head.parameters(), 1.0)
                optimiser.step()
                optimiser.zero_grad()
            bar.advance()


def _segmenter_loss(segmenter: Segmenter, batch: list[Window]) -> Tensor:
    scores, targets = [], []
    for document, first, end in batch:
        tokens, firsts = document.tokens, [*document.first_tokens, len(document.tokens.starts)]
        span = slice(firsts[first], firsts[end])
        opens = torch.zeros(len(tokens.starts)).index_fill(0, torch.tensor(document.first_tokens), 1)
        scores.append(segmenter(tokens.vectors[span], tokens.opens_sentence[span])[tokens.may_open_unit[span]])
        targets.append(opens[span][tokens.may_open_unit[span]])
    return binary_cross_entropy_with_logits(torch.cat(scores), torch.cat(targets))


def _splitter_loss(splitter: Splitter, batch: list[Window], labels: list[str]) -> Tensor | None:
    decisions, offset = [], 0
    for document, first, end in batch:
        for node in _restricted(document.root, first, end):
            places = max(node.start, first), min(node.end, end), node.children[1].start
            decisions.append([*(offset - first + at for at in places), labels.index(label_name(node))])
        offset += end - first
    if not decisions:
        return None
    paragraphs = splitter.read([document.units.part(first, end) for document, first, end in batch])
    table = torch.tensor(decisions)
    spans, splits, classes = table[:, :2], table[:, 2], table[:, 3]
    structure = cross_entropy(splitter.split_scores(paragraphs, spans), splits - spans[:, 0] - 1)
    return structure + cross_entropy(splitter.label_scores(paragraphs, spans, splits), classes, label_smoothing=0.1)


def _restricted(root: RstNode, first: int, end: int) -> list[RstNode]:
    """Return the nodes that split the range."""
    return [node for node in root.nodes() if node.children and first < node.children[1].start < end]
