"""Line-parallel text: two files with one name and each language's ending."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, islice, repeat
from pathlib import Path

from langcodes import standardize_tag

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_lines, uncompressed_name
from corpusbuild.exchange.document_ids import DocumentId, read_ids
from corpusbuild.exchange.source import EMPTY_SIDE, Row, bare_passage, split_in, stem_and_language
from corpusbuild.workspace.direction import Direction, direction_between, parse_direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import DOCUMENT_MARK

_IDS_NAME = re.compile(r"(?:(.*)\.)?docids?(?:\.tsv|\.txt)?")


class MosesFiles:
    def __init__(self, name: str, by_language: dict[str, Path], ids: Path | None) -> None:
        self._by_language, self._ids = by_language, ids
        self.name, self.split = name, split_in(name)
        self.paths = [*(by_language[code] for code in sorted(by_language)), *([ids] if ids else [])]
        self.direction: Direction | None = direction_between(by_language) or Direction(*by_language)

    def rows(self, direction: Direction, tally: Tally) -> Iterator[Row]:
        source, target = (self._by_language[code] for code in direction)
        lengths = [_lines_with_text(path) for path in (source, target)]
        if lengths[0] != lengths[1]:
            raise CorpusbuildError(
                f"{source} has {lengths[0]:,} lines and {target} has {lengths[1]:,}. They must match line by line."
            )
        ids = read_ids(self._ids, source, lengths[0]) if self._ids else repeat(None)
        has_marks, runs = self._has_marks(source, lengths[0]), Counter[str]()
        for key, rows in groupby(_rows(source, target, ids, has_marks, tally), key=lambda row: row[0].key):
            runs[key] += 1
            document_id = f"{self.name}:{key}" + (f"#{runs[key]}" if runs[key] > 1 else "")
            for index, (document, source_text, target_text) in enumerate(rows):
                yield Row(bare_passage(document_id, index, source_text, target_text, document.original_language))

    def _has_marks(self, source: Path, lines: int) -> bool:
        """Beside ids, `<d>` is a sentence like any other, unless one opens each of their documents."""
        marks = (line.strip().lower() == DOCUMENT_MARK for line in read_lines(source))
        if not self._ids:
            return any(marks)
        documents = groupby(zip(read_ids(self._ids, source, lines), marks, strict=False), key=lambda row: row[0].key)
        count = 0
        for _, rows in documents:
            if [is_mark for _, is_mark in islice(rows, 2)] != [True, False]:
                return False
            count += 1
        return count > 1


def _rows(
    source: Path, target: Path, ids: Iterator[DocumentId | None], has_marks: bool, tally: Tally
) -> Iterator[tuple[DocumentId, str, str]]:
    """Without marks or ids, a line is a document: nothing says that its neighbours are its context."""
    opened = 1
    rows = zip(read_lines(source), read_lines(target), ids, strict=False)
    for number, (source_line, target_line, document) in enumerate(rows, start=1):
        texts = [source_line.strip(), target_line.strip()]
        marks = [(has_marks or not document) and text.lower() == DOCUMENT_MARK for text in texts]
        if any(marks) and not all(marks):
            raise CorpusbuildError(f"Line {number:,} is {DOCUMENT_MARK} in only one of {source} and {target}.")
        if all(marks) or not has_marks:
            opened = number
        if all(texts) and not any(marks):
            yield document or DocumentId(str(opened)), texts[0], texts[1]
        elif any(texts) and not any(marks):
            tally.dropped[EMPTY_SIDE] += 1


def moses_sources(paths: list[Path], langs: str | None = None, document_ids: Path | None = None) -> list[MosesFiles]:
    ids: dict[str, Path] = {}
    groups: dict[str, list[tuple[str | None, Path]]] = defaultdict(list)
    for path in paths:
        if named := _IDS_NAME.fullmatch(name := uncompressed_name(path).lower()):
            ids[named[1] or ""] = path
        else:
            stem, language = stem_and_language(name)
            groups[stem].append((language, path))
    if langs and [len(group) for group in groups.values()] == [1, 1] and len(set(map(split_in, groups))) == 1:
        groups = {min(groups): _in_order([file for group in groups.values() for file in group], parse_direction(langs))}
    if stray := ids.keys() - groups.keys():
        raise UsageError(f"No two files have the name of {ids[min(stray)]}. Rename it, or give it as --document-ids.")
    if document_ids and len(groups) > 1:
        raise UsageError("--document-ids is for one pair of files. Import each pair alone, or add NAME.docids files.")
    return [MosesFiles(stem or "corpus", _pair(group), document_ids or ids.get(stem)) for stem, group in groups.items()]


def _in_order(files: list[tuple[str | None, Path]], direction: Direction) -> list[tuple[str | None, Path]]:
    """Two files of unlike names are source and target, unless an ending says otherwise."""
    endings = [ending and standardize_tag(ending.partition("_")[0]) for ending, _ in files]
    if any(ending not in (None, *direction) for ending in endings) or endings[0] == endings[1] is not None:
        return files
    is_swapped = endings[0] == direction.target or endings[1] == direction.source
    codes = direction.reversed if is_swapped else direction
    return [(code, path) for code, (_, path) in zip(codes, files, strict=True)]


def _pair(group: list[tuple[str | None, Path]]) -> dict[str, Path]:
    for language, path in group:
        if language is None:
            raise UsageError(f"The name of {path} must end in its language, as in train.fr and train.en.")
    if len(group) != 2 or len(dict(group)) != 2:
        names = ", ".join(str(path) for _, path in group)
        raise UsageError(f"Line-parallel files come in twos, such as train.fr and train.en; not {names}.")
    return {str(language): path for language, path in group}


def _lines_with_text(path: Path) -> int:
    """Blank lines at the end do not count."""
    return max((number for number, line in enumerate(read_lines(path), start=1) if line.strip()), default=0)
