"""Tells end matter by what a section holds: citations, ISBNs, outside links, or bare links at the article's end."""

import re
from collections.abc import Sequence
from enum import Enum

_CITATION = re.compile(
    r"https?:|\[//|\b(?:IS[BS]N|OCLC|doi|DOI)\b| // "
    # A place and its publisher before a year; a dash before a volume or pages; page numbers; a title and then a year.
    r"|\w\.? ?: [^:\n]{2,60}, (?:1[5-9]|20)\d\d\b|\. [—–-] (?:\w{1,3}\.,? ?)?\d|\b(?:pp?|S|[Сс]|tr)\. ?\d+ ?[-–—] ?\d"
    r"|^[*#:; ]*+\{\{[^{}]*+(?:\}\}[ .]*+)?$"
)
_BARE_LINK = re.compile(r"[*#]+ *(?:'')?\[\[[^\[\]]+\]\](?:'')?[ .,;]*")
# Templates, their arguments, tables, pictures and categories.
_NO_TEXT = re.compile(r"[{|!}<;]|\[\[[^\[\]|:]{1,30}:|__|[ *#:]*$")
_LONGEST_CITATION = 600
_CITED_SHARE, _CITED_SHARE_AT_THE_END = 0.6, 0.3
_LONGEST_REMARK = 80


class Content(Enum):
    NOTHING, LINKS, FEW_CITATIONS, CITATIONS, LIST, PROSE = range(6)


def content_of(body: str) -> Content:
    lines = [line for line in map(str.strip, body.split("\n")) if not _NO_TEXT.match(line)]
    items = [line for line in lines if _is_item(line)]
    if not lines:
        return Content.NOTHING
    if sum(map(len, lines)) - sum(map(len, items)) > _LONGEST_REMARK or len(items) < len(lines) / 2:
        return Content.PROSE
    if all(map(_BARE_LINK.match, items)) and sum(1 for item in items if _BARE_LINK.fullmatch(item)) > len(items) / 2:
        return Content.LINKS
    cited = sum(1 for item in items if _CITATION.search(item[:_LONGEST_CITATION])) / len(items)
    if cited >= _CITED_SHARE:
        return Content.CITATIONS
    return Content.FEW_CITATIONS if cited >= _CITED_SHARE_AT_THE_END else Content.LIST


def end_matter_among(bodies: Sequence[str], is_named: Sequence[bool]) -> list[bool]:
    """Say which of an article's sections are end matter. Some are known by their headings. The lead never is."""
    verdicts, is_at_the_end = list(is_named), True
    for index in range(len(bodies) - 1, 0, -1):
        body = bodies[index]
        if is_named[index] or not (is_at_the_end or "\n*" in body or "\n#" in body or "ISBN" in body):
            continue
        content = content_of(body)
        is_at_the_end = is_at_the_end and content not in (Content.LIST, Content.PROSE)
        verdicts[index] = content is Content.CITATIONS or (is_at_the_end and content is not Content.NOTHING)
    return verdicts


def _is_item(line: str) -> bool:
    if line[0] in "*#":
        return True
    # Some citations stand on lines of their own, without bullets.
    return len(line) < _LONGEST_CITATION and (line.startswith(("[http", "http")) or "ISBN" in line[-30:])
