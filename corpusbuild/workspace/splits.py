"""Assigns whole documents to the training, validation and test splits."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corpusbuild.core.digests import digest
from corpusbuild.core.options import SPLITS, Split

# The share of documents that are candidates for test, and again for validation.
HELD_OUT_SHARE = 0.1
# The passages that each of the two aims at.
HELD_OUT_SIZE = 2000

_PRECEDENCE = ("train", "test", "validation")


@dataclass(frozen=True)
class DocumentSize:
    document_id: str
    original_language: str | None
    passages: int


def split_hash(document: DocumentSize, seed: int) -> float:
    return int(digest(seed, document.document_id), 16) / 16**32


def _with_successors(earlier: Mapping[str, Split], documents: Sequence[DocumentSize]) -> dict[str, Split]:
    """An article that has a new partner, or one made anew under another id, brings its split to the new document."""
    by_article = {
        article: split
        for split in SPLITS
        for name, assigned in earlier.items()
        if assigned == split
        for article in _articles(name)
    }
    successors = {}
    for name in (document.document_id for document in documents if document.document_id not in earlier):
        if found := [by_article[article] for article in _articles(name) if article in by_article]:
            successors[name] = max(found, key=SPLITS.index)
    return {**earlier, **successors}


def _articles(document_id: str) -> list[str]:
    """Return the document's articles, each as its language and page id."""
    return re.findall(r"[a-z_]+\d+", document_id)


def assign_splits(
    documents: Sequence[DocumentSize],
    validation_size: int,
    test_size: int,
    seed: int,
    earlier: Mapping[str, Split] | None = None,
) -> dict[str, Split]:
    """Sizes are in passages. Documents in `earlier` stay where they are.

    A document's hash depends on its id alone, and decides which held-out split it is a candidate for.
    """
    earlier = _with_successors(earlier or {}, documents)
    hashes = {document.document_id: split_hash(document, seed) for document in documents}
    ordered = sorted(documents, key=lambda document: hashes[document.document_id])
    splits = {document.document_id: earlier.get(document.document_id, "train") for document in ordered}
    new = [document for document in ordered if document.document_id not in earlier]
    languages = sorted({document.original_language for document in documents if document.original_language})

    def size(split: Split, language: str | None = None) -> int:
        members = (document for document in ordered if splits[document.document_id] == split)
        return sum(document.passages for document in members if language in (None, document.original_language))

    def fill(split: Split, room: float, lowest_hash: float, language: str | None = None) -> None:
        for document in new:
            is_candidate = 0 <= hashes[document.document_id] - lowest_hash < HELD_OUT_SHARE
            is_free = splits[document.document_id] == "train"
            if room > 0 and is_candidate and is_free and language in (None, document.original_language):
                splits[document.document_id] = split
                room -= document.passages

    def ensure(split: Split, language: str | None = None) -> None:
        """Fill a split that the hashes leave empty in a very small corpus. Test is served before validation."""
        if size(split, language):
            return
        members = Counter(splits.values())
        eligible = [document for document in new if language in (None, document.original_language)]
        for donor_split in SPLITS:
            outranks = _PRECEDENCE.index(split) < _PRECEDENCE.index(donor_split) and not language
            free = [document for document in eligible if splits[document.document_id] == donor_split != split]
            if free and (members[donor_split] > 1 or outranks):
                # Train wants the longest document, and can best spare the shortest.
                chosen = (max if split == "train" else min)(free, key=lambda document: document.passages)
                splits[chosen.document_id] = split
                return

    for language in languages:
        fill("test", test_size / 2 - size("test", language), 0, language)
    fill("test", test_size - size("test"), 0)
    fill("validation", validation_size - size("validation"), HELD_OUT_SHARE)
    ensure("train")
    if test_size:
        for language in languages if len(documents) > len(SPLITS) else []:
            ensure("test", language)
        ensure("test")
    if validation_size:
        ensure("validation")
    return splits
