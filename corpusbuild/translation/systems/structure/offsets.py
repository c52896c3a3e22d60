"""From places in a text to places among its tokens."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby, takewhile
from typing import Any


class TokenLayout:
    """The tokens of a paragraph whose parts are encoded apart, each within its own frame of prefix and end mark."""

    def __init__(self, tokenizer: Any, paragraph: str, parts: Sequence[tuple[str, str]]) -> None:
        """A part is its text, and the model's whole input, which ends with that text."""
        self._tokenizer, self._parts = tokenizer, parts
        self._starts, end = [], 0
        for text, _ in parts:
            self._starts.append(paragraph.index(text, end))
            end = self._starts[-1] + len(text)
        lengths = (len(tokenizer(given, verbose=False)["input_ids"]) for _, given in parts)
        *self._offsets, self.size = accumulate(lengths, initial=0)
        # The tokens of each part's own text.
        self.ranges = [range(*self._within(number, [0, len(text)])) for number, (text, _) in enumerate(parts)]

    def tokens_at(self, places: Sequence[int]) -> list[int]:
        """Turn places in the paragraph's text into places among the tokens. A part starts with its frame."""
        found = dict(zip(self._starts, self._offsets, strict=True))
        for number, group in groupby(sorted({*places} - {*found}), lambda at: bisect_left(self._starts, at) - 1):
            inner = list(group)
            found |= zip(inner, self._within(number, [at - self._starts[number] for at in inner]), strict=True)
        return [found[at] for at in places]

    def last_token(self, number: int, end: int) -> int:
        """Return the place among the tokens of the one that ends at `end` in a part's text."""
        return self._within(number, [end])[0] - 1

    def _within(self, number: int, places: Sequence[int]) -> list[int]:
        text, given = self._parts[number]
        counts = tokens_before(self._tokenizer, given, [len(given) - len(text) + at for at in places])
        return [self._offsets[number] + count for count in counts]


def tokens_before(tokenizer: Any, text: str, places: Sequence[int]) -> list[int]:
    """Count the tokens that start before each place, a language code in front included.

    A token starts at its first character that is no space. So one that straddles a place counts as before it.
    """
    if not tokenizer.is_fast:
        return by_prefixes(tokenizer, text, places)
    encoded = tokenizer(text, return_offsets_mapping=True, verbose=False)
    offsets = [
        start for (start, _), part in zip(encoded["offset_mapping"], encoded.sequence_ids(), strict=True) if part == 0
    ]
    starts = [len(text) - len(text[start:].lstrip()) for start in offsets]
    return [_leading(tokenizer) + bisect_left(starts, place) for place in places]


def by_prefixes(tokenizer: Any, text: str, places: Sequence[int]) -> list[int]:
    """Marian's and M2M100's tokenizers give no offsets."""
    whole = tokenizer.tokenize(text)
    leading = _leading(tokenizer)
    counts = []
    for place in places:
        before = tokenizer.tokenize(text[:place].rstrip())
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(whole, before, strict=False)))
        # A word that is cut short falls into other pieces: take those that begin within its length.
        rest = sum(map(len, before[same:]))
        while rest > 0 and same < len(whole):
            rest = rest - len(whole[same])
            same = same + 1
        counts.append(leading + same)
    return counts


def _leading(tokenizer: Any) -> int:
    """Special tokens in front of the text."""
    return tokenizer("")["input_ids"].index(tokenizer.eos_token_id)
