"""BLEU and chrF, by sacreBLEU."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from sacrebleu import metrics

from corpusbuild.evaluation.metrics import LENGTH_RATIO
from corpusbuild.evaluation.metrics.metric import Measurement, Rows, Statistics
from corpusbuild.evaluation.segments import Start, document_starts, regrouped, starts_of, unit_of
from corpusbuild.languages.codes import script_of
from corpusbuild.workspace.schemas import Translation

# By script. sacreBLEU's own choices for Japanese and Korean need MeCab.
_TOKENISERS = dict.fromkeys(("Hans", "Hant"), "zh") | dict.fromkeys(
    ("Jpan", "Kore", "Thai", "Laoo", "Khmr", "Mymr", "Tibt"), "char"
)


@dataclass(frozen=True)
class SurfaceMetric:
    scorer: Callable[[str], Any]
    segments: Callable[[Rows, Collection[Start]], list[Translation] | None]
    withheld_because: str = ""
    gives_length_ratio: bool = False
    # For a metric whose name does not tell what it is taken over.
    signs_unit: bool = False

    def score(self, segments: Rows, language: str) -> Measurement:
        scorer = self.scorer(language)
        result = scorer.corpus_score(_outputs(segments), [[row.reference_text for row in segments]])
        ratio = {LENGTH_RATIO: result.ratio} if self.gives_length_ratio else {}
        return Measurement(result.score, self._signed(scorer.get_signature(), segments), ratio)

    def statistics(self, segments: Rows, language: str) -> Statistics:
        """Return the counts that sacreBLEU's own significance tests use."""
        scorer = self.scorer(language)
        counts = scorer._extract_corpus_statistics(_outputs(segments), [[row.reference_text for row in segments]])
        return Statistics(
            np.array(counts, np.float64),
            lambda sums: scorer._compute_score_from_stats(sums.tolist()).score,
            self._signed(scorer.get_signature(), segments),
        )

    def _signed(self, signature: object, segments: Rows) -> str:
        unit = unit_of(segments)
        return f"{signature}|unit:{unit}" if self.signs_unit and unit != "passage" else str(signature)


def _outputs(rows: Rows) -> list[str]:
    return [row.translated_text for row in rows]


def _bleu(language: str) -> Any:
    # `force` only silences the warning that `tokenisation_warning` gives once.
    return metrics.BLEU(tokenize=_TOKENISERS.get(script_of(language) or "", "13a"), force=True)


CHRF = SurfaceMetric(lambda _: metrics.CHRF(), lambda rows, _: list(rows), signs_unit=True)
DOCUMENT_BLEU = SurfaceMetric(_bleu, lambda rows, _: regrouped(rows, document_starts(rows)), gives_length_ratio=True)
SENTENCE_BLEU = SurfaceMetric(
    _bleu,
    lambda rows, _: list(rows) if all(row.passages == 1 for row in rows) else None,
    "the system translates whole paragraphs, so its sentences do not correspond to the reference's",
)
PARAGRAPH_BLEU = SurfaceMetric(
    _bleu,
    lambda rows, starts: regrouped(rows, starts) if starts and starts_of(rows).issuperset(starts) else None,
    "the output is not cut where the source's paragraphs end",
)
