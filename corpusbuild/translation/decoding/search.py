"""Beam search.

Loops aside, it finds what transformers' `generate` finds with early stopping.
It is ours because the cache must know the beams' scores to skip work, and because sentences should leave the batch when
they end, each under a length limit of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from corpusbuild.neural.batches import padded
from corpusbuild.neural.decoder import Candidates, Decoder
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.translation.decoding.loops import LoopGuard, ban

# Taking sentences out copies the others' keys and values, so it waits until this share has ended.
_ENDED_SHARE = 0.15
# Asking a GPU which have ended makes the host wait for it.
_GPU_STEPS_BETWEEN_LOOKS = 8


@dataclass(frozen=True)
class Hypothesis:
    # After the decoder's opening. The last is the end mark, unless the limit was reached.
    tokens: list[int]
    log_probability: float


@torch.inference_mode()
def beam_search(
    network: Network,
    seq2seq: Seq2Seq,
    batch: Sequence[Example],
    limits: Sequence[int],
    beam_size: int,
    copies: Sequence[int] | None = None,
) -> list[Hypothesis]:
    """An output starts with what its example has `forced`, which is no part of the hypothesis.

    `copies` has how often in a row each output may have a phrase. Without it, an output may loop.
    """
    openings = [
        [network.decoder_start, *example.forced] if len(example.forced) else network.opening for example in batch
    ]
    decoder = seq2seq.start_decoding(seq2seq.batch_of(batch), beam_size, max(map(len, openings)) + max(limits))
    return Search(network, decoder, openings, limits, beam_size, copies).run()


class Search:
    def __init__(
        self,
        network: Network,
        decoder: Decoder,
        openings: Sequence[Sequence[int]],
        limits: Sequence[int],
        beam_size: int,
        copies: Sequence[int] | None = None,
    ) -> None:
        """`openings` are the tokens that the decoder is given before it chooses any."""
        device = network.model.device
        size = (len(openings), beam_size)
        self._beam_size = beam_size
        self._network = network
        self._end = network.tokenizer.eos_token_id
        self._decoder = decoder
        self._unlikely, self._forbidden = (torch.tensor(ids, dtype=torch.long, device=device) for ids in network.bans)
        self._guard = None if copies is None else LoopGuard(copies, device)
        self._looping: Tensor | None = None
        given = padded([opening[::-1] for opening in openings], -1).flip(1).to(device)
        if given.shape[1] > 1:
            decoder.read(given[:, :-1])
        # After a forced sentence, a model that knows only single ones would often stop.
        self._must_go_on = torch.tensor([len(opening) > len(network.opening) for opening in openings], device=device)
        # Of the sentences that are still in the batch.
        self._sentences = torch.arange(len(openings), device=device)
        self._limits = torch.tensor(limits, device=device)
        self._last = given[:, -1:].expand(size)
        self._tokens = torch.full((*size, max(limits)), -1, device=device)
        self._scores = torch.full(size, -torch.inf, device=device)
        self._scores[:, 0], self._ended = 0, torch.zeros_like(self._limits)
        # Of all sentences: the best that has ended, and its log-probability with and without the length penalty.
        self._best_tokens = self._tokens[:, 0].clone()
        self._best_scores = torch.full((len(openings), 2), -torch.inf, device=device)

    def run(self) -> list[Hypothesis]:
        steps_between_looks = 1 if self._last.is_cpu else _GPU_STEPS_BETWEEN_LOOKS
        for step in range(self._tokens.shape[2]):
            self.advance(step)
            if (step + 1) % steps_between_looks == 0 and not self.drop_ended():
                break
        return self.best()

    def advance(self, step: int) -> None:
        logits = self._decoder.step(self._last).index_fill_(2, self._unlikely, -torch.inf)
        table = logits.log_softmax(2, dtype=torch.float32).index_fill_(2, self._forbidden, -torch.inf)
        if step == 0:
            table[:, :, self._end].masked_fill_(self._must_go_on[:, None], -torch.inf)
        if self._guard:
            self._looping = self._guard.banned(self._tokens[:, :, :step])
            ban(table, self._looping)
        # Enough to fill the beam even if every one of its rows ends.
        found = self._decoder.candidates(table, min(2 * self._beam_size, table.shape[2]), self._needed)
        scores, beams, tokens = self._ranked(found)
        written = self._tokens.gather(1, beams[..., None].expand(-1, -1, self._tokens.shape[2]))
        written[:, :, step] = tokens
        is_at_limit = self._limits <= step + 1
        ends = ((tokens == self._end) | is_at_limit[:, None]) & scores.isfinite()
        self._note_ended(scores.masked_fill(~ends, -torch.inf)[:, : self._beam_size], beams, written, step)
        is_done = is_at_limit | (self._ended >= self._beam_size)
        self._scores, ranks = self._going_on(scores.masked_fill(is_done[:, None], -torch.inf), tokens)
        self._last = tokens.gather(1, ranks)
        self._tokens = written.gather(1, ranks[..., None].expand_as(self._tokens))
        self._decoder.follow(beams.gather(1, ranks))

    def drop_ended(self) -> bool:
        """Say whether any sentence goes on."""
        (kept,) = self._scores[:, 0].isfinite().nonzero(as_tuple=True)
        if 0 < len(kept) <= (1 - _ENDED_SHARE) * len(self._scores):
            self._decoder.keep(kept)
            if self._guard:
                self._guard.keep(kept)
            self._sentences, self._limits, self._ended = self._sentences[kept], self._limits[kept], self._ended[kept]
            self._last, self._tokens, self._scores = self._last[kept], self._tokens[kept], self._scores[kept]
        return len(kept) > 0

    def best(self) -> list[Hypothesis]:
        found = zip(self._best_tokens.tolist(), self._best_scores[:, 1].tolist(), strict=True)
        return [Hypothesis([token for token in tokens if token >= 0], score) for tokens, score in found]

    def _ranked(self, candidates: Candidates) -> tuple[Tensor, Tensor, Tensor]:
        """Return scores, beams and tokens, as [sentence, rank]."""
        totals = candidates[0] + self._scores[..., None]
        if self._looping is not None:
            # A cache may offer what the model's own table no longer does.
            totals = totals.masked_fill((candidates[1][..., None] == self._looping[:, :, None]).any(3), -torch.inf)
        scores, places = totals.flatten(1).topk(min(2 * self._beam_size, totals[0].numel()))
        return scores, places // candidates[0].shape[2], candidates[1].flatten(1).gather(1, places)

    def _going_on(self, scores: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        return scores.masked_fill(tokens == self._end, -torch.inf).topk(self._beam_size)

    def _needed(self, candidates: Candidates) -> Tensor:
        scores, _, tokens = self._ranked(candidates)
        return (self._going_on(scores, tokens)[0][:, -1:] - self._scores).masked_fill(self._scores.isinf(), torch.inf)

    def _note_ended(self, scores: Tensor, beams: Tensor, written: Tensor, step: int) -> None:
        self._ended += scores.isfinite().sum(1)
        score, rank = scores.max(1)
        penalised = score / (len(self._network.opening) + step) ** self._network.length_penalty
        earlier = self._best_scores[self._sentences]
        tokens = written.gather(1, rank[:, None, None].expand(-1, 1, written.shape[2]))[:, 0]
        is_better = (penalised > earlier[:, 0])[:, None]
        self._decoder.note_best(is_better, beams.gather(1, rank[:, None]))
        self._best_scores.index_copy_(
            0, self._sentences, torch.where(is_better, torch.stack([penalised, score], 1), earlier)
        )
        self._best_tokens.index_copy_(
            0, self._sentences, torch.where(is_better, tokens, self._best_tokens[self._sentences])
        )
