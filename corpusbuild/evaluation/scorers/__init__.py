"""What gives each segment a score of its own, at some cost. A new one is a `Scorer`, and a line here."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from corpusbuild.core.registry import Registry

if TYPE_CHECKING:
    from corpusbuild.evaluation.scorers.scorer import Scorer

COMET = "COMET"

# Each is made from what follows the colon in --metric NAME:MODEL, which may be nothing.
SCORERS: "Registry[Callable[[str], Scorer]]" = Registry(
    __name__,
    {
        "BERTScore": "bertscore:BertScore",
        COMET: "comet:Comet",
        "doc-BERTScore": "bertscore:DocumentBertScore",
        f"doc-{COMET}": "comet:DocumentComet",
    },
)
