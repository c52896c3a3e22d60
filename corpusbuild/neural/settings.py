"""The options of the training loop, and of every command that runs a model."""

from typing import Annotated, Literal

from corpusbuild.core.options import Positive, PositiveFloat, Precision
from corpusbuild.core.settings import Option, RememberedSettings, SeedOption, Settings


class FromPreset(Option):
    """An option that replaces the preset's value of its name."""

    @classmethod
    def names(cls, settings: type[Settings]) -> list[str]:
        return [name for name, option in settings.options().items() if isinstance(option, cls)]


DeviceOption = Annotated[
    str, Option("cpu, mps, cuda:0, or cuda for all GPUs; or several, with commas.", "NAME", stored="never")
]


VerifyOption = Annotated[
    bool, Option("Have a multilingual encoder check the candidates' words.", flag="--verify/--no-verify")
]


class WithDevice(Settings):
    device: DeviceOption = "auto"
    precision: Annotated[Literal[Precision, "int8"], Option("The type that models compute in.")] = "auto"
    batch_tokens: Annotated[
        Positive | None, Option("Source tokens in a batch, times beams.", otherwise="by device", stored="never")
    ] = None


class TrainingSettings(RememberedSettings):
    max_steps: Annotated[Positive | None, FromPreset("Training steps at most.")] = None
    max_epochs: Annotated[Positive | None, FromPreset("Passes over the data at most.")] = None
    learning_rate: Annotated[PositiveFloat | None, FromPreset("The peak rate.")] = None
    batch_tokens: Annotated[Positive | None, FromPreset("Source and target tokens in a batch, with padding.")] = None
    seed: SeedOption = 0
    device: DeviceOption = "auto"
    precision: Annotated[Precision, Option("The type to compute in.")] = "auto"
    compile: Annotated[
        bool | None, Option("Use torch.compile.", otherwise="for long runs on a GPU", stored="never")
    ] = None

    @property
    def overrides(self) -> dict[str, float | str]:
        names = FromPreset.names(type(self))
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}
