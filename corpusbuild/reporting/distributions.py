"""How scores and lengths are distributed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.options import SPLITS
from corpusbuild.languages.words import token_count
from corpusbuild.reporting.charts import histogram
from corpusbuild.reporting.parts import Chart, Results
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_columns

_TEXTS_MEASURED = 20_000
_BINS = 40


def distribution_charts(results: Results) -> Iterator[Chart]:
    for corpus in results.corpora:
        charts = [*_score_charts(results, corpus), *(_length_charts(corpus) if any(map(corpus.size, SPLITS)) else ())]
        yield from (replace(chart, staleness=results.staleness(corpus.manifest.stage)) for chart in charts)
    in_a_corpus = {code for corpus in results.corpora for code in corpus.direction}
    for code in [code for code in results.scopes("extract") if code not in in_a_corpus]:
        stride = results.manifests[f"extract/{code}"].tally.kept["sentences"] // _TEXTS_MEASURED + 1
        texts = islice(read_columns(results.workdir.shards(f"sentences/{code}"), "text"), 0, None, stride)
        if lengths := [token_count(text) for (text,) in texts]:
            yield _lengths_chart(f"Sentence lengths, {code}", {code: lengths}, "sentences", stride)


def _numbers(shards: list[Path], column: str) -> NDArray[np.float64]:
    values = (value for (value,) in read_columns(shards, column) if value is not None)
    return np.fromiter(values, dtype=np.float64)


def _score_charts(results: Results, corpus: Corpus) -> Iterator[Chart]:
    unfiltered = CleaningSettings(min_score=0, min_equivalence=0)
    settings = corpus.manifest.built_with(CleaningSettings) if corpus.is_cleaned else unfiltered
    is_aligned = results.is_aligned(corpus)
    if len(scores := _numbers(results.link_shards(corpus), "score")):
        counts, edges = np.histogram(scores, _BINS, (min(scores.min(), 0), max(scores.max(), 1)))
        image = histogram(
            edges, {"links": counts}, "score", "links (log scale)", settings.min_score or None, logarithmic=True
        )
        yield Chart(f"Alignment scores, {corpus.direction}", image, "Before cleaning." if is_aligned else "")
    if len(equivalences := _numbers(results.link_shards(corpus), "equivalence")):
        counts, edges = np.histogram(equivalences, _BINS, (0, 1))
        image = histogram(edges, {"links": counts}, "equivalence", "links", settings.min_equivalence or None)
        yield Chart(f"Whether both sides say the same, {corpus.direction}", image, "Before cleaning." * is_aligned)
    if is_aligned and f"shares/{corpus.direction}" in results.manifests[f"alignments/{corpus.direction}"].folders:
        shares = _numbers(results.workdir.shards(f"shares/{corpus.direction}"), "aligned_share")
        counts, edges = np.histogram(shares, _BINS // 2, (0, 1))
        image = histogram(edges, {"pairs": counts}, "aligned share", "article pairs", settings.min_share or None)
        yield Chart(f"How much of each pair aligns, {corpus.direction}", image, "Translations lie to the right.")


def _length_charts(corpus: Corpus) -> Iterator[Chart]:
    stride = sum(map(corpus.size, SPLITS)) // _TEXTS_MEASURED + 1
    rows = (row for split in SPLITS for row in corpus.columns(split, "source_text", "target_text"))
    source, target = np.array([list(map(token_count, row)) for row in islice(rows, 0, None, stride)]).T
    sides = dict(zip(corpus.direction, (source.tolist(), target.tolist()), strict=True))
    yield _lengths_chart(f"Passage lengths, {corpus.direction}", sides, "passages", stride)
    counts, edges = np.histogram((target / source.clip(min=1)).clip(max=3), 30, (0.05, 3.05))
    image = histogram(edges, {"passages": counts}, "target tokens for each of the source", "passages")
    yield Chart(f"Length ratios, {corpus.direction}", image, _note(stride, "higher"))


def _lengths_chart(title: str, sides: dict[str, list[int]], unit: str, stride: int) -> Chart:
    longest = max(np.percentile(lengths, 99) for lengths in sides.values())
    width = int(longest // _BINS) + 1
    edges = np.arange(0, longest + width + 1, width)
    counts = {name: np.histogram(np.minimum(lengths, longest), edges)[0] for name, lengths in sides.items()}
    return Chart(title, histogram(edges, counts, "words and marks", unit), _note(stride, "longer"))


def _note(stride: int, beyond: str) -> str:
    return (f"One in {stride:,} is counted. " if stride > 1 else "") + f"The last bar holds all that are {beyond}."
