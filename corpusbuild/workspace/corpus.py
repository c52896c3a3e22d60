"""A parallel corpus, read in either direction."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import groupby, starmap
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.holes import with_holes_marked
from corpusbuild.workspace.leaks import LEAKED, Place, leaked_places
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.schemas import Passage, schema_of
from corpusbuild.workspace.tables import read_columns, write_rows
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Any)

_OTHER_SIDE = {"source": "target", "target": "source"}


@dataclass(frozen=True)
class Corpus:
    workdir: Workdir
    direction: Direction
    stored_as: Direction
    manifest: Manifest
    # Training passages that are passed over when it is read.
    left_out: frozenset[Place] = frozenset()

    @classmethod
    def open(cls, workdir: Workdir, langs: str | None) -> "Corpus":
        built = [parse_direction(scope) for scope in workdir.scopes("parallel")]
        direction = parse_direction(langs) if langs else only_direction(workdir, built)
        direction = direction.as_named_in([code for pair in built for code in pair])
        stored_as = direction if direction in built else direction.reversed
        if stored_as not in built:
            raise no_corpus(workdir, f"{direction} corpus")
        manifest = workdir.require(f"parallel/{stored_as}", f"{direction} corpus", "run")
        if changed := workdir.outdated_input(manifest):
            remedy = f"{workdir.command(workdir.rebuilding_command(manifest))} brings it up to date"
            log.warning(f"The {stored_as} corpus is older than {changed}; {remedy}.")
        return cls(workdir, direction, stored_as, manifest)

    @property
    def is_from_dumps(self) -> bool:
        return f"alignments/{self.stored_as}" in self.manifest.input_stages

    @property
    def is_cleaned(self) -> bool:
        """An imported corpus is not, until the user asks for it."""
        return bool(self.manifest.settings)

    def require_current(self, consequence: str = "") -> None:
        """Refuse an aligned corpus that is older than its articles."""
        if self.is_from_dumps and (changed := self.workdir.outdated_input(self.manifest)):
            command = self.workdir.command(self.workdir.rebuilding_command(self.manifest))
            raise CorpusbuildError(f"The corpus no longer matches {changed}{consequence}. Run {command} first.")

    def reversed(self) -> "Corpus":
        return replace(self, direction=self.direction.reversed)

    def as_stored(self) -> "Corpus":
        return replace(self, direction=self.stored_as)

    def without_leaks(self) -> "Corpus":
        """Return the corpus that models learn from: no training passage repeats a side of validation or test."""
        if self.manifest.details.get(LEAKED) == 0:
            return self
        return replace(self, left_out=frozenset(leaked_places(self.files)))

    def passages(self, split: Split) -> Iterator[Passage]:
        # The stored marks know nothing of what is left out, and the tables of release 0.1.0 have none.
        return with_holes_marked(starmap(Passage, self.columns(split, *schema_of(Passage).names)))

    def columns(self, split: Split, *names: str) -> Iterator[tuple[Any, ...]]:
        stored = names if self.direction == self.stored_as else map(_mirrored, names)
        if split != "train" or not self.left_out:
            return read_columns(self.files(split), *stored)
        rows = read_columns(self.files(split), "document_id", "passage_index", *stored)
        return (row[2:] for row in rows if row[:2] not in self.left_out)

    def files(self, split: Split) -> list[Path]:
        return [self.workdir / name for name in self.manifest.shards_in(f"{self.manifest.stage}/{split}")]

    def documents(self, split: Split) -> Iterator[list[Passage]]:
        return by_document(self.passages(split))

    def shards(self, split: Split, passages: int) -> Iterator[list[Passage]]:
        """Yield shards of whole documents, of about that many passages. An empty split has one."""
        size = self.size(split) / max(round(self.size(split) / passages), 1)
        return document_shards(self.passages(split), size)

    def size(self, split: Split) -> int:
        return self.manifest.tally.kept[f"{split} passages"] - (len(self.left_out) if split == "train" else 0)

    def require_split(self, split: Split) -> None:
        if not self.size(split):
            raise CorpusbuildError(
                f"The {self.stored_as} corpus has no {split} passages. Align more articles, or import a {split} file."
            )


def by_document(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return (list(document) for _, document in groupby(rows, key=attrgetter("document_id")))


def document_shards(rows: Iterable[Row], size: float) -> Iterator[list[Row]]:
    """Each but the last has at least that many rows, and no document lies in two."""
    shard: list[Row] = []
    for document in by_document(rows):
        if len(shard) >= size:
            yield shard
            shard = []
        shard += document
    yield shard


def write_empty_splits(corpus: Path, tally: Tally) -> None:
    """Write an empty shard where needed, so that every split opens as a table."""
    for split in SPLITS:
        if not tally.kept[f"{split} passages"]:
            write_rows(corpus / split / "empty.parquet", Passage, [])


def mirrored(row: Row) -> Row:
    """Return the row with source and target exchanged."""
    return type(row)(*(getattr(row, _mirrored(field.name)) for field in fields(row)))


def _mirrored(column: str) -> str:
    side, _, rest = column.partition("_")
    return f"{_OTHER_SIDE[side]}_{rest}" if side in _OTHER_SIDE else column


def stored_direction(workdir: Workdir, asked: Direction) -> Direction:
    """A language pair has one corpus, which keeps the direction in which it was begun."""
    for kind in ("parallel", "imported", "alignments", "pairs"):
        scopes = workdir.scopes(kind)
        if str(asked) in scopes:
            return asked
        if str(asked.reversed) in scopes:
            log.info(f"The {asked} corpus is stored as {asked.reversed}, and serves both directions.")
            return asked.reversed
    return asked


def no_corpus(workdir: Workdir, what: str) -> CorpusbuildError:
    first = "align" if len(workdir.scopes("extract")) == 2 else "extract --dump FILE"
    commands = f"{workdir.command(first)} or {workdir.command('import FILE --format FORMAT')}"
    return CorpusbuildError(f"{workdir.root} has no {what}. Run {commands} first.")


def only_direction(workdir: Workdir, built: list[Direction]) -> Direction:
    if not built:
        raise no_corpus(workdir, "parallel corpus")
    if len(built) == 1:
        return built[0]
    raise UsageError(f"{workdir.root} has several corpora ({', '.join(map(str, built))}). Choose one with --langs.")
