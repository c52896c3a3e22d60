"""Greedy decoding of the bracketed tree: kept to the text by a grammar, or free and then repaired."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import torch

from corpusbuild.core.errors import loading_model
from corpusbuild.discourse.formats.bracketed import CLOSE, OPEN, label
from corpusbuild.discourse.parsers.card import ParserCard
from corpusbuild.discourse.parsers.t5.grammar import Grammar, Ids, Marks
from corpusbuild.discourse.parsers.t5.repair import repaired
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.spacing import is_mid_word, natural
from corpusbuild.discourse.tree import SPAN, RstNode, RstTree, unit_in
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.devices import batch_budget, place
from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.loading import load_seq2seq
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq

CONVENTIONS = Conventions(prefix="parse: ")

_ROUND_BRACKETS = str.maketrans("[]", "()")
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 4000, 16_000
# A free output is cut off at this many times its input, and then repaired.
_LONGEST_RATIO = 5


def without_brackets(text: str) -> str:
    """Replace the brackets, and keep the text's length so that offsets hold."""
    return text.translate(_ROUND_BRACKETS)


class T5Parser:
    def __init__(self, network: Network, card: ParserCard) -> None:
        self._network, self._is_constrained = network, card.constrained
        self._seq2seq = Seq2Seq(network)
        place(self._seq2seq, network.model.config)
        labels = [name.split() for name in card.labels]
        self._relations = {relation for _, relation in labels}
        roles = sorted({(True, SPAN), *((nuclearity == "NN", relation) for nuclearity, relation in labels)})
        closes = {self._ids(f"{CLOSE} {label(RstNode(0, 0).in_role(*role))}"): role for role in roles}
        self._marks = Marks(self._ids(OPEN), closes, network.tokenizer.eos_token_id)

    @classmethod
    def load(cls, folder: Path, card: ParserCard) -> "T5Parser":
        with loading_model(folder, "{}. Copy the whole folder again."):
            return cls(Network(*load_seq2seq(str(folder)), CONVENTIONS), card)

    def parse(self, sources: Sequence[Prose], language: str) -> list[RstNode]:
        texts = [natural(source.text) for source in sources]
        plain = list(map(without_brackets, texts))
        inputs = self._network.encode_sources(plain) if plain else []
        roots: dict[int, RstNode] = {}
        for batch in batches_by_length(list(map(len, inputs)), batch_budget(_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS)):
            writers = [self._writer(plain[index], len(inputs[index])) for index in batch]
            self._decode([inputs[index] for index in batch], writers)
            roots |= {index: writer.root() for index, writer in zip(batch, writers, strict=True)}
        return [RstTree(texts[index], roots[index]).over(source.text).root for index, source in enumerate(sources)]

    def _ids(self, text: str) -> Ids:
        return tuple(self._network.tokenizer(text, add_special_tokens=False)["input_ids"])

    def _writer(self, text: str, length: int) -> "_Writer":
        return self._constrained_writer(text) if self._is_constrained else self._free_writer(text, length)

    def _free_writer(self, text: str, length: int) -> "_Writer":
        written: list[int] = []

        def choose(scores: torch.Tensor) -> int | None:
            written.append(int(scores.argmax()))
            return None if written[-1] == self._marks.end or len(written) > _LONGEST_RATIO * length else written[-1]

        return _Writer(choose, lambda: repaired(self._network.decode(written), text, self._relations))

    def _constrained_writer(self, text: str) -> "_Writer":
        tokens = self._network.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        rests = [unit_in(text, start, len(text)) for start, _ in tokens["offset_mapping"][1:]]
        starts = [0, *(rest.start if rest else 0 for rest in rests)]
        firsts = [
            0,
            *(at for at in range(1, len(starts)) if starts[at] > starts[at - 1] and not is_mid_word(text, starts[at])),
        ]
        ids = tokens["input_ids"] or [self._network.tokenizer.unk_token_id]
        grammar = Grammar(self._marks, [tuple(ids[first:end]) for first, end in pairwise([*firsts, len(ids)])])

        def choose(scores: torch.Tensor) -> int | None:
            allowed = grammar.allowed()
            grammar.feed(token := allowed[int(scores[allowed].argmax())])
            return None if grammar.root else token

        def root() -> RstNode:
            places = [*(starts[first] for first in firsts), len(text)]
            moved = grammar.root and grammar.root.moved(
                lambda unit: unit_in(text, places[unit.start], places[unit.end])
            )
            assert moved
            return moved

        return _Writer(choose, root)

    @torch.inference_mode()
    def _decode(self, inputs: list[list[int]], writers: list["_Writer"]) -> None:
        batch, device = self._seq2seq.batch_of([Example(ids) for ids in inputs]), self._network.model.device
        decoder = self._seq2seq.start_decoding(batch, 1, _LONGEST_RATIO * max(map(len, inputs)))
        tokens = [self._network.decoder_start] * len(writers)
        while writers:
            scores = decoder.step(torch.tensor(tokens, device=device)[:, None])[:, 0].cpu()
            chosen = [writer.choose(row) for writer, row in zip(writers, scores, strict=True)]
            rows = [row for row, token in enumerate(chosen) if token is not None]
            if rows and len(rows) < len(writers):
                decoder.keep(torch.tensor(rows, device=device))
            writers, tokens = [writers[row] for row in rows], [token for token in chosen if token is not None]


@dataclass(frozen=True)
class _Writer:
    # From the scores of the next tokens, one of them; None at the end.
    choose: Callable[[torch.Tensor], int | None]
    root: Callable[[], RstNode]
