"""curves.csv: a line for each training step, written as training goes."""

import csv
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from corpusbuild.core.files import read_lines, replacing

CURVES_NAME = "curves.csv"


@dataclass(frozen=True)
class Point:
    step: int
    learning_rate: float | None = None
    target_tokens: int | None = None
    training_loss: float | None = None
    validation_loss: float | None = None


def rewind_curves(path: Path, step: int) -> None:
    """Forget that step and all after it. A killed run wrote more than its checkpoint holds."""
    lines = list(read_lines(path))[1:] if path.exists() else []
    kept = [line for line in lines if line.count(",") == len(fields(Point)) - 1 and int(line.split(",")[0]) < step]
    header = ",".join(field.name for field in fields(Point))
    with replacing(path) as temporary:
        temporary.write_text("".join(f"{line}\n" for line in [header, *kept]), encoding="utf-8")


def add_points(path: Path, points: list[Point]) -> None:
    with path.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(map(astuple, points))
