"""A recipe's two extractions, each taking the other's biographies."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from corpusbuild.commands.recipe import Step
from corpusbuild.core.options import path_list
from corpusbuild.runtime.runner import StageResult
from corpusbuild.wiki.extract import dumps_by_language, extract
from corpusbuild.wiki.links import open_links
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir

_OTHER_CHOICES = ("all_articles", "categories", "biographies_from")


def extract_both_ways(steps: Sequence[Step], workdir: Path) -> list[StageResult] | None:
    """For the steps of one work directory. None unless they extract two languages' biographies and link them."""
    extractions = [step.options for step in steps if step.command == "extract"]
    links = [path for step in steps if step.command in ("pair", "align") for path in step.options.get("links") or ()]
    if any(options.get(key) for options in extractions for key in _OTHER_CHOICES):
        return None
    directory = Workdir(workdir)
    found = [
        (language, dumps, options)
        for options in extractions
        for language, dumps in dumps_by_language(path_list(options["dumps"]), options.get("lang"), directory).items()
    ]
    languages = {language: dumps for language, dumps, _ in found}
    has_items = all(dump.has_wikidata_ids for dumps in languages.values() for dump in dumps)
    if len(found) != 2 or len(languages) != 2 or not (links or has_items):
        return None
    owners = {open_links(Path(path), Direction(*languages)).language for path in links}
    if any(not dump.has_page_ids for language in owners if language for dump in languages[language]):
        return None
    calls: dict[str, dict[str, Any]] = {
        language: options | {"dumps": [dump.path for dump in dumps], "workdir": workdir}
        for language, dumps, options in found
    }

    def taking(language: str, other: str) -> StageResult:
        all_links = dict.fromkeys([*calls[language].get("links", ()), *links])
        options: dict[str, Any] = {"biographies_from": other, "links": list(all_links)}
        return extract(**calls[language] | options)[0]

    # The smaller wiki is read twice, the first time for its own biographies alone.
    first, second = sorted(languages, key=lambda code: sum(dump.path.stat().st_size for dump in languages[code]))
    is_new = directory.manifest(f"extract/{first}") is None
    if is_new:
        _quietly_extract(calls[first])
    results = {second: taking(second, first), first: taking(first, second)}
    if not is_new and not results[first].up_to_date:
        again = taking(second, first)
        results[second] = replace(again, up_to_date=again.up_to_date and results[second].up_to_date)
    return [results[language] for language in languages]


def _quietly_extract(options: dict[str, Any]) -> None:
    """Its warnings come again with the final extraction, if they still hold."""
    log = logging.getLogger("corpusbuild")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        extract(**options)
    finally:
        log.setLevel(level)
