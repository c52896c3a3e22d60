"""Fetches the two sides of declared translations, each at the revision that was translated where that is known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpusbuild.downloading.api import Revision, Wiki
from corpusbuild.downloading.declared import CONTENT_TRANSLATION, Declaration
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wikitext.titles import ARTICLE
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Mark


class FetchedPair(NamedTuple):
    # By language.
    pages: dict[str, RawPage]
    mark: Mark | None = None
    # What is to be counted if the pair is kept.
    notes: Sequence[str] = ()


class _Wanted(NamedTuple):
    # As it was declared, and then as the other side links to it.
    titles: list[str]
    revision_id: int | None
    # People mistype ids. Content Translation does not, so its id finds a page under any later name.
    is_id_trusted: bool
    latest: Revision | None = None


def unusable(revision: Revision | None) -> str | None:
    """Return why a page cannot be a side of a pair, if it cannot."""
    if revision is None:
        return "deleted or missing page"
    if revision.page.namespace != ARTICLE or not revision.page.is_wikitext:
        return "page that is no article, such as a draft"
    return None if revision.page.text else "page whose text is hidden"


def fetch_translations(wiki: Wiki, other: Wiki, declared: list[Declaration], tally: Tally) -> Iterator[FetchedPair]:
    """`wiki` has the translations, and `other` their originals."""
    wanted = [
        _Wanted([mark.title], mark.revision_id, mark.place == CONTENT_TRANSLATION, latest) for mark, latest in declared
    ]
    translations = [
        (declaration.mark, *found)
        for declaration, found in zip(declared, _fetch(wiki, wanted, tally), strict=True)
        if found
    ]
    wanted = [
        _Wanted([mark.original_title, own.partner or ""], mark.original_revision_id, mark.place == CONTENT_TRANSLATION)
        for mark, own, _ in translations
    ]
    for (mark, translation, notes), found in zip(translations, _fetch(other, wanted, tally), strict=True):
        if found:
            pages = {wiki.language: translation.page, other.language: found[0].page}
            yield FetchedPair(pages, mark, [*notes, *found[1]])


def _fetch(wiki: Wiki, wanted: list[_Wanted], tally: Tally) -> list[tuple[Revision, list[str]] | None]:
    by_id = wiki.revisions(own.revision_id for own in wanted if own.revision_id)

    def is_settled(own: _Wanted) -> bool:
        named = by_id.get(own.revision_id or 0)
        return bool(named and named.page.text and (own.is_id_trusted or named.page.title in own.titles))

    def titles_of(own: _Wanted) -> list[str]:
        named = by_id.get(own.revision_id or 0)
        return [named.page.title] if named and own.is_id_trusted else own.titles

    unsettled = [own for own in wanted if not (own.latest or is_settled(own))]
    by_title = wiki.latest(titles_of(own)[0] for own in unsettled)
    by_title |= wiki.latest(
        titles_of(own)[-1] for own in unsettled if titles_of(own)[0] not in by_title and titles_of(own)[1:]
    )
    found: list[tuple[Revision, list[str]] | None] = []
    for own in wanted:
        named = by_id.get(own.revision_id or 0)
        latest = own.latest or next(filter(None, map(by_title.get, titles_of(own))), None)
        is_same_page = bool(named and latest and named.page.page_id == latest.page.page_id)
        chosen = named if is_settled(own) or (is_same_page and named and named.page.text) else latest
        if reason := unusable(chosen):
            tally.dropped[reason] += 1
            found.append(None)
            continue
        assert chosen
        notes = ["pages that have been moved since"] * (chosen.page.title != own.titles[0])
        if own.revision_id and chosen is not named:
            fate = "is deleted" if named is None else "is hidden" if is_same_page else "is another page's"
            notes.append(f"pages taken as they are now, since the declared revision {fate}")
        found.append((chosen, notes))
    return found
