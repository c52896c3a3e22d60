"""Scores, as tables on stdout."""

from __future__ import annotations

from dataclasses import astuple
from typing import TYPE_CHECKING, Any

from corpusbuild.cli.terminal import say

if TYPE_CHECKING:
    from corpusbuild import ContrastiveResult, Evaluation, Judgements


def show_evaluation(evaluation: Evaluation) -> None:
    from corpusbuild.evaluation.scores import label_of, shown_value

    say(f"{evaluation.model}, {evaluation.langs}, {evaluation.split} split")
    signatures = {label_of(score.metric): score.signature for score in evaluation.scores}
    rows: dict[str, list[str]] = {}
    for score in evaluation.scores:
        row = rows.setdefault(score.original_language, [score.original_language, f"{score.passages:,}"])
        row.append(shown_value(score))
    _show_table(["original", "passages", *signatures], list(rows.values()))
    if evaluation.by_length:
        bands = list(dict.fromkeys(score.band for score in evaluation.by_length))
        cells = {
            (own.original_language, own.band): f"{own.value:.1f} ({own.paragraphs:,})" for own in evaluation.by_length
        }
        say("\n  p-BLEU by source tokens, with the number of paragraphs")
        _show_table(["original", *bands], [[code, *(cells.get((code, band), "") for band in bands)] for code in rows])
    say()
    for metric, reason in evaluation.withheld.items():
        say(f"  {label_of(metric)} is withheld: {reason}.")
    for signature in dict.fromkeys(signatures.values()):
        say(f"  {'chrF' if signature == signatures['chrF'] else 'BLEU'} {signature}")


def show_contrastive(results: list[ContrastiveResult]) -> None:
    rows = [
        [
            own.model,
            own.test_set,
            f"{own.contrasts:,}",
            f"{own.accuracy:.1f}",
            f"{own.ties:,}",
            "; ".join(f"{kind} {accuracy:.1f}" for kind, accuracy in own.by_kind.items()),
        ]
        for own in results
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
