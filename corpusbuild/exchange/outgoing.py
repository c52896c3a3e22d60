"""What an export writes from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from corpusbuild.core.options import SPLITS, Split
from corpusbuild.exchange.balancing import balanced_by_gender
from corpusbuild.exchange.records import ExportedPassage, Record
from corpusbuild.exchange.summary import Summary
from corpusbuild.languages.sentences import splitter_for
from corpusbuild.runtime.progress import counted
from corpusbuild.workspace.attribution import attributions
from corpusbuild.workspace.corpus import Corpus, by_document
from corpusbuild.workspace.holes import with_holes_marked
from corpusbuild.workspace.leaks import LEAK_NOTE
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Passage, record_of
from corpusbuild.workspace.workdir import Workdir

# What the field's line-based corpora call them.
FILE_NAMES: dict[Split, str] = {"train": "train", "validation": "dev", "test": "test"}


@dataclass
class Outgoing:
    workdir: Workdir
    langs: str | None
    split: Split | None
    balance: str | None = None
    single_sentences: bool = False
    tally: Tally = field(default_factory=Tally)
    # The hosts in the attribution, which tell the licence. None stands for a document without any.
    hosts: set[str | None] = field(default_factory=set)
    # What has been written of each split.
    summaries: defaultdict[Split, Summary] = field(default_factory=lambda: defaultdict(Summary))

    @cached_property
    def corpus(self) -> Corpus:
        corpus = Corpus.open(self.workdir, self.langs)
        corpus.require_current(", and its attribution would be wrong")
        if corpus.is_from_dumps:
            for code in corpus.direction:
                self.workdir.require(f"extract/{code}", f"{code} articles", "extract --dump FILE")
        if self.split:
            corpus.require_split(self.split)
        return corpus

    @property
    def extractions(self) -> list[str]:
        """Return the stages that the corpus's attribution is read from."""
        return [f"extract/{code}" for code in self.corpus.direction if self.corpus.is_from_dumps]

    @property
    def splits(self) -> list[Split]:
        return [split for split in self._asked_splits if not self.balance or self._balanced[split]]

    @property
    def emptied_splits(self) -> list[Split]:
        """Return the splits that balancing has left empty."""
        return [split for split in self._asked_splits if split not in self.splits]

    @property
    def _asked_splits(self) -> list[Split]:
        return [split for split in SPLITS if self.split in (None, split) and self.corpus.size(split)]

    @cached_property
    def _balanced(self) -> dict[Split, set[str]]:
        return balanced_by_gender(self.corpus, self._asked_splits, self.tally)

    def _is_written(self, split: Split, passage: Passage) -> bool:
        return self._is_in_balance(split, passage) and (not self.single_sentences or self._is_single(passage))

    def _is_in_balance(self, split: Split, passage: Passage) -> bool:
        return not self.balance or passage.document_id in self._balanced[split]

    def _is_single(self, passage: Passage) -> bool:
        if len(passage.source_sentence_indices) > 1 or len(passage.target_sentence_indices) > 1:
            return False
        # An imported row may hold several sentences without saying so.
        sides = zip((passage.source_text, passage.target_text), self.corpus.direction, strict=True)
        return self.corpus.is_from_dumps or all(len(splitter_for(code).split(text)) == 1 for text, code in sides)

    def documents(self, split: Split) -> Iterator[list[ExportedPassage]]:
        return by_document(self.records(split))

    def records(self, split: Split) -> Iterator[ExportedPassage]:
        """Yield a split's records, and count them as kept."""
        corpus = self.corpus
        origins = attributions(corpus, filter(partial(self._is_written, split), corpus.passages(split)))
        languages: Record = {
            "split": split,
            "source_language": corpus.direction.source,
            "target_language": corpus.direction.target,
        }
        self.tally.kept[f"{split} documents"] = len(origins)
        for origin in origins.values():
            self.note_origin(origin.source_url or origin.target_url)
        leaks = corpus.without_leaks().left_out if split == "train" else frozenset()
        passages = counted(f"Writing {split}", corpus.passages(split), corpus.size(split))
        for passage in with_holes_marked(self._chosen(split, passages)):
            self.tally.kept[f"{split} passages"] += 1
            self.summaries[split].add(passage)
            self.tally.noted[LEAK_NOTE] += (passage.document_id, passage.passage_index) in leaks
            yield ExportedPassage(**record_of(passage) | record_of(origins[passage.document_id]) | languages)

    def _chosen(self, split: Split, passages: Iterable[Passage]) -> Iterator[Passage]:
        for passage in passages:
            if self._is_written(split, passage):
                yield passage
            elif self._is_in_balance(split, passage):
                self.tally.dropped["passage of several sentences"] += 1

    def note_origin(self, url: str | None) -> None:
        host = re.match(r"https?://(?:[^/]*\.)?([^./]+\.[^./]+)/", url or "")
        self.hosts.add(host[1] if host else None)
        self.tally.noted["documents without a known URL"] += url is None

    def on_one_line(self, text: str, in_a_field: bool = False) -> str:
        """A field between tabs can hold no tab either."""
        text, replaced = re.subn(r"\r\n|[\r\n\t]" if in_a_field else r"\r\n|[\r\n]", " ", text)
        self.tally.noted["tabs and line breaks made spaces"] += replaced
        return text
