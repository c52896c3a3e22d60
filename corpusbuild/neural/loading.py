"""Loading and saving transformers models."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers

_FEWEST_TOKENS = 8


@contextmanager
def quietly() -> Iterator[None]:
    """Without transformers' advice, and its bars for reading and writing weights. Downloads keep theirs."""
    previous = transformers.utils.logging.set_tqdm_hook(
        lambda make, args, kwargs: make(*args, **kwargs | {"disable": True})
    )
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(verbosity)
        transformers.utils.logging.set_tqdm_hook(previous)


def load_seq2seq(name: str, **config: Any) -> tuple[Any, Any]:
    """The model and tokenizer of a hub name or a folder. Call it under `loading_model`."""
    with quietly():
        model, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, trust_remote_code=False, **config
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if report["missing_keys"]:
        raise ValueError(f"it has no weights for {min(report['missing_keys'])}")
    # Without its files, a tokenizer is silently made with special tokens alone.
    if len(tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys()) < _FEWEST_TOKENS:
        raise ValueError("its tokenizer's files are missing")
    if model.generation_config.decoder_start_token_id is None:
        model.generation_config.decoder_start_token_id = tokenizer.pad_token_id
    return model, tokenizer
