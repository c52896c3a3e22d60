"""Article pairs, laid out side by side for the page's script."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from corpusbuild.cleaning.corrections import Corrections
from corpusbuild.core.options import SPLITS
from corpusbuild.reporting.documents import Document
from corpusbuild.reporting.parts import Results, clipped
from corpusbuild.reporting.thresholds import Sweep
from corpusbuild.workspace.attribution import attributions
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Attribution, DroppedPassage, Passage, Sentence
from corpusbuild.workspace.tables import read_matching

Json = dict[str, Any]


@dataclass(frozen=True)
class Link:
    passage: Passage
    # What the page says of it, besides its sections.
    facts: Json


def article_pairs(
    results: Results, corpus: Corpus, documents: Sequence[Document], corrections: Corrections, sweeps: Sequence[Sweep]
) -> Iterator[Json]:
    is_aligned = results.is_aligned(corpus)
    candidates = _candidates(corpus, [document.document_id for document in documents])
    origins = attributions(corpus, documents) if is_aligned or not corpus.is_from_dumps else {}
    page_ids = [document.source_page_id for document in documents], [document.target_page_id for document in documents]
    source, target = (
        _sentences(corpus, code, ids if is_aligned else [])
        for code, ids in zip(corpus.direction, page_ids, strict=True)
    )
    for document in documents:
        links = []
        for index, (row, split) in enumerate(candidates[document.document_id]):
            quoted = corrections.quoted("", row.source_text, row.target_text)
            facts = {
                "quoted": quoted.model_dump(exclude={"title"}, exclude_none=True),
                "score": row.score,
                "equivalence": row.equivalence,
                "split": split,
                "reason": row.reason if isinstance(row, DroppedPassage) else None,
                "turns": {sweep.measure: sweep.turns.get((row.document_id, index), []) for sweep in sweeps},
            }
            links.append(Link(row, facts))
        origin = origins.get(document.document_id) or Attribution(document.document_id)
        yield {
            "titles": document.titles,
            "urls": [_web_address(url) for url in (origin.source_url, origin.target_url)],
            "revisions": [origin.source_revision_id, origin.target_revision_id],
            "original": links[0].passage.original_language if links else None,
            "lostFor": document.lost_for,
            "rows": list(laid_out(links, source[document.source_page_id], target[document.target_page_id])),
        }


def laid_out(links: Sequence[Link], source: Sequence[Sentence], target: Sequence[Sentence]) -> Iterator[Json]:
    """Yield the rows in the source's order. A stable sort by `targetPlace` gives the target's.

    A sentence without a link comes before the next linked one of its side.
    """
    loose = [
        _loose_runs(source, {index for link in links for index in link.passage.source_sentence_indices}),
        _loose_runs(target, {index for link in links for index in link.passage.target_sentence_indices}),
    ]
    previous = -1
    for link in links:
        row = link.passage
        starts = row.source_sentence_indices[0], row.target_sentence_indices[0]
        yield from _loose_rows(starts[1], *(runs.pop(start, []) for runs, start in zip(loose, starts, strict=True)))
        yield {
            "targetPlace": starts[1],
            "sections": [_section(row.source_section_path), _section(row.target_section_path)],
            "link": link.facts | {"jumpsBack": starts[1] < previous},
        }
        previous = starts[1]
    yield from _loose_rows(len(target), *([sentence for run in runs.values() for sentence in run] for runs in loose))


def _candidates(corpus: Corpus, document_ids: list[str]) -> dict[str, list[tuple[Passage, str | None]]]:
    """Return each document's passages before cleaning, in their order, with the splits of those that were kept."""
    by_document: dict[str, list[tuple[Passage, str | None]]] = defaultdict(list)
    for split in SPLITS:
        for row in read_matching(corpus.files(split), Passage, "document_id", document_ids):
            by_document[row.document_id].append((row, split))
    shards = corpus.workdir.shards(f"dropped/{corpus.direction}/passages")
    dropped = read_matching(shards, DroppedPassage, "document_id", document_ids)
    # Cleaning numbers the kept ones anew, and leaves the others their places.
    for row in sorted(dropped, key=attrgetter("passage_index")):
        by_document[row.document_id].insert(row.passage_index, (row, None))
    return by_document


def _loose_runs(sentences: Sequence[Sentence], linked: set[int]) -> dict[int, list[Sentence]]:
    """Return the runs of unaligned sentences, by the index that follows each."""
    groups = groupby(sentences, lambda sentence: sentence.sentence_index in linked)
    runs = (list(run) for is_linked, run in groups if not is_linked)
    return {run[-1].sentence_index + 1: run for run in runs}


def _loose_rows(target_place: int, *sides: list[Sentence]) -> Iterator[Json]:
    if any(sides):
        cells = [[[_section(sentence.section_path), clipped(sentence.text)] for sentence in side] for side in sides]
        yield {"targetPlace": target_place, "sides": cells}


def _section(path: list[str]) -> str:
    return clipped(" › ".join(path))


def _web_address(url: str | None) -> str | None:
    return url if re.match("https?://", url or "") else None


def _sentences(corpus: Corpus, language: str, page_ids: Sequence[int | None]) -> dict[int | None, list[Sentence]]:
    by_page: dict[int | None, list[Sentence]] = defaultdict(list)
    if page_ids:
        for sentence in read_matching(corpus.workdir.shards(f"sentences/{language}"), Sentence, "page_id", page_ids):
            by_page[sentence.page_id].append(sentence)
    return by_page
