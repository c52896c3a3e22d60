from types import SimpleNamespace

import pytest
import transformers as tf

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.neural.loading import load_seq2seq
from corpusbuild.neural.network import Network
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.families import Family
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.workspace.direction import Direction
from tests.helpers import ambiguous_passages, rows
from tests.translation.families import (
    FAMILIES,
    flan_t5,
    m2m100,
    marian,
    mbart,
    mbart50,
    mt5,
    opus_mt,
    save_base,
    separate_marian,
    t5,
)


@pytest.mark.parametrize(
    ("family", "source", "decoder"),
    [
        (t5, "▁translate ▁French ▁to ▁English: <topic1> ▁air </s>", "<pad> ▁tune </s>"),
        (marian, ">>eng<< <topic1> ▁air </s>", "<pad> ▁tune </s>"),
        (mbart, "<topic1> ▁air </s> fr_XX", "en_XX ▁tune </s>"),
        (mbart50, "fr_XX <topic1> ▁air </s>", "</s> en_XX ▁tune </s>"),
        (m2m100, "__fr__ <topic1> ▁air </s>", "</s> __en__ ▁tune </s>"),
    ],
)
def test_a_family_is_fed_in_its_own_way_and_learns(themed, tmp_path, family, source, decoder):
    base = save_base(family, tmp_path)
    corpusbuild.train_mt(
        base=base, max_steps=200, validate_every=200, batch_tokens=400, learning_rate=3e-3, workdir=themed
    )
    folder = themed / "models/side-constraints"
    network = Network(*load_seq2seq(str(folder)), ModelCard.load(folder).conventions)
    tokens = network.tokenizer.convert_ids_to_tokens
    assert tokens(network.encode_sources(["<topic1> air"])[0]) == source.split()
    assert tokens([network.decoder_start, *network.encode_targets(["tune"])[0]]) == decoder.split()
    topic_ids = network.tokenizer.convert_tokens_to_ids(["<topic0>", "<topic1>"])
    assert min(topic_ids) >= tf.AutoConfig.from_pretrained(base).vocab_size
    assert ambiguous_passages(themed) == ["tune", "march"]


@pytest.mark.parametrize(
    ("codes", "expected"),
    [
        ("nllb", "ko:kor_Hang ar:arb_Arab fa:pes_Arab no:nob_Latn lv:lvs_Latn sw:swh_Latn zh:zho_Hans zh_yue:yue_Hant"),
        ("nllb", "sq:als_Latn simple:eng_Latn be_tarask:bel_Cyrl sr:srp_Cyrl ms:zsm_Latn tl:tgl_Latn mn:khk_Cyrl"),
        ("m2m_100", "ko:ko no:no simple:en be_tarask:be nso:ns"),
        ("mbart50", "ko:ko_KR ar:ar_AR fa:fa_IR lv:lv_LV sw:sw_KE simple:en_XX"),
    ],
)
def test_a_wikis_code_finds_the_models_own(codes, expected):
    known = {
        "nllb": tf.models.nllb.tokenization_nllb.FAIRSEQ_LANGUAGE_CODES,
        "m2m_100": tf.models.m2m_100.tokenization_m2m_100.FAIRSEQ_LANGUAGE_CODES["m2m100"],
        "mbart50": tf.models.mbart50.tokenization_mbart50.FAIRSEQ_LANGUAGE_CODES,
    }[codes]
    tokenizer = SimpleNamespace(src_lang=None, lang_code_to_id=known, get_vocab=dict)
    for wiki, code in (entry.split(":") for entry in expected.split()):
        assert Family().conventions(tokenizer, Direction(wiki, "fr"), codes).source_code == code
    # To NLLB, als is Albanian.
    with pytest.raises(CorpusbuildError, match="no language code for 'als'"):
        Family().conventions(tokenizer, Direction("als", "fr"), codes)


def test_a_language_that_the_model_lacks_is_an_error(tmp_path):
    with pytest.raises(CorpusbuildError, match="no language code for 'bg'"):
        Family().conventions(mbart(tmp_path)[0], Direction("bg", "en"), "mbart")


def test_a_model_of_another_kind_is_an_error(themed, tmp_path):
    tf.BertConfig().save_pretrained(tmp_path / "bert")
    with pytest.raises(CorpusbuildError, match="is a bert model"):
        corpusbuild.train_mt(base=tmp_path / "bert", workdir=themed)


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_learns_to_follow_its_topic_cache(themed, tmp_path, family):
    options = {"max_steps": 100, "validate_every": 100, "batch_tokens": 300, "learning_rate": 3e-3}
    corpusbuild.train_mt(system="cache", base=save_base(family, tmp_path), **options, workdir=themed)
    assert ambiguous_passages(themed) == ["tune", "march"]


@pytest.mark.parametrize(
    ("system", "family"),
    [*zip(SYSTEMS, (opus_mt, flan_t5, separate_marian, separate_marian, mt5, mt5, flan_t5, opus_mt), strict=True)],
)
def test_zero_steps_of_any_system_leave_the_bases_translations_as_they_were(themed, tmp_path, system, family):
    base, is_paragraphs = save_base(family, tmp_path, 2), SYSTEMS[system].reads_paragraphs
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    corpusbuild.train_mt(system=system, topic_token=is_paragraphs, base=base, name="zero", max_steps=0, workdir=themed)
    context = ["previous"] if system == "concatenation" else []
    ours, bases = (
        [
            row["translated_text"]
            for row in rows(
                corpusbuild.evaluate(**options, split="validation", beam_size=1, workdir=themed).translations
            )
        ]
        for options in ({"model": "zero"}, {"base": base, "paragraphs": system == "rst-seq", "context": context})
    )
    assert ours == bases and any(ours)
