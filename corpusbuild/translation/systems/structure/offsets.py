"""From places in a text to places among its tokens."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from typing import Any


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
