import pytest
from hypothesis import given, strategies as st

from corpusbuild import CorpusbuildError
from corpusbuild.alignment.beads import DocumentPair
from corpusbuild.alignment.evidence import model1
from corpusbuild.alignment.evidence.dictionary import Entry, read_dictionary, write_dictionary
from corpusbuild.alignment.evidence.numbering import matching, numbered
from corpusbuild.workspace.direction import Direction
from tests.alignment.samples import MadeUpLanguages, in_order, links, pair_of, prepare
from tests.helpers import write

SHUFFLED = [5, 2, 7, 0, 3, 6, 1, 4]
FR_EN = Direction("fr", "en")


@pytest.fixture
def languages():
    return MadeUpLanguages()


def teaching(languages):
    return [languages.pair(str(number), range(10), numbered=True) for number in range(40)]


@pytest.mark.parametrize("batch", [10**6, 2000], ids=["at once", "in batches"])
def test_a_lexicon_learned_elsewhere_aligns_a_shuffled_document(languages, monkeypatch, batch):
    monkeypatch.setattr(model1, "_BATCH_TOKEN_PAIRS", batch)
    unseen = languages.pair("unseen", SHUFFLED)
    assert links(unseen, sample=teaching(languages), langs=languages.langs) == in_order(SHUFFLED)
    assert len(set(links(unseen, langs=languages.langs)) & set(in_order(SHUFFLED))) < 3


def test_a_small_corpus_borrows_the_dictionary_of_a_large_one(languages, tmp_path):
    learned = prepare(teaching(languages), langs=languages.langs).learned
    words = [entry[:2] for entry in learned if entry.source.isalpha()]
    assert set(words[: len(languages.words)]) == set(languages.words)
    write_dictionary(tmp_path / "learned.tsv", learned, Direction(*languages.langs))
    borrowed = read_dictionary(tmp_path / "learned.tsv", Direction(*languages.langs))
    assert links(languages.pair("small", SHUFFLED), langs=languages.langs, dictionary=borrowed) == in_order(SHUFFLED)


def test_a_plain_word_list_helps(languages):
    entries = [Entry(source.upper(), target) for source, target in languages.words]
    assert links(languages.pair("small", SHUFFLED), langs=languages.langs, dictionary=entries) == in_order(SHUFFLED)


def test_links_to_the_same_subjects_align_sentences(languages):
    order = [*range(6, 12), *range(6)]
    bare = languages.pair("linked", order)
    source, target = (
        [line._replace(links=(f"{n}a", f"{n}b")) for line, n in zip(side, numbers, strict=True)]
        for side, numbers in ((bare.source, range(12)), (bare.target, order))
    )
    assert links(DocumentPair("linked", source, target), langs=languages.langs) == in_order(order)
    assert not set(links(bare, langs=languages.langs)) & set(in_order(order))


@pytest.mark.parametrize(
    ("language", "own", "english", "is_match"),
    [
        ("bg", "12 000", "12,000", True),
        ("zh", "１２０００", "12,000", True),
        ("ar", "١٩٠١", "1901", True),
        ("zh", "5月", "May", True),
        ("bg", "Петров", "Petrov", True),
        ("zh", "瓦格納", "Wagner", True),
        ("zh", "布鲁塞尔", "Brussels", True),
        ("zh", "布鲁塞尔", "Wagner", False),
        ("ja", "ソクラテス", "Socrates", True),
        ("ja", "漱石", "Soseki", True),
        ("ja", "将軍", "shogun", True),
        ("ja", "漱石", "Socrates", False),
        ("ja", "龍", "龍", True),
        ("fr", "1901", "1902", False),
    ],
)
def test_numbers_and_names_match_across_conventions_and_scripts(language, own, english, is_match):
    sides = numbered(pair_of([own], [english]), Direction(language, "en"))
    assert bool(matching(*sides)[0].size) == is_match


@pytest.mark.parametrize(
    "content",
    [
        "né\tborn\nprix\tprize\n",
        "\ufeff# Mine\r\n\r\n né \tborn\t\r\nprix\tprize",
        "EN\tFR\nborn\tné\nprize\tprix\n",
        "born @ né\nprize @ prix\n",
        '"né"\t"born"\n"prix"\t"prize"\n',
    ],
)
def test_dictionaries_as_people_save_them(tmp_path, content):
    assert read_dictionary(write(tmp_path / "d.tsv", content), FR_EN) == [Entry("né", "born"), Entry("prix", "prize")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("né born\n", "line 1"),
        ("né\tborn\nprix\tprize\tnan\n", "line 2"),
        ("de\ten\tcount\ngeboren\tborn\t3\n", "de-en dictionary"),
        ("\n", "no dictionary entries"),
        ("né\tborn\t2,5\nprix\tprize\t1.200\n", "line 2: the counts have both"),
        ("né\tborn\t1,200\n", "'1,200' is no count"),
    ],
)
def test_a_wrong_dictionary_is_refused(tmp_path, content, message):
    with pytest.raises(CorpusbuildError, match=message):
        read_dictionary(write(tmp_path / "d.tsv", content), FR_EN)


TOKEN = st.text('aé中"(;1', min_size=1, max_size=4)


@given(st.lists(st.builds(Entry, TOKEN, TOKEN, st.floats(0.1, 1e6)), min_size=1))
def test_a_saved_dictionary_reads_back_in_either_direction(tmp_path_factory, entries):
    write_dictionary(path := tmp_path_factory.getbasetemp() / "saved.tsv", entries, FR_EN)
    assert read_dictionary(path, FR_EN) == entries
    assert read_dictionary(path, FR_EN.reversed) == [Entry(b, a, count) for a, b, count in entries]


@pytest.mark.parametrize("content", ["né\tborn\t2,5\n", "Count;Note;English;French\n2,5;verb;born;né\n"])
def test_a_dictionary_from_a_spreadsheet(tmp_path, content):
    assert read_dictionary(write(tmp_path / "d.csv", content), FR_EN) == [("né", "born", 2.5)]
