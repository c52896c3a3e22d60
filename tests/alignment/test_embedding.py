import numpy as np
import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.alignment.embeddings.encoder import Encoder
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.workspace.manifest import Tally
from tests.alignment.samples import ENGLISH, FRENCH, MadeUpLanguages, links, pair_of, prepare
from tests.helpers import LABSE, download_or_skip, rows


def test_no_text_is_embedded_twice(tiny_encoder, tmp_path, embedded):
    first = Encoder(str(tiny_encoder), tmp_path)(FRENCH + FRENCH)
    second = Encoder(str(tiny_encoder), tmp_path)(FRENCH + ENGLISH)
    assert embedded == [FRENCH, ENGLISH]
    assert all(np.array_equal(first[text], second[text]) for text in FRENCH)


def test_documents_are_embedded_together_and_sure_beads_never_merged(tiny_encoder, tmp_path, embedded):
    languages = MadeUpLanguages()
    pairs = [languages.pair(str(number), range(10), numbered=True) for number in range(20)]
    aligner = prepare(pairs, "embedding", languages.langs, tmp_path, model=str(tiny_encoder)).aligner
    embedded.clear()
    assert sum(map(len, aligner(pairs, Tally()))) == 200
    assert list(map(len, embedded)) == [400]


def test_eight_bit_layers_give_nearly_the_same_vectors_which_are_cached_apart(tiny_encoder, tmp_path):
    vectors = []
    for precision in ("fp32", "int8"):
        found = Hardware(precision=precision).run(lambda: Encoder(str(tiny_encoder), tmp_path)(FRENCH))
        vectors.append(np.stack([found[text] for text in FRENCH]).astype(np.float32))
    assert not np.array_equal(*vectors)
    assert (vectors[0] * vectors[1]).sum(axis=1).min() > 0.999


def test_a_corpus_is_built_with_a_model_folder(aligned, tiny_encoder):
    _, scored, _ = corpusbuild.align(method="embedding", model=tiny_encoder, workdir=aligned)
    assert not scored.up_to_date
    assert len(rows(aligned / "alignments")) > 200 and rows(aligned / "parallel")
    assert corpusbuild.align(method="embedding", model=tiny_encoder, workdir=aligned)[1].up_to_date


def test_a_folder_without_a_model_and_a_damaged_cache_are_named(tiny_encoder, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(CorpusbuildError, match="empty cannot be loaded"):
        Encoder(str(tmp_path / "empty"), tmp_path)(FRENCH)
    Encoder(str(tiny_encoder), tmp_path)(FRENCH)
    next(tmp_path.glob("*.sqlite")).write_bytes(b"junk" * 100)
    with pytest.raises(CorpusbuildError, match=r"sqlite cannot be used.*Delete it"):
        Encoder(str(tiny_encoder), tmp_path)(FRENCH)


def test_labse_aligns_what_shares_no_word(tmp_path):
    download_or_skip(LABSE)
    finnish = ["Hänen isänsä oli lääkäri, ja hänen äitinsä opetti pianonsoittoa.", "Heillä oli kaksi tytärtä."]
    assert links(pair_of(finnish, ENGLISH), "embedding", ("fi", "en"), tmp_path) == [((0,), (1,)), ((1,), (4,))]
