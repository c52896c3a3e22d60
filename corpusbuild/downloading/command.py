"""The download command."""

import logging
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from rich.filesize import decimal

from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import DiskFullError, UsageError, reporting_full_disk
from corpusbuild.core.files import read_json, write_json, write_text, yaml_text
from corpusbuild.downloading.articles import fetch_articles, folder_name, forget_answers
from corpusbuild.downloading.catalogue import RemoteFile, find_edition
from corpusbuild.downloading.chosen import read_titles
from corpusbuild.downloading.pair_files import LINKS, dump_name
from corpusbuild.downloading.server import Server
from corpusbuild.downloading.settings import WIKIMEDIA, DownloadSettings
from corpusbuild.downloading.transfer import fetch, is_whole, partial_path, size_of
from corpusbuild.runtime.command import command
from corpusbuild.runtime.summary import summary
from corpusbuild.workspace.direction import Direction, parse_language
from corpusbuild.workspace.locks import writing
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_FINISHED = "download.json"


@dataclass(frozen=True, repr=False)
class Download(Shown):
    # As YYYYMMDD.
    date: str
    dumps: list[Path]
    links: list[Path]
    # In bytes, by file name.
    sizes: dict[str, int]
    # Extracts and aligns these files. None after a dry run.
    recipe: Path | None
    # Of a download through the APIs: the article pairs, those left out by reason, and other counts.
    kept: dict[str, int] = field(default_factory=dict)
    dropped: dict[str, int] = field(default_factory=dict)
    noted: dict[str, int] = field(default_factory=dict)

    def view(self) -> View:
        lines = summary("download", self.kept, self.dropped, self.noted, {}) if self.kept else []
        files = [
            ("" if at else "files", f"{name}, {decimal(size)}") for at, (name, size) in enumerate(self.sizes.items())
        ]
        return View(f"download: {'done' if self.recipe else 'planned'}", rows=lines + files)


class _Finished(Tally):
    date: str


@command(DownloadSettings)
def download(settings: DownloadSettings) -> Download:
    """Fetch two wikis' articles and the links between them into `output`, by default `dumps/` in the work directory.

    With `translations`, `titles` or `categories`, only those articles are fetched, through the wikis' APIs. Otherwise
    the whole dumps are. `contact`, or else $CORPUSBUILD_CONTACT, is an address at which Wikimedia can reach you.
    """
    direction = Direction(*map(parse_language, (settings.source, settings.target)))
    if direction.source == direction.target:
        raise UsageError("Name two different language codes, such as fr en.")
    folder = Path(settings.output).expanduser() if settings.output else Workdir(settings.workdir) / "dumps"
    if folder.is_file():
        raise UsageError(f"{folder} is a file. --output takes a folder.")
    contact = settings.contact or os.environ.get("CORPUSBUILD_CONTACT")
    return (_download_articles if settings.asks_apis else _download_dumps)(settings, direction, contact, folder)


def _download_articles(settings: DownloadSettings, direction: Direction, contact: str | None, parent: Path) -> Download:
    if not (contact or settings.api):
        raise UsageError("Wikimedia's APIs ask for a way to reach you. Give an email address as --contact.")
    titles = read_titles(Path(settings.titles).expanduser()) if settings.titles else []
    folder = parent / folder_name(settings, direction, titles)
    names = [dump_name(code, settings.rendered) for code in direction]
    files = [folder / name for name in (*names, LINKS)]
    recipe = folder / "recipe.yaml"
    with reporting_full_disk(parent), writing(Workdir(parent), "dumps"):
        if all(map(Path.exists, [*files, folder / _FINISHED])):
            log.info(f"{folder} has these articles already. To fetch them anew, delete that folder.")
        else:
            tally = fetch_articles(settings, direction, titles, contact, folder)
            write_json(folder / _FINISHED, {"date": f"{datetime.now(UTC):%Y%m%d}", **tally.model_dump()})
        forget_answers(folder)
        # The articles have been chosen, and an old revision may lack the categories that `extract` goes by.
        _write_recipe(recipe, direction, {"dumps": names, "all_articles": True}, [LINKS])
    found = read_json(folder / _FINISHED, _Finished, "Delete it, and run the command again.")
    sizes = {path.name: path.stat().st_size for path in files}
    counts = (dict(+counter) for counter in (found.kept, found.dropped, found.noted))
    return Download(found.date, files[:2], files[2:], sizes, recipe, *counts)


def _download_dumps(settings: DownloadSettings, direction: Direction, contact: str | None, folder: Path) -> Download:
    wanted = _parse_date(settings.date)
    server = Server(settings.mirror, contact)
    if not contact and server.url == WIKIMEDIA:
        log.warning("Wikimedia asks programs for a way to reach their user. Give an email address as --contact.")
    with server.client:
        edition = find_edition(server, list(direction), wanted, settings.talk_pages)
        sizes = {file.name: file.size for file in (*edition.dumps, *edition.links, *edition.namespaces)}
        for name, size in (sizes | {"in all": sum(sizes.values())}).items():
            log.info(f"{decimal(size):>10}  {name}")
        recipe = (
            None
            if settings.dry_run
            else folder / f"{direction}-{edition.date}{'-talk' if settings.talk_pages else ''}.yaml"
        )
        if recipe:
            with reporting_full_disk(folder), writing(Workdir(folder), "dumps"):
                _fetch_missing(server, [*edition.namespaces, *edition.links, *edition.dumps], folder)
                names = [file.name for file in edition.dumps]
                _write_recipe(recipe, direction, {"dumps": names}, [file.name for file in edition.links])
    dumps, links = ([folder / file.name for file in files] for files in (edition.dumps, edition.links))
    return Download(edition.date, dumps, links, sizes, recipe)


def _parse_date(date: str | int | None) -> str | None:
    if date is None or str(date).lower() == "latest":
        return None
    if not re.fullmatch(r"\d{8}|\d{4}-\d\d-\d\d", str(date)):
        raise UsageError(f"--date takes a dump's day, such as 20261201; not '{date}'.")
    return str(date).replace("-", "")


def _fetch_missing(server: Server, files: Sequence[RemoteFile], folder: Path) -> None:
    missing = [file for file in files if not is_whole(file, folder / file.name)]
    needed = sum(file.size - size_of(partial_path(folder / file.name)) for file in missing)
    if needed > (free := shutil.disk_usage(folder).free):
        raise DiskFullError(
            f"{folder} has {decimal(free)} free, and {decimal(needed)} are needed. Give another --output."
        )
    for file in missing:
        if (folder / file.name).exists():
            log.warning(f"{folder / file.name} does not have its checksum. Fetching it again.")
        fetch(server, file, folder / file.name)


def _write_recipe(path: Path, direction: Direction, extraction: dict[str, Any], links: list[str]) -> None:
    """One that is there stays, since it is the user's to edit."""
    if not path.exists():
        write_text(path, yaml_text({"langs": str(direction), "extract": extraction, "align": {"links": links}}))
