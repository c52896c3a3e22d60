import gzip
import json
from itertools import groupby
from xml.sax.saxutils import escape

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.helpers import rows, write


@pytest.fixture
def translations(_aligned_once):
    """The sample's documents, each as its paragraphs, and those as pairs of an English and a French passage."""
    passages = [row for row in rows(_aligned_once / "parallel") if not row["source_is_list_item"]]
    return [
        [
            [(row["target_text"], row["source_text"]) for row in own]
            for _, own in groupby(document, lambda row: row["source_paragraph_index"])
        ]
        for _, document in groupby(passages, lambda row: row["document_id"])
    ]


def section(name, source, target, draft=None, languages=("en", "fr")):
    texts = {
        "source": {"content": source},
        "mt": draft and {"engine": "MinT", "content": draft},
        "target": {"content": target},
    }
    return {"id": name, "sourceLanguage": languages[0], "targetLanguage": languages[1]} | texts


def as_json(sections):
    return "[\n,\n" + ",\n,\n".join(json.dumps(own, indent=4, ensure_ascii=False) for own in sections) + ",\n]\n"


def as_tmx(sections):
    units = (
        "".join(
            f'<tuv xml:lang="{own[f"{side}Language"]}"><prop type="origin">{origin}</prop>'
            f"<seg>{escape(own[key]['content'])}</seg></tuv>"
            for origin, key, side in (
                ("mt", "mt", "target"),
                ("user", "target", "target"),
                ("source", "source", "source"),
            )
            if own[key]
        )
        for own in sections
    )
    body = "".join(f"<tu>{unit}</tu>" for unit in units)
    return f'<tmx version="1.4"><header sourcelang="en2fr"/><body>{body}</body></tmx>'


@pytest.mark.parametrize(("ending", "written"), [("json", as_json), ("tmx", as_tmx)])
def test_sentences_are_aligned_within_sections_and_machine_output_is_never_held_out(
    translations, ending, written, tmp_path, workdir, monkeypatch
):
    monkeypatch.setattr("corpusbuild.exchange.content_translation._CHARACTERS_AT_ONCE", 100)
    sections, by_machine = [], set()
    for number, paragraphs in enumerate(translations):
        for place, pairs in enumerate(paragraphs):
            english, french = (" ".join(f"{text}[{place + 1}]" for text in side) for side in zip(*pairs, strict=True))
            sections.append(section(f"{number}/mw{place}", english, french, french if number % 3 else "Autre chose"))
            by_machine.update(text for text, _ in pairs if number % 3)
    sections += [section("90/a", "Life", "Leben", languages=("en", "de")), section("91/a", "[1]", "[1]")]
    path = write(tmp_path / f"cx-corpora.en2fr.text.{ending}.gz", gzip.compress(written(sections).encode()))
    result = corpusbuild.import_corpus(path, format="content-translation", workdir=workdir)
    found = rows(workdir / "parallel/en-fr")
    pairs = {(row["source_text"], row["target_text"]) for row in found}
    true = {pair for paragraphs in translations for own in paragraphs for pair in own}
    assert len(pairs & true) > 0.95 * max(len(true), len(pairs))
    assert {row["original_language"] for row in found} == {"en"}
    assert all(row["machine_share"] == 1 for row in found if row["source_text"] in by_machine)
    held_out = rows(workdir / "parallel/en-fr/test") + rows(workdir / "parallel/en-fr/validation")
    assert held_out and all(row["machine_share"] < 0.1 for row in held_out)
    assert (result.dropped["section in other languages"], result.dropped["section without text on both sides"]) == (
        1,
        1,
    )
    assert corpusbuild.status(workdir=workdir).next_command != "run"


def test_html_sections_give_their_prose_and_a_pooled_file_both_directions(tmp_path, workdir):
    html = '<section><p>{} <a href="./Paris">Paris</a>.<sup class="mw-ref"><a>[1]</a></sup></p></section>'
    english, french = html.format("She lived in"), html.format("Elle vit à")
    sections = [section("1/a", english, french), section("2/a", french, english, languages=("fr", "en"))]
    path = write(tmp_path / "cx-corpora._2_.html.json", "\ufeff" + as_json(sections).replace("\n", "\r\n"))
    with pytest.raises(CorpusbuildError, match="Give --langs"):
        corpusbuild.import_corpus(path, format="content-translation", workdir=workdir)
    corpusbuild.import_corpus(path, format="content-translation", langs="fr-en", split="train", workdir=workdir)
    assert [
        (row["source_text"], row["target_text"], row["original_language"]) for row in rows(workdir / "parallel")
    ] == [("Elle vit à Paris.", "She lived in Paris.", original) for original in ("en", "fr")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "no sections"),
        (as_json([section("1/a", "A", "B")])[:-9], "cut short"),
        ('[{"en": "A"}]', "entry 1, is not"),
    ],
)
def test_a_wrong_file_is_named(content, message, tmp_path, workdir):
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.import_corpus(write(tmp_path / "a.json", content), format="content-translation", workdir=workdir)
