"""Training and translation beside their peers, with the same model and data, on the best device.

python -m benchmarks.speed [training] [beam] [encoder] [--data FILE] [--pairs N] [--rounds N] [--brief]

On a GPU it trains transformer-base, searches with the result, and needs no download: the encoder has LaBSE's shape
and random weights. Every part is bounded, for ten minutes in all. On a CPU it trains `small`, and searches with
t5-small on newstest2013. FILE is a table with a header, whose last two columns are a source and its translation.

--brief is for `make test-gpu`. It runs the GPU's parts for fewer steps, on made-up pairs if FILE is absent. On a CPU it
rehearses them with a tiny model, and its figures mean nothing.
"""

import argparse
import copy
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import accumulate, islice
from pathlib import Path

import torch
import transformers as tf

from benchmarks.data import DATA
from corpusbuild.core.files import read_lines
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.devices import chosen_device
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.inputs import Example, TextExample
from corpusbuild.neural.presets import load_presets
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.settings import TrainingSettings
from corpusbuild.neural.training.trainer import Trainer, Training
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.families.scratch import new_network

CORPORA = DATA / "corpora"
ON_GPU = torch.cuda.is_available()
IS_BRIEF = "--brief" in sys.argv
HAS_GPU_PARTS = ON_GPU or IS_BRIEF
# Length grouping sorts each run of 50 batches, so a fair window is a multiple of that.
WARM_UP, TIMED = (50, 100 if IS_BRIEF else 300) if ON_GPU else (3, 2 if IS_BRIEF else 50)


def now():
    if ON_GPU:
        torch.cuda.synchronize()
    return time.perf_counter()


def our_training(network, examples, preset, scratch, steps=TIMED, **options):
    settings = TrainingSettings(max_steps=WARM_UP + steps, **options)
    preset = preset.model_copy(update={"max_steps": WARM_UP + steps})
    trainer = Trainer(Training(Seq2Seq(network), examples, examples, preset, settings, scratch / "none"))
    tokens = used = sentences = 0
    for number, step in enumerate(islice(trainer.steps(), WARM_UP + steps)):
        if number == WARM_UP:
            started, tokens, used, sentences = now(), 0, 0, 0
        trainer._step(step)
        batch = [example for row in step.batches[0] for example in row]
        tokens, sentences = tokens + step.target_tokens, sentences + len(batch)
        used += sum(len(example.source) for example in batch) + step.target_tokens
    rate, (rows, source, target) = tokens / (now() - started), trainer.shape
    padding, loss = 1 - used / (steps * rows * (source + target)), trainer._read_losses()[-1].training_loss
    print(
        f"Ours, {trainer.precision}, {options}: {rate:,.0f} target tokens/s; {padding:.1%} padding, loss {loss}",
        flush=True,
    )
    return rate, round(sentences / steps)


def peer_training(network, examples, sentences, bf16, scratch):
    rows = (row for batch in examples.batches(examples.shape(10_000)) for row in batch)
    data = [{"input_ids": source.tolist(), "labels": target.tolist()} for row in rows for source, target, _ in row]
    marks, counts = [], []

    class Counting(tf.Seq2SeqTrainer):
        def training_step(self, model, inputs, *rest):
            if self.state.global_step in (WARM_UP, WARM_UP + TIMED):
                marks.append(now())
            counts.append((inputs["labels"] != -100).sum())
            return super().training_step(model, inputs, *rest)

    def collate(features):
        batch = tf.DataCollatorForSeq2Seq(network.tokenizer, pad_to_multiple_of=8 if ON_GPU else None)(features)
        shifted = batch["labels"].roll(1, 1).index_fill(1, torch.tensor(0), network.decoder_start)
        return {**batch, "decoder_input_ids": shifted.masked_fill(shifted < 0, network.tokenizer.pad_token_id)}

    arguments = tf.Seq2SeqTrainingArguments(
        scratch, per_device_train_batch_size=sentences, max_steps=WARM_UP + TIMED + 1, bf16=bf16, use_cpu=not ON_GPU,
        train_sampling_strategy="group_by_length", label_smoothing_factor=0.1, optim="adamw_torch_fused",
        dataloader_num_workers=4 * ON_GPU, save_strategy="no", logging_strategy="no", report_to=[], disable_tqdm=True,
    )  # fmt: skip
    Counting(network.model, arguments, collate, data).train()
    rate = int(sum(counts[WARM_UP : WARM_UP + TIMED])) / (marks[1] - marks[0])
    print(
        f"Seq2SeqTrainer, {'bf16' if bf16 else 'fp32'}, {sentences} pairs a batch: {rate:,.0f} target tokens/s",
        flush=True,
    )
    return rate


def training(network, examples, preset, scratch):
    ours, sentences = our_training(copy.deepcopy(network), examples, preset, scratch, compile=False)
    if HAS_GPU_PARTS:
        # Long enough for outputs of real lengths, which the search then has.
        peer_network = copy.deepcopy(network)
        ours, _ = our_training(network, examples, preset, scratch, 7 * TIMED, compile=ON_GPU)
        network = peer_network
    peers = [peer_training(copy.deepcopy(network), examples, sentences, bf16, scratch) for bf16 in {True, ON_GPU}]
    print(f"Training: {ours / max(peers):.2f} times as fast as the faster peer", flush=True)


def by_generate(network, texts, budget):
    sources, outputs = network.encode_sources(texts), {}
    for batch in batches_by_length([4 * len(ids) for ids in sources], budget):
        inputs = network.tokenizer.pad({"input_ids": [sources[index] for index in batch]}, return_tensors="pt")
        limit = min(3 * inputs["input_ids"].shape[1] + 10, 512)
        written = network.model.generate(
            **inputs.to(network.model.device), num_beams=4, early_stopping=True, max_length=limit
        )
        outputs |= dict(zip(batch, map(network.decode, written.tolist()), strict=True))
    return [outputs[index] for index in range(len(texts))]


def race(runners, texts, references, rounds):
    """They take turns. The first is the peer."""
    import sacrebleu

    seconds, outputs = {name: [] for name in runners}, {}
    for run in runners.values():
        run(texts[:16])
    for _ in range(rounds):
        for name, run in runners.items():
            started, outputs[name] = now(), run(texts)
            seconds[name].append(now() - started)
    peer = statistics.median(next(iter(seconds.values())))
    for name, times in seconds.items():
        median, bleu = statistics.median(times), sacrebleu.corpus_bleu(outputs[name], [references]).score
        print(f"{name}: {len(texts) / median:.1f} sentences/s, {peer / median:.2f} times; BLEU {bleu:.2f}", flush=True)


def beam_in_bf16(network, pairs, rounds):
    seq2seq, (texts, references) = (
        Seq2Seq(network).to(chosen_device(), torch.bfloat16),
        map(list, zip(*pairs, strict=True)),
    )

    def ours(texts, budget=60_000):
        sources, outputs = network.encode_sources(texts), {}
        for batch in batches_by_length([4 * len(ids) for ids in sources], budget):
            limits = [min(3 * len(sources[index]) + 10, 512) for index in batch]
            found = beam_search(network, seq2seq, [Example(sources[index]) for index in batch], limits, 4)
            outputs |= {index: network.decode(best.tokens) for index, best in zip(batch, found, strict=True)}
        return [outputs[index] for index in range(len(texts))]

    peers = {f"generate, batches of {n:,}": lambda texts, n=n: by_generate(network, texts, n) for n in (15_000, 60_000)}
    race(peers | {"Ours": ours}, texts, references, rounds)


def beam_on_a_cpu(sentences, rounds, scratch):
    import ctranslate2

    from corpusbuild.discourse.prose import Prose
    from corpusbuild.runtime.hardware import Hardware
    from corpusbuild.translation.data.segments import Segment
    from corpusbuild.translation.decoding.translator import Translator
    from corpusbuild.translation.systems import system_for
    from corpusbuild.workspace.direction import Direction

    name = "google-t5/t5-small"
    texts, references = (list(read_lines(CORPORA / f"newstest2013/en-de.{code}.xz")) for code in ("en", "de"))
    texts, references = (lines[:: len(lines) // sentences][:sentences] for lines in (texts, references))
    translators = {
        precision: Hardware("cpu", precision).run(
            lambda: Translator.pretrained(name, Direction("en", "de"), system_for("baseline"), 4)
        )
        for precision in ("fp32", "bf16", "int8")
    }
    ctranslate2.converters.TransformersConverter(name).convert(str(scratch / "alone"), quantization="int8")
    engine, network = (
        ctranslate2.Translator(str(scratch / "alone"), intra_threads=torch.get_num_threads()),
        translators["fp32"].network,
    )

    def alone(texts):
        sources = list(map(network.tokenizer.convert_ids_to_tokens, network.encode_sources(texts)))
        results = engine.translate_batch(sources, beam_size=4, max_batch_size=1000, batch_type="tokens")
        return [network.decode(network.tokenizer.convert_tokens_to_ids(result.hypotheses[0])) for result in results]

    def ours(translator):
        return lambda texts: [
            output.text for output in translator.translate([Segment(Prose(text)) for text in texts], Counter())
        ]

    runners = {"generate": lambda texts: by_generate(network, texts, 4000), "CTranslate2 alone": alone}
    race(
        runners | {f"Ours, {key}": ours(translator) for key, translator in translators.items()},
        texts,
        references,
        rounds,
    )


def encoder(network, texts, scratch):
    from corpusbuild.alignment.embeddings.model import SentenceModel

    # Its vocabulary is ours, which changes only the cost of a lookup.
    tf.BertModel(tf.BertConfig(vocab_size=len(network.tokenizer))).save_pretrained(scratch / "encoder")
    network.tokenizer.save_pretrained(scratch / "encoder")
    name = str(scratch / "encoder") if HAS_GPU_PARTS else "sentence-transformers/LaBSE"
    model = SentenceModel(name, "bf16" if ON_GPU else "fp32")
    list(model.embed(texts[: len(texts) // 5]))
    started, _ = now(), list(model.embed(texts))
    print(f"LaBSE: {len(texts) / (now() - started):,.0f} sentences/s", flush=True)


def made_up_pairs(count):
    """Words as frequent as in a language, and sentences as long. A translation spells each word backwards."""
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghijklmnopqrstuvwxyz", k=draw.randint(2, 9))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lengths = (min(round(draw.lognormvariate(3, 0.6)) + 1, 100) for _ in range(count))
    sentences = (draw.choices(words, cum_weights=weights, k=length) for length in lengths)
    return [(" ".join(own), " ".join(word[::-1] for word in own)) for own in sentences]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["training", "beam", "encoder"])
    parser.add_argument("--data", type=Path, default=CORPORA / "kyoto-ja-en/train.ja-en.tsv.xz")
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--sentences", type=int, default=2000 if ON_GPU else 500)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--brief", action="store_true")
    if IS_BRIEF:
        parser.set_defaults(pairs=50_000 if ON_GPU else 1000, sentences=1000 if ON_GPU else 4)
    options = parser.parse_args()
    if IS_BRIEF and not options.data.exists():
        print(f"There is no {options.data}, so the pairs are made up.")
        pairs = made_up_pairs(options.pairs)
    else:
        pairs = [tuple(line.split("\t")[-2:]) for line in islice(read_lines(options.data), 1, options.pairs + 1)]
    preset = load_presets()["transformer-base" if ON_GPU else "tiny" if IS_BRIEF else "small"]
    # With larger batches, the peer spends minutes of a CPU on padding.
    preset = preset if ON_GPU else preset.model_copy(update={"batch_tokens": 3000})
    network = new_network(preset.architecture, (text for pair in pairs for text in pair))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if "training" in options.parts:
            examples = Examples.encode(network, (TextExample(*pair) for pair in pairs), 256, scratch / "train.parquet")
            training(network, examples, preset, scratch)
        if "beam" in options.parts and HAS_GPU_PARTS:
            beam_in_bf16(network, [pair for pair in pairs if len(pair[0]) < 200][: options.sentences], options.rounds)
        elif "beam" in options.parts:
            beam_on_a_cpu(options.sentences, options.rounds, scratch)
        if "encoder" in options.parts:
            encoder(
                network,
                [
                    text
                    for pair in pairs[: 5 * options.sentences if HAS_GPU_PARTS else 250]
                    for text in pair
                    if len(text) < 500
                ],
                scratch,
            )


if __name__ == "__main__":
    main()
