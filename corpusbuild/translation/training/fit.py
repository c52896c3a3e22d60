"""From a corpus and a base model to a model folder."""

import logging
import shutil
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import torch

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError, loading_model, saving
from corpusbuild.core.files import write_json
from corpusbuild.core.options import Split
from corpusbuild.neural.devices import choose_precision, store_in
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.hub import Origin
from corpusbuild.neural.network import Network
from corpusbuild.neural.training.curves import CURVES_NAME
from corpusbuild.neural.training.distributed import training_device
from corpusbuild.neural.training.spawning import run_on_devices
from corpusbuild.neural.training.trainer import Trainer, Training
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.progress import counted
from corpusbuild.runtime.runner import Stage
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.coverage import missing_characters, require_vocabulary, unlearned_characters
from corpusbuild.translation.data.vocabulary import VocabularySample
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.translation.families.scratch import new_network
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.translation.systems import system_of
from corpusbuild.translation.systems.system import System
from corpusbuild.translation.training.base import Base
from corpusbuild.translation.training.trial import try_base
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.leaks import LEAK_NOTE
from corpusbuild.workspace.training_text import record_training_text, why_not_held_out

log = logging.getLogger(__name__)

_VOCABULARY_CHECK_PASSAGES = 2000
# So short a run costs about what a trial of its base does.
_SHORT_RUN_STEPS = 250


def start_system(settings: TrainMtSettings, corpus: Corpus, base: Base, folder: Path) -> System:
    """Return the system, attached to its base's network. `folder` gets all but the weights."""
    torch.manual_seed(settings.seed)
    lora_rank = settings.lora_rank if settings.lora else None
    network, added = _load(base, corpus, settings.dropout, lora_rank, folder)
    system = settings.new_system(network.is_causal)
    earlier = ModelCard.find(base.folder)
    new = {*added, *(earlier.unlearned_characters if earlier else ())}
    card = ModelCard(
        langs=str(corpus.direction),
        system=system.name,
        level=settings.level,
        base=base.name,
        conventions=network.conventions,
        max_tokens=min(settings.max_tokens or system.token_limit(base.preset.max_tokens), network.positions),
        topic_token=settings.topic_token,
        granularity=settings.granularity,
        form="gated" if system.is_gated else "joined",
        is_trained=settings.max_steps != 0 or _has_learned(base, system),
        context=list(system.context),
        lora_rank=lora_rank,
        unlearned_characters=unlearned_characters(corpus if settings.max_steps != 0 else None, new),
    )
    system.save_assets(corpus, card, folder, base.folder)
    card.save(folder)
    system.attach(network, card, folder)
    if base.folder:
        system.seq2seq.restore_heads(base.folder, missing_ok=True)
    return system


def _has_learned(base: Base, system: System) -> bool:
    card = ModelCard.find(base.folder)
    learned = system_of(card) if card else None
    return learned is not None and (learned.model_name, learned.is_gated) == (system.model_name, system.is_gated)


def _load(
    base: Base, corpus: Corpus, dropout: float | None, lora_rank: int | None, folder: Path
) -> tuple[Network, list[str]]:
    """Return the base's network, with a vocabulary that covers the corpus; and the characters that were added
    for that.
    """
    if architecture := base.preset.architecture:
        sample = VocabularySample(corpus, architecture.vocabulary)
        if dropout is not None:
            architecture = architecture.model_copy(update={"dropout": dropout})
        return new_network(architecture, sample, sample.cache_path), []
    card = ModelCard.find(base.folder)
    conventions = card.conventions if card and card.direction == corpus.direction else None
    with loading_model(base.name, base.if_unloadable):
        dropout = base.preset.dropout if dropout is None else dropout
        origin = Origin(base.name) if lora_rank is None else Origin.of(base.name)
        network = pretrained_network(
            base.name, corpus.direction, dropout, conventions=conventions, revision=origin.revision
        )
    texts = islice(corpus.columns("train", "source_text", "target_text"), _VOCABULARY_CHECK_PASSAGES)
    require_vocabulary(network, list(texts), corpus.direction, base.name)
    sources, targets = ([], []) if network.is_causal else missing_characters(network, corpus)
    if added := sorted({*sources, *targets}):
        log.info(f"Adding {len(added):,} characters of the corpus to the vocabulary of {base.name}.")
        network = network.with_characters(sources, targets, folder)
    if lora_rank is not None:
        network.add_adapter(lora_rank, origin)
    return network, added


def fit_model(job: Job, stage: Stage, settings: TrainMtSettings, corpus: Corpus, base: Base) -> None:
    folder = job.folder / stage.name
    device = training_device()
    system = start_system(settings, corpus, base, folder)
    job.tally.dropped[LEAK_NOTE] = len(corpus.left_out)
    if not ModelCard.find(base.folder) and not base.preset.architecture and _is_long(settings):
        try_base(system.network, corpus, base.name)
    record_training_text(folder, corpus if settings.max_steps != 0 else None, base.folder)
    if reason := why_not_held_out(folder, corpus, "test"):
        job.warn(f"The base {base.name} {reason}, so this model cannot be scored on that split.")
    network = system.network
    max_tokens = system.card.max_tokens
    config = system.network.model.config
    preset = base.preset.model_copy(
        update={"max_tokens": system.token_limit(base.preset.max_tokens)} | settings.overrides
    )
    precision = choose_precision(config, device, is_training=True)
    if network.is_causal:
        # Under an adapter, this halves the memory that the base takes.
        store_in(precision, (weight for weight in network.model.parameters() if not weight.requires_grad))
    # A vocabulary may differ from one attempt to the next.
    scratch = job.checkpoints / digest(base.name, *([network.tokenizer.get_vocab()] if preset.architecture else []))

    def encoded(split: Split) -> Examples:
        size = max(manifest.tally.kept[f"{split} {system.segment_name}s"] for manifest in stage.input_stages)
        texts = counted(f"Encoding {split}", system.examples(corpus, split, settings.seed), size)
        return Examples.encode(network, texts, max_tokens, scratch / f"{split}.parquet")

    train = encoded("train")
    validation = encoded("validation")
    try:
        _review_examples(job, train, validation, max_tokens, system.segment_name)
    except CorpusbuildError:
        job.discard_checkpoints()
        raise
    training = Training(
        system.seq2seq, train, validation, preset, settings, scratch.with_suffix(".safetensors"), settings.accumulate
    )
    log.info(
        f"Training {system.name} from {base.name} on {len(train):,} {system.segment_name}s: {device.type}, {precision}."
    )
    log.info(f"Curves so far: {training.curves}")
    trainer = run_on_devices(training)
    with saving(folder):
        network.save(folder)
        system.seq2seq.save_heads(folder)
    shutil.copyfile(training.curves, folder / CURVES_NAME)
    history = [entry.model_dump() for entry in trainer.progress.history]
    used: dict[str, object] = {
        "precision": precision,
        "batches_per_step": trainer.batches_per_step,
        "processes": trainer.processes,
    }
    used["batch_shape"] = trainer.shape._asdict()
    used = preset.model_dump() | asdict(trainer.schedule) | used
    write_json(folder / "training.json", {"settings": used, "history": history})
    _record_outcome(job, base, trainer)


def _is_long(settings: TrainMtSettings) -> bool:
    return settings.max_steps is None or settings.max_steps > _SHORT_RUN_STEPS


def _review_examples(job: Job, train: Examples, validation: Examples, max_tokens: int, what: str) -> None:
    job.tally.kept.update({f"train {what}s": len(train), f"validation {what}s": len(validation)})
    job.tally.dropped[f"passage over {max_tokens} tokens"] = train.counts["too long"] + validation.counts["too long"]
    if not train:
        raise CorpusbuildError(f"Every training passage is over {max_tokens} tokens. Raise --max-tokens.")
    if not validation:
        job.warn("There are no validation passages, so training cannot stop early, and the last weights are kept.")


def _record_outcome(job: Job, base: Base, trainer: Trainer) -> None:
    progress = trainer.progress
    losses = {entry.step: entry.validation_loss for entry in progress.history}
    first = losses[0]
    best = losses[progress.best_step]
    job.details.update(
        base=base.name,
        device=trainer.device.type,
        steps=progress.step,
        best_step=progress.best_step,
        first_validation_loss=first,
        best_validation_loss=best,
    )
    if trainer.averaged:
        job.details["averaged_steps"], job.details["averaged_validation_loss"] = trainer.averaged
    if progress.step and first is not None and best is not None and best >= first:
        job.warn(
            f"Training did not lower the validation loss ({first:.3f} to {best:.3f}). Try another --learning-rate."
        )
