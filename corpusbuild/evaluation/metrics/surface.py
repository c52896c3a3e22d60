"""BLEU and chrF, by sacreBLEU."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu import metrics
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_char import TokenizerChar
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp
from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

from corpusbuild.evaluation.metrics import LENGTH_RATIO
from corpusbuild.evaluation.metrics.metric import Measurement, Rows, Statistics
from corpusbuild.evaluation.segments import Start, document_starts, regrouped, starts_of, unit_of
from corpusbuild.languages.codes import script_of
from corpusbuild.workspace.schemas import Translation

# By script. sacreBLEU's own choices for Japanese and Korean need MeCab.
_TOKENISERS = dict.fromkeys(("Hans", "Hant"), "zh") | dict.fromkeys(
    ("Jpan", "Kore", "Thai", "Laoo", "Khmr", "Mymr", "Tibt"), "char"
)
# sacreBLEU holds the n-grams of all references that it is given, at about 400 bytes a character.
_CHARACTERS_AT_ONCE = 10_000


@dataclass(frozen=True)
class SurfaceMetric:
    scorer: Callable[[str], Any]
    segments: Callable[[Rows, Collection[Start]], list[Translation] | None]
    withheld_because: str = ""
    gives_length_ratio: bool = False
    # For a metric whose name does not tell what it is taken over.
    signs_unit: bool = False

    def score(self, segments: Rows, language: str) -> Measurement:
        statistics = self.statistics(segments, language)
        written, wanted = statistics.counts.sum(0)[:2].tolist()
        ratio = {LENGTH_RATIO: written / wanted if wanted else 0.0} if self.gives_length_ratio else {}
        return Measurement(statistics.value, statistics.signature, ratio)

    def statistics(self, segments: Rows, language: str) -> Statistics:
        """Return the counts that sacreBLEU's own significance tests use."""
        scorer = self.scorer(language)
        return Statistics(
            np.concatenate([_counts(scorer, rows) for rows in _in_batches(segments)]),
            lambda sums: scorer._compute_score_from_stats(sums.tolist()).score,
            self._signed(scorer.get_signature(), segments),
        )

    def _signed(self, signature: object, segments: Rows) -> str:
        unit = unit_of(segments)
        return f"{signature}|unit:{unit}" if self.signs_unit and unit != "passage" else str(signature)


def _in_batches(rows: Rows) -> Iterator[Rows]:
    ends = np.cumsum([len(row.reference_text) for row in rows]) // _CHARACTERS_AT_ONCE
    bounds = [0, *(np.flatnonzero(np.diff(ends)) + 1).tolist(), len(rows)]
    return (rows[start:end] for start, end in pairwise(bounds))


def _counts(scorer: Any, rows: Rows) -> NDArray[np.float64]:
    outputs, references = [row.translated_text for row in rows], [row.reference_text for row in rows]
    counts = np.array(scorer._extract_corpus_statistics(outputs, [references]), np.float64)
    # Their caches would keep the text of 65,536 documents.
    for tokeniser in (Tokenizer13a, TokenizerRegexp, TokenizerZh, TokenizerChar):
        tokeniser.__call__.cache_clear()
    return counts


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
