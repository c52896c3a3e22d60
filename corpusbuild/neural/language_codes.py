"""Finds a language among a model's codes."""

from collections.abc import Collection

from langcodes.data_dicts import LANGUAGE_ALPHA3, NORMALIZED_MACROLANGUAGES

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.codes import base_language, language_tag, script_of
from corpusbuild.languages.names import language_name
from corpusbuild.languages.profile import load_profile
from corpusbuild.workspace.direction import Direction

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


def code_among(codes: Collection[str], language: str, base: str) -> str:
    """French is fr to M2M100, fr_XX to mBART, fra_Latn to NLLB and fra to Marian."""
    script = script_of(language)
    for spelling in (*load_profile(language).model_codes, *([language] if language_tag(language) == language else [])):
        if spelling in codes:
            return spelling
    # A model may name the language, its standard variety (arb for Arabic), or the group that it is the standard of.
    for name in _names_of(base_language(language)):
        if named := sorted(code for code in codes if code.partition("_")[0] == name):
            return f"{name}_{script}" if f"{name}_{script}" in named else named[0]
    raise CorpusbuildError(f"{base} has no language code for '{language}'. Choose another model.")


def is_same_language(code: str, language: str) -> bool:
    """Say whether a model's code, such as fra or zh, names that wiki's language."""
    return code in _names_of(base_language(language))


def english_names(direction: Direction) -> list[str]:
    """Return the language's English names, for a model that is told its task in words."""
    return [language_name(base_language(code), "en") or code for code in direction]


def _names_of(language: str) -> list[str]:
    """Return the language's two- and three-letter codes, the nearest first."""
    varieties = [code for code, group in NORMALIZED_MACROLANGUAGES.items() if group == language]
    groups = [NORMALIZED_MACROLANGUAGES[language]] if language in NORMALIZED_MACROLANGUAGES else []
    related = [language, *_STANDARD_VARIETIES.get(language, ()), *varieties, *groups]
    names = [name for code in related for name in (code, LANGUAGE_ALPHA3.get(code, code))]
    # M2M100's own code for Northern Sotho.
    return [*names, "ns"] if language == "nso" else names
