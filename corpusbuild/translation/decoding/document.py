"""Translates a new document in place: a line of output for each line of input."""

import logging
from collections import Counter, defaultdict

from corpusbuild.documents.blocks import Block, replaced
from corpusbuild.documents.document import Document, sections_of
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
    sections = sections_of(blocks)
    cut = [system.cut(sentences, source) if (sentences := block.sources(source)) else [] for block in blocks]
    # Headings get their section's topic. They have no say in it, and no part in its context.
    topics = translator.topics(["" if block.is_heading else " ".join(block.sentences) for block in blocks], sections)
    parsed = iter(system.parsed([prose for parts in cut for prose in parts]))
    segments = [
        Segment(next(parsed), topic, None if block.is_heading else Unit("", unit), title, heading)
        for block, parts, topic, unit, heading in zip(
            blocks, cut, topics, translator.units(sections), headings_of(blocks), strict=True
        )
        for _ in parts
    ]
    with ProgressBar("Translating", len(segments)) as bar:
        translated = iter(translator.translate(segments, counts, bar, redo_dropped))
    outputs = [[next(translated) for _ in parts] for parts in cut]
    _report_faults(blocks, outputs, counts)
    results = []
    with ProgressBar("Placing markup", len(blocks)) as bar:
        for block, sources, parts in zip(blocks, cut, outputs, strict=True):
            texts = [(prose.text, part.text) for prose, part in zip(sources, parts, strict=True)]
            results.append(block.rewritten(texts, system.direction, align))
            bar.advance()
    if unplaced := sum(result.unplaced for result in results):
        places = (block.spans[0].line + 1 for block, result in zip(blocks, results, strict=True) if result.unplaced)
        log.warning(f"{UNPLACED}: {unplaced:,}, at line {', '.join(map(str, places))}.")
    for what, count in (+counts).items():
        log.warning(f"{what.capitalize()}: {count:,}.")
    return replaced(document.lines, blocks, results)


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
