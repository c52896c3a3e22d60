"""Training curves."""

import csv
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from corpusbuild.core.files import read_json, read_lines
from corpusbuild.neural.training.curves import CURVES_NAME
from corpusbuild.reporting.charts import Curve, panels
from corpusbuild.reporting.parts import Chart, Results
from corpusbuild.workspace.tables import chunks

_POINTS = 200
_MOST_MODELS = 40
# A first value is left out if it lies this many times the range of the others above them.
_FAR_ABOVE = 3


def training_charts(results: Results) -> Iterator[Chart]:
    for name in results.scopes("models")[:_MOST_MODELS]:
        folder, details = results.workdir / f"models/{name}", results.manifests[f"models/{name}"].details
        if (folder / CURVES_NAME).is_file():
            steps = list(csv.DictReader(read_lines(folder / CURVES_NAME)))
        else:
            steps = read_json(folder / "training.json", dict)["history"]
        if not (training := _curve(steps, "training_loss")):
            continue
        series = {"training loss": training}
        kept = " and ".join(f"{step:,}" for step in details.get("averaged_steps", [details["best_step"]]))
        note = (
            f"The mean of steps {kept} is kept."
            if "averaged_steps" in details
            else f"The weights of step {kept} are kept."
        )
        if validation := _curve(steps, "validation_loss"):
            series["validation loss"], remark = without_far_start(validation)
            note += remark
        yield Chart(name, panels(series, "step"), note, results.staleness(f"models/{name}"))


def without_far_start(curve: Curve) -> tuple[Curve, str]:
    """The loss of an untrained model would flatten the rest. It is given in words instead."""
    (step, *steps), (first, *rest) = curve
    if len(rest) < 2 or first - max(rest) <= _FAR_ABOVE * (max(rest) - min(rest)):
        return curve, ""
    return (steps, rest), f" Validation loss at step {step:,} was {first:.2f}, above the chart."


def _curve(steps: list[dict[str, Any]], column: str) -> Curve | None:
    points = [(int(row["step"]), float(row[column])) for row in steps if row.get(column)]
    runs = list(chunks(points, len(points) // _POINTS + 1))
    return ([run[-1][0] for run in runs], [fmean(loss for _, loss in run) for run in runs]) if runs else None
