"""The options of `train-mt` and `translate`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from corpusbuild.core.context import CONTEXT_METAVAR, context_kinds
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import (
    Count,
    Form,
    Granularity,
    Optimiser,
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
from corpusbuild.translation.systems import GATED_SYSTEMS, SYSTEMS, system_for

if TYPE_CHECKING:
    from corpusbuild.translation.systems.system import System

DEFAULT_BEAM_SIZE = 4
DEFAULT_LORA_RANK = 16

ModelOption = Annotated[PathLike | None, Option("The model, if there are several.", "NAME")]
SplitOption = Annotated[Split, Option("The corpus split.")]
BaseContextOption = Annotated[
    str | Sequence[str], Option("What --base is told besides the text.", "title|section|previous")
]


def check_base_context(base: PathLike | None, context: str | Sequence[str]) -> None:
    if (kinds := context_kinds(context)) and not base:
        raise UsageError("--context is for a pretrained --base. A trained model reads as it was trained.")
    if "topic" in kinds:
        raise UsageError("Topics are part of a trained model. Train one with this --context.")


KeepDroppedOption = Annotated[
    bool | None,
    Option(
        "Only flag paragraphs that seem to have lost sentences, or translate them again sentence by sentence.",
        otherwise="flagged in a corpus split, redone in your own text",
        flag="--keep-dropped/--redo-dropped",
    ),
]


class TrainMtSettings(TrainingSettings, WithLangs):
    """Train a translation model. Options without a default come from the preset."""

    section = "train-mt"

    system: Annotated[
        str | None,
        Option(
            "The kind of model.",
            otherwise="side-constraints if there are topics, else baseline",
            choices=SYSTEMS,
        ),
    ] = None
    level: LevelOption = "section"
    topic_token: Annotated[bool, Option("Give a paragraph system side constraints.", lapses_with=("system",))] = False
    granularity: Annotated[Granularity, Option("rst-att's blocks.", lapses_with=("system",))] = "tree"
    form: Annotated[
        Form | None,
        Option(
            "How para2para, rst-att and rst-graph read a paragraph. The paper's form is joined.",
            otherwise="gated; joined for a language model, or with --context previous",
            lapses_with=("system",),
        ),
    ] = None
    context: Annotated[str | Sequence[str], Option("What the model is told besides the text.", CONTEXT_METAVAR)] = ()
    base: Annotated[
        PathLike | None,
        Option(
            "A hub name or folder; from scratch, tiny, cpu-hour, small or transformer-base.",
            "MODEL",
            "opus-mt, else M2M100",
            path="model",
        ),
    ] = None
    preset: Annotated[
        str | None, Option("Settings for a pretrained base.", "NAME", "its family's", lapses_with=("base", "lora"))
    ] = None
    lora: Annotated[bool, Option("Train and store only a low-rank adapter.")] = False
    lora_rank: Annotated[Positive, Option("The adapter's rank.", lapses_with=("lora",))] = DEFAULT_LORA_RANK
    name: Annotated[str | None, Option("The new model's name.", otherwise="the system's")] = None
    max_steps: Annotated[Count | None, FromPreset("Training steps at most.")] = None
    max_tokens: Annotated[Positive | None, FromPreset("Longest side.", otherwise="256 or more, by system")] = None
    optimiser: Annotated[
        Optimiser | None,
        FromPreset("The optimiser. Muon applies to weight matrices only.", otherwise="the preset's, else adamw"),
    ] = None
    warmup_steps: Annotated[Count | None, FromPreset("Steps until the peak rate.")] = None
    label_smoothing: Annotated[Share | None, FromPreset("From 0 to 1.", otherwise="0.1; 0 for T5")] = None
    dropout: Annotated[ShareBelowOne | None, FromPreset("From 0 to below 1.", otherwise="the base's")] = None
    validate_every: Annotated[Positive | None, FromPreset("Steps between validations.")] = None
    patience: Annotated[Positive | None, FromPreset("Validations without a gain before it stops.", otherwise="5")] = (
        None
    )
    average: Annotated[Positive | None, FromPreset("Average so many of the best checkpoints.")] = None
    seeds: Annotated[
        Positive, Option("Train so many models, from --seed on. `compare` takes them as one system.", stored="never")
    ] = 1
    accumulate: Annotated[Positive, Option("Batches in a step, over all devices.")] = 1

    def new_system(self, is_causal: bool = False) -> "System":
        """Until the corpus is known, a system that is left out counts as side constraints."""
        name, context = self.system or "side-constraints", context_kinds(self.context)
        can_be_gated = name in GATED_SYSTEMS and not is_causal and "previous" not in context
        form = self.form or ("gated" if can_be_gated else "joined")
        return system_for(name, self.level, self.topic_token, self.granularity, context, form)

    def check(self) -> None:
        from corpusbuild.neural.presets import fine_tuning_presets, scratch_presets

        if "previous" in context_kinds(self.context) and self.form == "gated":
            raise UsageError("The gated form reads its whole paragraph already. Leave --context previous out.")
        if self.form == "gated" and self.system and self.system not in GATED_SYSTEMS:
            raise UsageError(f"--form is for the systems {', '.join(GATED_SYSTEMS)}. Give one as --system.")
        # Only some systems take these options. Asking them loads libraries that `status` can otherwise do without.
        if self.topic_token or self.granularity != "tree":
            self.new_system()
        if self.name:
            require_folder_name(self.name)
        if self.preset:
            require_choice(fine_tuning_presets(), self.preset, "preset")
        if self.preset and self.base in scratch_presets():
            raise UsageError(f"--preset is for pretrained models, and {self.base} has settings of its own.")
        if self.lora and self.base in scratch_presets():
            raise UsageError(f"--lora adapts a pretrained model, and {self.base} starts from scratch.")
        if self.lora_rank != DEFAULT_LORA_RANK and not self.lora:
            raise UsageError("--lora-rank is for --lora.")

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        from corpusbuild.neural.presets import load_presets, scratch_presets

        lapsed = super().lapsed_options(stored, given)
        if given.get("base") in scratch_presets():
            lapsed |= {"lora", "lora_rank"}
        is_new_preset = given.get("preset") not in (None, stored.get("preset"))
        if is_new_preset and (load_presets()[given["preset"]].base or stored.get("base") in scratch_presets()):
            lapsed.add("base")
        return lapsed

    def resources(self, kind: str) -> dict[str, Any]:
        from corpusbuild.neural.presets import load_presets

        preset = load_presets().get(self.preset or str(self.base))
        return {"preset": preset and preset.fingerprint}


class SplitSettings(WithLangs):
    """How a model translates a split of the corpus."""

    split: SplitOption = "test"
    beam_size: Annotated[Positive | None, Option("Beams in the search.", otherwise=str(DEFAULT_BEAM_SIZE))] = None
    keep_dropped: KeepDroppedOption = None


class TranslateSettings(DocumentSettings, WithScheduler, WithLangs, WithDevice):
    """Translate a file, or without one the test split."""

    model: ModelOption = None
    base: Annotated[PathLike | None, Option("A pretrained model as it is: a hub name or a folder.", "MODEL")] = None
    context: BaseContextOption = ()
    title: Annotated[str | None, Option("The text's, for a model with that context.")] = None
    split: SplitOption = "test"
    beam_size: Annotated[
        Positive, Option("Beams in the search.", otherwise=f"{DEFAULT_BEAM_SIZE}, or for a split that in config.yaml")
    ] = DEFAULT_BEAM_SIZE
    keep_dropped: KeepDroppedOption = None
    word_aligner: Annotated[
        str | None, Option("The multilingual encoder that places markup; or spelling, for none.", "MODEL", "LaBSE")
    ] = None
    output: OutputOption = None

    def check(self) -> None:
        super().check()
        if self.model and self.base:
            raise UsageError("--model and --base each name a system. Give one at a time.")
        if self.title and self.file is None and self.text is None:
            raise UsageError("--title is for a file or --text. A corpus has its own titles.")
        check_base_context(self.base, self.context)
