"""The options of `train-mt` and `translate`."""

from typing import TYPE_CHECKING, Annotated

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import (
    Count,
    Granularity,
    PathLike,
    Positive,
    Share,
    ShareBelowOne,
    Split,
    require_choice,
    require_folder_name,
)
from corpusbuild.core.settings import Option, OutputOption, WithLangs, WithScheduler
from corpusbuild.documents.settings import DocumentSettings
from corpusbuild.neural.settings import FromPreset, TrainingSettings, WithDevice
from corpusbuild.topics.settings import LevelOption
from corpusbuild.translation.systems import SYSTEMS, system_for

if TYPE_CHECKING:
    from corpusbuild.translation.systems.system import System

DEFAULT_BEAM_SIZE = 4

ModelOption = Annotated[PathLike | None, Option("The model, if there are several.", "NAME")]
SplitOption = Annotated[Split, Option("The corpus split.")]
RedoDroppedOption = Annotated[bool, Option("Redo, sentence by sentence, paragraphs that seem to have lost some.")]


class TrainMtSettings(TrainingSettings, WithLangs):
    """Train a translation model. Options without a default come from the preset."""

    system: Annotated[str, Option("The kind of model.", choices=SYSTEMS, key="always")] = "side-constraints"
    level: LevelOption = "section"
    topic_token: Annotated[bool, Option("Give a paragraph system side constraints.")] = False
    granularity: Annotated[Granularity, Option("rst-att's blocks.")] = "tree"
    base: Annotated[
        PathLike | None,
        Option(
            "A hub name or folder; from scratch, tiny, small or transformer-base.", "MODEL", "opus-mt", path="model"
        ),
    ] = None
    preset: Annotated[str | None, Option("Settings for a pretrained base.", "NAME", "its family's")] = None
    name: Annotated[str | None, Option("The new model's name.", otherwise="the system's", key="never")] = None
    max_steps: Annotated[Count | None, FromPreset("Training steps at most.", key="always")] = None
    max_tokens: Annotated[Positive | None, FromPreset("Longest side.", otherwise="256; 512 for paragraphs")] = None
    warmup_steps: Annotated[Count | None, FromPreset("Steps until the peak rate.")] = None
    label_smoothing: Annotated[Share | None, FromPreset("From 0 to 1.", otherwise="0.1")] = None
    dropout: Annotated[ShareBelowOne | None, FromPreset("From 0 to below 1.", otherwise="the base's")] = None
    validate_every: Annotated[Positive | None, FromPreset("Steps between validations.")] = None
    patience: Annotated[Positive | None, FromPreset("Validations without a gain before it stops.", otherwise="5")] = (
        None
    )
    average: Annotated[Positive | None, FromPreset("Average so many of the best checkpoints.")] = None
    accumulate: Annotated[Positive, Option("Batches in a step, over all devices.")] = 1

    def new_system(self) -> "System":
        return system_for(self.system, self.level, self.topic_token, self.granularity)

    def check(self) -> None:
        from corpusbuild.neural.presets import fine_tuning_presets, scratch_presets

        self.new_system()
        if self.name:
            require_folder_name(self.name)
        if self.preset:
            require_choice(fine_tuning_presets(), self.preset, "preset")
        if self.preset and self.base in scratch_presets():
            raise UsageError(f"--preset is for pretrained models, and {self.base} has settings of its own.")


class TranslateSettings(DocumentSettings, WithScheduler, WithLangs, WithDevice):
    """Translate a file, or without one the test split."""

    model: ModelOption = None
    split: SplitOption = "test"
    beam_size: Annotated[Positive, Option("Beams in the search.")] = DEFAULT_BEAM_SIZE
    redo_dropped: RedoDroppedOption = False
    output: OutputOption = None
