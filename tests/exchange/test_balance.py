import json
from collections import Counter

import pytest
from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.exchange.balancing import of_like_sizes
from tests.helpers import write

# Each document's split, gender and passages.
PEOPLE = [
    ("train", "F", 4),
    ("train", "Trans woman", 2),
    *(("train", "male", size) for size in (9, 4, 7, 2, 1)),
    ("train", "non-binary", 3),
    ("train", "NA", 5),
    ("validation", "male", 2),
    *(("test", gender, 2) for gender in ("female", "female", "man")),
]


def import_people(people, workdir):
    lines = [
        f"{split},P{number},{gender},Phrase {number} {place},Sentence {number} {place}\n"
        for number, (split, gender, size) in enumerate(people)
        for place in range(size)
    ]
    path = write(workdir.parent / "people.csv", "split,doc,gender,fr,en\n" + "".join(lines))
    corpusbuild.import_corpus(path, format="csv", workdir=workdir)


def test_each_split_is_balanced_by_whole_documents_and_the_rest_is_counted(workdir, tmp_path):
    import_people(PEOPLE, workdir)
    result = corpusbuild.export(format="jsonl", balance="gender", output=tmp_path / "out", workdir=workdir)
    written = {
        path.stem: Counter(json.loads(line)["gender"] for line in path.read_bytes().splitlines())
        for path in (tmp_path / "out").glob("*.jsonl")
    }
    assert written == {
        "train": {"female": 4, "trans woman": 2, "male": 6, "non-binary": 3},
        "test": {"female": 2, "male": 2},
    }
    assert result.dropped == {
        "passage of unknown gender": 5,
        "passage beyond the balance (male)": 19,
        "passage beyond the balance (female)": 2,
    }
    assert [result.kept[f"train {group}documents"] for group in ("female ", "male ", "")] == [2, 2, 5]
    assert result.warnings == ["The validation split is left out: it lacks documents on women or on men."]


def test_a_corpus_without_genders_is_refused(workdir, tmp_path):
    import_people([("train", "", 2)], workdir)
    with pytest.raises(CorpusbuildError, match="nothing to balance"):
        corpusbuild.export(format="moses", balance="gender", output=tmp_path / "out", workdir=workdir)


@given(st.lists(st.integers(1, 50)), st.lists(st.integers(1, 50)), st.randoms())
def test_equal_sizes_are_found_where_there_are_some_in_any_order(wanted, others, draw):
    documents = list(enumerate(wanted + others))
    sizes = {str(number): size for number, size in documents}
    chosen = of_like_sizes(wanted, sizes)
    assert sorted(sizes[document] for document in set(chosen)) == sorted(wanted)
    assert chosen == of_like_sizes(wanted, {str(n): size for n, size in draw.sample(documents, len(documents))})


def test_a_shortfall_is_made_up_for():
    assert of_like_sizes([10, 2], {"a": 7, "b": 2, "c": 5}) == ["a", "c"]
