"""Notices a file whose two languages are the other way round, or are not those that it names."""

from collections.abc import Sequence

from corpusbuild.languages.copies import WORD
from corpusbuild.languages.identification import is_in_another_language, likeliest_language
from corpusbuild.languages.words import stop_word_share
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import Passage

_PASSAGES, _CHARACTERS_OF_EACH = 200, 200
# Of the words: by how much a side must fit the other language better.
_MARGIN = 0.1
_FEWEST_WORDS = 5


def languages_read(passages: Sequence[Passage], direction: Direction) -> Direction:
    """Return each side's language: the one that `direction` names, unless the side is clearly prose in another."""
    sample = passages[:_PASSAGES]
    source = " ".join(row.source_text[:_CHARACTERS_OF_EACH] for row in sample)
    target = " ".join(row.target_text[:_CHARACTERS_OF_EACH] for row in sample)
    return Direction(_language_of(source, direction.source), _language_of(target, direction.target))


def _language_of(text: str, named: str) -> str:
    """The identifier has an opinion on any string, so that language's stop words must bear it out."""
    if len(set(WORD.findall(text))) < _FEWEST_WORDS or not is_in_another_language(text, named):
        return named
    other = likeliest_language(text)
    return other if stop_word_share(text, other) > stop_word_share(text, named) + _MARGIN else named
