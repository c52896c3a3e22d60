"""A system is one class and one entry. This one is written here, and every command takes it."""

import ast
import json
from pathlib import Path

import pytest
import torch

import corpusbuild
from corpusbuild.neural.decoder import Decoder
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.translation.systems.system import System
from tests.helpers import rows, write


class Counting(System):
    """The first token has a learned bias for the passage's place in its section."""

    def new_seq2seq(self):
        bias = torch.nn.Embedding(3, self.network.model.config.d_model)
        torch.nn.init.zeros_(bias.weight)
        return Biased(self.network, bias=bias)

    def extras(self, segment, earlier):
        return {"place": [min(len(earlier), 2)]}

    def batches(self, lengths, units, budget):
        return ([index] for index in range(len(lengths)))


class Biased(Seq2Seq):
    def collate(self, rows, shape):
        return super().collate(rows, shape) | {
            "place": torch.tensor([example.extras["place"][0] for row in rows for example in row])
        }

    def log_probabilities(self, batch, states):
        bias = self.heads["bias"](batch["place"][batch["target_examples"]])
        return super().log_probabilities(batch, [states[-1] + 100 * bias * (batch["target_positions"] == 0)[..., None]])

    def start_decoding(self, batch, beams, steps):
        return BiasedDecoder(self, batch, beams, steps)


class BiasedDecoder(Decoder):
    def __init__(self, seq2seq, batch, beams, steps):
        super().__init__(seq2seq, batch, beams, steps)
        self.biases = iter([seq2seq.logits(100 * seq2seq.heads["bias"](batch["place"]))[:, None]])

    def step(self, tokens):
        return super().step(tokens) + next(self.biases, 0)


def test_a_new_system_trains_translates_and_is_scored(tmp_path, workdir, monkeypatch):
    monkeypatch.setitem(SYSTEMS.entries, "counting", Counting)
    words = ["one", "two", "three"]
    write(tmp_path / "train.fr-en", "".join(f"{n}\ta\ta\tmot\t{word}\n" for n in range(20) for word in words))
    corpusbuild.import_corpus(sorted(tmp_path.glob("*.fr-en")), format="wikibio", workdir=workdir)
    recipe = "train-mt: {system: counting, base: tiny, max_steps: 60}\nevaluate: {split: train}"
    (evaluation,) = corpusbuild.run(write(tmp_path / "recipe.yaml", recipe), workdir=workdir).evaluations
    assert [row["translated_text"] for row in rows(evaluation.translations)] == words * 20
    assert corpusbuild.translate(text="mot\n\nmot\n\nmot", workdir=workdir)[::2] == words
    contrast = {"src": "mot _eos mot", "dst": ["one _eos one", "one _eos two", "one _eos three"], "true_ind": 1}
    (result,) = corpusbuild.contrastive(
        write(tmp_path / "a.json", json.dumps([contrast])), langs="fr-en", workdir=workdir
    )
    assert (result.model, result.accuracy) == ("counting", 100)


@pytest.mark.parametrize("name", list(SYSTEMS)[1:])
def test_nothing_outside_the_systems_asks_for_one_by_name_or_class(name):
    root = Path(corpusbuild.__file__).parent
    for path in root.rglob("*.py"):
        if "systems" not in path.relative_to(root).parent.parts:
            text = path.read_text("utf-8")
            assert SYSTEMS[name].__module__ not in text, path
            comparisons = (
                (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Compare)) if name in text else ()
            )
            assert not any(repr(name) in ast.unparse(node) for node in comparisons), path
