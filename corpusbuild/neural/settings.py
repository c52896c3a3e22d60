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
    str,
    Option(
        "Where models run: cpu, mps, one GPU such as cuda:0, or cuda for all GPUs. Separate several by commas.",
        "NAME",
        stored="never",
    ),
]


VerifyOption = Annotated[
    bool,
    Option(
        "Have a multilingual encoder check that both sides say the same. It is slower, and downloads a model.",
        flag="--verify/--no-verify",
    ),
]


class WithDevice(Settings):
    device: DeviceOption = "auto"
    precision: Annotated[Literal[Precision, "int8"], Option("The number format that models compute in.")] = "auto"
    batch_tokens: Annotated[
        Positive | None,
        Option("The size of a batch, as source tokens times beams.", otherwise="what suits the device", stored="never"),
    ] = None


class TrainingSettings(RememberedSettings):
    max_steps: Annotated[Positive | None, FromPreset("The most training steps to take.")] = None
    max_epochs: Annotated[Positive | None, FromPreset("The most passes over the training data.")] = None
    learning_rate: Annotated[PositiveFloat | None, FromPreset("The learning rate at its peak.")] = None
    batch_tokens: Annotated[
        Positive | None, FromPreset("The number of source and target tokens in a batch, with padding.")
    ] = None
    seed: SeedOption = 0
    device: DeviceOption = "auto"
    precision: Annotated[Precision, Option("The number format to train in.")] = "auto"
    compile: Annotated[
        bool | None,
        Option(
            "Compile the training step with torch.compile.", otherwise="only for long runs on a GPU", stored="never"
        ),
    ] = None

    @property
    def overrides(self) -> dict[str, float | str]:
        names = FromPreset.names(type(self))
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}
