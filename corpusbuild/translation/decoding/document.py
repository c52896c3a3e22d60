"""Translates a new document in place: a line of output for each line of input."""

import logging
from collections import Counter
from itertools import accumulate
from pathlib import Path

from corpusbuild.documents.blocks import Block, rewritten
from corpusbuild.documents.document import Document, sections_of
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.translation.decoding.omissions import NOTES, REMEDY, SUSPECTED
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.paragraph_translator import new_paragraphs, translate_paragraphs

log = logging.getLogger(__name__)


def translate_document(folder: Path, document: Document, beam_size: int, redo_dropped: bool) -> list[str]:
    translator = Translator.load(folder, beam_size)
    source, target = translator.direction
    counts: Counter[str] = Counter()
    blocks = document.blocks(source, counts)
    sections = [section for block, section in zip(blocks, sections_of(blocks), strict=True) for _ in block.sentences]
    # Headings get their section's topic. They have no say in it, and no part in its cache.
    prose = ["" if block.is_heading else sentence for block in blocks for sentence in block.sentences]
    topics = translator.topics(prose, sections)
    if translator.card.configured_system.uses_paragraphs:
        outputs = _by_paragraph(translator, folder, blocks, topics, counts, redo_dropped)
    else:
        units = [unit if prose[index] else ("heading", index) for index, unit in enumerate(translator.units(sections))]
        sentences = [sentence for block in blocks for sentence in block.sentences]
        with ProgressBar("Translating", len(sentences)) as bar:
            translated = iter(translator.translate(sentences, topics, counts, bar, units))
        outputs = [[next(translated) for _ in block.sentences] for block in blocks]
    lines = rewritten(document.lines, blocks, [join_sentences(own, target) for own in outputs], target, counts)
    for what, count in (+counts).items():
        log.warning(f"{what.capitalize()}: {count:,}.")
    return lines


def _by_paragraph(
    translator: Translator,
    folder: Path,
    blocks: list[Block],
    topics: list[int | None],
    counts: Counter[str],
    redo_dropped: bool,
) -> list[list[str]]:
    """`topics` are by sentence."""
    cut = new_paragraphs(translator, folder, [block.sentences for block in blocks])
    firsts = accumulate((len(block.sentences) for block in blocks), initial=0)
    own_topics = [topics[first] for own, first in zip(cut, firsts, strict=False) for _ in own]
    sources = [source for own in cut for source in own]
    with ProgressBar("Translating", len(sources)) as bar:
        translated = iter(translate_paragraphs(translator, sources, own_topics, counts, bar, redo_dropped))
    outputs = [[next(translated) for _ in own] for own in cut]
    if doubted := counts.pop(NOTES[SUSPECTED], 0):
        places = (
            block.spans[0].line + 1
            for block, own in zip(blocks, outputs, strict=True)
            if any(one.omission for one in own)
        )
        log.warning(f"{NOTES[SUSPECTED].capitalize()}: {doubted:,}, at line {', '.join(map(str, places))}. {REMEDY}")
    return [[output.text for output in own] for own in outputs]
