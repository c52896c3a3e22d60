"""Fine-tunes T5 to write the bracketed tree of its input."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import torch

from corpusbuild.core.errors import CorpusbuildError, loading_model
from corpusbuild.discourse.formats.bracketed import CLOSE, OPEN, bracketed
from corpusbuild.discourse.parsers.card import ParserCard
from corpusbuild.discourse.parsers.t5.parser import CONVENTIONS, without_brackets
from corpusbuild.discourse.parseval import joint_labels
from corpusbuild.discourse.settings import TrainRstSettings
from corpusbuild.discourse.tree import RstTree
from corpusbuild.neural.examples import Examples
from corpusbuild.neural.hub import T5_TYPES, model_type_of
from corpusbuild.neural.inputs import TextExample
from corpusbuild.neural.loading import load_seq2seq
from corpusbuild.neural.network import Network
from corpusbuild.neural.presets import load_presets
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.neural.training.curves import CURVES_NAME
from corpusbuild.neural.training.trainer import Training
from corpusbuild.runtime.job import Job


def fit_t5_parser(
    job: Job,
    train: Sequence[RstTree],
    validation: Sequence[RstTree],
    base: str,
    settings: TrainRstSettings,
    folder: Path,
) -> None:
    torch.manual_seed(settings.seed)
    network, preset = _load(base), load_presets()["rst-t5"].model_copy(update=settings.overrides)

    def encoded(name: str, trees: Sequence[RstTree]) -> Examples:
        plain = (RstTree(without_brackets(tree.text), tree.root) for tree in trees)
        texts = (TextExample(tree.text, target_text(tree)) for tree in plain)
        examples = Examples.encode(network, texts, preset.max_tokens, job.checkpoints / f"{name}.parquet")
        job.tally.dropped[f"subtree over {preset.max_tokens} subwords"] += examples.counts["too long"]
        return examples

    training = Training(
        seq2seq=Seq2Seq(network),
        train=encoded("train", train),
        validation=encoded("validation", validation),
        preset=preset,
        settings=settings,
        checkpoint=job.checkpoints / "training.safetensors",
    )
    if not training.train:
        raise CorpusbuildError(f"Every subtree is over {preset.max_tokens} subwords of {base}. Lower --max-tokens.")
    job.details["steps"] = training().progress.step
    network.save(folder)
    shutil.copyfile(training.curves, folder / CURVES_NAME)
    ParserCard(kind="t5", base=base, labels=joint_labels(train)).save(folder)


def target_text(tree: RstTree) -> str:
    """A unit with no space before it in the text gets none here, so that it has the same tokens in both."""
    gaps = iter(" " if not unit.start or tree.text[unit.start - 1] == " " else "" for unit in tree.root.units())
    return re.sub(r"(?<=\[) (?!\[)", lambda _: next(gaps), bracketed(tree))


def _load(base: str) -> Network:
    with loading_model(base, "--base {}. Give the hub name or the folder of a T5 model."):
        if (model_type := model_type_of(base)) not in T5_TYPES:
            raise CorpusbuildError(f"{base} is a {model_type} model. Give --base a T5 model.")
        model, tokenizer = load_seq2seq(base)
    if tokenizer.unk_token_id in tokenizer(f"{OPEN} {CLOSE}")["input_ids"]:
        raise CorpusbuildError(f"The vocabulary of {base} has no square brackets. Choose another --base.")
    return Network(model, tokenizer, CONVENTIONS)
