"""What an aligner is made from: the user's choices, and the documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Protocol, TypeVar

from corpusbuild.alignment.beads import Aligner, Bead, DocumentPair
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.evidence.dictionary import Entry, entries_of
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks

_PAIRS_AT_ONCE = 100

Learned = TypeVar("Learned", bound=BilingualModel | float)


class SentenceTranslator(Protocol):
    def topics(self, texts: Sequence[str], sections: Sequence[int]) -> list[int | None]:
        """Return the topic of each text of one document."""

    def translate_sentences(
        self, texts: Sequence[str], topics: Sequence[int | None], bar: ProgressBar
    ) -> list[str]: ...


# From a hub name or a folder.
TranslatorLoader = Callable[[str, Direction], SentenceTranslator]


@dataclass(frozen=True)
class Request:
    direction: Direction
    cache: Path
    one_to_one: bool = False
    dictionary: Sequence[Entry] = ()
    # A hub name or a folder.
    model: str | None = None
    # Whether the source lines bring their translations; else perhaps a file of sentences with theirs.
    is_translated: bool = False
    translation_table: Path | None = None
    # The command gives it, as translation is a later stage.
    load_translator: TranslatorLoader | None = None


@dataclass(frozen=True)
class Prepared:
    aligner: Aligner
    # From a method that learns.
    bilingual_model: BilingualModel | None = None

    @property
    def learned(self) -> Sequence[Entry]:
        return entries_of(self.bilingual_model.lexicon) if self.bilingual_model else []


class Documents(Protocol):
    @property
    def sample(self) -> Sequence[DocumentPair]:
        """Return as many document pairs as fit in memory with ease."""

    def aligned(self, label: str, aligner: Aligner, limit: float) -> Iterator[tuple[DocumentPair, list[Bead]]]:
        """Yield the first documents, enough to reach `limit` sentences."""

    def learned(self, name: str, learn: Callable[[], Learned]) -> Learned:
        """Whatever depends on the documents as a whole is asked for here, so that an update can give the earlier."""


@dataclass(frozen=True)
class Method:
    prepare: Callable[[Request, Documents], Prepared]
    # Which of the options that only some methods have it takes.
    options: tuple[str, ...]
    # Whether --verify lets the encoder take part in the search, where it finds beads that a weak lexicon would doubt.
    verifies_in_search: bool = False
    always_verifies: bool = False


@dataclass(frozen=True)
class DocumentsInMemory:
    sample: Sequence[DocumentPair]

    def aligned(self, label: str, aligner: Aligner, limit: float) -> Iterator[tuple[DocumentPair, list[Bead]]]:
        chosen = self.sample[: count_within((sum(pair.size) for pair in self.sample), limit)]
        with ProgressBar(label, len(chosen)) as bar:
            for pairs in chunks(chosen, _PAIRS_AT_ONCE):
                yield from zip(pairs, aligner(pairs, Tally()), strict=True)
                bar.advance(len(pairs))

    def learned(self, name: str, learn: Callable[[], Learned]) -> Learned:
        return learn()


def count_within(sizes: Iterable[int], limit: float) -> int:
    """Return how many of the sizes it takes to reach `limit`."""
    return 1 + sum(1 for _ in takewhile(lambda total: total < limit, accumulate(sizes)))
