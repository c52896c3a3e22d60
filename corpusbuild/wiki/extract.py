"""The extract stage: dumps to pages and sentences.

It takes two passes, because the template redirects that an article needs may lie anywhere in the dumps.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from corpusbuild.errors import CorpusbuildError, UsageError
from corpusbuild.files import digest, require_file
from corpusbuild.languages.profile import Profile, known_languages
from corpusbuild.options import DEFAULT_WORKDIR, PathLike, Paths, Positive, Script, checked, path_list
from corpusbuild.pipeline.cluster import on_its_scheduler
from corpusbuild.pipeline.job import Job, Task
from corpusbuild.pipeline.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.wiki.dump import Dump, open_dump
from corpusbuild.wiki.humans import Humans, find_humans
from corpusbuild.wiki.rendering import REPEATED, Batch, render_batch
from corpusbuild.wiki.selecting import (
    BATCHES,
    CUT_SHORT,
    TEMPLATE_REDIRECTS,
    Selection,
    add_aliased_marks,
    newest_revision,
    select_pages,
)
from corpusbuild.wiki.templates import TemplateRenderer
from corpusbuild.wiki.user_rules import check_pattern, profile_with_rules
from corpusbuild.wiki.wikitext import TextRules
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_TABLES = ("pages", "sentences", "titles", "redirects", "marks")


@dataclass(frozen=True)
class _Request:
    dumps: list[Dump]
    profile: Profile
    all_articles: bool
    category_patterns: list[str]
    wikidata: Path | None
    script: Script
    lists: bool


@checked
@on_its_scheduler
def extract(
    dumps: Paths,
    *,
    lang: str | None = None,
    all_articles: bool = False,
    categories: str | Sequence[str] = (),
    wikidata: PathLike | None = None,
    rules: Paths = (),
    script: Script = "simplified",
    lists: bool = True,
    workers: Positive | None = None,
    scheduler: str | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> list[StageResult]:
    """Write the biographies of the dumps as sentences. Gives one result for each language among the dumps.

    The dumps of one language are parts of one whole, and replace that language's earlier extraction.
    `categories` are regular expressions that choose the articles in place of the biography rule.
    """
    patterns = [
        check_pattern(pattern, "--category")
        for pattern in ([categories] if isinstance(categories, str) else categories)
    ]
    if patterns and (all_articles or wikidata):
        raise UsageError("--category chooses the articles by itself. Leave out --all-articles and --wikidata.")
    directory, by_language = Workdir(workdir), defaultdict(list)
    for path in sorted(path_list(dumps), key=_natural_order):
        dump = open_dump(require_file(path))
        by_language[_language_of(dump, lang)].append(dump)
    if not by_language:
        raise UsageError("Name at least one dump with --dump.")
    entities = require_file(Path(wikidata).expanduser()) if wikidata else None
    requests = [
        _Request(parts, profile_with_rules(language, path_list(rules)), all_articles, patterns, entities, script, lists)
        for language, parts in by_language.items()
    ]
    return [_extract_language(directory, request, workers) for request in requests]


def _natural_order(path: Path) -> list[str]:
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", path.name)]


def _language_of(dump: Dump, lang: str | None) -> str:
    if lang is None and dump.language is None:
        raise UsageError(f"{dump.path} does not say which language it is in. Give --lang.")
    language = parse_language(lang or dump.language or "")
    if dump.language and dump.language != language:
        log.warning(f"{dump.path} says that it is in '{dump.language}'; reading it as '{language}', as --lang asks.")
    return language


def _extract_language(workdir: Workdir, request: _Request, workers: int | None) -> StageResult:
    language, humans = request.profile.code, None
    inputs = []
    if request.wikidata:
        humans = find_humans(workdir, request.wikidata, language)
        inputs.append(workdir.require(f"humans/{language}", "Wikidata titles", "extract"))
    stage = Stage(
        name=f"extract/{language}",
        command="extract",
        version=3,
        folders=[f"{table}/{language}" for table in _TABLES],
        settings={
            "language": language,
            "language_rules": request.profile.fingerprint,
            "all_articles": request.all_articles,
            "categories": request.category_patterns,
            "script": request.script if request.profile.scripts else None,
            "lists": request.lists,
        },
        input_files=fingerprint_files([dump.path for dump in request.dumps]),
        input_stages=inputs,
    )
    before = workdir.manifest(stage.name)

    def build(job: Job) -> None:
        if request.profile.is_generic:
            job.warn(
                f"There are no rules for '{language}' (only for {', '.join(known_languages())}). Generic rules apply: "
                "expect missed biographies, more gaps and rougher sentences. --rules adds your own."
            )
        _select(job, request, stage, humans)
        if newest := newest_revision(job.folder):
            job.details["newest_revision"] = newest
        add_aliased_marks(job.folder, request.profile, job.tally)
        job.run(f"Rendering {language}", list(_rendering_tasks(job, request)))
        _review(job, request, has_earlier_articles=bool(job.before and job.before.tally.kept["articles"]))

    result = run_stage(workdir, stage, build, workers)
    gone = [name for name in before.input_files if name not in stage.input_files] if before else []
    if gone and not result.up_to_date:
        log.warning(f"This replaces what came from {Path(gone[0]).name}. To combine parts, give them in one command.")
    return result


def _select(job: Job, request: _Request, stage: Stage, humans: Humans | None) -> None:
    tasks: dict[str, tuple[Dump, Task]] = {}
    for number, dump in enumerate(request.dumps):
        selection = Selection(request.profile, dump.namespaces, request.all_articles, request.category_patterns, humans)
        reads = digest(stage.input_files[str(dump.path.resolve())], [other.fingerprint for other in stage.input_stages])
        for stretch in dump.stretches:
            name = f"{number:03d}-{stretch.start:012d}"
            work = partial(select_pages, stretch, name, selection)
            tasks[name] = dump, Task(name, work, digest(reads, stretch.end), weight=stretch.end - stretch.start)
    job.run(f"Reading {request.profile.code}", [task for _, task in tasks.values()])
    for name, (dump, _) in tasks.items():
        if job.shards[name].tally.noted[CUT_SHORT]:
            job.complete = False
            job.warn(f"{dump.path} is cut short. Its whole pages are kept; download it again to get the rest.")


def _rendering_tasks(job: Job, request: _Request) -> Iterator[Task]:
    redirects = read_columns(job.folder / TEMPLATE_REDIRECTS, "title", "target")
    aliases = TemplateRenderer(request.profile, {}).useful_aliases(redirects)
    namespaces = {key: name for dump in request.dumps for key, name in dump.namespaces.items()}
    rules = TextRules(request.profile, namespaces, aliases, request.script, request.lists)
    context = digest(aliases, namespaces)
    batches = {
        name: value for shard in job.shards.values() for name, value in shard.files.items() if name.startswith(BATCHES)
    }
    # Bit sets of 4,096 ids each: ten megabytes for the largest wiki.
    seen: defaultdict[int, int] = defaultdict(int)
    for file, content in sorted(batches.items()):
        repeats = []
        for position, (page_id,) in enumerate(read_columns(job.folder / file, "page_id")):
            block, bit = divmod(page_id, 4096)
            if seen[block] >> bit & 1:
                repeats.append(position)
            seen[block] |= 1 << bit
        batch = Batch(job.folder / file, Path(file).stem, repeats)
        work, size = partial(render_batch, batch, rules), batch.path.stat().st_size
        yield Task(f"render {batch.name}", work, digest(content, repeats, context), weight=size)


def _review(job: Job, request: _Request, has_earlier_articles: bool) -> None:
    if repeated := job.tally.dropped[REPEATED]:
        job.warn(f"{repeated:,} articles have the id of an earlier one and were left out. Do the dumps overlap?")
    if job.tally.kept["articles"]:
        return
    found = f"No {'biographies' if job.tally.dropped['not a biography'] else 'articles'} in {request.dumps[0].path}"
    remedy = "Check the language (--lang), or keep every article with --all-articles."
    if request.category_patterns:
        found, remedy = f"{found} match", "Check --category and the language (--lang)."
    if has_earlier_articles:
        raise CorpusbuildError(f"{found}, so the earlier extraction stays. {remedy}")
    job.warn(f"{found}. {remedy}")
