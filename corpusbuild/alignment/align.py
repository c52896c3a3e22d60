"""The alignment stage: every scored passage of every article pair, before any cleaning."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from corpusbuild.alignment.articles import ArticleShard, document_id_of
from corpusbuild.alignment.beads import Aligner, Bead, DocumentPair, Line
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.evidence.dictionary import write_dictionary
from corpusbuild.alignment.gathering import GATHERING, gather
from corpusbuild.alignment.learned_state import LearnedState
from corpusbuild.alignment.passages import write_passages
from corpusbuild.alignment.preparing import prepare_aligner, request_for
from corpusbuild.alignment.request import Learned, Request, TranslatorLoader, count_within
from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.alignment.updating import EarlierShard, Update, plan_update
from corpusbuild.core.digests import digest, file_digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_json, require_file, write_json
from corpusbuild.core.options import path_list
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import Shared
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.manifest import GIVEN_LEXICON, LEXICON_ORIGIN, Tally, lexicon_file
from corpusbuild.workspace.schemas import ArticlePair
from corpusbuild.workspace.tables import chunks, read_rows
from corpusbuild.workspace.workdir import Workdir

SAMPLE_PAIRS = 2000

_SMALLEST_SHARD, _LARGEST_SHARD, _SHARDS_WANTED = 16, 500, 64
# So many pairs have about as many sentences as learning reads at most.
_PAIRS_THAT_TEACH_ALL = 10_000
_PHASES = {GATHERING: 1, **{f"Learning the lexicon, round {n}": n * n for n in (1, 2, 3)}}


def align_articles(
    workdir: Workdir, settings: ArticleAlignerSettings, load_translator: TranslatorLoader, workers: int | None
) -> StageResult:
    direction = parse_direction(str(settings.langs))
    pairs = workdir.require(f"pairs/{direction}", f"{direction} article pairs", f"align --langs {direction}")
    extractions = [workdir.require(f"extract/{code}", f"{code} articles", "extract --dump FILE") for code in direction]
    folders = [f"{table}/{direction}" for table in ("alignments", "shares", "dictionaries")]
    phases = _PHASES | {"Aligning": 500 if "model" in settings.method_options else 25}
    stage = Stage(folders[0], settings, [pairs, *extractions], folders, phases=phases)
    update = plan_update(workdir, settings, stage)

    def build(job: Job) -> None:
        table = next(map(require_file, path_list(settings.translation or ())), None)
        request = request_for(settings, direction, workdir, translation_table=table, load_translator=load_translator)
        _build(job, workdir, settings, request, update)
        dumps = [name for extraction in extractions for name in extraction.input_names("dumps")]
        job.details[LEXICON_ORIGIN] = update.origin if update else dumps

    derived = {GIVEN_LEXICON: file_digest(update.lexicon)} if update else {}
    return run_stage(workdir, replace(stage, derived=derived), build, workers)


def _build(
    job: Job, workdir: Workdir, settings: ArticleAlignerSettings, request: Request, update: Update | None
) -> None:
    direction = request.direction
    pairs = _chosen_pairs(job, workdir, direction, settings.pairs == "marked")
    if len(pairs) > _SMALLEST_SHARD:
        job.warm_up(partial(_load_what_aligning_needs, direction))
    learned_state = LearnedState.load(update.lexicon, direction) if update else LearnedState(direction, len(pairs))
    brought = len(learned_state.by_name)
    if 2 * learned_state.article_pairs < min(len(pairs), _PAIRS_THAT_TEACH_ALL):
        job.warn(
            f"The lexicon was learned from {learned_state.article_pairs:,} article pairs, "
            f"and there are {len(pairs):,} now. "
            "Aligning with --relearn learns from all of them."
        )
    shards = _gather_shards(job, workdir, direction, pairs)
    prepared = prepare_aligner(settings, request, _ShardedDocuments(job, shards, learned_state))
    aligner = job.shared(prepared.aligner)
    earlier = update.shards_by_document(workdir, direction) if update else {}
    tasks = [
        Task(f"{shard.number:05d}", partial(write_passages, shard, aligner, _shards_with(shard, earlier)))
        for shard in shards
    ]
    job.run("Aligning", tasks, with_model="model" in settings.method_options)
    if learned := prepared.learned:
        write_dictionary(job.folder / f"dictionaries/{direction}/learned.tsv", learned, direction)
        job.details["dictionary_entries"] = len(learned)
    (stored := job.folder / lexicon_file(direction)).parent.mkdir(parents=True, exist_ok=True)
    if update and len(learned_state.by_name) == brought:
        shutil.copyfile(update.lexicon, stored)
    else:
        learned_state.save(stored)


def _shards_with(shard: ArticleShard, earlier: dict[str, EarlierShard]) -> list[EarlierShard]:
    """Return the earlier shards that hold any of this shard's pairs."""
    found = (earlier.get(document_id_of(shard.direction, pair)) for pair in shard.pairs)
    return list(dict.fromkeys(filter(None, found)))


def _load_what_aligning_needs(direction: Direction) -> None:
    pairs = [DocumentPair("", [Line("1", 0)], [Line("1", 0)])]
    BilingualModel.initial(direction, [], pairs).examples(pairs, Tally(), roughly=False)


@dataclass(frozen=True)
class _ShardedDocuments:
    job: Job
    shards: list[ArticleShard]
    learned_state: LearnedState

    def learned(self, name: str, learn: Callable[[], Learned]) -> Learned:
        if name not in self.learned_state.by_name:
            self.learned_state.by_name[name] = learn()
        return cast(Learned, self.learned_state.by_name[name])

    @cached_property
    def _sampled(self) -> list[list[DocumentPair]]:
        return [shard.documents() for shard in self.shards[: SAMPLE_PAIRS // len(self.shards[0].pairs)]]

    @property
    def sample(self) -> list[DocumentPair]:
        return [pair for pairs in self._sampled for pair in pairs]

    def aligned(self, label: str, aligner: Aligner, limit: float) -> Iterator[tuple[DocumentPair, list[Bead]]]:
        shards = self.shards[: count_within((sum(shard.sentence_counts.values()) for shard in self.shards), limit)]
        shared = self.job.shared(aligner)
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
    gathered = gather(job, workdir, direction, groups)
    counts = zip(*map(gathered.sentence_counts, direction), strict=True)
    return [
        ArticleShard(direction, number, group, gathered, dict(zip(direction, own, strict=True)))
        for number, (group, own) in enumerate(zip(groups, counts, strict=True))
    ]


def _write_beads(shard: ArticleShard, aligner: Shared[Aligner], name: str, folder: Path) -> Tally:
    aligned = aligner.value(shard.documents(), Tally())
    write_json(folder / name, [[(bead.source, bead.target, bead.score) for bead in beads] for beads in aligned])
    return Tally()
