"""Assigns whole documents to the training, validation and test splits."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corpusbuild.core.digests import digest
from corpusbuild.core.options import SPLITS, Split

# The share of imported documents that are candidates for test, and again for validation.
HELD_OUT_SHARE = 0.1
# The passages that each of the two aims at.
HELD_OUT_SIZE = 2000
# They take no further document once they have this share of an aligned corpus's passages.
LARGEST_SHARES: dict[Split, float] = {"test": 0.25, "validation": 0.1}

# A well-covered document has at least this many passages, and this share of them directly follow the one before.
_FEWEST_PASSAGES = 5
_LEAST_CONTIGUITY = 0.5
# A test of significance resamples, so a split is better not filled by a few long documents.
_FEWEST_DOCUMENTS = 20

_MOST_MACHINE_SHARE = 0.5

_PRECEDENCE = ("train", "test", "validation")


@dataclass(frozen=True)
class DocumentSize:
    document_id: str
    original_language: str | None
    passages: int
    # How many of them directly follow the one before.
    following: int = 0
    gender: str | None = None
    machine_share: float | None = None

    @property
    def is_machine_output(self) -> bool:
        """Such a document is never held out, since a score against it would reward imitating that machine."""
        return (self.machine_share or 0) > _MOST_MACHINE_SHARE

    @property
    def is_well_covered(self) -> bool:
        return self.passages >= _FEWEST_PASSAGES and self.following >= _LEAST_CONTIGUITY * (self.passages - 1)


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
    for name in (document.document_id for document in _new_and_eligible(documents, earlier)):
        if found := [by_article[article] for article in _articles(name) if article in by_article]:
            successors[name] = max(found, key=SPLITS.index)
    return {**earlier, **successors}


def _new_and_eligible(documents: Sequence[DocumentSize], earlier: Mapping[str, Split]) -> list[DocumentSize]:
    return [
        document for document in documents if document.document_id not in earlier and not document.is_machine_output
    ]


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
    """Split an aligned corpus. Sizes are in passages, and documents in `earlier` stay where they are."""
    draft = _Draft(documents, seed, _with_successors(earlier or {}, documents))
    total = sum(document.passages for document in documents)
    test = min(test_size, LARGEST_SHARES["test"] * total)
    validation = min(validation_size, LARGEST_SHARES["validation"] * total)
    # Half of the documents can never be in test, which leaves train some of each language and gender.
    for_test = _by_preference(draft.candidates(0, 0.5), test)
    for language in draft.languages:
        draft.fill("test", test / max(len(draft.languages), 2), for_test, language)
    draft.fill("test", test, for_test)
    draft.fill("validation", validation, _by_preference(draft.candidates(0.5, 0.75), validation))
    return draft.completed(validation_size, test_size)


def draw_splits(documents: Sequence[DocumentSize], size: int, seed: int) -> dict[str, Split]:
    """Split imported documents by their ids alone, so that a new version of a file leaves them where they were."""
    draft = _Draft(documents, seed, {})
    for_test = draft.candidates(0, HELD_OUT_SHARE)
    for language in draft.languages:
        draft.fill("test", size / 2, for_test, language)
    draft.fill("test", size, for_test)
    draft.fill("validation", size, draft.candidates(HELD_OUT_SHARE, 2 * HELD_OUT_SHARE))
    return draft.completed(size, size)


def original_languages(documents: Sequence[DocumentSize]) -> list[str]:
    return sorted({document.original_language for document in documents if document.original_language})


def split_size(
    documents: Sequence[DocumentSize], splits: Mapping[str, Split], split: Split, language: str | None
) -> int:
    """Return the passages of a split, or those of one original language in it."""
    members = (document for document in documents if splits[document.document_id] == split)
    return sum(document.passages for document in members if language in (None, document.original_language))


def _by_preference(documents: list[DocumentSize], room: float) -> list[DocumentSize]:
    """Put well-covered documents of moderate length first. Among like ones, the genders take turns."""
    longest = max(room / _FEWEST_DOCUMENTS, 4 * _FEWEST_PASSAGES)
    turns = Counter[tuple[object, ...]]()

    def rank(document: DocumentSize) -> tuple[object, ...]:
        fitness = (not document.is_well_covered, document.passages > longest, document.passages < _FEWEST_PASSAGES)
        turns[group := (fitness, document.original_language, document.gender)] += 1
        return fitness, turns[group]

    return sorted(documents, key=rank)


class _Draft:
    """Splits while they are being filled. A new document starts in train."""

    def __init__(self, documents: Sequence[DocumentSize], seed: int, earlier: Mapping[str, Split]) -> None:
        self._hashes = {document.document_id: split_hash(document, seed) for document in documents}
        self._documents = sorted(documents, key=lambda document: self._hashes[document.document_id])
        self._splits = {
            document.document_id: earlier.get(document.document_id, "train") for document in self._documents
        }
        self._new = _new_and_eligible(self._documents, earlier)
        self.languages = original_languages(documents)

    def candidates(self, lowest_hash: float, highest_hash: float) -> list[DocumentSize]:
        return [document for document in self._new if lowest_hash <= self._hashes[document.document_id] < highest_hash]

    def fill(self, split: Split, size: float, candidates: list[DocumentSize], language: str | None = None) -> None:
        """Add candidates until the split has that many passages, or that many of one original language."""
        room = size - split_size(self._documents, self._splits, split, language)
        for document in candidates:
            if (
                room > 0
                and self._splits[document.document_id] == "train"
                and language in (None, document.original_language)
            ):
                self._splits[document.document_id] = split
                room -= document.passages

    def completed(self, validation_size: int, test_size: int) -> dict[str, Split]:
        """Return the splits, after filling those that the hashes leave empty in a very small corpus."""
        self._ensure("train")
        if test_size:
            for language in self.languages if len(self._documents) > len(SPLITS) else []:
                self._ensure("test", language)
            self._ensure("test")
        if validation_size:
            self._ensure("validation")
        return self._splits

    def _ensure(self, split: Split, language: str | None = None) -> None:
        """Test is served before validation."""
        if split_size(self._documents, self._splits, split, language):
            return
        members = Counter(self._splits.values())
        eligible = [document for document in self._new if language in (None, document.original_language)]
        for donor_split in SPLITS:
            outranks = _PRECEDENCE.index(split) < _PRECEDENCE.index(donor_split)
            free = [document for document in eligible if self._splits[document.document_id] == donor_split != split]
            if free and (members[donor_split] > 1 or outranks):
                # Train wants the longest document, and can best spare the shortest.
                chosen = (max if split == "train" else min)(free, key=lambda document: document.passages)
                self._splits[chosen.document_id] = split
                return
