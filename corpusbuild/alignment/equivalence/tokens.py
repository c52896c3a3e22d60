"""Whether each token of a bead has a counterpart, and whether one would be noticed if it had."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.evidence.numbering import Spellings
from corpusbuild.alignment.evidence.words import Explained
from corpusbuild.alignment.runs import Features, Floats, Ints, compiled

# The bits that tell the letters from a to z apart.
_LETTER_BITS = 5

# Where each line's tokens begin, where each token's letters begin, their number, and the letters.
_Sounds = tuple[Ints, Ints, Ints, NDArray[np.uint8]]


@dataclass(frozen=True)
class Tokens:
    """The tokens of one side of many beads, in the text's order."""

    beads: Ints
    features: Features
    # One for a word that is neither a number nor written with a capital.
    is_common: Floats


def tokens_of(explained: Sequence[Explained]) -> list[Tokens]:
    """Return the tokens of both sides with their features. The sides have a line for each bead."""
    spellings = [side.text.spellings() for side in explained]
    ours, theirs = (
        (side.text.starts, own.sounds.first, own.sounds.count, own.letters)
        for side, own in zip(explained, spellings, strict=True)
    )
    return list(map(_side, explained, spellings, (_shared_trigrams(ours, theirs), _shared_trigrams(theirs, ours))))


@compiled
def _shared_trigrams(ours: _Sounds, theirs: _Sounds) -> Floats:
    """Count each token's trigrams that the other side's line has too.

    Trigrams find the cognates that differ in their first letters, and the parts of compounds.
    """
    shared = np.zeros(len(ours[1]))
    seen_in = np.full(1 << 3 * _LETTER_BITS, -1, dtype=np.int32)
    for line in range(len(ours[0]) - 1):
        for is_ours, (starts, firsts, counts, letters) in enumerate((theirs, ours)):
            for token in range(starts[line], starts[line + 1]):
                for at in range(firsts[token], firsts[token] + counts[token] - 2):
                    trigram = 0
                    for offset in range(3):
                        trigram = trigram << _LETTER_BITS | letters[at + offset] % (1 << _LETTER_BITS)
                    if is_ours:
                        shared[token] += seen_in[trigram] == line
                    else:
                        seen_in[trigram] = line
    return shared


def _side(explained: Explained, spellings: Spellings, shared: Floats) -> Tokens:
    text = explained.text
    is_number, is_word, is_made_up, is_glossed = np.array(text.traits(), dtype=float)
    has_capital, trigram_count = spellings.has_capital, (spellings.sounds.count - 2).clip(min=0)
    words_before = np.concatenate([[0], np.cumsum(spellings.sounds.count > 0)])
    # The first word has a capital anyway.
    is_name = has_capital & (words_before[:-1] > words_before[text.starts[text.line_of]])
    alike = shared / (trigram_count + 1)
    covered = explained.lift.clip(0, 1)
    uncovered = (1 - covered) * (1 - alike)
    content = (-np.log(explained.chance) - 4).clip(0, 3) / 3
    traits = {
        "token": np.ones(len(covered)),
        "number": is_number,
        "name": is_name,
        "mark": 1 - is_word - is_made_up,
        "content word": content,
        "word of the glossary": is_glossed * (1 - explained.known),
        "learned token": explained.known,
        "learned content word": explained.known * content,
        "token that other beads cover": explained.elsewhere,
    }
    features = {
        "lift": explained.lift.clip(0, 3) / 3,
        "spelled alike": (shared - 1).clip(0, 4) / 4 * alike * (1 - covered),
        **{f"covered {name}": covered * values for name, values in traits.items()},
        **{f"uncovered {name}": uncovered * values for name, values in traits.items()},
    }
    # Links and guessed spellings can cover a token of the text, but most have no counterpart of their own.
    is_written = is_made_up == 0
    written = {name: values[is_written] for name, values in features.items()}
    return Tokens(text.line_of[is_written], written, (is_word * (1 - is_number) * (1 - has_capital))[is_written])
