"""Finds a language's personal pronouns in a text."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from corpusbuild.languages.profile import Profile

NEUTRAL = "neutral"


def any_of(patterns: Iterable[str], frame: str = "{}") -> re.Pattern[str]:
    """Match any of the words, in any letter case."""
    return re.compile(frame.format("|".join(patterns) or "(?!)"), re.IGNORECASE)


def pronoun_patterns(profile: Profile) -> dict[str, re.Pattern[str]]:
    """Return a pattern for each gender, and for `NEUTRAL`."""
    rules, whole_word = profile.gender, r"\b(?:{})\b" if profile.spaces_between_words else "{}"
    kinds = rules.pronouns | {NEUTRAL: rules.neutral_pronouns}
    return {kind: any_of(words, whole_word) for kind, words in kinds.items()}


def lent_pronouns(passages: Sequence[str], profile: Profile) -> list[tuple[int, int] | None]:
    """Choose a gendered pronoun from the paragraph for each passage that has none.

    It is the last one before the passage, or else the first after it, of the gender that the paragraph has most often.
    Return the number of the pronoun's own passage, and where it ends there.
    """
    by_gender = [
        [(number, found.end()) for number, text in enumerate(passages) for found in pattern.finditer(text)]
        for gender, pattern in pronoun_patterns(profile).items()
        if gender != NEUTRAL
    ]
    most = max(map(len, by_gender), default=0)
    offered = sorted(pronoun for own in by_gender if len(own) == most for pronoun in own)
    with_own = {number for own in by_gender for number, _ in own}
    return [
        offered[max(bisect_left(offered, (number, 0)) - 1, 0)] if offered and number not in with_own else None
        for number in range(len(passages))
    ]
