"""Finds a language's personal pronouns in a text."""

import re
from collections.abc import Iterable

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
