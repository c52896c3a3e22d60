"""The pair stage: which articles belong together, and which is the original."""

import logging
from dataclasses import replace
from functools import partial
from itertools import starmap

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import require_file
from corpusbuild.core.options import Paths, path_list
from corpusbuild.languages.codes import site_of
from corpusbuild.runtime.command import command
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.wiki.links import Articles, LinkFile, all_titles, langlinks_beside, open_links
from corpusbuild.wiki.matching import Matcher
from corpusbuild.wiki.settings import ExtractSettings, PairSettings
from corpusbuild.wiki.wikidata import tabled
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import stored_direction
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.direction import Direction, direction_between, parse_direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import ArticlePair, Link
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_ROWS_A_SHARD = 200_000


@command(PairSettings)
def pair(settings: PairSettings) -> StageResult:
    """Pair the extracted articles by link files and translation marks; with no link file, by equal titles too.

    `links=None` takes the link files in config.yaml, or else the langlinks tables that lie beside the dumps.
    `links=[]` takes none.
    """
    config = Config(Workdir(settings.workdir))
    settings = resolve_pairing(config, settings.links, extracted_direction(config.workdir, settings.langs))
    with config.changing(settings):
        return pair_articles(config.workdir, settings)


def resolve_pairing(config: Config, links: Paths | None, direction: Direction) -> PairSettings:
    _extractions(config.workdir, direction)
    for path in path_list(links or ()):
        require_file(path)
    settings = config.resolve(PairSettings, {} if links is None else {"links": links}, langs=str(direction))
    if settings.links is not None:
        return settings
    extractions = filter(None, (config.stored(ExtractSettings, language) for language in direction))
    found = [table for entry in extractions if (table := langlinks_beside(path_list(entry.dumps), str(entry.lang)))]
    if found:
        log.info(f"Using the links in {' and '.join(map(str, found))}, beside the dumps.")
    return replace(settings, links=found or None)


def pair_articles(workdir: Workdir, settings: PairSettings, workers: int | None = None) -> StageResult:
    direction = parse_direction(str(settings.langs))
    folders = [f"pairs/{direction}", f"links/{direction}"]

    def build(job: Job) -> None:
        paths = path_list(settings.links or ())
        if gone := [path for path in paths if not path.exists()]:
            raise CorpusbuildError(f"{gone[0]}, which paired {direction} before, is gone. Give its place with --links.")
        _build(job, workdir, direction, [open_links(tabled(job, workdir, path), direction) for path in paths])

    return run_stage(workdir, Stage(folders[0], settings, _extractions(workdir, direction), folders), build, workers)


def _extractions(workdir: Workdir, direction: Direction) -> list[Manifest]:
    return [workdir.require(f"extract/{code}", f"{code} articles", "extract --dump FILE") for code in direction]


def extracted_direction(workdir: Workdir, langs: str | None = None) -> Direction:
    languages = workdir.scopes("extract")
    if langs:
        return stored_direction(workdir, parse_direction(langs).as_named_in(languages))
    if len(languages) < 2:
        holds = f"only {languages[0]} articles" if languages else "no articles"
        command = workdir.command("extract --dump FILE")
        raise CorpusbuildError(f"{workdir.root} has {holds}. Run {command} for both languages.")
    paired = [parse_direction(scope) for scope in workdir.scopes("alignments") or workdir.scopes("pairs")]
    if len(paired) == 1 and set(paired[0]) == set(languages):
        if paired[0] != direction_between(languages):
            log.info(f"From config.yaml: --langs {paired[0]}")
        return paired[0]
    if direction := direction_between(languages):
        return stored_direction(workdir, direction)
    raise UsageError(
        f"{workdir.root} has articles in {', '.join(languages)}. "
        f"Choose source and target, as in --langs {languages[0]}-{languages[1]}."
    )


def _build(job: Job, workdir: Workdir, direction: Direction, tables: list[LinkFile]) -> None:
    with open_database(job.folder) as database:
        matcher = Matcher(database, workdir, direction, job.tally)
        articles = Articles(partial(all_titles, workdir), matcher.kept_among, database)
        for number, table in enumerate(tables):
            with ProgressBar("Reading links", None) as bar:
                for part, links in enumerate(chunks(starmap(Link, table.read(articles, job.tally)), _ROWS_A_SHARD)):
                    write_rows(job.folder / f"links/{direction}/{number:03d}-{part:05d}.parquet", Link, links)
                    bar.advance(len(links))
            matcher.add_links(sorted((job.folder / f"links/{direction}").glob(f"{number:03d}-*")), table.kind)
            matcher.add_listed_marks(table.marks())
        has_ids = matcher.add_wikidata_ids()
        matcher.add_marks()
        if not tables:
            write_rows(job.folder / f"links/{direction}/empty.parquet", Link, [])
        if not (tables or has_ids):
            matcher.add_equal_titles()
        for number, pairs in enumerate(chunks(matcher.pairs(), _ROWS_A_SHARD)):
            write_rows(job.folder / f"pairs/{direction}/{number:05d}.parquet", ArticlePair, pairs)
            job.tally.kept["article pairs"] += len(pairs)
            job.tally.noted.update(f"by {kind}" for pair in pairs for kind in pair.evidence)
            job.tally.noted.update(f"original in {pair.original_language}" for pair in pairs if pair.original_language)
            job.tally.noted["pairs whose original is at the translated revision"] += sum(
                bool(
                    pair.source_as_translated
                    if pair.original_language == direction.source
                    else pair.target_as_translated
                )
                for pair in pairs
                if pair.original_language
            )
            job.tally.noted.update(f"gender {pair.gender or 'disputed'}" for pair in pairs if pair.gender_evidence)
    _review(job, direction, matcher.article_counts, bool(tables) or has_ids)


def _review(job: Job, direction: Direction, article_counts: dict[str, int], has_links: bool) -> None:
    link_file = f"{site_of(direction.source)}-DATE-langlinks.sql.gz from dumps.wikimedia.org"
    if not job.tally.kept["article pairs"]:
        remedy = (
            "Check that the link file and the dumps are of the same wikis" if has_links else f"Add --links {link_file}"
        )
        counts = " and ".join(f"{count:,} {language}" for language, count in article_counts.items())
        raise CorpusbuildError(f"No pairs among the {counts} articles. {remedy}.")
    if not has_links:
        job.warn(f"Paired by translation marks and equal titles only. --links {link_file} would find more.")
    for language, count in article_counts.items():
        job.tally.dropped[f"{language} article without a partner"] = count - job.tally.kept["article pairs"]
