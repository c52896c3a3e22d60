"""Chooses the model that training starts from, and its preset. Loads nothing, so that a key is quickly known."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, loading_model
from corpusbuild.neural.default_models import MULTILINGUAL, default_model
from corpusbuild.neural.hub import model_type_of
from corpusbuild.neural.presets import Preset, load_presets, scratch_presets
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.families import family_for
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.workspace.corpus import Corpus

_T5 = "google-t5/t5-small"
_T5_PAIRS = ("en-de", "en-fr", "en-ro")


@dataclass(frozen=True)
class Base:
    # A hub name, a folder, or a from-scratch preset.
    name: str
    preset: Preset
    # For `loading_model`.
    if_unloadable: str = "{}."
    folder: Path | None = None
    # False also for a hub model whose preset is known, since the hub is not asked for its type.
    is_causal: bool = False
    preset_name: str | None = None


def choose_base(settings: TrainMtSettings, corpus: Corpus) -> Base:
    """Only a preset that is named as the base starts from scratch."""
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
    if preset and not folder:
        return Base(name, preset, if_unloadable, folder, preset_name=settings.preset)
    with loading_model(name, if_unloadable):
        family = family_for(model_type_of(name), name)
    preset_name = settings.preset or ("lora" if settings.lora else family.preset)
    return Base(name, load_presets()[preset_name], if_unloadable, folder, family.is_causal, preset_name)


def _default(settings: TrainMtSettings, corpus: Corpus) -> str:
    if name := default_model(corpus.direction):
        return name
    raise CorpusbuildError(
        f"Neither opus-mt nor {MULTILINGUAL} translates {corpus.direction}. Give a model that does as --base. "
        f"{_alternatives(settings, corpus)}"
    )


def _alternatives(settings: TrainMtSettings, corpus: Corpus) -> str:
    """Suggest commands that need no default base."""

    def command(base: str) -> str:
        system = ["--system", settings.system] if settings.system else []
        return corpus.workdir.command(
            shlex.join(["train-mt", "--base", base, "--langs", str(corpus.direction), *system])
        )

    from_scratch = f"{command('cpu-hour')} trains from scratch, which takes a large corpus."
    if str(corpus.direction) in _T5_PAIRS:
        return f"{command(_T5)} starts from another model. {from_scratch}"
    return from_scratch
