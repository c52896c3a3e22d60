"""The options of `extract` and `pair`."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import Annotated, Any

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import PathLike, Paths, Script
from corpusbuild.core.settings import Option, RememberedSettings, WithLangs, WithWorkers
from corpusbuild.workspace.manifest import MARKS, WITH_HISTORY, own_biographies_key
from corpusbuild.workspace.workdir import Workdir

_PEOPLE_OPTIONS = ("all_articles", "wikidata", "biographies_from")


class ExtractSettings(WithWorkers, RememberedSettings, kw_only=False):
    """Read the biographies out of dumps, as sections of sentences."""

    section = "extract"

    dumps: Annotated[
        Paths,
        Option("A dump, or a part of one: MediaWiki XML, Enterprise HTML or ZIM.", "FILE", flag="--dump", path="files"),
    ] = ()
    _: KW_ONLY
    lang: Annotated[
        str | None, Option("The dump's language, if the dump does not give it or gives it wrongly.", "XX")
    ] = None
    all_articles: Annotated[bool, Option("Keep other articles than biographies too.")] = False
    categories: Annotated[
        str | Sequence[str],
        Option(
            "Keep the articles of the categories that match this regular expression, instead of biographies.",
            "PATTERN",
            flag="--category",
        ),
    ] = ()
    wikidata: Annotated[
        PathLike | None,
        Option(
            "Also keep the humans of this Wikidata JSON dump, or of this list of Wikidata ids.", "FILE", path="file"
        ),
    ] = None
    biographies_from: Annotated[
        str | None, Option("Also keep the articles that are linked to a biography of this other language.", "XX")
    ] = None
    links: Annotated[
        Paths, Option("A link file for --biographies-from, of any kind that `pair` takes.", "FILE", path="files")
    ] = ()
    rules: Annotated[Paths, Option("A YAML file of rules to add to the language's own.", "FILE", path="files")] = ()
    script: Annotated[Script, Option("The script that Chinese text is converted to.")] = "simplified"
    lists: Annotated[bool, Option("Keep list items, or leave them out.")] = True
    replace: Annotated[
        bool, Option("Discard the earlier articles, even if the dumps are of other pages.", stored="until done")
    ] = False

    def check(self) -> None:
        if self.reset and not self.dumps:
            raise UsageError("dumps is missing. Name at least one with --dump.")
        if self.categories and any(getattr(self, name) for name in _PEOPLE_OPTIONS):
            raise UsageError(
                "--category chooses the articles by itself. "
                "Leave out --all-articles and --wikidata, and --biographies-from."
            )

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        if given.get("categories"):
            return {*_PEOPLE_OPTIONS, "links"}
        return {"categories"} if any(map(given.get, _PEOPLE_OPTIONS)) else set()

    def stage_kinds(self) -> list[str]:
        return [*["humans"] * bool(self.wikidata), *["partners"] * bool(self.biographies_from), "extract"]

    @property
    def has_history(self) -> bool:
        """Say whether the last extraction of this language met earlier revisions."""
        manifest = Workdir(self.workdir).manifest(f"extract/{self.lang}")
        return bool(manifest and manifest.tally.noted[WITH_HISTORY])

    def resources(self, kind: str) -> dict[str, Any]:
        from corpusbuild.languages.profile import load_profile

        if kind == "extract":
            marks = _marks_resource(Workdir(self.workdir)) if self.has_history else {}
            return {"language_rules": load_profile(str(self.lang)).fingerprint} | marks
        partner = Workdir(self.workdir).manifest(f"extract/{self.biographies_from}") if kind == "partners" else None
        # The partner's extraction is no input stage, since each of the two may take biographies from the other.
        return {partner.stage: own_biographies_key(partner)} if partner else {}


def _marks_resource(workdir: Workdir) -> dict[str, str]:
    manifests = filter(None, (workdir.manifest(f"extract/{language}") for language in workdir.scopes("extract")))
    with_marks = (manifest for manifest in manifests if manifest.tally.noted[MARKS])
    files = {name: own.files[name] for own in with_marks for name in own.shards_in(f"marks/{own.scope}")}
    return {MARKS: digest(files)} if files else {}


class PairSettings(WithLangs):
    """Find which articles belong together."""

    section = "pair"

    links: Annotated[
        Paths | None,
        Option(
            "A file that links the two wikis: a langlinks or wb_items_per_site table, Wikidata JSON, or two columns "
            "of titles.",
            "FILE",
            "those in config.yaml, else the langlinks beside the dumps",
            path="files",
        ),
    ] = None
