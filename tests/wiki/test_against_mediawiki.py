"""MediaWiki itself judges our reading of generated markup."""

import random
from itertools import groupby

import pytest

from benchmarks.mediawiki import ABSENT, IS_INSTALLED, MediaWiki
from benchmarks.rendering import our_sentences, shown_blocks

pytestmark = pytest.mark.skipif(not IS_INSTALLED, reason=ABSENT)

WORDS = ["river", "école", "Paris", "1921", "l'eau", "A&B", "x=y", "3 < 4", "half-way", "北京", "it's", "50%"]
LEAVES = [
    *("[[{}]]", "[[{}]]s", "[[Target|{}]]", "[[Target#Part|{}]]", "[[:Category:Things|{}]]", "[http://127.0.0.1/a {}]"),
    *(
        "<nowiki>[[{}]] ''</nowiki>",
        "{}&nbsp;km",
        "&#91;{}&#93;",
        "{}&amp;c",
        "{}<br />more",
        "{}<nowiki/>s",
        "l'[[Target|''{}'']]",
        "[[{}']]",
    ),
]
WRAPPERS = ["<small>{}</small>", '<span title="a b">{}</span>', "<b>{}</b>", "<u>{}</u>", "<sub>{}</sub>"]
UNSEEN = ["<ref>Smith, ''Life'', [[p]]. 3.</ref>", "<!-- a [[note]] -->", '<ref name="a">Jones</ref>', "__NOTOC__"]
NO_PROSE = [
    '{| class="wikitable"\n|-\n! Year !! Title\n|-\n| 1921 || [[River|A river]]\n|}',
    "[[File:A.jpg|thumb|A [[caption]] here]]",
    "[[Category:Things]]",
    "== Life ==",
    "===''Early'' years===",
    "----",
]


def phrase(draw, depth=0):
    kind = draw.random()
    if depth < 2 and kind < 0.2:
        return draw.choice(WRAPPERS).format(f"{phrase(draw, depth + 1)} {phrase(draw, depth + 1)}")
    if not depth and kind < 0.35:
        quotes = "'" * draw.choice((2, 3, 5))
        return f"{quotes}a {phrase(draw, 2)} b{quotes}"
    if kind < 0.65:
        return draw.choice(LEAVES).format(draw.choice(WORDS[:5]))
    return draw.choice(WORDS) + draw.choice(UNSEEN) * (kind > 0.9)


def block(draw):
    def line():
        return f"She {' '.join(phrase(draw) for _ in range(draw.randint(1, 6)))} then."

    kind = draw.random()
    if kind < 0.2:
        return draw.choice(NO_PROSE)
    if kind < 0.45:
        return "\n".join(draw.choice(("* ", "*", "# ", "** ", ": ", "*: ")) + line() for _ in range(draw.randint(1, 3)))
    if kind < 0.5:
        return f"; Term : {line()}"
    return draw.choice((" ", "\n")).join(line() for _ in range(draw.randint(1, 3)))


def test_paragraphs_and_list_items_have_the_text_that_mediawiki_shows(tmp_path):
    draw = random.Random(0)
    compared = 0
    with MediaWiki("en", tmp_path / "wiki").served() as wiki:
        for _ in range(8):
            wikitext = "\n\n".join(block(draw) for _ in range(50))
            paragraphs = groupby(our_sentences("en", wikitext), lambda sentence: sentence.paragraph_index)
            ours = [" ".join(sentence.text for sentence in own) for _, own in paragraphs]
            assert ours == shown_blocks(wiki, wikitext)
            compared += len(ours)
    assert compared > 300
