"""Our reading of wikitext beside MediaWiki's, and the whole flow through its API, on featured.

python -m benchmarks.rendering SCRATCH [--articles 60] [--flow]
"""

import argparse
import logging
import re
from collections import Counter
from pathlib import Path

import lxml.html

import corpusbuild
from benchmarks.data import DATA
from benchmarks.mediawiki import Front, MediaWiki
from corpusbuild.languages.profile import load_profile
from corpusbuild.wiki.sources import open_source
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.workspace.manifest import Tally

FEATURED = DATA / "featured"
_NO_PROSE = (
    "//table | //sup[@class='reference'] | "
    "//*[contains(@class, 'thumb') or contains(@class, 'error') or @class='references' or @id='toc']"
)
_MARK = re.compile(r"(\{\{[Tt]raduction/Référence\|en\|[^|{}]+\|)\d+")


def articles(language):
    parts = open_source(FEATURED / f"{language}wiki.xml.bz2").parts()
    return {page.title: page.text for part in parts for page in part.pages()}


def without_templates(text):
    """The test wiki has none."""
    while (shorter := re.sub(r"\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*+\}\}", "", text)) != text:
        text = shorter
    return text


def shown_blocks(wiki, wikitext):
    """The paragraphs and list items of MediaWiki's HTML, read without any of our code."""
    root = lxml.html.fromstring(wiki.html(wikitext))
    for element in root.xpath(_NO_PROSE):
        element.drop_tree()
    for element in root.xpath("//br | //li | //dd | //dt | //p"):
        edge = " " if element.tag == "br" else "\ue000"
        element.text, element.tail = edge + (element.text or ""), edge + (element.tail or "")
    blocks = root.xpath(
        "//*[self::p or self::li or self::dd or self::dt][not(ancestor::li or ancestor::dd or ancestor::dt)]"
    )
    texts = (" ".join(text.split()) for block in blocks for text in block.text_content().split("\ue000"))
    return [text for text in texts if text]


def our_sentences(language, wikitext):
    return ArticleRenderer(TextRules(load_profile(language))).sentences(1, "", strip_hidden(wikitext), Tally())


def judge(wiki, count):
    """Spaces and brackets are left out of the comparison, since we close the holes that removed templates leave."""
    counts = Counter()
    texts = list(articles(wiki.language).values())
    for text in map(without_templates, texts[:: max(len(texts) // count, 1)][:count]):
        shown = re.sub(r"[\s(),;\xad\u200b\u200e]", "", "".join(shown_blocks(wiki, text)))
        for sentence in our_sentences(wiki.language, text):
            is_shown = re.sub(r"[\s(),;]", "", sentence.text) in shown
            counts[is_shown] += 1
            if not is_shown:
                print("   ", sentence.text[:200])
    print(f"{wiki.language}: MediaWiki shows {counts[True]:,} of our {counts.total():,} sentences")


def flow(en, fr, scratch):
    """Each English article loses every other paragraph after its translation. The French marks name the first text."""
    english, french = articles("en"), articles("fr")
    partners = dict(line.split("\t") for line in (FEATURED / "fr-en.tsv").read_text("utf-8").splitlines()[1:])
    partners = {title: other for title, other in partners.items() if _MARK.search(french[title])}
    ids = en.load({title: [english[title], _drifted(english[title])] for title in partners.values()})
    fr.load(
        {
            title: [_MARK.sub(rf"\g<1>{ids[other][0]}", french[title]) + f"\n[[en:{other}]]"]
            for title, other in partners.items()
        }
    )
    with Front([en, fr]) as front:
        fetched = corpusbuild.download("fr", "en", translations=True, api=front.url, workdir=scratch / "api")
    print(f"API: {fetched.kept} in {len(front.requests)} requests; {fetched.dropped}; {fetched.noted}")
    results = {"API": corpusbuild.run(fetched.recipe, workdir=scratch / "api").stages[-1]}
    for kind in ("full", "current"):
        corpusbuild.extract(
            [wiki.dump(scratch / f"{wiki.language}-{kind}.xml", kind) for wiki in (en, fr)], workdir=scratch / kind
        )
        results[f"{kind} dumps"] = corpusbuild.align(workdir=scratch / kind)[-1]
    for way, result in results.items():
        print(f"{way}: {sum(count for what, count in result.kept.items() if 'passages' in what):,} passages")


def _drifted(text):
    paragraphs = enumerate(text.split("\n\n"))
    return "\n\n".join(own for at, own in paragraphs if at % 2 == 0 or not own[:1].isalpha())


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--articles", type=int, default=60)
    parser.add_argument("--flow", action="store_true")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with MediaWiki("en", options.scratch / "en").served() as en, MediaWiki("fr", options.scratch / "fr").served() as fr:
        if options.flow:
            flow(en, fr, options.scratch)
        else:
            judge(en, options.articles)
            judge(fr, options.articles)


if __name__ == "__main__":
    main()
