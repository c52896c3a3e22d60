"""Runs a recipe's extractions, which may take biographies from each other."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from corpusbuild.core.options import path_list
from corpusbuild.runtime.runner import StageResult
from corpusbuild.wiki.extract import dumps_by_language, extract
from corpusbuild.wiki.links import open_links
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir

Options = dict[str, Any]

_OTHER_CHOICES = ("all_articles", "categories", "biographies_from")


def run_extractions(extractions: Sequence[Options], workdir: Workdir) -> list[StageResult]:
    """Where one takes biographies from a later one, that is first extracted for its own biographies alone."""
    languages = [options.get("lang") for options in extractions]
    ahead_of_partner = {
        at: languages.index(partner)
        for at, options in enumerate(extractions)
        if (partner := options.get("biographies_from")) in languages[at + 1 :]
        and partner
        and partner not in languages[:at]
    }
    results = []
    for at, options in enumerate(extractions):
        if at in ahead_of_partner and not workdir.manifest(f"extract/{options['biographies_from']}"):
            _extract_own_biographies(extractions[ahead_of_partner[at]], workdir)
        results.append(extract(**options, workdir=workdir.root))
    for at, partner_at in ahead_of_partner.items():
        if not results[partner_at][0].up_to_date:
            (again,) = extract(**extractions[at], workdir=workdir.root)
            results[at] = [replace(again, up_to_date=again.up_to_date and results[at][0].up_to_date)]
    return [result for of_one in results for result in of_one]


def with_dumps_merged(extractions: Sequence[Options]) -> list[Options]:
    """Join the extractions that have the same options, or the parts of one language would replace each other."""
    merged: list[Options] = []
    for options in extractions:
        if twin := next((other for other in merged if other | {"dumps": []} == options | {"dumps": []}), None):
            twin["dumps"] = [*twin["dumps"], *options["dumps"]]
        else:
            merged.append(dict(options))
    return merged


def with_partners(extractions: list[Options], links: Sequence[Path], workdir: Workdir) -> list[Options]:
    """If they extract the biographies of two linked wikis, have each take the other's too."""
    if any(options.get(key) for options in extractions for key in _OTHER_CHOICES):
        return extractions
    found = [
        (language, dumps, options)
        for options in extractions
        for language, dumps in dumps_by_language(path_list(options["dumps"]), options.get("lang"), workdir).items()
    ]
    languages = {language: dumps for language, dumps, _ in found}
    has_items = all(dump.has_wikidata_ids for dumps in languages.values() for dump in dumps)
    if len(found) != 2 or len(languages) != 2 or not (links or has_items):
        return extractions
    owners = {open_links(Path(path), Direction(*languages)).language for path in links}
    if any(not dump.has_page_ids for language in owners if language for dump in languages[language]):
        return extractions
    # The larger wiki comes first, so that it is the smaller one that is read twice.
    found.sort(key=lambda item: -sum(dump.path.stat().st_size for dump in item[1]))
    return [
        options
        | {
            "dumps": [dump.path for dump in dumps],
            "lang": language,
            "biographies_from": next(other for other in languages if other != language),
            "links": list(dict.fromkeys([*options.get("links", ()), *links])),
        }
        for language, dumps, options in found
    ]


def _extract_own_biographies(options: Options, workdir: Workdir) -> None:
    """Its warnings are held back. They come with the final extraction, if they still hold."""
    left_out = ("biographies_from",) if options.get("wikidata") else ("biographies_from", "links")
    log = logging.getLogger("corpusbuild")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        extract(**{name: value for name, value in options.items() if name not in left_out}, workdir=workdir.root)
    finally:
        log.setLevel(level)
