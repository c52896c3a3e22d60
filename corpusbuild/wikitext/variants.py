"""The markup of wikis that have several scripts or regional words: -{zh-cn:软件;zh-tw:軟體}-."""

import re
from collections.abc import Callable, Sequence

from corpusbuild.wikitext.blocks import as_entities

_VARIANT = re.compile(r"-\{([^{}]*)\}-")
# Each choice, and before it the word that it replaces, if it goes one way only.
_CHOICE = re.compile(r"(?:^|;)\s*(?:([^;=]+)=>\s*)?(zh|[a-z]{2,3}-[a-z]+)\s*:([^;]*)", re.IGNORECASE)
_RULE_BOX = re.compile(r"\{\{\s*(?:note ?ta|ta|全文字[詞词][轉转][換换])\s*\|([^{}]*)\}\}", re.IGNORECASE)
_NUMBERED_RULE = re.compile(r"(?:^|\|)\s*(?:\d+\s*=|(?=zh))([^|]*)")
_PAGE_RULE = re.compile(r"-\{\s*[HA]\s*\|([^{}]*)\}-")
_HAN = re.compile(r"[\u3400-\u9fff]+")


def verbatim(text: str) -> str:
    """Protect a text from the script conversion."""
    return _HAN.sub(lambda run: as_entities(run[0]), text)


def resolve_variants(text: str, preferred: Sequence[str]) -> str:
    def choose(match: re.Match[str]) -> str:
        flags, pipe, content = match[1].partition("|")
        if not pipe or len(flags) > 3:
            content = match[1]
        elif flags.strip() in ("H", "T", "-"):
            return ""
        choices = {variant.lower(): value.strip() for _, variant, value in _CHOICE.findall(content)}
        chosen = _chosen(choices, preferred)
        if choices and chosen is None:
            return next(iter(choices.values()))
        return verbatim(content if chosen is None else chosen)

    return _VARIANT.sub(choose, text) if "-{" in text else text


def page_rules(text: str, preferred: Sequence[str]) -> Callable[[str], str]:
    """Apply the word choices that a page makes for its whole text."""
    rules = [rule for box in _RULE_BOX.findall(text) for rule in _NUMBERED_RULE.findall(box)]
    replacements: dict[str, str] = {}
    for rule in (*rules, *_PAGE_RULE.findall(text)):
        found = _CHOICE.findall(rule)
        chosen = _chosen({variant.lower(): value.strip() for _, variant, value in found}, preferred)
        if chosen:
            replacements |= {(source or value).strip(): verbatim(chosen) for source, _, value in found}
    words = sorted(filter(None, replacements), key=len, reverse=True)
    if not words:
        return str
    pattern = re.compile("|".join(map(re.escape, words)))
    return lambda paragraph: pattern.sub(lambda word: replacements[word[0]], paragraph)


def _chosen(choices: dict[str, str], preferred: Sequence[str]) -> str | None:
    return next((choices[variant] for variant in preferred if variant in choices), None)
