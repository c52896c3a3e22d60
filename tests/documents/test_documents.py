from collections import Counter

import pytest
from hypothesis import given, strategies as st
from markdown_it import MarkdownIt

from corpusbuild import UsageError
from corpusbuild.documents.document import Document, sections_of
from tests.documents.translating import translated
from tests.helpers import write

MARKDOWN = """\
---
title: Roe
---
Jane Roe
========

She was *born* in [Metz](http://example.org/m) and
died there. ![A map](map.png)

## Works ##

1. One `x_y`
   - Two

> A quotation

```python
# code
```

| Year | Title |
|---|---|
| 1901 | A \\| B |
"""
MARKDOWN_SHOUTED = """\
---
title: Roe
---
JANE ROE
========

SHE WAS *BORN* IN [METZ](http://example.org/m) AND
DIED THERE. ![A map](map.png)

## WORKS ##

1. ONE `x_y`
   - TWO

> A QUOTATION

```python
# code
```

| YEAR | TITLE |
|---|---|
| 1901 | A \\| B |
"""
WIKITEXT = """\
{{Infobox person
| name = Jane
}}'''Jane Roe''' was born in [[Metz|the city]].<ref name="a">{{cite web
|title=x}}</ref> She left.
She came back.<ref>Doe</ref>

== Her [[work]]s == <!-- keep -->
[[File:A.jpg|thumb|A [[map]]]]
* One {{convert|2|km}}
{| class="wikitable"
| A cell.
|}
[[Category:1901 births]]
"""
WIKITEXT_SHOUTED = """\
{{Infobox person
| name = Jane
}}'''JANE ROE''' WAS BORN IN [[Metz|THE CITY]].<ref name="a">{{cite web
|title=x}}</ref> SHE
LEFT. SHE CAME BACK.<ref>Doe</ref>

== HER [[work|WORKS]] == <!-- keep -->
[[File:A.jpg|thumb|A [[map]]]]
* ONE 2 KILOMETRES (1.2 MI)
{| class="wikitable"
| A cell.
|}
[[Category:1901 births]]
"""


def changed(document, change, language="fr"):
    return translated(document, change, language, by_paragraph=True)[0]


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
@pytest.mark.parametrize(
    ("name", "text", "expected", "sections"),
    [
        ("a.MD", MARKDOWN, MARKDOWN_SHOUTED, [1, 1, 2, 2, 2, 2, 2, 2, 2]),
        ("a.wiki", WIKITEXT, WIKITEXT_SHOUTED, [0, 1, 1]),
        ("a.txt", "One. Two.\n\n== Life ==\n## Work\n* x", "ONE. TWO.\n\n== LIFE ==\n## WORK\n* X", [0, 1, 2, 2]),
    ],
    ids=["markdown", "wikitext", "plain"],
)
def test_prose_is_replaced_and_all_else_stays(tmp_path, saved, name, text, expected, sections):
    document = Document.read(write(tmp_path / name, saved(text)), None, "auto")
    assert translated(document, str.upper) == (expected.splitlines(), 0)
    assert sections_of(document.blocks("en", Counter())) == sections


def test_a_wrapped_sentence_is_translated_whole_and_chinese_breaks_at_punctuation():
    document = Document.read(None, "She was born\nin Metz. She\nleft.", "markdown")
    assert document.blocks("en", Counter())[0].sentences == ["She was born in Metz.", "She left."]
    assert changed(document, lambda _: "她生于梅斯。她走了。", language="zh") == ["她生于梅斯。", "她走了。", ""]


def test_a_heading_of_years_opens_a_section_and_front_matter_may_have_trailing_spaces():
    blocks = Document.read(None, "--- \na: b\n--- \nOne.\n# 1901\nTwo.", "markdown").blocks("en", Counter())
    assert sections_of(blocks) == [0, 1, 1]


def test_text_that_may_be_wikitext_needs_its_format():
    with pytest.raises(UsageError, match=r"--format wikitext.*--format plain"):
        Document.read(None, "In [[Metz]].", "auto")
    assert Document.read(None, "In [[Metz]].", "plain").lines == ["In [[Metz]]."]


MARKUP = ["\n", "\n\n", " ", "\t", "word", "Two words.", *"*#-=|>`:", "==", "{{", "}}", "[[", "]]", "{|", "|}", "''"]
MARKUP += ["<ref>", "</ref>", "<!--", "-->", "1. ", "[a](b)", "---", "<b>", "\\", "&amp;"]


@pytest.mark.parametrize("format", ["plain", "markdown", "wikitext"])
@given(st.lists(st.sampled_from(MARKUP), max_size=25).map("".join))
def test_any_document_keeps_its_lines_and_blocks_never_overlap(format, text):
    document = Document.read(None, text, format)
    spans = [span for block in document.blocks("en", Counter()) for span in block.spans]
    places = [(span.line, column) for span in spans for column in range(span.start, span.end)]
    assert places == sorted(set(places))
    assert all(0 <= span.start <= span.end <= len(document.lines[span.line]) for span in spans)
    assert len(changed(document, str.upper)) == len(document.lines)


OUTPUTS = st.lists(st.sampled_from([own for own in MARKUP if own.strip()] + [" ", "+", "~~~"]), min_size=1, max_size=9)


@given(OUTPUTS.map(lambda parts: " ".join("".join(parts).split())).filter(bool))
def test_a_translation_is_never_read_as_markdown(output):
    lines = changed(Document.read(None, "One\ntwo\nthree", "markdown"), lambda _: output)
    _, inline, _ = MarkdownIt("commonmark").enable("table").parse("\n".join(lines))
    assert "".join(child.content if child.type == "text" else " " for child in inline.children) == output


@given(OUTPUTS.map(lambda parts: " ".join("".join([*parts, " "]).replace(" ", "x ").split())))
def test_a_translation_is_never_read_as_wikitext(output):
    lines = changed(Document.read(None, "One\ntwo\nthree", "wikitext"), lambda _: output)
    (block,) = Document(lines, "wikitext").blocks("en", Counter())
    assert not block.is_heading
    assert "".join(block.sentences).replace(" ", "") == output.replace(" ", "")


@pytest.mark.parametrize(
    "text",
    [
        '+++\ntitle = "Roe"\n\n[params]\nborn = 1901\n+++\nPROSE\n',
        "---\n# A comment\ntitle: Roe\n...\nPROSE\n",
        "::: warning\nPROSE\n:::\n",
        "PROSE\n:::{note}\n:class: tip\nPROSE\n\n:::: {.columns}\n- PROSE\n::::\n:::\nPROSE\n",
        "> :::note\n> PROSE\n> :::\n",
    ],
)
def test_front_matter_and_the_fences_of_containers_stay_as_they_are(text):
    document = Document.read(None, text.replace("PROSE", "prose"), "markdown")
    assert translated(document, str.upper) == (text.splitlines(), 0)
