"""What an export writes from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from corpusbuild.core.options import SPLITS, Split
from corpusbuild.exchange.balancing import balanced_by_gender
from corpusbuild.exchange.records import ExportedPassage, Record
from corpusbuild.runtime.progress import counted
from corpusbuild.workspace.attribution import attributions
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.leaks import LEAK_NOTE
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import record_of
from corpusbuild.workspace.workdir import Workdir

# What the field's line-based corpora call them.
FILE_NAMES: dict[Split, str] = {"train": "train", "validation": "dev", "test": "test"}


@dataclass
class Outgoing:
    workdir: Workdir
    langs: str | None
    split: Split | None
    balance: str | None = None
    tally: Tally = field(default_factory=Tally)
    # The hosts in the attribution, which tell the licence. None stands for a document without any.
    hosts: set[str | None] = field(default_factory=set)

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

    def includes(self, split: Split, document_id: str) -> bool:
        return not self.balance or document_id in self._balanced[split]

    def records(self, split: Split) -> Iterator[ExportedPassage]:
        """Yield a split's records, and count them as kept."""
        corpus = self.corpus
        origins = attributions(corpus, (row for row in corpus.passages(split) if self.includes(split, row.document_id)))
        languages: Record = {
            "split": split,
            "source_language": corpus.direction.source,
            "target_language": corpus.direction.target,
        }
        self.tally.kept[f"{split} documents"] = len(origins)
        for origin in origins.values():
            self.note_origin(origin.source_url or origin.target_url)
        leaks = corpus.without_leaks().left_out if split == "train" else frozenset()
        for passage in counted(f"Writing {split}", corpus.passages(split), corpus.size(split)):
            if passage.document_id not in origins:
                continue
            self.tally.kept[f"{split} passages"] += 1
            self.tally.noted[LEAK_NOTE] += (passage.document_id, passage.passage_index) in leaks
            yield ExportedPassage(**record_of(passage) | record_of(origins[passage.document_id]) | languages)

    def note_origin(self, url: str | None) -> None:
        host = re.match(r"https?://(?:[^/]*\.)?([^./]+\.[^./]+)/", url or "")
        self.hosts.add(host[1] if host else None)
        self.tally.noted["documents without a known URL"] += url is None

    def on_one_line(self, text: str, in_a_field: bool = False) -> str:
        """A field between tabs can hold no tab either."""
        text, replaced = re.subn(r"\r\n|[\r\n\t]" if in_a_field else r"\r\n|[\r\n]", " ", text)
        self.tally.noted["tabs and line breaks made spaces"] += replaced
        return text
