"""A transformers model with its tokenizer, behind one interface for every family."""

import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import torch

from corpusbuild.languages.profile import load_profile
from corpusbuild.neural.hub import Conventions, Origin
from corpusbuild.neural.loading import quietly


class Network:
    is_causal = False
    # The peft model around `model`, while an adapter is trained.
    adapted: Any = None

    def __init__(self, model: Any, tokenizer: Any, conventions: Conventions) -> None:
        self.model, self.tokenizer, self.conventions = model, tokenizer, conventions
        self.decoder_start: int = model.generation_config.decoder_start_token_id
        self.forced_first: int | None = None
        self._code_ends_target = False
        if conventions.target_code:
            tokenizer.src_lang, tokenizer.tgt_lang = conventions.source_code, conventions.target_code
            first, last = tokenizer(text_target="")["input_ids"]
            # mBART-25 ends a target with its language code and starts the decoder on it. The others open with it.
            self._code_ends_target = first == tokenizer.eos_token_id
            self.decoder_start, self.forced_first = (last, None) if self._code_ends_target else (last, first)
        model.generation_config.decoder_start_token_id = self.decoder_start
        model.generation_config.forced_bos_token_id = self.forced_first
        # Decoding would delete it from the middle of a word. This way, transformers does not write it either.
        bad = model.generation_config.bad_words_ids or []
        if self.unknown is not None and [self.unknown] not in bad:
            model.generation_config.bad_words_ids = [*bad, [self.unknown]]
        # That would take the space from French "Qui ?".
        tokenizer.clean_up_tokenization_spaces = False

    @property
    def positions(self) -> int:
        """Return the most tokens that it reads or writes."""
        return getattr(self.model.config, "max_position_embeddings", sys.maxsize)

    @property
    def opening(self) -> list[int]:
        """Return what the decoder is given before it chooses anything."""
        return [self.decoder_start] + ([] if self.forced_first is None else [self.forced_first])

    @property
    def ends(self) -> list[int]:
        """Return the tokens that end an output."""
        return [self.tokenizer.eos_token_id]

    @property
    def unknown(self) -> int | None:
        """A vocabulary of bytes has no use for one, and may name its end mark instead."""
        return None if self.tokenizer.unk_token_id in self.ends else self.tokenizer.unk_token_id

    @property
    def bans(self) -> tuple[list[int], list[int]]:
        """Return the tokens that are never written: those whose probability goes to the others, and those whose is
        lost.
        """
        config, end = self.model.generation_config, self.tokenizer.eos_token_id
        suppressed = [token for token in config.suppress_tokens or [] if token != end]
        bad = [ids[0] for ids in config.bad_words_ids or [] if len(ids) == 1 and ids[0] != end]
        return (suppressed + bad, []) if config.renormalize_logits else (suppressed, bad)

    @property
    def length_penalty(self) -> float:
        penalty = self.model.generation_config.length_penalty
        return 1.0 if penalty is None else penalty

    @property
    def has_target_vocabulary(self) -> bool:
        """Some Marian models have a vocabulary for each side."""
        return getattr(self.tokenizer, "separate_vocabs", False)

    def encode_sources(self, texts: Sequence[str]) -> list[list[int]]:
        return self._encode([self.conventions.prefix + text for text in texts], "text")

    def encode_targets(self, texts: Sequence[str]) -> list[list[int]]:
        """Return what the decoder is to write after `decoder_start`."""
        encoded = self._encode(list(texts), "text_target")
        return [ids[:-1] for ids in encoded] if self._code_ends_target else encoded

    def _encode(self, texts: list[str], side: str) -> list[list[int]]:
        backend = getattr(self.tokenizer, "backend_tokenizer", None)
        if backend is None or self.conventions.target_code or backend.truncation or backend.padding:
            return self.tokenizer(**{side: texts}, verbose=False)["input_ids"]
        # Twice as fast: it works out no offsets and no masks.
        return [encoding.ids for encoding in backend.encode_batch_fast(texts)]

    def encode_word(self, word: str, language: str) -> list[int]:
        """Return the subwords that a target word has in running text, as far as the model can write them."""
        # Alone, a word would be marked as following a space.
        before = "" if load_profile(language).spaces_between_words else "。"
        lead, ids = self.tokenizer(text_target=[before, before + word], add_special_tokens=False)["input_ids"]
        unwritable = {*self.tokenizer.all_special_ids, *chain(*self.bans)}
        return [token for token in (ids[len(lead) :] if ids[: len(lead)] == lead else ids) if token not in unwritable]

    def as_read(self, texts: Sequence[str]) -> list[str | None]:
        """Return the sources as the tokenizer normalises them. None for one that has an unknown token."""
        encoded = self.tokenizer(list(texts), add_special_tokens=False, verbose=False)["input_ids"]
        pieces = map(self.tokenizer.convert_ids_to_tokens, encoded)
        if self.has_target_vocabulary:
            pieces = map(self.tokenizer.tokenize, texts)
        return [
            None if self.unknown in ids else self.tokenizer.convert_tokens_to_string(own).strip()
            for ids, own in zip(encoded, pieces, strict=True)
        ]

    def as_written(self, texts: Sequence[str]) -> list[str]:
        """Return the targets as they come back from their tokens."""
        encoded = self.tokenizer(text_target=list(texts), add_special_tokens=False, verbose=False)["input_ids"]
        return list(map(self.decode, encoded))

    def with_characters(self, sources: Sequence[str], targets: Sequence[str], folder: Path) -> "Network":
        """Return this model with tokens for those characters. The new tokenizer's files must stay in `folder`."""
        from corpusbuild.neural.characters import add_characters, fit_embeddings

        with quietly():
            self.tokenizer.save_pretrained(folder)
            add_characters(folder, sources, targets)
            tokenizer = type(self.tokenizer).from_pretrained(folder)
        fit_embeddings(self.model, self.tokenizer, tokenizer)
        return Network(self.model, tokenizer, self.conventions)

    def suppress(self, characters: str) -> None:
        """Keep those characters' tokens from being written."""
        vocabulary = self.tokenizer.target_encoder if self.has_target_vocabulary else self.tokenizer.get_vocab()
        ids, config = [vocabulary[own] for own in characters if own in vocabulary], self.model.generation_config
        config.suppress_tokens = [*(config.suppress_tokens or []), *ids]

    def output_limit(self, source: str) -> int:
        """Return the most tokens that a translation of it could need."""
        return 3 * len(self.encode_sources([source])[0]) + 10

    def decode(self, ids: list[int]) -> str:
        if not self.has_target_vocabulary:
            return " ".join(self.tokenizer.decode(ids, skip_special_tokens=True).split())
        # The tokenizer would take the ids of the source's special tokens for the target's.
        pieces = (self.tokenizer.decoder.get(token, "") for token in ids)
        return " ".join(
            "".join(piece for piece in pieces if piece not in self.tokenizer.all_special_tokens)
            .replace("▁", " ")
            .split()
        )

    def add_tokens(self, tokens: list[str]) -> None:
        """New embeddings start near the mean, where they disturb a model least, yet far enough apart to tell."""
        vocabulary = self.tokenizer.get_vocab()
        if not (new := [token for token in tokens if token not in vocabulary]):
            return
        # M2M100 gives its language codes the ids after its vocabulary, without always reserving them.
        codes = [code for code in getattr(self.tokenizer, "lang_token_to_id", ()) if code not in vocabulary]
        self.tokenizer.add_tokens([*codes, *new], special_tokens=True)
        ids = self.tokenizer.convert_tokens_to_ids(new)
        embeddings, output = self.model.get_input_embeddings(), self.model.get_output_embeddings()
        spread, mean = torch.std_mean(embeddings.weight.detach(), dim=0)
        # transformers' own resizing would tie an output layer that has weights of its own, as in Flan-T5 and mT5.
        size = self.model.config.vocab_size = max(max(ids) + 1, embeddings.num_embeddings)
        _grow(embeddings.weight, size)
        embeddings.num_embeddings = size
        with torch.no_grad():
            embeddings.weight[ids] = mean + spread / 2 * torch.randn(len(ids), len(mean))
        if self.has_target_vocabulary:
            return
        _grow(output.weight, size)
        output.out_features = size
        if hasattr(self.model, "final_logits_bias"):
            bias = self.model.final_logits_bias
            self.model.final_logits_bias = torch.nn.functional.pad(bias, (0, size - bias.shape[1]))
        if hasattr(self.model.config, "decoder_vocab_size"):
            self.model.config.decoder_vocab_size = size
        suppressed = self.model.generation_config.suppress_tokens or []
        self.model.generation_config.suppress_tokens = [*suppressed, *ids]

    def add_adapter(self, rank: int, base: Origin) -> None:
        """From here on, only the adapter is trained and saved."""
        from corpusbuild.neural.lora import add_adapter

        self.adapted = add_adapter(self.model, rank, base)

    def save(self, folder: Path) -> None:
        if self.adapted is not None:
            from corpusbuild.neural.lora import save_adapter

            save_adapter(self.adapted, folder)
            return
        with quietly():
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)


def _grow(weight: torch.Tensor, rows: int) -> None:
    """Grow the table in place, so that all the layers that share it still do."""
    weight.data = torch.cat([weight.data, weight.data.mean(0).expand(rows - len(weight), -1)])
