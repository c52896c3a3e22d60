"""What rst-att costs beside para2para, parsing aside.

python -m benchmarks.paragraph_systems WORKDIR [--steps 20] [--rounds 6] [--paragraphs 4] [--beam-size 5]

WORKDIR is that of the recipe hu-wan-2023-small. The systems take turns on the same paragraphs, in alternating order.
"""

import argparse
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

import torch

from benchmarks.systems import trainer_of
from corpusbuild.discourse.store import read_paragraphs
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir

NAMES = ("para2para", "rst-att")


def compare(what, calls, rounds):
    """The first round warms up."""
    seconds = {name: [] for name in calls}
    for number in range(rounds + 1):
        for name in list(calls)[:: 1 if number % 2 else -1]:
            started = time.perf_counter()
            calls[name]()
            seconds[name] += [time.perf_counter() - started] if number else []
    base, own = seconds.values()
    ratios = [after / before for before, after in zip(base, own, strict=True)]
    print(
        f"{what}: {sum(own) / sum(base):.3f} times, over {sum(base):.0f} s; "
        f"by round, median {statistics.median(ratios):.3f}, {min(ratios):.2f} to {max(ratios):.2f}",
        flush=True,
    )


def training_step(corpus, name, scratch):
    trainer = trainer_of(corpus, name, scratch)
    steps = trainer.steps()
    return lambda: trainer._step(next(steps))


def decoding(corpus, name, paragraphs, beam_size):
    """Outputs are held to the references' lengths, or the time would tell which model writes less."""
    translator = Translator.load(corpus.workdir / f"models/{name}", beam_size)
    network, system = translator.network, translator.system
    limits = list(map(len, network.encode_targets([row.target_text for row, _ in paragraphs])))
    end = torch.tensor([network.tokenizer.eos_token_id])
    system.seq2seq.logits = lambda states, logits=system.seq2seq.logits: logits(states).index_fill_(2, end, -torch.inf)

    def decode():
        batch = [system.example(Segment(source)) for _, source in paragraphs]
        beam_search(network, system.seq2seq, batch, limits, beam_size)

    return decode


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("workdir", type=Path)
    for option, default in (("--steps", 20), ("--rounds", 6), ("--paragraphs", 4), ("--beam-size", 5)):
        parser.add_argument(option, type=int, default=default)
    options = parser.parse_args()
    corpus = Corpus.open(Workdir(options.workdir), None)
    with tempfile.TemporaryDirectory() as scratch:
        compare("Training", {name: training_step(corpus, name, Path(scratch)) for name in NAMES}, options.steps)
    paragraphs = list(islice(read_paragraphs(corpus, "test", True), options.paragraphs))
    compare("Decoding", {name: decoding(corpus, name, paragraphs, options.beam_size) for name in NAMES}, options.rounds)


if __name__ == "__main__":
    main()
