"""The options of `extract` and `pair`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import PathLike, Paths, Script
from corpusbuild.core.settings import Option, WithLangs, WithWorkers


class ExtractSettings(WithWorkers, kw_only=False):
    """Turn dumps into biographies, sentence by sentence."""

    dumps: Annotated[
        Paths,
        Option("XML, Enterprise HTML or ZIM, whole or in parts.", "FILE", flag="--dump", path="files", key="never"),
    ]
    _: KW_ONLY
    lang: Annotated[str | None, Option("The language, if the dump does not say it rightly.", "XX", key="never")] = None
    all_articles: Annotated[bool, Option("Keep other articles than biographies too.", key="always")] = False
    categories: Annotated[
        str | Sequence[str],
        Option("Keep articles in a matching category, not biographies.", "PATTERN", flag="--category"),
    ] = ()
    wikidata: Annotated[
        PathLike | None,
        Option("A Wikidata JSON dump or a list of ids; its humans are kept too.", "FILE", path="file", key="never"),
    ] = None
    biographies_from: Annotated[
        str | None, Option("Also keep what is linked to a biography extracted in this language.", "XX", key="never")
    ] = None
    links: Annotated[
        Paths, Option("The links for --biographies-from, as `pair` takes them.", "FILE", path="files", key="never")
    ] = ()
    rules: Annotated[Paths, Option("YAML rules on top of the language's own.", "FILE", path="files", key="never")] = ()
    script: Annotated[Script, Option("For Chinese.")] = "simplified"
    lists: Annotated[bool, Option("Keep list items, or leave them out.", key="always")] = True
    replace: Annotated[
        bool,
        Option("Discard the earlier articles, even if the dumps are of other pages.", key="never", is_recorded=False),
    ] = False

    def check(self) -> None:
        if self.categories and (self.all_articles or self.wikidata or self.biographies_from):
            raise UsageError(
                "--category chooses the articles by itself. "
                "Leave out --all-articles and --wikidata, and --biographies-from."
            )


class PairSettings(WithLangs):
    """Find which articles belong together."""

    links: Annotated[
        Paths | None,
        Option(
            "langlinks, wb_items_per_site, Wikidata JSON, or two columns of titles.",
            "FILE",
            "the last run's, else the langlinks beside the dumps",
            path="files",
        ),
    ] = None
