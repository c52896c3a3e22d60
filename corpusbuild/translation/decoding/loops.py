"""Keeps a search from repeating a phrase again and again, unless its source does."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

# In tokens.
_LONGEST_PHRASE, _LONGEST_SHORT_PHRASE = 64, 4
# How often in a row a phrase may stand. A short one may be digits, or a row of dots.
_COPIES, _COPIES_OF_A_SHORT_PHRASE = 2, 3


def allowed_copies(source: Sequence[int]) -> int:
    """Return how often in a row the source's translation may have a phrase.

    Its first copy may differ in letter case.
    """
    tokens = np.asarray(source)
    most = 1
    for length in range(1, min(len(tokens) // 2, _LONGEST_PHRASE) + 1):
        # A copy that is only begun counts, as in "no, no, no."
        most = max(most, 1 + math.ceil(_longest_repetition(tokens, length) / length))
    return most + 1 if most > _COPIES else _COPIES


class LoopGuard:
    def __init__(self, copies: Sequence[int], device: torch.device) -> None:
        """`copies` has the `allowed_copies` of each sentence."""
        lengths = range(1, _LONGEST_PHRASE + 1)
        # [sentence, 1, phrase length]
        self._most = torch.tensor([[[_most_repeated(own, length) for length in lengths]] for own in copies]).to(device)

    def keep(self, sentences: Tensor) -> None:
        self._most = self._most[sentences]

    def banned(self, written: Tensor) -> Tensor:
        """From each beam's tokens [sentence, beam, step], return two that would begin one copy too many, or -1 for
        none.
        """
        steps = written.shape[2]
        phrases = min(steps // 2, _LONGEST_PHRASE)
        if phrases < 1:
            return written.new_full((*written.shape[:2], 2), -1)
        latest = torch.nn.functional.pad(written.flip(2).int(), (0, phrases), value=-1)
        # [sentence, beam, phrase length, steps back]
        is_same = latest.unfold(2, steps, 1)[:, :, 1:] == latest[:, :, None, :steps]
        # The oldest token has none before it, so every row has a first difference.
        repeated = is_same.to(torch.uint8).argmin(3)
        tokens = latest[:, :, :phrases].masked_fill(repeated < self._most[:, :, :phrases], -1).long()
        highest = tokens.amax(2, keepdim=True)
        return torch.cat([highest, tokens.masked_fill(tokens == highest, -1).amax(2, keepdim=True)], 2)


def ban(log_probabilities: Tensor, banned: Tensor) -> Tensor:
    """Ban the tokens in place. The last axes are the vocabulary, and what `LoopGuard.banned` gives."""
    penalties = torch.where(banned < 0, 0.0, -torch.inf).to(log_probabilities)
    return log_probabilities.scatter_add_(-1, banned.clamp(min=0), penalties)


def has_loop(tokens: Sequence[int], copies: int) -> bool:
    """Say whether a `LoopGuard` would have stopped this output."""
    array = np.asarray(tokens)
    for length in range(1, min(len(array) // 2, _LONGEST_PHRASE) + 1):
        if _longest_repetition(array, length) > _most_repeated(copies, length):
            return True
    return False


def _most_repeated(copies: int, length: int) -> int:
    """Return how many tokens in a row may equal the token one phrase before them."""
    usual = _COPIES_OF_A_SHORT_PHRASE if length <= _LONGEST_SHORT_PHRASE else _COPIES
    return (max(copies, usual) - 1) * length


def _longest_repetition(tokens: np.ndarray, length: int) -> int:
    """Return the most tokens in a row that each equal the token `length` before them."""
    differences = np.flatnonzero(tokens[length:] != tokens[:-length])
    return int(np.diff(differences, prepend=-1, append=len(tokens) - length).max()) - 1
