"""Which files on a dump server a language pair needs."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import parse_json
from corpusbuild.downloading.server import Server
from corpusbuild.languages.codes import site_of

_DATES_TRIED = 4
# A name from the server becomes a file's here.
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_EXPORTS = "other/mediawiki_content_current"


@dataclass(frozen=True)
class RemoteFile:
    path: str
    size: int
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass(frozen=True)
class Edition:
    date: str
    dumps: list[RemoteFile]
    links: list[RemoteFile]
    namespaces: list[RemoteFile] = field(default_factory=list)


def find_edition(server: Server, languages: list[str], date: str | None, talk_pages: bool) -> Edition:
    """Find the edition of a date, or without one the newest at which every file is finished."""
    wikis = list(map(site_of, languages))
    # Either wiki's links will do, and the English table is the largest.
    linking = min(wikis, key=lambda wiki: wiki == "enwiki")
    dates = [date] if date else _common_dates(server, wikis)[::-1]
    for candidate in [day for day in dates if date or not talk_pages or day.endswith("01")][:_DATES_TRIED]:
        jobs = cache(lambda wiki, candidate=candidate: _jobs(server, wiki, candidate))
        links = _finished(jobs(linking), linking, candidate, "langlinkstable")
        dumps = [_pages(server, jobs(wiki), wiki, candidate, talk_pages) for wiki in (wikis if links else ())]
        if links and all(dumps):
            namespaces = [file for wiki in wikis for file in _finished(jobs(wiki), wiki, candidate, "namespaces")]
            return Edition(candidate, [file for files in dumps for file in files], links, namespaces)
    kind, names = "dumps with talk pages" if talk_pages else "article dumps", " and ".join(wikis)
    if not date:
        raise CorpusbuildError(f"{server.url} has no finished {kind} of {names}. Try later, or another --mirror.")
    known = _common_dates(server, wikis)
    raise CorpusbuildError(
        f"{server.url} has no finished {kind} of {names} for {date}. Its dates are: {', '.join(known) or 'none'}."
    )


def _pages(server: Server, jobs: dict[str, Any], wiki: str, date: str, talk_pages: bool) -> list[RemoteFile]:
    """The monthly export has talk pages, and is larger. It also serves where the dumps of articles have ceased."""
    kind = "metacurrentdump" if talk_pages else "articlesdump"
    dumped = _finished(jobs, wiki, date, f"{kind}recombine", kind)
    return dumped if dumped and not talk_pages else _exported(server, wiki, date) or dumped


def _common_dates(server: Server, wikis: list[str]) -> list[str]:
    return sorted(set.intersection(*(_dates(server, wiki) for wiki in wikis)))


def _dates(server: Server, wiki: str) -> set[str]:
    if (listing := server.text(f"{wiki}/")) is None:
        raise CorpusbuildError(f"{server.url} has no {wiki}. Check the language code, which is that of its address.")
    return set(re.findall(r'href="(?:[^"]*/)?(\d{8})/"', listing))


def _jobs(server: Server, wiki: str, date: str) -> dict[str, Any]:
    path = f"{wiki}/{date}/dumpstatus.json"
    try:
        return dict(parse_json(server.text(path) or '{"jobs": {}}')["jobs"])
    except (ValueError, KeyError, TypeError):
        raise CorpusbuildError(f"{server.url}/{path} is not a dump's status. Check --mirror.") from None


def _finished(jobs: dict[str, Any], wiki: str, date: str, *names: str) -> list[RemoteFile]:
    """Return the files of the first of those jobs that is done, with its checksums published."""
    for job in (jobs.get(name, {}) for name in names):
        files = job.get("files") or {}
        if job.get("status") == "done" and files and all({"size", "sha1"} <= file.keys() for file in files.values()):
            return [
                RemoteFile(f"{wiki}/{date}/{_plain(name)}", int(file["size"]), "sha1", file["sha1"].lower())
                for name, file in files.items()
            ]
    return []


def _exported(server: Server, wiki: str, date: str) -> list[RemoteFile]:
    """Return the monthly export of all namespaces, which is complete once it has its checksums."""
    folder = f"{_EXPORTS}/{wiki}/{date[:4]}-{date[4:6]}-{date[6:]}/xml/bzip2"
    listed = re.findall(
        r"^([0-9a-fA-F]{64}) [ *](?:\./)?(\S+\.bz2)\s*$", server.text(f"{folder}/SHA256SUMS") or "", re.M
    )
    paths = {f"{folder}/{_plain(name)}": checksum.lower() for checksum, name in listed}
    return [RemoteFile(path, server.size(path), "sha256", checksum) for path, checksum in paths.items()]


def _plain(name: str) -> str:
    if not _PLAIN_NAME.fullmatch(name):
        raise CorpusbuildError(f"The server lists a file named {name!r}, which no dump is. Check --mirror.")
    return name
