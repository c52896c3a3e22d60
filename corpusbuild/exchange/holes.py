"""Carries the holes of imported documents into their sentence indices, from which every later stage reads them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from corpusbuild.exchange.source import EMPTY_SIDE, Row
from corpusbuild.workspace.direction import SIDES
from corpusbuild.workspace.holes import following
from corpusbuild.workspace.manifest import Tally


def with_holes_numbered(rows: Iterator[Row], tally: Tally) -> Iterator[Row]:
    """There is a hole where the file says that a row does not follow, and where `rows` has just dropped one."""
    previous = None
    shifts = dict.fromkeys(SIDES, 0)
    dropped = 0
    for row in rows:
        passage = row.passage
        is_after_drop = tally.dropped[EMPTY_SIDE] > dropped
        dropped = tally.dropped[EMPTY_SIDE]
        for side in SIDES:
            name = f"{side}_sentence_indices"
            indices = getattr(passage, name)
            is_after_hole = is_after_drop or getattr(passage, f"{side}_follows") is False
            if not passage.passage_index:
                shifts[side] = 0
            elif is_after_hole and indices[0] + shifts[side] == getattr(previous, name)[-1] + 1:
                shifts[side] += 1
            if shifts[side]:
                shifted: dict[str, Any] = {name: [index + shifts[side] for index in indices]}
                passage = replace(passage, **shifted)
        previous = following(passage, previous)
        yield row._replace(passage=previous)
