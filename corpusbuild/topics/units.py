"""The units that get a topic, sections or whole articles, each as a bag of words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from corpusbuild.core.options import SPLITS, Level, Split
from corpusbuild.languages.words import content_words
from corpusbuild.runtime.loaded import Shared
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.known_articles import KnownArticles
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import MonolingualSentence
from corpusbuild.workspace.tables import chunks, read_columns, read_rows, write_rows

_SHARD_UNITS = 10_000


@dataclass(frozen=True)
class Unit:
    # None for an article that is not in the parallel corpus.
    document_id: str | None
    page_id: int | None
    title: str | None
    section_index: int | None
    section_path: list[str]
    is_held_out: bool
    words: list[str]


@dataclass(frozen=True)
class _Document:
    document_id: str | None
    page_id: int | None
    title: str | None
    is_held_out: bool
    # Section index, section path and text.
    sentences: list[tuple[int, list[str], str]]


def corpus_pages(corpus: Corpus) -> dict[int, tuple[str, Split]]:
    """Return the document and split of each source-side page of the corpus."""
    rows = ((split, row) for split in SPLITS for row in corpus.columns(split, "source_page_id", "document_id"))
    return {page_id: (document_id, split) for split, (page_id, document_id) in rows if page_id is not None}


def write_article_units(
    sentences: Path, pages: dict[int, tuple[str, Split]], language: str, level: Level, folder: Path
) -> Tally:
    def documents() -> Iterator[_Document]:
        rows = read_columns(sentences, "page_id", "title", "section_index", "section_path", "text")
        for (page_id, title), page_rows in groupby(rows, key=lambda row: row[:2]):
            document_id, split = pages.get(page_id, (None, "train"))
            yield _Document(document_id, page_id, title, split != "train", [row[2:] for row in page_rows])

    return _write_units(documents(), language, level, folder / "units" / language / sentences.stem)


def write_passage_units(corpus: Corpus, split: Split, level: Level, folder: Path) -> Tally:
    """Write the units of an imported corpus, whose source-side passages are all that is known of its articles."""

    def documents() -> Iterator[_Document]:
        for rows in corpus.documents(split):
            sentences = [(row.source_section_index, row.source_section_path, row.source_text) for row in rows]
            yield _Document(rows[0].document_id, None, rows[0].source_title, split != "train", sentences)

    language = corpus.direction.source
    return _write_units(documents(), language, level, folder / "units" / language / split)


def write_monolingual_units(
    shard: Path, held_out: KnownArticles, learned: Shared[KnownArticles], language: str, level: Level, folder: Path
) -> Tally:
    """Every article gets its topics, but none is learned from that the corpus holds out, or has itself."""
    tally = Tally()

    def documents() -> Iterator[_Document]:
        for _, group in groupby(read_rows(shard, MonolingualSentence), key=attrgetter("document_id")):
            rows = list(group)
            title, texts = rows[0].title, [row.text for row in rows]
            is_held_out = held_out.includes(title, texts)
            is_repeated = not is_held_out and learned.value.includes(title, texts)
            tally.noted[f"{language} monolingual documents held out"] += is_held_out
            tally.noted[f"{language} monolingual documents that the corpus has too"] += is_repeated
            sentences = [(row.section_index, row.section_path, row.text) for row in rows]
            yield _Document(None, None, title, is_held_out or is_repeated, sentences)

    tally.add(_write_units(documents(), language, level, folder / "units" / language / f"monolingual-{shard.stem}"))
    return tally


def write_aligned_units(corpus: Corpus, level: Level, folder: Path) -> Tally:
    """Write the source side of each pair of training units that share passages, in an order that both sides have."""

    def units() -> Iterator[Unit]:
        for rows in corpus.documents("train"):
            pairs: dict[tuple[int, int] | None, list[str]] = defaultdict(list)
            for row in rows:
                place = (row.source_section_index, row.target_section_index) if level == "section" else None
                pairs[place] += content_words(row.source_text, corpus.direction.source)
            yield from (Unit(rows[0].document_id, None, None, None, [], False, words) for words in pairs.values())

    tally = Tally()
    for number, shard in enumerate(chunks(units(), _SHARD_UNITS)):
        write_rows(folder / f"aligned/{corpus.direction.source}/{number:05d}.parquet", Unit, shard)
        if corpus.direction == corpus.stored_as:
            tally.noted["aligned units for training"] += len(shard)
    return tally


def _write_units(documents: Iterable[_Document], language: str, level: Level, stem: Path) -> Tally:
    tally = Tally()
    units = (unit for document in documents for unit in _units_of(document, language, level))
    for number, shard in enumerate(chunks(units, _SHARD_UNITS)):
        write_rows(stem.with_name(f"{stem.name}-{number:05d}.parquet"), Unit, shard)
        tally.noted[f"{language} units for training"] += sum(not unit.is_held_out for unit in shard)
    return tally


def _units_of(document: _Document, language: str, level: Level) -> Iterable[Unit]:
    units: dict[int | None, Unit] = {}
    for section, section_path, text in document.sentences:
        index, path = (section, section_path) if level == "section" else (None, [])
        if index not in units:
            units[index] = Unit(
                document.document_id, document.page_id, document.title, index, path, document.is_held_out, []
            )
        units[index].words.extend(content_words(text, language))
    return units.values()
