"""The topics stage: a model for each language, each unit's topic, and the map between the languages."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from statistics import fmean

from corpusbuild.core.files import write_json
from corpusbuild.core.options import SPLITS, Level, Split
from corpusbuild.runtime.command import command
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.topics.engines import LdaSettings
from corpusbuild.topics.lda import fit_lda
from corpusbuild.topics.mapping import map_topics
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.settings import ENGINES, MONOLINGUAL, PAPER_TOPICS, TopicSettings
from corpusbuild.topics.store import UnitTopics, topics_stage
from corpusbuild.topics.units import (
    Unit,
    corpus_pages,
    write_aligned_units,
    write_article_units,
    write_monolingual_units,
    write_passage_units,
)
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.known_articles import KnownArticles
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import UnitTopic
from corpusbuild.workspace.tables import read_columns, read_rows, shards_in, write_rows
from corpusbuild.workspace.workdir import Workdir

_UNITS_PER_TOPIC = 10


@command(TopicSettings)
def train_topics(settings: TopicSettings) -> StageResult:
    """Train LDA for both languages on all their text but the held-out documents, and give every unit its topic.

    `num_topics` is the paper's 100, or fewer on a small corpus. `bilingual` trains one model, on the aligned units
    of the training split, whose topics both languages share. An option left as None keeps its value in config.yaml.
    """
    ENGINES[settings.engine].require()
    config = Config(Workdir(settings.workdir))
    corpus = Corpus.open(config.workdir, settings.langs).as_stored()
    corpus.require_split("train")
    corpus.require_current()
    settings = config.resolve(TopicSettings, settings.given_options, langs=str(corpus.direction), level=settings.level)
    with config.changing(settings):
        return _train(corpus, settings)


def _train(corpus: Corpus, settings: TopicSettings) -> StageResult:
    workdir = corpus.workdir
    level = settings.level
    bilingual = settings.bilingual
    inputs = [corpus.manifest]
    if corpus.is_from_dumps:
        inputs += [workdir.require(f"extract/{code}", f"{code} articles", "run") for code in corpus.direction]
    if has_monolingual := settings.resources("topics")[MONOLINGUAL]:
        inputs.append(workdir.require(MONOLINGUAL_STAGE, "monolingual text", "run"))
    name = topics_stage(corpus, level)
    count = settings.num_topics or PAPER_TOPICS
    lda = LdaSettings(count, settings.alpha, settings.beta, settings.passes, settings.seed, settings.engine)

    def build(job: Job) -> None:
        ENGINES[settings.engine].require()
        reading = [*_unit_tasks(corpus, level), *(_monolingual_tasks(job, corpus, level) if has_monolingual else [])]
        job.run("Reading words", [*reading, *(_aligned_tasks(corpus, level) if bilingual else [])])
        units = {code: (job.folder / "units" / code) for code in corpus.direction}
        # Each model's name, with the folders that it learns from.
        texts = {code: [folder] for code, folder in units.items()}
        if bilingual:
            texts = {"aligned": [job.folder / "aligned" / code for code in corpus.direction]}
        available = {model: job.tally.noted[f"{model} units for training"] for model in texts}
        fitted = lda if settings.num_topics else _scaled_down(job, lda, min(available.values()), level)
        fits = {
            model: partial(_fit, texts[model], name, fitted, -(-available[model] // settings.max_units))
            for model in texts
        }
        job.run("Fitting topics", [Task(f"fit {model}", fit) for model, fit in fits.items()], here=True)
        models = job.folder / name
        assigning = [
            Task(f"assign {code} {shard.stem}", partial(_assign, shard, models / code, f"{name}/{code}", level))
            for code in units
            for shard in shards_in(units[code])
        ]
        job.run("Assigning topics", assigning)
        job.tally.kept["topics"] = fitted.num_topics
        _write_map(job, corpus, level, bilingual)

    stage = Stage(name, settings, inputs, phases={"Reading": 2, "Fitting": 6, "Assigning": 2})
    return run_stage(workdir, stage, build, settings.workers)


def _unit_tasks(corpus: Corpus, level: Level) -> Iterator[Task]:
    for side in (corpus, corpus.reversed()):
        language = side.direction.source
        if not corpus.is_from_dumps:
            yield from (
                Task(f"{language} {split}", partial(write_passage_units, side, split, level)) for split in SPLITS
            )
            continue
        pages = corpus_pages(side)
        for shard in corpus.workdir.shards(f"sentences/{language}"):
            page_ids = read_columns(corpus.workdir / f"pages/{language}/{shard.name}", "page_id")
            shard_pages = {page_id: pages[page_id] for (page_id,) in page_ids if page_id in pages}
            yield Task(f"{language} {shard.stem}", partial(write_article_units, shard, shard_pages, language, level))


def _monolingual_tasks(job: Job, corpus: Corpus, level: Level) -> Iterator[Task]:
    for side in (corpus, corpus.reversed()):
        language = side.direction.source
        held_out = KnownArticles.held_out(side)
        learned = job.shared(KnownArticles.learned_from(side))
        for shard in corpus.workdir.shards(f"monolingual/{language}"):
            work = partial(write_monolingual_units, shard, held_out, learned, language, level)
            yield Task(f"{language} monolingual {shard.stem}", work)


def _aligned_tasks(corpus: Corpus, level: Level) -> Iterator[Task]:
    for side in (corpus, corpus.reversed()):
        yield Task(f"{side.direction.source} aligned", partial(write_aligned_units, side, level))


def _scaled_down(job: Job, settings: LdaSettings, units: int, level: Level) -> LdaSettings:
    count = min(settings.num_topics, max(units // _UNITS_PER_TOPIC, 2))
    if count < settings.num_topics:
        job.warn(
            f"{units:,} {level}s are too few for {PAPER_TOPICS} topics; making {count}. --num-topics sets the number."
        )
    return replace(settings, num_topics=count)


def _fit(texts: list[Path], stage: str, settings: LdaSettings, stride: int, folder: Path) -> Tally:
    def training_units(units: Path) -> Iterator[list[str]]:
        rows = read_columns(units, "words", "is_held_out")
        return islice((words for words, is_held_out in rows if not is_held_out), 0, None, stride)

    tally = Tally()
    for units, model in zip(
        texts, fit_lda({text.name: partial(training_units, text) for text in texts}, settings), strict=True
    ):
        model.save(folder / stage / model.language)
        if stride > 1:
            tally.noted[f"{model.language} units sampled under max_units"] = sum(1 for _ in training_units(units))
    return tally


def _assign(shard: Path, model_folder: Path, destination: str, level: Level, folder: Path) -> Tally:
    model = TopicModel.load(model_folder)
    rows = []
    for unit in read_rows(shard, Unit):
        distribution = model.distribution(unit.words)
        place = (unit.document_id, unit.page_id, unit.title, unit.section_index, unit.section_path)
        rows.append(UnitTopic(*place, int(distribution.argmax()), distribution.tolist()))
    write_rows(folder / destination / "units" / shard.name, UnitTopic, rows)
    tally = Tally()
    tally.kept[f"{model.language} {level}s"] = len(rows)
    return tally


def _write_map(job: Job, corpus: Corpus, level: Level, is_bilingual: bool) -> None:
    folder = job.folder / topics_stage(corpus, level)
    models = {code: TopicModel.load(folder / code) for code in corpus.direction}
    topics = {code: UnitTopics.of_shards(shards_in(folder / code / "units"), level) for code in corpus.direction}

    def co_occurrences(side: Corpus, split: Split) -> Iterator[tuple[int, int]]:
        """Yield the two topics of each pair of units that shares a passage."""
        source, target = (topics[code] for code in side.direction)
        rows = side.columns(split, "document_id", "source_section_index", "target_section_index")
        for document, passages in groupby(rows, key=lambda row: row[0]):
            for _, here, there in set(passages) if level == "section" else [(document, 0, 0)]:
                yield source.of(document, here), target.of(document, there)

    maps = {}
    for side in (corpus, corpus.reversed()):
        if is_bilingual:
            mapped = list(range(models[side.direction.source].topic_count))
        else:
            mapped = map_topics(co_occurrences(side, "train"), *(models[code] for code in side.direction))
        hits = [mapped[source] == target for source, target in co_occurrences(side, "validation")]
        accuracy = round(sum(hits) / len(hits), 4) if hits else None
        maps[str(side.direction)] = {"topics": mapped, "validation_accuracy": accuracy}
    write_json(folder / "map.json", maps)
    job.details["coherence"] = {code: round(fmean(model.coherences or []), 4) for code, model in models.items()}
    job.details["map_accuracy"] = {direction: entry["validation_accuracy"] for direction, entry in maps.items()}
