"""The options of `report`."""

from typing import Annotated

from corpusbuild.core.options import PathLike
from corpusbuild.core.settings import Option, Settings
from corpusbuild.evaluation.settings import BaselineOption


class ReportSettings(Settings):
    """Write one HTML page about the corpus, its topics, trees and models."""

    baseline: BaselineOption = None
    output: Annotated[PathLike | None, Option("Where to write.", "FILE", "report.html in the work directory")] = None
