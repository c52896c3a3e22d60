from hypothesis import given, strategies as st

from corpusbuild.core.options import SPLITS
from corpusbuild.workspace.splits import DocumentSize, assign_splits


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


def test_a_fresh_work_directory_agrees_and_never_holds_out_what_a_smaller_corpus_trained_on():
    small, larger, over_quota = (assign_splits(made_up_documents(n), 2000, 2000, 0) for n in (100, 1000, 20_000))
    assert small.items() <= larger.items()
    assert all(over_quota[document] == "train" for document, split in larger.items() if split == "train")
