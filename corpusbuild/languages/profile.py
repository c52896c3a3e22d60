"""A language's rules: the generic ones, under what CLDR knows, under its own data file."""

from functools import cache, reduce
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from corpusbuild.core.digests import digest
from corpusbuild.core.files import read_lines, read_yaml
from corpusbuild.core.options import Script
from corpusbuild.languages.codes import base_language, script_of
from corpusbuild.languages.names import local_formats

DATA = Path(__file__).parent / "data"

_SHARED_FILES = ("generic", "fallback")
_UNSPACED_SCRIPTS = ("Hans", "Hant", "Jpan")


class _Rules(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class BiographyRules(_Rules):
    """Regular expressions, searched for in any letter case."""

    birth_categories: list[str]
    death_categories: list[str]
    person_categories: list[str]
    occupation_categories: list[str]
    templates: list[str]
    headings: list[str]
    excluded_categories: list[str]
    excluded_templates: list[str]
    excluded_titles: list[str]
    birth_arguments: list[str] = []
    birth_words: list[str] = []


class GenderRules(_Rules):
    """Regular expressions, searched for in any letter case. The tables are by gender."""

    categories: dict[str, list[str]]
    # Their names have such a word, but not for the gender of their members.
    unrelated_categories: list[str]
    pronouns: dict[str, list[str]]
    neutral_pronouns: list[str]


class SentenceRules(_Rules):
    abbreviations: list[str]
    doubtful_stops: list[str]
    starters: list[str]
    unfinished: list[str]
    openers: list[str] = []
    # Regular expressions for what people type in place of the script's own marks.
    stops: list[str] = []


class Unit(_Rules):
    singular: str
    plural: str
    symbol: str
    size: float
    zero: float = 0
    default: str
    is_fine: bool = False


class Formats(_Rules):
    thousands: str
    decimal: str
    months: dict[int, str]
    date: str
    day_first_date: str
    first_day: str
    units: dict[str, Unit]
    # The size of the last group of digits, and of those before it.
    grouping: tuple[PositiveInt, PositiveInt] = (3, 3)
    digits: str = Field("0123456789", min_length=10, max_length=10)


class ScriptRules(_Rules):
    # An OpenCC configuration.
    conversion: str | None
    variants: list[str]


class Profile(_Rules):
    code: str
    is_generic: bool
    spaces_between_words: bool
    scripts: dict[Script, ScriptRules]
    model_codes: list[str]
    cache_words: list[str]
    file_namespaces: list[str]
    category_namespaces: list[str]
    template_namespaces: list[str]
    end_matter: list[str]
    translation_marks: list[str]
    biography: BiographyRules
    gender: GenderRules
    sentences: SentenceRules
    formats: Formats
    templates: dict[str, str]
    template_patterns: dict[str, str]
    silent_templates: list[str]
    pronunciation_words: list[str]
    invisible_arguments: list[str] = []

    @property
    def fingerprint(self) -> str:
        """Return a digest of the rules that the corpus stages read."""
        return digest(self.model_dump(exclude={"cache_words"}))

    def with_rules(self, rules: dict[str, Any]) -> "Profile":
        identity = {"code": self.code, "is_generic": self.is_generic and "biography" not in rules}
        return Profile.model_validate(_overlay(self.model_dump(), rules) | identity)


def known_languages() -> list[str]:
    """Return the languages that have rules for biographies. A few more have a file for templates or sentences."""
    codes = (path.stem for path in DATA.glob("*.yaml") if path.stem not in _SHARED_FILES)
    return sorted(code for code in codes if "biography" in _rules_in(code))


@cache
def load_profile(code: str) -> Profile:
    language = base_language(code)
    language_rules = {} if language in _SHARED_FILES else _rules_in(language)
    is_generic = "biography" not in language_rules
    layers = [
        _rules_in("generic"),
        _rules_in("fallback") if is_generic else {},
        {"spaces_between_words": script_of(code) not in _UNSPACED_SCRIPTS},
        {} if "formats" in language_rules else {"formats": local_formats(code)},
        language_rules,
    ]
    return Profile(code=code, is_generic=is_generic, **reduce(_overlay, layers))


def with_fallback_signs(profile: Profile) -> Profile:
    """Add signs of a biography for pages without categories, on which a language's own signs mostly rest."""
    return profile.with_rules({"biography": _rules_in("fallback")["biography"]})


@cache
def _rules_in(name: str) -> dict[str, Any]:
    path = DATA / f"{name}.yaml"
    return read_yaml(path) if path.exists() else {}


@cache
def load_glossary(code: str) -> list[tuple[list[str], list[str]]]:
    """Return the concepts, each as its English words and its words in this language."""
    path = DATA / f"{base_language(code)}.glossary.tsv"
    rows = [line.split("\t") for line in read_lines(path) if not line.startswith("#")] if path.exists() else []
    return [(english.split(), native.split()) for english, native in rows]


def _overlay(base: Any, top: Any) -> Any:
    if isinstance(base, dict) and isinstance(top, dict):
        # The language's own entries come first, because the first matching rule wins.
        return {key: _overlay(base[key], top[key]) if key in base else top[key] for key in top} | {
            key: value for key, value in base.items() if key not in top
        }
    return top + base if isinstance(base, list) and isinstance(top, list) else top
