"""The corpus statistics of both papers' tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from corpusbuild.core.options import SPLITS
from corpusbuild.languages.words import token_count
from corpusbuild.reporting.parts import Results, Table, mean_text, sampled
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.tables import read_columns

_PARAGRAPHS_MEASURED = 20_000


def corpus_tables(results: Results) -> Iterator[Table]:
    yield from (_parallel_table(results, corpus) for corpus in results.corpora)
    if columns := dict(_monolingual_counts(results)):
        rows = _rows(
            columns,
            ("Documents", "documents", None),
            ("Sentences", "rows", None),
            ("Sentences per section", "rows", "sections 0"),
            ("Sections per document", "sections 0", "documents"),
        )
        yield Table("Monolingual text", ["", *columns], rows, "As in Table 3 of Dobreva et al.")
    for langs in results.scopes("paragraphs"):
        yield _paragraph_table(results, langs)


def _parallel_table(results: Results, corpus: Corpus) -> Table:
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for split in filter(corpus.size, SPLITS):
        names = ("document_id", "source_section_index", "target_section_index", "original_language")
        for document in _documents(corpus.columns(split, *names)):
            columns[split].update(counts := _counts([row[:3] for row in document]))
            if split == "test" and (original := document[0][3]):
                columns[f"test, {original} original"].update(counts)
    source, target = corpus.direction
    ordered = sorted(columns, key=lambda name: (name not in SPLITS, name not in SPLITS and name))
    rows = _rows(
        {name: columns[name] for name in ordered},
        ("Documents", "documents", None),
        ("Passages", "rows", None),
        (f"Passages per section, {source}", "rows", "sections 0"),
        (f"Passages per section, {target}", "rows", "sections 1"),
        (f"Sections per document, {source}", "sections 0", "documents"),
        (f"Sections per document, {target}", "sections 1", "documents"),
    )
    note = "As in Tables 1 and 2 of Dobreva et al., whose sentences are these passages."
    staleness = results.staleness(corpus.manifest.stage)
    return Table(f"Parallel corpus, {corpus.direction}", ["", *ordered], rows, note, staleness)


def _monolingual_counts(results: Results) -> Iterator[tuple[str, Counter[str]]]:
    tables = {code: (f"sentences/{code}", "page_id") for code in results.scopes("extract")}
    if MONOLINGUAL_STAGE in results.manifests:
        folders = sorted({name.rpartition("/")[0] for name in results.manifests[MONOLINGUAL_STAGE].files})
        tables |= {f"{folder.partition('/')[2]}, imported": (folder, "document_id") for folder in folders}
    for name, (folder, key) in tables.items():
        counts: Counter[str] = Counter()
        for document in _documents(read_columns(results.workdir.shards(folder), key, "section_index")):
            counts.update(_counts(document))
        yield name, counts


def _paragraph_table(results: Results, langs: str) -> Table:
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for split in SPLITS:
        shards = results.workdir.shards(f"paragraphs/{langs}/{split}")
        for document in _documents(read_columns(shards, "document_id", "passage_indices")):
            passages = sum(len(indices) for _, indices in document)
            columns[split].update(documents=1, paragraphs=len(document), rows=passages)
        for (text,) in sampled(read_columns(shards, "source_text"), _PARAGRAPHS_MEASURED, itemgetter(0)):
            columns[split].update(measured=1, tokens=token_count(text))
    rows = _rows(
        columns,
        ("Passages", "rows", None),
        ("Documents", "documents", None),
        ("Paragraphs", "paragraphs", None),
        ("Source tokens per paragraph", "tokens", "measured"),
        ("Passages per paragraph", "rows", "paragraphs"),
    )
    note = f"As in Table 1 of Hu and Wan. Tokens are words and marks, over at most {_PARAGRAPHS_MEASURED:,} paragraphs."
    return Table(f"Paragraphs, {langs}", ["", *columns], rows, note, results.staleness(f"paragraphs/{langs}"))


def _documents(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    return (list(document) for _, document in groupby(rows, key=itemgetter(0)))


def _counts(document: list[tuple[Any, ...]]) -> dict[str, int]:
    """Of rows that hold an id, and then each side's section."""
    _, *sides = zip(*document, strict=True)
    return {"documents": 1, "rows": len(document)} | {f"sections {at}": len(set(side)) for at, side in enumerate(sides)}


def _rows(columns: dict[str, Counter[str]], *lines: tuple[str, str, str | None]) -> list[list[str]]:
    """Each line has a label, a count, and perhaps the count to divide it by."""
    return [
        [label, *(mean_text(counts[key], counts[per]) if per else f"{counts[key]:,}" for counts in columns.values())]
        for label, key, per in lines
    ]
