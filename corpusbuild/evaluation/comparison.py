"""Systems side by side, with sacreBLEU's paired bootstrap against a baseline."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from sacrebleu.significance import PairedTest

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Split
from corpusbuild.evaluation.scores import CHR_F, D_BLEU, P_BLEU, S_BLEU, label_of, scorer_for, segments_for
from corpusbuild.evaluation.segments import ALL, Start, in_common_segments, subsets
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import Translation

METRIC_NAMES = {label_of(metric).lower(): metric for metric in (S_BLEU, D_BLEU, P_BLEU, CHR_F)} | {"bleu": S_BLEU}
SAMPLES = 1000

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
        from corpusbuild.evaluation.comparison_formats import formatted

        return formatted(self, format)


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
    lacking = [name for name, rows in systems.items() if segments_for(metric or S_BLEU, rows, paragraphs) is None]
    if metric and lacking:
        raise UsageError(
            f"{lacking[0]} has no {label_of(metric)}: its output is not cut that finely. Use --metric d-BLEU."
        )
    metric = metric or (D_BLEU if lacking else S_BLEU)
    names = sorted(systems, key=lambda name: name != baseline)
    common = in_common_segments([systems[name] for name in names])
    by_language = [subsets(segments_for(metric, rows, paragraphs) or []) for rows in common]
    scorer, scores = scorer_for(metric, direction.target), []
    for language in sorted(by_language[0], key=lambda code: code == ALL):
        references = [row.reference_text for row in by_language[0][language]]
        outputs = [[row.translated_text for row in own[language]] for own in by_language]
        signatures, results = PairedTest(
            list(zip(names, outputs, strict=True)), {metric: scorer}, [references], "bs", samples
        )()
        ((key, signature),) = signatures.items()
        for name, result in zip(names, results[key], strict=True):
            # sacreBLEU would call a difference of zero significant.
            p_value = 1.0 if result.score == results[key][0].score else result.p_value
            is_tested = name != baseline and len(references) >= FEWEST_SEGMENTS
            scores.append(ComparedScore(name, language, len(references), result.score, p_value if is_tested else None))
    return Comparison(str(direction), split, label_of(metric), baseline, str(signature), scores)
