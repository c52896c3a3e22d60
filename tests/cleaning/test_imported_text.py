import json

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from tests.helpers import rows, write

PAIRS = [
    ("Il a Ã©crit trois romans Ã\xa0 GenÃ¨ve.", "He wrote three novels in Geneva."),
    ("Il dirige l&apos;orchestre de la ville.", "He conducts the city&#39;s orchestra."),
    ("Il aime « AT&T » et le café.", "He likes “AT&T” and coffee."),
]
REPAIRED = [
    ("Il a écrit trois romans à Genève.", "He wrote three novels in Geneva."),
    ("Il dirige l'orchestre de la ville.", "He conducts the city's orchestra."),
    PAIRS[2],
]
UNRATED = {"keep": ["not equivalent"]}


def imported(workdir, pairs=PAIRS, split="train"):
    path = write(workdir.parent / f"{split}.tsv", "fr\ten\n" + "".join(f"{fr}\t{en}\n" for fr, en in pairs))
    corpusbuild.import_corpus(path, format="tsv", workdir=workdir)


def texts(folder):
    return [(row["source_text"], row["target_text"]) for row in rows(folder)]


def test_cleaning_repairs_training_rows_and_leaves_published_ones(workdir):
    published = [("C&apos;est un test.", "It&apos;s a test.")]
    imported(workdir)
    imported(workdir, published, "test")
    assert corpusbuild.clean(workdir=workdir, **UNRATED).noted["passages with entities or mojibake repaired"] == 2
    assert texts(workdir / "parallel") == published + REPAIRED
    corpusbuild.clean(keep="all", workdir=workdir)
    assert texts(workdir / "parallel") == texts(workdir / "imported") == published + PAIRS


@pytest.mark.parametrize("seen", [PAIRS, REPAIRED])
def test_a_correction_finds_its_passage_before_or_after_the_repair(workdir, tmp_path, seen):
    imported(workdir)
    decisions = [{"source": seen[1][0], "target": seen[1][1], "decision": "reject"}]
    path = write(tmp_path / "corrections.json", json.dumps({"langs": "fr-en", "decisions": decisions}))
    result = corpusbuild.clean(corrections=path, workdir=workdir, **UNRATED)
    assert (result.dropped, result.warnings) == ({"rejected": 1}, [])


def test_an_invisible_character_makes_no_new_passage(workdir):
    imported(
        workdir,
        [("Le jardin est fermé.", "The garden is shut."), ("Le jar\xaddin est fermé.", "The gar\u200bden is shut.")],
    )
    assert corpusbuild.clean(workdir=workdir, **UNRATED).dropped == {"duplicate": 1}


@pytest.mark.parametrize(
    "scores",
    [
        "0.9\n0.2\n0.5\n",
        "\ufeffscore\r\n0,9\r\n0,2\r\n0,5\r\n\r\n",
        "".join(f"a.fr\ta.en\t{fr}\t{en}\t{score}\n" for (fr, en), score in zip(PAIRS, (0.9, 0.2, 0.5), strict=True)),
        f"{REPAIRED[1][1]}\t{REPAIRED[1][0]}\tdocument\t0.49\n",
    ],
)
def test_outside_scores_filter_and_are_remembered(workdir, tmp_path, scores):
    imported(workdir)
    result = corpusbuild.clean(scores=write(tmp_path / "scores.txt", scores), min=0.5, workdir=workdir, **UNRATED)
    assert result.dropped == {"low outside score": 1}
    assert texts(workdir / "parallel") == [REPAIRED[0], REPAIRED[2]]
    assert corpusbuild.clean(min=0.1, workdir=workdir).dropped == {}


def test_outside_scores_filter_an_aligned_corpus(aligned, tmp_path):
    source, target = texts(aligned / "parallel")[0]
    path = write(tmp_path / "scores.tsv", f"{source}\t{target}\t0.1\n")
    assert corpusbuild.clean(scores=path, min=0.5, workdir=aligned).dropped["low outside score"] == 1
    corpusbuild.align(workdir=aligned)
    assert (source, target) not in texts(aligned / "parallel")


@pytest.mark.parametrize(
    ("scores", "least", "message"),
    [
        ("\n", 0.5, "has no scores"),
        ("0.9\n0.2\n", 0.5, "2 scores without their texts"),
        ("0.9\nnan\n0.5\n", 0.5, "line 2, must end in a score"),
        ("autre\tother\t0.9\n", 0.5, "scores no passage"),
        ("0.9\n0.2\n0.5\n", None, "go together"),
    ],
)
def test_scores_that_do_not_fit_change_nothing(workdir, tmp_path, scores, least, message):
    imported(workdir)
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.clean(scores=write(tmp_path / "scores.txt", scores), min=least, workdir=workdir, **UNRATED)
    assert texts(workdir / "parallel") == PAIRS
