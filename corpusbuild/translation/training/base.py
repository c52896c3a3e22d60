"""Chooses the model that training starts from, and its preset. Loads nothing, so that a key is quickly known."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, loading_model
from corpusbuild.core.files import digest
from corpusbuild.neural.hub import model_type_of
from corpusbuild.neural.presets import Preset, load_presets, scratch_presets
from corpusbuild.translation.families import family_for
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest

_PASSAGES_FOR_TRANSFORMER_BASE = 200_000
# The keys of format 1 left out a preset that the user had not named. It was one of these.
_PRESETS_OF_FORMAT_1 = {
    "f58303e28a07d467e54c0222da3f3f19": "fine-tune",
    "a44f6a749064d6e908fa33d443cd32e5": "fine-tune-t5",
    "c59d10e4f0b4a99cce79fc66e6b3b57d": "tiny",
    "893ed83605c7dc675928524b6c751235": "small",
    "02efece6e5c8772bb2e29b7fe6c0dbbc": "transformer-base",
}


@dataclass(frozen=True)
class Base:
    # A hub name, a folder, or a from-scratch preset.
    name: str
    preset: Preset
    folder: Path | None = None
    warning: str | None = None
    is_causal: bool = False

    def key(self, settings: TrainMtSettings, earlier: Manifest | None) -> dict[str, str | None]:
        """Models of format 1 stay up to date, if they really came from this base and this preset."""
        was_default = earlier and earlier.settings["base"] is None and earlier.details["base"] == self.name
        preset = digest(self.preset.model_dump(exclude_none=True))
        is_unnamed = not settings.preset and (was_default or not self.preset.architecture)
        return {
            "base": None if was_default else "folder" if self.folder else self.name,
            "preset": None if is_unnamed and preset in _PRESETS_OF_FORMAT_1 else preset,
        }


def choose_base(settings: TrainMtSettings, corpus: Corpus, earlier: Manifest | None) -> Base:
    """`earlier` is the model that is to be replaced. Only a base that no option names can fall back."""
    preset = load_presets()[settings.preset] if settings.preset else None
    named = settings.base or (preset.base if preset else None)
    if named in scratch_presets():
        return Base(str(named), load_presets()[str(named)])
    folder = corpus.workdir.model_folder(named) if named else None
    name = str(folder or named or f"Helsinki-NLP/opus-mt-{corpus.direction}")
    if preset and not settings.base:
        return Base(name, preset, folder)
    model_type = None
    if earlier and not folder and earlier.details["base"] == name:
        # It tells as much as the hub would, which may be out of reach.
        with suppress(OSError, ValueError, KeyError, CorpusbuildError):
            model_type = model_type_of(corpus.workdir / earlier.stage)
    try:
        with loading_model(name, cannot_be_loaded()):
            model_type = model_type or model_type_of(name)
    except CorpusbuildError:
        if named or settings.lora:
            raise
        return _from_scratch(name, corpus)
    family = family_for(model_type, name)
    preset = preset or load_presets()["lora" if settings.lora else family.preset]
    return Base(name, preset, folder, is_causal=family.is_causal)


def cannot_be_loaded() -> str:
    return f"--base {{}}. Give a hub name, a model folder, or one of {', '.join(scratch_presets())}."


def preset_for(passages: int, has_gpu: bool) -> str:
    if not has_gpu:
        return "tiny"
    return "transformer-base" if passages >= _PASSAGES_FOR_TRANSFORMER_BASE else "small"


def _from_scratch(unavailable: str, corpus: Corpus) -> Base:
    import torch

    passages, has_gpu = corpus.size("train"), torch.accelerator.is_available()
    name = preset_for(passages, has_gpu)
    warning = (
        f"{unavailable} does not exist or cannot be downloaded, so this model is trained from scratch: preset {name}, "
        f"for {passages:,} passages on a {'GPU' if has_gpu else 'CPU'}. A pretrained --base translates far better."
    )
    return Base(name, load_presets()[name], warning=warning)
