"""The second pass: turns a batch of selected articles into a shard of pages and one of sentences."""

from dataclasses import dataclass, replace
from pathlib import Path

from corpusbuild.wiki.gender import GenderReader
from corpusbuild.wiki.selecting import SelectedPage
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Page, Sentence
from corpusbuild.workspace.tables import read_rows, write_rows

REPEATED, UNSPLIT = "repeated page id", "sentences of over 600 characters"

_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Batch:
    path: Path
    name: str
    # Positions of the pages that the dumps also have in a later revision, or earlier in the same one.
    repeats: list[int]


def render_batch(batch: Batch, rules: TextRules, folder: Path) -> Tally:
    renderer, tally, repeats = ArticleRenderer(rules), Tally(), set(batch.repeats)
    genders = GenderReader(rules.profile)
    pages: list[Page] = []
    sentences: list[Sentence] = []
    for position, page in enumerate(read_rows(batch.path, SelectedPage)):
        if position in repeats:
            tally.dropped[REPEATED] += 1
            continue
        try:
            rendered = renderer.sentences(page.page_id, page.title, page.wikitext, tally)
        except OverLimitError as error:
            tally.dropped[str(error)] += 1
            continue
        if rendered:
            pages.append(_with_gender(page, rendered, genders))
            sentences += rendered
        else:
            tally.dropped["article without prose"] += 1
    write_rows(folder / f"pages/{rules.profile.code}/{batch.name}.parquet", Page, pages)
    write_rows(folder / f"sentences/{rules.profile.code}/{batch.name}.parquet", Sentence, sentences)
    tally.kept.update(articles=len(pages), sentences=len(sentences))
    tally.noted["sentences with a gap"] += sum(sentence.has_gap for sentence in sentences)
    tally.noted[UNSPLIT] += sum(len(sentence.text) > _LONGEST_SENTENCE for sentence in sentences)
    return tally


def _with_gender(page: SelectedPage, sentences: list[Sentence], genders: GenderReader) -> Page:
    # A ship is "she" too.
    if page.gender or not page.is_person:
        return page
    gender = genders.read(page.categories, [sentence.text for sentence in sentences])
    return replace(page, gender=gender.value, gender_evidence=gender.evidence)
