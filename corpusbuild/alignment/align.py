"""The alignment stage: every scored passage of every article pair, before any cleaning."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from corpusbuild.alignment.aligners.lexical import Knowledge
from corpusbuild.alignment.articles import ArticleShard, gather
from corpusbuild.alignment.beads import Aligner, Bead, DocumentPair, Line
from corpusbuild.alignment.evidence.dictionary import write_dictionary
from corpusbuild.alignment.preparing import prepare_aligner, request_for, scoring_key
from corpusbuild.alignment.request import Request, TranslatorLoader, count_within
from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import digest, read_json, write_json
from corpusbuild.core.options import path_list
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import Shared
from corpusbuild.runtime.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import AlignedPair, ArticlePair, Passage
from corpusbuild.workspace.tables import chunks, read_rows, write_rows
from corpusbuild.workspace.workdir import Workdir

SAMPLE_PAIRS = 2000
# From this aligned share on, an unmarked pair is counted as a translation.
TRANSLATED_SHARE = 0.5

_SMALLEST_SHARD, _LARGEST_SHARD, _SHARDS_WANTED = 16, 500, 64


def align_articles(
    workdir: Workdir,
    direction: Direction,
    settings: ArticleAlignerSettings,
    load_translator: TranslatorLoader,
    workers: int | None,
) -> StageResult:
    tables = path_list(settings.translation or [])
    request = request_for(
        settings, direction, workdir, translation_table=next(iter(tables), None), load_translator=load_translator
    )
    stage = Stage(
        name=f"alignments/{direction}",
        command="align",
        version=4,
        folders=[f"{table}/{direction}" for table in ("alignments", "shares", "dictionaries")],
        settings=settings.key(**scoring_key(request)),
        input_files=fingerprint_files([*path_list(settings.dictionary or []), *tables]),
        input_stages=[
            workdir.require(f"pairs/{direction}", f"{direction} article pairs", "pair"),
            *(workdir.require(f"extract/{code}", f"{code} articles", "extract") for code in direction),
        ],
    )
    return run_stage(workdir, stage, partial(_build, workdir, settings, request), workers)


def _build(workdir: Workdir, settings: ArticleAlignerSettings, request: Request, job: Job) -> None:
    direction = request.direction
    pairs = _chosen_pairs(job, workdir, direction, settings.pairs == "marked")
    if len(pairs) > _SMALLEST_SHARD:
        job.warm_up(partial(_load_what_aligning_needs, direction))
    shards = _gather_shards(job, workdir, direction, pairs)
    prepared = prepare_aligner(settings, request, _ShardedDocuments(job, shards))
    aligner = job.shared(prepared.aligner)
    tasks = [Task(f"{shard.number:05d}", partial(_write_passages, shard, aligner)) for shard in shards]
    job.run("Aligning", tasks, with_model="model" in settings.method_options)
    if learned := prepared.learned:
        write_dictionary(job.folder / f"dictionaries/{direction}/learned.tsv", learned, direction)
        job.details["dictionary_entries"] = len(learned)
    if request.model:
        job.details["model"] = request.model


def _load_what_aligning_needs(direction: Direction) -> None:
    pairs = [DocumentPair("", [Line("1", 0)], [Line("1", 0)])]
    Knowledge.at_first(Request(direction, Path()), pairs).examples(pairs, Tally(), roughly=False)


@dataclass(frozen=True)
class _ShardedDocuments:
    job: Job
    shards: list[ArticleShard]

    @cached_property
    def _sampled(self) -> list[list[DocumentPair]]:
        return [shard.documents() for shard in self.shards[: SAMPLE_PAIRS // len(self.shards[0].pairs)]]

    @property
    def sample(self) -> list[DocumentPair]:
        return [pair for pairs in self._sampled for pair in pairs]

    def aligned(self, label: str, aligner: Aligner, limit: float) -> Iterator[tuple[DocumentPair, list[Bead]]]:
        shards, shared = (
            self.shards[: count_within((shard.size() for shard in self.shards), limit)],
            self.job.shared(aligner),
        )
        names = {f"rounds/{digest(label)}/{shard.number}.json": shard for shard in shards}
        self.job.run(label, [Task(name, partial(_write_beads, shard, shared, name)) for name, shard in names.items()])
        for name, shard in names.items():
            pairs = self._sampled[shard.number] if shard.number < len(self._sampled) else shard.documents()
            stored = read_json(self.job.folder / name, list[list[tuple[tuple[int, ...], tuple[int, ...], float]]])
            for pair, beads in zip(pairs, stored, strict=True):
                yield pair, [Bead(*bead) for bead in beads]


def _chosen_pairs(job: Job, workdir: Workdir, direction: Direction, only_marked: bool) -> list[ArticlePair]:
    pairs = list(read_rows(workdir.shards(f"pairs/{direction}"), ArticlePair))
    chosen = [pair for pair in pairs if pair.is_marked or not only_marked]
    if not chosen:
        raise CorpusbuildError(f"None of the {len(pairs):,} {direction} pairs has a translation mark. Use --pairs all.")
    job.tally.dropped["article pair without a mark"] = len(pairs) - len(chosen)
    # Known translations first: the first round of learning reads the first shards.
    return sorted(chosen, key=lambda pair: (not pair.is_marked, pair.source_page_id))


def _gather_shards(job: Job, workdir: Workdir, direction: Direction, pairs: list[ArticlePair]) -> list[ArticleShard]:
    groups = list(chunks(pairs, min(max(len(pairs) // _SHARDS_WANTED, _SMALLEST_SHARD), _LARGEST_SHARD)))
    page_ids = {
        direction.source: [[pair.source_page_id for pair in group] for group in groups],
        direction.target: [[pair.target_page_id for pair in group] for group in groups],
    }
    tasks = [Task(f"gather {code}", partial(gather, workdir, direction, code, ids)) for code, ids in page_ids.items()]
    job.run("Gathering articles", tasks, with_model=True, here=True)
    return [ArticleShard(direction, number, group, job.folder) for number, group in enumerate(groups)]


def _write_beads(shard: ArticleShard, aligner: Shared[Aligner], name: str, folder: Path) -> Tally:
    aligned = aligner.value(shard.documents(), Tally())
    write_json(folder / name, [[(bead.source, bead.target, bead.score) for bead in beads] for beads in aligned])
    return Tally()


def _write_passages(shard: ArticleShard, aligner: Shared[Aligner], folder: Path) -> Tally:
    tally, passages, shares = Tally(), [], []
    direction, paired = shard.direction, shard.articles()
    for articles, beads in zip(
        paired, aligner.value([articles.documents() for articles in paired], tally), strict=True
    ):
        passages += (found := [articles.passage(index, bead) for index, bead in enumerate(beads)])
        shares.append(share := articles.shares(found))
        tally.kept.update({"article pairs": 1, "passages": len(beads)})
        tally.dropped[f"unaligned {direction.source} sentence"] += len(articles.source) - sum(
            len(bead.source) for bead in beads
        )
        tally.dropped[f"unaligned {direction.target} sentence"] += len(articles.target) - sum(
            len(bead.target) for bead in beads
        )
        tally.noted["unmarked pairs that read as translations"] += (
            not share.is_marked and share.aligned_share >= TRANSLATED_SHARE
        )
    write_rows(folder / f"alignments/{direction}/{shard.number:05d}.parquet", Passage, passages)
    write_rows(folder / f"shares/{direction}/{shard.number:05d}.parquet", AlignedPair, shares)
    return tally
