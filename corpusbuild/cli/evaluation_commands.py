"""Commands that measure and show."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

import corpusbuild
from corpusbuild.cli.arguments import BeamSize, HeldOutSplit, Langs, Model, RedoDropped, Scheduler, Workdir, given
from corpusbuild.cli.judging import ask_in_terminal
from corpusbuild.cli.output import show_report
from corpusbuild.cli.score_output import show_contrastive, show_evaluation, show_judgements
from corpusbuild.cli.terminal import emit
from corpusbuild.core.options import DEFAULT_WORKDIR

app = Typer()

Base = Annotated[str | None, Option(metavar="MODEL", help="Score a pretrained model as it is: a hub name or a folder.")]
Paragraphs = Annotated[bool, Option("--paragraphs", help="Give --base whole paragraphs, not sentences.")]
Name = Annotated[str | None, Option(help="What to call a system from elsewhere.", show_default="its own name")]
Baseline = Annotated[
    str | None, Option(metavar="NAME", help="The system to test the others against.", show_default="the baseline")
]


@app.command()
def evaluate(
    context: Context,
    model: Model = None,
    base: Base = None,
    paragraphs: Paragraphs = False,
    translations: Annotated[
        str | None,
        Option(metavar="FILE", help="Score another system's output: a passage, paragraph or document a line."),
    ] = None,
    separator: Annotated[
        str | None, Option(metavar="TEXT", help="What parts its sentences, besides the usual <sep>, </s> and _eos.")
    ] = None,
    name: Name = None,
    langs: Langs = None,
    split: HeldOutSplit = None,
    beam_size: BeamSize = None,
    redo_dropped: RedoDropped = False,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Score a system with sacreBLEU."""
    show_evaluation(corpusbuild.evaluate(**given(context)))


@app.command()
def compare(
    context: Context,
    systems: Annotated[list[str] | None, Argument(metavar="[SYSTEM]...", help="Without any, all.")] = None,
    baseline: Baseline = None,
    metric: Annotated[
        str | None,
        Option(
            metavar="s-BLEU|d-BLEU|p-BLEU|chrF", help="The score.", show_default="s-BLEU if all have it, else d-BLEU"
        ),
    ] = None,
    langs: Langs = None,
    split: HeldOutSplit = None,
    samples: Annotated[int | None, Option(metavar="N", help="Bootstrap resamples.", show_default="1000")] = None,
    format: Annotated[
        str | None, Option(metavar="text|markdown|latex|json", help="Without it, by the ending of --output.")
    ] = None,
    output: Annotated[str | None, Option(metavar="FILE", help="Write the table here too.")] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Put systems side by side, with significance tests."""
    emit(corpusbuild.compare(**given(context)).format(format if format and not output else "text"))


@app.command()
def contrastive(
    context: Context,
    files: Annotated[
        list[str], Argument(metavar="PATH...", help="Voita's or Bawden's JSON files, or a folder or archive of them.")
    ],
    model: Annotated[str | None, Option(metavar="NAME", help="The model.", show_default="all")] = None,
    base: Base = None,
    paragraphs: Paragraphs = False,
    name: Name = None,
    langs: Annotated[
        str | None, Option(metavar="XX-YY", help="The sets' languages.", show_default="en-ru; en-fr for Bawden's")
    ] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Measure how well models use context, on contrastive test sets."""
    show_contrastive(corpusbuild.contrastive(**given(context)))


@app.command()
def judge(
    context: Context,
    first: Annotated[str, Argument(metavar="SYSTEM", help="Better and worse are said of this one.")],
    second: Annotated[str, Argument(metavar="OTHER", help="The system that it is held against.")],
    sentences: Annotated[
        int | None, Option(metavar="N", help="For each original language. Remembered.", show_default="100")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Draws the sections. Remembered.", show_default="0")] = None,
    name: Annotated[str | None, Option(help="The judge's, if there are several.", show_default="judge")] = None,
    split: HeldOutSplit = None,
    tally: Annotated[bool, Option("--tally", help="Ask nothing; only count the verdicts so far.")] = False,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Judge two systems' outputs by eye, blind."""
    options = {option: value for option, value in given(context).items() if option != "tally"}
    show_judgements(corpusbuild.judge(**options, ask=None if tally else ask_in_terminal))


@app.command()
def report(
    context: Context,
    baseline: Baseline = None,
    output: Annotated[
        str | None, Option(metavar="FILE", help="Where to write.", show_default="report.html in the work directory")
    ] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Write one HTML page about the corpus, its topics, trees and models."""
    show_report(corpusbuild.report(**given(context)))
