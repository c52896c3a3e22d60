"""How each family of models is told its languages."""

import re
from collections.abc import Collection
from typing import Any

from langcodes.data_dicts import LANGUAGE_ALPHA3, NORMALIZED_MACROLANGUAGES

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.codes import base_language, language_tag, script_of
from corpusbuild.languages.names import language_name
from corpusbuild.languages.profile import load_profile
from corpusbuild.translation.card import Conventions
from corpusbuild.workspace.direction import Direction

T5_TYPES = ("t5", "mt5", "umt5")
MODEL_TYPES = (*T5_TYPES, "marian", "mbart", "m2m_100")

# Where CLDR names none, or models chose another than CLDR's.
_STANDARD_VARIETIES = {
    "ak": ["tw"],
    "din": ["dik"],
    "ff": ["fuv"],
    "fil": ["tl"],
    "kr": ["knc"],
    "nb": ["no"],
    "no": ["nb"],
    "ps": ["pbt"],
    "qu": ["quy"],
    "sh": ["hr"],
    "tw": ["ak"],
}
_MARIAN_TARGET = re.compile(r">>(\w+)<<")
_CODE_TOKEN = re.compile(r"[a-z]{2}_[A-Z]{2}|[a-z]{3}_[A-Z][a-z]{3}")


def conventions_for(model_type: str, tokenizer: Any, direction: Direction, base: str) -> Conventions:
    if model_type in T5_TYPES:
        source, target = (language_name(base_language(code), "en") or code for code in direction)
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
    own, script = base_language(language), script_of(language)
    for spelling in (*load_profile(language).model_codes, *([language] if language_tag(language) == language else [])):
        if spelling in codes:
            return spelling
    # A model may name the language, its standard variety (arb for Arabic), or the group that it is the standard of.
    for name in _names_of(own):
        if named := sorted(code for code in codes if code.partition("_")[0] == name):
            return f"{name}_{script}" if f"{name}_{script}" in named else named[0]
    raise CorpusbuildError(f"{base} has no language code for '{language}'. Choose another model.")


def _names_of(language: str) -> list[str]:
    """Two- and three-letter codes, the nearest first."""
    varieties = [own for own, group in NORMALIZED_MACROLANGUAGES.items() if group == language]
    groups = [NORMALIZED_MACROLANGUAGES[language]] if language in NORMALIZED_MACROLANGUAGES else []
    related = [language, *_STANDARD_VARIETIES.get(language, ()), *varieties, *groups]
    names = [name for own in related for name in (own, LANGUAGE_ALPHA3.get(own, own))]
    # M2M100's own code for Northern Sotho.
    return [*names, "ns"] if language == "nso" else names
