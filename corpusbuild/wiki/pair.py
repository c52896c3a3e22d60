"""The pair stage: which articles belong together, and which is the original."""

import logging
from functools import partial
from itertools import starmap
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import Paths, path_list
from corpusbuild.core.settings import command
from corpusbuild.languages.codes import site_of
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.runtime.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.wiki.links import Articles, LinkFile, all_titles, langlinks_beside, open_links
from corpusbuild.wiki.matching import Matcher
from corpusbuild.wiki.settings import PairSettings
from corpusbuild.workspace.calls import Call
from corpusbuild.workspace.corpus import stored_direction
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.direction import Direction, direction_between, parse_direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import ArticlePair, Link
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_ROWS_A_SHARD = 200_000
# In the details, where the user has named no link file.
_FOUND, _REFUSED = "found beside the dumps", "none"


@command(PairSettings)
def pair(settings: PairSettings) -> StageResult:
    """Pair the extracted articles by link files and translation marks; with no link file, by equal titles too.

    `links=None` takes the link files that were last given, or else the langlinks tables that lie beside the dumps.
    `links=[]` takes none.
    """
    directory = Workdir(settings.workdir)
    direction = extracted_direction(directory, settings.langs)
    extractions = [
        directory.require(f"extract/{code}", f"{code} articles", f"extract --dump {site_of(code)}-….xml.bz2")
        for code in direction
    ]
    paths, origin = _link_files(directory, direction, settings.links, extractions)
    tables = [open_links(path, direction) for path in paths]
    fingerprints = fingerprint_files(paths)
    stage = Stage(
        name=f"pairs/{direction}",
        command="pair",
        version=4,
        folders=[f"pairs/{direction}", f"links/{direction}"],
        settings={"link_languages": [table.language for table in tables]},
        input_files=fingerprints,
        input_stages=extractions,
        calls=[Call.of("align", settings, fingerprints, langs=str(direction), links=paths)],
    )

    def build(job: Job) -> None:
        job.details |= {"links": origin} if origin else {}
        _build(job, directory, direction, tables)

    return run_stage(directory, stage, build)


def extracted_direction(workdir: Workdir, langs: str | None = None) -> Direction:
    languages = workdir.scopes("extract")
    if langs:
        return stored_direction(workdir, parse_direction(langs).as_named_in(languages))
    if len(languages) < 2:
        holds = f"only {languages[0]} articles" if languages else "no articles"
        raise CorpusbuildError(f"{workdir.root} has {holds}. Run `corpusbuild extract --dump FILE` for both languages.")
    paired = [parse_direction(scope) for scope in workdir.scopes("alignments") or workdir.scopes("pairs")]
    if len(paired) == 1 and set(paired[0]) == set(languages):
        if paired[0] != direction_between(languages):
            log.info(f"Carried over from the last run: --langs {paired[0]}.")
        return paired[0]
    if direction := direction_between(languages):
        return stored_direction(workdir, direction)
    raise UsageError(
        f"{workdir.root} has articles in {', '.join(languages)}. "
        f"Choose source and target, as in --langs {languages[0]}-{languages[1]}."
    )


def _link_files(
    workdir: Workdir, direction: Direction, given: Paths | None, extractions: list[Manifest]
) -> tuple[list[Path], str | None]:
    """The files, and how they were chosen if the user did not name them."""
    if given is not None:
        return path_list(given), None if given else _REFUSED
    earlier = workdir.manifest(f"pairs/{direction}")
    origin = earlier.details.get("links") if earlier else None
    if origin == _REFUSED:
        return [], origin
    before = list(map(Path, earlier.input_files)) if earlier else []
    found = list(filter(None, map(langlinks_beside, map(_dumps_of, extractions), direction)))
    if found and (origin == _FOUND or not before):
        log.info(f"Using the links in {' and '.join(map(str, found))}, beside the dumps.")
        return found, _FOUND
    for path in before:
        if not path.exists():
            raise CorpusbuildError(f"{path}, which paired {direction} before, is gone. Give its place with --links.")
        log.info(f"Using the links in {path}, as before.")
    return before, origin


def _dumps_of(extraction: Manifest) -> list[Path]:
    """Under the names that the user gave, which may be links."""
    return path_list(extraction.calls[-1].options["dumps"] if extraction.calls else list(extraction.input_files))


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
