"""From a corpus and a base model to a model folder."""

import logging
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import digest, write_json
from corpusbuild.core.options import Granularity, Level, Precision, Split
from corpusbuild.neural.devices import choose_precision
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.presets import Preset
from corpusbuild.neural.seq2seq import Objective
from corpusbuild.neural.training.curves import CURVES_NAME
from corpusbuild.neural.training.distributed import new_accelerator, tell_followers
from corpusbuild.neural.training.trainer import Trainer, Training
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.progress import counted
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.feed import Feed
from corpusbuild.translation.paragraph_feed import ParagraphFeed
from corpusbuild.translation.systems import system_for
from corpusbuild.translation.systems.caches.head import HEAD_NAME
from corpusbuild.translation.training.base import Base, load_base
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.leaks import leak_warning

log = logging.getLogger(__name__)

_TOLERATED_UNKNOWN_SHARE = 0.03


@dataclass(frozen=True)
class TrainingRequest:
    corpus: Corpus
    system: str
    level: Level
    base: str | None
    seed: int
    accumulate: int
    precision: Precision
    # Replace the preset's values.
    overrides: dict[str, float]
    topic_token: bool
    granularity: Granularity
    preset: Preset | None


def fit_model(job: Job, request: TrainingRequest, folder: Path) -> None:
    corpus, device = request.corpus, new_accelerator().device
    torch.manual_seed(request.seed)
    base = load_base(request.base, corpus, job.warn, request.preset)
    if leaked := corpus.leaked_passages():
        job.warn(leak_warning(leaked))
    system = system_for(request.system, request.topic_token, request.granularity)
    defaults: dict[str, float] = {"max_tokens": system.max_tokens or base.preset.max_tokens}
    network, preset = base.network, base.preset.model_copy(update=defaults | request.overrides)
    precision = choose_precision(request.precision, network.model.config, device)
    max_tokens = min(preset.max_tokens, getattr(network.model.config, "max_position_embeddings", preset.max_tokens))
    if system.uses_paragraphs:
        feed: Feed = ParagraphFeed(corpus, system, request.level, base, request.seed, max_tokens)
    else:
        feed = Feed(corpus, system, request.level, network, request.seed)
    if network.cache_head and (earlier := base.folder_with(HEAD_NAME)):
        network.cache_head.restore(earlier)
    # The default base may differ from one attempt to the next, if the hub comes and goes. So may a vocabulary.
    scratch = job.checkpoints / digest(base.name, *([network.tokenizer.get_vocab()] if preset.architecture else []))

    def encoded(split: Split) -> Examples:
        texts = counted(f"Encoding {split}", feed.examples(split), feed.size(split))
        return Examples.encode(network, texts, max_tokens, scratch / f"{split}.parquet")

    train, validation = encoded("train"), encoded("validation")
    try:
        _review_examples(job, base, train, validation, max_tokens, feed.example_name)
    except CorpusbuildError:
        job.discard_checkpoints()
        raise
    training = Training(
        objective=Objective(network),
        train=train,
        validation=validation,
        preset=preset,
        given=list(request.overrides),
        seed=request.seed,
        accumulate=request.accumulate,
        precision=precision,
        checkpoint=scratch.with_suffix(".safetensors"),
    )
    log.info(
        f"Training {request.system} from {base.name} on {len(train):,} {feed.example_name}s: "
        f"{device.type}, {precision}."
    )
    log.info(f"Curves so far: {training.curves}")
    tell_followers(training)
    try:
        trainer = training()
    except torch.OutOfMemoryError:
        raise CorpusbuildError(
            f"The GPU ran out of memory. Lower --batch-tokens from {preset.batch_tokens}, and raise --accumulate."
        ) from None
    network.save(folder)
    feed.save(folder)
    shutil.copyfile(training.curves, folder / CURVES_NAME)
    ModelCard(
        langs=str(corpus.direction),
        system=request.system,
        level=request.level,
        base=base.name,
        conventions=network.conventions,
        max_tokens=max_tokens,
        topic_token=request.topic_token,
        granularity=request.granularity,
        **feed.card_fields(),
    ).save(folder)
    history = [entry.model_dump() for entry in trainer.progress.history]
    used = {"precision": precision, "batches_per_step": trainer.batches_per_step, "processes": trainer.processes}
    settings = preset.model_dump() | asdict(trainer.schedule) | used
    write_json(folder / "training.json", {"settings": settings, "history": history})
    _record_outcome(job, base, trainer)


def _review_examples(job: Job, base: Base, train: Examples, validation: Examples, max_tokens: int, what: str) -> None:
    job.tally.kept.update({f"train {what}s": len(train), f"validation {what}s": len(validation)})
    job.tally.dropped[f"passage over {max_tokens} tokens"] = train.counts["too long"] + validation.counts["too long"]
    if not train:
        raise CorpusbuildError(f"Every training passage is over {max_tokens} tokens. Raise --max-tokens.")
    if not validation:
        job.warn("There are no validation passages, so training cannot stop early, and the last weights are kept.")
    for side in ("source", "target"):
        share = train.counts[f"{side} unknown"] / train.counts[f"{side} tokens"]
        if share > _TOLERATED_UNKNOWN_SHARE:
            job.warn(
                f"{share:.0%} of the {side} tokens are unknown to {base.name}. Choose a --base that knows the language."
            )


def _record_outcome(job: Job, base: Base, trainer: Trainer) -> None:
    progress = trainer.progress
    losses = {entry.step: entry.validation_loss for entry in progress.history}
    first, best = losses[0], losses[progress.best_step]
    job.details.update(
        base=base.name,
        device=trainer.device.type,
        steps=progress.step,
        best_step=progress.best_step,
        first_validation_loss=first,
        best_validation_loss=best,
    )
    if progress.step and first is not None and best is not None and best >= first:
        job.warn(
            f"Training did not lower the validation loss ({first:.3f} to {best:.3f}). Try another --learning-rate."
        )
