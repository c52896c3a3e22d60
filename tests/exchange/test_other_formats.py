import gzip

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.helpers import rows, write

MONOLINGUAL = 'Roe\tIntroduction\t"A painter.\nRoe\tLife|Youth\tShe left.\nRoe\tLife|Youth\t \nDoe\tLife\tA poet.\n'


def test_monolingual_files_add_up_by_language(tmp_path, workdir):
    english = write(tmp_path / "Bios.EN.gz", gzip.compress(("\ufeff" + MONOLINGUAL.replace("\n", "\r\n\r\n")).encode()))
    corpusbuild.import_corpus(english, format="wikibio-mono", workdir=workdir)
    french = write(tmp_path / "biographies.txt", MONOLINGUAL)
    result = corpusbuild.import_corpus(french, format="wikibio-mono", langs="fr", workdir=workdir)
    assert result.kept == {"en documents": 2, "en sentences": 3, "fr documents": 2, "fr sentences": 3}
    assert result.dropped == {"row without text": 2}
    assert [(row["section_index"], row["section_path"], row["text"]) for row in rows(workdir / "monolingual/en")] == [
        (0, ["Introduction"], '"A painter.'),
        (1, ["Life", "Youth"], "She left."),
        (0, ["Life"], "A poet."),
    ]
    assert corpusbuild.status(workdir=workdir).stages[0].state == "done"


def test_line_parallel_files_pair_up_by_name(tmp_path, workdir):
    texts = {"train.en": "\ufeffOne\u2028a\r\n\r\nTwo\r\nThree\r\n\r\n", "TRAIN.FR": 'Un\tb\n\n\n"Trois', "dev.en": "x"}
    files = [write(tmp_path / name, text) for name, text in (texts | {"dev.fr.txt": "y"}).items()]
    result = corpusbuild.import_corpus(files, format="moses", workdir=workdir)
    pairs = [(row["source_text"], row["target_text"]) for row in rows(workdir / "parallel/fr-en/train")]
    assert pairs == [("Un\tb", "One\u2028a"), ('"Trois', "Three")]
    assert (result.kept["validation passages"], result.dropped) == (1, {"row with an empty side": 1})


@pytest.mark.parametrize(
    ("format", "files", "options", "message"),
    [
        ("moses", {"train.fr": "a\nb\nc", "train.en": "a\nb"}, {}, "has 3 lines and .* has 2"),
        ("moses", {"train.fr": "a", "dev.en": "a"}, {}, "come in twos"),
        ("moses", {"train.source": "a", "train.target": "a"}, {}, "must end in its language"),
        ("moses", {"train.fr": "a", "train.en": "a"}, {"langs": "de-en"}, "named as fr-en"),
        ("moses", {"train.fr": "<d>\na", "train.en": "a\n<d>"}, {}, "Line 1 is <d> in only one"),
        ("moses", {"train.fr": "a\nb", "train.en": "a\nb", "train.docids": "x"}, {}, "docids has 1"),
        ("moses", {"train.fr": "a\nb", "train.en": "a\nb", "train.docids": "\nx"}, {}, "docids has 1"),
        ("moses", {"train.fr": "a", "train.en": "a", "train.docids": "news\tbbc.1"}, {}, "line 1: 'bbc.1' is no lang"),
        ("moses", {"train.fr": "a", "train.en": "a", "dev.docids": "x"}, {}, "No two files have the name"),
        ("moses", {"train.fr": "a", "dev.en": "a"}, {"langs": "fr-en"}, "come in twos"),
        ("wikibio-mono", {"biographies.txt": MONOLINGUAL}, {}, "does not end in its language"),
        ("wikibio-mono", {"bios.bg": MONOLINGUAL}, {"langs": "fr-en"}, "not in fr-en"),
        ("wikibio-mono", {"bios.en": "a\tb\tc\td\te"}, {}, "line 1: 5 tab-separated"),
        ("wikibio-mono", {"bios.en": MONOLINGUAL}, {"split": "train"}, "no splits"),
        ("wikibio", {"train.fr-en": MONOLINGUAL}, {}, "wikibio-mono has 3"),
    ],
)
def test_files_that_do_not_fit_are_refused(tmp_path, workdir, format, files, options, message):
    paths = [write(tmp_path / name, text) for name, text in files.items()]
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.import_corpus(paths, format=format, **options, workdir=workdir)
    assert not rows(workdir)


def documents_in(workdir):
    return [
        (row["document_id"], row["passage_index"], row["source_text"], row["original_language"])
        for row in rows(workdir / "parallel")
    ]


def test_a_mark_opens_a_document(tmp_path, workdir):
    files = [
        write(tmp_path / f"ted.dev.{code}", "\ufeff<d>\r\na\r\n\r\nb\r\n <D>\r\n<d>\r\nc") for code in ("en", "de")
    ]
    result = corpusbuild.import_corpus(files, format="moses", workdir=workdir)
    assert documents_in(workdir) == [
        ("ted.dev:1", 0, "a", None),
        ("ted.dev:1", 1, "b", None),
        ("ted.dev:6", 0, "c", None),
    ]
    assert not result.dropped
    result = corpusbuild.import_corpus(files, format="moses", max_documents=1, workdir=workdir)
    assert (result.kept["validation passages"], result.dropped) == (2, {"row after --max-documents": 1})


def test_every_takes_documents_from_all_through_a_file(tmp_path, workdir):
    files = [write(tmp_path / f"dev.{code}", "".join(f"<d>\n{n}\n{n}!\n" for n in range(7))) for code in ("en", "de")]
    corpusbuild.import_corpus(files, format="moses", workdir=workdir)
    result = corpusbuild.import_corpus(files, format="moses", every=3, workdir=workdir)
    assert [text for _, _, text, _ in documents_in(workdir)] == ["0", "0!", "3", "3!", "6", "6!"]
    assert result.dropped == {"row of a document that --every skips": 8}


@pytest.mark.parametrize("by_name", [True, False])
def test_a_file_of_ids_gives_documents_and_original_languages(tmp_path, workdir, by_name):
    ids = write(tmp_path / ("test.docids.tsv" if by_name else "IDS.tsv"), "x\tFR\r\n\r\nx;fr\r\ny\r\nx\tfr\r\n\r\n")
    names = ("test.en", "test.fr") if by_name else ("test-src.eng.txt", "test-ref.fra.txt")
    files = [write(tmp_path / name, text) for name, text in zip(names, ("A\nB\nC\nD", "a\nb\nc\nd"), strict=True)]
    options = {"files": [*files, ids]} if by_name else {"files": files, "document_ids": ids}
    corpusbuild.import_corpus(**options, format="moses", langs="fr-en", workdir=workdir)
    assert [(key.partition(":")[2], *rest) for key, *rest in documents_in(workdir)] == [
        ("x", 0, "a", "fr"),
        ("x", 1, "b", "fr"),
        ("y", 0, "c", None),
        ("x#2", 0, "d", "fr"),
    ]


def test_content_translations_tmx_gives_what_the_translator_wrote(tmp_path, workdir):
    def unit(*variants):
        tuvs = (
            f'<tuv xml:lang="{code}"><prop type="origin">{origin}</prop><seg>{text}</seg></tuv>'
            for code, origin, text in variants
        )
        return f'<tu srclang="en">{"".join(tuvs)}</tu>'

    source, draft, final = ("en", "source", "She left."), ("fr", "mt", "Elle a gauche."), ("fr", "user", "Elle part.")
    units = unit(source, draft, final) + unit(final, draft, source) + unit(source, draft)
    file = write(tmp_path / "train.tmx", f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>')
    result = corpusbuild.import_corpus(file, format="tmx", workdir=workdir)
    assert [row["target_text"] for row in rows(workdir / "parallel/en-fr")] == ["Elle part."] * 2
    assert result.dropped == {
        "machine translation beside the translator's": 2,
        "unit with only a machine translation": 1,
    }
