"""The import stage: another tool's corpus to a parallel corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from corpusbuild.errors import CorpusbuildError, UsageError
from corpusbuild.exchange.automatic_splits import AutomaticSplits
from corpusbuild.exchange.columns import parse_columns
from corpusbuild.exchange.delimited import read_delimited
from corpusbuild.exchange.huggingface import read_dataset_file
from corpusbuild.exchange.inputs import data_files, sidecar_among
from corpusbuild.exchange.jsonl import read_jsonl
from corpusbuild.exchange.ledger import Ledger, shard_name
from corpusbuild.exchange.monolingual import import_monolingual
from corpusbuild.exchange.moses import moses_sources
from corpusbuild.exchange.originals import ImportPlace, discard_originals
from corpusbuild.exchange.records import Reader, RecordFile
from corpusbuild.exchange.sidecar import attributed
from corpusbuild.exchange.source import ParallelSource, Row
from corpusbuild.exchange.swapped import seems_swapped
from corpusbuild.exchange.tmx import read_tmx
from corpusbuild.exchange.wikibio import MONOLINGUAL_FORMAT, WikibioFile
from corpusbuild.files import require_file
from corpusbuild.options import DEFAULT_WORKDIR, SPLITS, PathLike, Paths, Positive, Split, checked, choose, path_list
from corpusbuild.pipeline.job import Job
from corpusbuild.pipeline.runner import StageResult
from corpusbuild.workspace.corpus import write_empty_splits
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.leaks import LEAKED, leak_warning, leaked_passages
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Attribution, Passage
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

_SHARD_ROWS = 50_000
_SWAPPED = "files whose languages seem swapped"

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
    place = ImportPlace(direction, is_cleaned=False) if replace else ImportPlace.of(directory, direction)
    earlier = None if replace else directory.manifest(place.stage)
    if earlier and earlier.command != "import":
        raise CorpusbuildError(
            f"{directory.root} holds an aligned {direction} corpus. Use another --workdir, or --replace."
        )
    options = (f", {max_documents} documents" if max_documents else "") + (f", {columns}" if columns else "")
    ledger = Ledger(format + options, earlier)
    works = [_Import(own, place, max_documents, sidecar_among(given, own.paths[0])) for own in sources]
    choice = AutomaticSplits([work.rows for work in works]) if split == "auto" else split
    for work, source in zip(works, sources, strict=True):
        part = split or (f"by row, or {source.split}" if reader else work.named_split())
        ledger.add(source.name, [*source.paths, *filter(None, [work.sidecar])], part, partial(work.write, choice))

    def finish(job: Job) -> None:
        write_empty_splits(job.folder / place.stage, job.tally)
        if swapped := [own for own, shard in sorted(job.shards.items()) if shard.tally.noted[_SWAPPED]]:
            job.warn(
                f"The source side of {', '.join(swapped)} reads like {direction.target}. Are its languages swapped?"
            )
        if split == "auto" and (lacking := [own for own in SPLITS if not job.tally.kept[f"{own} passages"]]):
            job.warn(f"There are too few documents for a {' or '.join(lacking)} split.")
        if not place.is_cleaned:
            job.details[LEAKED] = leaked = leaked_passages(job.folder / place.stage)
            if leaked:
                job.warn(leak_warning(leaked))

    may_attribute = reader or any(sidecar_among(given, path) for path in names) or (earlier and earlier.folders[1:])
    folders = [place.stage, *([place.attribution] if may_attribute and not place.is_cleaned else [])]
    result = ledger.run(directory, place.stage, folders, finish)
    if replace:
        discard_originals(directory, direction)
    return result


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
    place: ImportPlace
    max_documents: int | None
    sidecar: Path | None

    def write(self, choice: Split | AutomaticSplits | None, folder: Path) -> Tally:
        tally, numbers = Tally(), Counter[str]()
        for rows in chunks(self.rows(tally), _SHARD_ROWS):
            by_split = defaultdict(list)
            for row in rows:
                chosen = choice(row.passage) if isinstance(choice, AutomaticSplits) else choice
                by_split[chosen or row.split or self.named_split()].append(row.passage)
            if not numbers:
                tally.noted[_SWAPPED] = int(seems_swapped([row.passage for row in rows], self.place.direction))
            tables = {f"{self.place.stage}/{split}": own for split, own in by_split.items()}
            for table, passages in tables.items():
                write_rows(folder / table / shard_name(self.source.name, numbers[table]), Passage, passages)
            if origins := [row.attribution for row in rows if row.attribution]:
                name = shard_name(self.source.name, numbers.total())
                write_rows(folder / self.place.attribution / name, Attribution, origins)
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
        rows, seen = self.source.rows(self.place.direction, tally), 0
        for row in attributed(rows, self.source.name, self.sidecar, self.place.direction) if self.sidecar else rows:
            seen += row.passage.passage_index == 0
            if self.max_documents and seen > self.max_documents:
                tally.dropped["row after --max-documents"] += 1
            else:
                yield row
