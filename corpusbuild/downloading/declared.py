"""The translations that a wiki declares: in Content Translation's list, and by marks in articles and talk pages."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, zip_longest
from typing import Any, NamedTuple

from corpusbuild.core.digests import digest
from corpusbuild.downloading.api import Json, Revision, Wiki, api_code
from corpusbuild.languages.codes import current_code
from corpusbuild.languages.profile import load_profile
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.wiki.marks import MarkFinder, PossibleMark
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.titles import ARTICLE, TALK, normalise_title
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Mark
from corpusbuild.workspace.tables import chunks

log = logging.getLogger(__name__)

CONTENT_TRANSLATION = "Content Translation"

_LIST_ROWS = 500


class Declaration(NamedTuple):
    mark: Mark
    # The translated article as it is now, if that has been fetched already.
    latest: Revision | None = None


class Declared:
    """The translations into one wiki from the other."""

    def __init__(self, wiki: Wiki, tally: Tally) -> None:
        self._wiki, self._tally = wiki, tally

    def batches(self, size: int) -> Iterator[list[Declaration]]:
        """Take from the list and from the marks in turn, so that a sample has both."""
        listed = (list(map(Declaration, marks)) for marks in chunks(self._listed.values(), size))
        marked = (self._read(self._wiki.latest(titles).values()) for titles in chunks(self._marked_titles(), size))
        return ([*first, *second] for first, second in zip_longest(listed, marked, fillvalue=()))

    def among(self, articles: list[Revision]) -> list[Declaration]:
        talk = self._wiki.latest(f"Talk:{article.page.title}" for article in articles).values()
        listed = (self._listed.get(article.page.title) for article in articles)
        return [*map(Declaration, filter(None, listed)), *self._read([*articles, *talk], is_counted=False)]

    @cached_property
    def _listed(self) -> dict[str, Mark]:
        """Return Content Translation's whole list, shuffled. Only it can tell that a marked article is by a machine."""
        wiki = self._wiki
        marks: dict[str, Mark] = {}
        languages: Json = {"from": api_code(wiki.other), "to": api_code(wiki.language)}
        with ProgressBar(f"Listing translations into {wiki.language}", None) as bar:
            for offset in count(0, _LIST_ROWS):
                answer = wiki.ask(
                    action="query", list="cxpublishedtranslations", limit=_LIST_ROWS, offset=offset, **languages
                )
                if "result" not in answer:
                    log.info(f"{wiki.url} has no Content Translation, so only its marks are read.")
                rows = answer.get("result", {}).get("translations", ())
                marks |= {mark.title: mark for mark in map(self._listed_mark, rows)}
                bar.advance(len(rows))
                if len(rows) < _LIST_ROWS:
                    break
        return {title: marks[title] for title in sorted(marks, key=digest)}

    def _listed_mark(self, row: Json) -> Mark:
        """Old rows have no revisions, or no shares."""
        title, original = (normalise_title(str(row.get(f"{side}Title") or "")) for side in ("target", "source"))
        original_id, own_id = (int(row.get(f"{side}RevisionId") or 0) or None for side in ("source", "target"))
        return Mark(
            title, self._wiki.other, original, CONTENT_TRANSLATION, original_id, own_id, _share(row.get("stats"))
        )

    @cached_property
    def _templates(self) -> tuple[list[str], MarkFinder]:
        """Return the marks' templates, and a finder that also knows the names that redirect to them."""
        profile = load_profile(self._wiki.language)
        names = "|".join(f"Template:{name}" for name in profile.translation_marks)
        parts = self._wiki.query(titles=names, redirects=1, prop="redirects", rdlimit="max")
        pages = [page for part in parts for page in part.get("pages", ())]
        aliases = [alias["title"].partition(":")[2] for page in pages for alias in (page, *page.get("redirects", ()))]
        titles = list(dict.fromkeys(page["title"] for page in pages))
        return titles, MarkFinder(profile.with_rules({"translation_marks": aliases}))

    def _marked_titles(self) -> Iterator[str]:
        seen = set()
        for template in self._templates[0]:
            for row in self._wiki.listed(
                "embeddedin", eititle=template, einamespace=f"{ARTICLE}|{TALK}", eilimit="max"
            ):
                if row["pageid"] not in seen:
                    seen.add(row["pageid"])
                    yield row["title"]

    def _read(self, revisions: Iterable[Revision], is_counted: bool = True) -> list[Declaration]:
        """Return for each page its best mark: the list's, else that with most revisions, and the latest of those."""
        found = []
        for revision in revisions:
            page = revision.page
            marks = [
                mark
                for mark in self._templates[1].find(page, strip_hidden(page.text))
                if not isinstance(mark, PossibleMark)
                and current_code(mark.original_language) == current_code(self._wiki.other)
            ]
            if marks and page.namespace in (ARTICLE, TALK):
                best = replace(max(marks, key=_exactness), original_language=self._wiki.other)
                best = self._listed.get(best.title, best)
                found.append(Declaration(best, revision if page.namespace == ARTICLE else None))
            elif is_counted:
                self._tally.dropped["page whose mark names another language, or no article"] += 1
        return found


def _exactness(mark: Mark) -> tuple[bool, bool, int]:
    return bool(mark.original_revision_id), bool(mark.revision_id), mark.original_revision_id or 0


def _share(stats: Any) -> float | None:
    """`mt` and `human` need not add up to one where only a part of the article was translated."""
    machine, human = (stats.get(key) if isinstance(stats, dict) else None for key in ("mt", "human"))
    if not isinstance(machine, int | float) or machine < 0:
        return None
    whole = machine + human if isinstance(human, int | float) and human >= 0 else 1
    return round(min(machine / whole, 1), 4) if whole else None
