"""Loading and saving transformers models."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from corpusbuild.neural.hub import adapter_base

_FEWEST_TOKENS = 8


@contextmanager
def quietly() -> Iterator[None]:
    """Hide transformers' advice, and its bars for reading and writing weights. Downloads keep theirs."""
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


def load_seq2seq(name: str, revision: str | None = None, **config: Any) -> tuple[Any, Any]:
    """Return the model and tokenizer of a hub name or a folder, with any adapter merged.

    Call it under `loading_model`.
    """
    model, tokenizer = _load(transformers.AutoModelForSeq2SeqLM, name, revision, config)
    if model.generation_config.decoder_start_token_id is None:
        model.generation_config.decoder_start_token_id = tokenizer.pad_token_id
    return model, tokenizer


def load_causal(name: str, revision: str | None = None, **config: Any) -> tuple[Any, Any]:
    """Return a causal language model and its tokenizer, with any adapter merged."""
    return _load(transformers.AutoModelForCausalLM, name, revision, config)


def _load(auto_class: Any, name: str, revision: str | None, config: dict[str, Any]) -> tuple[Any, Any]:
    source = {"revision": revision, "trust_remote_code": False}
    if base := adapter_base(name):
        from corpusbuild.neural.characters import fit_embeddings
        from corpusbuild.neural.lora import merged

        model, tokenizer = _load(auto_class, *base, config)
        # The adapter may have more characters than its base, or a chat template of its own.
        if (Path(name) / "tokenizer_config.json").is_file():
            of_base, tokenizer = tokenizer, transformers.AutoTokenizer.from_pretrained(name, **source)
            if model.config.is_encoder_decoder and len(tokenizer) > len(of_base):
                fit_embeddings(model, of_base, tokenizer)
        return merged(model, name), tokenizer
    with quietly():
        model, report = auto_class.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, **source, **config
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
    if report["missing_keys"]:
        raise ValueError(f"it has no weights for {min(report['missing_keys'])}")
    # Without its files, a tokenizer is silently made with special tokens alone.
    if len(tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys()) < _FEWEST_TOKENS:
        raise ValueError("its tokenizer's files are missing")
    return model, tokenizer
