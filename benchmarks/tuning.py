"""Short runs of a from-scratch preset on the start of Kyoto ja-en, at several rates, with checkpoint averaging.

python -m benchmarks.tuning SCRATCH [--base small] [--rates 7e-4 1.5e-3 3e-3] [--steps 600] [--documents 1500]
    [--optimiser muon]
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import corpusbuild
from benchmarks.data import DATA


def train(options, rate):
    steps = {"max_steps": options.steps, "validate_every": options.steps // 10, "batch_tokens": options.batch_tokens}
    details = corpusbuild.train_mt(
        system="baseline",
        base=options.base,
        name=f"{options.base}-{options.optimiser}-{rate}",
        optimiser=options.optimiser,
        learning_rate=rate,
        average=3,
        workdir=options.scratch,
        **steps,
    ).details
    mean = details.get("averaged_validation_loss", "no better")
    return f"{rate}: best {details['best_validation_loss']}, mean of three {mean}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--base", default="small")
    parser.add_argument("--optimiser")
    parser.add_argument("--rates", type=float, nargs="+", default=[7e-4, 1.5e-3, 3e-3])
    for option, default in (("--steps", 600), ("--batch-tokens", 3000), ("--documents", 1500), ("--at-once", 1)):
        parser.add_argument(option, type=int, default=default)
    options = parser.parse_args()
    for split, documents in (("train", options.documents), ("validation", 10)):
        path = DATA / f"corpora/kyoto-ja-en/{split}.ja-en.tsv.xz"
        corpusbuild.import_corpus(path, format="tsv", max_documents=documents, workdir=options.scratch)
    with ProcessPoolExecutor(options.at_once, get_context("spawn")) as pool:
        for line in pool.map(train, [options] * len(options.rates), options.rates):
            print(line, flush=True)


if __name__ == "__main__":
    main()
