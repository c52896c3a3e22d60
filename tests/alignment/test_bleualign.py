import pytest
import sacrebleu

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.evidence.bleu import Bleu
from tests.alignment.samples import ENGLISH, FRENCH, TRANSLATED, lines, pair_of
from tests.helpers import T5_SMALL, download_or_skip, rows, write


def test_the_similarity_is_sacrebleus_both_ways():
    metric = sacrebleu.BLEU(lowercase=True, max_ngram_order=2, smooth_method="none", effective_order=True)
    ours = Bleu(pair_of(FRENCH, ENGLISH), "en").of_all_pairs()
    for i, translation in enumerate(TRANSLATED):
        for j, target in enumerate(ENGLISH):
            there, back = (
                metric.sentence_score(a, [b]).score / 100 for a, b in ((translation, target), (target, translation))
            )
            assert ours[i, j] == pytest.approx(2 * there * back / (there + back or 1))


def test_chinese_is_compared_by_characters_in_either_script():
    pair = DocumentPair(
        "pair", [Line("He is a painter.", 0, translation="他是画家。")], lines(["他是畫家。", "她唱歌。"])
    )
    assert Bleu(pair, "zh").of_all_pairs().tolist() == [[1, 0]]


def test_a_corpus_from_a_table_of_translations(aligned, tmp_path):
    known = {
        (row["source_text"], row["target_text"])
        for row in rows(aligned / "parallel")
        if len(row["source_sentence_indices"]) == 1
    }
    table = write(tmp_path / "mt.tsv", "".join(f"{source}\t{target}\r\n" for source, target in sorted(known)))
    _, scored, _ = corpusbuild.align(method="bleualign", translation=table, workdir=aligned)
    found = {(row["source_text"], row["target_text"]) for row in rows(aligned / "parallel")}
    assert len(found & known) > 0.97 * len(known)
    assert scored.noted["source sentences without a translation"] > 0


@pytest.mark.parametrize(("content", "message"), [("Hello.\n", "line 1"), ("Hello.\tBonjour.\n", "first column")])
def test_a_wrong_table_is_refused(aligned, tmp_path, content, message):
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.align(method="bleualign", translation=write(tmp_path / "mt.tsv", content), workdir=aligned)


def test_our_own_model_translates_once_and_in_its_direction(themed, tmp_path, monkeypatch):
    from corpusbuild.translation.decoding.translator import Translator

    corpusbuild.train_mt(base="tiny", max_steps=1, workdir=themed)
    calls = []

    def translate(_, texts, topics, *rest):
        calls.append(topics)
        return [TRANSLATED[FRENCH.index(text)] for text in texts]

    monkeypatch.setattr(Translator, "translate_sentences", translate)
    files = write(tmp_path / "fr", "\n".join(FRENCH)), write(tmp_path / "en", "\n".join(ENGLISH))
    options = {"method": "bleualign", "model": "side-constraints", "workdir": themed}
    for _ in range(2):
        assert len(corpusbuild.align_text(*files, langs="fr-en", **options)["fr"]) == len(FRENCH)
    assert calls in ([[0] * 6], [[1] * 6])
    with pytest.raises(CorpusbuildError, match="translates fr-en, not en-fr"):
        corpusbuild.align_text(*files[::-1], langs="en-fr", **options)


def test_a_hub_model_translates(tmp_path):
    download_or_skip(T5_SMALL)
    files = write(tmp_path / "en", "\n".join(ENGLISH[:3] + ENGLISH[5:])), write(tmp_path / "fr", "\n".join(FRENCH))
    aligned = corpusbuild.align_text(*files, langs="en-fr", method="bleualign", model=T5_SMALL, workdir=tmp_path)
    assert [bead.target for bead in aligned["en"] if bead.source] == [(0,), (1,), (2,), (4,), (5,)]
