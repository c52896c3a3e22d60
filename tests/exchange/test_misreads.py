"""A file as people really have it gives the clean file's rows, or a message that names the cause."""

import io
import json

import pytest
from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.core.files import text_lines
from tests.helpers import rows, write

PAIRS = [("Oui, merci.", "Yes, thanks."), ("Non.", "No.")]


def imported(folder, files, format=None, **options):
    paths = [write(folder / name, content) for name, content in files.items()]
    format = format or paths[0].suffix[1:]
    result = corpusbuild.import_corpus(paths, format=format, workdir=folder / "w", **options)
    return result, [(row["source_text"], row["target_text"]) for row in rows(folder / "w/parallel")]


def tmx(*units):
    def variants(unit):
        return "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items())

    return {"train.tmx": f"<tmx><header/><body>{''.join(f'<tu>{variants(unit)}</tu>' for unit in units)}</body></tmx>"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("train.tsv", 'fr\ten\r\n"Oui, merci."\t"Yes, thanks."\r\nNon.\tNo.\r\n'),
        ("train.csv", '"a;b",fr,en\n,"Oui, merci.","Yes, thanks."\n,Non.,No.\n'.replace("a;b", "a;b")),
        ("train.tsv", "fr\ten\nOui,\rmerci.\tYes, thanks.\r\r\nNon.\tNo.\n"),
        ("train.csv", '\ufefffr,en\n"Oui, merci.","Yes, thanks."\n\ufefffr,en\nNon.,No.\n'),
        ("train.csv", 'fr,en\n"Oui, merci.","Yes, thanks."\n\ufeff"EN","FR"\nNo.,Non.\n'),
        ("train.csv", 'fr,en\n"Oui, merci.","Yes, thanks."\nEnglish,Français\nNo.,Non.\n'),
        ("train.csv", 'Mine, 2026\n\nfr,en\n"Oui, merci.","Yes, thanks."\nNon.,No.\n'),
        ("train.jsonl", '{"fr-FR": "Oui, merci.", "en": "Yes, thanks."}\n\ufeff{"French": "Non.", "en": "No."}'),
    ],
    ids=range(8),
)
def test_the_clean_files_rows(tmp_path, name, content):
    assert imported(tmp_path, {name: content})[1] == PAIRS


def test_lines_that_end_in_cr_alone_are_refused(tmp_path):
    with pytest.raises(CorpusbuildError, match="end in CR alone"):
        imported(tmp_path, {"train.fr": "Oui.\rNon.\r", "train.en": "Yes.\rNo.\r"}, "moses")


@pytest.mark.parametrize(
    "pairs",
    [
        [('"Oui, merci."', '"Yes, thanks."'), ("Non, merci.", "No.")],
        [('"Oui, merci."', '"Yes."')],
        [("Hund", "dog"), ("es", "it")],
    ],
)
def test_what_only_looks_like_quoting_or_a_header_is_text(tmp_path, pairs):
    content = "".join(f"{a}\t{b}\n" for a, b in [("de", "en"), *pairs])
    assert imported(tmp_path, {"train.tsv": content})[1] == pairs


@given(st.text("a \r\n\u2028\x0b\x85", max_size=20))
def test_lines_end_as_wc_counts_them(text):
    assert len(list(text_lines(io.BytesIO(f"{text}\n".encode()), "text"))) == text.count("\n") + 1


def test_stray_carriage_returns_shift_no_pair(tmp_path):
    files = {"train.fr": "Oui,\rmerci.\nNon.\n", "train.en": "Yes, thanks.\nNo,\rnever.\n"}
    assert imported(tmp_path, files, "moses")[1] == [PAIRS[0], ("Non.", "No, never.")]


@pytest.mark.parametrize("langs", [None, "fr-en"])
@pytest.mark.parametrize("first", [1, 200])
def test_one_language_under_several_tags(tmp_path, first, langs):
    units = [{"fr-FR": "a", "en-US": "b"}] * first + [{"fr": "c", "en-GB": "d"}] * 300
    result, found = imported(tmp_path, tmx(*units), langs=langs)
    assert (found, result.dropped) == ([("a", "b")] * first + [("c", "d")] * 300, {})


def test_two_tags_in_one_unit_are_chosen_between(tmp_path):
    files = tmx({"fr": "couleur", "en-US": "color", "en-GB": "colour"})
    with pytest.raises(CorpusbuildError, match=r"en_us and en_gb side by side.*--columns en_us,"):
        imported(tmp_path, files, langs="fr-en")
    assert imported(tmp_path, files, langs="fr-en", columns="fr,en-GB")[1] == [("couleur", "colour")]


def test_a_pair_that_starts_late_in_a_memory_is_found(tmp_path):
    result, found = imported(tmp_path, tmx(*[{"de": "a", "en": "b"}] * 250, {"fr": "c", "en": "d"}), langs="fr-en")
    assert (found, result.dropped) == ([("c", "d")], {"row with an empty side": 250})


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('<ph type="lb"/>', "un mot"),
        (" <ph>&lt;br/&gt;</ph> ", "un mot"),
        (r"<ph>\line </ph>", "un mot"),
        ('<ept i="1">&lt;/li&gt;</ept><bpt i="2">&lt;li&gt;</bpt>', "un mot"),
        ('<bpt i="1">&lt;b&gt;</bpt>', "unmot"),
    ],
)
def test_a_break_in_a_segment_parts_words(tmp_path, code, text):
    assert imported(tmp_path, tmx({"fr": f"un{code}mot", "en": "b"}))[1] == [(text, "b")]


@pytest.mark.parametrize(
    ("files", "format", "message"),
    [
        ({"train.de-en.tsv": "Hund\tdog\n" * 5 + "es\tit\nMaus\tmouse\n"}, "tsv", "seems to have no header: line 6"),
        ({"train.csv": "fr,en\na,b\nde,en\nc,d\n"}, "csv", "line 3, is a second header"),
        ({"train.csv": "fr,en\na,b\nsource,target\nc,d\n"}, "csv", "line 3, is a second header"),
        ({"train.tsv": "fr\ten\na\tb\n".encode("utf-16-le")}, "tsv", "line 1 has NUL characters, as UTF-16"),
        ({"train.fr": "a\n".encode("utf-16-be"), "train.en": "b\n".encode("utf-16-be")}, "moses", "NUL"),
        ({"train.jsonl": '{"fr": "a\\u0000", "en": "b"}'}, "jsonl", "row 1, has NUL"),
        ({"train.fr-en": 'A\tVie\tLife\t"Oui, merci."\tYes.\n'}, "wikibio", "quoted as a spreadsheet"),
        ({"train.csv": "fr,en\na,b\n" + "a" * 2_000_000 + ",b\n"}, "csv", "line 3, has a field that is too long.*Cut"),
        ({"train.csv": 'fr,en\n"a,b\n' + "c,d\n" * 300_000}, "csv", "line 2, .* quotation mark may be missing"),
        ({"train.fr": "a\n" + "a " * 10_000_000, "train.en": "a\nb"}, "moses", "row 2, has a text that is too long"),
        ({"bios.fr": "A\tVie\t" + "a" * 2_000_000}, "wikibio-mono", "row 1, has a text that is too long"),
        (tmx({"fr": "a" * 20_000_000, "en": "b"}), "tmx", "too long"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(tmp_path, files, format, message):
    with pytest.raises(CorpusbuildError, match=message):
        imported(tmp_path, files, format)
    assert not rows(tmp_path / "w")


def test_a_first_row_that_passes_for_a_header_is_refused(tmp_path):
    content = "es\tit\n" + "Der Hund schläft unter dem Tisch.\tThe dog is sleeping under the table.\n" * 10
    with pytest.raises(CorpusbuildError, match=r"The es side of .* reads like de.*--langs es-it"):
        imported(tmp_path, {"train.tsv": content})
    assert imported(tmp_path, {"train.tsv": content}, langs="es-it")[0].kept["train passages"] == 10


def test_a_long_csv_field_is_text_like_any_other(tmp_path):
    assert imported(tmp_path, {"train.csv": f"fr,en\n{'a' * 200_000},b\n"})[1] == [("a" * 200_000, "b")]


def test_a_deeply_nested_section_cell_is_a_heading(tmp_path):
    cell = '["a",' + "[" * 5000 + "]" * 5001
    imported(tmp_path, {"train.jsonl": json.dumps({"fr": "a", "en": "b", "section": cell})})
    assert rows(tmp_path / "w/parallel")[0]["source_section_path"] == [cell]


@pytest.mark.parametrize("document", ["x", ""])
@pytest.mark.parametrize("pairs", [[("<d>", "<d>"), ("a", "b")], [("a", "b"), ("<d>", "d")], [("<D>", "<d>")]])
def test_a_sentence_like_the_document_mark_survives_moses(tmp_path, pairs, document):
    imported(tmp_path, {"train.tsv": "fr\ten\tdoc\n" + "".join(f"{a}\t{b}\t{document}\n" for a, b in pairs)})
    corpusbuild.export(format="moses", output=tmp_path / "out", workdir=tmp_path / "w")
    corpusbuild.import_corpus(tmp_path / "out", format="moses", workdir=tmp_path / "again")
    assert [(row["source_text"], row["target_text"]) for row in rows(tmp_path / "again/parallel")] == pairs


def test_marks_that_open_the_documents_of_an_id_file_stay_marks(tmp_path):
    files = {"train.fr": "<d>\na\n<d>\nb", "train.en": "<d>\nc\n<d>\nd", "train.docids": "x\nx\ny\ny"}
    assert imported(tmp_path, files, "moses")[1] == [("a", "c"), ("b", "d")]
