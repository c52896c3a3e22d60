"""Asks a judge in the terminal."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from corpusbuild.core.escaping import terminal_escaped
from corpusbuild.runtime.progress import stderr

if TYPE_CHECKING:
    from corpusbuild.evaluation.judging import Answer, Question

_ANSWERS: dict[str, Answer] = {"1": "1", "2": "2", "=": "equal", "e": "equal", "b": "back", "q": "stop"}


def ask_in_terminal(question: Question) -> Answer:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    lines = {"Before": question.context, "Source": question.source, "Reference": question.reference}
    for label, text in lines.items():
        if text:
            table.add_row(label, Text(terminal_escaped(text), style="dim" if label == "Before" else ""))
    for number, text in enumerate(question.outputs, start=1):
        table.add_row()
        table.add_row(str(number), Text(terminal_escaped(text) or "(empty)"))
    stderr.print(f"\n{question.number} of {question.total}: {terminal_escaped(question.heading)}\n", style="bold")
    stderr.print(table, soft_wrap=False)
    while True:
        stderr.print("\nWhich is better? 1, 2, = for equal, b to go back, q to stop: ", end="")
        # The end of the input stops too.
        if answer := _ANSWERS.get((sys.stdin.readline() or "q").strip().lower()):
            return answer
