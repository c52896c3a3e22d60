"""Whether a paragraph's translation seems to have left sentences out."""

from collections import Counter
from math import sqrt

from corpusbuild.languages.sentences import splitter_for
from corpusbuild.workspace.direction import Direction

SUSPECTED, REDONE = "suspected", "redone"
NOTES = {
    SUSPECTED: "paragraphs that seem to leave sentences out",
    REDONE: "paragraphs redone sentence by sentence",
}
REMEDY = "{} translates them again, sentence by sentence."

# How far the length of a true translation strays, for each of its characters (Gale and Church 1993).
_VARIANCE = 6.8
# In standard deviations: with fewer sentences than the source, and with any number.
_DOUBTFUL, _TOO_SHORT = 1.0, 2.5


def seems_incomplete(source: str, output: str, direction: Direction, length_ratio: float) -> bool:
    """`length_ratio` is target characters for each of the source. A repeated sentence makes up for no other."""
    given, written = (
        Counter(splitter_for(language).split(text)) for language, text in zip(direction, (source, output), strict=True)
    )
    if given.total() < 2:
        return False
    expected, length = (sum(len(sentence) + 1 for sentence in side) for side in (given, written))
    shortfall = (length_ratio * expected - length) / sqrt(_VARIANCE * length_ratio * expected)
    return shortfall > (_DOUBTFUL if len(written) < len(given) else _TOO_SHORT)
