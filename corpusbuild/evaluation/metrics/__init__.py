"""The metrics, by the name that scores are stored under. A new one is a `Metric`, and a line here."""

from typing import TYPE_CHECKING

from corpusbuild.core.registry import Registry

if TYPE_CHECKING:
    from corpusbuild.evaluation.metrics.metric import Metric

S_BLEU, D_BLEU, P_BLEU, CHRF, LENGTH_RATIO = "BLEU", "d-BLEU", "p-BLEU", "chrF", "length ratio"

NUMBERS, NAMES = "numbers", "names"

METRICS: "Registry[Metric]" = Registry(
    __name__,
    {
        S_BLEU: "surface:SENTENCE_BLEU",
        CHRF: "surface:CHRF",
        D_BLEU: "surface:DOCUMENT_BLEU",
        P_BLEU: "surface:PARAGRAPH_BLEU",
        NUMBERS: "facts:NUMBERS",
        NAMES: "facts:NAMES",
    },
)
# Only `compare` gives these: their values depend on which segments and documents the systems share.
COHESION_METRICS: "Registry[Metric]" = Registry(
    __name__, {"pronouns": "cohesion:PRONOUNS", "consistency": "cohesion:CONSISTENCY"}
)


def metric_called(name: str) -> "Metric":
    return (COHESION_METRICS if name in COHESION_METRICS else METRICS)[name]


def label_of(metric: str) -> str:
    return "s-BLEU" if metric == S_BLEU else metric


# What --metric takes.
METRIC_NAMES = {name: metric for metric in (*METRICS, *COHESION_METRICS) for name in (label_of(metric), metric)}
