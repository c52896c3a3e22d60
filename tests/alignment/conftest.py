import os
import sys

import pytest

from tests.alignment.samples import ENGLISH, FRENCH, UNRELATED
from tests.helpers import write

# Written to hunalign's documented behaviour, traps included. It pairs lines in order.
STAND_IN = """
import sys
from pathlib import Path

*flags, dictionary, jobs = sys.argv[1:]
Path(__file__).with_name("seen").write_text(" ".join(flags) + "\\n" + Path(dictionary).read_text("utf-8"), "utf-8")
for job in Path(jobs).read_text().splitlines():
    source, target, output = map(Path, job.split("\\t"))
    n, m = (sum(bool(line.strip()) for line in path.read_text("utf-8").split("\\n")) + 1 for path in (source, target))
    if min(n, m) >= max(n, m) // 5:
        output.write_text("".join(f"{i}\\t{i}\\t1.5\\n" for i in range(min(n, m))))
"""


@pytest.fixture
def hunalign_stand_in(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("the stand-in for hunalign is a script")
    program = write(tmp_path / "bin/hunalign", f"#!{sys.executable}\n{STAND_IN}")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    return program


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A random BERT, saved as a sentence-transformers model. Its vectors tell only which words a text has."""
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    words = sorted({word.strip(".,").lower() for text in FRENCH + ENGLISH + UNRELATED for word in text.split()})
    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder / "bert")
    BertTokenizer(vocab=vocabulary).save_pretrained(folder / "bert")
    SentenceTransformer(str(folder / "bert")).save(str(folder / "model"), create_model_card=False)
    return folder / "model"


@pytest.fixture
def embedded(monkeypatch):
    """The lists of texts that the model is asked for."""
    from corpusbuild.alignment.embeddings.model import SentenceModel

    calls, embed = [], SentenceModel.embed
    monkeypatch.setattr(SentenceModel, "embed", lambda self, texts: calls.append(texts) or embed(self, texts))
    return calls
