"""Conversion between a language's scripts, and the form in which names are compared."""

from collections.abc import Callable
from functools import cache, lru_cache

from corpusbuild.languages.profile import Profile


@cache
def converter(conversion: str | None) -> Callable[[str], str]:
    if conversion is None:
        return str
    import opencc

    return opencc.OpenCC(conversion).convert


def to_standard_script(profile: Profile) -> Callable[[str], str]:
    """Return a converter into the script that the language's rules and glossary are written in."""
    return converter(_standard_conversion(profile))


def name_normaliser(profile: Profile) -> Callable[[str], str]:
    """Return a function that brings names of templates, namespaces, categories and headings into the rules' form."""
    return _name_normaliser(_standard_conversion(profile))


def _standard_conversion(profile: Profile) -> str | None:
    return profile.scripts["simplified"].conversion if profile.scripts else None


@cache
def _name_normaliser(conversion: str | None) -> Callable[[str], str]:
    @lru_cache(maxsize=50_000)
    def fold(name: str) -> str:
        name = " ".join(name.replace("_", " ").lower().split())
        return name if name.isascii() else converter(conversion)(name)

    return fold
