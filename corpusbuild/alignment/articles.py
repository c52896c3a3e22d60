"""The article pairs of one shard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.gathering import Gathered
from corpusbuild.core.digests import digest
from corpusbuild.languages.copies import is_copy
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import AlignedPair, ArticlePair, Passage, Sentence, schema_of

# A passage has these columns from its pair. They have no bearing on the beads.
OF_THE_PAIR = (
    *("source_title", "target_title", "original_language", "gender", "gender_evidence"),
    *("source_as_translated", "target_as_translated", "machine_share"),
)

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
    gathered: Gathered
    # By language.
    sentence_counts: dict[str, int]

    def articles(self) -> list[PairedArticles]:
        sources = self._sentences(self.direction.source, [pair.source_page_id for pair in self.pairs])
        targets = self._sentences(self.direction.target, [pair.target_page_id for pair in self.pairs])
        return [
            PairedArticles(self.direction, pair, sources[pair.source_page_id], targets[pair.target_page_id])
            for pair in self.pairs
        ]

    def documents(self) -> list[DocumentPair]:
        sources, targets = map(self._lines, self.direction)
        return [
            DocumentPair(
                document_id_of(self.direction, pair), sources[pair.source_page_id], targets[pair.target_page_id]
            )
            for pair in self.pairs
        ]

    def _lines(self, language: str) -> dict[int, list[Line]]:
        table = self._table(language).select(["page_id", "text", "section_index", "paragraph_index", "links"])
        rows = zip(*table.to_pydict().values(), strict=True)
        return {
            page_id: [
                Line(text, n, section, paragraph, tuple(links))
                for n, (_, text, section, paragraph, links) in enumerate(own)
            ]
            for page_id, own in groupby(rows, key=itemgetter(0))
        }

    def fingerprints(self) -> dict[str, str]:
        """Return a fingerprint of each article pair, by document id.

        An edit to a reference or an infobox changes none; a link that leads elsewhere now does.
        """
        sources, targets = (_article_digests(self._table(language)) for language in self.direction)
        return {
            document_id_of(self.direction, pair): digest(sources[pair.source_page_id], targets[pair.target_page_id])
            for pair in self.pairs
        }

    def _table(self, language: str) -> pa.Table:
        return self.gathered.sentences(language, self.number)

    def _sentences(self, language: str, page_ids: list[int]) -> dict[int, list[Sentence]]:
        table = self._table(language)
        rows = map(
            Sentence, *table.filter(pc.is_in(table["page_id"], pa.array(page_ids, pa.int64()))).to_pydict().values()
        )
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
