"""Scores, as tables on stdout."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from corpusbuild.cli.terminal import say
from corpusbuild.core.display import View

if TYPE_CHECKING:
    from corpusbuild import ContrastiveResult, Evaluation, GenderScore, Judgements


def show_evaluation(evaluation: Evaluation) -> None:
    from corpusbuild.evaluation.metrics import label_of

    view = evaluation.view()
    say(view.title)
    signatures = {label_of(score.metric): score.signature for score in evaluation.scores}
    _show_table(view.headers, view.rows)
    if evaluation.by_gender:
        _show_by_gender(evaluation.by_gender)
    if evaluation.by_length:
        bands = list(dict.fromkeys(score.band for score in evaluation.by_length))
        cells: dict[tuple[object, str], str] = {
            (score.original_language, score.band): f"{score.value:.1f} ({score.paragraphs:,})"
            for score in evaluation.by_length
        }
        say("\n  p-BLEU by source tokens, with the number of paragraphs")
        _show_table(
            ["original", *bands], [[code, *(cells.get((code, band), "") for band in bands)] for code, *_ in view.rows]
        )
    say()
    for metric, reason in evaluation.withheld.items():
        say(f"  The score {label_of(metric)} is withheld: {reason}.")
    families = {signature: re.sub("^[spd]-", "", label) for label, signature in reversed(signatures.items())}
    for signature in dict.fromkeys(signatures.values()):
        say(f"  {families[signature]} {signature}")


def _show_by_gender(scores: list[GenderScore]) -> None:
    from corpusbuild.evaluation.metrics import label_of

    rows: dict[str, dict[str, str]] = {}
    for score in scores:
        sizes = {"gender": score.gender, "documents": f"{score.documents:,}", "passages": f"{score.passages:,}"}
        rows.setdefault(score.gender, sizes)[label_of(score.metric)] = f"{score.value:.1f}"
    say()
    view = View.of_records("", list(rows.values()))
    _show_table(view.headers, view.rows)


def show_contrastive(results: list[ContrastiveResult]) -> None:
    views = [result.view() for result in results]
    _show_table(views[0].headers, [view.rows[0] for view in views], left=(0, 1, 5))


def show_judgements(judgements: Judgements) -> None:
    view = judgements.view()
    say(f"\n{view.title}")
    _show_table(view.headers, view.rows)
    say(f"\n  {view.note}")


def _show_table(headers: Sequence[str], rows: Sequence[Sequence[Any]], left: tuple[int, ...] = (0,)) -> None:
    from tabulate import tabulate

    alignments = ["left" if column in left else "right" for column in range(len(headers))]
    for line in tabulate(rows, headers, "plain", disable_numparse=True, colalign=alignments).splitlines():
        say(f"  {line}")
