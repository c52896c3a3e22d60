"""The filters, by the reason that they give. A passage gets the first that applies."""

import math
import re
import statistics
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corpusbuild.cleaning.repeats import Mask, Survivors, duplicates, leaks, near_duplicates
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.errors import UsageError
from corpusbuild.languages.copies import WORD, is_copy
from corpusbuild.languages.identification import is_in_another_language
from corpusbuild.languages.numbers import numbers_conflict
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import read_columns

LOW_SCORE, NOT_EQUIVALENT, WRONG_LANGUAGE = "low score", "not equivalent", "wrong language"
LEAK = "one side is held out"
# These two come from no filter.
REJECTED, NOTHING_ALIGNED = "rejected", "nothing aligned"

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


@dataclass(frozen=True)
class RowFilter:
    """Looks at one passage."""

    meaning: str
    drops: Callable[[Passage, Criteria], bool]


@dataclass(frozen=True)
class CorpusFilter:
    """Looks at all the passages that the filters before it have left."""

    meaning: str
    drops: Callable[[Survivors], Mask]


def _is_under(value: float | None, threshold: float) -> bool:
    return value is not None and value < threshold


def _is_too_long(passage: Passage, criteria: Criteria) -> bool:
    most = criteria.settings.max_words
    # No text has more words than characters, which are quicker to count.
    return any(len(text) > most and word_count(text) > most for text in (passage.source_text, passage.target_text))


def _is_lopsided(passage: Passage, criteria: Criteria) -> bool:
    ratio = (len(passage.target_text) / criteria.usual_ratio + _SLACK) / (len(passage.source_text) + _SLACK)
    return abs(math.log(ratio)) > math.log(criteria.settings.max_ratio)


def _has_conflict(passage: Passage, criteria: Criteria) -> bool:
    return not criteria.settings.keep_conflicts and numbers_conflict(passage.source_text, passage.target_text)


def _is_in_wrong_language(passage: Passage, criteria: Criteria) -> bool:
    return any(map(is_in_another_language, (passage.source_text, passage.target_text), criteria.direction))


FILTERS: dict[str, RowFilter | CorpusFilter] = {
    "little of the article aligned": RowFilter(
        "The article pair's aligned share is under --min-share.",
        lambda row, criteria: row.document_id in criteria.little_aligned,
    ),
    LOW_SCORE: RowFilter(
        "Its score is under --min-score.", lambda row, criteria: _is_under(row.score, criteria.settings.min_score)
    ),
    "gap in a sentence": RowFilter(
        "A template could not be rendered, so words are missing.",
        lambda row, criteria: row.has_gap and not criteria.settings.keep_gaps,
    ),
    # A title in a list of works matches the sentence about that work, and is no translation of it.
    "list item against prose": RowFilter(
        "Only one side is a list item.", lambda row, _: row.source_is_list_item != row.target_is_list_item
    ),
    "too long": RowFilter("A side is longer than --max-words.", _is_too_long),
    "length ratio": RowFilter("The sides' lengths differ by more than --max-ratio allows.", _is_lopsided),
    "no words": RowFilter(
        "A side has no letters.", lambda row, _: not (WORD.search(row.source_text) and WORD.search(row.target_text))
    ),
    "untranslated copy": RowFilter(
        "The sides are mostly the same words.", lambda row, _: is_copy(row.source_text, row.target_text)
    ),
    "conflicting numbers": RowFilter("Each side has a number that the other lacks.", _has_conflict),
    WRONG_LANGUAGE: RowFilter("A side is in another language.", _is_in_wrong_language),
    # The preview of a threshold relies on this being the last to look at one passage.
    NOT_EQUIVALENT: RowFilter(
        "Its equivalence is under --min-equivalence.",
        lambda row, criteria: _is_under(row.equivalence, criteria.settings.min_equivalence),
    ),
    "duplicate": CorpusFilter("The same texts came earlier in the corpus.", duplicates),
    "near duplicate": CorpusFilter("Nearly the same texts came earlier in the corpus.", near_duplicates),
    LEAK: CorpusFilter("A side is also in validation or test, so it stays out of train.", leaks),
}

MEANINGS = {reason: check.meaning for reason, check in FILTERS.items()} | {
    REJECTED: "A correction rejects it.",
    NOTHING_ALIGNED: "The aligner linked no sentences of the two articles.",
}


def drop_reason(passage: Passage, criteria: Criteria) -> str | None:
    """Of the filters that look at one passage."""
    for reason, check in FILTERS.items():
        if isinstance(check, RowFilter) and reason not in criteria.settings.keep and check.drops(passage, criteria):
            return reason
    return None


def reasons_named(names: str | Iterable[str]) -> tuple[str, ...]:
    """For --keep, in the table's order. `all` and `none` are names too."""
    wanted = {re.sub(r"[\s_-]+", " ", name.strip().lower()) for name in ([names] if isinstance(names, str) else names)}
    if unknown := wanted - {*FILTERS, "all", "none"}:
        choices = ", ".join(reason.replace(" ", "-") for reason in FILTERS)
        raise UsageError(f"No filter is called '{min(unknown)}'. --keep takes all, none, or: {choices}.")
    return tuple(reason for reason in FILTERS if wanted & {reason, "all"})


def usual_length_ratio(shards: Iterable[Path]) -> float:
    """Target characters for each source character: about 1 for fr-en, about 3 for zh-en."""
    rows = (row for shard in shards for row in read_columns(shard, "source_text", "target_text", "score"))
    ratios = (len(target) / len(source) for source, target, score in rows if not _is_under(score, 0.5))
    return statistics.median(list(islice(ratios, _RATIO_SAMPLE)) or [1.0])
