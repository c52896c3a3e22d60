import json

import pytest

import corpusbuild
from benchmarks.data import DATA
from corpusbuild import CorpusbuildError, UsageError
from tests.helpers import biography, needs_shared, page, rows, write, write_dump


@pytest.fixture
def extracted(tmp_path, workdir):
    def extract(language, pages, table="sentences", column="text", **options):
        corpusbuild.extract(write_dump(tmp_path, language, pages), workdir=workdir, **options)
        return [row[column] for row in rows(workdir / table / language)]

    return extract


def test_template_redirects_apply_wherever_they_stand_in_the_dump(extracted):
    pages = [
        biography("fr", 1, "Roy", "Né le {{Jour_dit|4|6|1936}}{{Sans preuve}}."),
        page(2, "Modèle:Jour dit", "", namespace=10, redirect="Modèle:Date"),
        page(3, "Modèle:Sans preuve", "", namespace=10, redirect="Modèle:Référence nécessaire"),
    ]
    assert extracted("fr", pages) == ["Né le 4 juin 1936."]
    assert extracted("fr", pages, column="has_gap") == [False]


def test_status_names_an_unrendered_template_and_a_rule_file_renders_it(extracted, cli, tmp_path):
    pages = [biography("en", 1, "Roe", "He paid {{Old money|1200|Shillings=5}}{{Doubt}} to Ald. Smith.")]
    assert extracted("en", pages, column="has_gap") == [True, False]
    assert "gaps by template: 1 doubt, 1 old money" in cli("status")[1]
    rules = "templates:\n  Old money: '£{1:number}< {shillings}s>'\n"
    rules += "silent_templates: [Doubt]\nsentences: {abbreviations: [Ald]}"
    files = [write(tmp_path / "en.yaml", rules), write(tmp_path / "fr.yaml", "language: fr\ntemplates: {old money: x}")]
    assert extracted("en", pages, rules=files) == ["He paid £1,200 5s to Ald. Smith."]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("template: {a: b}", "template is an unknown key"),
        ("templates: {a: [b]}", "templates.a is wrong"),
        ("templates:\n  a: {1}", "templates.a is wrong"),
        ("templates: {a: '@magic'}", "names no function"),
        ("templates: {a: '{1:magic}'}", "unknown filter 'magic'"),
        ("silent_templates: ['(']", "not a regular expression"),
        ("", "holds no rules"),
    ],
)
def test_a_wrong_rule_file_is_refused(extracted, tmp_path, rules, message):
    with pytest.raises(UsageError, match=f"rules.yaml.*{message}"):
        extracted("en", [], rules=write(tmp_path / "rules.yaml", rules))


@pytest.mark.parametrize(
    ("script", "text"),
    [("simplified", "他画图，编写软件。"), ("traditional", "他畫圖，編寫軟體。"), ("original", "他画图，編寫軟體。")],
)
def test_chinese_script(extracted, script, text):
    pages = [
        page(1, "甲", "-{H|zh-cn:a;zh-tw:b}-他画图，編寫-{zh-tw:軟體;zh-cn:软件}-。\n==參考資料==\n书。{{bd|1901年}}")
    ]
    assert extracted("zh", pages, script=script) == [text]


def test_list_items_can_be_left_out(extracted):
    assert extracted("en", [biography("en", 1, "Roe", "Works:\n* One\n# Two\n: A quotation.")], lists=False) == [
        "Works:",
        "A quotation.",
    ]


def test_category_patterns_replace_the_biography_rule(extracted):
    pages = [
        biography("en", 1, "Roe"),
        page(2, "Leeds", "Big.[[Category:Cities in Yorkshire]]"),
        page(3, "Oz", "Far.[[Category:Fictional cities]]"),
    ]
    assert extracted("en", pages, "pages", "title", categories="^Cities in") == ["Leeds"]
    assert extracted("en", pages, "pages", "title", categories=["^cities", "fictional"]) == ["Leeds", "Oz"]


def test_a_sign_inside_a_comment_counts_for_nothing(extracted):
    pages = [
        page(1, "A", "Text.<!-- [[Category:1901 births]] -->"),
        biography("en", 2, "B", "Text.<!-- {{disambig}} -->"),
    ]
    assert extracted("en", pages, "pages", "title") == ["B"]


def entity(title, kind):
    claim = {"mainsnak": {"datavalue": {"value": {"id": kind}}}}
    return json.dumps(
        {
            "id": "Q1",
            "claims": {"P31": [{"mainsnak": {}}, claim], "P50": ["Q5"]},
            "sitelinks": {"enwiki": {"title": title}},
        }
    )


def test_wikidata_adds_humans(extracted, tmp_path, workdir):
    pages = [page(1, "Zoë", "Sang."), page(2, "Book", "Sold."), biography("en", 3, "Roe")]
    entities = write(tmp_path / "all.json", f"[\r\n{entity('Book', 'Q571')},\r\n\r\n{entity('Zoë', 'Q5')}\r\n]\r\n")
    assert extracted("en", pages, "pages", "biography_reason", wikidata=entities) == [
        "wikidata: human",
        "category: 1900 births",
    ]
    with pytest.raises(CorpusbuildError, match="line 1, is no Wikidata entity"):
        extracted("en", pages, wikidata=write(tmp_path / "other.json", '{"a": 1}'))


@needs_shared
@pytest.mark.parametrize("name", ["wikidata-Q42.json", "wikidata-sample-dump-20150815.json.gz"])
def test_real_wikidata_files(extracted, name):
    titles = extracted(
        "en",
        [page(1, "Douglas Adams", "Wrote."), page(2, "Universe", "Is.")],
        "pages",
        "title",
        wikidata=DATA / "links" / name,
    )
    assert titles == (["Douglas Adams"] if "Q42" in name else [])
