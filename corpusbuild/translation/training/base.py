"""Chooses the model that training starts from, and its preset. Loads nothing, so that a key is quickly known."""

import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, loading_model
from corpusbuild.core.files import digest
from corpusbuild.core.options import DEFAULT_WORKDIR
from corpusbuild.neural.default_models import MULTILINGUAL, default_model
from corpusbuild.neural.hub import model_type_of
from corpusbuild.neural.presets import Preset, load_presets, scratch_presets
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.families import family_for
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest

_T5, _T5_PAIRS = "google-t5/t5-small", ("en-de", "en-fr", "en-ro")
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
    # For `loading_model`.
    if_unloadable: str = "{}."
    folder: Path | None = None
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
    """`earlier` is the model that is to be replaced. Only a preset that is named as the base starts from scratch."""
    preset = load_presets()[settings.preset] if settings.preset else None
    named = settings.base or (preset.base if preset else None)
    if named in scratch_presets():
        return Base(str(named), load_presets()[str(named)])
    folder = corpus.workdir.model_folder(named) if named else None
    name = str(folder or named or _default(settings, corpus))
    if named:
        if_unloadable = f"--base {{}}. Give a hub name, a model folder, or one of {', '.join(scratch_presets())}."
    else:
        if_unloadable = (
            "The default base {}. Run this again once huggingface.co can be reached, or give a copy of that model "
            f"as --base FOLDER. {_alternatives(settings, corpus)}"
        )
    if (card := ModelCard.find(folder)) and card.direction != corpus.direction and not card.conventions.names_languages:
        raise CorpusbuildError(f"{named} translates {card.langs}, not {corpus.direction}. Check --base and --langs.")
    if preset and not settings.base:
        return Base(name, preset, if_unloadable, folder)
    model_type = None
    if earlier and not folder and earlier.details["base"] == name:
        # It tells as much as the hub would, which may be out of reach.
        with suppress(OSError, ValueError, KeyError, CorpusbuildError):
            model_type = model_type_of(corpus.workdir / earlier.stage)
    with loading_model(name, if_unloadable):
        model_type = model_type or model_type_of(name)
    family = family_for(model_type, name)
    preset = preset or load_presets()["lora" if settings.lora else family.preset]
    return Base(name, preset, if_unloadable, folder, family.is_causal)


def _default(settings: TrainMtSettings, corpus: Corpus) -> str:
    if name := default_model(corpus.direction):
        return name
    raise CorpusbuildError(
        f"Neither opus-mt nor {MULTILINGUAL} translates {corpus.direction}. Give a model that does as --base. "
        f"{_alternatives(settings, corpus)}"
    )


def _alternatives(settings: TrainMtSettings, corpus: Corpus) -> str:
    """Whole commands that need no default base."""

    def command(base: str) -> str:
        options = [
            "--base",
            base,
            "--langs",
            str(corpus.direction),
            *(["--system", settings.system] if settings.system else []),
        ]
        if str(settings.workdir) != DEFAULT_WORKDIR:
            options += ["--workdir", str(settings.workdir)]
        return f"`corpusbuild train-mt {shlex.join(options)}`"

    from_scratch = f"{command('cpu-hour')} trains from scratch, which takes a large corpus."
    if str(corpus.direction) in _T5_PAIRS:
        return f"{command(_T5)} starts from another model. {from_scratch}"
    return from_scratch
