"""Which articles are known from elsewhere to be about a person: from Wikidata, or from their partner articles."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.digests import short_hash
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_json, read_lines, write_json
from corpusbuild.core.options import path_list
from corpusbuild.languages.codes import site_of
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wiki.links import Articles, all_titles, id_key, items_of_pages, open_links
from corpusbuild.wiki.settings import ExtractSettings
from corpusbuild.wiki.wikidata import articles_in, is_wikidata, tabled
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.tables import read_columns, write_array
from corpusbuild.workspace.workdir import Workdir

BY_WIKIDATA, BY_PARTNER = "wikidata: human", "partner: "

# Beside the titles: the distinct statements of gender, and for each title the number of its own.
_GENDERS, _GENDER_NUMBERS = "genders.json", "genders.npy"
# Alone, as an entity's address, or as a cell of a query's result.
_LISTED_ID = re.compile(
    r"""(?:^|[\t,;])["< ]*(?:https?://www\.wikidata\.org/(?:entity|wiki)/|wd:)?(Q\d+)[">]?(?:[\t,; ]|$)""", re.I
)


class _Person(NamedTuple):
    # A title, or an `id_key`.
    key: str
    gender_items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Humans:
    """Sorted hashes of titles and ids, in a file that all workers map rather than each holding two million strings."""

    path: Path
    reason: str = BY_WIKIDATA

    @property
    def stage(self) -> str:
        return "/".join(self.path.parts[-3:-1])

    @cached_property
    def _hashes(self) -> NDArray[np.uint64]:
        return np.load(self.path, mmap_mode="r")

    @cached_property
    def _genders(self) -> tuple[list[list[str]], NDArray[np.uint32]]:
        return read_json(self.path.with_name(_GENDERS)), np.load(self.path.with_name(_GENDER_NUMBERS), mmap_mode="r")

    def _place(self, key: str) -> int | None:
        wanted = np.uint64(short_hash(key))
        place = int(self._hashes.searchsorted(wanted))
        return place if place < len(self._hashes) and self._hashes[place] == wanted else None

    def __contains__(self, key: str) -> bool:
        return self._place(key) is not None

    def gender_items(self, title: str) -> list[str]:
        """Return the ids of the values of P21. A redirect gives none, as it may lead to an article on somebody else."""
        statements, numbers = self._genders
        return [] if (place := self._place(title)) is None else statements[numbers[place]]

    def include(self, page: RawPage) -> bool:
        return any(key in self for key in (page.title, id_key(page.page_id), id_key(page.wikidata_id)))


def find_humans(workdir: Workdir, settings: ExtractSettings) -> Humans:
    """List the humans of --wikidata. It is a stage of its own, since reading Wikidata takes longer than extracting."""
    language = str(settings.lang)
    (path,) = path_list(settings.wikidata or ())

    def people(job: Job) -> Iterable[_Person]:
        if is_wikidata(path):
            articles = articles_in(tabled(job, workdir, path), language)
            return (_Person(article.title, tuple(article.genders)) for article in articles if article.is_human)
        links = [tabled(job, workdir, file) for file in path_list(settings.links)]
        return map(_Person, _listed_humans(path, language, links))

    if_none = f"{path} names no human with an article in {site_of(language)}."
    return _stored(workdir, Stage(f"humans/{language}", settings), people, BY_WIKIDATA, if_none, settings.workers)


def find_partners(workdir: Workdir, settings: ExtractSettings) -> Humans:
    """List the articles that are linked to a biography of the wiki in --biographies-from."""
    language, other = direction = Direction(str(settings.lang), str(settings.biographies_from))
    workdir.require(f"extract/{other}", f"{other} articles", "extract --dump FILE")

    def keys(job: Job) -> Iterator[str]:
        files = [open_links(tabled(job, workdir, path), direction) for path in path_list(settings.links)]
        names, items = _biographies(workdir, other)
        yield from map(id_key, items)
        with open_database(job.folder) as database:
            articles = Articles(
                lambda code: all_titles(workdir, code) if code == other else None,
                lambda code, asked: names.intersection(asked) if code == other else set(asked),
                database,
            )
            for file in files:
                yield from (title for title, partner in file.read(articles, job.tally) if partner in names)

    stage = Stage(f"partners/{language}", settings)
    if_none = f"No {language} article is linked to a biography in {other}. Check that --links is of these two wikis."
    return _stored(workdir, stage, lambda job: map(_Person, keys(job)), BY_PARTNER + other, if_none, settings.workers)


def _biographies(workdir: Workdir, language: str) -> tuple[set[str], list[str]]:
    """Return the biographies' titles with the redirects to them, and their Wikidata ids.

    Those that a partner gave prove nothing.
    """
    titles, items = set(), []
    pages = read_columns(workdir.shards(f"pages/{language}"), "title", "biography_reason", "wikidata_id")
    for title, reason, item in pages:
        if reason and not reason.startswith(BY_PARTNER):
            titles.add(title)
            items += [item] if item else []
    redirects = read_columns(workdir.shards(f"redirects/{language}"), "title", "target")
    return titles | {title for title, target in redirects if target in titles}, sorted(items)


def _stored(
    workdir: Workdir,
    stage: Stage,
    people: Callable[[Job], Iterable[_Person]],
    reason: str,
    if_none: str,
    workers: int | None,
) -> Humans:
    def build(job: Job) -> None:
        genders: dict[tuple[str, ...], int] = {}
        rows = ((short_hash(key), genders.setdefault(items, len(genders))) for key, items in people(job))
        table = np.fromiter(rows, dtype=[("hash", np.uint64), ("gender", np.uint32)])
        hashes, firsts = np.unique(table["hash"], return_index=True)
        if not len(hashes):
            job.warn(if_none)
        (job.folder / stage.name).mkdir(parents=True)
        write_array(job.folder / stage.name / "titles.npy", hashes)
        write_array(job.folder / stage.name / _GENDER_NUMBERS, table["gender"][firsts])
        write_json(job.folder / stage.name / _GENDERS, list(genders))
        job.tally.kept["titles"] = len(hashes)

    run_stage(workdir, stage, build, workers)
    return Humans(workdir / f"{stage.name}/titles.npy", reason)


def _listed_humans(path: Path, language: str, links: Sequence[Path]) -> Iterator[str]:
    numbers = np.unique(np.fromiter(_listed_ids(path), dtype=np.int64))
    yield from (id_key(f"Q{number}") for number in numbers)
    for item, key in (row for file in links for row in items_of_pages(file, language)):
        if numbers[min(int(numbers.searchsorted(item)), len(numbers) - 1)] == item:
            yield key


def _listed_ids(path: Path) -> Iterator[int]:
    lines = ((number, line.strip()) for number, line in enumerate(read_lines(path), start=1) if line.strip(" \t\r\n,;"))
    count = 0
    for place, (number, line) in enumerate(lines):
        if listed := _LISTED_ID.search(line):
            count += 1
            yield int(listed[1][1:19])
        elif place and not line.startswith("#"):  # The first line may be a header.
            raise CorpusbuildError(
                f"{path}, line {number}, is no Wikidata entity or id. Give a JSON dump, or one id such as Q42 a line."
            )
    if not count:
        raise UsageError(f"{path} holds no Wikidata entity or id. Give a JSON dump, or one id such as Q42 a line.")
