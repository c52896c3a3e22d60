"""Wikimedia Enterprise's records: one article a line, in a tar.gz or loose."""

import io
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.files import DECOMPRESSION_ERRORS, open_bytes, parse_json
from corpusbuild.wiki.dump import MAX_PAGE_BYTES, CutShortError, RawPage, cut_short, language_in_name
from corpusbuild.wikitext.titles import ARTICLE

PART_BYTES = 16 * 2**20
UNREADABLE = "record that cannot be read"

_SPACE = b"\xef\xbb\xbf \t\r\n"
_TAR_MAGIC = slice(257, 262)
_OPENS_AS_JSON = re.compile(rb'\[?\s*\{\s*"')
_RECORD_FILE = re.compile(r"(?:^|/)[^./][^/]*\.(?:nd)?jsonl?$", re.IGNORECASE)


@dataclass(frozen=True)
class Records:
    """Some lines of a dump. The main process unpacks them, since gzip cannot be entered in the middle."""

    path: Path
    start: int
    lines: list[bytes]
    is_cut_short: bool = False

    @property
    def end(self) -> int:
        return self.start + sum(map(len, self.lines))

    def pages(self) -> Iterator[RawPage | str]:
        for line in self.lines:
            try:
                records = _records_in(line)
                pages = [page for record in records for page in _pages(record)]
            except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
                yield UNREADABLE
            else:
                yield from pages
        if self.is_cut_short:
            raise CutShortError


@dataclass(frozen=True)
class EnterpriseDump:
    path: Path
    language: str | None

    @classmethod
    def open(cls, path: Path, head: bytes) -> "EnterpriseDump | None":
        """Return None if the file, whose content opens with `head`, is neither JSON nor a tar."""
        if head[_TAR_MAGIC] != b"ustar" and not _OPENS_AS_JSON.match(head.lstrip(_SPACE)):
            return None
        first = next(cls(path, None).parts(1))
        if first.is_cut_short and not first.lines:
            raise cut_short(path)
        try:
            record = _records_in(first.lines[0])[0]
            record["name"]
        except (ValueError, KeyError, TypeError, IndexError):
            record = {}
        if "article_body" not in record and not (record and _withdrawal(record)):
            raise CorpusbuildError(
                f"{path} is not a Wikipedia dump: it holds no record with an article_body. "
                "Give MediaWiki XML, a Wikimedia Enterprise HTML dump or a ZIM file."
            )
        wiki = str(_identifier(record, "is_part_of"))
        return cls(path, language_in_name(wiki) or language_in_name(path.name))

    def parts(self, size: int | None = None) -> Iterator[Records]:
        lines: list[bytes] = []
        start = held = 0
        try:
            for line in _lines(self.path):
                lines.append(line)
                held += len(line)
                if held >= (size or PART_BYTES):
                    yield Records(self.path, start, lines)
                    lines, start, held = [], start + held, 0
        except (EOFError, tarfile.ReadError):
            yield Records(self.path, start, lines, is_cut_short=True)
        except (tarfile.TarError, *DECOMPRESSION_ERRORS) as error:
            raise CorpusbuildError(f"{self.path} is damaged ({first_line(error)}). Download it again.") from None
        else:
            yield Records(self.path, start, lines)


def _lines(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as file:
        is_tar = file.read(_TAR_MAGIC.stop)[_TAR_MAGIC] == b"ustar"
        file.seek(0)
        if not is_tar:
            yield from _record_lines(file)
            return
        with tarfile.open(fileobj=file, mode="r:") as archive:
            for member in archive:
                if member.isfile() and _RECORD_FILE.search(member.name) and (content := archive.extractfile(member)):
                    yield from _record_lines(content)
        # A tar that ends between two members looks whole, but gzip knows better.
        file.read()


def _record_lines(file: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    while line := file.readline(MAX_PAGE_BYTES):
        if len(line) == MAX_PAGE_BYTES:
            raise OSError(f"no record ends within {MAX_PAGE_BYTES // 2**20} MiB")
        is_last, line = not line.endswith(b"\n"), line.strip(_SPACE)
        if line in (b"{", b"[", b"[{"):  # One record, or the API's list, set out over many lines.
            yield line + file.read(MAX_PAGE_BYTES)
        elif is_last and line and not _is_json(line):
            raise EOFError
        elif line:
            yield line


def _is_json(line: bytes) -> bool:
    try:
        _records_in(line)
    except ValueError:
        return False
    return True


def _records_in(line: bytes) -> list[Any]:
    content = parse_json(line.decode())
    return content if isinstance(content, list) else [content]


def _identifier(record: dict[str, Any], key: str) -> Any:
    return (record.get(key) or {}).get("identifier")


def _number(value: Any) -> int | None:
    return int(value) if value is not None and 0 <= int(value) < 2**63 else None


def _names(record: dict[str, Any], key: str) -> list[str]:
    return [_text(entry["name"]) for entry in record.get(key) or ()]


def _text(value: str | None) -> str:
    """JSON can hold half of a surrogate pair, and Parquet cannot."""
    return (value or "").encode(errors="replace").decode()


def _is_hidden(record: dict[str, Any], part: str) -> bool:
    """Most records have no `visibility`. In one that has, Wikimedia's writers may leave a false value out."""
    visibility = record.get("visibility")
    return isinstance(visibility, dict) and bool(visibility) and not visibility.get(part)


def _withdrawal(record: dict[str, Any]) -> str | None:
    event = record.get("event")
    if isinstance(event, dict) and event.get("type") == "delete":
        return "deleted page"
    return "page whose text is hidden" if _is_hidden(record, "text") else None


def _pages(record: dict[str, Any]) -> Iterator[RawPage]:
    body, title = record.get("article_body") or {}, " ".join(_text(record["name"]).split())
    namespace = _number(_identifier(record, "namespace")) or ARTICLE
    yield RawPage(
        page_id=_number(record.get("identifier")),
        revision_id=_number(_identifier(record, "version")),
        namespace=namespace,
        title=title,
        redirect=None,
        is_wikitext=True,
        comment="" if _is_hidden(record, "comment") else _text((record.get("version") or {}).get("comment")),
        text=_text(body.get("wikitext")),
        timestamp=_text(record.get("date_modified")),
        html=_text(body.get("html")) or None,
        categories=[name.partition(":")[2] for name in _names(record, "categories")],
        wikidata_id=_text(_identifier(record, "main_entity")) or None,
        redirects_here=_names(record, "redirects") if namespace == ARTICLE else [],
        withdrawn=_withdrawal(record),
    )
