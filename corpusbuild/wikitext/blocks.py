"""Cuts what holds no prose out of wikitext, and the rest into sections, before anything is parsed."""

import html
import re
from collections.abc import Iterator
from itertools import islice

# Stands where a formula stood, and is then treated as a template that cannot be rendered.
FORMULA = "{{<math>}}"

_MOST_INNER_TABLES = 200

_FORMULA_TAGS = {"math", "chem", "ce", "hiero"}
_LITERAL_TAGS = {"nowiki"}
_HIDDEN_TAGS = {
    *("ref", "references", "gallery", "imagemap", "timeline", "score", "graph", "mapframe", "maplink", "table"),
    *("syntaxhighlight", "source", "pre", "templatestyles", "includeonly", "inputbox", "categorytree", "indicator"),
    *("script", "style"),
}
OPAQUE_TAGS = sorted(_FORMULA_TAGS | _LITERAL_TAGS | _HIDDEN_TAGS)
_OPENING = re.compile(rf"<(?:!--|({'|'.join(OPAQUE_TAGS)})(?=[\s/>])[^<>]*>)", re.IGNORECASE)
_CLOSING = {tag: re.compile(rf"</{tag}\s*>", re.IGNORECASE) for tag in OPAQUE_TAGS} | {"comment": re.compile("-->")}
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n|\n=|\Z")
_MARKUP_CHARACTER = re.compile(r"[\[\]{}|<>'=*#:;_!-]")
_HEADING = re.compile(r"\n(=[^\n]+=)[ \t]*(?=\n)")
_TABLE_EDGE = re.compile(r"\n[ \t:]*(?:(\{\|)|\|\}(?!\}))")
_TAGGED_HEADING = re.compile(r"<h([1-6])\b[^<>]*>([^\n]{1,300}?)</h\1\s*>", re.IGNORECASE)
_HTML_TABLE_EDGE = re.compile(r"<table[\s>]|(</table\s*>)", re.IGNORECASE)
_OPENS_A_SENTENCE = re.compile(r"(?:\[\[|'')*+([^\W\d_])")
_AFTER_TABLE_ROWS = re.compile(r"\n[ \t]*\n(?![ \t]*[|!])|\Z")


def as_entities(text: str) -> str:
    """Text that no later step will take for markup."""
    return "".join(f"&#{ord(character)};" for character in text)


def strip_hidden(text: str) -> str:
    """Remove comments, references, galleries and the like. An unclosed one ends with its paragraph."""
    # Exports that went through another tool can have their tags escaped once more than they should be.
    if "<" not in text and "&lt;/ref&gt;" in text:
        text = html.unescape(text)
    kept, position = [], 0
    closings: dict[str, re.Match[str] | None] = {}
    while opening := _OPENING.search(text, position):
        kept.append(text[position : opening.start()])
        tag, position = (opening[1] or "comment").lower(), opening.end()
        if opening[0].endswith("/>"):
            kept.append(_seam(kept, text, position))
            continue
        # Remembered, or many unclosed tags would each search the rest of the page.
        closing = closings.get(tag, opening)
        if closing and closing.start() < position:
            closing = closings[tag] = _CLOSING[tag].search(text, position)
        if closing is None or (tag == "ref" and _has_run_on(text, position, closing.start())):
            position = next(_PARAGRAPH_END.finditer(text, position)).start()
            continue
        if tag == "table":
            closing = _outer_table_end(text, position, closing)
        if tag in _LITERAL_TAGS:
            kept.append(_MARKUP_CHARACTER.sub(lambda match: as_entities(match[0]), text[position : closing.start()]))
        elif tag in _FORMULA_TAGS:
            kept.append(FORMULA)
        elif tag == "ref":
            kept.append(_seam(kept, text, closing.end()))
        position = closing.end()
        if tag == "comment" and kept[-1].endswith("\n") and text.startswith("\n", position):
            position += 1
    return "".join([*kept, text[position:]])


def _seam(kept: list[str], text: str, position: int) -> str:
    """Return a space where nothing but the footnote stood between two sentences."""
    following = _OPENS_A_SENTENCE.match(text, position)
    if not (following and following[1].isupper()):
        return ""
    return " " if "".join(kept[-8:]).endswith((".", "!", "?", '."')) else ""


def _outer_table_end(text: str, start: int, first: re.Match[str]) -> re.Match[str]:
    depth = 1
    for edge in islice(_HTML_TABLE_EDGE.finditer(text, start), _MOST_INNER_TABLES):
        depth += -1 if edge[1] else 1
        if not depth:
            return edge
    return first


def _has_run_on(text: str, start: int, end: int) -> bool:
    """Say whether the closing tag belongs to a later reference, in another paragraph."""
    later = text.find("<ref", start, end)
    return later >= 0 and _PARAGRAPH_END.search(text, start, later + 1).start() < later  # type: ignore[union-attr]


def split_sections(text: str) -> Iterator[tuple[int, str, str]]:
    """Level, heading and body. The lead has level 0."""
    if "</h" in text or "</H" in text:
        text = _TAGGED_HEADING.sub(lambda tag: f"\n{'=' * int(tag[1])} {tag[2]} {'=' * int(tag[1])}\n", text)
    lead, *rest = _HEADING.split(f"\n{text}\n")
    yield 0, "", lead
    for line, body in zip(rest[::2], rest[1::2], strict=True):
        level = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")), 6, (len(line) - 1) // 2)
        yield level, line[level:-level].strip(), body


def strip_tables(body: str) -> str:
    if "{|" not in body:
        return body
    kept, position, depth = [], 0, 0
    for edge in _TABLE_EDGE.finditer(body):
        if edge[1]:
            if not depth:
                kept.append(body[position : edge.start()])
            depth, position = depth + 1, edge.end()
        elif depth:
            depth, position = depth - 1, edge.end()
    if depth:
        # Templates close some tables; such a table ends where its rows do.
        position = next(_AFTER_TABLE_ROWS.finditer(body, position)).start()
    return "\n\n".join([*kept, body[position:]])
