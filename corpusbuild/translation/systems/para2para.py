"""Hu and Wan's baseline: a paragraph at a time."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from pathlib import Path

from corpusbuild.core.options import Split
from corpusbuild.discourse.parsers.choice import Parser, ParserChoice
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.settings import DiscourseSettings
from corpusbuild.discourse.store import PARSER_FOLDER, require_discourse
from corpusbuild.discourse.texttiling import within_budget
from corpusbuild.neural.inputs import TextExample
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.articles import paragraph_pairs
from corpusbuild.translation.data.segments import Pair, Segment
from corpusbuild.translation.systems.omissions import Check, omission_check
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest


class Para2Para(System):
    segment_name = "paragraph"
    plain = "para2para"
    max_tokens = 512
    options: tuple[str, ...] = ("topic_token",)

    @property
    def has_trees(self) -> bool:
        return False

    @property
    def model_name(self) -> str:
        variant = f"-{self.granularity}" * (self.granularity != "tree") + "-topics" * self.topic_token
        return self.name + variant + super().model_name.removeprefix(self.name)

    def inputs(self, corpus: Corpus) -> list[Manifest]:
        return require_discourse(corpus, self.has_trees)

    def pairs(self, corpus: Corpus, split: Split) -> Iterator[Pair]:
        """One output stands for a whole segment, so a segment ends where the translations have a hole."""
        for paragraph in paragraph_pairs(corpus, split, self.level, self.has_trees):
            for is_context, run in groupby(paragraph, key=lambda pair: pair.segment.is_context):
                if self.reads_earlier or not is_context:
                    yield _joined(list(run), corpus.direction.target)

    def save_assets(self, corpus: Corpus, card: ModelCard, folder: Path, base: Path | None) -> None:
        super().save_assets(corpus, card, folder, base)
        (paragraphs, *trees) = self.inputs(corpus)
        lengths = Counter[str]()
        for source, target in corpus.columns("train", "source_text", "target_text"):
            lengths.update(source=len(source), target=len(target))
        card.paragraph_tokens = paragraphs.built_with(DiscourseSettings).max_tokens
        card.length_ratio = round(lengths["target"] / lengths["source"], 4)
        for manifest in trees:
            shutil.copytree(corpus.workdir / manifest.stage / PARSER_FOLDER, folder / PARSER_FOLDER)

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

    def cut(self, sentences: Sequence[str], language: str, is_bounded: bool = True) -> list[Prose]:
        if is_bounded:
            return within_budget(sentences, language, self.card.paragraph_tokens)
        return [Prose.of(sentences, language)]

    def parsed(self, sources: Sequence[Prose]) -> list[Prose]:
        if not self.has_trees:
            return list(sources)
        distinct = list(dict.fromkeys(sources))
        roots = dict(zip(distinct, self._parser.parse(distinct, self.direction.source), strict=True))
        return [replace(source, root=roots[source]) for source in sources]

    @cached_property
    def _parser(self) -> Parser:
        return ParserChoice.at(self.folder / PARSER_FOLDER).load()

    def omission_check(self, source: Prose, output: str) -> Check | None:
        return omission_check(source.text, output, self.direction, self.card.length_ratio)


def _joined(run: list[Pair], language: str) -> Pair:
    """Return one pair for neighbouring passages of a paragraph."""
    (first, _, row), last = run[0], run[-1].segment
    assert first.paragraph
    places = [*first.paragraph.starts, len(first.paragraph.text)]
    source = first.paragraph.part(places[first.place], places[last.place + 1])
    target = Prose.of([text for pair in run if (text := pair.target.text.strip()) or not first.is_context], language)
    row = replace(row, source_text=source.text, reference_text=target.text, passages=len(run))
    return Pair(first._replace(source=source, paragraph=None, place=0), target, row)
