"""Real articles on one subject in two languages, for fitting. No article pair of data/comparable is among them.

The two files of labels are model-labelled, by the key and the definitions of comparable.py. independent_labels.tsv has
matches between articles that were written apart. featured_labels.tsv has candidates from data/featured, drawn at random
with more of the doubtful ones. None of them is in that folder's own labels.tsv, which only measures.
"""

import runpy
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import corpusbuild
from benchmarks.data import DATA, SHARED
from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.workspace.direction import Direction
from tests.helpers import rows

LABEL_FILES = [Path(__file__).with_name(f"{name}_labels.tsv") for name in ("independent", "featured")]

_DUMPS = {
    "bg": ["dumps/bg-mini.xml.bz2"],
    "de": ["dumps/de-mini.xml.bz2"],
    "en": ["dumps/en-2016-head.xml.bz2", "dumps/en-truncated.xml.bz2", "dumps/en-mini.xml.bz2", "pairs/enwiki.xml.bz2"],
    "fr": ["dumps/fr-2020-head.xml.bz2", "dumps/fr-mini.xml.bz2"],
    "ja": ["dumps/ja-head.xml.xz"],
    "uk": ["dumps/uk-head.xml.xz"],
    "vi": ["dumps/vi-head.xml.xz"],
    "zh": ["dumps/zh-mini.xml.bz2", "pairs/zhwiki.xml.bz2"],
}
_TITLES = {
    "bg-en": [("Берлин", "Berlin")],
    "bg-de": [("Берлин", "Berlin")],
    "fr-de": [("Berlin", "Berlin")],
    "fr-en": [("Afghanistan", "Afghanistan"), ("Algorithme", "Algorithm")],
    "ja-en": [("古代エジプト", "Ancient Egypt")],
    "ja-fr": [("オーストリア", "Autriche")],
    "uk-en": [("Атом", "Atom"), ("Анатомія", "Anatomy")],
    "uk-vi": [("Росія", "Nga"), ("Німеччина", "Đức"), ("Linux", "Linux"), ("Астрономія", "Thiên văn học")],
    "vi-en": [("A", "A"), ("Alberta", "Alberta")],
    "zh-en": [
        ("柏林", "Berlin"),
        ("艾倫·亞歷山大·米恩", "A. A. Milne"),
        ("阿尔文·托夫勒", "Alvin Toffler"),
        ("伊丽莎白·吉尔伯特", "Elizabeth Gilbert"),
        ("茱莉亞·克莉斯蒂娃", "Julia Kristeva"),
    ],
    "zh-fr": [("安托万·梅耶", "Antoine Meillet")],
}


@cache
def comparable_tool():
    sys.path.insert(0, str(SHARED / "tools"))
    return runpy.run_path(str(SHARED / "tools/comparable.py"))


def key_of(source, target):
    return comparable_tool()["key"](source, target)


@cache
def _articles(language, scratch):
    articles = {}
    for dump in _DUMPS[language]:
        workdir, own = scratch / "independent" / dump, defaultdict(list)
        corpusbuild.extract(DATA / dump, lang=language, all_articles=True, workdir=workdir)
        for row in rows(workdir / "sentences"):
            own[row["title"]].append(
                Line(row["text"], row["sentence_index"], row["section_index"], row["paragraph_index"])
            )
        articles = own | articles
    return articles


def independent_articles(scratch):
    """Each direction with its document pairs."""
    for langs, titles in _TITLES.items():
        direction = Direction(*langs.split("-"))
        source, target = (_articles(code, scratch) for code in direction)
        yield direction, [DocumentPair(ours, source[ours], target[theirs]) for ours, theirs in titles]


def document_pairs(workdir, direction):
    """The article pairs of a work directory, as the aligner is given them."""
    articles = defaultdict(list)
    for language in direction:
        for row in rows(workdir / "sentences" / language):
            place = row["sentence_index"], row["section_index"], row["paragraph_index"]
            articles[language, row["page_id"]].append(Line(row["text"], *place, tuple(row["links"])))
    source, target = direction
    return [
        DocumentPair(str(number), articles[source, row["source_page_id"]], articles[target, row["target_page_id"]])
        for number, row in enumerate(rows(workdir / "pairs"))
    ]


def featured_articles(scratch):
    folder, workdir, direction = DATA / "featured", scratch / "featured", Direction("fr", "en")
    corpusbuild.extract(sorted(folder.glob("*.xml.bz2")), all_articles=True, workdir=workdir)
    corpusbuild.pair(langs=str(direction), links=folder / "fr-en.tsv", workdir=workdir)
    return direction, document_pairs(workdir, direction)
