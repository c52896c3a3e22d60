"""A rendered page as wikitext without templates, so that one renderer serves both kinds of dump."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from lxml import etree

from corpusbuild.core.files import parse_json
from corpusbuild.wikitext.blocks import FORMULA, as_entities
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.wikitext.variants import verbatim

_HIDDEN_TAGS = {
    *("head", "style", "script", "noscript", "link", "meta", "h1", "nav", "footer", "table", "pre"),
    *("figure", "figure-inline", "figcaption", "img", "audio", "video", "svg", "button"),
}
_HIDDEN_CLASS = re.compile(
    r"(?<!\S)(?:mw-ref|mw-reflink-text|references?|reflist|noprint|metadata|hatnote|dablink|rellink|navigation-not-searchable|catlinks"
    r"|(?:navbox|infobox|sidebar|thumb|gallery|sister|bandeau|float|mw-editsection|mw-references|mw-indicator)\S*|NavFrame"
    r"|toc|quotebox|templatequotecite|need_ref_tag|indicateur-langue|zim-footer|printfooter|error|sortkey)(?!\S)"
)
_HIDDEN_ROLES = ("note", "navigation", "presentation")
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|float\s*:\s*(?:left|right)", re.IGNORECASE)
_PRONUNCIATION_CLASS = re.compile(r"(?<!\S)(?:IPA|API|ipa|ext-phonos|haudio)(?!\S)")
_HEADINGS = {f"h{level}": "=" * level for level in range(2, 7)}
_BULLETS = {"li": "*", "dd": ":", "dt": ";"}
_PROSE_TAGS = {"p", "blockquote"}
_BLOCK_TAGS = {
    *("html", "body", "main", "article", "section", "details", "summary", "div", "center"),
    *("ul", "ol", "dl", "hr"),
}
_MARKUP = re.compile(r"[&\[\]{}|<>'_]")
_OPENS_AS_MARKUP = re.compile(r"^[*#:;=!-]")
_ARTICLE_PATH = re.compile(r"(?:\.\.?/|/wiki/|A/)*+([^#?]+)")
_OTHER_PAGE = re.compile(r"^//|^[^:]+:[^ _]|[\[\]{}|<>\n]")
_TEMPLATE_NAME = re.compile(r'"target":\{"wt":"([^"{}|]{1,60}?)(?:\\n)*"')
# The hCard microformat's date of birth. Companies and films have it as their dtstart.
_BIRTH_DATE = re.compile(r'class="(?![^"]*dtstart)[^"]*\bbday\b')
# Shows nothing, and marks its line as a citation.
_CITATION = "[//citation]"
_PRONUNCIATION = "{{IPA}}"


@dataclass(frozen=True)
class Prose:
    wikitext: str
    categories: list[str]
    # The templates and the date of birth, as wikitext would have them.
    signs: str


def prose_of(html: str) -> Prose:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise OverLimitError("page nested too deeply")
    if root is None:
        return Prose("", [], "")
    links = root.xpath("//link[@rel='mw:PageProp/Category']/@href | //*[@id='mw-normal-catlinks']//li/a/@href")
    categories = [_title_at(href).partition(":")[2] for href in links]
    signs = [f"{{{{{name}}}}}" for name in dict.fromkeys(_TEMPLATE_NAME.findall(html))]
    signs += ["|birth_date=given"] if _BIRTH_DATE.search(html) else []
    return Prose("\n" + "".join(_lines(root, None)), categories, "\n".join(signs))


def _lines(element: etree._Element, bullets: str | None) -> Iterator[str]:
    """`bullets` is None outside paragraphs and lists, where text is that of boxes and captions."""
    pieces = [_escaped(element.text)]
    for child in element:
        tag = child.tag
        if _is_hidden(child):
            pass
        elif tag in _HEADINGS:
            yield f"{_line(pieces, bullets)}\n{_HEADINGS[tag]} {_content(child).strip()} {_HEADINGS[tag]}\n"
            pieces = []
        elif tag in _BULLETS or tag in _PROSE_TAGS or tag in _BLOCK_TAGS:
            yield _line(pieces, bullets)
            pieces = []
            yield from _lines(child, bullets if tag in _BLOCK_TAGS else (bullets or "") + _BULLETS.get(tag, ""))
        else:
            pieces.append(_inline(child))
        pieces.append(_escaped(child.tail))
    yield _line(pieces, bullets)


def _line(pieces: list[str], bullets: str | None) -> str:
    text = " ".join("".join(pieces).split())
    if not text or bullets is None:
        return ""
    text = _OPENS_AS_MARKUP.sub(lambda match: as_entities(match[0]), text)
    return f"{bullets} {text}\n" if bullets else f"\n{text}\n\n"


def _is_hidden(element: etree._Element) -> bool:
    if element.tag in _HIDDEN_TAGS or not isinstance(element.tag, str):
        return "mwe-math" not in (element.get("class") or "")
    get = element.get
    return bool(
        "#cite_note" in get("href", "")
        or _HIDDEN_CLASS.search(get("class", ""))
        or get("role") in _HIDDEN_ROLES
        or _HIDDEN_STYLE.search(get("style", ""))
    )


def _inline(element: etree._Element) -> str:
    tag, classes = element.tag, element.get("class", "")
    if tag == "math" or "mwe-math" in classes:
        return FORMULA
    if _PRONUNCIATION_CLASS.search(classes) or "respelling" in element.get("title", ""):
        return _PRONUNCIATION
    if variant := element.get("data-mw-variant"):
        return _variant(variant)
    text = _content(element)
    if tag == "a":
        # The address of a link to a missing page is that of a script.
        return (
            text
            if "new" in classes.split() and "index.php" in element.get("href", "")
            else _link(element.get("href", ""), text)
        )
    if tag == "sup":
        return text and f"<sup>{text}</sup>"
    if tag == "q":
        return f'"{text}"'
    if (tag == "cite" and "citation" in classes) or "ouvrage" in classes:
        return _CITATION + text
    if tag == "br" or tag in _BLOCK_TAGS:
        return f" {text} "
    # Links keep their targets as they are.
    return verbatim(text) if element.get("lang", "zh")[:2] != "zh" and "[[" not in text else text


def _content(element: etree._Element) -> str:
    pieces = [_escaped(element.text)]
    for child in element:
        pieces += ["" if _is_hidden(child) else _inline(child), _escaped(child.tail)]
    return "".join(pieces).replace("\n", " ")


def _link(href: str, label: str) -> str:
    if href.startswith(("http:", "https:")) and ".wikipedia.org/" not in href:
        return _CITATION + label
    title = _title_at(href)
    is_article = title and not _OTHER_PAGE.search(title) and label.strip() and "[[" not in label
    return f"[[{title}|{label}]]" if is_article else label


def _title_at(href: str) -> str:
    path = _ARTICLE_PATH.match(href)
    return unquote(path[1]).replace("_", " ") if path else ""


def _variant(written: str) -> str:
    """Parsoid leaves -{…}- markup unresolved, in an attribute of an empty element."""
    try:
        markup = parse_json(written)
        choices = [f"{choice['l']}:{choice['t']}" for choice in markup.get("twoway", ())]
        choices += [f"{choice['f']}=>{choice['l']}:{choice['t']}" for choice in markup.get("oneway", ())]
        content = ";".join(choices) or (markup.get("disabled") or markup.get("filter") or {}).get("t", "")
        flag = "T|" if markup.get("title") else "H|" if markup.get("add") else ""
    except (ValueError, KeyError, TypeError, AttributeError):
        return "{{<variant>}}"
    return f"-{{{flag}{re.sub(r'<[^<>]*>|[][{}|]', '', content)}}}-"


def _escaped(text: str | None) -> str:
    return _MARKUP.sub(lambda match: as_entities(match[0]), text) if text else ""
