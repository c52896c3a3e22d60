"""Which aligned passages are fit for a corpus."""

import math
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import regex

from corpusbuild.alignment.numbers import numbers_conflict
from corpusbuild.files import short_hash
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.schemas import AlignedPair, Passage

_WORD = re.compile(r"[^\W\d_]+")
_NOT_SPOKEN = regex.compile(r"[\p{P}\s]+")
_COPIED_SHARE, _MOST = 0.85, 0.6
_RATIO_SAMPLE = 20_000
# Added to both lengths, so that a few characters cannot make a short pair lopsided.
_SLACK = 10


@dataclass(frozen=True)
class Filters:
    min_score: float
    max_words: int
    max_ratio: float
    keep_gaps: bool
    keep_conflicts: bool = False
    min_share: float = 0

    def accepts(self, pair: AlignedPair) -> bool:
        return pair.is_marked or pair.aligned_share >= self.min_share

    def objection(self, passage: Passage, usual_ratio: float) -> str | None:
        if (passage.score or 0) < self.min_score:
            return "low score"
        if passage.has_gap and not self.keep_gaps:
            return "gap in a sentence"
        # A title in a list of works matches the sentence about that work, and is no translation of it.
        if passage.source_is_list_item != passage.target_is_list_item:
            return "list item against prose"
        if max(word_count(passage.source_text), word_count(passage.target_text)) > self.max_words:
            return "too long"
        ratio = (len(passage.target_text) / usual_ratio + _SLACK) / (len(passage.source_text) + _SLACK)
        if abs(math.log(ratio)) > math.log(self.max_ratio):
            return "length ratio"
        if not _WORD.search(passage.source_text) or not _WORD.search(passage.target_text):
            return "no words"
        if is_copy(passage.source_text, passage.target_text):
            return "untranslated copy"
        if not self.keep_conflicts and numbers_conflict(passage.source_text, passage.target_text):
            return "conflicting numbers"
        return None


def fingerprint(text: str) -> int:
    """The same for texts that differ in case, spacing or punctuation only."""
    return short_hash(_NOT_SPOKEN.sub("", text.casefold()))


def is_copy(source: str, target: str) -> bool:
    """One side is in the other, and is most of it: a title in a list of works, perhaps with a note."""
    ours, theirs = _WORD.findall(source.casefold()), _WORD.findall(target.casefold())
    lesser, greater = sorted((_share_found(ours, theirs), _share_found(theirs, ours)))
    return lesser >= _COPIED_SHARE or (greater == 1 and lesser >= _MOST)


def _share_found(words: list[str], others: list[str]) -> float:
    known = set(others)
    return sum(len(word) for word in words if word in known) / max(sum(map(len, words)), 1)


def usual_length_ratio(passages: Iterable[Passage]) -> float:
    """Target characters for each source character: about 1 for fr-en, about 3 for zh-en."""
    confident = islice((passage for passage in passages if (passage.score or 0) >= 0.5), _RATIO_SAMPLE)
    return statistics.median([len(passage.target_text) / len(passage.source_text) for passage in confident] or [1.0])
