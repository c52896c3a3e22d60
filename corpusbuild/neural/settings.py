"""The options of the training loop."""

from typing import Annotated

from corpusbuild.core.options import Positive, PositiveFloat
from corpusbuild.core.settings import Option, SeedOption, Settings


class FromPreset(Option):
    """An option that replaces the preset's value of its name."""


class TrainingSettings(Settings):
    max_steps: Annotated[Positive | None, FromPreset("Training steps at most.")] = None
    max_epochs: Annotated[Positive | None, FromPreset("Passes over the data at most.")] = None
    learning_rate: Annotated[PositiveFloat | None, FromPreset("The peak rate.")] = None
    batch_tokens: Annotated[Positive | None, FromPreset("Source and target tokens in a batch, with padding.")] = None
    seed: SeedOption = 0

    @property
    def overrides(self) -> dict[str, float]:
        names = (name for name, option in self.options().items() if isinstance(option, FromPreset))
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}
