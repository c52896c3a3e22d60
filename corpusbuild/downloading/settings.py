"""The options of `download`."""

from dataclasses import KW_ONLY
from typing import Annotated

from corpusbuild.core.options import PathLike
from corpusbuild.core.settings import Option, Settings

WIKIMEDIA = "https://dumps.wikimedia.org"


class DownloadSettings(Settings, kw_only=False):
    """Fetch the dumps and the link file that a language pair needs."""

    source: Annotated[str, Option("A language code, such as fr.")]
    target: Annotated[str, Option("The other, such as en.")]
    _: KW_ONLY
    date: Annotated[str | int | None, Option("The dumps' day.", "YYYYMMDD", "the newest")] = None
    talk_pages: Annotated[bool, Option("Larger dumps, whose talk pages tell more translations.")] = False
    dry_run: Annotated[bool, Option("Only show the files and their sizes.")] = False
    mirror: Annotated[str, Option("The server.", "URL")] = WIKIMEDIA
    contact: Annotated[
        str | None, Option("Sent to the server, as Wikimedia asks.", "EMAIL", "$CORPUSBUILD_CONTACT")
    ] = None
    output: Annotated[PathLike | None, Option("Where to keep them.", "DIR", "dumps in the work directory")] = None
