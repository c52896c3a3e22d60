"""The options of `download`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Count, PathLike, Positive
from corpusbuild.core.settings import Option, Settings

WIKIMEDIA = "https://dumps.wikimedia.org"

_FOR_DUMPS = ("date", "talk_pages", "dry_run", "mirror")
_FOR_APIS = ("limit", "all_articles", "rendered", "api")


class DownloadSettings(Settings, kw_only=False):
    """Fetch translated or chosen articles of two wikis, or their whole dumps."""

    source: Annotated[str, Option("The code of one Wikipedia, such as fr.")]
    target: Annotated[str, Option("The code of the other Wikipedia, such as en.")]
    _: KW_ONLY
    translations: Annotated[bool, Option("Fetch the declared translations, at the revisions that were translated.")] = (
        False
    )
    titles: Annotated[
        PathLike | None, Option("Fetch these articles and their partners. The file has a title on each line.", "FILE")
    ] = None
    categories: Annotated[
        str | Sequence[str], Option("Fetch the people in this category, and their partners.", "NAME", flag="--category")
    ] = ()
    depth: Annotated[Count, Option("How many levels of subcategories to follow.")] = 0
    limit: Annotated[Positive | None, Option("Stop after this many article pairs.", otherwise="all")] = None
    all_articles: Annotated[bool, Option("Keep other articles than biographies too.")] = False
    rendered: Annotated[
        bool, Option("Fetch the HTML too, for a language without rules. It takes a request for each article.")
    ] = False
    api: Annotated[
        str | Sequence[str],
        Option("The address of each wiki's api.php, or one address with {lang} in it.", "URL", "Wikipedia's"),
    ] = ()
    date: Annotated[str | int | None, Option("The day of the dumps.", "YYYYMMDD", "the newest")] = None
    talk_pages: Annotated[bool, Option("Take larger dumps, whose talk pages reveal more translations.")] = False
    dry_run: Annotated[bool, Option("Only show the dumps and their sizes.")] = False
    mirror: Annotated[str, Option("The server that has the dumps.", "URL")] = WIKIMEDIA
    contact: Annotated[
        str | None,
        Option("Your email address. It is sent with each request, as Wikimedia asks.", "EMAIL", "$CORPUSBUILD_CONTACT"),
    ] = None
    output: Annotated[PathLike | None, Option("The folder to download into.", "DIR", "dumps in the work directory")] = (
        None
    )

    @property
    def asks_apis(self) -> bool:
        return bool(self.translations or self.titles or self.categories)

    def check(self) -> None:
        misplaced = _FOR_DUMPS if self.asks_apis else _FOR_APIS
        if name := next(
            (name for name in misplaced if getattr(self, name) not in (getattr(type(self), name), [])), None
        ):
            use = (
                "whole dumps. Leave it out"
                if self.asks_apis
                else "single articles. Add --translations, --titles or --category"
            )
            raise UsageError(f"--{name.replace('_', '-')} is for {use}.")
        if self.depth and not self.categories:
            raise UsageError("--depth is for --category. Add that, or leave it out.")
