"""A subword vocabulary, learned from a bounded sample of a corpus and kept for its next model."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast

from corpusbuild.core.digests import digest
from corpusbuild.core.files import write_text
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.tables import read_table

log = logging.getLogger(__name__)

# In the order in which the M2M100 class expects their ids.
_START = "<s>"
_PAD = "<pad>"
_END = "</s>"
_SIDES = ("source_text", "target_text")
# Learning takes up to 40 bytes of memory for each of the text, in languages that are written without spaces.
_BYTES_A_SUBWORD, _MOST_BYTES = 500, 16_000_000
_LONGEST_PASSAGE = 20_000


def learn_vocabulary(texts: Iterable[str], size: int, kept_at: Path | None = None) -> PreTrainedTokenizerFast:
    """The texts are not read if it is already at `kept_at`."""
    tokenizer = None
    # The library raises no type of its own. A file that is missing or damaged is made again.
    with suppress(Exception):
        tokenizer = Tokenizer.from_file(str(kept_at)) if kept_at else None
    if tokenizer is None:
        with ProgressBar("Learning the vocabulary", None):
            tokenizer = _learn(list(texts), size)
        if kept_at:
            write_text(kept_at, tokenizer.to_str())
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token=_START, pad_token=_PAD, eos_token=_END)


@dataclass(frozen=True)
class VocabularySample:
    """Both sides of training passages that are drawn from all over the corpus."""

    corpus: Corpus
    subwords: int

    @property
    def budget(self) -> int:
        """Return the size of the sample in bytes."""
        return min(self.subwords * _BYTES_A_SUBWORD, _MOST_BYTES)

    @property
    def cache_path(self) -> Path:
        manifest = self.corpus.manifest
        shards = [manifest.files[name] for name in manifest.shards_in(f"{manifest.stage}/train")]
        return self.corpus.workdir / f"cache/vocabularies/{digest(shards, self.subwords, self.budget)}.json"

    def __iter__(self) -> Iterator[str]:
        shards = self.corpus.files("train")
        random = np.random.default_rng(0)
        share = self.budget / max(sum(int(_sizes(read_table(shard, _SIDES)).sum()) for shard in shards), 1)
        log.info(f"Learning {self.subwords:,} subwords from {min(share, 1):.1%} of the training text.")
        for shard in shards:
            table = read_table(shard, _SIDES)
            chosen = table.filter((_sizes(table) > 0) & (random.random(len(table)) < share))
            yield from (text for side in _SIDES for text in chosen[side].to_pylist())


def _sizes(table: pa.Table) -> NDArray[np.int64]:
    """0 for a passage that no model will train on."""
    lengths = np.sum([pc.binary_length(table[side]).to_numpy() for side in _SIDES], axis=0, dtype=np.int64)
    return np.where(lengths <= _LONGEST_PASSAGE, lengths, 0)


def _learn(texts: list[str], size: int) -> Tokenizer:
    """Learn a byte-level vocabulary, so that no character of any language is unknown."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=3,
        special_tokens=[_START, _PAD, _END],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    end = (_END, tokenizer.token_to_id(_END))
    tokenizer.post_processor = processors.TemplateProcessing(single=f"$A {_END}", special_tokens=[end])
    return tokenizer
