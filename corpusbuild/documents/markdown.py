"""Markdown. Code, HTML blocks, front matter and the fences of containers are not prose."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from markdown_it.token import Token

from corpusbuild.documents.blocks import Block, Span
from corpusbuild.documents.markdown_inline import MarkdownSyntax, marked_text, parser
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.sentences import splitter_for

# A task's box, an alert's kind and a heading's id must stay where they are.
_OPENING_SIGN, _CLOSING_SIGN = re.compile(r"\[(?:[ xX]|![A-Za-z]+)\](?:\s+|\Z)"), re.compile(r"\s*\{[:#][^{}\n]*\}\Z")
_FENCE, _FENCE_OPTION = re.compile(r"[ \t>]*:{3,}"), re.compile(r"[ \t>]*:[\w-]+:(?: |$)")
_HARD_BREAK = re.compile(r"(?<=\S)( {2,}| *\\)\n")


def markdown_blocks(lines: list[str], language: str, counts: Counter[str]) -> list[Block]:
    skipped, references = _front_matter_lines(lines), dict[str, object]()
    tokens = parser().parse("\n".join([""] * skipped + _without_fences(lines[skipped:])), references)
    line_break, blocks = " " if load_profile(language).spaces_between_words else "", []
    cell_ends: Counter[int] = Counter()
    for parent, token in pairwise(tokens):
        if token.type != "inline" or token.map is None:
            continue
        is_heading, is_cell = parent.type == "heading_open", parent.type in ("th_open", "td_open")
        spans = _spans(token, lines, cell_ends if is_cell else None)
        if any(span.start < 0 for span in spans):
            counts["blocks left untranslated"] += 1
            continue
        content, spans = _without_signs(token.content, spans)
        whole = token if content == token.content else parser().parseInline(content, references)[0]
        for inline, its_spans in _between_hard_breaks(whole, spans, references):
            marked = marked_text(inline, line_break, is_cell)
            if marked.has_prose or (is_heading and marked.text):
                text = marked.readable(marked.text)
                sentences = [text] if is_heading else splitter_for(language).split(text)
                blocks.append(Block(sentences, is_heading, its_spans, marked, MarkdownSyntax()))
    return blocks


def _between_hard_breaks(
    whole: Token, spans: list[Span], references: dict[str, object]
) -> list[tuple[Token, list[Span]]]:
    """The lines of a verse or an address are translated each for itself, unless markup runs from one to the next."""
    texts = _HARD_BREAK.split(whole.content)
    if len(texts) == 1:
        return [(whole, spans)]
    parts = [parser().parseInline(text.strip(), references)[0] for text in texts[::2]]
    if "hardbreak".join(map(_outline, parts)) != _outline(whole):
        return [(whole, spans)]
    starts = list(accumulate((text.count("\n") + 1 for text in texts[::2]), initial=0))
    spans = list(spans)
    for start, sign in zip(starts[1:], texts[1::2], strict=False):
        spans[start - 1] = spans[start - 1]._replace(end=spans[start - 1].end - len(sign) * sign.endswith("\\"))
    return [(part, spans[start:end]) for part, (start, end) in zip(parts, pairwise(starts), strict=True)]


def _outline(inline: Token) -> str:
    return "".join(token.type for token in inline.children or [] if token.type != "text")


def _spans(inline: Token, lines: list[str], cell_ends: Counter[int] | None) -> list[Span]:
    """One that starts below zero was not found."""
    assert inline.map
    spans = []
    for number, content in enumerate(map(str.strip, inline.content.split("\n")), start=inline.map[0]):
        if cell_ends is None:
            start = lines[number].rfind(content)
        else:
            content = content.replace("|", "\\|")
            start = lines[number].find(content, cell_ends[number])
            cell_ends[number] = start + len(content)
        spans.append(Span(number, start, start + len(content)))
    return spans


def _without_signs(content: str, spans: list[Span]) -> tuple[str, list[Span]]:
    if opening := _OPENING_SIGN.match(content):
        content = content[opening.end() :]
        spans = (
            spans[1:] if "\n" in opening[0] else [spans[0]._replace(start=spans[0].start + opening.end()), *spans[1:]]
        )
    if closing := _CLOSING_SIGN.search(content):
        content = content[: closing.start()]
        spans = (
            spans[:-1] if "\n" in closing[0] else [*spans[:-1], spans[-1]._replace(end=spans[-1].end - len(closing[0]))]
        )
    return content, spans


def _front_matter_lines(lines: list[str]) -> int:
    lines = [line.rstrip() for line in lines]
    if lines[:1] == ["+++"]:
        return lines.index("+++", 1) + 1 if "+++" in lines[1:] else 0
    # Without a key, the dashes are a rule across the page.
    first = next((line for line in lines[1:] if line and not line.startswith("#")), "")
    ends = [number for number, line in enumerate(lines) if number > 1 and line in ("---", "...")]
    return ends[0] + 1 if lines[:1] == ["---"] and ends and ":" in first else 0


def _without_fences(lines: list[str]) -> list[str]:
    """For the parser, the lines that open and close a ::: container are blank, and so are a directive's options.

    What the container holds is prose.
    """
    kept, follows_fence = [], False
    for line in lines:
        follows_fence = bool(_FENCE.match(line) or (follows_fence and _FENCE_OPTION.match(line)))
        kept.append("" if follows_fence else line)
    return kept
