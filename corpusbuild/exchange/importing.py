"""The import stage: another tool's corpus to a parallel corpus."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import require_file
from corpusbuild.core.options import SPLITS, PathLike, Split, path_list
from corpusbuild.exchange.automatic_splits import AutomaticSplits
from corpusbuild.exchange.columns import parse_columns
from corpusbuild.exchange.holes import with_holes_numbered
from corpusbuild.exchange.imported_files import ImportedFiles, shard_name
from corpusbuild.exchange.inputs import data_files, sidecar_among
from corpusbuild.exchange.monolingual import import_monolingual
from corpusbuild.exchange.moses import moses_sources
from corpusbuild.exchange.records import RecordFile
from corpusbuild.exchange.recovery import earlier_imports
from corpusbuild.exchange.settings import CONTENT_TRANSLATION, FORMATS, ImportSettings
from corpusbuild.exchange.sidecar import attributed
from corpusbuild.exchange.source import ParallelSource, Row, check_text
from corpusbuild.exchange.swapped import languages_read
from corpusbuild.exchange.uncleaned import holds_alignments
from corpusbuild.exchange.wikibio import MONOLINGUAL_FORMAT, WikibioFile
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.config import Change, Config
from corpusbuild.workspace.corpus import mirrored, stored_direction, write_empty_splits
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Attribution, Passage
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_SHARD_ROWS = 50_000


def import_files(settings: ImportSettings, build_corpus: Callable[[Direction], StageResult]) -> StageResult:
    """Add the files to imported/, and have `build_corpus` make the parallel corpus from all that is there.

    Return the corpus's result, unless it is cleaned: then the rows that were imported are not the corpus.
    """
    workdir = Workdir(settings.workdir)
    given = path_list(settings.files)
    names = data_files(given, settings.format)
    if settings.format == MONOLINGUAL_FORMAT:
        return import_monolingual(list(names), settings, workdir)
    if settings.format == CONTENT_TRANSLATION and not settings.split:
        settings = replace(settings, split="auto")
    sources = _sources(names, settings.format, settings.langs, settings.columns, settings.document_ids)
    asked = _direction_of(sources, settings.langs)
    direction = stored_direction(workdir, asked)
    stage = f"imported/{direction}"
    works = [_Import(file, asked, direction, settings, sidecar_among(given, file.paths[0])) for file in sources]
    if not settings.split and not FORMATS[settings.format]:
        for work in works:
            work.named_split()
    choice = AutomaticSplits([work.rows for work in works]) if settings.split == "auto" else settings.split
    with changing_corpus(workdir, str(direction)):
        if holds_alignments(workdir, direction) and not settings.replace:
            raise CorpusbuildError(
                f"{workdir.root} holds an aligned {direction} corpus. Use another --workdir, or --replace."
            )
        earlier = None if settings.replace else earlier_imports(workdir, stage, stage)
        imported = ImportedFiles(replace(settings, langs=str(asked)), stage, earlier)
        for work in works:
            imported.add(work.source.name, work.paths, partial(work.write, stage, choice))
        config = Config(workdir)
        discarded = [
            Change(section, str(direction), None) for section in ("pair", "align", "clean") if settings.replace
        ]
        with config.changing(*imported.config_changes(config), *discarded):
            result = imported.run(stage, partial(_finish, stage, settings.split == "auto"))
            corpus = build_corpus(direction)
        if not config.entry("clean", str(direction)):
            return replace(corpus, up_to_date=result.up_to_date and corpus.up_to_date)
    if not corpus.up_to_date:
        dropped = sum(corpus.dropped.values())
        log.info(f"The {direction} corpus is cleaned again as before; {dropped:,} passages are in dropped/{direction}.")
    return result


def _finish(stage: str, is_split_automatically: bool, job: Job) -> None:
    write_empty_splits(job.folder / stage, job.tally)
    if is_split_automatically and (lacking := [split for split in SPLITS if not job.tally.kept[f"{split} passages"]]):
        job.warn(f"There are too few documents for a {' or '.join(lacking)} split.")


def _sources(
    names: dict[Path, str], format: str, langs: str | None, columns: str | None, document_ids: PathLike | None
) -> Sequence[ParallelSource]:
    if reader := FORMATS[format]:
        languages, chosen = parse_direction(langs) if langs else None, parse_columns(columns) if columns else None
        return [RecordFile(path, name, reader, languages, chosen) for path, name in names.items()]
    if format == CONTENT_TRANSLATION:
        # The aligner is slow to load.
        from corpusbuild.exchange.content_translation import ContentTranslationFile

        return [ContentTranslationFile(path, name) for path, name in names.items()]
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
    # As the user or the file names it, which gives the order of columns that do not name their languages.
    direction: Direction
    stored_as: Direction
    settings: ImportSettings
    sidecar: Path | None

    @property
    def paths(self) -> list[Path]:
        return [*self.source.paths, *filter(None, [self.sidecar])]

    def write(self, stage: str, choice: Split | AutomaticSplits | None, folder: Path) -> Tally:
        tally = Tally()
        numbers = Counter[str]()
        for rows in chunks(self.rows(tally), _SHARD_ROWS):
            by_split = defaultdict(list)
            for row in rows:
                chosen = choice(row.passage) if isinstance(choice, AutomaticSplits) else choice
                by_split[chosen or row.split or self.named_split()].append(row.passage)
            if not numbers:
                self._check_languages([row.passage for row in rows])
            tables = {f"{stage}/{split}": passages for split, passages in by_split.items()}
            for table, passages in tables.items():
                write_rows(folder / table / shard_name(self.source.name, numbers[table]), Passage, passages)
            if origins := [row.attribution for row in rows if row.attribution]:
                name = shard_name(self.source.name, numbers.total())
                write_rows(folder / stage / "attribution" / name, Attribution, origins)
            numbers.update(tables.keys())
            for split, passages in by_split.items():
                tally.kept[f"{split} passages"] += len(passages)
                tally.kept[f"{split} documents"] += sum(row.passage_index == 0 for row in passages)
                originals = filter(None, (row.original_language for row in passages))
                tally.noted.update(f"{split} passages original in {language}" for language in originals)
        return tally

    def _check_languages(self, passages: list[Passage]) -> None:
        path = self.source.paths[0]
        read = languages_read(passages, self.stored_as)
        if read == self.stored_as.reversed:
            raise CorpusbuildError(
                f"The {self.direction.source} side of {path} reads like {self.direction.target}, and the other way "
                "round. Swap the two languages in its header or its name or, if neither has them, in --langs."
            )
        for named, found in zip(self.stored_as, read, strict=True):
            # The identifier can be wrong about a dialect, so the user has the last word.
            if found not in self.stored_as and not self.settings.langs:
                raise CorpusbuildError(
                    f"The {named} side of {path} reads like {found}. Correct its header or its name; "
                    f"or, if it is right, say so with --langs {self.direction}."
                )
            if found != named:
                log.warning(f"The {named} side of {path} reads like {found}. Cleaning drops such rows.")

    def named_split(self) -> Split:
        if self.source.split:
            return self.source.split
        raise UsageError(
            f"The name of {self.source.paths[0]} does not say train, dev or test. Give --split, or --split auto."
        )

    def rows(self, tally: Tally) -> Iterator[Row]:
        rows = self.source.rows(self.direction, tally)
        seen = 0
        rows = attributed(rows, self.source.name, self.sidecar, self.direction) if self.sidecar else rows
        for number, row in enumerate(with_holes_numbered(rows, tally), start=1):
            for text in (row.passage.source_text, row.passage.target_text):
                check_text(text, self.source.paths[0], number)
            seen += row.passage.passage_index == 0
            if self.settings.max_documents and seen > self.settings.max_documents:
                tally.dropped["row after --max-documents"] += 1
            elif (seen - 1) % self.settings.every:
                tally.dropped["row of a document that --every skips"] += 1
            elif self.direction == self.stored_as:
                yield row
            else:
                yield Row(mirrored(row.passage), row.split, row.attribution and mirrored(row.attribution))
