"""One wiki's Action API: batches, continuation, and answers that are kept until the download is whole."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlencode

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import parse_json, replacing
from corpusbuild.downloading.server import BusyError, Server
from corpusbuild.languages.codes import current_code
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wikitext.titles import ARTICLE, normalise_title
from corpusbuild.workspace.tables import chunks

# The most titles or revisions that one request may name.
BATCH = 50

Json = dict[str, Any]

_ALWAYS = {"format": "json", "formatversion": 2, "maxlag": 5}
_CONTENT = {
    "prop": "revisions|langlinks",
    "rvslots": "main",
    "rvprop": "ids|timestamp|comment|content",
    "lllimit": "max",
}
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_REFUSED_REVISION = ("nosuchrevid", "permissiondenied", "missingcontent", "missingtitle")
# Wikimedia allows a client that gives a contact 200 requests a minute, over all its wikis.
_SECONDS_BETWEEN_REQUESTS = 0.35
# Servers refuse addresses of over 8,192 bytes.
_LONGEST_QUERY = 7000


@dataclass(frozen=True)
class Revision:
    # It has the page's present title, and no text if that is hidden.
    page: RawPage
    # The title that the page links to in the other wiki.
    partner: str | None


@dataclass
class Pace:
    """Is shared by the wikis of a download."""

    requests: int = 0
    _next: float = field(default=0.0, repr=False)

    def wait(self, url: str) -> None:
        self.requests += 1
        if url.endswith(".wikipedia.org/w"):
            sleep(max(self._next - monotonic(), 0))
            self._next = monotonic() + _SECONDS_BETWEEN_REQUESTS


def api_code(language: str) -> str:
    return current_code(language).replace("_", "-")


class Wiki:
    def __init__(self, language: str, other: str, url: str, contact: str | None, kept: Path, pace: Pace) -> None:
        """`kept` is the folder for the answers. An interrupted download asks the same again, and finds them there."""
        self.language, self.other, self.url = language, other, url
        base, _, self._script = url.rstrip("/").rpartition("/")
        self.server = Server(base if "://" in base else url, contact, "--api")
        self._kept, self._pace = kept, pace

    def ask(self, tolerated: tuple[str, ...] = (), /, **parameters: str | int) -> Json:
        """An error that is not among the `tolerated` ends the download."""
        path = self._kept / f"{digest(self.url, parameters)}.json.gz"
        if path.exists():
            return dict(json.loads(gzip.decompress(path.read_bytes())))
        answer = self.server.with_retries(self._script, lambda: self._request(parameters | _ALWAYS))
        if (error := answer.get("error")) and error.get("code") not in tolerated:
            raise CorpusbuildError(f"{self.url} refuses a request: {error.get('info') or error.get('code')}")
        with replacing(path) as temporary:
            temporary.write_bytes(gzip.compress(json.dumps(answer).encode(), compresslevel=1))
        return answer

    def _request(self, parameters: Json) -> Json:
        self._pace.wait(self.server.url)
        client, headers = self.server.client, {"Accept-Encoding": "gzip"}
        if len(urlencode(parameters)) <= _LONGEST_QUERY:
            response = client.get(self.url, params=parameters, headers=headers)
        else:
            response = client.post(self.url, data=parameters, headers=headers)
        try:
            answer = dict(parse_json(response.raise_for_status().text))
        except (ValueError, TypeError):
            raise CorpusbuildError(
                f"{self.url} is no wiki's API. --api takes an address that ends in api.php."
            ) from None
        if (code := str(answer.get("error", {}).get("code"))).startswith(_PASSING_ERRORS):
            raise BusyError(f"the wiki is busy, {code}", response)
        return answer

    def query(self, **parameters: str | int) -> Iterator[Json]:
        """Yield each part of the answer."""
        continuation: Json | None = {}
        while continuation is not None:
            answer = self.ask(action="query", **parameters, **continuation)
            yield answer.get("query", {})
            continuation = answer.get("continue")

    def listed(self, name: str, **parameters: str | int) -> Iterator[Json]:
        return (row for part in self.query(list=name, **parameters) for row in part.get(name, ()))

    @cached_property
    def siteinfo(self) -> Json:
        info = next(self.query(meta="siteinfo", siprop="general|namespaces|namespacealiases|magicwords"))
        if "namespaces" not in info:
            raise CorpusbuildError(f"{self.url} is no wiki's API. --api takes an address that ends in api.php.")
        return info

    @property
    def namespaces(self) -> dict[int, str]:
        return {space["id"]: space["name"] for space in self.siteinfo["namespaces"].values()}

    def latest(self, titles: Iterable[str]) -> dict[str, Revision]:
        """Return the present revision of each title that leads to a page, through redirects."""
        found: dict[str, Revision] = {}
        for batch in _title_batches(titles):
            parts = list(self._with_content(titles="|".join(batch), redirects=1, converttitles=1))
            by_title = {revision.page.title: revision for revision in _revisions(parts)}
            found |= {title: by_title[now] for title, now in _destinations(batch, parts) if now in by_title}
        return found

    def revisions(self, ids: Iterable[int]) -> dict[int, Revision]:
        """Return those that have not been deleted."""
        batches = ("|".join(map(str, batch)) for batch in chunks(dict.fromkeys(ids), BATCH))
        found = (revision for batch in batches for revision in _revisions(list(self._with_content(revids=batch))))
        return {revision.page.revision_id or 0: revision for revision in found}

    def destinations(self, titles: Iterable[str]) -> dict[str, str]:
        """Return for each title where it leads, whether or not there is a page."""
        answers = ((batch, self.query(titles="|".join(batch), redirects=1)) for batch in _title_batches(titles))
        return {title: now for batch, parts in answers for title, now in _destinations(batch, list(parts))}

    def rendered(self, page: RawPage) -> Json | None:
        """Return the `text` and `categories` of that revision, with today's templates. None if it is gone by now."""
        options = dict.fromkeys(("disableeditsection", "disablelimitreport", "disabletoc"), 1)
        return self.ask(
            _REFUSED_REVISION, action="parse", oldid=page.revision_id or 0, prop="text|categories", **options
        ).get("parse")

    def _with_content(self, **parameters: str | int) -> Iterator[Json]:
        return self.query(**parameters, **_CONTENT, lllang=api_code(self.other))


def _title_batches(titles: Iterable[str]) -> Iterator[list[str]]:
    # The API would take a pipe as the start of another title. No title has one.
    return chunks((title for title in dict.fromkeys(titles) if title and "|" not in title), BATCH)


def _destinations(titles: list[str], parts: list[Json]) -> Iterator[tuple[str, str]]:
    kinds = ("normalized", "converted", "redirects")
    steps = {step["from"]: step["to"] for part in parts for kind in kinds for step in part.get(kind, ())}
    for title in titles:
        passed = [title]
        while passed[-1] in steps and steps[passed[-1]] not in passed:
            passed.append(steps[passed[-1]])
        yield title, passed[-1]


def _revisions(parts: list[Json]) -> Iterator[Revision]:
    """A page's text and its link may come in different parts of an answer."""
    pages = [page for part in parts for page in part.get("pages", ()) if "pageid" in page]
    partners = {page["pageid"]: normalise_title(link["title"]) for page in pages for link in page.get("langlinks", ())}
    for page in pages:
        for revision in page.get("revisions", ()):
            slot = revision.get("slots", {}).get("main", {})
            raw = RawPage(
                page_id=page["pageid"],
                revision_id=revision["revid"],
                namespace=page.get("ns", ARTICLE),
                title=page["title"],
                redirect=None,
                is_wikitext=slot.get("contentmodel", "wikitext") == "wikitext",
                comment=revision.get("comment", ""),
                text=slot.get("content", ""),
                timestamp=revision.get("timestamp", ""),
            )
            yield Revision(raw, partners.get(page["pageid"]))
