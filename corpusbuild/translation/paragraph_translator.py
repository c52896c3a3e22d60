"""Translates paragraphs, and looks out for sentences that a model leaves out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.store import PARSER_FOLDER
from corpusbuild.discourse.texttiling import within_budget
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.translation.decoding.omissions import NOTES, REDONE, SUSPECTED, seems_incomplete
from corpusbuild.translation.decoding.translator import Translator


class Output(NamedTuple):
    text: str
    omission: str | None = None


def translate_paragraphs(
    translator: Translator,
    sources: Sequence[Prose],
    topics: Sequence[int | None],
    counts: Counter[str],
    bar: ProgressBar | None,
    redo_dropped: bool,
) -> list[Output]:
    (language, target), outputs = translator.direction, translator.translate(sources, topics, counts, bar)
    doubted = [
        index
        for index, (source, output) in enumerate(zip(sources, outputs, strict=True))
        if seems_incomplete(source.text, output, translator.direction, translator.card.length_ratio)
    ]
    omission = REDONE if redo_dropped else SUSPECTED
    counts[NOTES[omission]] += len(doubted)
    if redo_dropped:
        parts = {index: sources[index].cut(sources[index].sentence_starts(language)) for index in doubted}
        own_topics = [topics[index] for index, own in parts.items() for _ in own]
        again = iter(translator.translate([part for own in parts.values() for part in own], own_topics, counts))
        for index, own in parts.items():
            outputs[index] = join_sentences([next(again) for _ in own], target)
    marks = dict.fromkeys(doubted, omission)
    return [Output(text, marks.get(index)) for index, text in enumerate(outputs)]


def new_paragraphs(translator: Translator, folder: Path, blocks: Sequence[Sequence[str]]) -> list[list[Prose]]:
    """For the sentences of each block, its paragraphs: cut and parsed as those that the model has learned from."""
    language, card = translator.direction.source, translator.card
    cut = [within_budget(sentences, language, card.paragraph_tokens) for sentences in blocks]
    if not card.configured_system.uses_trees:
        return cut
    parser = ParserChoice.at(folder / PARSER_FOLDER).load()
    roots = iter(parser.parse([source for own in cut for source in own], language))
    return [[replace(source, root=next(roots)) for source in own] for own in cut]
