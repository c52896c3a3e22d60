"""The reasons for which cleaning drops a passage. Each but the last two is a filter that --keep can switch off."""

import re
from collections.abc import Iterable

from corpusbuild.core.errors import UsageError

LOW_SCORE = "low score"
WRONG_LANGUAGE = "wrong language"
NOT_EQUIVALENT = "not equivalent"
LEAK = "one side is held out"
REJECTED = "rejected"
NOTHING_ALIGNED = "nothing aligned"

FILTER_MEANINGS = {
    "little of the article aligned": "The article pair's aligned share is under --min-share.",
    "low outside score": "Its score in the file of --scores is under --min.",
    LOW_SCORE: "Its score is under --min-score.",
    "gap in a sentence": "A template could not be rendered, so words are missing.",
    "list item against prose": "Only one side is a list item.",
    "too long": "A side is longer than --max-words.",
    "length ratio": "The sides' lengths differ by more than --max-ratio allows.",
    "no words": "A side has no letters.",
    "untranslated copy": "The sides are mostly the same words.",
    "conflicting numbers": "Each side has a number that the other lacks.",
    WRONG_LANGUAGE: "A side is in another language.",
    NOT_EQUIVALENT: "Its equivalence is under --min-equivalence.",
    "duplicate": "The same texts came earlier in the corpus.",
    "near duplicate": "Nearly the same texts came earlier in the corpus.",
    LEAK: "A side is also in validation or test, so it stays out of train.",
}
MEANINGS = FILTER_MEANINGS | {
    REJECTED: "A correction rejects it.",
    NOTHING_ALIGNED: "The aligner linked no sentences of the two articles.",
}


def reasons_named(names: str | Iterable[str]) -> tuple[str, ...]:
    """Return the filters that --keep names, in the table's order. `all` and `none` are names too."""
    wanted = {re.sub(r"[\s_-]+", " ", name.strip().lower()) for name in ([names] if isinstance(names, str) else names)}
    if unknown := wanted - {*FILTER_MEANINGS, "all", "none"}:
        choices = ", ".join(reason.replace(" ", "-") for reason in FILTER_MEANINGS)
        raise UsageError(f"No filter is called '{min(unknown)}'. --keep takes all, none, or: {choices}.")
    return tuple(reason for reason in FILTER_MEANINGS if wanted & {reason, "all"})
