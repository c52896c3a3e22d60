"""The markup that is left in a line once templates and links are expanded."""

import html
import re
from collections.abc import Collection

from corpusbuild.wikitext.markers import MARKER

# A noncharacter that stands where a pronunciation stood, until `drop_pronunciations`.
PRONUNCIATION = "\ufdd0"

_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]", re.IGNORECASE)
_BLOCK_TAG = re.compile(
    r"</?(?:hr|p|div|li|ul|ol|dl|dt|dd|center|blockquote|poem|tr|td|th|caption|h[1-6])(?=[\s/>])[^<>]*>", re.IGNORECASE
)
_LINE_BREAK = re.compile(r"</?br\b[^<>]*>", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|s|q|em|strong|small|big|sub|sup|span|font|abbr|cite|code|tt|var|kbd|samp|del|ins|strike|mark|time|dfn"
    r"|bdi|ruby|r[btp]|wbr|ref|nowiki|noinclude|onlyinclude|section)(?=[\s/>])[^<>]*>",
    re.IGNORECASE,
)
HTML_TAG = re.compile("|".join(tags.pattern for tags in (_BLOCK_TAG, _LINE_BREAK, _INLINE_TAG)), re.IGNORECASE)
_SUPERSCRIPT = re.compile(r"<sup(?:\s[^<>]*)?>([^<>]{1,30})</sup\s*>", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("-−–+=()0123456789nikxmpyjb", "⁻⁻⁻⁺⁼⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹ⁿⁱᵏˣᵐᵖʸʲᵇ", " ")
# Other letters, and two in a row, end an ordinal or an abbreviation: 2nd, Mme, no.
_EXPONENT = re.compile(r"(?:[-−–+=()0-9 ]|[nikxmpyjb](?![a-z]))+")
_OTHER_EXPONENT = re.compile(r"[-−–+(]*\w?[-−–+]?[0-9][-−–+=()/⁄.,×*\w ]*")
# An element that its style hides, such as a sort key.
_UNDISPLAYED = re.compile(
    r"<(span|div|small|sup)\s[^<>]{0,200}?display\s*:\s*none[^<>]{0,200}>"
    r"(?:[^<]{1,2000}+|<\1\b[^<>]*+>[^<]*+</\1\s*>|<(?!/?\1\b)){0,50}+</\1\s*>",
    re.IGNORECASE,
)
MAGIC_WORD = re.compile(r"__[^\W_a-z]+(?:_[^\W_a-z]+)*__")
_QUOTES = re.compile(r"('{2,})")
_ENTITY = re.compile(r"&#?\w{1,30};")
# Invisible characters, and all white space but the plain one.
_ODD_CHARACTER = re.compile(
    "[\x00-\x1f\x7f\x85\xa0\xad\u1680\u2000-\u200b\u200e\u200f\u2028-\u202f\u205f\u2060\u3000\ufeff]"
)
_EMPTY_TRANSCRIPTION = re.compile(rf"\[{PRONUNCIATION}\]|/{PRONUNCIATION}/|{PRONUNCIATION}")
_CLAUSE_EDGE = re.compile("([(),;（），；])")
_WORD = re.compile(r"\w+")
# What removed pronunciations and footnotes leave behind.
_REPAIRS = [
    (re.compile(r"([(（])[ ,;，；、]+"), r"\1"),
    (re.compile(r"(?<![ ,;，；、])[ ,;，；、]++([)）])"), r"\1"),
    (re.compile(r" \(\)|（）"), ""),
    (re.compile(r" (?=[,.](?: |$)|[，。；、])|(?<=[，。；、]) "), ""),
    (re.compile(r"([,;，；])(?: ?[,;，；])+"), r"\1"),
]
# Far quicker to look for than to run the repairs on every paragraph.
_SIGN_OF_A_HOLE = re.compile(r"[,;.()（），。；、](?:(?<=[ ,;(][,;.)])|(?<=\() |(?<=[（），。；、]))")


def raised(digits: str) -> str:
    return digits.translate(_SUPERSCRIPTS)


def superscript(written: str) -> str:
    """A power stays one: 10⁶, or 10^(2.5) where Unicode lacks the characters."""
    text = html.unescape(written.replace("''", "")).strip()
    if _EXPONENT.fullmatch(text):
        return raised(text)
    return f"^({text})" if _OTHER_EXPONENT.fullmatch(text) else written


def drop_undisplayed(text: str) -> str:
    return _UNDISPLAYED.sub("", text) if "display" in text else text


def break_at_blocks(text: str) -> str:
    return _BLOCK_TAG.sub("\n\n", text) if "<" in text else text


def drop_pronunciations(text: str, companions: Collection[str]) -> str:
    """Inside brackets, a pronunciation takes its label with it, and words such as the "or" between two of them."""
    pieces, depth = _CLAUSE_EDGE.split(text), 0
    for index, piece in enumerate(pieces):
        depth = max(depth + (piece in ("(", "（")) - (piece in (")", "）")), 0)
        if PRONUNCIATION in piece:
            rest = piece.replace(PRONUNCIATION, "")
            is_label = MARKER.sub("", rest).rstrip(" []/").endswith((":", "："))
            is_companion = all(word.lower() in companions for word in _WORD.findall(rest))
            pieces[index] = "" if depth and (is_label or is_companion) else _EMPTY_TRANSCRIPTION.sub("", piece)
    return "".join(pieces)


def strip_markup(line: str) -> str:
    if "[" in line:
        line = _EXTERNAL_LINK.sub(r"\1", line)
    if "''" in line:
        line = _strip_emphasis(line)
    if "<" in line:
        line = _SUPERSCRIPT.sub(lambda match: superscript(match[1]), line)
        line = _INLINE_TAG.sub("", _LINE_BREAK.sub(" ", line))
    return MAGIC_WORD.sub("", line) if "__" in line else line


def _strip_emphasis(line: str) -> str:
    return "".join(emphasis_runs(line)[0]) if "'''" in line else line.replace("''", "")


def without_emphasis(element: str) -> str:
    """The quotes in a link or a template never join those around it, as they would in l'[[Atelier|''Atelier'']]."""
    return (
        _strip_emphasis(element).replace("'", "&#39;")
        if "''" in element or "'" in element[:1] + element[-1:]
        else element
    )


def emphasis_runs(line: str) -> tuple[list[str], list[int]]:
    """Return the texts around a line's runs of quotes, and each run's length: 2 for italics, 3 for bold, 5 for both."""
    pieces = _QUOTES.split(line)
    lengths = [len(run) for run in pieces[1::2]]
    apostrophes = [1 if length == 4 else max(length - 5, 0) for length in lengths]
    italics, bolds = sum(length == 2 or length >= 5 for length in lengths), sum(length >= 3 for length in lengths)
    if italics % 2 and bolds % 2:
        # One of the triples is an apostrophe beside italics: l'''Atelier'' or ''Vogue'''s.
        triples = [index for index, length in enumerate(lengths) if length == 3]
        attached = [index for index in triples if pieces[2 * index][-1:].strip()]
        after_one_letter = [index for index in attached if not pieces[2 * index][-2:-1].strip()]
        for index in (after_one_letter or attached or triples)[:1]:
            apostrophes[index] = 1
    texts = [text + "'" * count for text, count in zip(pieces[::2], [*apostrophes, 0], strict=True)]
    return texts, [length - count for length, count in zip(lengths, apostrophes, strict=True)]


def plain_characters(text: str) -> str:
    """Decode entities, remove invisible characters, and make any white space a plain space."""
    if "&" in text:
        text = _ENTITY.sub(lambda match: MARKER.sub("", html.unescape(match[0])), text)
    return _ODD_CHARACTER.sub(lambda odd: " " * odd[0].isspace(), text)


def close_holes(text: str) -> str:
    text = " ".join(text.split()) if "  " in text else text.strip()
    if _SIGN_OF_A_HOLE.search(text):
        for pattern, replacement in _REPAIRS:
            text = pattern.sub(replacement, text)
    return text
