"""Our readers of wikitext, SQL and trees, each with the pieces that its input is made of."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from corpusbuild import CorpusbuildError, format_rst, read_rst
from corpusbuild.languages.profile import known_languages, load_profile
from corpusbuild.wiki.biography import BiographyDetector
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wiki.marks import MarkFinder
from corpusbuild.wiki.sql import SqlDump, unescaped
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.wikitext.titles import normalise_title
from corpusbuild.workspace.manifest import Tally
from tests.helpers import write

SPACES = ["\n", "\n\n", " ", "\t", "\xa0"]
MARKUP = """
{{ }} [[ ]] | = == '' ''' ' <ref> </ref> <ref <!-- --> {| |} -{ }- : ; * # & &amp; &#xF0000; &#99999999999;
<nowiki> </nowiki> <math> <br <span <sup> </sup> [http:// [ ] < > { } ( ) （ ） , . ! ? … « » " “ 。 《 __ _ - / %
a B A. Mr. av. 1 0 -3 1.5 1e9 1901 XIX ٣ ² 中 é \u0301 \U000f0000 \ufdd0 km to en zh-cn: File: Category: births
"""
WIKITEXT = [
    *SPACES,
    *MARKUP.split(),
    *("[[Category:1901 births]]", "{{Translated page|fr|", "{{Traduction/Référence|en|", "{{Превод от|", "{{IPA|a}}"),
    *("{{x}}", "[[a]]", "{{formatnum:", "{{#if:", "{{#expr:", "\n== a ==\n", "He left. "),
]
SQL = [*SPACES, *"(),;'\\1aé", "''", "\\'", "_binary '", "(1,", "(1,'", "'en',", "'),", "(1,'en','A'),", "--", "NULL"]
DIS = [
    *SPACES,
    *["(", ")", "_!", "a", "1", "//TT_ERR", "<P>", "-LRB-"],
    *("( Root ", "( Nucleus ", "( Satellite ", "(span 1 2)", "(leaf 1)", "(rel2par ", "(rel2par list)", "(text _!"),
    *("(text _!a_!)", "( Nucleus (text _!a_!))", "( Satellite (rel2par cause) (text _!b_!))"),
]
BRACKETS = [
    *SPACES,
    "[ ",
    "] ",
    "[[ ",
    "a ",
    "nucleus ",
    "span ",
    "] nucleus span ",
    "] satellite cause ",
    "[ a ] nucleus list ",
]
# Each N becomes a new number, and P the one before it.
RS3 = [
    *(
        '<segment id="N">a</segment>',
        '<segment id="N" parent="P" relname="cause">b</segment>',
        '<segment id="N"> </segment>',
    ),
    *('<segment id="N" parent="0" relname="list">c</segment>', '<segment id="N" parent="0" relname="rN">d</segment>'),
    *(
        '<group id="N" type="span" parent="P" relname="span"/>',
        '<group id="N" type="multinuc" parent="0" relname="list"/>',
    ),
    *(
        '<group id="N" parent="N"/>',
        '<segment id="N" parent="P" relname="span">e</segment>',
        '<rel name="list" type="multinuc"/>',
    ),
    *("<segment>", "&amp;", "<!--", "\n"),
]


class Reader(NamedTuple):
    # Takes a text and a scratch folder. It may refuse the text, and must raise nothing else.
    read: Callable
    pieces: list[str]


@cache
def _wiki(language):
    profile = load_profile(language)
    return BiographyDetector(profile, {}), MarkFinder(profile), ArticleRenderer(TextRules(profile))


def _read_wikitext(language, text, _folder):
    (detector, marks, renderer), bare = _wiki(language), strip_hidden(text)
    detector.might_keep(text)
    detector.judge("Title", bare)
    list(marks.find(RawPage(1, 1, 0, "Title", None, True, text[:500], text), bare))
    with suppress(OverLimitError):
        renderer.sentences(1, "Title", bare, Tally())


def _read_sql(text, folder):
    with suppress(CorpusbuildError):
        dump = SqlDump.open(write(folder / "a.sql", f"INSERT INTO `langlinks` VALUES {text}"))
        for columns in ((int, str, str), (int, int, str, str)):
            for row in dump.rows(*columns):
                normalise_title(unescaped(row[-1]))


def _read_trees(ending, text, folder):
    if ending == "rs3":
        parts = text.split('id="N"')
        numbered = (
            f'id="{n}"' + part.replace("N", str(n)).replace("P", str(n - 1)) for n, part in enumerate(parts[1:], 1)
        )
        text = f'<rst><group id="0" type="multinuc"/>{parts[0]}{"".join(numbered)}</rst>'
    with suppress(CorpusbuildError):
        trees = [tree.binarised() for tree in read_rst(write(folder / f"a.{ending}", text))]
        for to in ("brackets", "rs3", "dependencies"):
            format_rst(trees, to)


def _template_openings(language):
    return [f"{{{{{names.split(', ')[0]}|" for names in load_profile(language).templates]


READERS = {
    **{
        f"wikitext {code}": Reader(partial(_read_wikitext, code), [*WIKITEXT * 2, *_template_openings(code)])
        for code in (*known_languages(), "xx")
    },
    "sql": Reader(_read_sql, SQL),
    "dis": Reader(partial(_read_trees, "dis"), DIS),
    "brackets": Reader(partial(_read_trees, "brackets"), BRACKETS),
    "rs3": Reader(partial(_read_trees, "rs3"), RS3),
}
