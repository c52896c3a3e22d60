"""The first pass over a dump: picks the articles to keep, and notes redirects and translation marks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from corpusbuild.core.files import read_json, write_json
from corpusbuild.languages.profile import Profile, with_fallback_signs
from corpusbuild.wiki.biography import BiographyDetector
from corpusbuild.wiki.dump import MAX_PAGE_BYTES, CutShortError, RawPage
from corpusbuild.wiki.gender import stated_gender
from corpusbuild.wiki.humans import BY_WIKIDATA, Humans
from corpusbuild.wiki.marks import MarkFinder, PossibleMark
from corpusbuild.wiki.rendered.prose import prose_of
from corpusbuild.wiki.sources import Part
from corpusbuild.wiki.versions import SUPERSEDED
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.wikitext.titles import ARTICLE, TALK, TEMPLATE, article_url, normalise_title
from corpusbuild.workspace.manifest import MARKS, WITH_HISTORY, Tally
from corpusbuild.workspace.schemas import Mark, Page, Redirect, Title
from corpusbuild.workspace.tables import read_columns, read_rows, shards_in, write_rows

# Twice MediaWiki's own limit, which is in bytes.
MAX_PAGE_CHARACTERS = 4 * 2**20
BATCH_CHARACTERS = 2 * 2**20

BATCHES, TEMPLATE_REDIRECTS = "selected", "template-redirects"
_POSSIBLE_MARKS, _NEWEST = "possible-marks", "newest-revisions"
CUT_SHORT, NOT_A_BIOGRAPHY, REDIRECTED = "dumps cut short", "not a biography", "biographies known by a redirect"

_SMALL_TABLE_ROWS = 100_000


@dataclass(frozen=True, slots=True)
class SelectedPage(Page):
    # Without comments and references.
    wikitext: str = ""
    is_person: bool = False


@dataclass(frozen=True)
class Selection:
    profile: Profile
    namespaces: dict[int, str]
    all_articles: bool
    category_patterns: list[str]
    humans: Sequence[Humans] = ()
    # In a second reading: the only articles to look at, which are known by a redirect, each with its reason.
    redirected: Mapping[str, str] | None = None
    # The positions, in the part, of records that another record of their page overrules.
    superseded: Sequence[int] = ()

    def pages(self, part: Part) -> Iterator[RawPage | str]:
        """A string is the reason why a record is passed over."""
        superseded = set(self.superseded)
        for position, page in enumerate(part.pages()):
            if position in superseded:
                yield SUPERSEDED
            else:
                yield page if isinstance(page, str) else page.withdrawn or page


class _ShardedTable:
    def __init__(self, folder: Path, name: str, row_type: type, capacity: int) -> None:
        self._folder, self._name, self._row_type, self._capacity = folder, name, row_type, capacity
        self._rows: list[object] = []
        self._size = self._written = 0

    def add(self, row: object, size: int = 1) -> None:
        if self._size >= self._capacity:
            self.flush()
        self._rows.append(row)
        self._size += size

    def flush(self) -> None:
        write_rows(self._folder / f"{self._name}-{self._written:05d}.parquet", self._row_type, self._rows)
        self._rows, self._size, self._written = [], 0, self._written + 1


class _Selector:
    def __init__(self, selection: Selection, name: str, folder: Path) -> None:
        self._selection, self._language = selection, selection.profile.code
        self._detector = BiographyDetector(selection.profile, selection.namespaces, selection.category_patterns)
        self._mark_finder = MarkFinder(selection.profile)
        self._pages = _ShardedTable(folder / BATCHES, name, SelectedPage, BATCH_CHARACTERS)
        self._marks = _ShardedTable(folder / f"marks/{self._language}", name, Mark, _SMALL_TABLE_ROWS)
        self._possible_marks = _ShardedTable(folder / _POSSIBLE_MARKS, name, PossibleMark, _SMALL_TABLE_ROWS)
        self._titles = _ShardedTable(folder / f"titles/{self._language}", name, Title, _SMALL_TABLE_ROWS)
        self._redirects = {
            ARTICLE: _ShardedTable(folder / f"redirects/{self._language}", name, Redirect, _SMALL_TABLE_ROWS),
            TEMPLATE: _ShardedTable(folder / TEMPLATE_REDIRECTS, name, Redirect, _SMALL_TABLE_ROWS),
        }
        self.tally = Tally()

    def add(self, page: RawPage) -> str | None:
        """Return the reason if the page is not kept as an article."""
        if page.redirect is not None:
            if page.namespace in self._redirects:
                self._redirects[page.namespace].add(Redirect(page.title, normalise_title(page.redirect)))
            return "redirect"
        if page.namespace not in (ARTICLE, TALK) or not page.is_wikitext:
            return "not an article"
        if len(page.text) > MAX_PAGE_CHARACTERS or len(page.html or "") > MAX_PAGE_BYTES:
            return "page too large"
        if page.namespace == TALK:
            self._add_marks(page, strip_hidden(page.text))
            return "talk page"
        if not page.html and (not page.text or page.text.isspace()):
            return "empty or deleted text"
        if page.page_id is None:
            return "page without an id"
        self._titles.add(Title(page.page_id, page.title))
        if page.earlier_revisions:
            self.tally.noted[WITH_HISTORY] += 1
        for title in page.redirects_here:
            self._redirects[ARTICLE].add(Redirect(title, page.title))
        return self.add_article(page)

    def add_article(self, page: RawPage) -> str | None:
        try:
            return self._add_article(page)
        except OverLimitError as error:
            return str(error)

    def _add_article(self, page: RawPage) -> str | None:
        selection, detector, source, prose = self._selection, self._detector, page.text, None
        categories = page.categories
        if page.html and not source:
            prose = prose_of(page.html)
            source, categories = f"{prose.signs}\n{prose.wikitext}", categories or prose.categories
            detector = detector if categories else self._uncategorised_detector
        if categories:
            source += "".join(f"\n[[Category:{name}]]" for name in categories)
        known = next((humans.reason for humans in selection.humans if humans.include(page)), None)
        known = known or (selection.redirected or {}).get(page.title)
        unwanted = "in no chosen category" if selection.category_patterns else NOT_A_BIOGRAPHY
        # Most articles go here, before any work on their text.
        if not (selection.all_articles or known or detector.might_keep(source, page.title)):
            return unwanted
        text = strip_hidden(source)
        verdict = detector.judge(page.title, text, known == BY_WIKIDATA)
        if not (verdict.reason or known or selection.all_articles):
            return unwanted
        wikitext = (prose or prose_of(page.html)).wikitext if page.html else text
        revision_id = page.revision_id
        if page.marked_revision:
            revision_id, wikitext = page.marked_revision[0], strip_hidden(page.marked_revision[1])
            self.tally.noted["articles at an earlier revision that a mark names"] += 1
        is_person = bool(verdict.reason or known)
        if selection.category_patterns:
            is_person = bool(self._person_detector.judge(page.title, text).reason)
        gender = stated_gender([item for humans in selection.humans for item in humans.gender_items(page.title)])
        selected = SelectedPage(
            page_id=page.page_id or 0,
            revision_id=revision_id,
            title=page.title,
            url=article_url(self._language, page.title),
            categories=verdict.categories,
            biography_reason=verdict.reason or known,
            birth_year=verdict.birth_year,
            death_year=verdict.death_year,
            wikidata_id=page.wikidata_id,
            gender=gender.value,
            gender_evidence=gender.evidence,
            wikitext=wikitext,
            is_person=is_person,
        )
        self._pages.add(selected, len(wikitext))
        self._add_marks(page, text)
        return None

    @cached_property
    def _person_detector(self) -> BiographyDetector:
        return BiographyDetector(self._selection.profile, self._selection.namespaces)

    @cached_property
    def _uncategorised_detector(self) -> BiographyDetector:
        selection = self._selection
        return BiographyDetector(with_fallback_signs(selection.profile), {}, selection.category_patterns)

    def _add_marks(self, page: RawPage, text: str) -> None:
        for mark in self._mark_finder.find(page, text):
            if isinstance(mark, PossibleMark):
                self._possible_marks.add(mark)
            else:
                self._marks.add(mark)
                self.tally.noted[MARKS] += 1

    def finish(self) -> None:
        self.finish_articles()
        for table in (self._titles, *self._redirects.values()):
            table.flush()

    def finish_articles(self) -> None:
        for table in (self._pages, self._marks, self._possible_marks):
            table.flush()


def select_pages(part: Part, name: str, selection: Selection, folder: Path) -> Tally:
    selector, newest = _Selector(selection, name, folder), ""
    try:
        for page in selection.pages(part):
            if isinstance(page, str):
                selector.tally.dropped[page] += 1
                continue
            newest = max(newest, page.timestamp)
            if reason := selector.add(page):
                selector.tally.dropped[reason] += 1
    except CutShortError:
        selector.tally.noted[CUT_SHORT] += 1
    selector.finish()
    write_json(folder / _NEWEST / name, newest[:10])
    return selector.tally


def select_redirected(part: Part, name: str, selection: Selection, folder: Path) -> Tally:
    selector, titles = _Selector(selection, name, folder), selection.redirected or ()
    with suppress(CutShortError):
        for page in selection.pages(part):
            if isinstance(page, RawPage) and page.title in titles and not selector.add_article(page):
                selector.tally.noted[REDIRECTED] += 1
    selector.finish_articles()
    return selector.tally


def redirected_biographies(folder: Path, language: str, humans: Sequence[Humans]) -> dict[str, dict[str, str]]:
    """Return articles that were passed over, though a redirect to them is known as a person: by part, with their
    reasons.
    """
    redirects = read_columns(folder / f"redirects/{language}", "title", "target")
    reasons = {target: group.reason for title, target in redirects for group in humans if title in group}
    for (title,) in read_columns(folder / BATCHES, "title") if reasons else ():
        reasons.pop(title, None)
    found: dict[str, dict[str, str]] = {}
    for shard in shards_in(folder / f"titles/{language}") if reasons else ():
        for (title,) in read_columns(shard, "title"):
            if title in reasons:
                found.setdefault(shard.stem.rpartition("-")[0], {})[title] = reasons[title]
    return found


def newest_revision(folder: Path) -> str:
    """Return the day of the newest revision, which dates a dump whose name says only "latest".

    Empty if the dump has no times.
    """
    return max((read_json(path, str) for path in (folder / _NEWEST).glob("*")), default="")


def add_aliased_marks(folder: Path, profile: Profile, tally: Tally) -> None:
    """Once the whole dump is read, its template redirects tell which of the possible marks are marks."""
    aliases = MarkFinder(profile).aliases(read_columns(folder / TEMPLATE_REDIRECTS, "title", "target"))
    possible = read_rows(folder / _POSSIBLE_MARKS, PossibleMark) if aliases else ()
    if marks := [mark for mark in possible if mark.template in aliases]:
        write_rows(folder / f"marks/{profile.code}/aliased.parquet", Mark, marks)
        tally.noted[MARKS] += len(marks)
