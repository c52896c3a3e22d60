"""Translates a new document in place: a line of output for each line of input."""

import logging
from collections import Counter, defaultdict
from itertools import chain, islice

from corpusbuild.documents.blocks import Block, replaced
from corpusbuild.documents.document import Document, sections_of
from corpusbuild.languages.words import token_count
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.translation.data.context import headings_of
from corpusbuild.translation.data.segments import Segment, Unit
from corpusbuild.translation.decoding.faults import FAULT_NOTES, LACKING_NOTE
from corpusbuild.translation.decoding.translator import Output, Translator
from corpusbuild.translation.decoding.word_alignment import word_aligner
from corpusbuild.translation.systems.omissions import NOTES, SUSPECTED

log = logging.getLogger(__name__)

_REDOING = " Without --keep-dropped, they are translated again, sentence by sentence."
UNPLACED = "Links, emphases, code and footnote marks without a place, kept at their sentence's end"


def translate_document(
    translator: Translator, document: Document, redo_dropped: bool, title: str | None, aligner: str | None
) -> list[str]:
    system = translator.system
    source = translator.system.direction.source
    align = word_aligner(aligner)
    counts = Counter[str]()
    blocks = document.blocks(source, counts)
    cut = _segments(translator, blocks, title)
    segments = list(chain(*cut))
    with ProgressBar("Translating", len(segments)) as bar:
        translated = iter(translator.translate(segments, counts, bar, redo_dropped))
    outputs = [[next(translated) for _ in parts] for parts in cut]
    _report_faults(blocks, outputs, counts)
    results = []
    with ProgressBar("Placing markup", len(blocks)) as bar:
        for block, sources, parts in zip(blocks, cut, outputs, strict=True):
            texts = [(segment.source.text, part.text) for segment, part in zip(sources, parts, strict=True)]
            results.append(block.rewritten(texts, system.direction, align))
            bar.advance()
    if unplaced := sum(result.unplaced for result in results):
        places = (block.spans[0].line + 1 for block, result in zip(blocks, results, strict=True) if result.unplaced)
        log.warning(f"{UNPLACED}: {unplaced:,}, at line {', '.join(map(str, places))}.")
    for what, count in (+counts).items():
        log.warning(f"{what.capitalize()}: {count:,}.")
    return replaced(document.lines, blocks, results)


def _segments(translator: Translator, blocks: list[Block], title: str | None) -> list[list[Segment]]:
    """Return for each block the segments that it is translated in."""
    system, language = translator.system, translator.system.direction.source
    sections = sections_of(blocks)
    sentences = [block.sources(language) for block in blocks]
    paragraphs = _paragraphs(blocks, sentences, system.card.paragraph_tokens if system.is_gated else 0)
    cut = [system.cut([text for at in own for text in sentences[at]], language) for own in paragraphs]
    parsed = iter(system.parsed(list(chain(*cut))))
    # Headings get their section's topic. They have no say in it, and no part in its context.
    topics = translator.topics(["" if block.is_heading else " ".join(block.sentences) for block in blocks], sections)
    units, headings = translator.units(sections), list(headings_of(blocks))
    found = []
    for (first, *others), parts in zip(paragraphs, cut, strict=True):
        unit = None if blocks[first].is_heading else Unit("", units[first])
        whole = [Segment(next(parsed), topics[first], unit, title, headings[first]) for _ in parts]
        segments = (part for segment in whole for part in system.outputs_of(segment))
        found += [list(islice(segments, len(sentences[at]) if others else None)) for at in (first, *others)]
    return found


def _paragraphs(blocks: list[Block], sentences: list[list[str]], budget: int) -> list[list[int]]:
    """Group the blocks on neighbouring lines as far as the budget allows, since a file may have a sentence a line."""
    paragraphs: list[list[int]] = []
    room = 0
    for at, block in enumerate(blocks):
        tokens = sum(map(token_count, sentences[at]))
        follows = at > 0 and block.spans[0].line == blocks[at - 1].spans[-1].line + 1
        if not (follows and 0 < tokens <= room) or block.is_heading or blocks[at - 1].is_heading:
            paragraphs.append([])
            room = budget
        paragraphs[-1].append(at)
        room -= tokens
    return paragraphs


def _report_faults(blocks: list[Block], outputs: list[list[Output]], counts: Counter[str]) -> None:
    """Report each kind of fault, with the lines on which its blocks start. They are taken out of `counts`."""
    places = defaultdict(list)
    for block, parts in zip(blocks, outputs, strict=True):
        for part in parts:
            line = str(block.spans[0].line + 1)
            if part.omission == SUSPECTED:
                places[NOTES[SUSPECTED]].append(line)
            if part.fault:
                places[FAULT_NOTES[part.fault]].append(line)
            if part.lacks:
                places[LACKING_NOTE].append(f"{line} ({', '.join(part.lacks)})")
    for note, lines in places.items():
        remedy = _REDOING if note == NOTES[SUSPECTED] else ""
        log.warning(f"{note.capitalize()}: {counts.pop(note):,}, at line {', '.join(dict.fromkeys(lines))}.{remedy}")
