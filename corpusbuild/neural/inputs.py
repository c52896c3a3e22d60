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


class TextExample(NamedTuple):
    source: str
    target: str
    extras: Extras = {}  # noqa: RUF012
