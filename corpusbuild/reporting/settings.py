"""The options of `report`."""

from dataclasses import dataclass
from typing import Annotated

from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike
from corpusbuild.core.settings import Option, Settings, WorkdirOption
from corpusbuild.evaluation.settings import BaselineOption


@dataclass(frozen=True, kw_only=True)
class ReportSettings(Settings):
    """Write one HTML page about the corpus, its topics, trees and models."""

    baseline: BaselineOption = None
    output: Annotated[PathLike | None, Option("Where to write.", "FILE", "report.html in the work directory")] = None
    workdir: WorkdirOption = DEFAULT_WORKDIR
