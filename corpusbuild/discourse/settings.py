"""The options of `discourse`, `parse-rst` and `train-rst`."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Cuts, PathLike, Paths, Positive
from corpusbuild.core.settings import Option, OutputOption, WithLangs, WithWorkers
from corpusbuild.documents.settings import DocumentSettings
from corpusbuild.neural.settings import TrainingSettings, WithDevice

PARAGRAPH_TOKENS = 256

BudgetOption = Annotated[Positive, Option("Words and marks in a paragraph.", key="always")]
LangOption = Annotated[str, Option("The text's language.", "XX")]
ParserOption = Annotated[
    PathLike, Option("light, sentences, or a name or folder from train-rst.", "NAME", path="model", key="never")
]
UnconstrainedOption = Annotated[bool, Option("Let a T5 parser write freely, and repair the result.", key="never")]


class DiscourseSettings(WithWorkers, WithLangs, WithDevice):
    """Cut the corpus into paragraphs, and parse them unless --parser is none."""

    cuts: Annotated[Cuts, Option("auto takes Wikipedia's paragraphs, if any.", key="always")] = "auto"
    max_tokens: BudgetOption = PARAGRAPH_TOKENS
    parser: ParserOption = "light"
    unconstrained: UnconstrainedOption = False
    trees: Annotated[
        Paths | None, Option("Another parser's trees: a file or a folder.", "PATH", path="trees", key="never")
    ] = None

    def check(self) -> None:
        if self.parser == "none" and self.trees:
            raise UsageError("--trees needs a --parser for paragraphs without one. `sentences` needs no model.")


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

    files: Annotated[
        Paths, Option(".dis, .rs3, .rs4 or .brackets files, or folders.", "PATH", path="trees", key="never")
    ]
    _: KW_ONLY
    validation: Annotated[Paths | None, Option("Trees to score on.", "PATH", path="trees", key="never")] = None
    kind: Annotated[Literal["t5", "light"], Option("The kind of parser.", key="always")] = "t5"
    base: Annotated[
        PathLike | None, Option("A hub name or a folder.", "MODEL", "t5-base; xlm-roberta-base", path="model")
    ] = None
    name: Annotated[str | None, Option("The new parser's name.", otherwise="t5; own-light", key="never")] = None
    lang: LangOption = "en"
    max_tokens: BudgetOption = PARAGRAPH_TOKENS

    def check(self) -> None:
        if self.kind == "light" and (self.max_steps or self.batch_tokens):
            raise UsageError("--max-steps and --batch-tokens are for T5 parsers. Give a light one --max-epochs.")
