"""TMX 1.4: a translation unit for each passage, with the other fields as properties."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.escaping import NOT_IN_XML
from corpusbuild.core.files import DECOMPRESSION_ERRORS, open_bytes
from corpusbuild.core.version import __version__
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.records import ExportedPassage, Record
from corpusbuild.languages.headers import column_key
from corpusbuild.workspace.direction import SIDES
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import record_of

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# Inside a segment these hold the original file's formatting codes, not its text.
_CODES = [f"{{*}}{name}" for name in ("bpt", "ept", "it", "ph", "ut")]
# Those that part two words: by their type, or as HTML, RTF or Word's XML.
_BREAK_TYPE = re.compile(r"(x-)?(html-)?([lpc]b|br|tab|p|li|td|nbsp|(line|page|column)?-?break|newline)", re.IGNORECASE)
_BREAK_CODE = re.compile(
    r"</?(\w+:)?(br|cr|lb|hr|p|div|li|t[dhr]|h\d|tab|(line-?)?break)\b|\\([nt]|par|line|tab|cell)\b|&nbsp;|^\s+$",
    re.IGNORECASE,
)


def read_tmx(path: Path, _is_header: Callable[[list[str]], bool], tally: Tally) -> Iterator[tuple[str, Record]]:
    header: Record = {}
    for element in tmx_elements(path):
        if etree.QName(element).localname == "header":
            header = {"source_language": column_key(element.get("srclang", ""))}
        elif (record := _record(element, tally)) is not None:
            yield f"line {element.sourceline:,}", header | record


def tmx_elements(path: Path) -> Iterator[etree._Element]:
    """Yield the header and the units. Each is emptied once the next is asked for."""
    try:
        with open_bytes(path) as file:
            tags = ("{*}header", "{*}tu")
            for _, element in etree.iterparse(file, tag=tags, resolve_entities="internal", remove_comments=True):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
    except (etree.XMLSyntaxError, EOFError, *DECOMPRESSION_ERRORS) as error:
        if "Text node too long" in str(error):
            raise CorpusbuildError(f"{path} has a text that is too long. Cut it into passages, or delete it.") from None
        raise CorpusbuildError(f"{path} is not well-formed TMX ({first_line(error)}). Export it again.") from None


def _record(unit: etree._Element, tally: Tally) -> Record | None:
    """Content Translation gives the machine's draft beside the translator's text. None if there is only the draft."""
    record, variants = _properties(unit, ""), unit.findall("{*}tuv")
    by_people = [variant for variant in variants if _origin(variant) != "mt"]
    if set(map(_language, by_people)) != set(map(_language, variants)):
        tally.dropped["unit with only a machine translation"] += 1
        return None
    tally.dropped["machine translation beside the translator's"] += len(variants) - len(by_people)
    for variant in by_people:
        language, segment = _language(variant), variant.find("{*}seg")
        if segment is None:
            continue
        if language in record:
            tally.dropped["second variant in one language"] += 1
            continue
        for code in segment.iter(*_CODES):
            if _BREAK_TYPE.fullmatch(code.get("type", "")) or _BREAK_CODE.search(code.text or ""):
                code.tail = f"\n{code.tail or ''}"
        etree.strip_elements(segment, *_CODES, with_tail=False)
        text = re.sub(r"[ \t]*\n[ \t\n]*", " ", "".join(segment.itertext())).strip()
        record |= {language: text} | _properties(variant, f"{language}_")
    return record


def _language(variant: etree._Element) -> str:
    return column_key(variant.get(_XML_LANG) or variant.get("lang", ""))


def _origin(variant: etree._Element) -> str:
    return (_properties(variant, "").get("origin") or "").strip().lower()


def variants_by_origin(unit: etree._Element) -> dict[str, tuple[str, str]]:
    """Return the language and the text of each variant that Content Translation has marked: source, mt or user."""
    return {
        _origin(variant): (_language(variant), variant.findtext("{*}seg", "")) for variant in unit.iterfind("{*}tuv")
    }


def _properties(element: etree._Element, prefix: str) -> Record:
    named = ((column_key(prop.get("type", "")), prop.text) for prop in element.iterfind("{*}prop"))
    return {prefix + name.removeprefix("x_"): text for name, text in named}


def write_tmx(outgoing: Outgoing, folder: Path) -> None:
    direction = outgoing.corpus.direction
    header = {
        "creationtool": "corpusbuild",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "corpusbuild",
        "adminlang": "en",
        "srclang": direction.source.replace("_", "-"),
        "datatype": "plaintext",
    }
    for split in outgoing.splits:
        with (folder / f"{split}.{direction}.tmx").open("wb") as file, etree.xmlfile(file, encoding="utf-8") as xml:
            xml.write_declaration()
            with xml.element("tmx", version="1.4"):
                xml.write("\n", etree.Element("header", header), "\n")
                with xml.element("body"):
                    xml.write("\n")
                    for row in outgoing.records(split):
                        xml.write(_unit(row, outgoing.tally), pretty_print=True)


def _unit(row: ExportedPassage, tally: Tally) -> etree._Element:
    def written(value: Any) -> str:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        text, replaced = NOT_IN_XML.subn(" ", text)
        tally.noted["control characters made spaces"] += replaced
        return text

    unit, record = etree.Element("tu"), record_of(row)
    variants = {
        side: etree.Element("tuv", {_XML_LANG: record.pop(f"{side}_language").replace("_", "-")}) for side in SIDES
    }
    texts = [record.pop(f"{side}_text") for side in SIDES]
    for key, value in record.items():
        if value is not None and (value is not False or key.endswith("_follows")):
            side, _, rest = key.partition("_")
            name = rest if side in variants else key
            etree.SubElement(variants.get(side, unit), "prop", type=f"x-{name.replace('_', '-')}").text = written(value)
    for variant, text in zip(variants.values(), texts, strict=True):
        etree.SubElement(variant, "seg").text = written(text)
        unit.append(variant)
    return unit
