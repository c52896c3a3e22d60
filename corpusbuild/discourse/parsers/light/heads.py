"""The networks that are trained: a segmenter over tokens, and a splitter over units."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from corpusbuild.discourse.parsers.light.encoder import Encoded

_TOKEN_WIDTH, _TOKEN_REACH = 96, 3
_UNIT_WIDTH = 160
_DROPOUT = 0.3


class Units(NamedTuple):
    # The vectors of a unit's first and last tokens, and the mean of all: [unit, 3, feature].
    vectors: Tensor
    opens_sentence: Tensor
    lengths: Tensor

    @classmethod
    def of(cls, text: Encoded, first_tokens: Sequence[int]) -> "Units":
        firsts = torch.tensor(first_tokens)
        lengths = firsts.diff(append=torch.tensor([len(text.starts)]))
        parts = text.vectors.float().split(lengths.tolist())
        vectors = torch.stack([torch.stack([part[0], part[-1], part.mean(0)]) for part in parts])
        return cls(vectors, text.opens_sentence[firsts], lengths)

    def part(self, first: int, end: int) -> "Units":
        return Units(*(column[first:end] for column in self))


class Standardiser(nn.Module):
    """An encoder has a few features that dwarf the rest."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors.float() - self.mean) / self.deviation


class Segmenter(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.standardiser, self.projection = Standardiser(width), nn.Linear(width, _TOKEN_WIDTH)
        self.sentence_mark = nn.Embedding(2, _TOKEN_WIDTH)
        window = nn.Conv1d(_TOKEN_WIDTH, _TOKEN_WIDTH, 2 * _TOKEN_REACH + 1, padding=_TOKEN_REACH)
        self.scorer = nn.Sequential(nn.GELU(), nn.Dropout(_DROPOUT), window, nn.GELU(), nn.Conv1d(_TOKEN_WIDTH, 1, 1))

    def forward(self, vectors: Tensor, opens_sentence: Tensor) -> Tensor:
        """Return for each token the log-odds that it opens a unit."""
        states = self.projection(_thinned(self.standardiser(vectors), self.training))
        return self.scorer((states + self.sentence_mark(opens_sentence.long())).T)[0]


class Paragraphs(NamedTuple):
    """The units of several paragraphs, one after another. Sums are over the units before each place."""

    states: Tensor
    state_sums: Tensor
    # True after the last unit too.
    opens_sentence: Tensor
    sentence_sums: Tensor


class Splitter(nn.Module):
    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.standardiser, self.projection = Standardiser(width), nn.Linear(3 * width, _UNIT_WIDTH)
        self.marks = nn.Linear(3, _UNIT_WIDTH)
        self.context = nn.GRU(_UNIT_WIDTH, _UNIT_WIDTH // 2, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.scorer, self.labeller = (
            nn.Sequential(
                nn.Linear(7 * _UNIT_WIDTH + 9, _UNIT_WIDTH), nn.GELU(), self.dropout, nn.Linear(_UNIT_WIDTH, n)
            )
            for n in (1, labels)
        )

    def read(self, paragraphs: Sequence[Units]) -> Paragraphs:
        true = torch.tensor([True])
        opens = torch.cat([*(torch.cat([true, units.opens_sentence[1:]]) for units in paragraphs), true])
        lengths = torch.cat([units.lengths for units in paragraphs])
        marks = torch.stack([opens[:-1], opens[1:], lengths.log() / 2], dim=1)
        vectors = self.standardiser(torch.cat([units.vectors for units in paragraphs])).flatten(1)
        alone = self.dropout(self.projection(_thinned(vectors, self.training)).tanh() + self.marks(marks))
        packed = pack_sequence(list(alone.split([len(units.lengths) for units in paragraphs])), enforce_sorted=False)
        states = self.dropout(alone + torch.cat(unpack_sequence(self.context(packed)[0])))
        return Paragraphs(states, _sums(states), opens, _sums(opens.float()))

    def split_scores(self, paragraphs: Paragraphs, spans: Tensor) -> Tensor:
        """Score the splits of spans (first, end) of two units or more, as [span, units in the left part - 1]."""
        sizes = spans[:, 1] - spans[:, 0]
        is_split = torch.arange(1, int(sizes.max())) < sizes[:, None]
        rows, places = is_split.nonzero(as_tuple=True)
        firsts, ends = spans[rows].T
        scores = self.scorer(_features(paragraphs, firsts, firsts + places + 1, ends))[:, 0]
        return torch.full(is_split.shape, -torch.inf).index_put((rows, places), scores)

    def label_scores(self, paragraphs: Paragraphs, spans: Tensor, splits: Tensor) -> Tensor:
        return self.labeller(_features(paragraphs, spans[:, 0], splits, spans[:, 1]))


class Heads(nn.Module):
    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.segmenter, self.splitter = Segmenter(width), Splitter(width, labels)


def _thinned(vectors: Tensor, is_training: bool) -> Tensor:
    """Dropout with one mask for all rows, since drawing one for each costs more than the layer."""
    return vectors * nn.functional.dropout(torch.ones(vectors.shape[-1]), _DROPOUT, is_training)


def _sums(values: Tensor) -> Tensor:
    return torch.cat([torch.zeros_like(values[:1]), values.cumsum(0)])


def _features(paragraphs: Paragraphs, firsts: Tensor, splits: Tensor, ends: Tensor) -> Tensor:
    states, sums, opens, sentences = paragraphs
    sides = ((firsts, splits), (splits, ends))
    left, right = ((sums[end] - sums[first]) / (end - first)[:, None] for first, end in sides)
    inner = [sentences[end] - sentences[first + 1] for first, end in sides]
    marks = [opens[firsts], opens[splits], opens[ends], *(count > 0 for count in inner)]
    marks += [count.log1p() for count in inner] + [(end - first).log() for first, end in sides]
    edges = [states[at] for at in (firsts, splits - 1, splits, ends - 1)]
    return torch.cat([*edges, left, right, left * right, torch.stack(marks, dim=1)], dim=1)
