"""The record that a stage leaves of what it read, wrote and dropped."""

from collections import Counter
from typing import Any

from pydantic import BaseModel, Field

from corpusbuild.core.files import digest
from corpusbuild.core.version import FORMAT_VERSION, __version__
from corpusbuild.workspace.calls import Call

MONOLINGUAL_STAGE = "monolingual/imported"
# In a corpus's details: what its last alignment added, changed and removed.
CHANGES = "changes"
# In the details of its alignments: the names of the dumps that the lexicon was learned from.
LEXICON_ORIGIN = "lexicon_origin"


def lexicon_file(direction: object) -> str:
    return f"dictionaries/{direction}/lexicon.npz"


class Tally(BaseModel):
    kept: Counter[str] = Field(default_factory=Counter)
    dropped: Counter[str] = Field(default_factory=Counter)
    # Counts that are neither: unrendered templates, kinds of evidence.
    noted: Counter[str] = Field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.kept.update(other.kept)
        self.dropped.update(other.dropped)
        self.noted.update(other.noted)


class Shard(BaseModel):
    """A finished task: the key of its inputs, and the digests of the files it wrote."""

    key: str
    files: dict[str, str]
    tally: Tally


class Manifest(BaseModel):
    format_version: int = FORMAT_VERSION
    written_by: str = __version__
    stage: str
    command: str
    key: str
    settings: dict[str, Any]
    input_files: dict[str, str]
    input_stages: dict[str, str]
    folders: list[str]
    # False when an input was cut short: the tables are usable, but hold only a part.
    complete: bool
    tally: Tally
    warnings: list[str]
    details: dict[str, Any]
    files: dict[str, str]
    shards: dict[str, Shard]
    # What builds it again. Earlier releases wrote none.
    calls: list[Call] = []

    @property
    def fingerprint(self) -> str:
        """Depends on the output alone, so a rerun that changes nothing leaves later stages up to date."""
        return digest(self.files)

    def shards_in(self, folder: str) -> list[str]:
        """A table's files. Any other that lies in its folder is no part of it."""
        return sorted(name for name in self.files if name.rpartition("/")[0] == folder and name.endswith(".parquet"))

    def files_with(self, content: str) -> list[str]:
        return [name for name, held in self.files.items() if held == content]

    def was_built_from(self, other: "Manifest") -> bool:
        """Whether this stage read the other's output as it is now."""
        return self.input_stages.get(other.stage) == other.fingerprint
