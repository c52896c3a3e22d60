from collections import Counter

from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild.core.options import SPLITS
from corpusbuild.workspace.splits import DocumentSize, assign_splits, draw_splits


@given(
    st.lists(st.tuples(st.sampled_from(["fr", "en", None]), st.integers(1, 300)), min_size=1, max_size=40),
    st.integers(0, 9),
)
def test_any_corpus_gets_as_many_splits_as_it_has_documents_for(sizes, seed):
    documents = [DocumentSize(str(number), *size) for number, size in enumerate(sizes)]
    splits = assign_splits(documents, 2000, 2000, seed)
    assert set(splits.values()) == set(["train", "test", "validation"][: len(documents)])
    assert splits == assign_splits(documents[::-1], 2000, 2000, seed)
    if len(documents) >= 6:
        originals = {document.original_language for document in documents} - {None}
        assert originals <= {
            document.original_language for document in documents if splits[document.document_id] == "test"
        }


def test_a_large_corpus_holds_out_about_the_asked_sizes():
    documents = [DocumentSize(str(number), ["fr", "en", None][number % 3], 10) for number in range(3000)]
    splits = list(assign_splits(documents, 500, 1000, 0).values())
    assert (splits.count("validation"), splits.count("test")) == (50, 100)


def made_up_documents(count):
    return [DocumentSize(str(number), ["fr", "en", None][number % 3], 10) for number in range(count)]


@given(st.integers(1, 60), st.integers(0, 300), st.integers(0, 9))
def test_a_document_keeps_its_split_when_the_corpus_grows(count, added, seed):
    before = assign_splits(made_up_documents(count), 50, 100, seed)
    after = assign_splits(made_up_documents(count + added), 50, 100, seed, before)
    assert before.items() <= after.items()
    assert added < 3 or set(after.values()) == set(SPLITS)


def test_a_larger_import_never_holds_out_what_a_smaller_one_trained_on():
    small, larger, over_quota = (draw_splits(made_up_documents(n), 2000, 0) for n in (100, 1000, 20_000))
    assert small.items() <= larger.items()
    assert all(over_quota[document] == "train" for document, split in larger.items() if split == "train")


def held_out(documents, test_size):
    splits = assign_splits(documents, 100, test_size, 0)
    return [document for document in documents if splits[document.document_id] == "test"]


def test_a_rare_original_language_gets_its_half_of_test():
    documents = [DocumentSize(str(number), "en" if number % 4 else "zh", 10) for number in range(400)]
    assert Counter(document.original_language for document in held_out(documents, 800)) == {"en": 40, "zh": 40}


def test_test_takes_about_a_quarter_of_the_corpus():
    assert len(held_out(made_up_documents(100), 800)) in (25, 26)


def test_test_has_many_well_covered_documents_on_women_and_men():
    shapes = [(2, 1), (20, 3), (20, 15), (300, 290)]
    documents = [DocumentSize(str(n), "en", *shapes[n % 4], "male" if n % 5 else "female") for n in range(2000)]
    test = held_out(documents, 600)
    assert {(document.passages, document.following) for document in test} == {(20, 15)}
    assert Counter(document.gender for document in test) == {"female": 15, "male": 15}


def test_a_size_that_cannot_be_met_is_named(aligned):
    overall, *by_language = corpusbuild.clean(test_size=800, workdir=aligned).warnings
    assert "of 800 test passages" in overall
    assert ["of 400 test passages original in" in warning for warning in by_language] == [True, True]
    assert corpusbuild.clean(test_size=40, workdir=aligned).warnings == []
