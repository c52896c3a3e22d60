"""Writes fetched pairs as ordinary input: a dump for each wiki, and a link file."""

import bz2
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import E

from corpusbuild.core.escaping import NOT_IN_XML
from corpusbuild.core.files import open_for_lines, replacing, write_json
from corpusbuild.downloading.api import Json, Wiki
from corpusbuild.downloading.translated import FetchedPair
from corpusbuild.languages.codes import site_of
from corpusbuild.languages.profile import load_profile
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wikitext.templates import TemplateRenderer
from corpusbuild.wikitext.titles import TEMPLATE, normalise_title

LINKS = "links.tsv"

_TEMPLATE_NAME = re.compile(r"\{\{\s*+([^{}|<>\[\]#:\n]{1,60}+)")
# So many of the commonest templates without a rule are looked up, since they may be other names for one that has.
_TEMPLATES_LOOKED_UP = 300


def dump_name(language: str, is_rendered: bool) -> str:
    return f"{site_of(language)}.{'ndjson.gz' if is_rendered else 'xml.bz2'}"


def write_pairs(folder: Path, wikis: list[Wiki], pairs: Iterable[FetchedPair], is_rendered: bool) -> None:
    """No file gets its name unless all pairs have come."""
    languages = [wiki.language for wiki in wikis]
    with ExitStack() as files:
        paths = [files.enter_context(replacing(folder / dump_name(code, is_rendered))) for code in languages]
        dumps = [
            (_Records if is_rendered else _XmlDump)(wiki, path, files) for wiki, path in zip(wikis, paths, strict=True)
        ]
        links = files.enter_context(open_for_lines(files.enter_context(replacing(folder / LINKS))))
        columns = [*languages, "original_language", *(f"{code}_revision" for code in languages), "machine_share"]
        print(*columns, sep="\t", file=links)
        for pair in pairs:
            for dump, code in zip(dumps, languages, strict=True):
                dump.add(pair.pages[code])
            print(*map(_cell, _link(pair, languages)), sep="\t", file=links)
        for dump in dumps:
            dump.finish()
    for wiki in wikis:
        write_json(folder / f"{site_of(wiki.language)}-siteinfo-namespaces.json", {"query": wiki.siteinfo})


def _link(pair: FetchedPair, languages: list[str]) -> list[Any]:
    titles = [pair.pages[code].title for code in languages]
    if not (mark := pair.mark):
        return [*titles, None, None, None, None]
    ids = [mark.original_revision_id if code == mark.original_language else mark.revision_id for code in languages]
    return [*titles, mark.original_language, *ids, mark.machine_share]


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text


class _XmlDump:
    def __init__(self, wiki: Wiki, path: Path, files: ExitStack) -> None:
        self._wiki = wiki
        self._file = files.enter_context(bz2.open(path, "wb"))  # noqa: SIM115
        self._templates = Counter[str]()
        self._file.write(b'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n')
        spaces = (E.namespace(name, key=str(key)) for key, name in wiki.namespaces.items())
        self._write(E.siteinfo(E.dbname(site_of(wiki.language)), E.namespaces(*spaces)))

    def add(self, page: RawPage) -> None:
        self._templates.update({normalise_title(name) for name in _TEMPLATE_NAME.findall(page.text)})
        text, comment = (NOT_IN_XML.sub(" ", text) for text in (page.text, page.comment))
        revision = E.revision(
            E.id(str(page.revision_id)), E.timestamp(page.timestamp), E.comment(comment), E.text(text)
        )
        self._write(E.page(E.title(page.title), E.ns(str(page.namespace)), E.id(str(page.page_id)), revision))

    def finish(self) -> None:
        """Add the redirects between templates, which a whole dump would have."""
        renderer = TemplateRenderer(load_profile(self._wiki.language), {})
        by_use = sorted(self._templates, key=lambda name: (-self._templates[name], name))
        unknown = [name for name in by_use if not renderer.has_rule(name)][:_TEMPLATES_LOOKED_UP]
        prefix = self._wiki.namespaces[TEMPLATE]
        for title, target in self._wiki.destinations(f"{prefix}:{name}" for name in unknown).items():
            if title != target:
                self._write(E.page(E.title(title), E.ns(str(TEMPLATE)), E.redirect(title=target)))
        self._file.write(b"</mediawiki>\n")

    def _write(self, element: etree._Element) -> None:
        self._file.write(etree.tostring(element, encoding="utf-8", pretty_print=True))


class _Records:
    """As Wikimedia Enterprise writes them."""

    def __init__(self, wiki: Wiki, path: Path, files: ExitStack) -> None:
        self._site = site_of(wiki.language)
        self._file = files.enter_context(gzip.open(path, "wt", encoding="utf-8", newline="\n"))  # noqa: SIM115

    def add(self, page: RawPage) -> None:
        record: Json = {
            "name": page.title,
            "identifier": page.page_id,
            "is_part_of": {"identifier": self._site},
            "version": {"identifier": page.revision_id, "comment": page.comment},
            "date_modified": page.timestamp,
            "categories": [{"name": f"Category:{name}"} for name in page.categories],
            "article_body": {"html": page.html, "wikitext": page.text},
        }
        print(json.dumps(record, ensure_ascii=False), file=self._file)

    def finish(self) -> None:
        """Its templates are rendered already."""
