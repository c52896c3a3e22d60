"""Commands about paragraphs and RST trees."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

import corpusbuild
from corpusbuild.cli.arguments import DocumentFormat, Langs, MaxSteps, Scheduler, Seed, Workdir, Workers, given
from corpusbuild.cli.output import show_stage
from corpusbuild.cli.terminal import emit
from corpusbuild.core.options import DEFAULT_WORKDIR

app = Typer()

Parser = Annotated[
    str | None,
    Option(metavar="NAME", help="light, sentences, or a name or folder from train-rst.", show_default="light"),
]
Unconstrained = Annotated[bool, Option("--unconstrained", help="Let a T5 parser write freely, and repair the result.")]
Budget = Annotated[int | None, Option(metavar="N", help="Words and marks in a paragraph.", show_default="256")]
Lang = Annotated[str | None, Option(metavar="XX", help="The text's language.", show_default="en")]


@app.command()
def discourse(
    context: Context,
    langs: Langs = None,
    cuts: Annotated[
        str | None,
        Option(metavar="auto|texttiling|fixed", help="auto takes Wikipedia's paragraphs, if any.", show_default="auto"),
    ] = None,
    max_tokens: Budget = None,
    parser: Parser = None,
    unconstrained: Unconstrained = False,
    trees: Annotated[
        list[str] | None, Option(metavar="PATH", help="Another parser's trees: a file or a folder. Repeatable.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Cut the corpus into paragraphs, and parse them unless --parser is none."""
    for result in corpusbuild.parse_discourse(**given(context)):
        show_stage(result)


@app.command("parse-rst")
def parse_rst(
    context: Context,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A document, or a tree file to convert; - is standard input.")
    ] = None,
    text: Annotated[str | None, Option(help="Parse this instead of a file.")] = None,
    format: DocumentFormat = None,
    lang: Lang = None,
    parser: Parser = None,
    unconstrained: Unconstrained = False,
    max_tokens: Budget = None,
    to: Annotated[str, Option(metavar="brackets|rs3|dependencies", help="The format to write.")] = "brackets",
    output: Annotated[str | None, Option(metavar="FILE", help="Write here instead of standard output.")] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Give each paragraph of a new document its RST tree."""
    trees = corpusbuild.parse_rst(**given(context))
    if output is None:
        emit(corpusbuild.format_rst(trees, to))


@app.command("train-rst")
def train_rst(
    context: Context,
    files: Annotated[list[str], Argument(metavar="PATH...", help=".dis, .rs3, .rs4 or .brackets files, or folders.")],
    validation: Annotated[list[str] | None, Option(metavar="PATH", help="Trees to score on. Repeatable.")] = None,
    kind: Annotated[str | None, Option(metavar="t5|light", help="The kind of parser.", show_default="t5")] = None,
    base: Annotated[
        str | None, Option(metavar="MODEL", help="A hub name or a folder.", show_default="t5-base; xlm-roberta-base")
    ] = None,
    name: Annotated[str | None, Option(help="The new parser's name.", show_default="t5; own-light")] = None,
    lang: Lang = None,
    max_tokens: Budget = None,
    max_steps: MaxSteps = None,
    max_epochs: Annotated[int | None, Option(metavar="N", help="Passes over the treebank at most.")] = None,
    learning_rate: Annotated[float | None, Option(help="The peak rate.")] = None,
    batch_tokens: Annotated[int | None, Option(metavar="N", help="A T5 parser's batch size.")] = None,
    seed: Seed = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Train an RST parser on a treebank."""
    show_stage(corpusbuild.train_rst(**given(context)))
