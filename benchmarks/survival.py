"""What becomes of text on its way through a model.

python -m benchmarks.survival references WORKDIR LANGS
python -m benchmarks.survival translation WORKDIR LANGS [--passages N]

The first encodes and decodes every reference, with each family's tokenizer before and after training has extended it.
The second translates the validation split with t5-small as it comes, with and without protection and the loop guard.
"""

import argparse
import tempfile
import time
import unicodedata
from collections import Counter
from itertools import chain, islice
from pathlib import Path
from unittest.mock import patch

import regex
import sacrebleu
import transformers as tf
from huggingface_hub import hf_hub_download

from corpusbuild.core.options import SPLITS
from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.network import Network
from corpusbuild.translation.data.coverage import missing_characters
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding import search
from corpusbuild.translation.decoding.faults import lacking
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.families import Family
from corpusbuild.translation.systems import system_for
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import T5_SMALL, XLM_ROBERTA, write
from tests.translation.families import SIZES
from tests.translation.spelling_families import SPELLING_FAMILIES, t5

TURN = 100


def published_t5(folder, texts):
    tokenizer, config = tf.AutoTokenizer.from_pretrained(T5_SMALL), t5(folder)[1]
    config.vocab_size = len(tokenizer)
    return tokenizer, config


def published_mbart(folder, texts):
    """mBART's SentencePiece file is XLM-R's."""
    name = "sentencepiece.bpe.model"
    write(folder / name, Path(hf_hub_download(XLM_ROBERTA, name)).read_bytes())
    tokenizer = tf.MBart50Tokenizer.from_pretrained(folder)
    return tokenizer, tf.MBartConfig(vocab_size=len(tokenizer), **SIZES)


def round_trips(family, corpus, folder):
    """The references, and what comes back before and after."""
    references = [text for split in SPLITS for (text,) in corpus.columns(split, "target_text")]
    # Canonically equal texts are the same, and no model writes a kind of space.
    references = [" ".join(unicodedata.normalize("NFC", text).split()) for text in references]
    sample = list(chain(*islice(corpus.columns("train", "source_text", "target_text"), 100)))
    tokenizer, config = family(folder, sample)
    conventions = Family().conventions(tokenizer, Direction("fr", "en"), "")
    network = Network(tf.AutoModelForSeq2SeqLM.from_config(config), tokenizer, conventions)
    before = network.as_written(references)
    network = network.with_characters(*missing_characters(network, corpus), folder / "extended")
    return references, before, network.as_written(references)


def references(corpus):
    for family in (published_t5, published_mbart, *SPELLING_FAMILIES):
        with tempfile.TemporaryDirectory() as folder:
            texts, *sides = round_trips(family, corpus, Path(folder))
        before, after = ([pair for pair in zip(texts, side, strict=True) if pair[0] != pair[1]] for side in sides)
        print(f"{family.__name__}: of {len(texts):,}, {len(before):,} changed, and now {len(after):,}", after[:2])


def translation(corpus, passages):
    pairs = list(corpus.columns("validation", "source_text", "target_text"))
    sources, targets = zip(*pairs[:: max(len(pairs) // passages, 1)], strict=True)
    translator = Translator.pretrained(T5_SMALL, corpus.direction, system_for("baseline"), 1)

    def protected(texts):
        return [output.text for output in translator.translate([Segment(Prose(text)) for text in texts], Counter())]

    def bare(texts):
        with patch.object(search, "LoopGuard", return_value=None):
            outputs = translator._decode_readable([Segment(Prose(text)) for text in texts], Counter(), None)
        return [output.text for output in outputs]

    bare(sources[:8])
    seconds, outputs = Counter(), {bare: [], protected: []}
    for turn, start in enumerate(range(0, len(sources), TURN)):
        for run in (bare, protected)[:: (-1) ** turn]:
            started = time.perf_counter()
            outputs[run] += run(sources[start : start + TURN])
            seconds[run] += time.perf_counter() - started
    words = [regex.findall(r"[\p{L}\p{M}\p{N}]+", source) for source in sources]
    unread = [[word for word in own if translator.network.as_read([word]) == [None]] for own in words]
    for run, texts in outputs.items():
        reached = sum(word in text for own, text in zip(unread, texts, strict=True) for word in own)
        print(
            f"{run.__name__}: BLEU {sacrebleu.corpus_bleu(texts, [targets]).score:.2f} on {len(texts):,}; "
            f"{reached} of {sum(map(len, unread))} unreadable words; {seconds[run] / seconds[bare]:.3f} of the time"
        )
    for name, texts in (("Outputs", outputs[protected]), ("References", targets)):
        lacks = [
            lacking(*pair, corpus.direction, translator._is_rare_name) for pair in zip(sources, texts, strict=True)
        ]
        print(f"{name} that lack a number or a name: {sum(map(bool, lacks))}", list(filter(None, lacks))[::8])

    capitals, targets = [source.upper() for source in sources[::8]], [[target.upper() for target in targets[::8]]]
    candidates = {"In normal case": outputs[protected][::8], "Capitals": protected(capitals), "Bare": bare(capitals)}
    for name, texts in candidates.items():
        print(f"{name}: BLEU {sacrebleu.corpus_bleu(texts, targets, lowercase=True).score:.1f} without regard to case")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=["references", "translation"])
    parser.add_argument("workdir", type=Path)
    parser.add_argument("langs")
    parser.add_argument("--passages", type=int, default=10_000)
    options = parser.parse_args()
    corpus = Corpus.open(Workdir(options.workdir), options.langs)
    if options.part == "references":
        references(corpus)
    else:
        translation(corpus, options.passages)


if __name__ == "__main__":
    main()
