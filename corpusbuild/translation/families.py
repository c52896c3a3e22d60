"""How each family of models is told its languages."""

import re
from collections.abc import Collection
from typing import Any

import langcodes

from corpusbuild.errors import CorpusbuildError
from corpusbuild.languages.names import language_name
from corpusbuild.languages.profile import load_profile
from corpusbuild.translation.card import Conventions
from corpusbuild.workspace.direction import Direction

T5_TYPES = ("t5", "mt5", "umt5")
MODEL_TYPES = (*T5_TYPES, "marian", "mbart", "m2m_100")

_MARIAN_TARGET = re.compile(r">>(\w+)<<")
_CODE_TOKEN = re.compile(r"[a-z]{2}_[A-Z]{2}|[a-z]{3}_[A-Z][a-z]{3}")


def conventions_for(model_type: str, tokenizer: Any, direction: Direction, base: str) -> Conventions:
    if model_type in T5_TYPES:
        source, target = (language_name(code, "en") or code for code in direction)
        return Conventions(prefix=f"translate {source} to {target}: ")
    vocabulary = tokenizer.get_vocab()
    if model_type == "marian":
        targets = [match[1] for token in vocabulary if (match := _MARIAN_TARGET.fullmatch(token))]
        return Conventions(prefix=f">>{_code_among(targets, direction.target, base)}<< " if targets else "")
    # Our from-scratch models are of the M2M100 class too, but have no language codes.
    if not hasattr(tokenizer, "src_lang"):
        return Conventions()
    codes = list(getattr(tokenizer, "lang_code_to_id", ())) or list(filter(_CODE_TOKEN.fullmatch, vocabulary))
    source, target = (_code_among(codes, code, base) for code in direction)
    return Conventions(source_code=source, target_code=target)


def _code_among(codes: Collection[str], language: str, base: str) -> str:
    """French is fr to M2M100, fr_XX to mBART, fra_Latn to NLLB and fra to Marian."""
    spellings = [*load_profile(language).model_codes, language]
    if langcodes.tag_is_valid(language):
        alpha3 = langcodes.get(language).to_alpha3()
        spellings += [f"{alpha3}_{langcodes.get(language).maximize().script}", alpha3]
    spellings += sorted(code for code in codes if code.startswith(f"{language}_"))
    for spelling in spellings:
        if spelling in codes:
            return spelling
    raise CorpusbuildError(f"{base} has no language code for '{language}'. Choose another model.")
