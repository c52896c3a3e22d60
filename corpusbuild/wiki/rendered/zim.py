"""Kiwix's ZIM files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from corpusbuild.core.digests import short_hash
from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wikitext.titles import ARTICLE
from corpusbuild.workspace.direction import normalise_code

PART_ENTRIES = 2_000

_MAGIC = b"ZIM\x04"
_WIKI_IN_NAME = re.compile(r"wikipedia_([a-z]{2,3}(?:-[a-z]+)*|simple)(?:[_.]|$)")
_SIMPLE_ENGLISH = re.compile(r"wikipedia_en[_-]simple")
# ZIM's own redirects cannot lead to a section, so such a redirect is a page that refreshes.
_REFRESH = re.compile(
    r"""<meta http-equiv="refresh" content="0; ?URL='?(?:\./)?([^"#]+?)(?:#[^"]*|')?\"""", re.IGNORECASE
)
_REVISION = re.compile(r"(?:[?;&]oldid=|Special:Redirect/revision/)(\d{1,18})")
# A table's columns are 64 bits, but JavaScript and spreadsheets keep 53.
_ID_BITS = 52


@dataclass(frozen=True)
class Entries:
    path: Path
    start: int
    end: int

    def pages(self) -> Iterator[RawPage | str]:
        archive = _archive(self.path)
        try:
            date = _metadata(archive, "Date")
            for number in range(self.start, self.end):
                if page := _page(archive._get_entry_by_id(number), date):
                    yield page
        except RuntimeError as error:
            raise _damaged(self.path, error) from None


@dataclass(frozen=True)
class ZimDump:
    path: Path
    language: str | None
    entries: int

    @classmethod
    def open(cls, path: Path, head: bytes) -> "ZimDump | None":
        if not head.startswith(_MAGIC):
            return None
        archive = _archive(path)
        return cls(path, _language(archive, path), archive.entry_count)

    def parts(self) -> Iterator[Entries]:
        for start in range(0, self.entries, PART_ENTRIES):
            yield Entries(self.path, start, min(start + PART_ENTRIES, self.entries))


def _archive(path: Path) -> Any:
    try:
        from libzim.reader import Archive
    except ImportError:
        raise CorpusbuildError(f"{path} is a ZIM file. Install its reader: pip install 'corpusbuild[zim]'.") from None
    try:
        return Archive(path)
    except RuntimeError as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> CorpusbuildError:
    return CorpusbuildError(f"{path} is damaged or cut short ({first_line(error)}). Download it again.")


def _metadata(archive: Any, key: str) -> str:
    return archive.get_metadata(key).decode(errors="replace") if key in archive.metadata_keys else ""


def _language(archive: Any, path: Path) -> str | None:
    import langcodes

    for name in (_metadata(archive, "Name"), path.name.lower()):
        if named := _WIKI_IN_NAME.match(name):
            return "simple" if _SIMPLE_ENGLISH.match(name) else normalise_code(named[1])
    code = _metadata(archive, "Language").partition(",")[0]
    return langcodes.get(code).language if code and langcodes.tag_is_valid(code) else None


def _page(entry: Any, date: str) -> RawPage | None:
    """Return None for pictures, styles and indexes."""
    if (item := entry.get_item()).mimetype.partition(";")[0] != "text/html":
        return None
    title, html, redirect = _title(entry), None, _title(item)
    if not entry.is_redirect:
        html = bytes(item.content).decode(errors="replace")
        refresh = _REFRESH.search(html, 0, 2000)
        redirect = unquote(refresh[1]) if refresh else ""
    revisions = _REVISION.findall(html or "")
    return RawPage(
        # A ZIM file has no page ids.
        page_id=short_hash(title) % 2**_ID_BITS,
        revision_id=int(revisions[-1]) if revisions else None,
        namespace=ARTICLE,
        title=title,
        redirect=redirect or None,
        is_wikitext=True,
        comment="",
        text="",
        timestamp=date,
        html=html,
    )


def _title(entry: Any) -> str:
    title = entry.title.removeprefix("A/") if entry.title == entry.path else entry.title
    return " ".join(title.replace("_", " ").split())
