"""Training curves."""

import csv
from collections.abc import Iterator
from statistics import fmean

from corpusbuild.core.files import read_json, read_lines
from corpusbuild.neural.training.curves import CURVES_NAME
from corpusbuild.reporting.charts import lines
from corpusbuild.reporting.parts import Chart, Results
from corpusbuild.workspace.tables import chunks

_POINTS = 200
_MOST_MODELS = 40


def training_charts(results: Results) -> Iterator[Chart]:
    for name in results.scopes("models")[:_MOST_MODELS]:
        folder, details = results.workdir / f"models/{name}", results.manifests[f"models/{name}"].details
        if (folder / CURVES_NAME).is_file():
            steps = list(csv.DictReader(read_lines(folder / CURVES_NAME)))
        else:
            steps = read_json(folder / "training.json", dict)["history"]
        series = {}
        for kind in ("training", "validation"):
            points = [(int(row["step"]), float(row[f"{kind}_loss"])) for row in steps if row.get(f"{kind}_loss")]
            if runs := list(chunks(points, len(points) // _POINTS + 1)):
                series[kind] = [run[-1][0] for run in runs], [fmean(loss for _, loss in run) for run in runs]
        if "training" in series:
            kept = " and ".join(f"{step:,}" for step in details.get("averaged_steps", [details["best_step"]]))
            note = (
                f"The mean of steps {kept} is kept."
                if "averaged_steps" in details
                else f"The weights of step {kept} are kept."
            )
            yield Chart(name, lines(series, "step", "loss"), note)
