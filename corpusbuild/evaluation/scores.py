"""BLEU and chrF, by sacreBLEU."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sacrebleu.metrics import BLEU, CHRF

from corpusbuild.evaluation.segments import Start, document_starts, regrouped, starts_of, subsets, without_separators
from corpusbuild.languages.codes import script_of
from corpusbuild.languages.words import token_count
from corpusbuild.workspace.schemas import Translation

METRICS = S_BLEU, CHR_F, D_BLEU, P_BLEU, LENGTH_RATIO = "BLEU", "chrF", "d-BLEU", "p-BLEU", "length ratio"

# By script. sacreBLEU's own choices for Japanese and Korean need MeCab.
_TOKENISERS = dict.fromkeys(("Hans", "Hant"), "zh") | dict.fromkeys(
    ("Jpan", "Kore", "Thai", "Laoo", "Khmr", "Mymr", "Tibt"), "char"
)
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
    return f"{score.value:.{2 if score.metric == LENGTH_RATIO else 1}f}"


def label_of(metric: str) -> str:
    return "s-BLEU" if metric == S_BLEU else metric


def scorer_for(metric: str, target_language: str) -> Any:
    if metric == CHR_F:
        return CHRF()
    # `force` only silences a warning about text that looks tokenised, as some references do.
    return BLEU(tokenize=_TOKENISERS.get(script_of(target_language) or "", "13a"), force=True)


def segments_for(
    metric: str, rows: Sequence[Translation], paragraphs: Collection[Start] | None
) -> list[Translation] | None:
    """None where the rows are too coarse for it."""
    if metric == S_BLEU:
        return list(rows) if all(row.passages == 1 for row in rows) else None
    if metric == P_BLEU:
        return regrouped(rows, paragraphs) if paragraphs and starts_of(rows).issuperset(paragraphs) else None
    return list(rows) if metric == CHR_F else regrouped(rows, document_starts(rows))


def score_translations(
    rows: Sequence[Translation], target_language: str, paragraphs: Collection[Start] | None = None
) -> list[Score]:
    rows, scores = without_separators(rows), []
    for metric in (S_BLEU, CHR_F, D_BLEU, P_BLEU):
        scorer, segments = scorer_for(metric, target_language), segments_for(metric, rows, paragraphs)
        for language, subset in subsets(segments).items() if segments else ():
            result, passages = _score(scorer, subset), sum(row.passages for row in subset)
            values = {metric: result.score} | ({LENGTH_RATIO: result.ratio} if metric == D_BLEU else {})
            scores += [
                Score(name, language, passages, own, str(scorer.get_signature())) for name, own in values.items()
            ]
    # Programs rely on the list opening with each language's BLEU and chrF.
    languages = list(subsets(rows))
    return sorted(
        scores,
        key=lambda own: (own.metric in METRICS[2:], languages.index(own.original_language), METRICS.index(own.metric)),
    )


def score_by_length(
    rows: Sequence[Translation], target_language: str, paragraphs: Collection[Start]
) -> Iterator[LengthScore]:
    scorer = scorer_for(P_BLEU, target_language)
    for language, subset in subsets(segments_for(P_BLEU, without_separators(rows), paragraphs) or []).items():
        bands = [bisect_left(_LONGEST_IN_BAND, token_count(row.source_text)) for row in subset]
        for band in sorted(set(bands)):
            own = [row for row, its_band in zip(subset, bands, strict=True) if its_band == band]
            shortest, longest = (0, *_LONGEST_IN_BAND)[band] + 1, (*_LONGEST_IN_BAND, None)[band]
            yield LengthScore(language, shortest, longest, len(own), _score(scorer, own).score)


def _score(scorer: Any, rows: Sequence[Translation]) -> Any:
    return scorer.corpus_score([row.translated_text for row in rows], [[row.reference_text for row in rows]])
