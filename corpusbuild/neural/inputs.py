"""What an encoder-decoder is given. Free of torch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = Sequence[int] | NDArray[np.integer]


# What a system gives its network besides the source, by name.
Extras = Mapping[str, Ids]


class Example(NamedTuple):
    source: Ids
    target: Ids = ()
    extras: Extras = {}  # noqa: RUF012

    @property
    def is_context(self) -> Ids:
        """Return for each target token whether it is only read, and has no loss."""
        return self.extras.get("is_context", np.zeros(len(self.target), np.int32))

    @property
    def scored_tokens(self) -> int:
        return len(self.target) - int(np.sum(self.extras.get("is_context", 0)))

    @property
    def forced(self) -> Ids:
        """Return the context that its target starts with, which a search takes as written."""
        return self.target[: len(self.target) - self.scored_tokens]

    def passages(self) -> list["Example"]:
        """Return the parts of a paragraph that each count their positions anew. Most examples are one."""
        if "source_lengths" not in self.extras:
            return [self]
        sides = (
            np.split(np.asarray(ids, np.int64), np.cumsum(self.extras[name])[:-1])
            for ids, name in ((self.source, "source_lengths"), (self.target, "target_lengths"))
        )
        return list(map(Example, *sides))

    @property
    def longest(self) -> int:
        """Return the tokens of the longest side of a passage."""
        return max(max(len(passage.source), len(passage.target)) for passage in self.passages())


class TextExample(NamedTuple):
    source: str
    target: str
    extras: Extras = {}  # noqa: RUF012
