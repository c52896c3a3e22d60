"""Recognises a corpus's validation and test articles in monolingual text from elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpusbuild.core.files import short_hash
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.corpus import Corpus

# Shorter sentences recur in unrelated articles.
_FEWEST_WORDS = 8


@dataclass(frozen=True)
class HeldOut:
    """By title, or by a sentence: an imported corpus has its titles in one language only."""

    titles: set[str]
    sentences: set[int]

    @classmethod
    def of_sources(cls, corpus: Corpus) -> "HeldOut":
        rows = [*corpus.passages("validation"), *corpus.passages("test")]
        titles = {_bare(title) for row in rows for title in (row.source_title, row.target_title) if title}
        return cls(titles - {""}, set(_fingerprints(row.source_text for row in rows)))

    def includes(self, title: str, sentences: Iterable[str]) -> bool:
        return _bare(title) in self.titles or not self.sentences.isdisjoint(_fingerprints(sentences))


def _fingerprints(sentences: Iterable[str]) -> Iterator[int]:
    return (short_hash(_bare(sentence)) for sentence in sentences if word_count(sentence) >= _FEWEST_WORDS)


def _bare(text: str) -> str:
    """The same however it was tokenised."""
    return "".join(filter(str.isalnum, text.casefold()))
