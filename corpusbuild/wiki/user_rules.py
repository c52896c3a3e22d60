"""Lays a user's rule files over a language's own, and checks them before any dump is read."""

import logging
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import regex
from pydantic import ValidationError

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import read_yaml
from corpusbuild.languages.codes import COMPOUND_CODES, current_code
from corpusbuild.languages.headers import column_key, language_of
from corpusbuild.languages.profile import Profile, load_profile
from corpusbuild.wikitext.templates import lenient, rule_problem

log = logging.getLogger(__name__)


def profile_with_rules(language: str, paths: Sequence[Path]) -> Profile:
    profile = load_profile(language)
    for path in paths:
        rules = read_yaml(path)
        if not isinstance(rules, dict) or not rules:
            raise UsageError(f"{path} holds no rules. Expected keys such as templates or silent_templates.")
        # One command may extract several languages.
        stated = _language_named(rules.pop("language", language), language, path)
        if current_code(stated) != current_code(language):
            log.info(f"{path} has rules for '{stated}', and is not used for '{language}'.")
            continue
        for key in ("templates", "template_patterns"):
            if isinstance(rules.get(key), dict):
                rules[key] = {
                    name: lenient(rule) if isinstance(rule, str) else rule for name, rule in rules[key].items()
                }
        try:
            profile = profile.with_rules(rules)
        except ValidationError as error:
            problem = error.errors()[0]
            key = ".".join(map(str, problem["loc"]))
            what = (
                "is an unknown key" if problem["type"] == "extra_forbidden" else f"is wrong: {problem['msg'].lower()}"
            )
            raise UsageError(
                f"{path}: {key} {what}. Quote rules that start with a brace; see docs/languages.md."
            ) from None
        _check(profile, str(path))
    return profile


def _language_named(written: object, extracted: str, path: Path) -> str:
    """Return a wiki's code, from that, a longer code such as fra, or a name such as French."""
    key = column_key(str(written))
    if key == extracted or key in (*COMPOUND_CODES, "simple"):
        return key
    if code := language_of(key):
        # Some wikis are not known by their language's standard code, as tl is not by fil.
        return extracted if code == language_of(extracted) else code
    raise UsageError(f"{path}: '{written}' is not a language that corpusbuild knows. Give the wiki's code, such as fr.")


def check_pattern(pattern: str, where: str) -> str:
    try:
        # As one alternative among others, which is how patterns are used.
        re.compile(f"x|{pattern}")
    except re.error as error:
        raise UsageError(f"{where}: '{pattern}' is not a regular expression ({error.msg}).") from None
    return pattern


def _check(profile: Profile, where: str) -> None:
    biography = [pattern for _, patterns in profile.biography for pattern in patterns]
    rules = profile.gender
    gender = chain(
        *rules.categories.values(), rules.unrelated_categories, *rules.pronouns.values(), rules.neutral_pronouns
    )
    for pattern in (
        *biography,
        *gender,
        *profile.sentences.stops,
        *profile.silent_templates,
        *profile.template_patterns,
    ):
        check_pattern(pattern, where)
    for pattern in (*profile.sentences.doubtful_stops, *profile.sentences.unfinished):
        try:
            regex.compile(pattern)
        except regex.error as error:
            raise UsageError(f"{where}: '{pattern}' is not a regular expression ({error}).") from None
    for name, rule in (profile.templates | profile.template_patterns).items():
        if problem := rule_problem(rule):
            raise UsageError(f"{where}: the rule for '{name}' {problem}.")
