"""The options of the training loop, and of every command that runs a model."""

from typing import Annotated, Literal

from corpusbuild.core.options import Positive, PositiveFloat, Precision
from corpusbuild.core.settings import Option, SeedOption, Settings


class FromPreset(Option):
    """An option that replaces the preset's value of its name."""


DeviceOption = Annotated[
    str, Option("cpu, mps, cuda:0, or cuda for all GPUs; or several, with commas.", "NAME", key="never")
]


class WithDevice(Settings):
    device: DeviceOption = "auto"
    precision: Annotated[Literal[Precision, "int8"], Option("The type that models compute in.", key="never")] = "auto"
    batch_tokens: Annotated[
        Positive | None, Option("Source tokens in a batch, times beams.", otherwise="by device", key="never")
    ] = None


class TrainingSettings(Settings):
    max_steps: Annotated[Positive | None, FromPreset("Training steps at most.")] = None
    max_epochs: Annotated[Positive | None, FromPreset("Passes over the data at most.")] = None
    learning_rate: Annotated[PositiveFloat | None, FromPreset("The peak rate.")] = None
    batch_tokens: Annotated[Positive | None, FromPreset("Source and target tokens in a batch, with padding.")] = None
    seed: SeedOption = 0
    device: DeviceOption = "auto"
    precision: Annotated[Precision, Option("The type to compute in.")] = "auto"
    compile: Annotated[bool | None, Option("Use torch.compile.", otherwise="for long runs on a GPU", key="never")] = (
        None
    )

    @property
    def overrides(self) -> dict[str, float | str]:
        names = (name for name, option in self.options().items() if isinstance(option, FromPreset))
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}
