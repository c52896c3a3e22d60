"""The markup within a Markdown block: reading it as it was written, and writing it around a translation."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from corpusbuild.documents.marks import Kind, Marked, Marking
from corpusbuild.documents.verbatim import CODE_ELEMENT, INDEXED_WORD, ORDINAL_ENDING, address
from corpusbuild.documents.writing import Piece, Role, Syntax

_Rule = Callable[[StateInline, bool], bool]

# The rules whose tokens do not tell how they were written.
_RECORDED = ("backticks", "math_inline", "link", "image", "autolink", "html_inline", "footnote_inline", "footnote_ref")
# Liquid and Hugo tags, and emoji codes, too.
_VERBATIM = re.compile(
    rf"{CODE_ELEMENT}|{INDEXED_WORD}|{address()}|\{{\{{[^\n]*?\}}\}}|\{{%[^\n]*?%\}}|(?<![\w:]):[a-z][a-z0-9_+-]++:(?![\w:])",
    re.DOTALL,
)
_ORDINAL_ENDING, _TAG = re.compile(ORDINAL_ENDING), re.compile("<[^<>]*>")
_LINE_END = re.compile(r"[ \t]*\n[ \t]*")
_SPECIAL = re.compile(r"[\\`*\[\]<|$]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|&(?=#?\w+;)")
_LINE_MARKER = re.compile(r"(?:\d+(?=[.)](?: |$))|(?=>|(?:#+|[-+=]+)(?: |$)))")
_AS_TAGS = {"*": "em", "_": "em", "**": "strong", "__": "strong", "~~": "s"}


@cache
def parser() -> MarkdownIt:
    """CommonMark, with GitHub's tables, footnotes, struck text and formulas."""
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_blank_lines=False, double_inline=True)
    ruler = markdown.inline.ruler
    for name, rule in dict(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True)).items():
        if name in _RECORDED:
            ruler.at(name, _recording(rule))
        elif name == "text":
            ruler.at(name, _up_to_verbatim(rule))
    return markdown


def _recording(rule: _Rule) -> _Rule:
    def recorded(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > known and not silent:
            # Text that was pending may have become a token first.
            first = next(token for token in state.tokens[known:] if token.type != "text")
            first.meta["markup"] = state.src[start : state.pos]
            if first.type == "link_open" and first.markup != "autolink":
                first.meta["label_end"] = state.md.helpers.parseLinkLabel(state, start, True) - start
        return True

    return recorded


def _up_to_verbatim(text_rule: _Rule) -> _Rule:
    """Stop before an address, whose underscores would be read as emphasis."""

    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if match := _VERBATIM.match(state.src, start, state.posMax):
            if not silent:
                state.push("verbatim", "", 0).meta["markup"] = match[0]
            state.pos = match.end()
            return True
        if ending := _ORDINAL_ENDING.match(state.src, start, state.posMax):
            text, state.pos = ending[1], ending.end()
        elif text_rule(state, True):
            starts = (at for at in range(start + 1, state.pos) if _VERBATIM.match(state.src, at, state.posMax))
            state.pos = next(starts, state.pos)
            text = state.src[start : state.pos]
        else:
            return False
        if not silent:
            state.pending += text
        return True

    return rule


def marked_text(inline: Token, line_break: str, is_cell: bool) -> Marked:
    marking, parts = Marking(inline.content), []
    ends: list[str] = []
    tokens = iter(inline.children or [])

    def as_written(markup: str) -> str:
        # The parser has taken the backslashes from a cell's pipes.
        return markup.replace("|", "\\|") if is_cell else _LINE_END.sub("\n", markup)

    for token in tokens:
        markup = token.meta.get("markup", "")
        if token.markup == "autolink":
            parts.append(marking.literal(as_written(markup), markup[1:-1]))
            while next(tokens).type != "link_close":
                pass
        elif token.nesting > 0:
            if token.type == "link_open":
                start, end = marking.span(Kind.LINK, "[", as_written(_link_ending(markup, token.meta["label_end"])))
            else:
                start, end = marking.span(Kind.STYLE, token.markup, token.markup)
            parts.append(start)
            ends.append(end)
        elif token.nesting < 0:
            parts.append(ends.pop())
        elif token.type == "html_inline":
            parts.append(marking.tag(as_written(markup)))
        elif token.type in ("image", "footnote_ref"):
            parts.append(marking.note(as_written(markup)))
        elif markup:
            parts.append(marking.literal(as_written(markup), token.content or _TAG.sub("", markup)))
        else:
            parts.append(token.content if token.type == "text" else line_break)
    return marking.marked("".join(parts))


def _link_ending(link: str, label_end: int) -> str:
    """`[words]` and `[words][]` find their address by words that are about to change."""
    ending = link[label_end:]
    return f"][{' '.join(link[1:label_end].split())}]" if ending in ("]", "][]") else ending


class MarkdownSyntax(Syntax):
    def written(self, pieces: list[Piece]) -> list[str]:
        """Beside some characters `*` and `_` do not count, so emphasis falls back on tags."""
        texts = [_SPECIAL.sub(r"\\\g<0>", text) if role is Role.TEXT else text for role, text, _ in pieces]
        tags = [_as_tag(piece) or text for piece, text in zip(pieces, texts, strict=True)]
        texts, tags = _kept_apart(pieces, texts), _kept_apart(pieces, tags)
        return texts if texts == tags or _as_html(texts) == _as_html(tags) else tags

    def opening_a_line(self, text: str) -> str:
        marker = _LINE_MARKER.match(text)
        return f"{marker[0]}\\{text[marker.end() :]}" if marker else text


def _as_tag(piece: Piece) -> str | None:
    if piece.role not in (Role.OPENING, Role.CLOSING) or piece.text not in _AS_TAGS:
        return None
    return f"<{'/' * (piece.role is Role.CLOSING)}{_AS_TAGS[piece.text]}>"


def _kept_apart(pieces: list[Piece], texts: list[str]) -> list[str]:
    """`!` before a link would make an image of it, and `(` after a footnote mark a link."""
    texts = list(texts)
    for at in range(len(texts) - 1):
        before, after = texts[at : at + 2]
        is_text, is_text_next = (piece.role is Role.TEXT for piece in pieces[at : at + 2])
        if is_text and before.endswith(("!", "^")) and after.startswith("["):
            texts[at] = f"{before[:-1]}\\{before[-1]}"
        elif not is_text and is_text_next and before.endswith("]") and after.startswith(("(", ":")):
            texts[at + 1] = f"\\{after}"
        elif before[-1:] == after[:1] and after.startswith(("`", "$")):
            texts[at] += " "
    return texts


def _as_html(texts: list[str]) -> str:
    # Links by reference are unknown here, and their brackets then read as text on both sides alike.
    tokens = parser().parseInline("".join(texts))[0].children or []
    return "".join(
        f"<{'/' * (token.nesting < 0)}{token.tag}>" if token.nesting else token.meta.get("markup", token.content)
        for token in tokens
    )
