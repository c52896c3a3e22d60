"""Brings the two articles of each pair into one shard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.subjects import Subjects
from corpusbuild.core.digests import digest
from corpusbuild.languages.copies import is_copy
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import AlignedPair, ArticlePair, Passage, Sentence, schema_of
from corpusbuild.workspace.tables import read_matching, read_table
from corpusbuild.workspace.workdir import Workdir

# A passage has these columns from its pair. They have no bearing on the beads.
OF_THE_PAIR = (
    *("source_title", "target_title", "original_language", "gender", "gender_evidence"),
    *("source_as_translated", "target_as_translated", "machine_share"),
)

_ROWS_AT_ONCE = 20_000
# A sentence's title is that of its pair.
_READ_BY_THE_ALIGNER = [name for name in schema_of(Sentence).names if name not in ("page_id", "title")]


def document_id_of(direction: Direction, pair: ArticlePair) -> str:
    """Return the pair's document id, which is the same in both directions."""
    page_ids = (pair.source_page_id, pair.target_page_id)
    return "-".join(sorted(f"{code}{page_id}" for code, page_id in zip(direction, page_ids, strict=True)))


@dataclass(frozen=True)
class PairedArticles:
    direction: Direction
    pair: ArticlePair
    source: list[Sentence]
    target: list[Sentence]

    @property
    def document_id(self) -> str:
        return document_id_of(self.direction, self.pair)

    def documents(self) -> DocumentPair:
        source, target = (
            [Line(s.text, n, s.section_index, s.paragraph_index, tuple(s.links)) for n, s in enumerate(side)]
            for side in (self.source, self.target)
        )
        return DocumentPair(self.document_id, source, target)

    def shares(self, passages: Sequence[Passage]) -> AlignedPair:
        """Return the aligned share of each article, in which a character counts by its passage's score.

        Copied text, such as a bibliography, counts neither way.
        """
        aligned = np.zeros(2)
        whole = np.array([sum(len(s.text) for s in side) for side in (self.source, self.target)])
        for passage in passages:
            lengths = np.array([len(passage.source_text), len(passage.target_text)])
            if is_copy(passage.source_text, passage.target_text):
                whole -= lengths
            else:
                aligned += lengths * (passage.score or 0)
        source, target = (aligned / whole.clip(min=1)).clip(max=1).round(4).tolist()
        return AlignedPair(
            document_id=self.document_id,
            source_page_id=self.pair.source_page_id,
            target_page_id=self.pair.target_page_id,
            source_title=self.pair.source_title,
            target_title=self.pair.target_title,
            original_language=self.pair.original_language,
            is_marked=self.pair.is_marked,
            source_share=source,
            target_share=target,
            aligned_share=max(source, target),
        )

    def passage(self, index: int, bead: Bead) -> Passage:
        sources, targets = [self.source[i] for i in bead.source], [self.target[j] for j in bead.target]
        return Passage(
            document_id=self.document_id,
            passage_index=index,
            source_page_id=self.pair.source_page_id,
            target_page_id=self.pair.target_page_id,
            source_section_index=sources[0].section_index,
            target_section_index=targets[0].section_index,
            source_section_path=sources[0].section_path,
            target_section_path=targets[0].section_path,
            source_paragraph_index=sources[0].paragraph_index,
            target_paragraph_index=targets[0].paragraph_index,
            source_sentence_indices=[sentence.sentence_index for sentence in sources],
            target_sentence_indices=[sentence.sentence_index for sentence in targets],
            source_text=join_sentences([sentence.text for sentence in sources], self.direction.source),
            target_text=join_sentences([sentence.text for sentence in targets], self.direction.target),
            score=bead.score,
            equivalence=bead.equivalence,
            has_gap=any(sentence.has_gap for sentence in sources + targets),
            source_is_list_item=any(sentence.is_list_item for sentence in sources),
            target_is_list_item=any(sentence.is_list_item for sentence in targets),
            **{name: getattr(self.pair, name) for name in OF_THE_PAIR},
        )


@dataclass(frozen=True)
class ArticleShard:
    direction: Direction
    number: int
    pairs: list[ArticlePair]
    # Where `gather` has written.
    folder: Path

    def articles(self) -> list[PairedArticles]:
        sources = self._sentences(self.direction.source, [pair.source_page_id for pair in self.pairs])
        targets = self._sentences(self.direction.target, [pair.target_page_id for pair in self.pairs])
        return [
            PairedArticles(self.direction, pair, sources[pair.source_page_id], targets[pair.target_page_id])
            for pair in self.pairs
        ]

    def documents(self) -> list[DocumentPair]:
        return [articles.documents() for articles in self.articles()]

    def size(self) -> int:
        """Return the number of sentences on both sides."""
        return sum(map(self.sentence_count, self.direction))

    def sentence_count(self, language: str) -> int:
        return pq.read_metadata(self._path(language)).num_rows

    def fingerprints(self) -> dict[str, str]:
        """Return a fingerprint of each article pair, by document id.

        An edit to a reference or an infobox changes none; a link that leads elsewhere now does.
        """
        sources, targets = (_article_digests(read_table(self._path(language))) for language in self.direction)
        return {
            document_id_of(self.direction, pair): digest(sources[pair.source_page_id], targets[pair.target_page_id])
            for pair in self.pairs
        }

    def _path(self, language: str) -> Path:
        return self.folder / f"gathered/{language}/{self.number}.parquet"

    def _sentences(self, language: str, page_ids: list[int]) -> dict[int, list[Sentence]]:
        rows = read_matching([self._path(language)], Sentence, "page_id", page_ids)
        return {page_id: list(sentences) for page_id, sentences in groupby(rows, key=lambda sentence: sentence.page_id)}


def _article_digests(sentences: pa.Table) -> dict[int, str]:
    """Return a digest of each article, by page id."""
    columns = (sentences[name] for name in _READ_BY_THE_ALIGNER)
    cells = (
        pc.binary_join(column, "\x1f") if pa.types.is_list(column.type) else column.cast(pa.string())
        for column in columns
    )
    lines = pc.binary_join_element_wise(*cells, "\x1e").to_pylist()
    rows = zip(sentences["page_id"].to_pylist(), lines, strict=True)
    return {page_id: digest([line for _, line in page_rows]) for page_id, page_rows in groupby(rows, key=itemgetter(0))}


def gather(
    workdir: Workdir, direction: Direction, language: str, page_ids_by_shard: Sequence[Sequence[int]], folder: Path
) -> Tally:
    """Deal one language's sentences out to the shards by sorting on disk, since partners lie far apart in the dumps.

    Their links are replaced by the subjects that they point to.
    """
    subjects = Subjects(workdir, direction, language)
    page_ids = np.concatenate([np.array(ids, dtype=np.int64) for ids in page_ids_by_shard])
    shard_numbers = np.repeat(np.arange(len(page_ids_by_shard)), [len(ids) for ids in page_ids_by_shard])
    order = np.argsort(page_ids)
    page_ids, shard_numbers = page_ids[order], shard_numbers[order]
    schema = schema_of(Sentence).append(pa.field("shard", pa.int64()))

    def wanted() -> Iterator[pa.Table]:
        for table in map(read_table, workdir.shards(f"sentences/{language}")):
            table_ids = table["page_id"].to_numpy()
            places = np.searchsorted(page_ids, table_ids).clip(max=len(page_ids) - 1)
            table = table.append_column("shard", pa.array(shard_numbers[places])).filter(page_ids[places] == table_ids)
            links = table["links"].combine_chunks()
            links = pa.ListArray.from_arrays(links.offsets, pa.array(subjects(links.values.to_pylist()), pa.string()))
            yield table.set_column(table.column_names.index("links"), "links", links)

    (destination := folder / "gathered" / language).mkdir(parents=True)
    with open_database(folder) as database:
        database.add("sentences", schema, wanted())
        batches = database.batches("FROM sentences ORDER BY shard, page_id, sentence_index", _ROWS_AT_ONCE)
        parts = (
            (number, batch.filter(pc.field("shard") == number))
            for batch in batches
            for number in batch["shard"].unique().to_pylist()
        )
        for number, shard_parts in groupby(parts, key=lambda part: part[0]):
            table = pa.Table.from_batches([batch for _, batch in shard_parts])
            pq.write_table(table, destination / f"{number}.parquet", compression="zstd", use_dictionary=False)
    return Tally()
