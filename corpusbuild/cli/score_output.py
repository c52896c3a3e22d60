"""Scores, as tables on stdout."""

from __future__ import annotations

import re
from dataclasses import astuple
from typing import TYPE_CHECKING, Any

from corpusbuild.cli.terminal import say

if TYPE_CHECKING:
    from corpusbuild import ContrastiveResult, Evaluation, GenderScore, Judgements


def show_evaluation(evaluation: Evaluation) -> None:
    from corpusbuild.evaluation.metrics import label_of
    from corpusbuild.evaluation.scores import shown_value

    say(
        f"{evaluation.model}, {evaluation.langs}, {evaluation.split} split"
        + f", {evaluation.decoding}" * bool(evaluation.decoding)
    )
    signatures = {label_of(score.metric): score.signature for score in evaluation.scores}
    rows: dict[str, dict[str, str]] = {}
    for score in evaluation.scores:
        row = rows.setdefault(score.original_language, {"original": score.original_language})
        row.setdefault("passages", f"{score.passages:,}")
        row[label_of(score.metric)] = shown_value(score)
    _show_named_cells(list(rows.values()))
    if evaluation.by_gender:
        _show_by_gender(evaluation.by_gender)
    if evaluation.by_length:
        bands = list(dict.fromkeys(score.band for score in evaluation.by_length))
        cells = {
            (score.original_language, score.band): f"{score.value:.1f} ({score.paragraphs:,})"
            for score in evaluation.by_length
        }
        say("\n  p-BLEU by source tokens, with the number of paragraphs")
        _show_table(["original", *bands], [[code, *(cells.get((code, band), "") for band in bands)] for code in rows])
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
    _show_named_cells(list(rows.values()))


def _show_named_cells(rows: list[dict[str, str]]) -> None:
    """A row may lack a score, as one without any names does."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    _show_table(header, [[row.get(name, "") for name in header] for row in rows])


def show_contrastive(results: list[ContrastiveResult]) -> None:
    rows = [
        [
            result.model,
            result.test_set,
            f"{result.contrasts:,}",
            f"{result.accuracy:.1f}",
            f"{result.ties:,}",
            "; ".join(f"{kind} {accuracy:.1f}" for kind, accuracy in result.by_kind.items()),
        ]
        for result in results
    ]
    _show_table(["model", "set", "contrasts", "accuracy %", "ties", "by kind"], rows, left=(0, 1, 5))


def show_judgements(judgements: Judgements) -> None:
    say(f"\n{judgements.first} against {judgements.second}")
    headers = ["original", "better", "worse", "equal", "identical", "unjudged"]
    _show_table(headers, [list(astuple(tally)) for tally in judgements.tallies])
    say(f"\n  The verdicts are in {judgements.file}.")


def _show_table(headers: list[str], rows: list[list[Any]], left: tuple[int, ...] = (0,)) -> None:
    from tabulate import tabulate

    alignments = ["left" if column in left else "right" for column in range(len(headers))]
    for line in tabulate(rows, headers, "plain", disable_numparse=True, colalign=alignments).splitlines():
        say(f"  {line}")
