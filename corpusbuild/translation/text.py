"""Translates new text, a line of output for each line of input."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.languages.sentences import join_sentences, splitter_for
from corpusbuild.pipeline.progress import ProgressBar
from corpusbuild.translation.translator import Translator

log = logging.getLogger(__name__)

_HEADING = re.compile(r"(#{1,6} +)(.+)()|(={2,6} *)([^=].*?)( *={2,6})")


@dataclass(frozen=True)
class _Line:
    section: int
    # A heading's marks, kept as they are.
    opening: str
    sentences: list[str]
    closing: str


def translate_lines(folder: Path, lines: list[str], beam_size: int) -> list[str]:
    translator = Translator.load(folder, beam_size)
    parsed = _parse(lines, translator.direction.source)
    sentences = [sentence for line in parsed for sentence in line.sentences]
    # Headings get their section's topic, and have no say in it.
    prose = ["" if line.opening else sentence for line in parsed for sentence in line.sentences]
    sentence_topics = translator.topics(prose, [line.section for line in parsed for _ in line.sentences])
    counts: Counter[str] = Counter()
    with ProgressBar("Translating", len(sentences)) as bar:
        outputs = iter(translator.translate(sentences, sentence_topics, counts, bar))
    for what, count in (+counts).items():
        log.warning(f"{what.capitalize()}: {count:,}.")
    return [
        line.opening
        + join_sentences([next(outputs) for _ in line.sentences], translator.direction.target)
        + line.closing
        for line in parsed
    ]


def _parse(lines: list[str], language: str) -> list[_Line]:
    parsed, section = [], 0
    for line in map(str.strip, lines):
        if heading := _HEADING.fullmatch(line):
            opening, text, closing = (group for group in heading.groups() if group is not None)
            section += 1
            parsed.append(_Line(section, opening, [text], closing))
        else:
            parsed.append(_Line(section, "", splitter_for(language).split(line), ""))
    return parsed
