"""Systems side by side, with a paired bootstrap against a baseline."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Split, choose
from corpusbuild.evaluation.metrics import D_BLEU, NAMES, NUMBERS, S_BLEU, label_of, metric_called
from corpusbuild.evaluation.metrics.metric import Measurement
from corpusbuild.evaluation.segments import ALL, Row, Start, in_common_segments, subsets
from corpusbuild.evaluation.settings import SAMPLES, TABLE_FORMATS
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import Translation

# Resampling a handful of segments makes any difference look certain.
FEWEST_SEGMENTS = 10


@dataclass(frozen=True)
class ComparedScore:
    system: str
    original_language: str
    segments: int
    value: float
    # Against the baseline. None for the baseline itself, and where there are too few segments.
    p_value: float | None


@dataclass(frozen=True)
class Comparison:
    langs: str
    split: Split
    metric: str
    baseline: str
    signature: str
    scores: list[ComparedScore]
    # The file that it was written to.
    output: Path | None = None
    # That its values are shown with.
    decimals: int = 1
    lower_is_better: bool = False
    # How its models searched, in words.
    decoding: str = ""

    def format(self, format: str = "text") -> str:
        """Write the table as `text`, `markdown`, `latex` or `json`."""
        return choose(TABLE_FORMATS, format.lower(), "format")(self)


def compare_systems(
    systems: dict[str, list[Translation]],
    baseline: str,
    direction: Direction,
    split: Split,
    paragraphs: Collection[Start],
    metric: str | None = None,
    samples: int = SAMPLES,
) -> Comparison:
    """The default metric is s-BLEU if every system has it, and else d-BLEU."""
    lacking = [
        name for name, rows in systems.items() if metric_called(metric or S_BLEU).segments(rows, paragraphs) is None
    ]
    if metric in (NUMBERS, NAMES) and lacking:
        raise UsageError(f"There is no score for {metric}: {metric_called(metric).withheld_because}.")
    if metric and lacking:
        raise UsageError(
            f"{lacking[0]} has no {label_of(metric)}: its output is not cut that finely. Use --metric d-BLEU."
        )
    metric = metric or (D_BLEU if lacking else S_BLEU)
    common = zip(systems, in_common_segments(list(systems.values())), strict=True)
    segments = {name: metric_called(metric).segments(rows, paragraphs) or [] for name, rows in common}
    test = partial(metric_called(metric).compare, language=direction.target, samples=samples)
    scores, signature = compared_scores(segments, baseline, test)
    return Comparison(str(direction), split, label_of(metric), baseline, signature, scores)


def compared_scores(
    systems: dict[str, list[Row]], baseline: str, test: Callable[[Sequence[Sequence[Row]]], list[Measurement]]
) -> tuple[list[ComparedScore], str]:
    """Return the scores for each original language, and their signature. `test` gets the baseline's segments first."""
    names = sorted(systems, key=lambda name: name != baseline)
    by_language, scores = [subsets(systems[name]) for name in names], []
    for language in sorted(by_language[0], key=lambda code: code == ALL):
        results = test([system[language] for system in by_language])
        size = len(by_language[0][language])
        for name, result in zip(names, results, strict=True):
            # A bootstrap would call a difference of zero significant.
            p_value = 1.0 if result.value == results[0].value else result.p_value
            is_tested = name != baseline and size >= FEWEST_SEGMENTS
            scores.append(ComparedScore(name, language, size, result.value, p_value if is_tested else None))
    return scores, results[0].signature
