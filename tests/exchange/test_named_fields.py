import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.exchange.delimited import read_delimited
from corpusbuild.workspace.manifest import Tally
from tests.helpers import rows, write

TEXTS = [('"Non, dit-elle.', '"No, she said.'), ('Jamais."', 'Never."'), ("Un\u2028deux", "One\u2028two")]
TMX = """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="EN-US"/><body>
<tu><tuv xml:lang="fr-FR"><seg>Elle <bpt i="1">&lt;b&gt;</bpt>part<ept i="1">&lt;/b&gt;</ept>
   <hi>vite</hi>.</seg></tuv><tuv lang="EN-US"><seg>She leaves &amp; runs.</seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>Alone.</seg></tuv></tu>
</body></tmx>"""


def table(header, texts, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *texts])
    return text.getvalue()


def imported(tmp_path, name, content, **options):
    format = name.removesuffix(".gz").rpartition(".")[2]
    result = corpusbuild.import_corpus(
        write(tmp_path / name, content), format=format, workdir=tmp_path / "w", **options
    )
    return result, rows(tmp_path / "w/parallel")


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("train.tsv", "fr\ten\n" + "".join(f"{a}\t{b}\n" for a, b in TEXTS), {}),
        ("train.tsv", table(["FR", "EN"], TEXTS, delimiter="\t"), {}),
        ("train.csv", "\ufeff" + table(["Français", "English"], TEXTS, delimiter=";"), {}),
        ("train.csv", "My corpus\n\n" + table(["id", "en", "fr"], [(1, b, a) for a, b in TEXTS]) + ",,\n", {}),
        ("train.fr-en.csv.gz", gzip.compress(table(["src", "tgt"], TEXTS).encode()), {}),
        ("train.en-fr.csv", table(["source", "target"], [own[::-1] for own in TEXTS]), {"langs": "fr-en"}),
        ("train.csv", table(["b", "a"], TEXTS, quoting=csv.QUOTE_ALL), {"columns": "B,A", "langs": "fr-en"}),
        ("train.jsonl", "\n\n".join(json.dumps({"translation": {"en": b, "fr": a}}) for a, b in TEXTS), {}),
        (
            "a.jsonl",
            "\r\n".join(json.dumps({"fra": a, "eng": b, "split": "Train"}, ensure_ascii=False) for a, b in TEXTS),
            {},
        ),
    ],
    ids=range(9),
)
def test_a_table_as_users_save_it_gives_the_same_texts(tmp_path, name, content, options):
    result, found = imported(tmp_path, name, content, **options)
    assert (result.stage, result.kept["train documents"]) == ("parallel/fr-en", 3)
    assert [(row["source_text"], row["target_text"]) for row in found] == TEXTS


@settings(max_examples=300)
@given(
    st.sampled_from(["\t", ",", ";", "plain"]),
    st.lists(st.tuples(*[st.from_regex('"?a["\t\n,; \u2028b]{0,4}["c]', fullmatch=True)] * 2), min_size=1, max_size=4),
)
def test_quotes_tabs_and_line_breaks_shift_no_row(tmp_path_factory, separator, texts):
    if separator == "plain":
        # One bare quotation mark shows that the others are text too.
        texts = [("x", '5"'), *(tuple(own.replace("\t", " ").replace("\n", " ") for own in row) for row in texts)]
        content = "".join(f"{a}\t{b}\n" for a, b in [("fr", "en"), *texts])
    else:
        content = table(["fr", "en"], texts, delimiter=separator)
    path = write(tmp_path_factory.getbasetemp() / "table", content)
    found = read_delimited(path, lambda keys: keys == ["fr", "en"], Tally())
    assert [tuple(record.values()) for _, record in found] == texts


def test_other_columns_give_documents_sections_and_splits(tmp_path):
    content = "Doc ID;Split;Section;fr;en;score\nd;dev;Vie|Éveil;a;b;0,5\n d ;dev;Vie|E\u0301veil;c;d;NA\n"
    content += "e;test;;;f;\ne;test;;g;h;1\n"
    result, (tested, first, second) = imported(tmp_path, "all.csv", content)
    assert result.dropped == {"row with an empty side": 1}
    assert (result.kept["validation documents"], result.kept["test passages"]) == (1, 1)
    assert (first["score"], second["score"], tested["source_section_path"]) == (0.5, None, ["Introduction"])
    assert (second["passage_index"], second["target_section_index"], second["source_section_path"]) == (
        1,
        0,
        ["Vie", "Éveil"],
    )


def test_another_tools_tmx(tmp_path):
    result, (row,) = imported(tmp_path, "train.tmx", TMX.encode("utf-16"))
    assert (result.stage, result.dropped) == ("parallel/en-fr", {"row with an empty side": 1})
    assert (row["source_text"], row["target_text"]) == ("She leaves & runs.", "Elle part vite.")


def test_swapped_columns_are_refused(tmp_path):
    texts = [("She was born in the city and she died there.", "Elle est née dans la ville et elle y est morte.")]
    content = table(["source", "target"], texts)
    assert imported(tmp_path, "train.csv", content, langs="en-fr")[0].kept["train passages"] == 1
    with pytest.raises(CorpusbuildError, match=r"The fr side of .* reads like en, and the other way round"):
        imported(tmp_path / "other", "train.csv", content, langs="fr-en")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("train.tsv", "Elle part.\tShe leaves.\n", "no header"),
        ("train.tsv", "fr\ten\na\tb\nc\td\te\n", "line 3, has 3 field"),
        ("train.csv", 'fr,en\na,b\n"c,d\ne,f\n', "line 3: a quoted field"),
        ("train.csv", "fr,en,fr\na,b,c\n", "no header|two columns"),
        ("train.csv", "source,target\na,b\n", "Give --langs"),
        ("train.csv", "fr,en,de\na,b,c\n", "no header"),
        ("train.csv", "fr,en\na,\n", "row with an empty side 1"),
        ("corpus.csv", "fr,en\na,b\n", "Give --split"),
        ("train.csv", "fr,en,split\na,b,eval\n", "line 2: split cannot be 'eval'"),
        ("train.jsonl", '[{"fr": "a", "en": "b"}]', "line 1, is not a whole JSON object"),
        ("train.jsonl", '{"fr": "a\\ud800", "en": "b"}', "line 1: text cannot be"),
        ("train.jsonl", '{"fr": ["a"], "en": "b"}', "line 1: text cannot be"),
        ("train.tmx", TMX[:300].encode("utf-16"), "not well-formed"),
        ("train.huggingface", "version https://git-lfs", "git lfs pull"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(CorpusbuildError, match=message):
        imported(tmp_path, name, content)
    assert not (tmp_path / "w/parallel").exists()
