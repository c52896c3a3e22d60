"""A system's scores for the gender of each document's subject."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from corpusbuild.evaluation.metrics import METRICS
from corpusbuild.evaluation.segments import Start, is_worth_a_score, without_separators
from corpusbuild.workspace.genders import UNKNOWN
from corpusbuild.workspace.schemas import Translation

Row = TypeVar("Row", bound=Translation)


@dataclass(frozen=True)
class GenderScore:
    metric: str
    gender: str
    documents: int
    passages: int
    value: float


def gender_subsets(rows: Sequence[Row], genders: Mapping[str, str]) -> dict[str, list[Row]]:
    """Return the groups that are large enough for a score. `genders` are those that are known, by document."""
    subsets: dict[str, list[Row]] = {}
    for row in rows:
        subsets.setdefault(genders.get(row.document_id, UNKNOWN), []).append(row)
    scored = (item for item in subsets.items() if is_worth_a_score(item[1]))
    return dict(sorted(scored, key=lambda item: (item[0] == UNKNOWN, item[0])))


def score_by_gender(
    rows: Sequence[Translation], target_language: str, paragraphs: Collection[Start], genders: Mapping[str, str]
) -> Iterator[GenderScore]:
    rows = without_separators(rows)
    for name, metric in METRICS.items():
        for gender, subset in gender_subsets(metric.segments(rows, paragraphs) or [], genders).items():
            documents, passages = len({row.document_id for row in subset}), sum(row.passages for row in subset)
            yield GenderScore(name, gender, documents, passages, metric.score(subset, target_language).value)
