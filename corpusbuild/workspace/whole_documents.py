"""Reads documents as they stand: the corpus's passages, with the dropped and the untranslated text around them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from corpusbuild.core.options import Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.workspace.corpus import Corpus, mirrored
from corpusbuild.workspace.direction import SIDES
from corpusbuild.workspace.leaks import held_out_fingerprints
from corpusbuild.workspace.schemas import DroppedPassage, Passage, Sentence
from corpusbuild.workspace.tables import chunks, read_matching

# Each batch looks through the ids of every shard of sentences.
_DOCUMENTS_AT_ONCE = 5000


@dataclass(frozen=True, slots=True)
class DocumentSentence:
    """In an imported corpus, it is one side of a row, however many sentences that has."""

    index: int
    section_index: int
    section_path: list[str]
    paragraph_index: int | None
    # None in a training document where it repeats text of validation or test.
    text: str | None


@dataclass(frozen=True)
class WholeDocument:
    source: list[DocumentSentence]
    target: list[DocumentSentence]
    # Only these may be learned from or scored on. All else is context.
    translations: Sequence[Passage]
    dropped: list[DroppedPassage]


def whole_documents(corpus: Corpus, split: Split, documents: Iterable[Sequence[Passage]]) -> Iterator[WholeDocument]:
    """`documents` are the passages of some documents of that split."""
    held_out = held_out_fingerprints(corpus.files) if split == "train" else set()
    for batch in chunks(documents, _DOCUMENTS_AT_ONCE):
        dropped = _dropped(corpus, split, [passages[0].document_id for passages in batch])
        sides = [_sentences(corpus, side, batch, dropped) for side in SIDES]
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
    if not corpus.is_from_dumps:
        rows = ([*passages, *dropped[passages[0].document_id]] for passages in batch)
        return [sorted((_side_of(row, side) for row in document), key=attrgetter("index")) for document in rows]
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
