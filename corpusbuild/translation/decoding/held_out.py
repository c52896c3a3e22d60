"""The translate stage: a model's translation of a split of its corpus."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path

from corpusbuild.core.options import Level, Split
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import kept_loaded
from corpusbuild.runtime.progress import task_bar
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, source_unit, topics_stage
from corpusbuild.translation.card import TOPICS_FOLDER
from corpusbuild.translation.data.context import require_context
from corpusbuild.translation.data.coverage import require_vocabulary
from corpusbuild.translation.data.segments import Pair
from corpusbuild.translation.decoding.faults import FAULT_NOTES, LACKING_NOTE
from corpusbuild.translation.decoding.models import ModelChoice
from corpusbuild.translation.settings import DEFAULT_BEAM_SIZE, SplitSettings
from corpusbuild.translation.systems.omissions import NOTES, SUSPECTED
from corpusbuild.workspace.corpus import Corpus, by_document
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Translation
from corpusbuild.workspace.tables import write_rows
from corpusbuild.workspace.workdir import Workdir

_PASSAGES_FOR_A_RATIO = 2000


def translate_split(model: ModelChoice, settings: SplitSettings) -> StageResult:
    workdir = Workdir(settings.workdir)
    split = settings.split
    corpus = Corpus.open(workdir, str(model.direction))
    system = model.new_system()
    corpus.require_split(split)
    require_context(model.context, corpus, split)
    name = f"translations/{model.name}/{split}"

    def build(job: Job) -> None:
        topics = _topics(corpus, model, system.level, split) if system.has_topics else None
        measured = replace(model, length_ratio=_length_ratio(corpus, split)) if model.by_paragraph else model
        shards = list(system.shards(corpus, split, topics))
        write = partial(_write_shard, measured, settings.beam_size or DEFAULT_BEAM_SIZE, settings.keep_dropped is False)
        tasks = [
            Task(f"{number} of {len(shards)}", partial(write, shard, f"{name}/{number:05d}.parquet"), weight=len(shard))
            for number, shard in enumerate(shards)
        ]
        job.run("Translating", tasks, with_model=True)
        if doubted := job.tally.noted[NOTES[SUSPECTED]]:
            job.warn(
                f"{NOTES[SUSPECTED].capitalize()}: {doubted:,}. They are scored as they are; "
                f"see the column omission of {name}."
            )
        if lacking := job.tally.noted[LACKING_NOTE]:
            job.warn(f"{LACKING_NOTE.capitalize()}: {lacking:,}. See the column lacks of {name}.")
        if faults := [f"{note} {count:,}" for note in FAULT_NOTES.values() if (count := job.tally.noted[note])]:
            outputs = sum(not pair.segment.is_context for shard in shards for pair in shard)
            job.warn(
                f"Not all of the {outputs:,} outputs of {model.name} are translations: "
                f"{', '.join(faults)}. They are scored as they are; see the column fault of {name}."
            )

    stage = Stage(name, settings, [*model.inputs, corpus.manifest, *system.inputs(corpus)])
    return run_stage(workdir, stage, build)


def _write_shard(model: ModelChoice, beam_size: int, redo: bool, shard: list[Pair], file: str, folder: Path) -> Tally:
    key = (model.identity, model.direction, model.by_paragraph, model.length_ratio, model.context, beam_size)
    tally = Tally()
    translator = kept_loaded("translator", key, partial(model.load, beam_size))
    if not model.card:
        texts = [(pair.row.source_text, pair.row.reference_text) for pair in shard]
        require_vocabulary(translator.network, texts, model.direction, model.location)
    outputs = translator.translate([pair.segment for pair in shard], tally.noted, task_bar(), redo)
    scored = [pair for pair in shard if not pair.segment.is_context]
    rows = [
        replace(pair.row, translated_text=text, omission=omission, fault=fault, lacks=list(lacks))
        for pair, (text, omission, fault, lacks) in zip(scored, outputs, strict=True)
    ]
    rows = [row for document in by_document(rows) for row in sorted(document, key=attrgetter("passage_index"))]
    write_rows(folder / file, Translation, rows)
    tally.kept["passages"] = sum(row.passages for row in rows)
    return tally


def _length_ratio(corpus: Corpus, split: Split) -> float:
    rows = list(islice(chain(corpus.passages("train"), corpus.passages(split)), _PASSAGES_FOR_A_RATIO))
    return sum(len(row.target_text) for row in rows) / sum(len(row.source_text) for row in rows)


def _topics(corpus: Corpus, model: ModelChoice, level: Level, split: Split) -> UnitTopics:
    """Return the stored topics if they are still the ones the model was trained with, else from its own topic model."""
    workdir = corpus.workdir
    language = corpus.direction.source
    stage = topics_stage(corpus, level)
    stored = workdir.manifest(stage)
    trained = model.manifest
    if (
        stored
        and trained
        and trained.was_built_from(corpus.manifest)
        and trained.was_built_from(stored)
        and not workdir.damaged_file(stored)
    ):
        return UnitTopics.load(corpus, language, level)
    topic_model = TopicModel.load(Path(model.location) / TOPICS_FOLDER / language)
    texts = defaultdict(list)
    for row in corpus.passages(split):
        texts[source_unit(row, level)].append(row.source_text)
    return UnitTopics(level, ((*unit, topic_model.topic_of(" ".join(parts))) for unit, parts in texts.items()))
