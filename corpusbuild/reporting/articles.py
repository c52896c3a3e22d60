"""A sample of article pairs, laid out side by side for the page's script."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from corpusbuild.core.options import SPLITS
from corpusbuild.reporting.distributions import scores_of
from corpusbuild.reporting.parts import Results, clipped, sampled
from corpusbuild.workspace.attribution import attributions
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Attribution, DroppedPassage, Passage, Sentence
from corpusbuild.workspace.tables import read_columns, read_matching

Json = dict[str, Any]

_MOST_PAIRS, _MOST_ROWS = 400, 600
_STEPS = 100


def article_pairs(results: Results, corpus: Corpus, budget: int) -> Json:
    """`budget` is in bytes."""
    workdir, is_aligned = results.workdir, results.is_aligned(corpus)
    shards = results.link_shards(corpus)
    total = sum(1 for _ in _document_ids(shards))
    chosen = sampled(_document_ids(shards), _MOST_PAIRS, str)
    links = defaultdict(list)
    kept: dict[tuple[str, int], str] = {}
    for row in read_matching(shards, Passage, "document_id", chosen):
        links[row.document_id].append(row)
    for split in SPLITS:
        kept |= {_place(row): split for row in read_matching(corpus.files(split), Passage, "document_id", chosen)}
    dropped = workdir.shards(f"dropped/{corpus.direction}/passages")
    reasons = {_place(row): row.reason for row in read_matching(dropped, DroppedPassage, "document_id", chosen)}
    firsts = [links[document][0] for document in chosen]
    origins = attributions(corpus, firsts) if is_aligned or not corpus.is_from_dumps else {}
    page_ids = [[row.source_page_id for row in firsts], [row.target_page_id for row in firsts]]
    sides = [
        _sentences(workdir.shards(f"sentences/{code}"), ids if is_aligned else [])
        for code, ids in zip(corpus.direction, page_ids, strict=True)
    ]
    pairs = []
    for first in firsts:
        source, target = sides[0][first.source_page_id], sides[1][first.target_page_id]
        rows = list(laid_out(links[first.document_id], source, target, kept, reasons))
        pair = _heading(first, origins.get(first.document_id), rows)
        if (size := len(json.dumps(pair, ensure_ascii=False).encode())) <= budget:
            pairs.append(pair)
            budget -= size
    scores = np.sort(scores_of(results, corpus))
    return {
        "languages": list(corpus.direction),
        "total": total,
        "threshold": corpus.manifest.settings.get("min_score", 0),
        "scored": len(scores),
        "atLeast": (len(scores) - scores.searchsorted(np.arange(_STEPS + 1) / _STEPS)).tolist(),
        "pairs": sorted(pairs, key=lambda pair: pair["titles"]),
    }


def laid_out(
    links: Sequence[Passage],
    source: Sequence[Sentence],
    target: Sequence[Sentence],
    kept: dict[Any, str],
    reasons: dict[Any, str],
) -> Iterator[Json]:
    """In the source's order. A sentence without a link comes before the next linked one of its side."""
    loose = [
        _loose_runs(source, {index for link in links for index in link.source_sentence_indices}),
        _loose_runs(target, {index for link in links for index in link.target_sentence_indices}),
    ]
    previous = -1
    for link in links:
        starts = link.source_sentence_indices[0], link.target_sentence_indices[0]
        yield from _loose_rows(*(runs.pop(start, []) for runs, start in zip(loose, starts, strict=True)))
        yield {
            "sides": [
                [_cell(link.source_section_path, link.source_text)],
                [_cell(link.target_section_path, link.target_text)],
            ],
            "link": {
                "score": link.score,
                "equivalence": link.equivalence,
                "split": kept.get(_place(link)),
                "reason": reasons.get(_place(link)),
                "jumpsBack": starts[1] < previous,
            },
        }
        previous = starts[1]
    yield from _loose_rows(*([sentence for run in runs.values() for sentence in run] for runs in loose))


def _loose_runs(sentences: Sequence[Sentence], linked: set[int]) -> dict[int, list[Sentence]]:
    """By the index that follows each."""
    groups = groupby(sentences, lambda sentence: sentence.sentence_index in linked)
    runs = (list(run) for is_linked, run in groups if not is_linked)
    return {run[-1].sentence_index + 1: run for run in runs}


def _loose_rows(*sides: list[Sentence]) -> Iterator[Json]:
    if any(sides):
        yield {"sides": [[_cell(sentence.section_path, sentence.text) for sentence in side] for side in sides]}


def _cell(section_path: list[str], text: str) -> list[str]:
    return [clipped(" › ".join(section_path)), clipped(text)]


def _place(row: Passage) -> tuple[str, int]:
    """Cleaning numbers the passages anew, but not their sentences."""
    return row.document_id, row.source_sentence_indices[0]


def _heading(first: Passage, origin: Attribution | None, rows: list[Json]) -> Json:
    origin = origin or Attribution(first.document_id)
    titles = [first.source_title or "", first.target_title or ""]
    return {
        "titles": list(map(clipped, titles if any(titles) else [first.document_id, ""])),
        "urls": [url if re.match("https?://", url or "") else None for url in (origin.source_url, origin.target_url)],
        "revisions": [origin.source_revision_id, origin.target_revision_id],
        "original": first.original_language,
        "rows": rows[:_MOST_ROWS],
        "leftOut": len(rows[_MOST_ROWS:]),
    }


def _document_ids(shards: list[Path]) -> Iterator[str]:
    return (document_id for (document_id,), _ in groupby(read_columns(shards, "document_id")))


def _sentences(shards: list[Path], page_ids: Sequence[int | None]) -> dict[int | None, list[Sentence]]:
    by_page: dict[int | None, list[Sentence]] = defaultdict(list)
    for sentence in read_matching(shards, Sentence, "page_id", page_ids) if page_ids else ():
        by_page[sentence.page_id].append(sentence)
    return by_page
