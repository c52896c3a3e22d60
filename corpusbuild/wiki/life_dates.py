"""A sign of a biography that needs no words: a name, and after it the dates of a life in brackets."""

import re

from corpusbuild.languages.sentences import is_lower_case
from corpusbuild.wikitext.titles import without_qualifier

_FIRST_LINE = re.compile(
    r"^(?:\{\{[^{}\n]*+\}\} ?)*+((?![|{}!<*:;=_ ]|\[\[[^\[\]|:]{1,30}:)[^\n]{30,900})", re.MULTILINE
)
_LINK_TARGET = re.compile(r"\[\[(?:[^\[\]|]*+\|)?|\]\]|&#?\w+;")
_BRACKETS = re.compile(r"[(（]((?:[^()（）]|[(（][^()（）]*+[)）])++)[)）]")
_YEAR = re.compile(r"(?<!\d)\d{3,4}(?!\d)")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_UNTIL = re.compile(r"[-–—−‐－―〜～†;,]")
_STILL_OPEN = re.compile(r"[-–—−‐－―〜～]\s*$")
_FARTHEST_BRACKET = 150
_MOST_SMALL_WORDS = 4
_LIFE_YEARS = range(15, 116)
_LIVING_SINCE = range(1900, 2020)
_MOST_NAME_WORDS, _LONGEST_PARTICLE = 6, 3


def life_dates(title: str, lead: str, birth_words: re.Pattern[str]) -> tuple[int, int | None] | None:
    """Return the years of birth and death. `lead` is without references."""
    title, line = without_qualifier(title), _FIRST_LINE.search(lead)
    words = title.replace(",", "").split()
    if not line or any(map(str.isdecimal, title)) or not 0 < len(words) <= _MOST_NAME_WORDS:
        return None
    if is_lower_case(words[-1][0]) or any(is_lower_case(word[0]) and len(word) > _LONGEST_PARTICLE for word in words):
        return None
    for brackets in _BRACKETS.finditer(text := _LINK_TARGET.sub("", line[1])):
        # Once the sentence has said what its subject is, dates are somebody else's, such as a song's composer.
        opening = re.split("[,(]", text[: brackets.start()])[0].split()
        if brackets.start() > _FARTHEST_BRACKET or sum(is_lower_case(word[0]) for word in opening) > _MOST_SMALL_WORDS:
            break
        if years := _years(brackets[1], len(words) > 1 and title[0].isupper(), birth_words):
            return years
    return None


def _years(text: str, is_full_name: bool, birth_words: re.Pattern[str]) -> tuple[int, int | None] | None:
    found = list(_YEAR.finditer(text))
    if not found:
        return None
    first, last = found[0], found[-1]
    birth, death = int(first[0]), int(last[0])
    has_day, says_born = bool(_DAY.search(text)), bool(birth_words.search(text[: first.start()].lower()))
    # Wars and dynasties have years too, but seldom days or a name's capitals.
    if death - birth in _LIFE_YEARS and _UNTIL.search(text, first.end(), last.start()):
        return (birth, death) if is_full_name or has_day or says_born else None
    is_open = says_born or (has_day and (is_full_name or _STILL_OPEN.search(text)))
    return (birth, None) if birth == death and birth in _LIVING_SINCE and is_open else None
