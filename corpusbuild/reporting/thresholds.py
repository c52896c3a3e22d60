"""What `clean` would keep at each position of the slider."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from corpusbuild.cleaning.corrections import Corrections
from corpusbuild.cleaning.preview import MEASURES, Preview
from corpusbuild.core.options import SPLITS
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns

# Every position cleans the whole corpus again, so a larger one has fewer: up to so many passages, so many steps.
_STEPS = {50_000: 100, 250_000: 20}
_FEWEST_STEPS = 10

# A document's id, and the index of a passage among its candidates.
Place = tuple[str, int]


@dataclass(frozen=True)
class Sweep:
    measure: str
    # At evenly spaced thresholds from 0 to 1.
    counts: list[int]
    # For the passages that the page shows: the positions at which each comes or goes. It starts as gone.
    turns: dict[Place, list[int]]


def sweeps(corpus: Corpus, corrections: Corrections, shown: Collection[str]) -> Iterator[Sweep]:
    """`shown` are ids of documents."""
    preview = Preview(corpus, corrections)
    measures = list(filter(preview.can_vary, MEASURES))
    # A preview that does not reproduce the present corpus would mislead.
    if not measures or preview.kept(present := preview.passing()).sum() != sum(map(corpus.size, SPLITS)):
        return
    places = read_columns([shard.path for shard in preview.shards], "document_id", "passage_index")
    watched = {place: row for row, place in enumerate(places) if place[0] in shown}
    steps = next((steps for most, steps in _STEPS.items() if len(present) <= most), _FEWEST_STEPS)
    for measure in measures:
        counts, states, previous = [], [np.zeros(len(watched), dtype=bool)], None
        for step in range(steps + 1):
            passing = preview.passing(**{measure: step / steps})
            if previous is None or not np.array_equal(passing, previous):
                kept, previous = preview.kept(passing), passing
            counts.append(int(kept.sum()))
            states.append(kept[list(watched.values())])
        turns = (np.flatnonzero(changes).tolist() for changes in np.diff(states, axis=0).T)
        yield Sweep(measure, counts, dict(zip(watched, turns, strict=True)))
