"""Sentence splitting and the reading of wikitext, for text in memory."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from corpusbuild.core.display import Listing, Shown, View
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import tidied
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.sentences import splitter_for
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.manifest import Tally


@dataclass(frozen=True, repr=False)
class Section(Shown):
    # From the top. The lead's is "Introduction".
    headings: list[str]
    # Each is a list of sentences. A list item is a paragraph.
    paragraphs: list[list[str]]
    # Those of its sentences that lack the text of a formula, or of a template without a rule.
    with_gaps: list[str]

    def view(self) -> View:
        row = " › ".join(self.headings), len(self.paragraphs), self.paragraphs[0][0]
        return View("", ("section", "paragraphs", "first sentence"), [row])


def split_sentences(text: str, lang: str) -> list[str]:
    """Split plain text into sentences. A blank line ends one, and a single line break does not."""
    splitter = splitter_for(parse_language(lang))
    paragraphs = (" ".join(lines) for has_text, lines in groupby(map(tidied, _lines(text)), bool) if has_text)
    return [sentence for paragraph in paragraphs for sentence in splitter.split(paragraph)]


def read_wikitext(text: str, lang: str) -> list[Section]:
    """Return the prose of an article as `extract` does: without references, tables, captions and end matter."""
    renderer = ArticleRenderer(TextRules(load_profile(parse_language(lang))))
    try:
        sentences = renderer.sentences(0, "", strip_hidden("\n".join(_lines(text))), Tally())
    except OverLimitError as error:
        raise CorpusbuildError(f"The wikitext cannot be read: it is a {error}.") from None
    sections = Listing[Section]()
    for (_, headings), rows in groupby(sentences, attrgetter("section_index", "section_path")):
        own = list(rows)
        paragraphs = [[row.text for row in paragraph] for _, paragraph in groupby(own, attrgetter("paragraph_index"))]
        sections.append(Section(headings, paragraphs, [row.text for row in own if row.has_gap]))
    return sections


def _lines(text: str) -> list[str]:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
