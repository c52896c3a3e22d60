"""Content Translation's published corpora. They pair whole sections, whose sentences are aligned here."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from lxml import etree

from corpusbuild.alignment.beads import Aligner, Bead, DocumentPair, Line
from corpusbuild.alignment.preparing import prepare_aligner
from corpusbuild.alignment.request import DocumentsInMemory, Request
from corpusbuild.alignment.settings import AlignerSettings
from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.files import DECOMPRESSION_ERRORS, LONGEST_LINE, open_bytes, tidied, uncompressed_name
from corpusbuild.core.options import Split
from corpusbuild.exchange.source import Row, bare_passage, check_text
from corpusbuild.exchange.tmx import tmx_elements, variants_by_origin
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.sentences import join_sentences, splitter_for
from corpusbuild.wiki.rendered.prose import prose_of
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.workspace.direction import SIDES, Direction, normalise_code
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks

# Where words have no spaces between them, each character counts as one.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\s\u3040-\u9fff]+")
# The files have commas with no section between them.
_BETWEEN_SECTIONS = re.compile(r"[\s,\[]*+")
_FOOTNOTE_MARK = re.compile(r" ?\[(?:[^\W\d]{1,10}\.? )?\d{1,3}\]|(?<=[^\w\s])\[[a-z]\]")
# These drafts are a copy of the original, or empty.
_NO_MACHINE = ("source", "scratch")
_CHARACTERS_AT_ONCE = 2**20
_SECTIONS_LEARNED_FROM, _TRANSLATIONS_AT_ONCE = 20_000, 100


@dataclass(frozen=True)
class _Section:
    """A paragraph, a heading or a list. Its languages and texts are the original's, and then the translation's."""

    translation_id: str
    languages: Direction
    texts: tuple[str, str]
    draft: str


class ContentTranslationFile:
    split: Split | None = None

    def __init__(self, path: Path, name: str) -> None:
        self.paths, self.name = [path], name
        if not (first := next(self._sections(), None)):
            raise CorpusbuildError(f"{path} has no sections to import. Check that it is the right file.")
        # A pooled file has many languages.
        self.direction = None if re.match(r"cx-corpora\.(_2|[a-z-]+2_)", name) else first.languages
        self._aligners: dict[Direction, Aligner] = {}

    def rows(self, direction: Direction, tally: Tally) -> Iterator[Row]:
        translations = (list(own) for _, own in groupby(self._prose(direction, tally), attrgetter("translation_id")))
        for batch in chunks(translations, _TRANSLATIONS_AT_ONCE):
            pairs = [[_sentences(section, direction) for section in sections] for sections in batch]
            beads = iter(self._aligned(direction, [pair for own in pairs for pair in own]))
            for sections, own in zip(batch, pairs, strict=True):
                document_id = f"{self.name}:{sections[0].translation_id}"
                yield from _rows(document_id, direction, sections, list(zip(own, beads, strict=False)), tally)

    def _aligned(self, direction: Direction, pairs: list[DocumentPair]) -> Iterator[list[Bead]]:
        """A section of one sentence needs no search, and a heading would give it nothing to go by."""
        longer = [pair for pair in pairs if pair.size != (1, 1)]
        if longer and direction not in self._aligners:
            sections = islice(self._prose(direction, Tally()), _SECTIONS_LEARNED_FROM)
            sample = DocumentsInMemory([_sentences(section, direction) for section in sections])
            self._aligners[direction] = prepare_aligner(AlignerSettings(), Request(direction, Path()), sample).aligner
        found = iter(self._aligners[direction](longer, Tally()) if longer else ())
        return ([Bead((0,), (0,), 1.0)] if pair.size == (1, 1) else next(found) for pair in pairs)

    def _prose(self, direction: Direction, tally: Tally) -> Iterator[_Section]:
        for number, section in enumerate(self._sections(), start=1):
            if set(section.languages) != set(direction):
                tally.dropped["section in other languages"] += 1
                continue
            for text in section.texts:
                check_text(text, self.paths[0], number)
            original, translation = map(_plain, section.texts, section.languages)
            if original and translation:
                yield replace(
                    section, texts=(original, translation), draft=_plain(section.draft, section.languages.target)
                )
            else:
                tally.dropped["section without text on both sides"] += 1

    def _sections(self) -> Iterator[_Section]:
        is_tmx = uncompressed_name(self.paths[0]).lower().endswith(".tmx")
        return (_tmx_sections if is_tmx else _json_sections)(self.paths[0])


def _json_sections(path: Path) -> Iterator[_Section]:
    for number, record in enumerate(_json_objects(path), start=1):
        try:
            languages = Direction(*(normalise_code(record[f"{side}Language"]) for side in SIDES))
            source, target, draft = (record.get(key) or {} for key in (*SIDES, "mt"))
            texts = [str(part.get("content") or "") for part in (source, target, draft)]
            is_by_machine = draft.get("engine") not in _NO_MACHINE
            translation_id = str(record["id"]).partition("/")[0]
        except (KeyError, TypeError, AttributeError):
            raise CorpusbuildError(
                f"{path}, entry {number:,}, is not a section of Content Translation's. Check --format."
            ) from None
        yield _Section(translation_id, languages, (texts[0], texts[1]), texts[2] if is_by_machine else "")


def _json_objects(path: Path) -> Iterator[Any]:
    """Stream the items of a list that may be far larger than memory."""
    decoder = json.JSONDecoder(strict=False)
    text, at = "", 0
    try:
        with io.TextIOWrapper(open_bytes(path), "utf-8-sig") as file:  # type: ignore[type-var]
            while not text.startswith("]", at := _BETWEEN_SECTIONS.match(text, at).end()):  # type: ignore[union-attr]
                try:
                    item, at = decoder.raw_decode(text, at)
                except json.JSONDecodeError as error:
                    if not (more := file.read(_CHARACTERS_AT_ONCE)) or len(text) - at > LONGEST_LINE:
                        raise ValueError(f"{error.msg}, after {text[max(error.pos - 40, 0) : error.pos]!r}") from None
                    text, at = text[at:] + more, 0
                else:
                    yield item
            if (text[at + 1 :] + file.read(_CHARACTERS_AT_ONCE)).strip():
                raise ValueError("more follows after the end of its list")
    except UnicodeDecodeError:
        raise CorpusbuildError(f"{path} is not UTF-8 text. Save it as UTF-8 (plain, .gz, .bz2 or .xz).") from None
    except (ValueError, RecursionError, EOFError, *DECOMPRESSION_ERRORS) as error:
        raise CorpusbuildError(
            f"{path} is cut short, or is no JSON list ({first_line(error)}). Download it again."
        ) from None


def _tmx_sections(path: Path) -> Iterator[_Section]:
    """TMX does not say which sections belong to one translation, so each is a document."""
    units = (element for element in tmx_elements(path) if etree.QName(element).localname == "tu")
    for number, unit in enumerate(units, start=1):
        variants = variants_by_origin(unit)
        if "source" not in variants or not (other := variants.get("user") or variants.get("mt")):
            raise CorpusbuildError(
                f"{path}, line {unit.sourceline:,}, is not a section of Content Translation's. Try --format tmx."
            )
        source, target, draft = (variants.get(origin, ("", ""))[1] for origin in ("source", "user", "mt"))
        yield _Section(
            f"#{number}", Direction(variants["source"][0], other[0]), (source, target), "" if draft == source else draft
        )


def _plain(content: str, language: str) -> str:
    if content.lstrip().startswith("<") and content.rstrip().endswith(">"):
        content = " ".join(_renderer(language).prose(prose_of(content).wikitext))
    return tidied(_FOOTNOTE_MARK.sub("", content))


@cache
def _renderer(language: str) -> ArticleRenderer:
    return ArticleRenderer(TextRules(load_profile(language)))


def _sentences(section: _Section, direction: Direction) -> DocumentPair:
    texts = dict(zip(section.languages, section.texts, strict=True))
    source, target = (
        [Line(text, place) for place, text in enumerate(splitter_for(code).split(texts[code]))] for code in direction
    )
    return DocumentPair(section.translation_id, source, target)


def _machine_share(sections: list[_Section]) -> float:
    """As Content Translation reckons it: the share of the translation's words that their section's draft has too."""
    kept = total = 0
    for section in sections:
        words, drafted = (_WORD.findall(text) for text in (section.texts[1], section.draft))
        total += len(words)
        kept += sum(map(set(drafted).__contains__, words))
    return round(kept / max(total, 1), 4)


def _rows(
    document_id: str,
    direction: Direction,
    sections: list[_Section],
    aligned: list[tuple[DocumentPair, list[Bead]]],
    tally: Tally,
) -> Iterator[Row]:
    """The file does not say which sections are neighbours, so none is the context of another."""
    original, share = sections[0].languages.source, _machine_share(sections)
    index, starts = 0, dict.fromkeys(SIDES, 0)
    for number, (pair, beads) in enumerate(aligned):
        for bead in beads:
            known: dict[str, Any] = {"equivalence": bead.equivalence, "machine_share": share}
            texts = []
            for side, language in zip(SIDES, direction, strict=True):
                places = getattr(bead, side)
                texts.append(join_sentences([getattr(pair, side)[at].text for at in places], language))
                known |= {f"{side}_section_index": number, f"{side}_paragraph_index": number}
                known[f"{side}_sentence_indices"] = [starts[side] + at for at in places]
            yield Row(
                replace(bare_passage(document_id, index, texts[0], texts[1], original, **known), score=bead.score)
            )
            index += 1
        for side, language, count in zip(SIDES, direction, pair.size, strict=True):
            tally.dropped[f"unaligned {language} sentence"] += count - sum(len(getattr(bead, side)) for bead in beads)
            starts[side] += count + 1
