"""Why paragraph systems fall below the sentence baseline: controls with t5-small, scored on validation talks.

python -m benchmarks.controls SCRATCH [--systems para2para rst-att ...] [--epochs 1] [--rate 3e-4]

With --kyoto, SCRATCH is the work directory of kyoto-en-ja-small. Its models are kept, and the controls trained as its
rst-att was.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

import torch

import corpusbuild
from benchmarks.data import DATA
from corpusbuild.commands.recipe import load_recipe
from corpusbuild.core.files import read_lines
from corpusbuild.discourse.tree import joined
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.translation.systems.omissions import Check, lacks_one_of, omission_check
from corpusbuild.translation.systems.rst_att import RstAtt
from corpusbuild.translation.systems.structure.blocks import tree_heights
from corpusbuild.translation.systems.structure.offsets import tokens_before
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import rows, write

BASE = "google-t5/t5-small"
TALKS = {"train": slice(16), "dev": slice(16, 20)}
PLACES = ("first", "later")


class Control(RstAtt):
    """rst-att with other blocks."""

    def _gaps(self, segment, first, end):
        heights = self.heights(segment.source)
        gaps = zip(self.tokens_at(segment, list(heights)), heights.values(), strict=True)
        return [(at, height) for at, height in gaps if first < at < end]


class Open(Control):
    def heights(self, source):
        return {}


class RandomTrees(Control):
    def heights(self, source):
        nodes, draw = source.root.units(), random.Random(source.text)
        while len(nodes) > 1:
            at = draw.randrange(len(nodes) - 1)
            nodes[at : at + 2] = [joined(nodes[at : at + 2])]
        return tree_heights(nodes[0])


class FlatTrees(Control):
    def heights(self, source):
        return dict.fromkeys(tree_heights(source.root), 1)


class SentenceBlocks(Control):
    def heights(self, source):
        return dict.fromkeys(source.sentence_starts("en")[1:], 1)


class FrameHidden(RstAtt):
    """Only the first block sees T5's task prefix, and only the last its end mark."""

    def save_assets(self, corpus, card, folder, base):
        super().save_assets(corpus, card, folder)
        card.blocks_see_frame = False


CONTROLS = {
    "open": Open,
    "random-trees": RandomTrees,
    "flat-trees": FlatTrees,
    "sentence-blocks": SentenceBlocks,
    "frame-hidden": FrameHidden,
}


def prepare(scratch):
    """From TED's dev set alone."""
    files = []
    for language in ("en", "de"):
        text = "\n".join(read_lines(DATA / f"corpora/maruf-en-de/ted.dev.{language}.xz"))
        talks = [f"<d>{talk.rstrip()}\n" for talk in text.split("<d>")[1:]]
        files += [write(scratch / f"{split}.{language}", "".join(talks[part])) for split, part in TALKS.items()]
    corpusbuild.import_corpus(files, format="moses", langs="en-de", workdir=scratch / "corpus")
    corpusbuild.parse_discourse(workers=1, workdir=scratch / "corpus")
    return scratch / "corpus"


def kyoto_training(workdir, system):
    steps = load_recipe("kyoto-en-ja-small", DATA / "corpora/kyoto-ja-en").steps
    unnamed = [step.options for step in steps if step.command == "train-mt" and "name" not in step.options]
    options = next(options for options in unnamed if options["system"] == ("rst-att" if system in CONTROLS else system))
    return options | {"base": workdir / options["base"]}


def show(evaluation, training=None):
    scores = {score.metric: score.value for score in evaluation.scores if score.original_language == "all"}
    omissions = Counter(row["omission"] for row in rows(evaluation.translations))
    losses = training and [training[key] for key in ("steps", "first_validation_loss", "best_validation_loss")]
    print(
        f"{evaluation.model}: d-BLEU {scores['d-BLEU']:.1f}, length ratio {scores['length ratio']:.2f}, "
        f"{omissions.total() - omissions[None]} of {omissions.total()} incomplete; steps and losses {losses}",
        flush=True,
    )


def show_omission_check(workdir, by_sentence, direction, split):
    """The references stand for a paragraph model's output, and are less like `by_sentence` than that would be."""
    passages = {(row["document_id"], row["passage_index"]): row for row in rows(by_sentence.translations)}
    paragraphs = [
        [passages[row["document_id"], index] for index in row["passage_indices"]]
        for row in rows(workdir / f"paragraphs/{direction}/{split}")
        if len(row["passage_indices"]) > 2
    ]
    source, target = (sum(len(row[side]) for row in passages.values()) for side in ("source_text", "reference_text"))
    for lost in (0, 1):
        flagged = 0
        for paragraph in paragraphs:
            text, references = (
                " ".join(row["source_text"] for row in paragraph),
                [row["reference_text"] for row in paragraph],
            )
            gone = random.Random(text).sample(range(len(references)), lost)
            output = " ".join(reference for at, reference in enumerate(references) if at not in gone)
            check = omission_check(text, output, direction, target / source)
            translations = [row["translated_text"] for row in paragraph]
            flagged += check is Check.TOO_SHORT or bool(check and lacks_one_of(translations, output))
        print(f"With {lost} sentence(s) taken out, {flagged} of {len(paragraphs)} references are flagged.", flush=True)


@torch.inference_mode()
def show_loss_by_place(folder, corpus, split):
    """The same sentences and weights, read in their paragraph and alone. By character, as the tokens differ."""
    system, sums = Translator.load(folder, 1).system, defaultdict(Counter)
    system.seq2seq.float()

    def losses(source, target):
        (tokens,) = system.network.encode_targets([target.text])
        return system.seq2seq.token_losses([system.example(Segment(source), (), tokens)])

    for segment, target, _ in chain.from_iterable(system.shards(corpus, split)):
        if len(target.starts) == 1:
            continue
        sides = (side.cut(side.starts[1:]) for side in (segment.source, target))
        (second,) = tokens_before(system.network.tokenizer, target.text, [target.starts[1]])
        for place, of_tokens in zip(PLACES, losses(segment.source, target).tensor_split([second]), strict=True):
            sums[place]["in the paragraph"] += float(of_tokens.sum())
        for at, (source, reference) in enumerate(zip(*sides, strict=True)):
            sums[PLACES[at > 0]].update(alone=float(losses(source, reference).sum()), characters=len(reference.text))
    for place, of_place in sums.items():
        characters = of_place.pop("characters")
        means = ", ".join(f"{total / characters:.2f} {how}" for how, total in of_place.items())
        print(f"{folder.name}, {place} sentences: a loss of {means}", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--systems", nargs="*", default=["baseline", "para2para", "rst-seq", "rst-att", *CONTROLS])
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--rate", type=float, default=3e-4)
    parser.add_argument("--untrained", action="store_true")
    parser.add_argument("--kyoto", action="store_true")
    parser.add_argument("--split", default="validation")
    options = parser.parse_args()
    SYSTEMS.entries |= CONTROLS
    if options.kyoto:
        workdir, direction, suffix = options.scratch, Direction("en", "ja"), ""
        base = workdir / "pretraining/models/pretrained"
    else:
        workdir, direction, base = prepare(options.scratch), Direction("en", "de"), BASE
        suffix = f"-{options.epochs}-{options.rate}"
    where = {"langs": str(direction), "workdir": workdir}
    decoding = {"split": options.split, "beam_size": 1, "keep_dropped": True, **where}
    corpus = Corpus.open(Workdir(workdir), str(direction))
    if options.untrained:
        show(by_sentence := corpusbuild.evaluate(base=base, **decoding))
        corpusbuild.train_mt(system="para2para", name="untrained", base=base, max_steps=0, **where)
        show(corpusbuild.evaluate(model="untrained", **decoding))
        show_loss_by_place(workdir / "models/untrained", corpus, options.split)
        show_omission_check(workdir, by_sentence, direction, options.split)
    schedule = {"max_epochs": options.epochs, "learning_rate": options.rate, "validate_every": 10**6}
    for system in options.systems:
        training = (
            kyoto_training(workdir, system) if options.kyoto else {"base": base, "batch_tokens": 1500, **schedule}
        )
        trained = corpusbuild.train_mt(**training | where | {"system": system, "name": system + suffix})
        show(corpusbuild.evaluate(model=system + suffix, **decoding), trained.details)
        if system == "para2para":
            show_loss_by_place(workdir / trained.stage, corpus, options.split)


if __name__ == "__main__":
    main()
