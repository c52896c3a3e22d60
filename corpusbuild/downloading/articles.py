"""Downloads article pairs through the two wikis' APIs, instead of whole dumps."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import listed
from corpusbuild.downloading.api import BATCH, Pace, Revision, Wiki, api_code
from corpusbuild.downloading.chosen import category_members, with_partners
from corpusbuild.downloading.declared import Declared
from corpusbuild.downloading.pair_files import write_pairs
from corpusbuild.downloading.settings import DownloadSettings
from corpusbuild.downloading.translated import FetchedPair, fetch_translations
from corpusbuild.languages.profile import load_profile
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.wiki.biography import BiographyDetector
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.titles import normalise_title
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks

log = logging.getLogger(__name__)

_ANSWERS = ".answers"


def api_addresses(settings: DownloadSettings, direction: Direction) -> list[str]:
    urls = listed(settings.api) or ["https://{lang}.wikipedia.org/w/api.php"]
    if len(urls) > 2 or (len(urls) == 1 and "{lang}" not in urls[0]):
        raise UsageError("Give --api twice, in the order of the languages, or once with {lang} in its address.")
    return [url.replace("{lang}", api_code(code)) for url, code in zip(urls * 2, direction, strict=False)]


def folder_name(settings: DownloadSettings, direction: Direction, titles: list[str]) -> str:
    """The same choice always gets the same folder, so that a download resumes on any day."""
    kind = "translations" if settings.translations else "articles"
    options = {name: getattr(settings, name) for name in ("limit", "depth", "rendered", "all_articles")}
    choice = digest(options, titles, listed(settings.categories), api_addresses(settings, direction))
    return f"{direction}-{kind}-{choice[:6]}"


def fetch_articles(
    settings: DownloadSettings, direction: Direction, titles: list[str], contact: str | None, folder: Path
) -> Tally:
    pace, tally = Pace(), Tally()
    with ExitStack() as clients:
        sides = zip(direction, direction.reversed, api_addresses(settings, direction), strict=True)
        wikis = [Wiki(code, other, url, contact, folder / _ANSWERS, pace) for code, other, url in sides]
        for wiki in wikis:
            clients.enter_context(wiki.server.client)
            if wiki.siteinfo.get("general", {}).get("lang") == wiki.other and wiki.language != "simple":
                raise UsageError(f"{wiki.url} is the {wiki.other} wiki. Give --api in the order of the languages.")
        write_pairs(folder, wikis, _Fetcher(settings, wikis, titles, tally).kept(), settings.rendered)
    log.info(f"That took {pace.requests:,} requests.")
    return tally


def forget_answers(folder: Path) -> None:
    shutil.rmtree(folder / _ANSWERS, ignore_errors=True)


class _Fetcher:
    def __init__(self, settings: DownloadSettings, wikis: list[Wiki], titles: list[str], tally: Tally) -> None:
        self._settings, self._titles, self._tally = settings, titles, tally
        self._wikis = {wiki.language: wiki for wiki in wikis}
        self._declared = {wiki.language: Declared(wiki, tally) for wiki in wikis}
        self._detectors = {
            wiki.language: BiographyDetector(load_profile(wiki.language), wiki.namespaces) for wiki in wikis
        }
        self._batch = min(BATCH, 2 * (settings.limit or BATCH))
        # The ids of the pages that were named by their titles. Those are kept whatever they are about.
        self._named: set[tuple[str, int | None]] = set()

    def kept(self) -> Iterator[FetchedPair]:
        tally = self._tally
        with ProgressBar("Fetching article pairs", self._settings.limit) as bar:
            for pair in islice(self._wanted(), self._settings.limit):
                tally.kept["article pairs"] += 1
                tally.noted.update([*pair.notes, *_notes_on(pair)])
                bar.advance()
                yield pair
        if not tally.kept:
            reasons = "; ".join(f"{reason}: {count:,}" for reason, count in tally.dropped.most_common())
            cause = f"These were left out: {reasons}." if reasons else "Check the languages."
            raise CorpusbuildError(f"The wikis have no such article pairs. {cause}")

    def _wanted(self) -> Iterator[FetchedPair]:
        taken: dict[tuple[str, int | None], set[tuple[str, int | None]]] = {}
        for pair in self._candidates():
            ids = {(code, page.page_id) for code, page in pair.pages.items()}
            if earlier := next((taken[own] for own in ids if own in taken), None):
                self._tally.dropped[
                    "pair that came twice" if earlier == ids else "article that has another partner already"
                ] += 1
            elif not (self._settings.all_articles or ids & self._named or self._is_biography(pair)):
                self._tally.dropped["not a biography"] += 1
            elif found := self._rendered(pair) if self._settings.rendered else pair:
                taken |= dict.fromkeys(ids, ids)
                yield found

    def _is_biography(self, pair: FetchedPair) -> bool:
        return any(
            self._detectors[code].judge(page.title, strip_hidden(page.text)).reason for code, page in pair.pages.items()
        )

    def _rendered(self, pair: FetchedPair) -> FetchedPair | None:
        pages = {}
        for code, page in pair.pages.items():
            if not (parsed := self._wikis[code].rendered(page)):
                self._tally.dropped["page that cannot be rendered"] += 1
                return None
            categories = [normalise_title(row["category"]) for row in parsed.get("categories", ())]
            pages[code] = replace(page, html=parsed["text"], categories=categories)
        return pair._replace(pages=pages)

    def _candidates(self) -> Iterator[FetchedPair]:
        if not (self._titles or self._settings.categories):
            rounds = zip_longest(*map(self._translations_into, self._wikis), fillvalue=[])
            yield from (pair for found in rounds for pairs in zip_longest(*found) for pair in pairs if pair)
            return
        for batch in self._chosen():
            if self._settings.translations:
                yield from self._translations_among(batch)
            else:
                yield from (FetchedPair({code: own.page for code, own in pair.items()}) for pair in batch)

    def _translations_into(self, language: str) -> Iterator[list[FetchedPair]]:
        wiki = self._wikis[language]
        seen: set[str] = set()
        for batch in self._declared[language].batches(self._batch):
            new = {own.mark.title: own for own in batch if own.mark.title not in seen}
            seen.update(new)
            yield list(fetch_translations(wiki, self._wikis[wiki.other], list(new.values()), self._tally))

    def _translations_among(self, pairs: list[dict[str, Revision]]) -> Iterator[FetchedPair]:
        undeclared = list(pairs)
        for code, wiki in self._wikis.items():
            found = {
                own.mark.title: own for own in self._declared[code].among([pair[code] for pair in undeclared])[::-1]
            }
            undeclared = [pair for pair in undeclared if pair[code].page.title not in found]
            yield from fetch_translations(wiki, self._wikis[wiki.other], list(found.values())[::-1], self._tally)
        self._tally.dropped["pair that is not declared a translation"] += len(undeclared)

    def _chosen(self) -> Iterator[list[dict[str, Revision]]]:
        wikis = list(self._wikis.values())
        categories = [category_members(wikis, name, self._settings.depth) for name in listed(self._settings.categories)]
        for titles in chunks(self._titles, self._batch):
            found = self._with_partners(wikis, titles, is_named=True)
            self._named.update((code, own.page.page_id) for pair in found for code, own in pair.items())
            yield found
        for wiki, members in categories:
            # Shuffled, so that --limit does not take the start of the alphabet.
            for titles in chunks(sorted(members, key=digest), self._batch):
                yield self._with_partners([wiki], titles, is_named=False)

    def _with_partners(self, wikis: list[Wiki], titles: list[str], is_named: bool) -> list[dict[str, Revision]]:
        left_out: dict[str, str] = {}
        found = list(with_partners(wikis, self._wikis, titles, left_out))
        self._tally.dropped.update(left_out.values())
        for title, reason in left_out.items() if is_named else ():
            log.warning(f"{title} is left out: {reason}.")
        return found


def _notes_on(pair: FetchedPair) -> Iterator[str]:
    if mark := pair.mark:
        yield f"pairs translated from {mark.original_language}"
        for code, page in pair.pages.items():
            is_original = code == mark.original_language
            if page.revision_id == (mark.original_revision_id if is_original else mark.revision_id):
                yield "originals at the translated revision" if is_original else "translations as they were published"
