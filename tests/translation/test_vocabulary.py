import pytest

import corpusbuild
from corpusbuild.translation.data import vocabulary
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import write


def test_the_sample_is_bounded_and_spread_over_the_corpus(tmp_path, workdir):
    lines = [f"{number:05d}\t{'word ' * 19}" for number in range(5000)] + [f"long\t{'a' * 100_000}"]
    corpusbuild.import_corpus(
        write(tmp_path / "train.tsv", "\n".join(["fr\ten", *lines])), format="tsv", workdir=workdir
    )
    sample = vocabulary.VocabularySample(Corpus.open(Workdir(workdir), None), 100)
    assert sum(map(len, sample)) == pytest.approx(sample.budget, rel=0.15)
    assert {text[:2] for text in sample if text.isdigit()} == {"00", "01", "02", "03", "04"}


def test_the_next_model_takes_the_same_vocabulary(themed, monkeypatch):
    def tokenizer(name):
        corpusbuild.train_mt(base="tiny", system="baseline", name=name, max_steps=0, workdir=themed)
        return (themed / f"models/{name}/tokenizer.json").read_bytes()

    first = tokenizer("first")
    (kept,) = (themed / "cache/vocabularies").iterdir()
    kept.write_text("{")
    assert tokenizer("after-damage") == first
    monkeypatch.delattr(vocabulary, "_learn")
    assert tokenizer("next") == first
