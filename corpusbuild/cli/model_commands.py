"""Commands that train and use models."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

import corpusbuild
from corpusbuild.cli.arguments import (
    BeamSize,
    DocumentFormat,
    HeldOutSplit,
    Langs,
    Level,
    MaxSteps,
    Model,
    RedoDropped,
    Scheduler,
    Seed,
    Workdir,
    given,
)
from corpusbuild.cli.output import show_stage, show_topics
from corpusbuild.cli.terminal import emit
from corpusbuild.core.options import DEFAULT_WORKDIR

app = Typer()


@app.command("infer-topics")
def infer_topics(
    context: Context,
    file: Annotated[str | None, Argument(metavar="[FILE]", help="In the source language; - is standard input.")] = None,
    text: Annotated[str | None, Option(help="Use this instead of a file.")] = None,
    format: DocumentFormat = None,
    langs: Langs = None,
    level: Level = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Give each section of a new document its topic."""
    show_topics(corpusbuild.infer_topics(**given(context)))


@app.command("train-mt")
def train_mt(
    context: Context,
    langs: Langs = None,
    system: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="baseline, side-constraints, cache, para2para, rst-seq, rst-att or rst-graph.",
            show_default="side-constraints",
        ),
    ] = None,
    level: Level = None,
    topic_token: Annotated[bool, Option("--topic-token", help="Give a paragraph system side constraints.")] = False,
    granularity: Annotated[
        str | None,
        Option(metavar="tree|six-levels|three-levels|equal-division", help="rst-att's blocks.", show_default="tree"),
    ] = None,
    base: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="A hub name, a folder, or tiny, small or transformer-base to train from scratch.",
            show_default="the pair's Helsinki-NLP/opus-mt model",
        ),
    ] = None,
    preset: Annotated[
        str | None,
        Option(metavar="NAME", help="Settings for a pretrained base, such as mbart25.", show_default="its family's"),
    ] = None,
    name: Annotated[str | None, Option(help="The new model's name.", show_default="the system's")] = None,
    max_steps: MaxSteps = None,
    max_epochs: Annotated[int | None, Option(metavar="N", help="Passes over the corpus at most.")] = None,
    learning_rate: Annotated[float | None, Option(help="Replaces the preset's peak rate.")] = None,
    batch_tokens: Annotated[int | None, Option(metavar="N", help="Replaces the preset's batch size.")] = None,
    max_tokens: Annotated[
        int | None, Option(metavar="N", help="Longest passage trained on.", show_default="256; 512 for paragraphs")
    ] = None,
    accumulate: Annotated[
        int | None, Option(metavar="N", help="Batches in a step, over all devices.", show_default="1")
    ] = None,
    warmup_steps: Annotated[int | None, Option(metavar="N", help="Steps until the peak rate.")] = None,
    label_smoothing: Annotated[float | None, Option(help="From 0 to 1.", show_default="0.1")] = None,
    validate_every: Annotated[int | None, Option(metavar="N", help="Steps between validations.")] = None,
    patience: Annotated[
        int | None, Option(metavar="N", help="Stop after this many validations without a gain.", show_default="5")
    ] = None,
    precision: Annotated[
        str | None, Option(metavar="auto|fp32|bf16|fp16", help="The type to compute in.", show_default="auto")
    ] = None,
    seed: Seed = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Train a translation model."""
    show_stage(corpusbuild.train_mt(**given(context)))


@app.command()
def translate(
    context: Context,
    file: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="Text to translate; - is standard input. Without it, the test split."),
    ] = None,
    text: Annotated[str | None, Option(help="Translate this instead of a file.")] = None,
    format: DocumentFormat = None,
    model: Model = None,
    langs: Langs = None,
    split: HeldOutSplit = None,
    beam_size: BeamSize = None,
    redo_dropped: RedoDropped = False,
    output: Annotated[str | None, Option(metavar="FILE", help="Write here instead of standard output.")] = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Translate a file, or the test split."""
    translations = corpusbuild.translate(**given(context))
    if output is None:
        emit("".join(f"{line}\n" for line in translations))
