"""Streams the pages of a MediaWiki XML dump."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lxml import etree

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.files import DECOMPRESSION_ERRORS
from corpusbuild.languages.codes import current_code
from corpusbuild.wiki.stretches import Stretch, stretches_of, whole_file
from corpusbuild.wikitext.titles import ARTICLE
from corpusbuild.workspace.direction import normalise_code

# Of XML, in which MediaWiki's 2 MiB of text can grow sixfold.
MAX_PAGE_BYTES = 32 * 2**20
_MOST_TAGS = 1_000_000

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_WIKI_NAME = re.compile(r"([a-z]{2,3}(?:_[a-z]+)*|simple)wiki(?![a-z])")
_OLD_STYLE_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|]+)", re.IGNORECASE)
_NUMBER = re.compile(r"\s*-?[0-9]{1,18}\s*")
_LONGEST_HEAD, _FED_AT_ONCE = 4 * 2**20, 2**20
_BAD_CONTENT = (etree.XMLSyntaxError, *DECOMPRESSION_ERRORS)


# Revision ids, each with the title of its page, or with None if that has been renamed since.
MarkedRevisions = Mapping[int, str | None]


class CutShortError(Exception):
    """Raised after the last whole page."""


@dataclass(frozen=True, slots=True)
class RawPage:
    page_id: int | None
    revision_id: int | None
    namespace: int
    title: str
    redirect: str | None
    is_wikitext: bool
    comment: str
    text: str
    timestamp: str = ""
    # What only a history dump has: the earlier revisions' number, and those of their summaries that link to a revision.
    earlier_revisions: int = 0
    earlier_comments: Sequence[tuple[int | None, str]] = ()
    # The id and the text of an earlier revision that a translation mark names.
    marked_revision: tuple[int, str] | None = None
    # What only a rendered page has.
    html: str | None = None
    categories: Sequence[str] = ()
    wikidata_id: str | None = None
    redirects_here: Sequence[str] = ()
    # Why the wiki no longer shows this revision, if the record says so.
    withdrawn: str | None = None


@dataclass(frozen=True)
class Dump:
    path: Path
    language: str | None
    namespaces: dict[int, str]
    stretches: list[Stretch]


def language_in_name(name: str) -> str | None:
    """Return the language in a database or file name such as frwiki-20260101-langlinks.sql.gz."""
    match = _WIKI_NAME.match(name.lower())
    return current_code(match[1]) if match else None


def open_dump(path: Path) -> Dump:
    """Check that the file is a dump, and read its header."""
    parser, head, root = _parser(("start",), None), b"", None
    try:
        for content in whole_file(path):
            head += content
            parser.feed(content)
            elements = [element for _, element in parser.read_events()]
            root = next(iter(elements), None) if root is None else root
            if root is not None and _name(root) not in ("mediawiki", "page"):
                raise _no_dump(path, f"it is another kind of XML, opening with <{_name(root)}>")
            if "page" in map(_name, elements) or len(head) > _LONGEST_HEAD:
                break
    except EOFError:
        if root is None and path.stat().st_size:
            raise cut_short(path) from None
    except _BAD_CONTENT as error:
        if next(parser.read_events(), root) is not None:
            raise _damaged(path, error) from None
        why = "it is not XML" if isinstance(error, etree.XMLSyntaxError) else first_line(error)
        raise _no_dump(path, why) from None
    if root is None:
        raise cut_short(path) if b"<" in head else _no_dump(path, "it is not XML" if head.strip() else "it is empty")
    if root.getroottree().docinfo.doctype:
        raise _no_dump(path, "it has a DOCTYPE")
    named, declared = language_in_name(root.findtext("{*}siteinfo/{*}dbname", "")), root.get(_XML_LANG)
    listed = root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
    return Dump(
        path=path,
        language=named or (declared and normalise_code(declared)) or language_in_name(path.name),
        namespaces={key: item.text for item in listed if item.text and (key := _number(item.get("key")))},
        stretches=stretches_of(path, head),
    )


def read_pages(stretch: Stretch, namespaces: dict[int, str], marked: MarkedRevisions) -> Iterator[RawPage]:
    """Yield each page at its latest revision."""
    history = _History(marked)
    try:
        for element in _closed_elements(stretch.xml()):
            if _name(element) == "revision":
                history.keep_latest(element)
                continue
            yield history.take(_page(element, namespaces))
            element.clear()
            while element.getparent() is not None and element.getprevious() is not None:
                del element.getparent()[0]
    except EOFError:
        raise CutShortError from None
    except _BAD_CONTENT as error:
        raise _damaged(stretch.path, error) from None


def _parser(events: tuple[str, ...], tags: tuple[str, ...] | None) -> etree.XMLPullParser:
    return etree.XMLPullParser(events, tag=tags, resolve_entities=False, huge_tree=True, remove_comments=True)


def _closed_elements(xml: Iterable[bytes]) -> Iterator[etree._Element]:
    parser, has_content, unclosed, tags = _parser(("end",), ("{*}page", "{*}revision")), False, 0, 0
    # A bz2 block can unpack to 45 MB.
    for content in (block[at : at + _FED_AT_ONCE] for block in xml for at in range(0, len(block), _FED_AT_ONCE)):
        has_content, unclosed = True, unclosed + len(content)
        tags += content.count(b"<")
        parser.feed(content)
        for _, element in parser.read_events():
            unclosed = tags = 0
            yield element
        if unclosed > MAX_PAGE_BYTES or tags > _MOST_TAGS:
            raise OSError(f"no page ends within {MAX_PAGE_BYTES // 2**20} MiB and {_MOST_TAGS:,} tags")
    try:
        # A stretch in which no page opens has no content.
        if has_content:
            parser.close()
    except etree.XMLSyntaxError:
        raise EOFError from None
    yield from (element for _, element in parser.read_events())


def _page(page: etree._Element, namespaces: dict[int, str]) -> RawPage:
    elements = {_name(child): child for child in page}
    fields = {name: element.text or "" for name, element in elements.items()}
    revision = {_name(child): child.text or "" for child in elements.get("revision", ())}
    title, text = " ".join(fields.get("title", "").split()), revision.get("text", "")
    # Schemas before 0.6 name neither the namespace nor a redirect's target.
    namespace = _number(fields.get("ns"))
    if namespace is None:
        namespace = next((key for key, name in namespaces.items() if title.startswith(f"{name}:")), ARTICLE)
    redirect = elements["redirect"].get("title") if "redirect" in elements else None
    if redirect is None and (match := _OLD_STYLE_REDIRECT.match(text)):
        redirect = match[1]
    return RawPage(
        page_id=_number(fields.get("id")),
        revision_id=_number(revision.get("id")),
        namespace=namespace,
        title=title,
        redirect=redirect,
        is_wikitext=revision.get("model", "wikitext") == "wikitext",
        comment=revision.get("comment", ""),
        text=text,
        timestamp=revision.get("timestamp", "").strip(),
    )


def _no_dump(path: Path, why: str) -> CorpusbuildError:
    return CorpusbuildError(
        f"{path} is not a Wikipedia dump: {why}. Give a file such as frwiki-DATE-pages-articles.xml.bz2."
    )


def cut_short(path: Path) -> CorpusbuildError:
    return CorpusbuildError(f"{path} is cut short before its first page can be read. Download it again.")


def _damaged(path: Path, error: Exception) -> CorpusbuildError:
    # The parser's line numbers count from the start of a stretch, and would mislead.
    return CorpusbuildError(f"{path} is damaged ({first_line(error).partition(', line ')[0]}). Download it again.")


def _name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _number(text: str | None) -> int | None:
    return int(text) if text and _NUMBER.fullmatch(text) else None


class _History:
    """What is kept of the earlier revisions of the page that is being read."""

    def __init__(self, marked: MarkedRevisions) -> None:
        self._marked = marked
        self._count = 0
        self._comments: list[tuple[int | None, str]] = []
        self._texts: dict[int, str] = {}

    def keep_latest(self, revision: etree._Element) -> None:
        """Drop the older of this revision and the one before it, so that a page's history never piles up."""
        previous = revision.getprevious()
        if previous is None or _name(previous) != "revision":
            return
        is_older = previous.findtext("{*}timestamp", "") > revision.findtext("{*}timestamp", "")
        self._note(revision if is_older else previous)
        if is_older:
            # The parser is still at this element: it has to stay, and takes the newer one's content.
            revision[:] = list(previous)
        revision.getparent().remove(previous)

    def _note(self, revision: etree._Element) -> None:
        self._count += 1
        number, comment = _number(revision.findtext("{*}id")), revision.findtext("{*}comment", "")
        if "Special:Redirect/revision/" in comment:
            self._comments.append((number, comment))
        if number and number in self._marked and (text := revision.findtext("{*}text")):
            self._texts[number] = text

    def take(self, page: RawPage) -> RawPage:
        """Return the page with its history, and start on the next. Of several marked revisions, the latest counts."""
        if not self._count:
            return page
        ids = [
            number
            for number in (*self._texts, page.revision_id or 0)
            if self._marked.get(number, "") in (page.title, None)
        ]
        latest = max(ids, default=0)
        marked = (latest, self._texts[latest]) if latest in self._texts else None
        page = replace(page, earlier_revisions=self._count, earlier_comments=self._comments, marked_revision=marked)
        self._count, self._comments, self._texts = 0, [], {}
        return page
