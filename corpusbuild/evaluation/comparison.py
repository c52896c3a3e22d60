"""Systems side by side, with a paired bootstrap against a baseline."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Split, choose
from corpusbuild.evaluation.metrics import D_BLEU, METRICS, S_BLEU, label_of
from corpusbuild.evaluation.segments import ALL, Start, in_common_segments, subsets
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

    def format(self, format: str = "text") -> str:
        """As `text`, `markdown`, `latex` or `json`."""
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
    """Without a metric: s-BLEU if every system has it, else d-BLEU."""
    lacking = [name for name, rows in systems.items() if METRICS[metric or S_BLEU].segments(rows, paragraphs) is None]
    if metric and lacking:
        raise UsageError(
            f"{lacking[0]} has no {label_of(metric)}: its output is not cut that finely. Use --metric d-BLEU."
        )
    metric = metric or (D_BLEU if lacking else S_BLEU)
    names = sorted(systems, key=lambda name: name != baseline)
    common = in_common_segments([systems[name] for name in names])
    by_language = [subsets(METRICS[metric].segments(rows, paragraphs) or []) for rows in common]
    scores = []
    for language in sorted(by_language[0], key=lambda code: code == ALL):
        results = METRICS[metric].compare([system[language] for system in by_language], direction.target, samples)
        size = len(by_language[0][language])
        for name, result in zip(names, results, strict=True):
            # A bootstrap would call a difference of zero significant.
            p_value = 1.0 if result.value == results[0].value else result.p_value
            is_tested = name != baseline and size >= FEWEST_SEGMENTS
            scores.append(ComparedScore(name, language, size, result.value, p_value if is_tested else None))
    return Comparison(str(direction), split, label_of(metric), baseline, results[0].signature, scores)
