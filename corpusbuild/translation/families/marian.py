"""Marian, as in opus-mt. A model with several target languages is told which by a token."""

import re
from typing import Any

from langcodes.data_dicts import LANGUAGE_ALPHA3

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.language_codes import code_among, is_same_language
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction

_TARGET_TOKEN = re.compile(r">>(\w+)<<")


class Marian(Family):
    def require_pair(self, config: Any, tokenizer: Any, direction: Direction, name: str) -> None:
        stated = tokenizer.source_lang, tokenizer.target_lang
        for code, language in zip(stated, direction, strict=True):
            if _is_one_language(code) and not is_same_language(code, language):
                raise CorpusbuildError(
                    f"{name} translates {'-'.join(map(str, stated))}, not {direction}. "
                    "Choose another model, or check --langs."
                )

    def mend(self, model: Any) -> None:
        """Some checkpoints also store a stale output layer. transformers then uses that, and they write nonsense."""
        if model.config.tie_word_embeddings and model.config.share_encoder_decoder_embeddings:
            for layer in (model.lm_head, model.get_encoder().embed_tokens, model.get_decoder().embed_tokens):
                layer.weight = model.model.shared.weight

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        targets = [match[1] for token in tokenizer.get_vocab() if (match := _TARGET_TOKEN.fullmatch(token))]
        return Conventions(prefix=f">>{code_among(targets, direction.target, name)}<< " if targets else "")


def _is_one_language(code: str | None) -> bool:
    """Other codes name groups of languages, such as roa, mul or ROMANCE, whose members the model does not list."""
    return code in LANGUAGE_ALPHA3 or code in LANGUAGE_ALPHA3.values()
