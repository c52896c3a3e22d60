"""Recognises a corpus's articles in monolingual text from elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from corpusbuild.core.digests import short_hash
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns

# Shorter sentences recur in unrelated articles.
_FEWEST_WORDS = 8
_COLUMNS = ("source_title", "target_title", "source_text")


@dataclass(frozen=True)
class KnownArticles:
    """Articles in a corpus's source language. Sentences count too, as imported titles are in one language only."""

    titles: set[int]
    sentences: set[int]
    # How many of its sentences must be known for an article to be.
    least_shared: int

    @classmethod
    def held_out(cls, corpus: Corpus) -> "KnownArticles":
        return cls._of([*corpus.columns("validation", *_COLUMNS), *corpus.columns("test", *_COLUMNS)], least_shared=1)

    @classmethod
    def learned_from(cls, corpus: Corpus) -> "KnownArticles":
        """Return the training documents and, for an aligned corpus, every extracted article.

        A single shared sentence may be a stock one, such as a line about the census.
        """
        known = cls._of(corpus.columns("train", *_COLUMNS), least_shared=2)
        if corpus.is_from_dumps:
            pages = read_columns(corpus.workdir.shards(f"pages/{corpus.direction.source}"), "title")
            known.titles.update(_title_hashes(title for (title,) in pages))
        return known

    @classmethod
    def _of(cls, rows: Iterable[tuple[str, ...]], least_shared: int) -> "KnownArticles":
        known = cls(set(), set(), least_shared)
        for *titles, text in rows:
            known.titles.update(_title_hashes(titles))
            known.sentences.update(_sentence_hashes([text]))
        return known

    def includes(self, title: str, sentences: Sequence[str]) -> bool:
        if not self.titles.isdisjoint(_title_hashes([title])):
            return True
        own = set(_sentence_hashes(sentences))
        return bool(own) and len(own & self.sentences) >= min(self.least_shared, len(own))


def _title_hashes(titles: Iterable[str | None]) -> Iterator[int]:
    return (short_hash(bare) for title in titles if (bare := _bare(title or "")))


def _sentence_hashes(sentences: Iterable[str]) -> Iterator[int]:
    return (short_hash(_bare(sentence)) for sentence in sentences if word_count(sentence) >= _FEWEST_WORDS)


def _bare(text: str) -> str:
    """Normalise a text, so that it is the same however it was tokenised."""
    return "".join(filter(str.isalnum, text.casefold()))
