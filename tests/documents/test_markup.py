"""Inline markup on its way through a translation. All sentences are model-written."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

from corpusbuild.documents.document import Document
from corpusbuild.documents.markdown_inline import parser
from corpusbuild.languages.words import TOKEN
from tests.documents.translating import translated

GLOSSARY = {
    "she": "elle 她",
    "drove": "conduisait 驾 驶",
    "the": "la",
    "red": "rouge 红 色",
    "car": "voiture 汽",
    "home": "maison",
}


def by_glossary(source, target):
    ours, theirs = (TOKEN.findall(text.lower()) for text in (source, target))
    return np.array([[float(other in GLOSSARY.get(one, one).split()) for other in theirs] for one in ours])


def through(format, text, change, **options):
    """`change` is a function, or what every sentence becomes."""
    function = change if callable(change) else lambda _: change
    lines, unplaced = translated(Document.read(None, text, format), function, **options)
    return "\n".join(lines), unplaced


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("markdown", "She drove the *red* [car](a_b.html 'T').", "Elle conduisait la [voiture](a_b.html 'T') *rouge*."),
        ("markdown", "She drove the **red _car_**.[^1]", "Elle conduisait la **_voiture_ rouge**.[^1]"),
        ("markdown", "She[^a] drove the red[^2] car.", "Elle[^a] conduisait la voiture rouge[^2]."),
        ("markdown", "She ~~drove~~ the <u>red</u> car.", "Elle ~~conduisait~~ la voiture <u>rouge</u>."),
        ("markdown", "She drove the red [car].\n\n[car]: u", "Elle conduisait la [voiture][car] rouge.\n\n[car]: u"),
        ("markdown", "[^1]: *She drove the red car.*", "[^1]: *Elle conduisait la voiture rouge.*"),
        ("markdown", "- [x] She drove the red car.", "- [x] Elle conduisait la voiture rouge."),
        ("wikitext", "She drove the ''red'' [[car]].", "Elle conduisait la [[car|voiture]] ''rouge''."),
        ("wikitext", "She drove the red [[voiture|car]].", "Elle conduisait la [[voiture]] rouge."),
        ("wikitext", "She drove<ref>A</ref> the red car.", "Elle conduisait<ref>A</ref> la voiture rouge."),
        ("wikitext", "She drove the [http://a.org red car].", "Elle conduisait la [http://a.org voiture rouge]."),
        ("wikitext", "She drove{{sfn|Roe|1901}} the red car.", "Elle conduisait{{sfn|Roe|1901}} la voiture rouge."),
        (
            "wikitext",
            "{{quote|author=[[Jane Roe|J]]|text=She drove the ''red'' car.|source=A}}",
            "{{quote|author=[[Jane Roe|J]]|text=Elle conduisait la voiture ''rouge''.|source=A}}",
        ),
    ],
)
def test_markup_follows_its_words(format, text, expected):
    assert through(format, text, "Elle conduisait la voiture rouge.", aligner=by_glossary) == (expected, 0)


def test_a_chinese_word_is_marked_whole():
    result = through("markdown", "She drove the red [car](u).", "她驾驶红色汽车。", language="zh", aligner=by_glossary)
    assert result == ("她驾驶红色[汽车](u)。", 0)


def test_an_article_that_only_leans_on_the_span_stays_outside():
    def leaning(source, target):
        return by_glossary(source, target) + 0.5 * np.outer([0, 1, 0], [1, 0, 0, 0])

    assert through("markdown", "Red *car*.", "La voiture rouge.", aligner=leaning) == ("La *voiture* rouge.", 0)


@pytest.mark.parametrize(
    ("format", "text", "expected", "unplaced"),
    [
        ("markdown", "She drove [fast](u). Home.", "Elle conduisait ([fast](u)). Maison.", 1),
        ("markdown", "She drove fast[^1] again. Home.", "Elle conduisait.[^1] Maison.", 1),
        ("markdown", "She drove `a  b` *fast*. Home.", "Elle conduisait (`a  b`) (*fast*). Maison.", 2),
        ("wikitext", "She drove [[Speed|fast]]. Home.", "Elle conduisait ([[Speed|fast]]). Maison.", 1),
    ],
)
@pytest.mark.parametrize("by_paragraph", [False, True])
def test_what_has_no_place_ends_its_sentence_and_is_counted(format, text, expected, unplaced, by_paragraph):
    def change(source):
        return re.sub(r"She[^.]*", "Elle conduisait", source).replace("Home", "Maison")

    assert through(format, text, change, aligner=by_glossary, by_paragraph=by_paragraph) == (expected, unplaced)


VERBATIM = ["https://a.org/a_b_c?x=1&y=%20", "www.a.org/b_(c)", "jane_roe@a.org", "git@a.org:b/c.git", "km<sup>2</sup>"]
VERBATIM += ["<code>a &lt; b</code>"]
LITERALS = [("markdown", own) for own in (*VERBATIM, "`` a`b  *c* ``", "<https://a.org/é>", "$x_1^a$", "{{ a.b }}")]
LITERALS += [("wikitext", own) for own in (*VERBATIM, "<math>x_1^a</math>", "{{code|a  b}}", "<nowiki>[[a]]</nowiki>")]


@pytest.mark.parametrize(("format", "literal"), LITERALS)
def test_code_and_addresses_come_out_byte_for_byte_whatever_the_model_does(format, literal):
    text = f"See {literal} now."
    assert through(format, text, str.upper) == (f"SEE {literal} NOW.", 0)
    assert through(format, text, "Voir x 1, X1 donc.") == (f"Voir {literal}, donc.", 0)
    assert through(format, text, "Voir.") == (f"Voir ({literal}).", 1)


def test_a_word_that_looks_like_a_stand_in_stays_a_word():
    assert through("markdown", "The X1 runs `a`.", str.upper) == ("THE X1 RUNS `a`.", 0)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("wikitext", 'He called it "Ed",<ref>A</ref> and left (or so he said<ref>B</ref>).'),
        ("wikitext", "The [[bear]]s of ''Jane''<nowiki/>'s '''''big''''' book."),
        ("markdown", "An un*believ*able [*tale* `x`][1], ![a](b.png) told.<!-- c -->\n\n[1]: u"),
        ("markdown", "One two three  \nfour\\\n*five* six."),
        ("markdown", "## A *title* {#anchor}"),
    ],
)
def test_a_text_that_is_copied_stays_as_it_was(format, text):
    assert through(format, text, str) == (text, 0)


def test_a_translation_cannot_end_a_quotations_argument():
    assert through("wikitext", "{{quote|One.|Roe}}", "a=b|c")[0] == "{{quote|a&#61;b&#124;c|Roe}}"


def test_emphasis_that_markdown_would_not_see_is_written_as_tags():
    assert through("markdown", "A _Roe_ b.", "她是Roe的。", language="zh")[0] == "她是<em>Roe</em>的。"


WORDS = ["she", "drove", "red car", "Home. Then", "it,", "(so)", "l'eau", "1901"]
SPANS = {"markdown": ["*{}*", "**{}**", "[{}](u#)", "<b>{}</b>"], "wikitext": ["''{}''", "[[T#|{}]]", "<b>{}</b>"]}
WHOLE = {"markdown": ["it[^n#]", "`c#`", "http://a.org/_#_/"], "wikitext": ["it<ref>n#</ref>", "<code>c#</code>"]}
OUTPUTS = st.lists(
    st.sampled_from(
        [*WORDS, *["X1", "X2", ".", "!", "*", "_", "`", "[", "]", "(", ")", "'", "|", ":", "^", "她"], " ", " "]
    ),
    max_size=12,
)


def paragraphs(format):
    phrases = st.lists(st.sampled_from(WORDS + WHOLE[format]), min_size=1, max_size=3).map(" ".join)
    spans = st.builds(str.format, st.sampled_from(SPANS[format]), phrases.map("so {} on".format))
    return st.lists(st.tuples(phrases | spans, st.sampled_from(" \n")).map("".join), max_size=6).map(
        lambda parts: re.sub("#", lambda place: f"{place.start()}q", f"Now {''.join(parts)}end.")
    )


def markup_of(format, text):
    """What a reader of the format finds: the ends of spans, notes and literals."""
    if format == "markdown":
        tokens = [child for token in parser().parse(text) for child in token.children or []]
        found = [
            token.attrs.get("href") or token.tag if token.nesting else token.meta.get("markup", "") for token in tokens
        ]
        # Emphasis may have become tags.
        return Counter(re.sub("^</?(em|strong)>$", r"\1", own) for own in found if own)

    def within(marks):
        for mark in marks:
            yield from (mark.opening.strip(), *within(mark.inner))

    blocks = [block.marked for block in Document.read(None, text, format).blocks("en", Counter())]
    literals = [literal.markup for block in blocks for literal in block.literals.values()]
    spans = [own for block in blocks for own in within(block.marks) if not own.startswith("<ref")]
    return Counter([*literals, *spans, *re.findall("<ref>.*?</ref>", text)])


@pytest.mark.parametrize("format", ["markdown", "wikitext"])
@given(data=st.data(), by_paragraph=st.booleans(), seed=st.integers(0, 99))
def test_no_markup_is_lost_or_made_up_whatever_the_model_and_the_aligner_say(format, data, by_paragraph, seed):
    def at_random(source, target):
        return np.random.default_rng(seed).random([len(TOKEN.findall(own)) for own in (source, target)]) ** 4

    def change(_):
        return " ".join(f"Mot {''.join(data.draw(OUTPUTS))}".split())

    text = data.draw(paragraphs(format))
    output, _ = through(format, text, change, aligner=at_random, by_paragraph=by_paragraph)
    assert markup_of(format, output) == markup_of(format, text)
    assert output.count("\n") == text.count("\n")
