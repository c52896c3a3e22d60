"""Reads documents as they stand: the corpus's passages, with the dropped and the untranslated text around them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter, itemgetter

from corpusbuild.core.options import Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.workspace.corpus import Corpus, mirrored
from corpusbuild.workspace.direction import SIDES
from corpusbuild.workspace.graph import kind_of
from corpusbuild.workspace.leaks import held_out_fingerprints
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import DroppedPassage, Passage, Sentence
from corpusbuild.workspace.tables import chunks, read_matching

# Each batch looks through the ids of every shard of sentences.
_DOCUMENTS_AT_ONCE = 5000
# Below this score or equivalence, the sides of a dropped passage hardly have to do with each other.
_LEAST_RELATED = 0.1


@dataclass(frozen=True, slots=True)
class DocumentSentence:
    """In an imported corpus, it is one side of a row, however many sentences that has."""

    index: int
    section_index: int
    section_path: list[str]
    paragraph_index: int | None
    # None in a training document where it repeats text of validation or test.
    text: str | None


@dataclass(frozen=True, slots=True)
class DocumentRow:
    """A translation, a dropped passage or an untranslated sentence. It has the place of its source."""

    source_text: str
    # Empty if the source has no counterpart.
    target_text: str
    section_index: int
    section_path: list[str]
    paragraph_index: int | None
    # None for a row that is only context.
    translation: Passage | None = None


@dataclass(frozen=True)
class WholeDocument:
    source: list[DocumentSentence]
    target: list[DocumentSentence]
    # Only these may be learned from or scored on. All else is context.
    translations: Sequence[Passage]
    dropped: list[DroppedPassage]

    def stretches(self) -> list[list[DocumentRow]]:
        """Return the rows in the source's order. A new stretch starts wherever text is hidden or unknown."""
        stretches: list[list[DocumentRow]] = []
        expected = None
        for indices, row in sorted(self._rows(), key=itemgetter(0)):
            if indices[0] != expected:
                stretches.append([])
            if row.translation or row.source_text.strip():
                stretches[-1].append(row)
            expected = indices[-1] + 1
        return list(filter(None, stretches))

    def _rows(self) -> Iterator[tuple[list[int], DocumentRow]]:
        """Yield each row with the indices of its source sentences."""
        taken, hidden_targets = (
            {sentence.index for sentence in side if sentence.text is None} for side in (self.source, self.target)
        )
        for passage in self.translations:
            taken.update(passage.source_sentence_indices)
            yield passage.source_sentence_indices, _row_of(passage, passage.target_text, passage)
        for passage in self.dropped:
            if taken.isdisjoint(passage.source_sentence_indices):
                taken.update(passage.source_sentence_indices)
                is_shown = _is_related(passage) and hidden_targets.isdisjoint(passage.target_sentence_indices)
                yield passage.source_sentence_indices, _row_of(passage, passage.target_text if is_shown else "")
        for sentence in self.source:
            if sentence.text is not None and sentence.index not in taken:
                place = sentence.section_index, sentence.section_path, sentence.paragraph_index
                yield [sentence.index], DocumentRow(sentence.text, "", *place)


def _row_of(passage: Passage, target_text: str, translation: Passage | None = None) -> DocumentRow:
    place = passage.source_section_index, passage.source_section_path, passage.source_paragraph_index
    return DocumentRow(passage.source_text, target_text, *place, translation)


def _is_related(passage: Passage) -> bool:
    return all(value is None or value >= _LEAST_RELATED for value in (passage.score, passage.equivalence))


def article_stages(corpus: Corpus) -> list[Manifest]:
    """Return the extractions that hold the corpus's articles, or none if those are no longer as they were aligned."""
    workdir = corpus.workdir
    if not corpus.is_from_dumps or workdir.outdated_input(corpus.manifest):
        return []
    stages = [stage for stage in workdir.lineage(corpus.manifest.input_stages) if kind_of(stage.stage) == "extract"]
    return [] if any(map(workdir.damaged_file, stages)) else stages


def whole_documents(corpus: Corpus, split: Split, documents: Iterable[Sequence[Passage]]) -> Iterator[WholeDocument]:
    """`documents` are the passages of some documents of that split.

    Without `article_stages`, a document has only its kept and dropped passages.
    """
    read_side = _sentences if article_stages(corpus) else _sides_of_passages
    held_out = held_out_fingerprints(corpus.files) if split == "train" else set()
    for batch in chunks(documents, _DOCUMENTS_AT_ONCE):
        dropped = _dropped(corpus, split, [passages[0].document_id for passages in batch])
        sides = [read_side(corpus, side, batch, dropped) for side in SIDES]
        for passages, source, target in zip(batch, *sides, strict=True):
            lost = dropped[passages[0].document_id]
            source = _without_held_out("source", source, passages, lost, held_out)
            target = _without_held_out("target", target, passages, lost, held_out)
            yield WholeDocument(source, target, passages, lost)


def _dropped(corpus: Corpus, split: Split, document_ids: list[str]) -> dict[str, list[DroppedPassage]]:
    shards = [corpus.workdir / name for name in corpus.manifest.shards_in(f"dropped/{corpus.stored_as}/passages")]
    found = defaultdict(list)
    for row in read_matching(shards, DroppedPassage, "document_id", document_ids):
        if row.split in (None, split):
            found[row.document_id].append(row if corpus.direction == corpus.stored_as else mirrored(row))
    return found


def _sentences(
    corpus: Corpus, side: str, batch: list[Sequence[Passage]], dropped: dict[str, list[DroppedPassage]]
) -> list[list[DocumentSentence]]:
    """Return one side of each document."""
    page_ids = [getattr(passages[0], f"{side}_page_id") for passages in batch]
    shards = corpus.workdir.shards(f"sentences/{getattr(corpus.direction, side)}")
    articles = {
        page_id: [
            DocumentSentence(row.sentence_index, row.section_index, row.section_path, row.paragraph_index, row.text)
            for row in article
        ]
        for page_id, article in groupby(read_matching(shards, Sentence, "page_id", page_ids), attrgetter("page_id"))
    }
    return [articles[page_id] for page_id in page_ids]


def _sides_of_passages(
    corpus: Corpus, side: str, batch: list[Sequence[Passage]], dropped: dict[str, list[DroppedPassage]]
) -> list[list[DocumentSentence]]:
    rows = ([*passages, *dropped[passages[0].document_id]] for passages in batch)
    return [sorted((_side_of(row, side) for row in document), key=attrgetter("index")) for document in rows]


def _side_of(passage: Passage, side: str) -> DocumentSentence:
    names = ("sentence_indices", "section_index", "section_path", "paragraph_index", "text")
    indices, *values = (getattr(passage, f"{side}_{name}") for name in names)
    return DocumentSentence(indices[0], *values)


def _without_held_out(
    side: str,
    sentences: list[DocumentSentence],
    kept: Sequence[Passage],
    dropped: Sequence[Passage],
    held_out: set[int],
) -> list[DocumentSentence]:
    """Take held-out text out of the context. Cleaning has looked for it only in the passages that it kept."""
    if not held_out:
        return sentences
    indices_of = attrgetter(f"{side}_sentence_indices")
    leaks = (row for row in dropped if fingerprint(getattr(row, f"{side}_text")) in held_out)
    hidden = {index for row in leaks for index in indices_of(row)}
    hidden.update(sentence.index for sentence in sentences if fingerprint(sentence.text or "") in held_out)
    hidden.difference_update(*map(indices_of, kept))
    return [replace(sentence, text=None) if sentence.index in hidden else sentence for sentence in sentences]
