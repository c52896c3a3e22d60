import shutil

import pandas as pd
import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.alignment.subjects import subjects_of
from corpusbuild.core.options import SPLITS
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir
from tests.alignment.samples import ENGLISH, FRENCH, UNRELATED
from tests.helpers import biography, page, rows, write, write_dump


def splits_in(workdir):
    return {row["document_id"]: split for split in SPLITS for row in rows(workdir / "parallel/fr-en" / split)}


@pytest.mark.parametrize("has_record", [True, False])
def test_splits_outlast_other_filters_but_not_another_seed(aligned, has_record, monkeypatch):
    before = splits_in(aligned)
    if not has_record:
        shutil.rmtree(aligned / "splits")
    monkeypatch.setattr("corpusbuild.workspace.splits.HELD_OUT_SHARE", 0.4)
    corpusbuild.align(pairs="marked", workdir=aligned)
    corpusbuild.align(pairs="all", workdir=aligned)
    assert splits_in(aligned) == before
    corpusbuild.align(seed=1, workdir=aligned)
    assert splits_in(aligned) != before


def test_the_corpus_is_plain_parquet_split_by_whole_documents(aligned):
    tables = {split: pd.read_parquet(aligned / "parallel/fr-en" / split) for split in SPLITS}
    documents = [set(table.document_id) for table in tables.values()]
    assert sum(map(len, documents)) == len(set.union(*documents)) == 30
    assert set(tables["test"].original_language) == {"fr", "en"}


def test_passages_point_at_their_sentences(aligned):
    for side, language in (("source", "fr"), ("target", "en")):
        sentences = {(row["page_id"], row["sentence_index"]): row for row in rows(aligned / "sentences" / language)}
        for row in rows(aligned / "parallel"):
            own = [sentences[row[f"{side}_page_id"], index] for index in row[f"{side}_sentence_indices"]]
            assert " ".join(sentence["text"] for sentence in own) == row[f"{side}_text"]
            assert all(sentence["section_path"] == row[f"{side}_section_path"] for sentence in own)


def test_a_new_threshold_needs_no_new_alignment_and_every_passage_is_counted(aligned):
    paired, scored, cleaned = corpusbuild.align(min_score=0.99, workdir=aligned)
    assert (paired.up_to_date, scored.up_to_date, cleaned.up_to_date) == (True, True, False)
    assert min(row["score"] for row in rows(aligned / "parallel")) >= 0.99
    assert len(rows(aligned / "parallel")) + sum(cleaned.dropped.values()) == scored.kept["passages"]


def test_marked_pairs_only(aligned):
    _, scored, _ = corpusbuild.align(pairs="marked", workdir=aligned)
    assert scored.dropped["article pair without a mark"] == 4
    assert {row["original_language"] for row in rows(aligned / "parallel")} == {"fr", "en"}


def extract_people(tmp_path, workdir, english, count):
    wikis = {"fr": " ".join(FRENCH), "en": " ".join(english)}
    dumps = [
        write_dump(tmp_path, code, [biography(code, n, f"P{n}", text) for n in range(count)])
        for code, text in wikis.items()
    ]
    corpusbuild.extract(dumps, workdir=workdir)


def test_repeated_passages_are_kept_once_and_too_few_documents_get_a_message(tmp_path, workdir):
    extract_people(tmp_path, workdir, ENGLISH, count=3)
    *_, cleaned = corpusbuild.align(workdir=workdir)
    assert (cleaned.kept, cleaned.dropped) == ({"train documents": 1, "train passages": 6}, {"duplicate": 12})
    assert "too few for a validation or test split" in cleaned.warnings[0]
    assert pd.read_parquet(workdir / "parallel/fr-en/test").empty


def test_articles_that_share_nothing_get_a_message(tmp_path, workdir):
    extract_people(tmp_path, workdir, UNRELATED, count=1)
    with pytest.raises(CorpusbuildError, match="No fr-en passage"):
        corpusbuild.align(workdir=workdir)


def test_the_corpus_is_the_same_for_any_number_of_workers(aligned, monkeypatch):
    monkeypatch.setattr("corpusbuild.alignment.align._SMALLEST_SHARD", 8)
    expected = rows(aligned / "parallel")
    (aligned / "manifests/alignments/fr-en.json").unlink()
    corpusbuild.align(workers=2, workdir=aligned)
    assert len(list((aligned / "alignments/fr-en").iterdir())) == 4
    assert rows(aligned / "parallel") == expected


def extract_texts(tmp_path, workdir, french, english, extra=((), ())):
    dumps = [
        write_dump(
            tmp_path, code, [*(biography(code, n, f"P{n}", " ".join(own)) for n, own in enumerate(texts)), *more]
        )
        for code, texts, more in zip(("fr", "en"), (french, english), extra, strict=True)
    ]
    corpusbuild.extract(dumps, workdir=workdir)


def test_no_side_of_a_held_out_passage_is_in_train(tmp_path, workdir):
    def person(sentences, number):
        return [text.replace(" 19", f" {16 + number}") for text in sentences]

    mothers = ["taught the piano", "taught piano", "was a piano teacher"]
    english = [[text.replace(mothers[0], mother) for text in person(ENGLISH, n)] for n, mother in enumerate(mothers)]
    extract_texts(tmp_path, workdir, [person(FRENCH, number) for number in range(3)], english)
    *_, cleaned = corpusbuild.align(keep="near-duplicate", workdir=workdir)
    assert cleaned.dropped == {"one side is held out": 1}
    assert FRENCH[1] not in [row["source_text"] for row in rows(workdir / "parallel/fr-en/train")]


def test_unmarked_translations_are_found_by_their_aligned_share(tmp_path, workdir):
    distinctive_words = ["Ses recherches sur les colorants sont longtemps restées dans un tiroir du laboratoire."] * 4
    works = ["\n* The Waves, Hogarth Press, 1931.\n* The Years, Hogarth Press, 1937."]
    extract_texts(
        tmp_path,
        workdir,
        [FRENCH[:3], FRENCH[3:] + distinctive_words, works],
        [ENGLISH, ENGLISH[3:] + UNRELATED * 2, works],
    )
    _, scored, cleaned = corpusbuild.align(min_share=0.5, workdir=workdir)
    whole, partly, copied = rows(workdir / "shares")
    assert whole["aligned_share"] == whole["source_share"] > 0.9 > 0.6 > whole["target_share"]
    assert 0.5 > partly["aligned_share"] > copied["aligned_share"] == 0
    assert scored.noted == {"unmarked pairs that read as translations": 1}
    assert {row["source_title"] for row in rows(workdir / "parallel")} == {"P0"}
    assert cleaned.dropped["little of the article aligned"] >= 3


def test_link_targets_are_mapped_between_the_wikis_through_redirects(tmp_path, workdir):
    french = [page(50, "Londres", "Ville."), page(51, "London (ville)", "", redirect="Londres")]
    english = [page(60, "London", "City."), page(61, "London, England", "", redirect="London")]
    extract_texts(tmp_path, workdir, [FRENCH], [ENGLISH], (french, english))
    links = write(tmp_path / "frwiki-langlinks.sql", "INSERT INTO `langlinks` VALUES (0,'en','P0'),(50,'en','London');")
    corpusbuild.pair(links=links, workdir=workdir)
    source, target = subjects_of(Workdir(workdir), Direction("fr", "en"))
    subjects = source(["Londres", "London (ville)", "Paris"]) + target(["London", "London, England", "Paris"])
    assert [subjects.index(subject) for subject in subjects] == [0, 0, 2, 0, 0, 2]


def test_the_learned_dictionary_is_kept_and_another_corpus_takes_it(aligned, tmp_path):
    learned = aligned / "dictionaries/fr-en/learned.tsv"
    table = pd.read_csv(learned, sep="\t", keep_default_na=False)
    assert table[table.fr == "père"].en.iloc[0] == "father"
    extract_people(tmp_path, tmp_path / "small", ENGLISH, count=1)
    sizes = []
    for dictionary in (None, learned):
        _, scored, cleaned = corpusbuild.align(dictionary=dictionary, workdir=tmp_path / "small")
        sizes.append(scored.details["dictionary_entries"])
        assert cleaned.kept["train passages"] == 6
    assert sizes[0] < len(table) / 2 < sizes[1]
