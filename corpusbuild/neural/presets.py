"""The bundled training settings in models/."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from corpusbuild.core.digests import digest
from corpusbuild.core.files import read_yaml
from corpusbuild.core.options import Optimiser

_FOLDER = Path(str(files("corpusbuild.models")))


class Architecture(BaseModel):
    model_config = ConfigDict(extra="forbid")

    width: int
    layers: int
    heads: int
    feed_forward: int
    vocabulary: int
    dropout: float
    # How strongly the decoder starts by copying the source's words. None leaves all weights random.
    copying: float | None = None


class Preset(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # None in the presets for pretrained models.
    architecture: Architecture | None = None
    learning_rate: float
    # Source and target tokens together, padding included.
    batch_tokens: int
    warmup_steps: int
    max_steps: int
    max_epochs: int
    validate_every: int
    patience: int = 5
    label_smoothing: float = 0.1
    max_tokens: int = 256
    # The best checkpoints whose mean is kept, if it does better than the best alone.
    average: int | None = None
    # None is AdamW.
    optimiser: Optimiser | None = None
    # For pretrained models: the default --base, and a dropout in place of the model's own.
    base: str | None = None
    dropout: float | None = None

    @property
    def fingerprint(self) -> str:
        return digest(self.model_dump(exclude_none=True))


@cache
def load_presets() -> dict[str, Preset]:
    return {path.stem: Preset(**read_yaml(path)) for path in sorted(_FOLDER.glob("*.yaml"))}


def fine_tuning_presets() -> dict[str, Preset]:
    return {name: preset for name, preset in load_presets().items() if not preset.architecture}


def scratch_presets() -> list[str]:
    return [name for name, preset in load_presets().items() if preset.architecture]
