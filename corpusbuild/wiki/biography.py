"""Decides from categories, templates and headings, without parsing, whether an article is about a person."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from corpusbuild.languages.profile import Profile
from corpusbuild.languages.scripts import name_normaliser, to_standard_script
from corpusbuild.wiki.life_dates import life_dates
from corpusbuild.wikitext.blocks import split_sections, strip_hidden
from corpusbuild.wikitext.titles import CATEGORY, normalise_title

_LEAD_CHARACTERS = 12_000
_PERSON_CATEGORIES = ("birth_categories", "death_categories", "person_categories")

_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:\n]{1,30}+):([^\[\]|\n]+)")
_TEMPLATE_NAME = re.compile(r"\{\{\s*+([^{}|<\n]{1,60}+)")
_YEAR = re.compile(r"(?<!\d)(\d{4})(?![\ds]|年代)")
_LIFE_SPAN = re.compile(r"\{\{\s*(?:bd|生卒)\s*\|(\d{4})年?\|[^|{}]*(?:\|(\d{4})年?[|}])?", re.IGNORECASE)


@dataclass(frozen=True)
class Verdict:
    categories: list[str]
    # None for an article that is not wanted.
    reason: str | None
    birth_year: int | None
    death_year: int | None


class BiographyDetector:
    """With `category_patterns`, an article is wanted when one of its categories matches, whatever it is about."""

    def __init__(self, profile: Profile, namespaces: Mapping[int, str], category_patterns: Sequence[str] = ()) -> None:
        self._fold, self._trusts_headings = name_normaliser(profile), profile.is_generic
        names = [*profile.category_namespaces, *filter(None, [namespaces.get(CATEGORY)])]
        self._category_namespaces = set(map(self._fold, names))
        self._goes_by_category = bool(category_patterns)
        convert = to_standard_script(profile)
        self._rules = {
            kind: re.compile(convert("|".join(map(_for_folded_names, patterns))) or "(?!)")
            for kind, patterns in [*profile.biography, ("chosen_categories", category_patterns)]
        }
        self._reads_leads = bool(profile.biography.birth_words) and not category_patterns
        self._birth_argument = re.compile(rf"\|\s*+({self._rules['birth_arguments'].pattern})\s*+=[ \t]*+[^\s|}}]")

    def might_keep(self, raw_text: str, title: str = "") -> bool:
        """Take a first look at text that still has its comments. It leaves the exclusions to `judge`."""
        categories = [self._fold(name) for name in self._categories(raw_text)]
        return bool(
            self._sign(raw_text, categories)
            or (not self._goes_by_category and self._heading(raw_text))
            or (self._reads_leads and self._lead_sign(title, strip_hidden(raw_text[: 2 * _LEAD_CHARACTERS])))
        )

    def judge(self, title: str, text: str, is_human: bool = False) -> Verdict:
        categories = self._categories(text)
        folded = [self._fold(name) for name in categories]
        reason = self._sign(text, folded)
        if not self._goes_by_category:
            reason = reason or self._heading_sign(text, folded)
            if not reason and self._reads_leads:
                reason = self._lead_sign(title, text)
            if reason and self._is_excluded(title, text, folded):
                reason = None
            reason = "wikidata: human" if is_human else reason
        # {{bd}} makes the Chinese birth and death categories, which are then absent from the wikitext.
        span = _LIFE_SPAN.search(text) if reason else None
        birth, death = span.groups("") if span else ("", "")
        if reason and self._reads_leads and not span:
            birth, death = map(str, self._life_dates(title, text) or ("", ""))
        births, deaths = self._matching("birth_categories", folded), self._matching("death_categories", folded)
        return Verdict(categories, reason, _year([*births, birth]), _year([*deaths, death]))

    def _categories(self, text: str) -> list[str]:
        names = (
            name for prefix, name in _PREFIXED_LINK.findall(text) if self._fold(prefix) in self._category_namespaces
        )
        return list(dict.fromkeys(map(normalise_title, names)))

    def _templates(self, text: str) -> Iterable[str]:
        return map(self._fold, dict.fromkeys(_TEMPLATE_NAME.findall(text)))

    def _sign(self, text: str, categories: list[str]) -> str | None:
        """Return a sign of a biography that is enough on its own."""
        for kind in ["chosen_categories"] if self._goes_by_category else _PERSON_CATEGORIES:
            if found := self._matching(kind, categories):
                return f"category: {found[0]}"
        found = [] if self._goes_by_category else self._matching("templates", self._templates(text))
        return f"template: {found[0]}" if found else None

    def _lead_sign(self, title: str, text: str) -> str | None:
        if argument := self._birth_argument.search(text[:_LEAD_CHARACTERS].lower()):
            return f"argument: {argument[1]}"
        years = self._life_dates(title, text)
        return years and f"life dates: {years[0]}–{years[1] or ''}"

    def _life_dates(self, title: str, text: str) -> tuple[int, int | None] | None:
        return life_dates(title, text[:_LEAD_CHARACTERS].partition("\n==")[0], self._rules["birth_words"])

    def _heading(self, text: str) -> str | None:
        headings = (self._fold(heading) for _, heading, _ in split_sections(text))
        return next(iter(self._matching("headings", headings)), None)

    def _heading_sign(self, text: str, categories: list[str]) -> str | None:
        """Bands have a Biography section too, so a heading counts alone only where categories cannot be judged."""
        occupations = self._matching("occupation_categories", categories)
        if (occupations or not categories or self._trusts_headings) and (heading := self._heading(text)):
            return "; ".join([f"heading: {heading}", *(f"category: {name}" for name in occupations[:1])])
        return None

    def _is_excluded(self, title: str, text: str, categories: list[str]) -> bool:
        return bool(
            self._matching("excluded_titles", [self._fold(title)])
            or self._matching("excluded_categories", categories)
            or self._matching("excluded_templates", self._templates(text))
        )

    def _matching(self, kind: str, names: Iterable[str]) -> list[str]:
        return list(filter(self._rules[kind].search, names))


def _for_folded_names(pattern: str) -> str:
    # Ignoring case throughout would double the time that most pages cost.
    return pattern if pattern == pattern.lower() else f"(?i:{pattern})"


def _year(names: list[str]) -> int | None:
    return next((int(match[1]) for name in names if (match := _YEAR.search(name))), None)
