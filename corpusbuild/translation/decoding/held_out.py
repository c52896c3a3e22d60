"""The translate stage: a model's translation of a split of its corpus."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.core.options import Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.store import read_paragraphs, require_discourse
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import kept_loaded
from corpusbuild.runtime.progress import task_bar
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import UnitTopics, source_unit, topics_stage
from corpusbuild.translation.card import TOPICS_FOLDER, ModelCard
from corpusbuild.translation.decoding.omissions import NOTES, REMEDY, SUSPECTED
from corpusbuild.translation.models import ModelChoice
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Paragraph, Passage, Translation
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from corpusbuild.translation.decoding.translator import Translator

DEFAULT_BEAM_SIZE = 4

# The cache model batches across units, so its shards need many.
_SHARD_PASSAGES, _CACHE_SHARD_PASSAGES = 500, 2000
_SHARD_PARAGRAPHS = 250
_PASSAGES_FOR_A_RATIO = 2000


def translate_split(
    workdir: Workdir, model: ModelChoice, split: Split, beam_size: int, redo_dropped: bool = False
) -> StageResult:
    corpus, system = Corpus.open(workdir, str(model.direction)), model.system
    corpus.require_split(split)
    name = f"translations/{model.name}/{split}"
    discourse = require_discourse(corpus, system.uses_trees) if system.uses_paragraphs else []
    redoing = {"redo_dropped": True} if redo_dropped and system.uses_paragraphs else {}

    def build(job: Job) -> None:
        if model.manifest and not model.manifest.was_built_from(corpus.manifest):
            job.warn(f"The corpus has changed since {model.name} was trained: it may have seen these {split} passages.")
        card = model.card
        topics = _topics(corpus, model, card, list(corpus.passages(split))) if card and system.uses_topics else None
        own_model = replace(model, length_ratio=_length_ratio(corpus, split)) if model.by_paragraph else model
        work = _Work(own_model, beam_size, redo_dropped, topics)
        if system.uses_paragraphs:
            paragraphs = chunks(read_paragraphs(corpus, split, system.uses_trees), _SHARD_PARAGRAPHS)
            shards = [(partial(work.of_paragraphs, shard), len(shard)) for shard in paragraphs]
        else:
            passages = corpus.shards(split, _CACHE_SHARD_PASSAGES if system.uses_cache else _SHARD_PASSAGES)
            shards = [(partial(work.of_passages, shard), len(shard)) for shard in passages]
        tasks = [
            Task(f"{number} of {len(shards)}", partial(_write_shard, rows, f"{name}/{number:05d}.parquet"), weight=size)
            for number, (rows, size) in enumerate(shards)
        ]
        job.run("Translating", tasks, with_model=True)
        if doubted := job.tally.noted[NOTES[SUSPECTED]]:
            job.warn(f"{NOTES[SUSPECTED].capitalize()}: {doubted:,}; see the column omission of {name}. {REMEDY}")

    stage = Stage(
        name=name,
        command="translate" if model.manifest else "evaluate",
        version=2,
        folders=[name],
        settings={"beam_size": beam_size, **redoing, **model.settings},
        input_stages=[*model.inputs, corpus.manifest, *discourse],
    )
    return run_stage(workdir, stage, build)


@dataclass(frozen=True)
class _Work:
    model: ModelChoice
    beam_size: int
    redo_dropped: bool
    topics: UnitTopics | None

    def of_passages(self, shard: list[Passage], counts: Counter[str]) -> Iterator[Translation]:
        translator = self._translator()
        topics = [self.topics.of_source(row) if self.topics else None for row in shard]
        texts, units = [row.source_text for row in shard], [source_unit(row, translator.card.level) for row in shard]
        for row, output in zip(shard, translator.translate(texts, topics, counts, task_bar(), units), strict=True):
            yield _translation(row, row.passage_index, output)

    def of_paragraphs(self, shard: list[tuple[Paragraph, Prose]], counts: Counter[str]) -> Iterator[Translation]:
        from corpusbuild.translation.paragraph_translator import translate_paragraphs

        rows, sources = zip(*shard, strict=True)
        topics = [self.topics.of(row.document_id, row.source_section_index) if self.topics else None for row in rows]
        outputs = translate_paragraphs(self._translator(), sources, topics, counts, task_bar(), self.redo_dropped)
        for row, (text, omission) in zip(rows, outputs, strict=True):
            yield _translation(row, row.passage_indices[0], text, len(row.passage_indices), omission)

    def _translator(self) -> "Translator":
        model = self.model
        key = (model.identity, model.direction, model.by_paragraph, model.length_ratio, self.beam_size)
        return kept_loaded("translator", key, partial(model.load, self.beam_size))


def _translation(
    row: Passage | Paragraph, index: int, output: str, passages: int = 1, omission: str | None = None
) -> Translation:
    texts = row.source_text, row.target_text, output
    return Translation(row.document_id, index, row.original_language, *texts, passages, omission)


def _write_shard(translated: Callable[[Counter[str]], Iterator[Translation]], file: str, folder: Path) -> Tally:
    tally = Tally()
    rows = list(translated(tally.noted))
    write_rows(folder / file, Translation, rows)
    tally.kept["passages"] = sum(row.passages for row in rows)
    return tally


def _length_ratio(corpus: Corpus, split: Split) -> float:
    rows = list(islice(chain(corpus.passages("train"), corpus.passages(split)), _PASSAGES_FOR_A_RATIO))
    return sum(len(row.target_text) for row in rows) / sum(len(row.source_text) for row in rows)


def _topics(corpus: Corpus, model: ModelChoice, card: ModelCard, passages: list[Passage]) -> UnitTopics:
    """The stored topics if they are still the ones the model was trained with, else from its own topic model."""
    workdir, language, stage = corpus.workdir, corpus.direction.source, topics_stage(corpus, card.level)
    stored, trained = workdir.manifest(stage), model.manifest
    texts = defaultdict(list)
    for row in passages:
        texts[source_unit(row, card.level)].append(row.source_text)
    if (
        stored
        and trained
        and trained.was_built_from(corpus.manifest)
        and trained.was_built_from(stored)
        and not workdir.damaged_file(stored)
    ):
        known = UnitTopics.load(corpus, language, card.level)
        return UnitTopics(card.level, ((*unit, known.of(*unit)) for unit in texts))
    topic_model = TopicModel.load(Path(model.location) / TOPICS_FOLDER / language)
    return UnitTopics(card.level, ((*unit, topic_model.topic_of(" ".join(own))) for unit, own in texts.items()))
