"""Reads link files: which title of one wiki goes with which of the other."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, uncompressed_name
from corpusbuild.languages.codes import current_code, site_of
from corpusbuild.wiki.dump import language_in_name
from corpusbuild.wiki.sql import SqlDump, unescaped
from corpusbuild.wiki.title_list import listed_marks, read_title_list
from corpusbuild.wiki.wikidata import articles_in, is_wikidata, linked_titles
from corpusbuild.wikitext.titles import normalise_title
from corpusbuild.workspace.database import Database
from corpusbuild.workspace.direction import Direction, normalise_code
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Mark, Title, schema_of
from corpusbuild.workspace.tables import chunks, read_table
from corpusbuild.workspace.workdir import Workdir

LANGLINKS, ITEMS_PER_SITE, WIKIDATA, LIST = "langlinks", "wb_items_per_site", "wikidata", "list of titles"

_ROWS_AT_ONCE = 100_000
_KNOWN_KINDS = "Give a langlinks or wb_items_per_site table, Wikidata JSON, or two columns of titles."

Links = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Articles:
    """What a reader may need to know of the two wikis."""

    # A language's `page_id` and `title` columns, for all its articles.
    # None for a wiki that is yet to be read, whose pages are then named by `id_key`.
    titles: Callable[[str], pa.Table | None]
    # Those of some titles that name a kept article of a language.
    kept_among: Callable[[str, list[str]], set[str]]
    database: Database


@dataclass(frozen=True)
class LinkFile:
    kind: str
    # The wiki whose page ids it holds, if any.
    language: str | None
    # Gives (source title, target title).
    read: Callable[[Articles, Tally], Links]
    # Gives the translations that it declares.
    marks: Callable[[], Iterable[Mark]] = tuple


def all_titles(workdir: Workdir, language: str) -> pa.Table:
    """An extraction without a titles table knows the kept articles only."""
    shards = workdir.shards(f"titles/{language}") or workdir.shards(f"pages/{language}")
    schema = schema_of(Title)
    return pa.concat_tables([schema.empty_table(), *(read_table(shard, schema.names).cast(schema) for shard in shards)])


def langlinks_beside(dumps: Sequence[Path], language: str) -> Path | None:
    """Return the wiki's table under Wikimedia's name: that of the dumps' date, else the newest.

    ZIM files lack its ids.
    """
    name = re.compile(rf"{site_of(language)}(-\d{{8}}|-latest)?-langlinks\.sql(\.gz|\.bz2|\.xz)?", re.IGNORECASE)
    folders = {dump.parent for dump in dumps if dump.suffix.lower() != ".zim" and dump.parent.is_dir()}
    dates = {
        path: match[1] or "" for folder in folders for path in folder.iterdir() if (match := name.fullmatch(path.name))
    }

    def rank(path: Path) -> tuple[bool, str, Path]:
        return any(f"{dates[path]}-" in dump.name for dump in dumps if dates[path]), dates[path], path

    return max(dates, key=rank, default=None)


def id_key(identifier: int | str | None) -> str:
    """Return a key that stands for the title of the page with that page id or Wikidata id. No title has a hash sign."""
    return f"#{identifier}"


def tells_items(path: Path) -> bool:
    dump = SqlDump.open(path)
    return dump.table == ITEMS_PER_SITE if dump else is_wikidata(path)


def items_of_pages(path: Path, language: str) -> Iterator[tuple[int, str]]:
    """Yield the numbers of Wikidata items, each with the title of its page on that wiki, as far as the file
    tells them.
    """
    site = site_of(language)
    if dump := SqlDump.open(path):
        if dump.table == ITEMS_PER_SITE:
            rows = dump.rows(int, int, str, str)
            yield from ((int(item), normalise_title(unescaped(title))) for _, item, wiki, title in rows if wiki == site)
    elif is_wikidata(path):
        yield from ((article.item, article.title) for article in articles_in(path, language))


def open_links(path: Path, direction: Direction) -> LinkFile:
    """The kind of file is told from its content. Wikidata's JSON must have been `tabled`."""
    if dump := SqlDump.open(path):
        if dump.table == ITEMS_PER_SITE:
            return LinkFile(
                ITEMS_PER_SITE, None, lambda articles, _: _items_per_site(dump, direction, articles.database)
            )
        if dump.table != LANGLINKS:
            raise CorpusbuildError(f"{path} is not a langlinks table, but {dump.table}. {_KNOWN_KINDS}")
        language = _language_of(dump, direction)
        return LinkFile(LANGLINKS, language, partial(_langlinks, dump, language, direction))
    if is_wikidata(path):
        return LinkFile(WIKIDATA, None, lambda *_: _sitelinks(path, direction))
    # No title holds this bracket.
    opening = next((line.lstrip()[0] for line in read_lines(path, errors="replace") if line.strip()), "<")
    if opening == "<" or uncompressed_name(path).lower().endswith(".sql"):
        raise CorpusbuildError(f"{path} is not a langlinks table. {_KNOWN_KINDS}")
    return LinkFile(
        LIST,
        None,
        lambda articles, tally: read_title_list(path, direction, articles.kept_among, tally),
        partial(listed_marks, path, direction),
    )


def _language_of(dump: SqlDump, direction: Direction) -> str:
    language = language_in_name(dump.database) or language_in_name(dump.path.name)
    if language is None:
        # A wiki does not link to itself.
        mentioned = {normalise_code(code) for _, code, _ in dump.rows(int, str, str)}
        candidates = [code for code in direction if code not in mentioned]
        if len(candidates) != 1:
            raise CorpusbuildError(
                f"{dump.path} does not say which wiki it is from. Name it like {direction.source}wiki-langlinks.sql."
            )
        return candidates[0]
    language = next((code for code in direction if current_code(code) == language), language)
    if language not in direction:
        raise CorpusbuildError(
            f"{dump.path} holds the links of {language}wiki. For {direction}, give "
            f"{direction.source}wiki's or {direction.target}wiki's langlinks."
        )
    return language


def _langlinks(dump: SqlDump, language: str, direction: Direction, articles: Articles, tally: Tally) -> Links:
    is_source = language == direction.source
    other = direction.target if is_source else direction.source
    rows = ((page_id, title) for page_id, code, title in dump.rows(int, str, str) if _is_code(code, other))
    if (known := articles.titles(language)) is None:
        links = ((id_key(page_id), normalise_title(unescaped(title))) for page_id, title in rows)
        yield from (link if is_source else (link[1], link[0]) for link in links)
        return
    known = known.sort_by("page_id")
    ids, titles = np.append(known["page_id"].to_numpy(), np.iinfo(np.int64).max), known["title"].combine_chunks()
    for chunk in chunks(rows, _ROWS_AT_ONCE):
        # Longer numbers are no page's id.
        wanted = np.array([int(page_id) if len(page_id) < 19 else -1 for page_id, _ in chunk], dtype=np.int64)
        places = np.searchsorted(ids, wanted)
        page_titles = titles.take(pa.array(places, mask=ids[places] != wanted)).to_pylist()
        for page_title, (_, title) in zip(page_titles, chunk, strict=True):
            if page_title is None:
                tally.dropped["link from a page that is no article of the dump"] += 1
            else:
                title = normalise_title(unescaped(title))
                yield (page_title, title) if is_source else (title, page_title)


@lru_cache(maxsize=4096)
def _is_code(written: str, language: str) -> bool:
    return current_code(normalise_code(written)) == current_code(language)


def _items_per_site(dump: SqlDump, direction: Direction, database: Database) -> Links:
    """An item's rows may lie anywhere, so the two wikis' rows are joined."""
    source, target = sites = [site_of(code) for code in direction]
    schema = pa.schema(dict.fromkeys(("item", "site", "title"), pa.string()))
    rows = (row[1:] for row in dump.rows(int, int, str, str) if row[2] in sites)
    batches = (pa.record_batch(list(zip(*chunk, strict=True)), schema=schema) for chunk in chunks(rows, _ROWS_AT_ONCE))
    database.add("items", schema, batches)
    query = """
        SELECT here.title, there.title FROM items here JOIN items there USING (item)
        WHERE here.site = $source AND there.site = $target ORDER BY item, here.title, there.title
    """
    for source_title, target_title in database.rows(query, source=source, target=target):
        yield normalise_title(unescaped(source_title)), normalise_title(unescaped(target_title))
    database.run("DROP TABLE items")


def _sitelinks(path: Path, direction: Direction) -> Links:
    return ((normalise_title(source), normalise_title(target)) for source, target in linked_titles(path, *direction))
