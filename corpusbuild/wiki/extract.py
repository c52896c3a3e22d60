"""The extract command: sorts the dumps by language, and finds what is known of their people from elsewhere."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import require_file
from corpusbuild.core.options import listed, path_list
from corpusbuild.languages.codes import current_code
from corpusbuild.languages.profile import Profile
from corpusbuild.runtime.command import command
from corpusbuild.runtime.runner import StageResult
from corpusbuild.wiki.extraction import Request, extract_language
from corpusbuild.wiki.links import LANGLINKS, langlinks_beside, open_links, tells_items
from corpusbuild.wiki.settings import ExtractSettings, PairSettings
from corpusbuild.wiki.siteinfo import rules_in_siteinfo, siteinfo_beside
from corpusbuild.wiki.sources import Source, open_source
from corpusbuild.wiki.user_rules import check_pattern, profile_with_rules
from corpusbuild.wiki.wikidata import is_wikidata
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.direction import Direction, parse_language
from corpusbuild.workspace.manifest import MARKS
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@command(ExtractSettings)
def extract(settings: ExtractSettings) -> list[StageResult]:
    """Write the biographies of the dumps as sentences. Return one result for each language among the dumps.

    The dumps of one language are parts of one whole, and update that language's earlier extraction. If they lack its
    articles, as another part of the wiki does, that is an error unless `replace`. Without dumps, those in config.yaml
    are read again, for `lang` or for every language. An option left as None keeps its value in config.yaml.
    A history dump gives the revisions that translation marks name, so it is read again when another language brings
    new marks. Its result then follows the others.
    `categories` are regular expressions that choose the articles in place of the biography rule.
    `biographies_from` is an extracted language; an article that `links` tie to one of its biographies is one too.
    """
    workdir = Workdir(settings.workdir)
    config = Config(workdir)
    for pattern in listed(settings.categories):
        check_pattern(pattern, "--category")
    by_language = (
        dumps_by_language(path_list(settings.dumps), settings.lang, workdir)
        if settings.dumps
        else _configured_dumps(config, settings.lang)
    )
    requests = {language: _request(config, settings, language, by_language) for language in by_language}
    entries = [request.settings for request in requests.values()]
    results = {}
    with config.changing(*entries, *_newer_langlinks(config, entries)):
        # A language that takes biographies from another comes after it.
        for language in sorted(requests, key=lambda code: bool(requests[code].settings.biographies_from)):
            results[language] = extract_language(workdir, requests[language])
    # Which revisions of a history dump were translated is known only now that all marks have been read.
    for language in config.scopes("extract"):
        if _lacks_marked_revisions(config, language):
            request = requests.get(language) or _request(
                config, ExtractSettings(), language, _configured_dumps(config, language)
            )
            results[language] = extract_language(workdir, request)
    return [results.pop(language) for language in by_language] + list(results.values())


def _lacks_marked_revisions(config: Config, language: str) -> bool:
    settings, manifest = config.stored(ExtractSettings, language), config.workdir.manifest(f"extract/{language}")
    if not (settings and manifest and all(map(Path.exists, path_list(settings.dumps)))):
        return False
    return manifest.resources.get(MARKS) != settings.resources("extract").get(MARKS)


def _configured_dumps(config: Config, lang: str | None) -> dict[str, list[Source]]:
    languages = config.scopes("extract")
    chosen = [_as_stored(parse_language(lang), languages)] if lang else languages
    entries = [entry for language in chosen if (entry := config.stored(ExtractSettings, language)) and entry.dumps]
    if not entries:
        raise UsageError("Name at least one dump with --dump.")
    return {str(entry.lang): [open_source(require_file(path)) for path in path_list(entry.dumps)] for entry in entries}


def _request(config: Config, asked: ExtractSettings, language: str, by_language: dict[str, list[Source]]) -> Request:
    """Resolve one language's settings, and check them before any work."""
    dumps = by_language[language]
    paths = [dump.path for dump in dumps]
    given = asked.given_options | {"dumps": paths}
    if asked.biographies_from:
        other = _as_stored(parse_language(asked.biographies_from), [*by_language, *config.workdir.scopes("extract")])
        if list(by_language) == [other]:
            raise UsageError(f"--biographies-from takes the other wiki's language, and these dumps are in '{other}'.")
        given["biographies_from"] = other
        if other == language:
            # These options are for the command's other language.
            given = {name: value for name, value in given.items() if name != "biographies_from"}
            given = {name: value for name, value in given.items() if name != "links" or asked.wikidata}
    for path in path_list(given.get("links", ())) + path_list(given.get("wikidata") or ()):
        require_file(path)
    settings = config.resolve(ExtractSettings, given, lang=language)
    if settings.links and not (settings.biographies_from or settings.wikidata):
        raise UsageError("--links serves --biographies-from LANG, or a list of ids in --wikidata. Add one of them.")
    _check_links(dumps, settings)
    siteinfo = siteinfo_beside(paths, language)
    profile = _profile(language, siteinfo, path_list(settings.rules))
    return Request(dumps, profile, settings if profile.scripts else replace(settings, script="simplified"), siteinfo)


def _newer_langlinks(config: Config, extractions: list[ExtractSettings]) -> list[PairSettings]:
    """Where articles are paired by the table beside a dump, a newer dump brings its own table."""
    newer = {}
    for new in extractions:
        if old := config.stored(ExtractSettings, str(new.lang)):
            before, after = (langlinks_beside(path_list(entry.dumps), str(new.lang)) for entry in (old, new))
            if before and after and before.resolve() != after.resolve():
                newer[before.resolve()] = after
    pairings = []
    for pairing in filter(None, (config.stored(PairSettings, langs) for langs in config.scopes("pair"))):
        links = path_list(pairing.links or ())
        if any(path.resolve() in newer for path in links):
            pairings.append(replace(pairing, links=[newer.get(path.resolve(), path) for path in links]))
    return pairings


def dumps_by_language(paths: Sequence[Path], lang: str | None, workdir: Workdir) -> dict[str, list[Source]]:
    by_language = defaultdict(list)
    for path in sorted(paths, key=_natural_order):
        dump = open_source(require_file(path))
        language = _language_of(dump, lang)
        by_language[language if lang else _as_stored(language, workdir.scopes("extract"))].append(dump)
    return by_language


def _as_stored(language: str, codes: Sequence[str]) -> str:
    return Direction(language, language).as_named_in(codes).source


def _profile(language: str, siteinfo: Path | None, rules: list[Path]) -> Profile:
    profile = profile_with_rules(language, rules)
    return profile.with_rules(rules_in_siteinfo(siteinfo)) if siteinfo else profile


def _check_links(dumps: list[Source], settings: ExtractSettings) -> None:
    """Refuse files that cannot name these dumps' pages at all."""
    language = str(settings.lang)
    other = settings.biographies_from
    links = path_list(settings.links)
    entities = next(filter(Path.exists, path_list(settings.wikidata or ())), None)
    has_items = all(dump.has_wikidata_ids for dump in dumps)
    if entities and not (has_items or is_wikidata(entities) or any(map(tells_items, links))):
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
