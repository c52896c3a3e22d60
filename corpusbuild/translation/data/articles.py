"""Reads a split as its articles stand: the translations as pairs, and all other text as their context."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise
from operator import itemgetter

from corpusbuild.core.options import Level, Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.store import read_paragraphs
from corpusbuild.translation.data.segments import Pair, innermost
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Paragraph, Passage
from corpusbuild.workspace.whole_documents import DocumentRow, whole_documents


def article_pairs(corpus: Corpus, split: Split, level: Level) -> Iterator[Pair]:
    """Yield each document's units that hold a translation, in the source's order."""
    for document in whole_documents(corpus, split, corpus.documents(split)):
        for number, stretch in enumerate(document.stretches()):
            for _, rows in groupby(stretch, key=lambda row: row.section_index if level == "section" else None):
                yield from _unit_pairs(list(rows), level, number)


def _unit_pairs(rows: list[DocumentRow], level: Level, stretch: int) -> Iterator[Pair]:
    if not (passage := next((row.translation for row in rows if row.translation), None)):
        return
    first = Pair.of_passage(passage, level, stretch)
    for row in rows:
        if row.translation:
            yield Pair.of_passage(row.translation, level, stretch)
        else:
            pair = first.context(Prose(row.source_text), row.target_text)
            yield pair._replace(segment=pair.segment._replace(heading=innermost(row.section_path)))


def paragraph_pairs(corpus: Corpus, split: Split, level: Level, with_trees: bool) -> Iterator[list[Pair]]:
    """Yield each paragraph as the pairs of its passages. One that holds a leaked passage is cut there."""
    passages = replace(corpus, left_out=frozenset()).passages(split)
    left_out = corpus.left_out if split == "train" else frozenset()
    stretch = 0
    for row, source in read_paragraphs(corpus, split, with_trees):
        stretch += not row.follows
        parts = _parts(row, list(islice(passages, len(row.passage_indices))))
        for is_leaked, run in groupby(parts, key=lambda part: _place_of(part[2]) in left_out):
            if is_leaked:
                stretch += 1
            else:
                yield from _paragraph_of(list(run), source, level, stretch)


# A range of a paragraph's source, and its passage or else the counterpart of that context.
_Part = tuple[int, int, Passage | str]


def _parts(row: Paragraph, passages: list[Passage]) -> list[_Part]:
    placed: list[tuple[int, Passage | str]] = [
        *zip(row.source_starts, passages, strict=True),
        *zip(row.context_starts or (), row.context_targets or (), strict=True),
    ]
    placed.sort(key=itemgetter(0))
    return [(start, end, part) for (start, part), (end, _) in pairwise([*placed, (len(row.source_text), "")])]


def _place_of(part: Passage | str) -> tuple[str, int] | None:
    return (part.document_id, part.passage_index) if isinstance(part, Passage) else None


def _paragraph_of(parts: list[_Part], source: Prose, level: Level, stretch: int) -> Iterator[list[Pair]]:
    if not (passages := [part for _, _, part in parts if isinstance(part, Passage)]):
        return
    first = Pair.of_passage(passages[0], level, stretch)
    paragraph = source.part(parts[0][0], parts[-1][1])
    pairs = []
    for place, (start, end, part) in enumerate(parts):
        if isinstance(part, Passage):
            pair = Pair.of_passage(part, level, stretch)
        else:
            pair = first.context(Prose(source.text[start:end].rstrip()), part)
        pairs.append(pair._replace(segment=pair.segment._replace(paragraph=paragraph, place=place)))
    yield pairs
