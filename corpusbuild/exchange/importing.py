"""The import stage: another tool's corpus to a parallel corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import require_file
from corpusbuild.core.options import (
    DEFAULT_WORKDIR,
    SPLITS,
    PathLike,
    Paths,
    Positive,
    Split,
    checked,
    choose,
    path_list,
)
from corpusbuild.exchange.automatic_splits import AutomaticSplits
from corpusbuild.exchange.columns import parse_columns
from corpusbuild.exchange.delimited import read_delimited
from corpusbuild.exchange.huggingface import read_dataset_file
from corpusbuild.exchange.imported_files import ImportedFiles, shard_name
from corpusbuild.exchange.inputs import data_files, sidecar_among
from corpusbuild.exchange.jsonl import read_jsonl
from corpusbuild.exchange.monolingual import import_monolingual
from corpusbuild.exchange.moses import moses_sources
from corpusbuild.exchange.originals import ImportPlace, discard_originals
from corpusbuild.exchange.records import Reader, RecordFile
from corpusbuild.exchange.recovery import earlier_imports
from corpusbuild.exchange.sidecar import attributed
from corpusbuild.exchange.source import ParallelSource, Row, check_text
from corpusbuild.exchange.swapped import seems_foreign, seems_swapped
from corpusbuild.exchange.tmx import read_tmx
from corpusbuild.exchange.wikibio import MONOLINGUAL_FORMAT, WikibioFile
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import StageResult, fingerprint_files
from corpusbuild.workspace.corpus import write_empty_splits
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.leaks import LEAKED, leak_warning, leaked_passages
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Attribution, Passage
from corpusbuild.workspace.tables import chunks, shards_in, write_rows
from corpusbuild.workspace.workdir import Workdir

_SHARD_ROWS = 50_000
_SWAPPED = "files whose languages seem swapped"
_FOREIGN = "files that seem to be in other languages"

# None for those that go by position, not by named fields.
FORMATS: dict[str, Reader | None] = {
    "wikibio": None,
    "moses": None,
    MONOLINGUAL_FORMAT: None,
    "tmx": read_tmx,
    "jsonl": read_jsonl,
    "tsv": read_delimited,
    "csv": read_delimited,
    "huggingface": read_dataset_file,
}


@checked
def import_corpus(
    files: Paths,
    *,
    format: str,
    langs: str | None = None,
    split: Split | Literal["auto"] | None = None,
    columns: str | None = None,
    document_ids: PathLike | None = None,
    max_documents: Positive | None = None,
    replace: bool = False,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> StageResult:
    """Add the rows of files or folders, uncleaned, to the pair's imported corpus, or to the monolingual text.

    `replace` discards what that held. `columns` names a table's two text columns, as "fr,en".
    `split="auto"` deals whole documents out to the three splits.
    `document_ids` has a line for each line of two `moses` files. `max_documents` takes the first so many of each file.
    """
    directory, reader = Workdir(workdir), choose(FORMATS, format := format.lower(), "format")
    if not (given := path_list(files)):
        raise UsageError("Name at least one file to import.")
    if document_ids and format != "moses":
        raise UsageError(f"--document-ids is for --format moses; {format} has titles or ids of its own.")
    if columns and not reader:
        raise UsageError(f"--columns is for formats with named fields, and {format} has none.")
    names = data_files(given, format)
    if format == MONOLINGUAL_FORMAT:
        if split:
            raise UsageError("Monolingual text has no splits. Leave --split out.")
        if max_documents:
            raise UsageError("--max-documents is for parallel text. For topics, give them --max-units.")
        return import_monolingual(list(names), langs, replace, directory)
    sources = _sources(names, format, langs, columns, document_ids)
    direction = _direction_of(sources, langs)
    works = [_Import(own, direction, max_documents, sidecar_among(given, own.paths[0])) for own in sources]
    parts = [split or (f"by row, or {work.source.split}" if reader else work.named_split()) for work in works]
    choice = AutomaticSplits([work.rows for work in works]) if split == "auto" else split
    options = (f", {max_documents} documents" if max_documents else "") + (f", {columns}" if columns else "")
    fingerprints = fingerprint_files([path for work in works for path in work.paths])
    with changing_corpus(directory, str(direction)):
        place = ImportPlace(direction, is_cleaned=False) if replace else ImportPlace.of(directory, direction)
        earlier = None if replace else earlier_imports(directory, place.stage, place.folders(with_attribution=True))
        if earlier and earlier.command != "import":
            raise CorpusbuildError(
                f"{directory.root} holds an aligned {direction} corpus. Use another --workdir, or --replace."
            )
        imported = ImportedFiles(format + options, fingerprints, earlier)
        for work, part in zip(works, parts, strict=True):
            imported.add(work.source.name, work.paths, part, partial(work.write, place, choice))
        may_attribute = reader or any(work.sidecar for work in works) or (earlier and earlier.folders[1:])
        finish = partial(_finish, place, split == "auto")
        result = imported.run(directory, place.stage, place.folders(bool(may_attribute)), finish)
        if replace:
            discard_originals(directory, direction)
    return result


def _finish(place: ImportPlace, is_dealt_out: bool, job: Job) -> None:
    folder, direction = job.folder / place.stage, place.direction
    write_empty_splits(folder, job.tally)
    for note, doubt in (
        (_SWAPPED, f"The source side of {{}} reads like {direction.target}. Are its languages swapped?"),
        (_FOREIGN, f"The text of {{}} does not read as {direction}. Check its header or its name, and --langs."),
    ):
        if doubted := [own for own, shard in sorted(job.shards.items()) if shard.tally.noted[note]]:
            job.warn(doubt.format(", ".join(doubted)))
    if is_dealt_out and (lacking := [own for own in SPLITS if not job.tally.kept[f"{own} passages"]]):
        job.warn(f"There are too few documents for a {' or '.join(lacking)} split.")
    if not place.is_cleaned:
        job.details[LEAKED] = leaked = leaked_passages(lambda split: shards_in(folder / split))
        if leaked:
            job.warn(leak_warning(leaked))


def _sources(
    names: dict[Path, str], format: str, langs: str | None, columns: str | None, document_ids: PathLike | None
) -> Sequence[ParallelSource]:
    if reader := FORMATS[format]:
        languages, chosen = parse_direction(langs) if langs else None, parse_columns(columns) if columns else None
        return [RecordFile(path, name, reader, languages, chosen) for path, name in names.items()]
    if format == "moses":
        return moses_sources(
            list(names), langs, require_file(Path(document_ids).expanduser()) if document_ids else None
        )
    return list(map(WikibioFile, names))


def _direction_of(sources: Sequence[ParallelSource], langs: str | None) -> Direction:
    direction = parse_direction(langs) if langs else sources[0].direction
    if direction is None:
        raise UsageError(
            f"The name of {sources[0].paths[0]} does not give its languages. Give --langs, in column order."
        )
    for source in sources:
        if source.direction and set(source.direction) != set(direction):
            raise UsageError(f"{source.paths[0]} is named as {source.direction}, not {direction}. Check --langs.")
    return parse_direction(str(direction))


@dataclass(frozen=True)
class _Import:
    source: ParallelSource
    direction: Direction
    max_documents: int | None
    sidecar: Path | None

    @property
    def paths(self) -> list[Path]:
        return [*self.source.paths, *filter(None, [self.sidecar])]

    def write(self, place: ImportPlace, choice: Split | AutomaticSplits | None, folder: Path) -> Tally:
        tally, numbers = Tally(), Counter[str]()
        for rows in chunks(self.rows(tally), _SHARD_ROWS):
            by_split = defaultdict(list)
            for row in rows:
                chosen = choice(row.passage) if isinstance(choice, AutomaticSplits) else choice
                by_split[chosen or row.split or self.named_split()].append(row.passage)
            if not numbers:
                passages = [row.passage for row in rows]
                tally.noted[_SWAPPED] = int(is_swapped := seems_swapped(passages, self.direction))
                tally.noted[_FOREIGN] = int(not is_swapped and seems_foreign(passages, self.direction))
            tables = {f"{place.stage}/{split}": own for split, own in by_split.items()}
            for table, passages in tables.items():
                write_rows(folder / table / shard_name(self.source.name, numbers[table]), Passage, passages)
            if origins := [row.attribution for row in rows if row.attribution]:
                name = shard_name(self.source.name, numbers.total())
                write_rows(folder / place.attribution / name, Attribution, origins)
            numbers.update(tables.keys())
            for split, passages in by_split.items():
                tally.kept[f"{split} passages"] += len(passages)
                tally.kept[f"{split} documents"] += sum(row.passage_index == 0 for row in passages)
                originals = filter(None, (row.original_language for row in passages))
                tally.noted.update(f"{split} passages original in {language}" for language in originals)
        return tally

    def named_split(self) -> Split:
        if self.source.split:
            return self.source.split
        raise UsageError(
            f"The name of {self.source.paths[0]} does not say train, dev or test. Give --split, or --split auto."
        )

    def rows(self, tally: Tally) -> Iterator[Row]:
        rows, seen = self.source.rows(self.direction, tally), 0
        rows = attributed(rows, self.source.name, self.sidecar, self.direction) if self.sidecar else rows
        for number, row in enumerate(rows, start=1):
            for text in (row.passage.source_text, row.passage.target_text):
                check_text(text, self.source.paths[0], number)
            seen += row.passage.passage_index == 0
            if self.max_documents and seen > self.max_documents:
                tally.dropped["row after --max-documents"] += 1
            else:
                yield row
