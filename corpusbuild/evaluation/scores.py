"""A system's scores: by every metric, for each original language, and by length."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from corpusbuild.evaluation.metrics import LENGTH_RATIO, METRICS, P_BLEU
from corpusbuild.evaluation.segments import Start, subsets, without_separators
from corpusbuild.languages.words import token_count
from corpusbuild.workspace.schemas import Translation

MEAN_DECIMALS = 4

_TOKENISED_LINES = 100
_LONGEST_IN_BAND = (32, 64, 128, 192, 256, 384, 512)


@dataclass(frozen=True)
class Score:
    # "BLEU" is s-BLEU.
    metric: str
    # "all", or the language in which the scored documents were first written.
    original_language: str
    passages: int
    value: float
    signature: str


class MeanScore(Score):
    """The mean of the segments' own scores, on the scale of the tool that gave them."""


@dataclass(frozen=True)
class LengthScore:
    """p-BLEU over the paragraphs whose source has from `shortest` to `longest` tokens."""

    original_language: str
    shortest: int
    longest: int | None
    paragraphs: int
    value: float

    @property
    def band(self) -> str:
        return f"{self.shortest}–{self.longest}" if self.longest else f"{self.shortest}+"


def shown_value(score: Score) -> str:
    if isinstance(score, MeanScore):
        return f"{score.value:.{MEAN_DECIMALS}f}"
    return f"{score.value:.{2 if score.metric == LENGTH_RATIO else 1}f}"


def tokenisation_warning(system: str, rows: Sequence[Translation]) -> str | None:
    """Warn of tokenised output, by sacreBLEU's test.

    Its own warning needs 100 such lines, and goes to another logger once for every score.
    """
    count = sum(row.translated_text.rstrip().endswith(" .") for row in rows)
    if count < _TOKENISED_LINES and 2 * count <= len(rows):
        return None
    return (
        f"{count:,} of the {len(rows):,} outputs of {system} end in a tokenised full stop. sacreBLEU tokenises by "
        "itself, so detokenise them, or the scores will not compare with others."
    )


def score_translations(
    rows: Sequence[Translation], target_language: str, paragraphs: Collection[Start] = ()
) -> list[Score]:
    rows, scores = without_separators(rows), []
    for name, metric in METRICS.items():
        segments = metric.segments(rows, paragraphs)
        for language, subset in subsets(segments).items() if segments else ():
            result, passages = metric.score(subset, target_language), sum(row.passages for row in subset)
            values = {name: result.value} | result.by_products
            scores += [Score(label, language, passages, value, result.signature) for label, value in values.items()]
    return scores


def score_by_length(
    rows: Sequence[Translation], target_language: str, paragraphs: Collection[Start]
) -> Iterator[LengthScore]:
    metric = METRICS[P_BLEU]
    for language, subset in subsets(metric.segments(without_separators(rows), paragraphs) or []).items():
        bands = [bisect_left(_LONGEST_IN_BAND, token_count(row.source_text)) for row in subset]
        for band in sorted(set(bands)):
            alike = [row for row, its_band in zip(subset, bands, strict=True) if its_band == band]
            shortest, longest = (0, *_LONGEST_IN_BAND)[band] + 1, (*_LONGEST_IN_BAND, None)[band]
            yield LengthScore(language, shortest, longest, len(alike), metric.score(alike, target_language).value)
