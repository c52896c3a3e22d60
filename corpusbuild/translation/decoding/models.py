"""Finds the model that --model or --base names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpusbuild.core.context import context_kinds
from corpusbuild.core.digests import model_identity
from corpusbuild.core.errors import CorpusbuildError, UsageError, loading_model
from corpusbuild.core.options import PathLike, as_folder_name, require_folder_name
from corpusbuild.translation.card import CARD_NAME, ModelCard
from corpusbuild.translation.systems import system_for, system_of
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from corpusbuild.translation.decoding.translator import Translator


@dataclass(frozen=True)
class ModelChoice:
    """A model of the work directory, or one from elsewhere that is taken as it is."""

    name: str
    # A folder or a hub name.
    location: str
    direction: Direction
    identity: str
    manifest: Manifest | None = None
    # These are for a model that has no card to say so.
    by_paragraph: bool = False
    length_ratio: float = 1.0
    context: tuple[str, ...] = ()

    @classmethod
    def trained(cls, workdir: Workdir, manifest: Manifest) -> "ModelChoice":
        folder = (workdir / manifest.stage).absolute()
        direction = manifest.direction
        return cls(folder.name, str(folder), direction, manifest.fingerprint, manifest)

    @classmethod
    def pretrained(
        cls,
        workdir: Workdir,
        base: PathLike,
        direction: Direction,
        by_paragraph: bool,
        name: str | None,
        context: str | Sequence[str] = (),
    ) -> "ModelChoice":
        folder = workdir.model_folder(base)
        location = str(folder.resolve() if folder else base)
        kinds = context_kinds(context)
        name = outside_name(workdir, name, "-".join([Path(location).name, *["paragraphs"] * by_paragraph, *kinds]))
        choice = cls(name, location, direction, model_identity(location), by_paragraph=by_paragraph, context=kinds)
        if (card := choice.card) and card.langs != str(direction):
            raise CorpusbuildError(f"{base} translates {card.langs}, not {direction}. Check --base and --langs.")
        if card and by_paragraph:
            raise UsageError(f"{base} is a {card.system} system, and reads as it was trained. Leave --paragraphs out.")
        if card and kinds:
            raise UsageError(f"{base} reads the context that it was trained with. Leave --context out.")
        return choice

    @property
    def card(self) -> ModelCard | None:
        return ModelCard.find(Path(self.location))

    def new_system(self) -> System:
        card = self.card
        return (
            system_of(card)
            if card
            else system_for("para2para" if self.by_paragraph else "baseline", context=self.context)
        )

    @property
    def inputs(self) -> list[Manifest]:
        return [self.manifest] if self.manifest else []

    @property
    def system_options(self) -> dict[str, Any]:
        """Return the options that name it in config.yaml."""
        if self.manifest:
            return {"model": self.name}
        base = Path(self.location) if Path(self.location).is_absolute() else self.location
        return {"name": self.name, "base": base, "paragraphs": self.by_paragraph, "context": list(self.context)}

    def load(self, beam_size: int, message: str = "--base {}. Give a hub name or a model folder.") -> "Translator":
        from corpusbuild.translation.decoding.translator import Translator

        if self.card:
            return Translator.load(Path(self.location), beam_size)
        with loading_model(self.location, message):
            return Translator.pretrained(self.location, self.direction, self.new_system(), beam_size, self.length_ratio)


def load_sentence_translator(name: str, direction: Direction) -> "Translator":
    """Load the model that bleualign translates with."""
    choice = ModelChoice(name, name, direction, name)
    if (card := choice.card) and card.direction != direction:
        raise CorpusbuildError(f"{name} translates {card.langs}, not {direction}. Choose another --model.")
    return choice.load(1, f"{{}}. Give --model a {direction} translation model, or give --translation.")


def outside_name(workdir: Workdir, name: str | None, default: str) -> str:
    """Return the name of a system that was not trained here. It may not take a trained model's place."""
    name = require_folder_name(name or as_folder_name(default))
    if name in workdir.scopes("models"):
        raise UsageError(f"{workdir.root} has a model named {name}. Give this system another --name.")
    return name


def trained_models(workdir: Workdir, direction: Direction | None = None) -> dict[str, Manifest]:
    return {model.scope: model for model in workdir.manifests("models") if direction in (None, model.direction)}


def find_model(workdir: Workdir, model: PathLike | None, langs: str | None) -> ModelChoice:
    wanted = parse_direction(langs) if langs else None
    names = trained_models(workdir, wanted)
    kind = f"{wanted} model" if wanted else "model"
    hint = " A model from elsewhere is scored by `evaluate`, as its --base." if model and "/" in str(model) else ""
    if not names:
        command = workdir.command(f"train-mt --langs {wanted}" if wanted else "train-mt")
        raise CorpusbuildError(f"{workdir.root} has no {kind}. Run {command} first.{hint}")
    if model is None and len(names) > 1:
        raise UsageError(f"{workdir.root} has several models ({', '.join(names)}). Choose one with --model.")
    for name in names:
        if model is None or model == name or Path(model).resolve() == (workdir / f"models/{name}").resolve():
            return ModelChoice.trained(workdir, workdir.require(f"models/{name}", f"model {name}", "train-mt"))
    raise UsageError(f"{workdir.root} has no {kind} '{model}'. Choose from: {', '.join(names)}.{hint}")


def find_model_folder(workdir: Workdir, model: PathLike | None, langs: str | None) -> Path:
    """For new text a model folder is enough, wherever it lies."""
    if model is not None and model not in workdir.scopes("models") and (Path(model) / CARD_NAME).is_file():
        return Path(model)
    return workdir / f"models/{find_model(workdir, model, langs).name}"
