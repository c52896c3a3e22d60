"""The options of `discourse`, `parse-rst` and `train-rst`."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Annotated, Any, Literal

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Cuts, PathLike, Paths, Positive
from corpusbuild.core.settings import Option, OutputOption, RememberedSettings, WithLangs, WithWorkers
from corpusbuild.documents.settings import DocumentSettings
from corpusbuild.neural.settings import FromPreset, TrainingSettings, WithDevice
from corpusbuild.workspace.workdir import Workdir

PARAGRAPH_TOKENS = 256

BudgetOption = Annotated[Positive, Option("The most words and punctuation marks that a paragraph may have.")]
LangOption = Annotated[str, Option("The language of the text.", "XX")]
ParserOption = Annotated[
    PathLike,
    Option("The RST parser: light, sentences, or the name or folder of one that train-rst made.", "NAME", path="model"),
]
UnconstrainedOption = Annotated[
    bool, Option("Let a T5 parser write freely, and repair the result.", lapses_with=("parser",))
]


class DiscourseSettings(WithWorkers, WithLangs, WithDevice, RememberedSettings):
    """Cut the corpus into paragraphs, and parse them unless --parser is none."""

    section = "discourse"

    cuts: Annotated[
        Cuts,
        Option("How to cut paragraphs. `auto` takes the article's own where it has them, and else uses TextTiling."),
    ] = "auto"
    max_tokens: BudgetOption = PARAGRAPH_TOKENS
    parser: ParserOption = "light"
    unconstrained: UnconstrainedOption = False
    trees: Annotated[
        Paths | None,
        Option("A file or folder of trees from another parser, to use instead of parsing.", "PATH", path="trees"),
    ] = None

    def check(self) -> None:
        if self.parser == "none" and self.trees:
            raise UsageError("--trees needs a --parser for paragraphs without one. `sentences` needs no model.")

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        return super().lapsed_options(stored, given) | ({"trees"} if given.get("parser") == "none" else set())

    def stage_kinds(self) -> list[str]:
        return ["paragraphs"] if self.parser == "none" else ["paragraphs", "discourse"]

    def resources(self, kind: str) -> dict[str, Any]:
        from corpusbuild.discourse.parsers.choice import ParserChoice

        if kind == "paragraphs":
            return {}
        return {"parser": ParserChoice.find(self.parser, Workdir(self.workdir), self.unconstrained).identity()}


class ParseRstSettings(DocumentSettings, WithDevice):
    """Give each paragraph of a new document its RST tree, or convert a tree file."""

    lang: LangOption = "en"
    parser: ParserOption = "light"
    unconstrained: UnconstrainedOption = False
    max_tokens: BudgetOption = PARAGRAPH_TOKENS
    to: Annotated[str, Option("The format to write.", "brackets|rs3|dependencies")] = "brackets"
    output: OutputOption = None


class TrainRstSettings(TrainingSettings, kw_only=False):
    """Train an RST parser on a treebank."""

    section = "train-rst"

    files: Annotated[
        Paths,
        Option(
            "The trees to learn from: .dis, .rs3, .rs4 or .brackets files, or folders of them.", "PATH", path="trees"
        ),
    ] = ()
    _: KW_ONLY
    validation: Annotated[Paths | None, Option("The trees to score the parser on.", "PATH", path="trees")] = None
    kind: Annotated[Literal["t5", "light"], Option("The kind of parser.")] = "t5"
    base: Annotated[
        PathLike | None,
        Option(
            "The pretrained model to start from, by its hub name or its folder.",
            "MODEL",
            "t5-base, or xlm-roberta-base for a light parser",
            path="model",
        ),
    ] = None
    name: Annotated[str | None, Option("The new parser's name.", otherwise="t5, or own-light for a light parser")] = (
        None
    )
    lang: LangOption = "en"
    max_tokens: BudgetOption = PARAGRAPH_TOKENS

    def check(self) -> None:
        if self.kind == "light" and (self.max_steps or self.batch_tokens):
            raise UsageError("--max-steps and --batch-tokens are for T5 parsers. Give a light one --max-epochs.")
        if self.reset and not self.files:
            raise UsageError("files is missing. Name the trees to train on.")

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        is_other_kind = given.get("kind", stored.get("kind")) != stored.get("kind")
        return {"base", *FromPreset.names(cls)} if is_other_kind else set()

    def resources(self, kind: str) -> dict[str, Any]:
        from corpusbuild.neural.presets import load_presets

        return {"preset": load_presets()["rst-t5"].fingerprint} if self.kind == "t5" else {}
