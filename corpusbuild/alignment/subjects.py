"""Names what a link points to in a way that both wikis share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.digests import short_hash
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

Hashes = NDArray[np.uint64]


class _TitleMap:
    """Between hashes, since a wiki has millions of titles. An unknown title stays itself."""

    def __init__(self, rows: Iterable[tuple[str, ...]]) -> None:
        table = _hashes(chain.from_iterable(rows)).reshape(-1, 2)
        self._keys, self._values = table[np.argsort(table[:, 0], kind="stable")].T.copy()

    def __call__(self, titles: Hashes) -> Hashes:
        if not len(self._keys):
            return titles
        places = np.searchsorted(self._keys, titles).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == titles, self._values[places], titles)


@dataclass(frozen=True)
class Subjects:
    """A subject is the target wiki's article. A title without a counterpart still meets an equal title."""

    _steps: Sequence[_TitleMap]

    def __call__(self, titles: Sequence[str]) -> list[str]:
        subjects = _hashes(titles)
        for step in self._steps:
            subjects = step(subjects)
        return [f"{subject:x}" for subject in subjects.tolist()]


def subjects_of(workdir: Workdir, direction: Direction) -> tuple[Subjects, Subjects]:
    """Return the namers of the source wiki's links and of the target wiki's."""
    ours, theirs = (
        _TitleMap(read_columns(workdir.shards(f"redirects/{code}"), "title", "target")) for code in direction
    )
    links = _TitleMap(read_columns(workdir.shards(f"links/{direction}"), "source_title", "target_title"))
    return Subjects([ours, links, theirs]), Subjects([theirs])


def _hashes(titles: Iterable[str]) -> Hashes:
    return np.fromiter(map(short_hash, titles), dtype=np.uint64)
