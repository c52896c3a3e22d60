"""Chooses and loads the model that training starts from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.network import Network, UnavailableModelError, load_pretrained
from corpusbuild.neural.presets import Preset, load_presets, scratch_presets
from corpusbuild.translation.data.vocabulary import VocabularySample
from corpusbuild.translation.families.codes import T5_TYPES, conventions_for
from corpusbuild.translation.families.scratch import new_network
from corpusbuild.workspace.corpus import Corpus

_PASSAGES_FOR_TRANSFORMER_BASE = 200_000


@dataclass(frozen=True)
class Base:
    name: str
    network: Network
    preset: Preset

    def folder_with(self, file: str) -> Path | None:
        """Its folder, if it is a model of ours that has this part."""
        return Path(self.name) if not self.preset.architecture and (Path(self.name) / file).is_file() else None


def load_base(name: str | None, corpus: Corpus, warn: Callable[[str], None], preset: Preset | None = None) -> Base:
    """`preset` replaces that of a pretrained model's family."""
    if name is None:
        return _default_base(corpus, warn, preset)
    if name in scratch_presets():
        return _from_scratch(name, corpus)
    try:
        return _pretrained(name, corpus, preset)
    except UnavailableModelError as error:
        choices = ", ".join(scratch_presets())
        raise CorpusbuildError(f"--base {error}. Give a hub name, a model folder, or one of {choices}.") from error


def preset_for(passages: int, has_gpu: bool) -> str:
    if not has_gpu:
        return "tiny"
    return "transformer-base" if passages >= _PASSAGES_FOR_TRANSFORMER_BASE else "small"


def _default_base(corpus: Corpus, warn: Callable[[str], None], chosen: Preset | None) -> Base:
    name = f"Helsinki-NLP/opus-mt-{corpus.direction}"
    try:
        return _pretrained(name, corpus, chosen)
    except UnavailableModelError:
        passages, has_gpu = corpus.size("train"), torch.accelerator.is_available()
        preset = preset_for(passages, has_gpu)
        warn(
            f"{name} does not exist or cannot be downloaded, so this model is trained from scratch: preset {preset}, "
            f"for {passages:,} passages on a {'GPU' if has_gpu else 'CPU'}. A pretrained --base translates far better."
        )
        return _from_scratch(preset, corpus)


def _pretrained(name: str, corpus: Corpus, preset: Preset | None) -> Base:
    model, tokenizer = load_pretrained(name, preset.dropout if preset else None)
    model_type = model.config.model_type
    network = Network(model, tokenizer, conventions_for(model_type, tokenizer, corpus.direction, name))
    return Base(name, network, preset or load_presets()["fine-tune-t5" if model_type in T5_TYPES else "fine-tune"])


def _from_scratch(name: str, corpus: Corpus) -> Base:
    preset = load_presets()[name]
    assert preset.architecture
    sample = VocabularySample(corpus, preset.architecture.vocabulary)
    return Base(name, new_network(preset.architecture, sample, sample.cache_path), preset)
