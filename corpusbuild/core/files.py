"""Reading users' files and writing ours."""

import bz2
import gzip
import io
import json
import lzma
import os
import re
import shutil
import unicodedata
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, TextIO

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML, YAMLError

from corpusbuild.core.errors import CorpusbuildError, DamagedFileError, UsageError, first_line, reporting_full_disk
from corpusbuild.core.version import FORMAT_VERSION

_OPENERS: dict[str, Callable[..., Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}
DECOMPRESSION_ERRORS = (OSError, lzma.LZMAError, zlib.error)
# Also the most that is read of a file that must be held whole.
LONGEST_LINE = 64 * 2**20
_LONGEST_YAML = 2**20
_YAML_NULL = "tag:yaml.org,2002:null"
_UNDECODED = re.compile("[\ud800-\udfff]")
# What file managers leave in every folder that they show.
_LITTER = (".ds_store", "._", "thumbs.db", "desktop.ini")


def require_file(path: Path) -> Path:
    require_utf8(path.resolve())
    if path.is_dir():
        raise CorpusbuildError(f"{path} is a folder. Name the files inside it.")
    if not path.exists():
        raise CorpusbuildError(f"{path} does not exist. Check the path.")
    if not path.is_file():
        raise CorpusbuildError(f"{path} is a pipe or a device, and it must be read more than once. Save it to a file.")
    return path


def require_utf8(value: object) -> None:
    """Python hands on a name that is not UTF-8, but Parquet, JSON and the tokenizers cannot take it."""
    if _UNDECODED.search(str(value)):
        shown = _UNDECODED.sub("\ufffd", str(value))
        raise UsageError(f"'{shown}' is not UTF-8. Rename that file or folder, or set the terminal to UTF-8.")


def open_to_others(folder: Path) -> None:
    """safetensors writes files that only their owner can read. They get the access that their folder has."""
    for path in folder.rglob("*.safetensors"):
        path.chmod(path.parent.stat().st_mode & 0o666)


def open_bytes(path: Path) -> io.BufferedIOBase:
    """Open a file, decompressing it as its suffix says."""
    return _OPENERS.get(path.suffix.lower(), open)(path, "rb")


def uncompressed_name(path: Path) -> str:
    return path.stem if path.suffix.lower() in _OPENERS else path.name


def read_lines(path: Path, errors: str = "strict") -> Iterator[str]:
    return text_lines(open_bytes(require_file(path)), str(path), errors)


def text_lines(stream: Any, name: str, errors: str = "strict") -> Iterator[str]:
    """Yield the lines of a UTF-8 stream as `wc -l` counts them, without their ends. A stray CR becomes a space."""
    try:
        with io.TextIOWrapper(stream, "utf-8", errors, newline="\n") as text:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE + 1), ""), start=1):
                if len(line) > LONGEST_LINE:
                    raise CorpusbuildError(f"{name} has a line of over {LONGEST_LINE:,} characters. Check the file.")
                if errors == "strict" and "\0" in line:
                    raise CorpusbuildError(
                        f"{name} is not UTF-8 text: line {number:,} has NUL characters, as UTF-16 does. "
                        "Save it as UTF-8."
                    )
                if number == 1 and not line.endswith("\n") and "\r" in line.strip():
                    raise CorpusbuildError(f"The lines of {name} end in CR alone. Save it with LF or CRLF line ends.")
                # Files that were joined with `cat` have a BOM in their midst.
                yield line.removeprefix("\ufeff").rstrip("\r\n").replace("\r", " ")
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
    """Compose the text and give it single spaces, so that it is the same however it was saved."""
    return unicodedata.normalize("NFC", " ".join(line.split()))


def yaml_text(content: Any) -> str:
    yaml = YAML()
    yaml.width = 1000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(type(None), lambda dumper, _: dumper.represent_scalar(_YAML_NULL, "null"))
    text = io.StringIO()
    yaml.dump(content, text)
    return text.getvalue()


def read_yaml(path: Path, keeps_comments: bool = False) -> Any:
    try:
        yaml = YAML(typ="rt" if keeps_comments else "safe", pure=True)
        return yaml.load(read_whole(read_lines(path), path, _LONGEST_YAML))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise UsageError(
            f"{place} is not valid YAML: {getattr(error, 'problem', None) or first_line(error)}."
        ) from None
    except RecursionError:
        raise UsageError(f"{path} is nested too deeply. Check the file.") from None


def read_json(path: Path, shape: Any = Any, remedy: str = "Run the command that wrote it again.") -> Any:
    """Return a file that we wrote, as the type `shape`. Users mend some in an editor, which may add a BOM."""
    try:
        stored = parse_json(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        cause = f"it is not JSON ({error})" if path.stat().st_size else "it is empty"
        raise DamagedFileError(path, cause, remedy) from None
    if isinstance(stored, dict) and isinstance(version := stored.get("format_version"), int):
        require_known_format(path, version)
    try:
        return _adapter(shape).validate_python(stored)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "its content"
        message = problem["msg"].removeprefix("Value error, ")
        cause = "is missing" if problem["type"] == "missing" else f"is wrong ({message[0].lower()}{message[1:]})"
        raise DamagedFileError(path, f"{place} {cause}", remedy) from None


def parse_json(text: str) -> Any:
    """Whatever is wrong with the text raises ValueError. A string may hold a raw tab."""
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def require_known_format(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise CorpusbuildError(
            f"{path} has format {version}, and this corpusbuild reads up to {FORMAT_VERSION}. Upgrade corpusbuild."
        )


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary, open_for_lines(temporary) as file:
        file.write(text)
        file.flush()
        # Or a power cut could leave the new name without its content.
        os.fsync(file.fileno())


def open_for_lines(path: Path) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="utf-8", newline="\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary name that becomes `path` only if the block succeeds."""
    # Two commands may write one path.
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with reporting_full_disk(path):
            path.parent.mkdir(parents=True, exist_ok=True)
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


def users_files_under(folder: Path) -> list[Path]:
    return [path for path in files_under(folder) if not path.name.lower().startswith(_LITTER)]
