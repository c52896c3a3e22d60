"""Beam search.

It finds what transformers' `generate` finds with early stopping. It is ours because the cache must know the beams'
scores to skip work, and because sentences should leave the batch when they end, each under a length limit of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from corpusbuild.neural.inputs import Example
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Decoder, Seq2Seq

# Taking sentences out copies the others' keys and values, so it waits until this share has ended.
_ENDED_SHARE = 0.15


@dataclass(frozen=True)
class Hypothesis:
    # After the decoder's opening. The last is the end mark, unless the limit was reached.
    tokens: list[int]
    log_probability: float


@torch.inference_mode()
def beam_search(
    network: Network, seq2seq: Seq2Seq, batch: Sequence[Example], limits: Sequence[int], beam_size: int
) -> list[Hypothesis]:
    ended = _Search(network, seq2seq.decoder(batch), limits, beam_size).run()
    penalty, forced = network.model.generation_config.length_penalty, len(network.opening) - 1
    power = 1.0 if penalty is None else penalty
    return [max(beam, key=lambda one: one.log_probability / (forced + len(one.tokens)) ** power) for beam in ended]


class _Search:
    def __init__(self, network: Network, decoder: Decoder, limits: Sequence[int], beam_size: int) -> None:
        device = network.model.device
        self._decoder, self._beam_size = decoder, beam_size
        self._end, self._opening = network.tokenizer.eos_token_id, len(network.opening)
        self._banned = torch.tensor(network.banned, dtype=torch.long, device=device)
        self._limits = torch.tensor(limits, device=device)
        self._ended: list[list[Hypothesis]] = [[] for _ in limits]
        # The sentences still in the batch, their scores as [sentence, beam], and their tokens as [row, position].
        self._sentences = torch.arange(len(limits), device=device)
        self._scores = torch.zeros(len(limits), 1, device=device)
        self._tokens = torch.tensor([network.opening] * len(limits), device=device)

    def run(self) -> list[list[Hypothesis]]:
        unread = self._tokens
        while self._advance(self._totals(unread)):
            unread = self._tokens[:, -1:]
        return self._ended

    def _totals(self, unread: Tensor) -> Tensor:
        totals = self._decoder.step(unread).add_(self._scores.view(-1, 1)).index_fill_(1, self._banned, -torch.inf)
        self._decoder.rescore(totals, self._scores.view(-1), self._entry_scores)
        return totals

    def _best(self, totals: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Scores, rows and tokens, as [sentence, candidate]: enough to fill the beam even if every row ends."""
        sentences, width = self._scores.shape
        scores, places = totals.view(sentences, -1).topk(min(2 * self._beam_size, width * totals.shape[1]))
        first_rows = torch.arange(sentences, device=totals.device)[:, None] * width
        return scores, first_rows + places // totals.shape[1], places % totals.shape[1]

    def _going_on(self, scores: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        return scores.masked_fill(tokens == self._end, -torch.inf).topk(min(self._beam_size, scores.shape[1]))

    def _entry_scores(self, totals: Tensor) -> Tensor:
        scores, _, tokens = self._best(totals)
        return self._going_on(scores, tokens)[0][:, -1].repeat_interleave(self._scores.shape[1])

    def _advance(self, totals: Tensor) -> bool:
        """Whether any sentence goes on."""
        scores, rows, tokens = self._best(totals)
        is_at_limit = self._tokens.shape[1] - self._opening + 1 >= self._limits[self._sentences]
        ends = ((tokens == self._end) | is_at_limit[:, None]) & scores.isfinite()
        sentences = self._sentences.tolist()
        for place, rank in ends[:, : self._beam_size].nonzero().tolist():
            written = [*self._tokens[rows[place, rank], self._opening :].tolist(), int(tokens[place, rank])]
            self._ended[sentences[place]].append(Hypothesis(written, float(scores[place, rank])))
        is_full = [len(self._ended[sentence]) >= self._beam_size for sentence in sentences]
        is_done = is_at_limit | torch.tensor(is_full, device=totals.device)
        if is_done.all():
            return False
        scores, ranks = self._going_on(scores.masked_fill(is_done[:, None], -torch.inf), tokens)
        kept = ~is_done if is_done.float().mean() >= _ENDED_SHARE else torch.ones_like(is_done)
        rows, tokens = rows.gather(1, ranks)[kept].view(-1), tokens.gather(1, ranks)[kept].view(-1, 1)
        sources_move = scores[kept].shape != self._scores.shape
        if sources_move or self._beam_size > 1:
            self._decoder.select(rows, sources_move)
        self._sentences, self._scores = self._sentences[kept], scores[kept]
        self._tokens = torch.cat([self._tokens[rows], tokens], dim=1)
        return True
