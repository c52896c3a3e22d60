"""The options of `evaluate`, `contrastive`, `compare` and `judge`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, Any

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import (
    PathLike,
    PathOrLines,
    Paths,
    Positive,
    Precision,
    Seed,
    listed,
    require_folder_name,
)
from corpusbuild.core.registry import Registry
from corpusbuild.core.settings import Option, WithLangs, WithScheduler
from corpusbuild.evaluation.metrics import COHESION_METRICS, METRICS, label_of
from corpusbuild.neural.settings import WithDevice
from corpusbuild.translation.settings import (
    BaseContextOption,
    ModelOption,
    SplitOption,
    SplitSettings,
    check_base_context,
)

if TYPE_CHECKING:
    from corpusbuild.evaluation.judging import Answer, Question

    Ask = Callable[[Question], Answer]
else:
    Ask = Callable

SAMPLES = 1000
TABLE_FORMATS: Registry[Callable[[Any], str]] = Registry(
    __package__, {name: f"comparison_formats:as_{name}" for name in ("text", "markdown", "latex", "json")}
)

BaselineOption = Annotated[str | None, Option("The system to test the others against.", "NAME", "the baseline")]


class SystemSettings(WithDevice):
    """Which system is scored."""

    model: ModelOption = None
    base: Annotated[
        PathLike | None,
        Option(
            "Score this pretrained model as it is. Give its hub name or its folder.",
            "MODEL",
            path="model",
        ),
    ] = None
    paragraphs: Annotated[bool, Option("Give --base whole paragraphs, not sentences.")] = False
    context: BaseContextOption = ()
    name: Annotated[
        str | None,
        Option("The name under which to store a --base or a file of translations.", otherwise="its own name"),
    ] = None

    def check(self) -> None:
        given = [option for option in ("model", "base", "translations") if getattr(self, option, None)]
        if len(given) > 1:
            raise UsageError(f"--{given[0]} and --{given[1]} each name a system. Give one at a time.")
        if self.paragraphs and not self.base:
            raise UsageError("--paragraphs is for a pretrained --base. A trained model reads as its system does.")
        check_base_context(self.base, self.context)
        if self.name and given in ([], ["model"]):
            raise UsageError("--name is for a system from elsewhere. A trained model is chosen with --model.")


class EvaluateSettings(SplitSettings, SystemSettings, WithScheduler):
    """Score a system with sacreBLEU, and with neural metrics."""

    section = "evaluate"
    remembers = True

    translations: Annotated[
        PathOrLines | None,
        Option(
            "Score a file from another system. Each line is a passage, a paragraph or a document.", "FILE", path="file"
        ),
    ] = None
    separator: Annotated[
        str | None, Option("The mark between sentences in that file, if it is not <sep>, </s> or _eos.")
    ] = None
    metric: Annotated[
        str | Sequence[str],
        Option(
            "Add a neural metric: BERTScore, COMET or COMET:MODEL. With doc- in front it reads context. With "
            "--scores, this names those scores.",
            "NAME",
        ),
    ] = ()
    scores: Annotated[
        PathLike | None,
        Option(
            "A file with another tool's score for each passage, paragraph or document.",
            "FILE",
            path="file",
            stored="never",
        ),
    ] = None
    lower_is_better: Annotated[bool, Option("The --scores count errors, as MetricX's do.", stored="never")] = False
    segments: Annotated[
        PathLike | None,
        Option("Write sources, references and outputs here, for an outside tool.", "DIR", stored="never"),
    ] = None
    # Only from Python: the translations are scored against these, and no corpus is needed.
    references: list[str] | None = None

    def check(self) -> None:
        super().check()
        if self.references is not None:
            if not (isinstance(self.translations, list) and self.langs):
                raise UsageError("references go with a list of translations, and with langs such as en-fr.")
            if others := sorted(self.given - {"references", "translations", "langs", "name", "workdir"}):
                raise UsageError(f"{others[0]} needs a corpus. Import the references as one, or leave it out.")
        if self.scores and len(listed(self.metric)) != 1:
            raise UsageError("Say what the --scores are with one --metric, such as --metric BLEURT.")
        if compared := [name for name in listed(self.metric) if name.lower() in COHESION_METRICS]:
            raise UsageError(f"{compared[0]} is only for systems side by side. Give it to `compare`.")
        if self.lower_is_better and not self.scores:
            raise UsageError("--lower-is-better is for a file of --scores.")
        if self.separator and not self.translations:
            raise UsageError("--separator is for a file of --translations.")

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        of_file = {"translations", "separator"}
        of_base = {"base", "paragraphs", "context"}
        # A score is of the model's own output, unless this very command asks for mended text.
        lapsed = {"keep_dropped"}
        if given.get("model"):
            return lapsed | of_file | of_base | {"name"}
        return lapsed | (of_base if given.get("translations") else of_file)

    def stage_kinds(self) -> list[str]:
        return ["translations", "evaluations"]


class ContrastiveSettings(SystemSettings, kw_only=False):
    """Measure how well models use context, on contrastive test sets."""

    section = "contrastive"

    files: Annotated[
        Paths,
        Option(
            "The test sets of Voita et al., Bawden et al. or MT-GenEval: files, a folder or an archive.",
            "PATH",
            path="files or folders",
        ),
    ]
    _: KW_ONLY
    model: Annotated[PathLike | None, Option("The trained model to score.", "NAME", "all")] = None
    langs: Annotated[
        str | None,
        Option("The source and target languages of the test sets.", "XX-YY", "en-ru for Voita's, en-fr for Bawden's"),
    ] = None
    precision: Annotated[Precision, Option("The number format that models compute in.")] = "auto"


class CompareSettings(WithLangs, WithDevice, kw_only=False):
    """Put systems side by side, with significance tests."""

    systems: Annotated[
        str | Sequence[str], Option("The systems to compare. If you name none, all are compared.", "SYSTEM")
    ] = ()
    _: KW_ONLY
    baseline: BaselineOption = None
    metric: Annotated[
        str | None,
        Option(
            f"The metric: one of {', '.join(map(label_of, (*METRICS, *COHESION_METRICS)))}, "
            "or any that `evaluate --metric` takes.",
            "NAME",
            "s-BLEU if all have it, else d-BLEU",
        ),
    ] = None
    split: SplitOption = "test"
    beam_size: Annotated[
        Positive | None,
        Option("The number of beams in every model's search.", otherwise="what most of their translations have"),
    ] = None
    samples: Annotated[Positive, Option("The number of bootstrap resamples.")] = SAMPLES
    format: Annotated[
        str | None,
        Option("The format of the table.", otherwise="what the ending of --output says", choices=TABLE_FORMATS),
    ] = None
    output: Annotated[PathLike | None, Option("Write the table here too.", "FILE")] = None


class JudgeSettings(WithDevice, kw_only=False):
    """Judge two systems' translations yourself, without knowing which is which."""

    first: Annotated[str, Option("The first system. The tally says how often it is better or worse.", "SYSTEM")]
    second: Annotated[str, Option("The system to compare it with.", "OTHER")]
    _: KW_ONLY
    sentences: Annotated[
        Positive | None,
        Option("The number of sentences to judge for each original language. It is remembered.", otherwise="100"),
    ] = None
    seed: Annotated[
        Seed | None, Option("The seed that draws the sections to judge. It is remembered.", otherwise="0")
    ] = None
    name: Annotated[str, Option("The name of the person who judges, if there are several.")] = "judge"
    split: SplitOption = "test"
    ask: Ask | None = None

    def check(self) -> None:
        if self.first == self.second:
            raise UsageError("Name two different systems.")
        require_folder_name(self.name)
