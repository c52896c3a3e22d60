"""How long training lasts, and at what rate it learns."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from corpusbuild.neural.presets import Preset

_FEWEST_VALIDATIONS = 4


@dataclass(frozen=True)
class Schedule:
    steps: int
    warmup_steps: int
    validate_every: int

    @classmethod
    def of(cls, preset: Preset, given: Collection[str], steps_per_epoch: int) -> "Schedule":
        """A short run gets a warm-up and validations in proportion, unless the user has `given` them."""
        steps = min(preset.max_steps, preset.max_epochs * steps_per_epoch)
        if "max_steps" in given and "max_epochs" not in given:
            steps = preset.max_steps
        elif "max_epochs" in given and "max_steps" not in given:
            steps = preset.max_epochs * steps_per_epoch
        warmup_steps, validate_every = preset.warmup_steps, preset.validate_every
        if "warmup_steps" not in given:
            warmup_steps = min(warmup_steps, math.ceil(steps / 10))
        if "validate_every" not in given:
            validate_every = min(validate_every, math.ceil(steps / _FEWEST_VALIDATIONS), max(5 * steps_per_epoch, 50))
        return cls(steps, warmup_steps, validate_every)

    def rate_factor(self, step: int) -> float:
        """Up to one over the warm-up, then down in a line. Steps count from one."""
        if step <= self.warmup_steps:
            return step / self.warmup_steps
        return (self.steps + 1 - step) / (self.steps + 1 - self.warmup_steps)

    def validates_at(self, step: int) -> bool:
        return step % self.validate_every == 0 or step == self.steps
