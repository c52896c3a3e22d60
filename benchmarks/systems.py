"""What each system costs beside the baseline, with t5-small. Parsing is left out.

python -m benchmarks.systems SCRATCH_FOLDER [--timed-steps 20] [--sentences 600] [--rounds 1] [--beams 4]
    [--systems baseline cache] [--precisions auto bf16]

t5-small knows no Chinese, so the text is English-French news, cut into sections as long as wikibio-zh-en's.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import cycle, groupby, product
from pathlib import Path

import corpusbuild
from benchmarks.data import DATA
from corpusbuild.core.files import read_lines
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.presets import load_presets
from corpusbuild.neural.settings import TrainingSettings
from corpusbuild.neural.training.trainer import Trainer, Training
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.topics.store import UnitTopics
from corpusbuild.translation.data.segments import with_topics
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import write
from tests.translation.families import started

CORPORA = DATA / "corpora"
NAMES = ["baseline", "side-constraints", "cache", "concatenation", "para2para", "rst-att"]


def sectioned_news(scratch, sentences):
    places = (line.split("\t")[:2] for line in read_lines(CORPORA / "wikibio-zh-en/train.zh-en.xz"))
    lengths = [len(list(rows)) for _, rows in groupby(places)]

    def read(*paths):
        return list(zip(*(read_lines(CORPORA / path) for path in paths), strict=True))

    train = read("newstest2013/en-fr.en.xz", "newstest2013/en-fr.fr.xz")
    other = read("ntrex/newstest2019-src.eng.txt.xz", "ntrex/newstest2019-ref.fra.txt.xz")
    files = []
    for split, pairs in (("train", train), ("dev", other[-50:]), ("test", other[:sentences])):
        sections = (number for number, length in enumerate(cycle(lengths)) for _ in range(length))
        lines = (f"{n // 5}\t{n}\t{n}\t{en}\t{fr}\n" for (en, fr), n in zip(pairs, sections, strict=False))
        files.append(write(scratch / f"{split}.en-fr", "".join(lines)))
    return files


def trainer_of(corpus, name, scratch):
    system, _ = started(corpus.workdir.root, scratch / name, system=name, base=name)
    examples = Examples.encode(
        system.network, system.examples(corpus, "train", 0), system.card.max_tokens, scratch / f"{name}.parquet"
    )
    preset = load_presets()["fine-tune-t5"]
    return Trainer(Training(system.seq2seq, examples, examples, preset, TrainingSettings(), scratch / name))


def time_training(corpus, steps, scratch):
    """The systems take turns, on the same passages."""
    trainers = {name: trainer_of(corpus, name, scratch) for name in NAMES}
    seconds, tokens = Counter(), Counter()
    streams = {name: trainer.steps() for name, trainer in trainers.items()}
    for number in range(steps + 1):
        for name, trainer in trainers.items():
            began = time.perf_counter()
            trainer._step(step := next(streams[name]))
            if number:
                seconds[name] += time.perf_counter() - began
                tokens[name] += step.target_tokens
    for name in NAMES:
        ratio = seconds[name] / tokens[name] / (seconds["baseline"] / tokens["baseline"])
        print(f"Training {name}: {tokens[name] / seconds[name]:.0f} target tokens/s, {ratio:.2f} times", flush=True)


def time_decoding(corpus, beam_size, rounds):
    topics = UnitTopics.load(corpus, "en", "section")
    translators = {name: Translator.load(corpus.workdir / f"models/{name}", beam_size) for name in NAMES}
    seconds = {name: [] for name in NAMES}
    for _ in range(rounds):
        for name, translator in translators.items():
            segments = [pair.segment for pair in with_topics(translator.system.pairs(corpus, "test"), topics)]
            began = time.perf_counter()
            translator.translate(segments, Counter())
            seconds[name].append(time.perf_counter() - began)
    for name in seconds:
        ratios = sorted(round(own / base, 2) for own, base in zip(seconds[name], seconds["baseline"], strict=True))
        rate = corpus.size("test") / statistics.median(seconds[name])
        print(f"Decoding {name}, beam {beam_size}: {rate:.1f} sentences/s, {ratios} times", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    for option, default in (("--steps", 100), ("--timed-steps", 20), ("--sentences", 600), ("--rounds", 1)):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--beams", type=int, nargs="*", default=[4])
    parser.add_argument("--systems", nargs="*", default=NAMES)
    parser.add_argument("--precisions", nargs="*", default=["auto"])
    options = parser.parse_args()
    NAMES[:] = options.systems
    workdir = options.scratch / "corpus"
    corpusbuild.import_corpus(sectioned_news(options.scratch, options.sentences), format="wikibio", workdir=workdir)
    corpusbuild.train_topics(workdir=workdir)
    corpusbuild.parse_discourse(parser="light" if "rst-att" in NAMES else "none", workdir=workdir)
    for name in NAMES:
        result = corpusbuild.train_mt(system=name, base="google-t5/t5-small", max_steps=options.steps, workdir=workdir)
        print(name, result.details, flush=True)
    corpus = Corpus.open(Workdir(workdir), "en-fr")
    if options.timed_steps:
        with tempfile.TemporaryDirectory() as scratch:
            time_training(corpus, options.timed_steps, Path(scratch))
    for beam_size, precision in product(options.beams, options.precisions):
        print(f"In {precision}")
        Hardware(precision=precision).run(partial(time_decoding, corpus, beam_size, options.rounds))


if __name__ == "__main__":
    main()
