"""Reading users' files and writing ours."""

import bz2
import csv
import gzip
import hashlib
import io
import json
import lzma
import shutil
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from ruamel.yaml import YAML, YAMLError

from corpusbuild.errors import CorpusbuildError, UsageError, first_line

_OPENERS: dict[str, Callable[..., Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}
DECOMPRESSION_ERRORS = (OSError, lzma.LZMAError, zlib.error)
# Also the most that is read of a file that must be held whole.
LONGEST_LINE = 64 * 2**20
_LONGEST_YAML = 2**20


def require_file(path: Path) -> Path:
    if path.is_dir():
        raise CorpusbuildError(f"{path} is a folder. Name the files inside it.")
    if not path.exists():
        raise CorpusbuildError(f"{path} does not exist. Check the path.")
    if not path.is_file():
        raise CorpusbuildError(f"{path} is a pipe or a device, and it must be read more than once. Save it to a file.")
    return path


def open_bytes(path: Path) -> io.BufferedIOBase:
    """Open a file, decompressing it as its suffix says."""
    return _OPENERS.get(path.suffix.lower(), open)(path, "rb")


def uncompressed_name(path: Path) -> str:
    return path.stem if path.suffix.lower() in _OPENERS else path.name


def read_lines(path: Path, errors: str = "strict") -> Iterator[str]:
    return text_lines(open_bytes(require_file(path)), str(path), errors)


def text_lines(stream: Any, name: str, errors: str = "strict") -> Iterator[str]:
    """The lines of a UTF-8 byte stream, without their ends. Only CR and LF end a line."""
    try:
        with io.TextIOWrapper(stream, "utf-8-sig", errors) as text:
            while line := text.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise CorpusbuildError(f"{name} has a line of over {LONGEST_LINE:,} characters. Check the file.")
                yield line.removesuffix("\n")
    except UnicodeDecodeError:
        raise CorpusbuildError(f"{name} is not UTF-8 text. Save it as UTF-8 (plain, .gz, .bz2 or .xz).") from None
    except EOFError:
        raise CorpusbuildError(f"{name} is cut short. Download or copy it again.") from None
    except DECOMPRESSION_ERRORS as error:
        raise CorpusbuildError(f"{name} cannot be read: {first_line(error)}.") from None


def read_whole(lines: Iterable[str], name: str | Path, most: int = LONGEST_LINE) -> str:
    kept = io.StringIO()
    for line in lines:
        kept.write(f"{line}\n")
        if kept.tell() > most:
            raise CorpusbuildError(f"{name} has over {most:,} characters, too many for its kind. Check the file.")
    return kept.getvalue()


def tidied(line: str) -> str:
    """Composed, and with single spaces: the same however it was saved."""
    return unicodedata.normalize("NFC", " ".join(line.split()))


def cells_of(line: str, separator: str) -> list[str]:
    """Quotes are a spreadsheet's only where they enclose whole cells: `"Weird Al" Yankovic` keeps its own."""
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def read_yaml(path: Path) -> Any:
    try:
        return YAML(typ="safe", pure=True).load(read_whole(read_lines(path), path, _LONGEST_YAML))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise UsageError(
            f"{place} is not valid YAML: {getattr(error, 'problem', None) or first_line(error)}."
        ) from None
    except RecursionError:
        raise UsageError(f"{path} is nested too deeply. Check the file.") from None


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")


def open_for_lines(path: Path) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="utf-8", newline="\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary name that becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def link_or_copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        destination.hardlink_to(source)
    except OSError:  # A file system without hard links.
        shutil.copyfile(source, destination)


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def model_identity(model: str) -> str:
    """A hub name stands for itself. A folder is known by its contents, wherever it lies."""
    return digest([file_digest(path) for path in files_under(Path(model))]) if Path(model).is_dir() else model


def short_hash(text: str) -> int:
    """64 bits that stand for a text, where there are too many texts to hold."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def digest(*values: Any) -> str:
    """A fingerprint of JSON values that is the same in every process."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]
