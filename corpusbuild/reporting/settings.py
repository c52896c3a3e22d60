"""The options of `report`."""

from collections.abc import Sequence
from typing import Annotated

from corpusbuild.core.options import PathLike, Positive
from corpusbuild.core.settings import Option, Settings
from corpusbuild.evaluation.settings import BaselineOption

USUAL_REVIEW_SIZE = 100


class ReportSettings(Settings):
    """Write one HTML page about the corpus, its topics, trees and models."""

    baseline: BaselineOption = None
    article: Annotated[
        str | Sequence[str],
        Option("Include this article pair and its translations. Give either of its titles.", "TITLE"),
    ] = ()
    review: Annotated[
        Positive | None,
        Option("How many passages to draw for review.", otherwise=f"as many as last time, else {USUAL_REVIEW_SIZE}"),
    ] = None
    output: Annotated[PathLike | None, Option("The file to write.", "FILE", "report.html in the work directory")] = None
