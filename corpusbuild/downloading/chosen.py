"""Fetches the people that a user has chosen, by title or by category, with their partners in the other wiki."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines
from corpusbuild.downloading.api import Revision, Wiki
from corpusbuild.downloading.translated import unusable
from corpusbuild.wikitext.titles import ARTICLE, CATEGORY, normalise_title

log = logging.getLogger(__name__)

_ADDRESS = re.compile(r"https?://[^/]+/wiki/([^?]+).*", re.IGNORECASE)


def read_titles(path: Path) -> list[str]:
    """A line is a title or an article's address. One that starts with # is a comment."""
    titles = []
    for number, line in enumerate(map(str.strip, read_lines(path)), start=1):
        if "\t" in line or "|" in line:
            raise CorpusbuildError(f"{path}, line {number}, has several columns. Give one title on each line.")
        # A spreadsheet quotes a title that has a comma.
        line = line[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', line) else line
        title = unquote(address[1]) if (address := _ADDRESS.fullmatch(line)) else line
        titles.append(normalise_title(unicodedata.normalize("NFC", title)))
    if not any(titles):
        raise CorpusbuildError(f"{path} has no titles. Give one on each line.")
    return list(dict.fromkeys(filter(None, titles)))


def category_members(wikis: list[Wiki], name: str, depth: int) -> tuple[Wiki, list[str]]:
    """Return the first wiki that has such a category, and its articles down to that many levels of subcategories."""
    for wiki in wikis:
        prefix, _, rest = name.partition(":")
        is_prefixed = prefix.strip().lower() in ("category", *(own.namespaces[CATEGORY].lower() for own in wikis))
        level = [f"{wiki.namespaces[CATEGORY]}:{normalise_title(rest if is_prefixed else name)}"]
        seen = set(level)
        articles: dict[str, None] = {}
        for _ in range(depth + 1):
            rows = [
                row
                for category in level
                for row in wiki.listed(
                    "categorymembers", cmtitle=category, cmnamespace=f"{ARTICLE}|{CATEGORY}", cmlimit="max"
                )
            ]
            articles |= {row["title"]: None for row in rows if row["ns"] == ARTICLE}
            level = list(
                dict.fromkeys(row["title"] for row in rows if row["ns"] == CATEGORY and row["title"] not in seen)
            )
            seen.update(level)
        if level:
            log.warning(f"{name} has {len(level):,} further subcategories. --depth {depth + 1} takes those too.")
        if articles or len(seen) > 1:
            return wiki, list(articles)
    raise CorpusbuildError(f"Neither wiki has articles in a category named '{name}'. Check its spelling and case.")


def with_partners(
    wikis: list[Wiki], by_language: dict[str, Wiki], titles: list[str], left_out: dict[str, str]
) -> Iterator[dict[str, Revision]]:
    """Yield the articles by language. A title that finds no partner in one of the wikis is tried in the next.

    `left_out` gets the titles that find none, each with the reason.
    """
    reasons: dict[str, str] = {}
    for wiki in wikis:
        found = wiki.latest(titles)
        partners = by_language[wiki.other].latest(own.partner for own in found.values() if own.partner)
        for title in titles:
            own = found.get(title)
            partner = partners.get(own.partner or "") if own else None
            reason = unusable(own) or (unusable(partner) if own and own.partner else "article without a partner")
            if own and partner and not reason:
                reasons.pop(title, None)
                yield {wiki.language: own, wiki.other: partner}
            elif own or title not in reasons:
                reasons[title] = str(reason)
        titles = list(reasons)
    left_out |= reasons
