"""The align-text command: the aligners on plain text, a sentence a line."""

import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from corpusbuild.alignment.beads import Bead, DocumentPair, Line, with_lone_sentences
from corpusbuild.alignment.evidence.dictionary import write_dictionary
from corpusbuild.alignment.preparing import prepare_aligner, request_for
from corpusbuild.alignment.request import DocumentsInMemory
from corpusbuild.alignment.settings import AlignTextSettings
from corpusbuild.core.digests import digest
from corpusbuild.core.display import Listing
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_lines, tidied, uncompressed_name, users_files_under, write_text
from corpusbuild.core.options import PathLike, path_list
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.runtime.command import command
from corpusbuild.runtime.loaded import unload
from corpusbuild.translation.decoding.models import load_sentence_translator
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_IN_MEMORY = "beads.txt"


@command(AlignTextSettings)
def align_text(settings: AlignTextSettings) -> dict[str, list[Bead]] | list[Bead]:
    """Align two lists of sentences, two files, or two folders of same-named files.

    Return the beads, which have their texts and their line numbers from zero. For files they come by file name.
    `translation` holds the source in the target language, line by line. `workdir` holds models and caches.
    """
    direction = parse_direction(settings.langs)
    given = {
        name: side for name in ("source", "target", "translation") if (side := getattr(settings, name)) is not None
    }
    lists = {name: side for name, side in given.items() if isinstance(side, list)}
    if lists and len(lists) < len(given):
        raise UsageError("Give lists of sentences only, or paths only.")
    inputs = [] if lists else [Path(path).expanduser() for path in given.values()]
    groups = {_IN_MEMORY: inputs} if lists else _grouped_files(inputs)
    outputs = (
        {}
        if settings.output is None
        else _output_paths(Path(settings.output).expanduser(), list(groups), any(map(Path.is_dir, inputs)))
    )
    saved = [] if settings.save_dictionary is None else [Path(settings.save_dictionary).expanduser()]
    _check_written(
        [*outputs.values(), *saved], [path for paths in groups.values() for path in paths], settings.dictionary
    )
    texts = {name: [_Text.of(str(path), read_lines(path)) for path in paths] for name, paths in groups.items()}
    if lists:
        texts[_IN_MEMORY] = [_Text.of(f"The {name}", lines) for name, lines in lists.items()]
    documents = DocumentsInMemory([_pair(*sides) for sides in texts.values()])
    request = request_for(
        settings,
        direction,
        Workdir(settings.workdir),
        load_translator=load_sentence_translator,
        is_translated=settings.translation is not None,
    )
    try:
        prepared = prepare_aligner(settings, request, documents)
        aligned: dict[str, list[Bead]] = {
            name: Listing(_by_line_number(beads, texts[name][0], texts[name][1], direction))
            for name, (_, beads) in zip(texts, documents.aligned("Aligning", prepared.aligner, math.inf), strict=True)
        }
    finally:
        unload()
    for name, path in outputs.items():
        write_text(path, "".join(f"{bead}\n" for bead in aligned[name]))
    for path in saved:
        write_dictionary(path, prepared.learned, direction)
    return aligned[_IN_MEMORY] if lists else aligned


@dataclass(frozen=True)
class _Text:
    name: str
    # Without the blank lines at the end.
    lines: list[str]
    # Of the lines that are not blank.
    numbers: list[int]

    @classmethod
    def of(cls, name: str, written: Iterable[str]) -> "_Text":
        lines = list(map(tidied, written))
        numbers = [number for number, line in enumerate(lines) if line]
        if not numbers:
            log.warning(f"{name} has no sentences.")
        return cls(name, lines[: max(numbers, default=-1) + 1], numbers)

    def text(self, numbers: tuple[int, ...], language: str) -> str:
        return join_sentences([self.lines[number] for number in numbers if self.lines[number]], language)

    def span(self, run: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(range(self.numbers[run[0]], self.numbers[run[-1]] + 1))


def _pair(source: _Text, target: _Text, translation: _Text | None = None) -> DocumentPair:
    translations = _translations(source, translation) if translation else [""] * len(source.numbers)
    sources = [Line(source.lines[n], place, translation=translations[place]) for place, n in enumerate(source.numbers)]
    targets = [Line(target.lines[n], place) for place, n in enumerate(target.numbers)]
    # Named by its size, so that a file's name has no bearing on its beads.
    return DocumentPair(digest(len(sources), len(targets)), sources, targets)


def _translations(source: _Text, translation: _Text) -> list[str]:
    if len(translation.numbers) == len(source.numbers):
        return [translation.lines[number] for number in translation.numbers]
    if len(translation.lines) == len(source.lines):
        return [translation.lines[number] for number in source.numbers]
    raise CorpusbuildError(
        f"{translation.name} has {len(translation.numbers):,} sentences, and {source.name} has "
        f"{len(source.numbers):,}. --translation must translate the source line by line."
    )


def _by_line_number(beads: list[Bead], source: _Text, target: _Text, direction: Direction) -> list[Bead]:
    """A bead takes in the blank lines between its sentences."""
    links = [replace(bead, source=source.span(bead.source), target=target.span(bead.target)) for bead in beads]
    return [
        replace(
            bead,
            source_text=source.text(bead.source, direction.source),
            target_text=target.text(bead.target, direction.target),
        )
        for bead in with_lone_sentences(links, len(source.lines), len(target.lines))
    ]


def _grouped_files(inputs: list[Path]) -> dict[str, list[Path]]:
    for path in inputs:
        if not path.exists():
            raise CorpusbuildError(f"{path} does not exist. Check the path.")
        if path.is_dir() != inputs[0].is_dir():
            raise UsageError(f"Of {inputs[0]} and {path}, only one is a folder. Give files only, or folders only.")
    if not inputs[0].is_dir():
        return {inputs[0].name: inputs}
    listings = [_listing(folder) for folder in inputs]
    for folder, listing in zip(inputs, listings, strict=True):
        if lacking := sorted(set().union(*listings) - listing.keys()):
            more = f" and {len(lacking) - 1:,} more" if len(lacking) > 1 else ""
            raise CorpusbuildError(f"{folder} lacks {lacking[0]}{more}. The folders must hold same-named files.")
    if not listings[0]:
        raise CorpusbuildError(f"{inputs[0]} holds no files. Check the path.")
    return {name: [listing[name] for listing in listings] for name in listings[0]}


def _listing(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in users_files_under(folder):
        relative = path.relative_to(folder)
        if not any(part.startswith(".") for part in relative.parts):
            name = relative.with_name(uncompressed_name(path)).as_posix()
            if files.setdefault(name, path) != path:
                raise CorpusbuildError(f"{files[name]} and {path} both stand for {name}. Remove one.")
    return files


def _output_paths(output: Path, names: list[str], from_folders: bool) -> dict[str, Path]:
    if from_folders and output.is_file():
        raise UsageError(f"{output} is a file. For two folders, --output takes a folder.")
    return {name: output / name if from_folders or output.is_dir() else output for name in names}


def _check_written(written: list[Path], read: list[Path], dictionary: PathLike | None) -> None:
    taken = {path.resolve() for path in (*read, *path_list(dictionary or []))}
    for path in written:
        if path.is_dir():
            raise UsageError(f"{path} is a folder, and a file is to be written there. Choose another name.")
        if path.resolve() in taken:
            raise UsageError(f"{path} would be overwritten. Choose another name for the output.")
        taken.add(path.resolve())
