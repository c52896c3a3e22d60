"""The filters, by the reason that they give. A passage gets the first that applies."""

import math
import statistics
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corpusbuild.cleaning.reasons import LEAK, LOW_SCORE, NOT_EQUIVALENT, WRONG_LANGUAGE
from corpusbuild.cleaning.repeats import Mask, Survivors, duplicates, leaks, near_duplicates
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.languages.copies import WORD, is_copy
from corpusbuild.languages.identification import is_in_another_language
from corpusbuild.languages.quantities import numbers_conflict
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.leaks import Place
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import read_columns

_RATIO_SAMPLE = 20_000
# Added to both lengths, so that a few characters cannot make a short pair lopsided.
_SLACK = 10


@dataclass(frozen=True)
class Criteria:
    direction: Direction
    settings: CleaningSettings
    usual_ratio: float
    # The documents under --min-share.
    little_aligned: Collection[str] = ()
    # The passages under --min.
    poorly_scored: Collection[Place] = ()


def _is_under(value: float | None, threshold: float) -> bool:
    return value is not None and value < threshold


def _is_too_long(passage: Passage, criteria: Criteria) -> bool:
    most = criteria.settings.max_words
    # No text has more words than characters, which are quicker to count.
    return any(len(text) > most and word_count(text) > most for text in (passage.source_text, passage.target_text))


def _is_lopsided(passage: Passage, criteria: Criteria) -> bool:
    ratio = (len(passage.target_text) / criteria.usual_ratio + _SLACK) / (len(passage.source_text) + _SLACK)
    return abs(math.log(ratio)) > math.log(criteria.settings.max_ratio)


def _is_in_wrong_language(passage: Passage, criteria: Criteria) -> bool:
    return any(map(is_in_another_language, (passage.source_text, passage.target_text), criteria.direction))


# These look at one passage.
ROW_FILTERS: dict[str, Callable[[Passage, Criteria], bool]] = {
    "little of the article aligned": lambda row, criteria: row.document_id in criteria.little_aligned,
    "low outside score": lambda row, criteria: (row.document_id, row.passage_index) in criteria.poorly_scored,
    LOW_SCORE: lambda row, criteria: _is_under(row.score, criteria.settings.min_score),
    "gap in a sentence": lambda row, _: row.has_gap,
    # A title in a list of works matches the sentence about that work, and is no translation of it.
    "list item against prose": lambda row, _: row.source_is_list_item != row.target_is_list_item,
    "too long": _is_too_long,
    "length ratio": _is_lopsided,
    "no words": lambda row, _: not (WORD.search(row.source_text) and WORD.search(row.target_text)),
    "untranslated copy": lambda row, _: is_copy(row.source_text, row.target_text),
    "conflicting numbers": lambda row, _: numbers_conflict(row.source_text, row.target_text),
    WRONG_LANGUAGE: _is_in_wrong_language,
    # The preview of a threshold relies on this being the last.
    NOT_EQUIVALENT: lambda row, criteria: _is_under(row.equivalence, criteria.settings.min_equivalence),
}
# These look at all the passages that the filters before them have left.
CORPUS_FILTERS: dict[str, Callable[[Survivors], Mask]] = {
    "duplicate": duplicates,
    "near duplicate": near_duplicates,
    LEAK: leaks,
}
FILTERS = (*ROW_FILTERS, *CORPUS_FILTERS)


def drop_reason(passage: Passage, criteria: Criteria) -> str | None:
    """Return the first of the row filters that drops the passage."""
    for reason, drops in ROW_FILTERS.items():
        if reason not in criteria.settings.keep and drops(passage, criteria):
            return reason
    return None


def usual_length_ratio(shards: Iterable[Path]) -> float:
    """Target characters for each source character: about 1 for fr-en, about 3 for zh-en."""
    rows = (row for shard in shards for row in read_columns(shard, "source_text", "target_text", "score"))
    ratios = (len(target) / len(source) for source, target, score in rows if not _is_under(score, 0.5))
    return statistics.median(list(islice(ratios, _RATIO_SAMPLE)) or [1.0])
