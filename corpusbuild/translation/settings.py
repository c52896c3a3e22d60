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

ModelOption = Annotated[PathLike | None, Option("The trained model to use, if there are several.", "NAME")]
SplitOption = Annotated[Split, Option("The split of the corpus to use.")]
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
        "Whether a joined paragraph that seems to have lost sentences is only flagged, or is translated again "
        "sentence by sentence.",
        otherwise="it is flagged in a split of the corpus, and redone in your own text",
        flag="--keep-dropped/--redo-dropped",
    ),
]


class TrainMtSettings(TrainingSettings, WithLangs):
    """Train a translation model."""

    section = "train-mt"

    system: Annotated[
        str | None,
        Option(
            "The kind of model to train.",
            otherwise="side-constraints if there are topics, else baseline",
            choices=SYSTEMS,
        ),
    ] = None
    level: LevelOption = "section"
    topic_token: Annotated[
        bool, Option("Put the topic's token in front of the source of a paragraph system.", lapses_with=("system",))
    ] = False
    granularity: Annotated[
        Granularity, Option("How rst-att divides a paragraph into blocks of attention.", lapses_with=("system",))
    ] = "tree"
    form: Annotated[
        Form | None,
        Option(
            "How para2para, rst-att and rst-graph read a paragraph. The paper's form is joined.",
            otherwise="gated, but joined for a language model or with --context previous",
            lapses_with=("system",),
        ),
    ] = None
    context: Annotated[str | Sequence[str], Option("What the model is told besides the text.", CONTEXT_METAVAR)] = ()
    base: Annotated[
        PathLike | None,
        Option(
            "The pretrained model to fine-tune, by its hub name or its folder. tiny, cpu-hour, small and "
            "transformer-base train from scratch.",
            "MODEL",
            "opus-mt if it has the pair, else M2M100",
            path="model",
        ),
    ] = None
    preset: Annotated[
        str | None,
        Option(
            "The preset of training settings for a pretrained base.",
            "NAME",
            "that of the base's family",
            lapses_with=("base", "lora"),
        ),
    ] = None
    lora: Annotated[bool, Option("Train and store only a low-rank adapter.")] = False
    lora_rank: Annotated[Positive, Option("The rank of the adapter.", lapses_with=("lora",))] = DEFAULT_LORA_RANK
    name: Annotated[str | None, Option("The new model's name.", otherwise="the name of the system")] = None
    max_steps: Annotated[Count | None, FromPreset("The most training steps to take.")] = None
    max_tokens: Annotated[
        Positive | None,
        FromPreset(
            "The most tokens that either side of an example may have.",
            otherwise="256, or more for systems that read context",
        ),
    ] = None
    optimiser: Annotated[
        Optimiser | None,
        FromPreset("The optimiser. Muon applies to weight matrices only.", otherwise="the preset's, else adamw"),
    ] = None
    warmup_steps: Annotated[
        Count | None, FromPreset("The number of steps over which the learning rate rises to its peak.")
    ] = None
    label_smoothing: Annotated[
        Share | None, FromPreset("The amount of label smoothing, from 0 to 1.", otherwise="0.1, or 0 for T5")
    ] = None
    dropout: Annotated[
        ShareBelowOne | None, FromPreset("The rate of dropout, from 0 to below 1.", otherwise="that of the base")
    ] = None
    validate_every: Annotated[Positive | None, FromPreset("The number of steps between validations.")] = None
    patience: Annotated[
        Positive | None, FromPreset("Stop after this many validations without a gain.", otherwise="5")
    ] = None
    average: Annotated[Positive | None, FromPreset("Average this many of the best checkpoints.")] = None
    seeds: Annotated[
        Positive,
        Option(
            "Train this many models, with seeds from --seed on. `compare` takes them as one system.", stored="never"
        ),
    ] = 1
    accumulate: Annotated[Positive, Option("The number of batches in a step, over all devices.")] = 1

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
    beam_size: Annotated[
        Positive | None, Option("The number of beams in the search.", otherwise=str(DEFAULT_BEAM_SIZE))
    ] = None
    keep_dropped: KeepDroppedOption = None


class ModelSettings(WithLangs, WithDevice):
    """Which model translates new text, and how."""

    model: ModelOption = None
    base: Annotated[
        PathLike | None, Option("A pretrained model to use as it is, by its hub name or its folder.", "MODEL")
    ] = None
    context: BaseContextOption = ()
    beam_size: Annotated[
        Positive,
        Option(
            "The number of beams in the search.", otherwise=f"{DEFAULT_BEAM_SIZE}, or for a split that in config.yaml"
        ),
    ] = DEFAULT_BEAM_SIZE
    word_aligner: Annotated[
        str | None,
        Option(
            "The multilingual encoder that places links and emphasis in the translation. `spelling` needs no model.",
            "MODEL",
            "LaBSE",
        ),
    ] = None

    def check(self) -> None:
        super().check()
        if self.model and self.base:
            raise UsageError("--model and --base each name a system. Give one at a time.")
        check_base_context(self.base, self.context)


class TranslateSettings(DocumentSettings, WithScheduler, ModelSettings):
    """Translate a file or a text. Without either, translate the test split."""

    title: Annotated[str | None, Option("The title of the text, for a model that reads titles.")] = None
    split: SplitOption = "test"
    keep_dropped: KeepDroppedOption = None
    output: OutputOption = None

    def check(self) -> None:
        super().check()
        if self.title and self.file is None and self.text is None:
            raise UsageError("--title is for a file or --text. A corpus has its own titles.")
