"""The download command."""

import json
import logging
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.filesize import decimal

from corpusbuild.core.errors import DiskFullError, UsageError, reporting_full_disk
from corpusbuild.core.files import write_text
from corpusbuild.downloading.catalogue import Edition, RemoteFile, find_edition
from corpusbuild.downloading.server import Server
from corpusbuild.downloading.settings import WIKIMEDIA, DownloadSettings
from corpusbuild.downloading.transfer import fetch, is_whole, partial_path, size_of
from corpusbuild.runtime.command import command
from corpusbuild.workspace.direction import Direction, parse_language
from corpusbuild.workspace.locks import writing
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Download:
    # As YYYYMMDD.
    date: str
    dumps: list[Path]
    links: list[Path]
    # In bytes, by file name.
    sizes: dict[str, int]
    # Extracts and aligns these files. None after a dry run.
    recipe: Path | None


@command(DownloadSettings)
def download(settings: DownloadSettings) -> Download:
    """Fetch both wikis' dumps and the links between them into `output`, by default `dumps/` in the work directory.

    `contact`, or else $CORPUSBUILD_CONTACT, is an address at which Wikimedia can reach you.
    """
    direction, wanted = Direction(*map(parse_language, (settings.source, settings.target))), _parse_date(settings.date)
    if direction.source == direction.target:
        raise UsageError("Name two different language codes, such as fr en.")
    folder = Path(settings.output).expanduser() if settings.output else Workdir(settings.workdir) / "dumps"
    if folder.is_file():
        raise UsageError(f"{folder} is a file. --output takes a folder.")
    server = Server(settings.mirror, contact := settings.contact or os.environ.get("CORPUSBUILD_CONTACT"))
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
                # It is the user's to edit.
                if not recipe.exists():
                    write_text(recipe, _recipe_text(edition, direction))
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


def _recipe_text(edition: Edition, direction: Direction) -> str:
    dumps, links = (json.dumps([file.name for file in files]) for files in (edition.dumps, edition.links))
    return f"langs: {direction}\nextract:\n  dumps: {dumps}\nalign:\n  links: {links}\n"
