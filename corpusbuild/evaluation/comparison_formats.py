"""A comparison as a table like Dobreva et al.'s Table 4."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass

from tabulate import tabulate

from corpusbuild.core.escaping import latex_escaped, markdown_escaped
from corpusbuild.evaluation.comparison import FEWEST_DOCUMENTS, Comparison
from corpusbuild.evaluation.segments import ALL

_LEVELS = (0.05, 0.01, 0.001)

ENDINGS = {".md": "markdown", ".markdown": "markdown", ".tex": "latex", ".json": "json"}


@dataclass(frozen=True)
class Cell:
    text: str
    stars: str
    is_best: bool
    p_value: float | None


@dataclass(frozen=True)
class Grid:
    headers: list[str]
    rows: dict[str, list[Cell]]
    caption: str
    metric: str
    signature: str

    @classmethod
    def of(cls, comparison: Comparison) -> "Grid":
        scores, best_of = comparison.scores, min if comparison.lower_is_better else max
        best = {
            score.original_language: best_of(
                one.value for one in scores if one.original_language == score.original_language
            )
            for score in scores
        }
        rows: dict[str, list[Cell]] = {score.system: [] for score in scores}
        for score in scores:
            stars = "*" * sum(score.p_value is not None and score.p_value <= level for level in _LEVELS)
            text, best_text = (
                f"{value:.{comparison.decimals}f}" for value in (score.value, best[score.original_language])
            )
            spread = "" if score.spread is None else f" ± {score.spread:.{comparison.decimals}f}"
            rows[score.system].append(Cell(text + spread, stars, text == best_text, score.p_value))
        headers = {code: code if code == ALL else f"{code} orig." for code in best}
        caption = f"{comparison.metric}, {comparison.langs}, {comparison.split} split"
        caption += f", {comparison.decoding}." if comparison.decoding else "."
        caption += " Lower is better." * comparison.lower_is_better
        caption = " ".join([caption, *_remarks(comparison, headers)])
        return cls(list(headers.values()), rows, caption, comparison.metric, comparison.signature)

    def drawn(self, style: str, name: Callable[[str], str], cell: Callable[[Cell], str]) -> str:
        rows = [[name(system), *map(cell, cells)] for system, cells in self.rows.items()]
        return tabulate(rows, ["System", *map(name, self.headers)], style, disable_numparse=True)


def _remarks(comparison: Comparison, headers: dict[str, str]) -> Iterator[str]:
    """Say what the figures and the stars stand for, and what was not tested."""
    scores = comparison.scores
    seeds = {score.system: len(score.seeds) for score in scores}
    if several := [f"{count} of {system}" for system, count in seeds.items() if count > 1]:
        yield f"A figure with ± is the mean and standard deviation of several seeds: {', '.join(several)}."
    if any(score.p_value is not None for score in scores):
        levels = ", ".join(f"{'*' * number} p ≤ {level}" for number, level in enumerate(_LEVELS, start=1))
        across = "both documents and seeds" if several else "documents"
        yield f"Stars mark a difference from {comparison.baseline}, either way, that holds across {across}: {levels}."
    if len(seeds) > 1 and comparison.single_seeds:
        yield (
            f"With one seed of {', '.join(comparison.single_seeds)}, this table cannot tell a difference from chance "
            "in training. Train more with train-mt --seeds 3."
        )
    few = dict.fromkeys(headers[score.original_language] for score in scores if score.documents < FEWEST_DOCUMENTS)
    if len(seeds) > 1 and few:
        yield f"Not tested for significance, with under {FEWEST_DOCUMENTS} documents: {', '.join(few).rstrip('.')}."


def as_text(comparison: Comparison) -> str:
    grid = Grid.of(comparison)
    table = grid.drawn("simple", str, lambda cell: f"{cell.text:>4}{cell.stars}")
    return f"{table}\n\n{grid.caption}\n{comparison.signature}\n"


def as_markdown(comparison: Comparison) -> str:
    grid = Grid.of(comparison)
    table = grid.drawn(
        "pipe",
        markdown_escaped,
        lambda cell: (f"**{cell.text}**" if cell.is_best else cell.text) + markdown_escaped(cell.stars),
    )
    return f"{table}\n\n{markdown_escaped(grid.caption)} The best of each column is bold. `{comparison.signature}`\n"


def as_latex(comparison: Comparison) -> str:
    def shown(cell: Cell) -> str:
        text = latex_escaped(cell.text)
        return (f"\\textbf{{{text}}}" if cell.is_best else text) + (f"$^{{{cell.stars}}}$" if cell.stars else "")

    grid = Grid.of(comparison)
    caption = f"\\caption{{{latex_escaped(grid.caption)} The best of each column is bold.}}"
    table = grid.drawn("latex_raw", latex_escaped, shown)
    return f"% {comparison.signature}\n\\begin{{table}}\n\\centering\n{table}\n{caption}\n\\end{{table}}\n"


def as_json(comparison: Comparison) -> str:
    content = {key: value for key, value in asdict(comparison).items() if key != "output"}
    return json.dumps(content, ensure_ascii=False, indent=1) + "\n"
