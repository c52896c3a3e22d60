"""The record that a stage leaves of what it was built from, and of what it wrote and dropped."""

from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from corpusbuild.core.digests import digest, shortened
from corpusbuild.core.settings import Settings
from corpusbuild.core.version import FORMAT_VERSION, __version__
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.graph import kind_of, scope_of

S = TypeVar("S", bound=Settings)

# In a corpus's details: what its last alignment added, changed and removed.
CHANGES = "changes"
# Also there, once it is cleaned: the origins for which a review holds, its own first.
REVIEW_ORIGINS = "review_origins"
# In the details of its alignments: the names of the dumps that the lexicon was learned from.
LEXICON_ORIGIN = "lexicon_origin"
# Among their derived values, if the lexicon was not learned from the present articles: its digest.
GIVEN_LEXICON = "lexicon"
# Among a corpus's derived values, if it has corrections of several files: a digest of them all.
MERGED_CORRECTIONS = "corrections"
# Among an extraction's notes. With the first, its resources hold a digest of every language's marks as the second.
WITH_HISTORY, MARKS = "articles with earlier revisions", "translation marks"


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


class Specification(BaseModel):
    """All that decides a stage's output."""

    format_version: int = FORMAT_VERSION
    stage: str
    version: int
    # The values of its options, except for files and folders.
    settings: dict[str, Any]
    # Digests of the rules, weights and presets that it used.
    resources: dict[str, Any]
    # For each option that names files, their checksums by path. Imports have an item for each source instead.
    input_files: dict[str, dict[str, str]]
    input_stages: dict[str, str] = {}
    # What the stage has found out about its inputs before it runs.
    derived: dict[str, Any] = {}

    @property
    def kind(self) -> str:
        return kind_of(self.stage)

    @property
    def scope(self) -> str:
        return scope_of(self.stage)

    @property
    def settings_key(self) -> str:
        return digest(self.version, self.settings, self.resources)

    @property
    def key(self) -> str:
        """Contents count and paths do not, so inputs and work directories may move."""
        contents = {option: self.input_checksums(option) for option in self.input_files}
        return digest(self.settings_key, contents, self.input_stages, self.derived)

    def input_checksums(self, option: str) -> list[str]:
        return [shortened(value) for value in self.input_files.get(option, {}).values()]

    def input_names(self, option: str) -> list[str]:
        return [Path(path).name for path in self.input_files.get(option, {})]

    def built_with(self, settings: type[S]) -> S:
        """Return the settings as they were for this result. Those that name files have their defaults."""
        return settings(**self.settings)

    @property
    def direction(self) -> Direction:
        """Return the languages of a model or of a translation."""
        return parse_direction(self.settings["langs"])


class Manifest(Specification):
    written_by: str = __version__
    folders: list[str]
    # False when an input was cut short: the tables are usable, but hold only a part.
    complete: bool
    tally: Tally
    warnings: list[str]
    details: dict[str, Any]
    files: dict[str, str]
    shards: dict[str, Shard]

    @property
    def fingerprint(self) -> str:
        """It depends on the output alone, so a rerun that changes nothing leaves later stages up to date."""
        return digest(self.files)

    def shards_in(self, folder: str) -> list[str]:
        """Return a table's files. Any other file in its folder is no part of it."""
        return sorted(name for name in self.files if name.rpartition("/")[0] == folder and name.endswith(".parquet"))

    def files_with(self, content: str) -> list[str]:
        return [name for name, held in self.files.items() if held == content]

    def was_built_from(self, other: "Manifest") -> bool:
        """Say whether this stage read the other's output as it is now."""
        return self.input_stages.get(other.stage) == other.fingerprint


def own_biographies_key(extraction: Manifest) -> str:
    """Return a digest of all that decides which biographies an extraction finds without its partner."""
    files = [extraction.input_checksums(option) for option in ("dumps", "rules", "wikidata")]
    settings = {name: value for name, value in extraction.settings.items() if name not in ("biographies_from", "lists")}
    resources = {name: value for name, value in extraction.resources.items() if name != MARKS}
    return digest(extraction.version, resources, settings, files)
