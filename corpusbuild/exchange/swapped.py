"""Notices a file whose two languages are the other way round, or are not those that it names."""

from collections.abc import Sequence

from corpusbuild.languages.identification import is_in_another_language
from corpusbuild.languages.words import stop_word_share
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.tables import chunks

_PASSAGES = 200
# Of the words: by how much a side must fit the other language better.
_MARGIN = 0.1
# Enough for the identifier to be sure, even of a list of words.
_JUDGED_TOGETHER, _FEWEST_CHARACTERS = 20, 100


def seems_swapped(passages: Sequence[Passage], direction: Direction) -> bool:
    sample = passages[:_PASSAGES]
    source, target = " ".join(row.source_text for row in sample), " ".join(row.target_text for row in sample)
    return all(
        stop_word_share(text, other) > stop_word_share(text, language) + _MARGIN
        for text, (language, other) in ((source, direction), (target, direction.reversed))
    )


def seems_foreign(passages: Sequence[Passage], direction: Direction) -> bool:
    for language, side in zip(direction, ("source_text", "target_text"), strict=True):
        groups = chunks((getattr(row, side)[:200] for row in passages[:_PASSAGES]), _JUDGED_TOGETHER)
        texts = [text for text in map(" ".join, groups) if len(text) >= _FEWEST_CHARACTERS]
        if 2 * sum(is_in_another_language(text, language) for text in texts) > len(texts):
            return True
    return False
