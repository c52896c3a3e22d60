"""Learns a language's abbreviations, sentence openings and end matter headings from the start of its dump."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from corpusbuild.languages.abbreviations import learn_sentence_rules
from corpusbuild.wiki.dump import CutShortError, RawPage
from corpusbuild.wiki.rendered.prose import prose_of
from corpusbuild.wiki.sources import Part
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.blocks import split_sections, strip_hidden
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.wikitext.end_matter import Content, content_of
from corpusbuild.wikitext.titles import ARTICLE

SAMPLE_CHARACTERS = 6_000_000

# Of one article, so that the sample has many.
_MOST_PROSE = 20_000
_FEWEST_SECTIONS, _LAST_SECTIONS = 3, 5
_MOST_PROSE_SHARE, _LEAST_END_SHARE = 0.1, 0.6


def learn_rules(parts: Iterable[Part], rules: TextRules) -> dict[str, Any]:
    """Return the learned rules as a rule file holds them."""
    renderer, paragraphs = ArticleRenderer(rules), list[str]()
    contents: defaultdict[str, Counter[Content]] = defaultdict(Counter)
    for text in _sample(parts):
        sections = list(split_sections(text))[1:]
        for place, (_, heading, body) in enumerate(sections):
            content = content_of(body)
            is_early = place < len(sections) - _LAST_SECTIONS
            has_subsections = place + 1 < len(sections) and sections[place + 1][0] > sections[place][0]
            if not (has_subsections and content is Content.NOTHING):
                contents[heading][Content.LIST if is_early and content is Content.LINKS else content] += 1
        with suppress(OverLimitError):
            paragraphs += renderer.prose(text[:_MOST_PROSE])
    headings = sorted(heading for heading, counts in contents.items() if _is_end_matter(counts))
    return {"sentences": learn_sentence_rules(paragraphs), "end_matter": headings}


def _is_end_matter(counts: Counter[Content]) -> bool:
    # A section of tables holds nothing either, and loses nothing by it.
    total, others = counts.total(), counts[Content.PROSE] + counts[Content.LIST]
    return (
        total >= _FEWEST_SECTIONS
        and counts[Content.PROSE] <= _MOST_PROSE_SHARE * total
        and total - others >= _LEAST_END_SHARE * total
        and total - others - counts[Content.NOTHING] >= _FEWEST_SECTIONS
    )


def _sample(parts: Iterable[Part]) -> Iterator[str]:
    left = SAMPLE_CHARACTERS
    with suppress(CutShortError):
        for page in (page for part in parts for page in part.pages()):
            if isinstance(page, RawPage) and page.namespace == ARTICLE and page.redirect is None:
                with suppress(OverLimitError):
                    text = prose_of(page.html).wikitext if page.html else strip_hidden(page.text)
                    yield text
                    left -= min(len(text), _MOST_PROSE)
            if left <= 0:
                return
