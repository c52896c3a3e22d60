"""The extract command: sorts the dumps by language, and finds what is known of their people from elsewhere."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import require_file
from corpusbuild.core.options import listed, path_list
from corpusbuild.core.settings import command
from corpusbuild.languages.codes import current_code
from corpusbuild.languages.profile import Profile
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.runner import StageResult
from corpusbuild.wiki.extraction import Request, extract_language
from corpusbuild.wiki.humans import Humans, find_humans, find_partners
from corpusbuild.wiki.links import LANGLINKS, open_links, tells_items
from corpusbuild.wiki.settings import ExtractSettings
from corpusbuild.wiki.siteinfo import rules_in_siteinfo, siteinfo_beside
from corpusbuild.wiki.sources import Source, open_source
from corpusbuild.wiki.user_rules import check_pattern, profile_with_rules
from corpusbuild.wiki.wikidata import is_json
from corpusbuild.workspace.direction import Direction, parse_language
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@command(ExtractSettings)
@on_its_scheduler
def extract(settings: ExtractSettings) -> list[StageResult]:
    """Write the biographies of the dumps as sentences. Gives one result for each language among the dumps.

    The dumps of one language are parts of one whole, and update that language's earlier extraction. If they lack its
    articles, as another part of the wiki does, that is an error unless `replace`.
    `categories` are regular expressions that choose the articles in place of the biography rule.
    `biographies_from` is an extracted language; an article that `links` tie to one of its biographies is one too.
    """
    patterns = [check_pattern(pattern, "--category") for pattern in listed(settings.categories)]
    link_files = list(map(require_file, path_list(settings.links)))
    if link_files and not (settings.biographies_from or settings.wikidata):
        raise UsageError("--links serves --biographies-from LANG, or a list of ids in --wikidata. Add one of them.")
    directory, by_language = (
        Workdir(settings.workdir),
        dumps_by_language(path_list(settings.dumps), settings.lang, Workdir(settings.workdir)),
    )
    entities = require_file(Path(settings.wikidata).expanduser()) if settings.wikidata else None
    other = (
        _as_stored(parse_language(settings.biographies_from), [*by_language, *directory.scopes("extract")])
        if settings.biographies_from
        else None
    )
    if other and list(by_language) == [other]:
        raise UsageError(f"--biographies-from takes the other wiki's language, and these dumps are in '{other}'.")
    for language, sources in by_language.items():
        _check_links(sources, language, entities, None if other == language else other, link_files)
    siteinfos = {code: siteinfo_beside([dump.path for dump in dumps], code) for code, dumps in by_language.items()}
    profiles = {code: _profile(code, siteinfos[code], path_list(settings.rules)) for code in by_language}
    results = {}
    for language in sorted(by_language, key=lambda code: code != other):
        humans: list[Humans] = [find_humans(directory, entities, language, link_files)] if entities else []
        if partner := None if other == language else other:
            humans.append(find_partners(directory, Direction(language, partner), link_files))
        dumps, profile = by_language[language], profiles[language]
        request = Request(dumps, profile, settings, patterns, humans, partner, siteinfos[language])
        results[language] = extract_language(directory, request)
    return [results[language] for language in by_language]


def dumps_by_language(paths: Sequence[Path], lang: str | None, workdir: Workdir) -> dict[str, list[Source]]:
    by_language = defaultdict(list)
    for path in sorted(paths, key=_natural_order):
        dump = open_source(require_file(path))
        language = _language_of(dump, lang)
        by_language[language if lang else _as_stored(language, workdir.scopes("extract"))].append(dump)
    if not by_language:
        raise UsageError("Name at least one dump with --dump.")
    return by_language


def _as_stored(language: str, codes: Sequence[str]) -> str:
    return Direction(language, language).as_named_in(codes).source


def _profile(language: str, siteinfo: Path | None, rules: list[Path]) -> Profile:
    profile = profile_with_rules(language, rules)
    return profile.with_rules(rules_in_siteinfo(siteinfo)) if siteinfo else profile


def _check_links(
    dumps: list[Source], language: str, entities: Path | None, other: str | None, links: list[Path]
) -> None:
    """Before any work: that the files can name these dumps' pages at all."""
    has_items = all(dump.has_wikidata_ids for dump in dumps)
    if entities and not (has_items or is_json(entities) or any(map(tells_items, links))):
        raise UsageError(
            f"{entities} is no Wikidata entity dump but a list of ids, and {dumps[0].path} has none. "
            "Add --links wikidatawiki-DATE-wb_items_per_site.sql.gz, which gives their titles."
        )
    if other and not (links or has_items):
        raise UsageError(
            "--biographies-from needs --links FILE: a langlinks table, Wikidata, or two columns of titles."
        )
    for path in links if other and not all(dump.has_page_ids for dump in dumps) else ():
        if other and open_links(path, Direction(language, other)).language == language:
            raise UsageError(
                f"{path} names pages by ids, which a ZIM file lacks. "
                f"Give {other}wiki's {LANGLINKS} or Wikidata's links."
            )


def _natural_order(path: Path) -> list[str]:
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", path.name)]


def _language_of(dump: Source, lang: str | None) -> str:
    if lang is None and dump.language is None:
        raise UsageError(f"{dump.path} does not say which language it is in. Give --lang.")
    language = parse_language(lang or dump.language or "")
    if dump.language and dump.language != current_code(language):
        log.warning(f"{dump.path} says that it is in '{dump.language}'; reading it as '{language}', as --lang asks.")
    return language
