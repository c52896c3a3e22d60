"""The markup within a block of wikitext: reading it as it was written, and writing it around a translation."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from corpusbuild.documents.marks import Kind, Marked, Marking
from corpusbuild.documents.verbatim import CODE_TAGS, INDEXED_WORD, ORDINAL_ENDING, address
from corpusbuild.documents.writing import Piece, Role, Syntax
from corpusbuild.wikitext.articles import ArticleRenderer
from corpusbuild.wikitext.blocks import OPAQUE_TAGS, as_entities, strip_hidden
from corpusbuild.wikitext.brackets import MAX_NESTING, OverLimitError
from corpusbuild.wikitext.inline import HTML_TAG, MAGIC_WORD, emphasis_runs

_TAGS = "|".join([*OPAQUE_TAGS, CODE_TAGS])
_TOKEN = re.compile(
    rf"<!--.*?-->|<(?:{_TAGS})\b[^<>]*/>|<({_TAGS})\b[^<>]*>.*?</\1\s*>|\{{\{{|\}}\}}|\[\[|\]\]|^\{{\||^\|\}}(?!\}})",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_CLOSERS = {"{{": "}}", "[[": "]]", "{|": "|}"}
_LITERAL_TAG = re.compile(rf"<(?:{CODE_TAGS}|math|chem|ce|hiero|nowiki|syntaxhighlight|source|pre)\b", re.IGNORECASE)
_SEAM = re.compile(r"<nowiki\s*/>|<nowiki></nowiki>", re.IGNORECASE)
# They can be rendered, but what they hold is not to be translated.
_LITERAL_TEMPLATE = re.compile(rf"\{{\{{\s*(?:{CODE_TAGS}|mono|mvar|math|url|keypress|lang|langue)\s*\|", re.IGNORECASE)
_EXTERNAL_LINK = re.compile(r"(\[(?:(?:https?:|s?ftp:|irc:)?//|mailto:)[^\s\[\]<>]++) *+([^\[\]\n]*+)\]", re.IGNORECASE)
_VERBATIM = re.compile(f"{INDEXED_WORD}|{address('|{}')}")
_ARGUMENT = re.compile(r"\|(?:[^|=]*=)?\s*+([^|]*[^|\s])")
_ORDINAL_ENDING = re.compile(ORDINAL_ENDING)
# After these, a template that cannot be rendered is taken for a footnote, and elsewhere for a word.
_TAKES_A_FOOTNOTE = re.compile(r"(?:[A-Za-z0-9À-ɏЀ-ӿ)\]}>'\"”»,;，；]|[.!?。！？]\s*)\Z")
_LOOKED_BACK = 5
_ITALIC, _BOLD = "''", "'''"

_SPECIAL = re.compile(r"\[+(?=\[|https?:|//)\[?|\]\]+|\{\{+|\}\}+|''+|~{3,}|<(?=[\w/!])|&(?=#?\w+;)")
_SPECIAL_WITHIN = {Kind.LINK: r"|[\[\]]", Kind.QUOTATION: "|[|={}]"}
_LINE_MARKER = re.compile(r"^(?:[*#:;=|!]|----|\{\|)")


def outermost(text: str) -> list[tuple[int, int]]:
    """Return the ranges of templates, links, tables, comments and tags. A bracket that is never closed is text."""
    ranges: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []
    for token in _TOKEN.finditer(text):
        start = token.start()
        if token[0] in _CLOSERS:
            opened.append((_CLOSERS[token[0]], start))
            continue
        if token[0] in _CLOSERS.values():
            if not any(closer == token[0] for closer, _ in reversed(opened)):
                continue
            while (innermost := opened.pop())[0] != token[0]:
                pass
            start = innermost[1]
        while ranges and ranges[-1][0] > start:
            ranges.pop()
        ranges.append((start, token.end()))
    return ranges


def masked(text: str) -> str:
    """Put `\\0` for every character of a template, link, table or tag, so that it can be read without looking
    inside.
    """
    characters = list(text)
    for start, end in outermost(text):
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


class InlineReader:
    """Reads the inline markup of one block."""

    def __init__(self, text: str, renderer: ArticleRenderer, counts: Counter[str]) -> None:
        self._text, self._renderer, self._counts, self._marking = text, renderer, counts, Marking(text)

    def marked(self) -> Marked:
        return self._marking.marked(self._renderer.inline(self._with_markers(self._text, 0)))

    def _with_markers(self, text: str, depth: int) -> str:
        if depth > MAX_NESTING:
            raise OverLimitError("page nested too deeply")
        parts, position = [], 0
        for start, end in outermost(text):
            takes_a_footnote = bool(_TAKES_A_FOOTNOTE.search(text, max(start - _LOOKED_BACK, 0), start))
            parts += [text[position:start], self._element(text[start:end], takes_a_footnote, depth)]
            position = end
        text = _EXTERNAL_LINK.sub(self._external_link, "".join([*parts, text[position:]]))
        text = _ORDINAL_ENDING.sub(r"\1", text)
        text = _VERBATIM.sub(lambda match: self._literal(match[0]), text)
        text = HTML_TAG.sub(lambda tag: self._marking.tag(tag[0]), text)
        text = MAGIC_WORD.sub(lambda word: self._marking.note(word[0]), text)
        return " ".join("".join(self._emphasised(line)) for line in text.split("\n"))

    def _element(self, markup: str, takes_a_footnote: bool, depth: int) -> str:
        if _SEAM.fullmatch(markup):
            return self._marking.seam()
        if _LITERAL_TAG.match(markup) or _LITERAL_TEMPLATE.match(markup):
            return self._literal(markup)
        if markup.startswith("[[") and self._shown(markup):
            target, _, label = markup[2:-2].partition("|")
            start, end = self._marking.span(Kind.LINK, f"[[{target}|", "]]")
            return start + self._with_markers(label or target.removeprefix(":"), depth + 1) + end
        if not markup.startswith("{{"):
            return self._marking.note(markup)
        if self._renderer.leaves_a_gap(strip_hidden(markup)):
            return self._marking.note(markup) if takes_a_footnote else self._literal(markup)
        if not self._shown(markup):
            return self._marking.note(markup)
        if self._renderer.is_set_apart(strip_hidden(markup)):
            return self._quotation(markup, depth)
        template = "{{" + self._with_markers(markup[2:-2], depth + 1) + "}}"
        rendered = self._renderer.inline(template)
        if self._renderer.leaves_a_gap(template) or self._marking.markers_in(template) - set(rendered):
            return self._literal(markup)
        self._counts["templates written out as text"] += 1
        return template

    def _quotation(self, markup: str, depth: int) -> str:
        """Its author and its source stay in the template."""
        shown, arguments = self._shown(markup), _ARGUMENT.finditer(f"{{{{{masked(markup[2:-2])}")
        quoted = [argument.span(1) for argument in arguments if self._shown(markup[slice(*argument.span(1))]) in shown]
        if not quoted:
            return self._literal(markup)
        first, last = max(quoted, key=lambda span: len(self._shown(markup[slice(*span)])))
        start, end = self._marking.span(Kind.QUOTATION, markup[:first], markup[last:])
        return f" {start}{self._with_markers(markup[first:last], depth + 1)}{end} "

    def _external_link(self, link: re.Match[str]) -> str:
        address = self._marking.restored(link[1])
        if not link[2]:
            return self._marking.note(f"{address}]")
        start, end = self._marking.span(Kind.LINK, f"{address} ", "]")
        return start + link[2] + end

    def _literal(self, markup: str) -> str:
        markup = self._marking.restored(markup)
        return self._marking.literal(markup, self._shown(markup) or "…")

    def _shown(self, markup: str) -> str:
        return self._renderer.inline(strip_hidden(markup))

    def _emphasised(self, line: str) -> Iterator[str]:
        """Emphasis that is not closed ends with its line."""
        texts, lengths = emphasis_runs(line)
        ends: dict[str, str] = {}
        for at, length in enumerate(lengths):
            yield texts[at]
            # Of two that open together, the one that closes first is the inner.
            both = [_BOLD, _ITALIC] if lengths[at + 1 : at + 2] == [len(_ITALIC)] else [_ITALIC, _BOLD]
            toggled = both if length > len(_BOLD) else ["'" * length]
            opening = [quotes for quotes in toggled if quotes not in ends]
            yield from [ends.pop(quotes) for quotes in reversed(list(ends)) if quotes in toggled]
            for quotes in opening:
                start, ends[quotes] = self._marking.span(Kind.STYLE, quotes, quotes)
                yield start
        yield from (texts[-1], *reversed(ends.values()))


class WikitextSyntax(Syntax):
    spans_run_over_lines = False

    def written(self, pieces: list[Piece]) -> list[str]:
        texts = [_escaped(piece) if piece.role is Role.TEXT else piece.text for piece in pieces]
        for at, (piece, following) in enumerate(pairwise(pieces)):
            is_nested = piece.role is following.role and piece.role is not Role.TEXT and piece.text != following.text
            is_nested &= piece.text in (_ITALIC, _BOLD)
            if texts[at][-1:] == texts[at + 1][:1] and texts[at].endswith(("'", "[", "{")) and not is_nested:
                texts[at] += "<nowiki/>"
            elif piece.role is Role.OPENING and texts[at] == f"[[{texts[at + 1]}|" and texts[at + 2] == "]]":
                texts[at] = "[["
        return texts

    def opening_a_line(self, text: str) -> str:
        return _LINE_MARKER.sub(lambda match: as_entities(match[0]), text)


def _escaped(piece: Piece) -> str:
    special = _SPECIAL.pattern + "".join(_SPECIAL_WITHIN.get(kind, "") for kind in piece.within)
    return re.sub(special, lambda match: as_entities(match[0]), piece.text)
