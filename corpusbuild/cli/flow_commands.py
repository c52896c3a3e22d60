"""Commands about the whole flow."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

import corpusbuild
from corpusbuild.cli.arguments import MaxSteps, Scheduler, Workdir, given
from corpusbuild.cli.output import show_demo, show_result, show_run_ending, show_stage, show_status
from corpusbuild.core.options import DEFAULT_WORKDIR

app = Typer()


@app.command()
def demo(
    context: Context,
    base: Annotated[
        str | None, Option(metavar="MODEL", help="`tiny` needs no download.", show_default="google-t5/t5-small")
    ] = None,
    max_steps: MaxSteps = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Run the whole flow on the bundled sample dumps."""

    def show_only_stages(result: "corpusbuild.StageResult | corpusbuild.Evaluation") -> None:
        if isinstance(result, corpusbuild.StageResult):
            show_stage(result)

    show_demo(corpusbuild.demo(**given(context), on_result=show_only_stages))


@app.command()
def run(
    context: Context,
    recipe: Annotated[str, Argument(metavar="RECIPE", help="A YAML file, or a bundled recipe's name.")],
    data: Annotated[
        str | None,
        Option(metavar="DIR", help="Where the recipe's files are.", show_default="beside it; for a paper's, here"),
    ] = None,
    scheduler: Scheduler = None,
    workdir: Annotated[
        str | None, Option(metavar="DIR", help="The work directory.", show_default="the recipe's, else corpus")
    ] = None,
) -> None:
    """Run a recipe, skipping what is up to date."""
    show_run_ending(corpusbuild.run(**given(context), on_result=show_result))


@app.command()
def status(workdir: Workdir = DEFAULT_WORKDIR) -> None:
    """Show what is done, and what to run next."""
    show_status(corpusbuild.status(workdir=workdir), workdir)
