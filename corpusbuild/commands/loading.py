"""A corpus as a table in memory."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from corpusbuild.commands.settings import LoadCorpusSettings
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.runtime.command import command
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Passage, schema_of
from corpusbuild.workspace.tables import chunks, table_of
from corpusbuild.workspace.whole_documents import whole_documents
from corpusbuild.workspace.workdir import Workdir

_ROWS_AT_ONCE = 5000


@dataclass(frozen=True)
class _Document:
    document_id: str
    source_title: str | None
    target_title: str | None
    original_language: str | None
    gender: str | None
    # These have an item for each passage or untranslated sentence, in the source's order.
    source_texts: list[str]
    target_texts: list[str]
    is_translation: list[bool]
    # Whether it comes directly after the item before.
    follows: list[bool]
    section_paths: list[list[str]]
    paragraph_indices: list[int | None]


@command(LoadCorpusSettings, only_reads=True)
def load_corpus(settings: LoadCorpusSettings) -> Any:
    """Return the corpus with a `split` column, as a pyarrow Table, a pandas DataFrame or a `datasets` DatasetDict.

    A row is a passage, or with `unit="documents"` a whole source article. There, text that is no translation is only
    context: its `is_translation` is false, and its target may be empty. With one `split`, `datasets` gives a Dataset.
    """
    if settings.format != "arrow":
        try:
            library = importlib.import_module(settings.format)
        except ImportError:
            raise CorpusbuildError(f"That format needs another package. Run pip install {settings.format}.") from None
    corpus = Corpus.open(Workdir(settings.workdir), settings.langs)
    tables = {split: _table(corpus, split, settings.unit) for split in SPLITS if settings.split in (None, split)}
    if settings.format == "datasets":
        sets = library.DatasetDict({split: library.Dataset(table) for split, table in tables.items()})
        return sets[settings.split] if settings.split else sets
    whole = pa.concat_tables(tables.values())
    return whole.to_pandas() if settings.format == "pandas" else whole


def _table(corpus: Corpus, split: Split, unit: str) -> pa.Table:
    row_type: type = Passage if unit == "passages" else _Document
    rows: Iterator[Any] = corpus.passages(split) if unit == "passages" else _documents(corpus, split)
    parts = (table_of(row_type, own) for own in chunks(rows, _ROWS_AT_ONCE))
    table = pa.concat_tables([schema_of(row_type).empty_table(), *parts])
    return table.add_column(0, "split", pa.repeat(split, len(table)))


def _documents(corpus: Corpus, split: Split) -> Iterator[_Document]:
    for document in whole_documents(corpus, split, corpus.documents(split)):
        first, stretches = document.translations[0], document.stretches()
        rows = [row for stretch in stretches for row in stretch]
        yield _Document(
            document_id=first.document_id,
            source_title=first.source_title,
            target_title=first.target_title,
            original_language=first.original_language,
            gender=first.gender,
            source_texts=[row.source_text for row in rows],
            target_texts=[row.target_text for row in rows],
            is_translation=[row.translation is not None for row in rows],
            follows=[place > 0 for stretch in stretches for place in range(len(stretch))],
            section_paths=[row.section_path for row in rows],
            paragraph_indices=[row.paragraph_index for row in rows],
        )
