"""The metrics, by the name that scores are stored under. A new one is a `Metric`, and a line here."""

from typing import TYPE_CHECKING

from corpusbuild.core.registry import Registry

if TYPE_CHECKING:
    from corpusbuild.evaluation.metrics.metric import Metric

S_BLEU, D_BLEU, P_BLEU, LENGTH_RATIO = "BLEU", "d-BLEU", "p-BLEU", "length ratio"

METRICS: "Registry[Metric]" = Registry(
    __name__,
    {
        S_BLEU: "surface:SENTENCE_BLEU",
        "chrF": "surface:CHRF",
        D_BLEU: "surface:DOCUMENT_BLEU",
        P_BLEU: "surface:PARAGRAPH_BLEU",
    },
)


def label_of(metric: str) -> str:
    return "s-BLEU" if metric == S_BLEU else metric


# What --metric takes.
METRIC_NAMES = {name: metric for metric in METRICS for name in (label_of(metric), metric)}
