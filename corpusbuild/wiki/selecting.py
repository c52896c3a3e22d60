"""The first pass over a dump: picks the articles to keep, and notes redirects and translation marks."""

from dataclasses import dataclass
from pathlib import Path

from corpusbuild.files import read_json, write_json
from corpusbuild.languages.profile import Profile
from corpusbuild.wiki.biography import BiographyDetector
from corpusbuild.wiki.blocks import strip_hidden
from corpusbuild.wiki.dump import ARTICLE, TALK, TEMPLATE, CutShortError, RawPage, read_pages
from corpusbuild.wiki.humans import Humans
from corpusbuild.wiki.marks import MarkFinder, PossibleMark
from corpusbuild.wiki.stretches import Stretch
from corpusbuild.wiki.titles import article_url, normalise_title
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Mark, Page, Redirect, Title
from corpusbuild.workspace.tables import read_columns, read_rows, write_rows

# Twice MediaWiki's own limit, which is in bytes.
MAX_PAGE_CHARACTERS = 4 * 2**20
BATCH_CHARACTERS = 2 * 2**20

BATCHES, TEMPLATE_REDIRECTS = "selected", "template-redirects"
_POSSIBLE_MARKS, _NEWEST = "possible-marks", "newest-revisions"
CUT_SHORT = "dumps cut short"

_MARKS = "translation marks"
_SMALL_TABLE_ROWS = 100_000


@dataclass(frozen=True, slots=True)
class SelectedPage(Page):
    # Without comments and references.
    wikitext: str


@dataclass(frozen=True)
class Selection:
    profile: Profile
    namespaces: dict[int, str]
    all_articles: bool
    category_patterns: list[str]
    humans: Humans | None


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
        """Gives the reason when the page is not kept as an article."""
        if page.redirect is not None:
            if page.namespace in self._redirects:
                self._redirects[page.namespace].add(Redirect(page.title, normalise_title(page.redirect)))
            return "redirect"
        if page.namespace not in (ARTICLE, TALK) or not page.is_wikitext:
            return "not an article"
        if len(page.text) > MAX_PAGE_CHARACTERS:
            return "page too large"
        if page.namespace == TALK:
            self._add_marks(page, strip_hidden(page.text))
            return "talk page"
        if not page.text or page.text.isspace():
            return "empty or deleted text"
        return "page without an id" if page.page_id is None else self._add_article(page, page.page_id)

    def _add_article(self, page: RawPage, page_id: int) -> str | None:
        self._titles.add(Title(page_id, page.title))
        selection = self._selection
        is_human = bool(selection.humans and page.title in selection.humans)
        unwanted = "in no chosen category" if selection.category_patterns else "not a biography"
        # Most articles go here, before any work on their text.
        if not (selection.all_articles or is_human or self._detector.might_keep(page.text)):
            return unwanted
        text = strip_hidden(page.text)
        verdict = self._detector.judge(page.title, text, is_human)
        if verdict.reason is None and not selection.all_articles:
            return unwanted
        selected = SelectedPage(
            page_id=page_id,
            revision_id=page.revision_id,
            title=page.title,
            url=article_url(self._language, page.title),
            categories=verdict.categories,
            biography_reason=verdict.reason,
            birth_year=verdict.birth_year,
            death_year=verdict.death_year,
            wikitext=text,
        )
        self._pages.add(selected, len(text))
        self._add_marks(page, text)
        return None

    def _add_marks(self, page: RawPage, text: str) -> None:
        for mark in self._mark_finder.find(page, text):
            if isinstance(mark, PossibleMark):
                self._possible_marks.add(mark)
            else:
                self._marks.add(mark)
                self.tally.noted[_MARKS] += 1

    def finish(self) -> None:
        for table in (self._pages, self._titles, self._marks, self._possible_marks, *self._redirects.values()):
            table.flush()


def select_pages(stretch: Stretch, name: str, selection: Selection, folder: Path) -> Tally:
    selector, newest = _Selector(selection, name, folder), ""
    try:
        for page in read_pages(stretch, selection.namespaces):
            newest = max(newest, page.timestamp)
            if reason := selector.add(page):
                selector.tally.dropped[reason] += 1
    except CutShortError:
        selector.tally.noted[CUT_SHORT] += 1
    selector.finish()
    write_json(folder / _NEWEST / name, newest[:10])
    return selector.tally


def newest_revision(folder: Path) -> str:
    """Its day, which dates a dump whose name says only "latest". Empty if the dump has no times."""
    return max((read_json(path, str) for path in (folder / _NEWEST).glob("*")), default="")


def add_aliased_marks(folder: Path, profile: Profile, tally: Tally) -> None:
    """Once the whole dump is read, its template redirects tell which of the possible marks are marks."""
    aliases = MarkFinder(profile).aliases(read_columns(folder / TEMPLATE_REDIRECTS, "title", "target"))
    possible = read_rows(folder / _POSSIBLE_MARKS, PossibleMark) if aliases else ()
    if marks := [mark for mark in possible if mark.template in aliases]:
        write_rows(folder / f"marks/{profile.code}/aliased.parquet", Mark, marks)
        tally.noted[_MARKS] += len(marks)
