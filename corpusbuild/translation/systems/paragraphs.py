"""What all systems share that read paragraphs, in either form."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.discourse.parsers.choice import Parser, ParserChoice
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.settings import DiscourseSettings
from corpusbuild.discourse.store import PARSER_FOLDER, require_discourse
from corpusbuild.discourse.texttiling import within_budget
from corpusbuild.neural.inputs import Extras
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.structure.offsets import TokenLayout
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest

# The version of the paragraphs stage from which a paragraph has all its text.
_FIRST_WHOLE_VERSION = 2


class ParagraphSystem(System):
    reads_paragraphs = True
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

    def training_inputs(self, corpus: Corpus) -> list[Manifest]:
        (paragraphs, *_) = self.inputs(corpus)
        if corpus.is_cleaned and paragraphs.version < _FIRST_WHOLE_VERSION:
            command = corpus.workdir.command(f"discourse --langs {corpus.direction}")
            raise CorpusbuildError(
                f"The paragraphs are of an earlier release, and join text across holes. Run {command}."
            )
        return super().training_inputs(corpus)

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

    def layout(self, paragraph: Prose, segments: Sequence[Segment]) -> TokenLayout:
        """Locate a paragraph's tokens. `segments` are its parts that are encoded apart."""
        prefix = self.network.conventions.prefix
        parts = [(segment.source.text, prefix + self.source_text(segment)) for segment in segments]
        return TokenLayout(self.network.tokenizer, paragraph.text, parts)

    def over_tokens(self, paragraph: Prose, tokens: TokenLayout) -> Extras:
        """Mark the frame, which is all tokens before and after a text: its task, language code, topic and end mark."""
        frame = np.full(tokens.size, self.is_gated or self.card.blocks_see_frame, np.int32)
        for text in tokens.ranges:
            frame[text.start : text.stop] = 0
        return {"frame": frame}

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
