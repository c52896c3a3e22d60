"""Whether a paragraph's translation seems to have left sentences out."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from math import sqrt

from corpusbuild.languages.sentences import splitter_for
from corpusbuild.languages.words import TOKEN
from corpusbuild.workspace.direction import Direction

SUSPECTED, REDONE = "suspected", "redone"
NOTES = {
    SUSPECTED: "paragraphs that seem to leave sentences out",
    REDONE: "paragraphs redone sentence by sentence",
}

# How far the length of a true translation strays, for each of its characters (Gale and Church 1993).
_VARIANCE = 6.8
# In standard deviations.
_DOUBTFUL, _TOO_SHORT = 1.0, 2.5
# Of the stems that only one sentence has. Chosen on TED's development talks.
_LEAST_FOUND = 0.25
_STEM_LETTERS = 5


class Check(Enum):
    TOO_SHORT = auto()
    # It is rather short, or has fewer sentences. Only the sentences' own translations tell whether one is lost.
    COMPARE = auto()


def omission_check(source: str, output: str, direction: Direction, length_ratio: float) -> Check | None:
    """`length_ratio` is target characters for each of the source. A repeated sentence makes up for no other."""
    given, written = (
        Counter(splitter_for(language).split(text)) for language, text in zip(direction, (source, output), strict=True)
    )
    if given.total() < 2:
        return None
    expected, length = (sum(len(sentence) + 1 for sentence in side) for side in (given, written))
    shortfall = (length_ratio * expected - length) / sqrt(_VARIANCE * length_ratio * expected)
    if shortfall > _TOO_SHORT:
        return Check.TOO_SHORT
    return Check.COMPARE if shortfall > _DOUBTFUL or len(written) < len(given) else None


def lacks_one_of(translations: Sequence[str], output: str) -> bool:
    """`translations` are of a paragraph's sentences, one by one. Each is sought by the words that no other has."""
    sentences = list(map(_stems, translations))
    written = _stems(output)
    spread = Counter(stem for stems in sentences for stem in stems)
    telling = ({stem for stem in stems if spread[stem] == 1} for stems in sentences)
    return any(len(stems & written) < _LEAST_FOUND * len(stems) for stems in telling)


def _stems(text: str) -> set[str]:
    return {token[:_STEM_LETTERS] for token in TOKEN.findall(text.lower()) if token.isalnum()}
