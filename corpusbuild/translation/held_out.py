"""The translate stage: a model's translation of a split of its corpus."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from corpusbuild.options import Split
from corpusbuild.pipeline.job import Job, Task
from corpusbuild.pipeline.runner import Stage, StageResult, run_stage
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, topics_stage
from corpusbuild.translation.card import TOPICS_FOLDER, ModelCard
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.schemas import Passage, Translation
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

DEFAULT_BEAM_SIZE = 4

_SHARD_PASSAGES = 256


def translate_split(workdir: Workdir, model: Manifest, split: Split, beam_size: int) -> StageResult:
    folder = workdir / model.stage
    card = ModelCard.load(folder)
    corpus = Corpus.open(workdir, card.langs)
    corpus.require_split(split)
    name = f"translations/{folder.name}/{split}"
    stage = Stage(name, "translate", 1, [name], {"beam_size": beam_size}, input_stages=[model, corpus.manifest])

    def build(job: Job) -> None:
        from corpusbuild.translation.translator import Translator

        if not model.was_built_from(corpus.manifest):
            job.warn(
                f"The corpus has changed since {folder.name} was trained: it may have seen these {split} passages."
            )
        translator, passages = Translator.load(folder, beam_size), list(corpus.passages(split))
        topics = _topics(corpus, model, card, passages) if SYSTEMS[card.system].uses_topics else None

        def write_shard(number: int, shard: list[Passage], destination: Path) -> Tally:
            tally = Tally()
            own_topics = [topics.of_source(passage) if topics else None for passage in shard]
            outputs = translator.translate([passage.source_text for passage in shard], own_topics, tally.noted)
            rows = [
                Translation(
                    row.document_id, row.passage_index, row.original_language, row.source_text, row.target_text, output
                )
                for row, output in zip(shard, outputs, strict=True)
            ]
            write_rows(destination / name / f"{number:05d}.parquet", Translation, rows)
            tally.kept["passages"] = len(rows)
            return tally

        shards = enumerate(chunks(passages, _SHARD_PASSAGES))
        tasks = [Task(str(number), partial(write_shard, number, shard), weight=len(shard)) for number, shard in shards]
        job.run("Translating", tasks, in_process=True)

    return run_stage(workdir, stage, build)


def _topics(corpus: Corpus, model: Manifest, card: ModelCard, passages: list[Passage]) -> UnitTopics:
    """The stored topics if they are still the ones the model was trained with, else from its own topic model."""
    workdir, language, stage = corpus.workdir, corpus.direction.source, topics_stage(corpus, card.level)
    stored = workdir.manifest(stage)
    if (
        stored
        and model.was_built_from(corpus.manifest)
        and model.was_built_from(stored)
        and not workdir.damaged_file(stored)
    ):
        return UnitTopics.load(workdir / stage, language, card.level)
    texts = defaultdict(list)
    for row in passages:
        texts[row.document_id, row.source_section_index if card.level == "section" else None].append(row.source_text)
    topic_model = TopicModel.load(workdir / model.stage / TOPICS_FOLDER / language)
    return UnitTopics(card.level, {unit: topic_model.topic_of(" ".join(own)) for unit, own in texts.items()})
