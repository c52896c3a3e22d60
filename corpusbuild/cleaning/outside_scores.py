"""Reads the file of --scores, in which another tool has scored the passages."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pyarrow.parquet as pq

from corpusbuild.cleaning.candidates import Candidates
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, require_file
from corpusbuild.languages.copies import fingerprint
from corpusbuild.runtime.job import Job
from corpusbuild.workspace.tables import read_columns


def with_outside_scores(job: Job, shards: Sequence[Candidates], path: Path, least: float) -> list[Candidates]:
    """Tell each shard which of its passages score under `least`. One that the file does not score passes."""
    has_texts = any(len(cells) > 1 for cells, _ in _scored_lines(require_file(path)))
    scores = _by_texts(shards, path) if has_texts else _by_position(shards, path)
    judged = []
    scored = unscored = 0
    for shard, shard_scores in zip(shards, scores, strict=True):
        places = zip(read_columns(shard.path, "document_id", "passage_index"), shard_scores, strict=True)
        poor = frozenset(place for place, score in places if score is not None and score < least)
        judged.append(replace(shard, poorly_scored=poor))
        unscored += shard_scores.count(None)
        scored += len(shard_scores) - shard_scores.count(None)
    if not scored:
        raise CorpusbuildError(
            f"{path} scores no passage of this corpus. Each line must have the two texts side by side, between tabs."
        )
    job.tally.noted["passages without an outside score"] = unscored
    return judged


def _scored_lines(path: Path) -> Iterator[tuple[list[str], float]]:
    """Yield each line's score, which is its last cell, with the cells before it. The first line may be a header."""
    lines = ((number, line) for number, line in enumerate(read_lines(path), start=1) if line.strip())
    for index, (number, line) in enumerate(lines):
        *cells, last = line.strip().split("\t")
        try:
            score = float(last.strip('" ').replace(",", "."))
        except ValueError:
            if not index:
                continue
            score = math.nan
        if math.isnan(score):
            raise CorpusbuildError(f"{path}, line {number:,}, must end in a score, after a tab; not in {last[-30:]!r}.")
        yield cells, score


def _by_texts(shards: Sequence[Candidates], path: Path) -> Iterator[list[float | None]]:
    """Tools differ in the columns that they put around the texts, so any two neighbours may be those."""
    scores = {
        frozenset(texts): score for cells, score in _scored_lines(path) for texts in pairwise(map(fingerprint, cells))
    }

    def score_of(shard: Candidates, texts: tuple[str, str]) -> float | None:
        # The tool may have read the imported file, or an export of the cleaned corpus.
        keys = (frozenset(map(fingerprint, version)) for version in (texts, shard.repaired(texts)))
        return next((scores[key] for key in keys if key in scores), None)

    for shard in shards:
        yield [score_of(shard, texts) for texts in read_columns(shard.path, "source_text", "target_text")]


def _by_position(shards: Sequence[Candidates], path: Path) -> Iterator[list[float | None]]:
    scores: list[float | None] = [score for _, score in _scored_lines(path)]
    if not scores:
        raise CorpusbuildError(f"{path} has no scores. Check that it is the right file.")
    sizes = [pq.read_metadata(shard.path).num_rows for shard in shards]
    training = [shard for shard, size in zip(shards, sizes, strict=True) if shard.split == "train" and size]
    # Several files lie in no order that the user knows.
    is_one_file = len({shard.path.stem.rpartition("-")[0] for shard in training}) == 1
    expected = sum(size for shard, size in zip(shards, sizes, strict=True) if shard.split == "train")
    if not is_one_file or len(scores) != expected:
        raise CorpusbuildError(
            f"{path} has {len(scores):,} scores without their texts. That fits only a training split of as many rows, "
            "imported from one file. Have the tool write the two texts before each score."
        )
    start = 0
    for shard, size in zip(shards, sizes, strict=True):
        if shard.split == "train":
            yield scores[start : start + size]
            start += size
        else:
            yield [None] * size
