"""What side constraints and the cache model cost beside the baseline, with t5-small.

python -m tests.benchmarks.systems SCRATCH_FOLDER [--timed-steps 20] [--sentences 600] [--rounds 1] [--beams 4]

t5-small knows no Chinese, so the text is English-French news, cut into sections as long as wikibio-zh-en's.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from itertools import cycle, groupby, islice
from pathlib import Path

import corpusbuild
from corpusbuild.core.files import read_lines
from corpusbuild.neural.batches import source_tensors
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.presets import load_presets
from corpusbuild.neural.training.trainer import Trainer, Training
from corpusbuild.topics.store import UnitTopics
from corpusbuild.translation.data.segments import Pair, with_topics
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import DATA, write
from tests.translation.families import started

CORPORA = DATA / "corpora"
NAMES = ("baseline", "side-constraints", "cache")
PEER = "baseline by transformers' generate"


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


def trainer_and_batches(corpus, name, scratch):
    system, _ = started(corpus.workdir.root, scratch / name, system=name, base=name)
    examples = Examples.encode(
        system.network, system.examples(corpus, "train", 0), system.card.max_tokens, scratch / f"{name}.parquet"
    )
    preset = load_presets()["fine-tune-t5"]
    return Trainer(Training(system.seq2seq, examples, examples, preset, [], 0, 1, "fp32", scratch / name)), examples


def time_training(corpus, steps, scratch):
    """The systems take turns, on the same passages."""
    trainers = {name: trainer_and_batches(corpus, name, scratch) for name in NAMES}
    seconds, tokens = Counter(), Counter()
    streams = {name: examples.endless_batches(3000, 0) for name, (_, examples) in trainers.items()}
    for step in range(steps + 1):
        for name, (trainer, _) in trainers.items():
            began = time.perf_counter()
            _, count = trainer._step(list(islice(streams[name], 1)))
            if step:
                seconds[name] += time.perf_counter() - began
                tokens[name] += count
    for name in NAMES:
        ratio = seconds[name] / tokens[name] / (seconds["baseline"] / tokens["baseline"])
        print(f"Training {name}: {tokens[name] / seconds[name]:.0f} target tokens/s, {ratio:.2f} times", flush=True)


def time_generate(network, texts, beam_size):
    """On the same batches."""
    began, sources = time.perf_counter(), network.encode_sources(texts)
    for batch in batches_by_length([beam_size * len(ids) for ids in sources], 4000):
        inputs = source_tensors([sources[index] for index in batch], network.pad, network.model.device)
        limit = 3 * inputs["input_ids"].shape[1] + 10
        network.model.generate(**inputs, num_beams=beam_size, early_stopping=beam_size > 1, max_length=limit)
    return time.perf_counter() - began


def time_decoding(corpus, beam_size, rounds):
    rows = list(corpus.passages("test"))
    topics = UnitTopics.load(corpus, "en", "section")
    texts = [row.source_text for row in rows]
    segments = [pair.segment for pair in with_topics((Pair.of_passage(row, "section") for row in rows), topics)]
    translators = {name: Translator.load(corpus.workdir / f"models/{name}", beam_size) for name in NAMES}
    seconds = {name: [] for name in (*NAMES, PEER)}
    for _ in range(rounds):
        for name, translator in translators.items():
            began = time.perf_counter()
            translator.translate(segments, Counter())
            seconds[name].append(time.perf_counter() - began)
        seconds[PEER].append(time_generate(translators["baseline"].network, texts, beam_size))
    for name in seconds:
        ratios = sorted(round(own / base, 2) for own, base in zip(seconds[name], seconds["baseline"], strict=True))
        rate = len(rows) / statistics.median(seconds[name])
        print(f"Decoding {name}, beam {beam_size}: {rate:.1f} sentences/s, {ratios} times", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    for option, default in (("--steps", 100), ("--timed-steps", 20), ("--sentences", 600), ("--rounds", 1)):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--beams", type=int, nargs="*", default=[4])
    options = parser.parse_args()
    workdir = options.scratch / "corpus"
    corpusbuild.import_corpus(sectioned_news(options.scratch, options.sentences), format="wikibio", workdir=workdir)
    corpusbuild.train_topics(workdir=workdir)
    for name in NAMES:
        result = corpusbuild.train_mt(system=name, base="google-t5/t5-small", max_steps=options.steps, workdir=workdir)
        print(name, result.details, flush=True)
    corpus = Corpus.open(Workdir(workdir), "en-fr")
    if options.timed_steps:
        with tempfile.TemporaryDirectory() as scratch:
            time_training(corpus, options.timed_steps, Path(scratch))
    for beam_size in options.beams:
        time_decoding(corpus, beam_size, options.rounds)


if __name__ == "__main__":
    main()
