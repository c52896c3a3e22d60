"""Real articles on one subject in two languages, for fitting. No article pair of data/comparable is among them.

independent_labels.tsv has model-labelled matches between them, by the key and the definitions of comparable.py.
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

LABELS = Path(__file__).with_name("independent_labels.tsv")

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
