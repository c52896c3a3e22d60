"""The extract stage for one language: dumps to pages and sentences.

It takes two passes, because the template redirects that an article needs may lie anywhere in the dumps.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

from corpusbuild.core.digests import checksum, digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.core.options import listed
from corpusbuild.languages.profile import Profile, known_languages
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.wiki.humans import Humans, find_humans, find_partners
from corpusbuild.wiki.learning import learn_rules
from corpusbuild.wiki.marked_revisions import marked_revisions
from corpusbuild.wiki.rendered.enterprise import UNREADABLE
from corpusbuild.wiki.rendering import UNSPLIT, Batch, render_batch
from corpusbuild.wiki.replacing import require_earlier_articles
from corpusbuild.wiki.selecting import (
    BATCHES,
    CUT_SHORT,
    NOT_A_BIOGRAPHY,
    REDIRECTED,
    TEMPLATE_REDIRECTS,
    Selection,
    add_aliased_marks,
    newest_revision,
    redirected_biographies,
    select_pages,
    select_redirected,
)
from corpusbuild.wiki.settings import ExtractSettings
from corpusbuild.wiki.sources import Part, Source, open_source
from corpusbuild.wiki.versions import list_versions, repeated_pages, superseded_records
from corpusbuild.wikitext.articles import TextRules
from corpusbuild.wikitext.templates import TemplateRenderer
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.specification import file_checksums
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

_TABLES = ("pages", "sentences", "titles", "redirects", "marks")
_LEARNED = "learned-rules.json"
# A fifth of most wikis is biographies.
_FEW_BIOGRAPHIES = 0.02
_ARTICLES_TO_TELL = 50
_MOSTLY_UNSPLIT = 0.2


@dataclass(frozen=True)
class Request:
    dumps: list[Source]
    profile: Profile
    settings: ExtractSettings
    siteinfo: Path | None
    humans: Sequence[Humans] = ()

    @property
    def category_patterns(self) -> list[str]:
        return listed(self.settings.categories)

    @property
    def text_rules(self) -> TextRules:
        namespaces = {key: name for dump in self.dumps for key, name in dump.namespaces.items()}
        return TextRules(self.profile, namespaces, {}, self.settings.script, self.settings.lists)


def extract_language(workdir: Workdir, request: Request) -> StageResult:
    language = request.profile.code
    settings = request.settings
    humans = [find_humans(workdir, settings)] if settings.wikidata else []
    humans += [find_partners(workdir, settings)] if settings.biographies_from else []
    request = replace(request, humans=humans)
    if settings.has_history:
        marked = marked_revisions(workdir, language)
        request = replace(request, dumps=[open_source(dump.path, marked) for dump in request.dumps])
    stage = Stage(
        f"extract/{language}",
        settings,
        [workdir.require(people.stage, "list of people", f"extract --lang {language}") for people in humans],
        folders=[f"{table}/{language}" for table in _TABLES],
        further_files={"siteinfo": file_checksums(workdir, [request.siteinfo])} if request.siteinfo else {},
        phases={"Finding": 2 * any(dump.has_updates for dump in request.dumps), "Reading": 3, "Rendering": 2},
    )

    def build(job: Job) -> None:
        if request.profile.is_generic:
            job.warn(
                f"There are no full rules for '{language}' (only for {', '.join(known_languages())}). "
                "Generic rules apply, with what the dump teaches: expect more gaps. --rules adds your own."
            )
        _select(job, request)
        if newest := newest_revision(job.folder):
            job.details["newest_revision"] = newest
        add_aliased_marks(job.folder, request.profile, job.tally)
        rules = request.text_rules
        if request.profile.is_generic:
            job.details["learned_rules"] = learned = read_json(job.folder / _LEARNED)
            rules = replace(rules, profile=request.profile.with_rules(learned))
        job.run(f"Rendering {language}", list(_rendering_tasks(job, rules)))
        _review(job, request, has_earlier_articles=bool(job.before and job.before.tally.kept["articles"]))
        if job.before and not request.settings.replace:
            require_earlier_articles(workdir, job.before, job.folder, [dump.path for dump in request.dumps])

    return run_stage(workdir, stage, build, request.settings.workers)


def _select(job: Job, request: Request) -> None:
    language = request.profile.code
    people = list(job.specification.input_stages.values())
    contents = [digest(checksum(dump.path), request.profile.fingerprint) for dump in request.dumps]
    superseded = _superseded(job, request, contents)
    tasks: Iterable[Task] = (
        Task(
            name,
            partial(select_pages, part, name, selection),
            digest(contents[number], people, part.end, selection.superseded),
            part.end - part.start,
        )
        for number, name, part, selection in _parts(request, superseded)
    )
    if request.profile.is_generic:
        tasks = chain([Task("learn", partial(_learn, request), digest(contents), weight=0)], tasks)
    job.run(f"Reading {language}", tasks if any(dump.is_streamed for dump in request.dumps) else list(tasks))
    for name, shard in sorted(job.shards.items()):
        if shard.tally.noted[CUT_SHORT]:
            job.complete = False
            path = request.dumps[int(name.partition("-")[0])].path
            job.warn(f"{path} is cut short. Its whole pages are kept; download it again to get the rest.")
    if request.humans and (missed := redirected_biographies(job.folder, language, request.humans)):
        again = (
            Task(f"{name}r", partial(select_redirected, part, f"{name}r", replace(selection, redirected=missed[name])))
            for _, name, part, selection in _parts(request, superseded)
            if name in missed
        )
        job.run(f"Following redirects in {language}", again)
        job.tally.dropped[NOT_A_BIOGRAPHY] -= job.tally.noted[REDIRECTED]


def _superseded(job: Job, request: Request, contents: list[str]) -> dict[str, list[int]]:
    """Dumps with updates are read once more, beforehand, since a page's last record may lie anywhere."""
    if not any(dump.has_updates for dump in request.dumps):
        return {}
    tasks = (
        Task(
            f"versions {name}",
            partial(list_versions, part, name),
            digest(contents[number], part.end),
            part.end - part.start,
        )
        for number, name, part, _ in _parts(request, {})
    )
    job.run(f"Finding the latest records in {request.profile.code}", tasks)
    return superseded_records(job.folder)


def _parts(request: Request, superseded: dict[str, list[int]]) -> Iterator[tuple[int, str, Part, Selection]]:
    """Yield each part of the dumps with its dump's number, its own name and what to select from it."""
    for number, dump in enumerate(request.dumps):
        selection = Selection(
            request.profile, dump.namespaces, request.settings.all_articles, request.category_patterns, request.humans
        )
        for part in dump.parts():
            name = f"{number:03d}-{part.start:013d}"
            yield number, name, part, replace(selection, superseded=superseded.get(name, []))


def _learn(request: Request, folder: Path) -> Tally:
    parts = (part for dump in request.dumps for part in dump.parts())
    write_json(folder / _LEARNED, learn_rules(parts, request.text_rules))
    return Tally()


def _rendering_tasks(job: Job, rules: TextRules) -> Iterator[Task]:
    redirects = read_columns(job.folder / TEMPLATE_REDIRECTS, "title", "target")
    aliases = TemplateRenderer(rules.profile, {}).useful_aliases(redirects)
    rules = replace(rules, template_aliases=aliases)
    context = digest(aliases, rules.namespaces, rules.profile.fingerprint)
    batches = {
        name: value for shard in job.shards.values() for name, value in shard.files.items() if name.startswith(BATCHES)
    }
    repeated = repeated_pages([job.folder / file for file in sorted(batches)])
    for file, content in sorted(batches.items()):
        repeats = repeated.get(job.folder / file, [])
        batch = Batch(job.folder / file, Path(file).stem, repeats)
        work = partial(render_batch, batch, rules)
        size = batch.path.stat().st_size
        yield Task(f"render {batch.name}", work, digest(content, repeats, context), weight=size)


def _review(job: Job, request: Request, has_earlier_articles: bool) -> None:
    kept = job.tally.kept["articles"]
    passed_over = job.tally.dropped[NOT_A_BIOGRAPHY]
    path = request.dumps[0].path
    if unread := job.tally.dropped[UNREADABLE]:
        job.warn(f"{unread:,} lines of {path} are no record of an article, and were left out.")
    if job.tally.noted[UNSPLIT] > _MOSTLY_UNSPLIT * job.tally.kept["sentences"]:
        job.warn(
            f"{job.tally.noted[UNSPLIT]:,} of {job.tally.kept['sentences']:,} sentences are as long as paragraphs. "
            "If the language has no full stop, list the words that open its sentences with --rules."
        )
    remedies = (
        "Name the people with --wikidata FILE, "
        "or take them from another wiki with --biographies-from LANG --links FILE."
    )
    if kept:
        if passed_over >= _ARTICLES_TO_TELL and kept < _FEW_BIOGRAPHIES * passed_over and not request.humans:
            job.warn(
                f"Only {kept:,} of {kept + passed_over:,} articles in {path} were seen to be biographies. {remedies}"
            )
        return
    found = f"No {'biographies' if passed_over else 'articles'} in {path}"
    remedy = (
        f"{remedies} " * bool(passed_over) + "Check the language (--lang), or keep every article with --all-articles."
    )
    if request.category_patterns:
        found = f"{found} match"
        remedy = "Check --category and the language (--lang)."
    if has_earlier_articles:
        raise CorpusbuildError(f"{found}, so the earlier extraction stays. {remedy}")
    job.warn(f"{found}. {remedy}")
