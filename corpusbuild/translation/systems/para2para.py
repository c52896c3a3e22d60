"""Hu and Wan's baseline in the paper's own form: a paragraph is joined into one text, and so is its translation."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from corpusbuild.core.options import Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.inputs import TextExample
from corpusbuild.translation.data.articles import paragraph_pairs
from corpusbuild.translation.data.segments import Pair, Segment, covered_by
from corpusbuild.translation.systems.omissions import Check, omission_check
from corpusbuild.translation.systems.paragraphs import ParagraphSystem
from corpusbuild.workspace.corpus import Corpus


class Para2Para(ParagraphSystem):
    plain = "para2para"
    max_tokens = 512

    def pairs(self, corpus: Corpus, split: Split) -> Iterator[Pair]:
        """One output stands for a whole segment, so a segment ends where the translations have a hole."""
        for paragraph in paragraph_pairs(corpus, split, self.level, self.has_trees):
            for is_context, run in groupby(paragraph, key=lambda pair: pair.segment.is_context):
                if self.reads_earlier or not is_context:
                    yield _joined(list(run), corpus.direction.target)

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[TextExample]:
        for pair, _ in self.in_context(corpus, split):
            yield from self._within_limit(pair.segment, pair.target)

    def _within_limit(self, segment: Segment, target: Prose) -> Iterator[TextExample]:
        """Halve a paragraph between passages until it fits. A single one that is too long is left for the count."""
        source = segment.source
        sides = (self.source_ids(segment), self.network.encode_targets([target.text])[0])
        if max(map(len, sides)) <= self.card.max_tokens or len(source.starts) == 1:
            yield TextExample(self.source_text(segment), target.text, self.extras(segment, ()))
            return
        middle = min(range(1, len(source.starts)), key=lambda at: abs(source.starts[at] - len(source.text) / 2))
        for half, reference in zip(*(side.cut([side.starts[middle]]) for side in (source, target)), strict=True):
            yield from self._within_limit(segment._replace(source=half), reference)

    def omission_check(self, source: Prose, output: str) -> Check | None:
        return omission_check(source.text, output, self.direction, self.card.length_ratio)


def _joined(run: list[Pair], language: str) -> Pair:
    """Return one pair for neighbouring passages of a paragraph."""
    first, _, row = run[0]
    source = covered_by([pair.segment for pair in run])
    target = Prose.of([text for pair in run if (text := pair.target.text.strip()) or not first.is_context], language)
    row = replace(row, source_text=source.text, reference_text=target.text, passages=len(run))
    return Pair(first._replace(source=source, paragraph=None, place=0), target, row)
