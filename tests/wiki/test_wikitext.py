import json

import pytest
from hypothesis import given, strategies as st

from benchmarks.data import SHARED
from corpusbuild.languages.profile import known_languages, load_profile
from corpusbuild.wikitext.articles import ArticleRenderer, TextRules
from corpusbuild.wikitext.blocks import strip_hidden
from corpusbuild.wikitext.markers import MARKER
from corpusbuild.workspace.manifest import Tally
from tests.helpers import needs_shared


def sentences(wikitext, language="en", tally=None):
    return ArticleRenderer(TextRules(load_profile(language))).sentences(
        1, "Title", strip_hidden(wikitext), tally or Tally()
    )


def texts(wikitext, language="en"):
    return [sentence.text for sentence in sentences(wikitext, language)]


def test_sentences_know_their_section_paragraph_and_order():
    article = "One. Two.\n\nThree.\n== Life ==\n=== ''Youth'' ===\nFour\ngoes on.\n* Five\n== Work ==\nSix."
    assert [
        (s.section_index, s.section_path, s.paragraph_index, s.sentence_index, s.text) for s in sentences(article)
    ] == [
        (0, ["Introduction"], 0, 0, "One."),
        (0, ["Introduction"], 0, 1, "Two."),
        (0, ["Introduction"], 1, 2, "Three."),
        (1, ["Life", "Youth"], 2, 3, "Four goes on."),
        (1, ["Life", "Youth"], 3, 4, "Five"),
        (2, ["Work"], 4, 5, "Six."),
    ]
    assert [s.text for s in sentences(article) if s.is_list_item] == ["Five"]


def test_end_matter_goes_with_its_subsections_but_not_what_follows():
    assert texts("A.\n==See Also==\nB.\n===More===\nC.\n==Legacy==\nD.") == ["A.", "D."]


def test_a_picture_goes_under_any_name_of_its_namespace():
    assert texts("[[Imagem:Rio.JPG|thumb|O rio]] Veja [[:Imagem:Rio.png|isto]].", "pt") == ["Veja isto."]


def test_links_belong_to_their_sentence():
    first, second = sentences("[[ada_Lovelace#Life|Ada]] met [[Babbage]]. [[London]] was grey.[[fr:Ada]]")
    assert (first.text, first.links) == ("Ada met Babbage.", ["Ada Lovelace", "Babbage"])
    assert (second.text, second.links) == ("London was grey.", ["London"])


def test_an_unknown_template_is_a_gap_only_inside_a_sentence():
    tally = Tally()
    article = "{{Hatnote x}}\nHe paid {{Odd sum|\n3}} for it. {{Odd name}} sold it.{{Odd note}} It broke.\n{{Odd box}}"
    assert [(s.text, s.has_gap) for s in sentences(article, tally=tally)] == [
        ("He paid for it.", True),
        ("sold it.", True),
        ("It broke.", False),
    ]
    assert tally.noted == {"unrendered odd sum": 1, "unrendered odd name": 1}


@pytest.mark.parametrize(
    ("language", "wikitext", "text"),
    [
        ("en", "Born {{Birth_date|df=yes|1901|05|03}}.", "Born 3 May 1901."),
        ("en", "A {{convert|5|to|8|mi|km}} walk.", "A 5 to 8 miles (8.0 to 12.9 km) walk."),
        ("en", "A {{convert|100|ft|m|adj=on}} wall.", "A 100-foot (30 m) wall."),
        (
            "en",
            "He is {{convert|6|ft|4|in}} or {{cvt|5|ft|10|in|cm}}.",
            "He is 6 feet 4 inches (1.93 m) or 5 ft 10 in (178 cm).",
        ),
        ("en", "Asia ({{IPAc-en|a}} or {{IPAc-en|b}}) is large.", "Asia is large."),
        ("en", "Roe ([[Irish]]: {{IPA|a}}, {{respell|b}}; 1901–1980) wrote.", "Roe (1901–1980) wrote."),
        ("en", "Roe ({{IPA-de|a}} born 1901) wrote.", "Roe (born 1901) wrote."),
        ("en", "Li ({{zh|s=李白|p=Lǐ Bái}}) wrote.", "Li (Chinese: 李白; pinyin: Lǐ Bái) wrote."),
        ("en", "{{Odd box\n|a=1\n}}Roe wrote.&lt;ref&gt;x&lt;/ref&gt;", "Roe wrote."),
        ("fr", "{{quand|Dès lors}}, il écrit{{qui|date=mai}}.", "Dès lors, il écrit."),
        ("en", "Up {{convert|8848|m|ft}}.", "Up 8,848 metres (29,029 ft)."),
        ("en", "It was {{convert|-40|C}}.", "It was −40 °C (−40 °F)."),
        ("en", "Roe ({{lang-de|Reh}}; {{IPA|x}}) left.", "Roe (German: Reh) left."),
        ("en", "{{Template:Nowrap|1=a=b}} holds.", "a=b holds."),
        ("en", "Use <nowiki>{{x}} ''y''</nowiki> &amp; 1 < 2.", "Use {{x}} ''y'' & 1 < 2."),
        ("en", "See [https://example.org the site]<ref name=a/> now<REF>x</REF>.", "See the site now."),
        ("en", "{{Infobox x\n|a={{b|[[c|d]]}}\n|}}'''Roe''' lived.", "Roe lived."),
        ("fr", "Le {{date|1901-05-01}}, {{unité|2500|km|2}}.", "Le 1er mai 1901, 2 500 km²."),
        ("fr", "En {{date||janvier|1610}}, au {{-s|V}}", "En janvier 1610, au Ve siècle av. J.-C."),
        ("fr", "Aux {{s2|XV|XVI}}, {{formatnum:12345.6}}.", "Aux XVe et XVIe siècles, 12 345,6."),
        ("de", '[[Datei:a.jpg|mini|Bild]]Er sagte {{"|Nein}}.', "Er sagte „Nein“."),
        ("bg", "Рим ({{lang|it|Roma}}) е град.", "Рим (на италиански: Roma) е град."),
        ("zh", "他（{{bd|1901年|5月3日|1980年|}}）是畫家-{乾}-。", "他（1901年5月3日－1980年）是画家乾。"),
        ("fr", "Du 15 au {{date|22 septembre 1925-}}, la {{1ère}} part.", "Du 15 au 22 septembre, la 1re part."),
        ("fr", "Le {{date|1er mai 1901}} ou le {{date|2 juin|1902}}.", "Le 1er mai 1901 ou le 2 juin 1902."),
        ("en", "Some 10<sup>−6</sup> or 2<sup>1.5</sup> of the 2<sup>nd</sup>.", "Some 10⁻⁶ or 2^(1.5) of the 2nd."),
        ("en", "{{nihongo|Kyoto|京都|Kyōto|capital}} is old.", "Kyoto (京都, Kyōto, capital) is old."),
        ("en", "A\u00a0b\u3000c\td\u200be.", "A b c de."),
        ("zh", "{{NoteTA|1=zh-cn:软件;zh-tw:軟體}}他寫軟體（{{lang|ja|東京}}）。", "他写软件（東京）。"),
        ("pt", "Tem {{formatnum:12345.6}} km.", "Tem 12 345,6 km."),
        ("el", "Έχει {{formatnum:12345.6}} χλμ.", "Έχει 12.345,6 χλμ."),
        ("bn", "মোট {{formatnum:1234567}} জন।", "মোট ১২,৩৪,৫৬৭ জন।"),
    ],
)
def test_renders_what_a_reader_sees(language, wikitext, text):
    assert [(s.text, s.has_gap) for s in sentences(wikitext, language)] == [(text, False)]


@pytest.mark.parametrize("template", ["{{nowrap|a|b}}", "{{lang|de|Reh|odd=b}}", "{{birth date|1901|5|3|odd=b}}"])
def test_a_rule_that_would_drop_an_argument_leaves_a_gap(template):
    assert [sentence.has_gap for sentence in sentences(f"She wrote {template} there.")] == [True]


def test_block_markup_parts_sentences_and_a_templates_table_goes():
    article = "One<div>Two</div>Three\n{{Odd table start}}\n|-\n| a || b\nmore\n|}\nFour."
    assert texts(article) == ["One", "Two", "Three", "Four."]


def test_end_matter_is_known_by_what_it_holds():
    cited = "* Коваль І. Життя. — К.: Наука, 1990. — 200 с.\n* [http://example.org Сайт]"
    article = f"Вступ.\n==А==\n{cited}\n==Б==\nТекст тут.\n==В==\n* 1990 — премія\n==Г==\n* [[Київ]]\n* [[Львів]]"
    assert texts(article, "uk") == ["Вступ.", "Текст тут.", "1990 — премія"]


@pytest.mark.parametrize("damage", ["{{lang|fr|", "[[", "<ref>", "<!--", "''", "\n{|\n|a", "}}", "]]"])
def test_unbalanced_markup_spares_other_paragraphs(damage):
    kept = texts(f"First one.\n\nSecond {damage} one.\n\nThird [[x|one]].<ref>y</ref>")
    assert (kept[0], kept[-1]) == ("First one.", "Third one.")


MARKUP = "{{ }} [[ ]] | = == '' ''' <ref> </ref> <!-- --> {| |} -{ }- : * &#xF0000; \U000f0000 [ ] < > . a B 1 -3 0 中"
NAMES = "date convert unité lang bd frac s2 birth_date as_of formatnum: File: km C"


@given(
    st.sampled_from([*known_languages(), "xx"]),
    st.lists(st.sampled_from([*MARKUP.split(), *NAMES.split(), "\n", " "]), max_size=40),
)
def test_any_markup_gives_tidy_sentences_in_order(language, pieces):
    found = sentences("".join(pieces), language)
    assert [sentence.sentence_index for sentence in found] == list(range(len(found)))
    for sentence in found:
        assert sentence.text == " ".join(sentence.text.split()) != ""
        assert not MARKER.search(sentence.text + "".join(sentence.section_path + sentence.links))


WORD = st.text("abcdef", min_size=4, max_size=6)
WRAPPERS = ["{}", "''{}''", "[[Some page|{}]]", "{{{{nowrap|{}}}}}", "{}<ref>{{{{cite|x}}}}</ref>", "<small>{}</small>"]


@given(st.lists(st.tuples(WORD, st.lists(st.sampled_from(WRAPPERS), max_size=3, unique=True)), min_size=1, max_size=6))
def test_nested_markup_leaves_exactly_the_words(wrapped_words):
    pieces = []
    for word, wrappers in wrapped_words:
        for wrapper in wrappers:
            word = wrapper.format(word)
        pieces.append(word)
    assert texts(" ".join(pieces)) == [" ".join(word for word, _ in wrapped_words)]


@needs_shared
def test_shared_cases():
    cases = [json.loads(line) for line in (SHARED / "cases.jsonl").read_text(encoding="utf-8").splitlines()]
    assert cases
    assert [texts(case["wikitext"], case["lang"]) for case in cases] == [case["sentences"] for case in cases]


@pytest.mark.parametrize(
    ("language", "wikitext", "expected"),
    [
        (
            "en",
            'Born <span class="a" style="DISPLAY: none; display: none">(<span>1900</span>) [[X]]</span>in May.',
            "Born in May.",
        ),
        (
            "en",
            "She joined [[Band|''Wow! The Band'']] and [[St. Who? Why]] then.",
            "She joined Wow! The Band and St. Who? Why then.",
        ),
        ("fr", "Mort le {{date de décès|9 juin 1952|9 juin 1880}}.", "Mort le 9 juin 1952 (à 72 ans)."),
        ("fr", "Mort le {{date de décès|1|3|1952|2|3|1950}}.", "Mort le 1er mars 1952 (à 1 an)."),
        ("fr", "Mort le {{date de décès|4|mars|1952|au cinéma}}.", "Mort le 4 mars 1952."),
    ],
)
def test_hidden_text_stops_in_links_and_ages_are_as_a_reader_sees_them(language, wikitext, expected):
    assert texts(wikitext, language) == [expected]


@pytest.mark.parametrize(
    ("language", "wikitext", "expected"),
    [
        ("en", "{{HMS|Hood|51}}, {{hms|Hood|51|6}}, {{USS|Pinta||2}}", "HMS Hood (51), HMS Hood, Pinta"),
        ("en", "{{ship|German battleship|Bismarck||2}} and {{SMS|Emden|1908|3}}", "Bismarck and Emden (1908)"),
        (
            "en",
            "{{convert|1.88|m|ftin}}, {{convert|153|cm|ftin|abbr=on}}",
            "1.88 metres (6 ft 2 in), 153 cm (5 ft 0 in)",
        ),
        ("en", "{{convert|160|mi/h|km/h|abbr=on}} in {{by|1915}}", "160 mph (260 km/h) in 1915"),
        ("fr", "En {{Year|1984|en sport}}, 4{{ème}} à {{grec ancien|Δῆλος|Dễlos}}", "En 1984, 4e à Δῆλος / Dễlos"),
        ("fr", "'''Sid''' joue en tant qu'[[Batteur|''batsman'']]", "Sid joue en tant qu'batsman"),
        ("fr", "'''Ann''' lit l'{{lang|en|''Observer''}}", "Ann lit l'Observer"),
    ],
)
def test_common_templates_of_biographies_leave_no_gap(language, wikitext, expected):
    assert [(own.text, own.has_gap) for own in sentences(wikitext, language)] == [(expected, False)]
