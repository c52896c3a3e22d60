"""Searches for a gated model's translations: paragraphs side by side, and the passages of each in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
import torch
from torch import Tensor

from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.devices import safe_attention, within_memory
from corpusbuild.neural.gated import GatedSeq2Seq
from corpusbuild.neural.gated_decoder import GatedDecoder, PassageInContext
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.network import Network
from corpusbuild.translation.decoding.search import Hypothesis, Search

# The paragraphs under way have so many batches' source tokens. More give batches of more even lengths, and take memory.
_BATCHES_UNDER_WAY = 8
# The encoder's attention is over whole paragraphs, and a small batch has little padding.
_ENCODED_SHARE = 0.25


@dataclass
class ParagraphSearch:
    example: Example
    # For each of the first passages, as many as are to be translated: its length limit and its `allowed_copies`.
    limits: list[int]
    copies: list[int]
    found: list[Hypothesis] = field(default_factory=list)
    # These are held only while it is under way.
    passages: list[PassageInContext] = field(default_factory=list)
    earlier: Tensor | None = None

    def start(self, encoded: Tensor) -> None:
        """Take the encoder's states of the whole source."""
        extras = self.example.extras
        (text,) = np.nonzero(np.equal(extras["frame"], 0))
        before = text[:0]
        for (start, end), at in zip(
            pairwise([0, *accumulate(extras["source_lengths"])]), extras["pronouns"], strict=True
        ):
            pronoun = encoded[at : at + 1] if at >= 0 else encoded[:0]
            self.passages.append(PassageInContext(encoded[start:end], encoded[before[before != at]], pronoun, None))
            before = text[(start <= text) & (text < end)]

    @property
    def next_passage(self) -> PassageInContext:
        return self.passages[len(self.found)]._replace(earlier=self.earlier)


@torch.inference_mode()
def search_paragraphs(
    network: Network,
    seq2seq: GatedSeq2Seq,
    paragraphs: Sequence[ParagraphSearch],
    beam_size: int,
    budget: int,
    on_found: Callable[[int], None],
) -> None:
    """Fill each paragraph's `found`. `budget` is a batch's source tokens times beams."""
    for group in _groups(paragraphs, _BATCHES_UNDER_WAY * budget):
        for batch in _batches(group, lambda own: len(own.example.source), int(_ENCODED_SHARE * budget)):
            for paragraph, encoded in zip(batch, within_memory(partial(_encode, seq2seq), batch), strict=True):
                paragraph.start(encoded)
        while group:
            for batch in _batches(group, lambda own: beam_size * len(own.next_passage.encoded), budget):
                found = within_memory(partial(_translate, network, seq2seq, beam_size), batch)
                for paragraph, (best, earlier) in zip(batch, found, strict=True):
                    paragraph.found.append(best)
                    paragraph.earlier = earlier
                    if len(paragraph.found) == len(paragraph.limits):
                        paragraph.passages, paragraph.earlier = [], None
                on_found(len(batch))
            group = [paragraph for paragraph in group if paragraph.passages]


def _groups(paragraphs: Sequence[ParagraphSearch], tokens: int) -> Iterator[list[ParagraphSearch]]:
    """Paragraphs with as many passages go together, so that the batches stay full to the end."""
    group: list[ParagraphSearch] = []
    held = 0
    for paragraph in sorted(paragraphs, key=lambda own: -len(own.limits)):
        group.append(paragraph)
        held += len(paragraph.example.source)
        if held >= tokens:
            yield group
            group, held = [], 0
    yield group


def _batches(
    paragraphs: list[ParagraphSearch], length_of: Callable[[ParagraphSearch], int], budget: int
) -> list[list[ParagraphSearch]]:
    return [[paragraphs[at] for at in batch] for batch in batches_by_length(list(map(length_of, paragraphs)), budget)]


@safe_attention()
def _encode(seq2seq: GatedSeq2Seq, batch: Sequence[ParagraphSearch]) -> list[Tensor]:
    return list(seq2seq.encode(seq2seq.batch_of([paragraph.example for paragraph in batch])))


def _translate(
    network: Network, seq2seq: GatedSeq2Seq, beam_size: int, batch: Sequence[ParagraphSearch]
) -> list[tuple[Hypothesis, Tensor]]:
    """Return for each paragraph its next translation, and what the passage after it reads of that."""
    limits = [paragraph.limits[len(paragraph.found)] for paragraph in batch]
    copies = [paragraph.copies[len(paragraph.found)] for paragraph in batch]
    passages = [paragraph.next_passage for paragraph in batch]
    decoder = GatedDecoder(seq2seq, passages, beam_size, len(network.opening) + max(limits))
    found = Search(network, decoder, [network.opening] * len(batch), limits, beam_size, copies).run()
    return list(zip(found, decoder.memories(), strict=True))
