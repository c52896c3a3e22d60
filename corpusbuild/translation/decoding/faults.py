"""What is wrong with an output, as far as its source can tell. It is counted, and scored as it is."""

import re
from collections.abc import Callable
from difflib import get_close_matches

import regex

from corpusbuild.languages.codes import script_of
from corpusbuild.languages.copies import WORD, is_copy
from corpusbuild.languages.identification import is_in_another_language
from corpusbuild.languages.numbers import numbers_in
from corpusbuild.workspace.direction import Direction

EMPTY = "empty"
CHATTER = "chatter"
WRONG_LANGUAGE = "wrong language"
FAULT_NOTES = {
    EMPTY: "empty outputs",
    CHATTER: "outputs with chatter",
    WRONG_LANGUAGE: "outputs in the wrong language",
}

LACKING_NOTE = "outputs that lack a number or a name of their source"

_CAPITALISED = regex.compile(r"(?<![\p{L}\p{M}\p{N}])\p{Lu}\p{M}*\p{Ll}[\p{L}\p{M}]+")
# These write every noun with a capital.
_CAPITALISING = ("de", "lb")
# A name may be inflected, or have a form of its own: Thessaloniki, Thessalonique.
_LEAST_LIKENESS = 0.6
# Smaller numbers are often written as words, or as Roman numerals.
_SMALLEST_NUMBER = 22
_TRANSLATION = "translat|tradu[cistzçk]|übersetz|vertal|перев[ое]д|превод|翻译|翻譯|译文|翻訳|번역"
# "Here is the French translation:", "Voici la traduction :", "(Note: ...)"
_ANNOUNCEMENT = re.compile(rf"^[^:：]{{0,80}}({_TRANSLATION})[^:：]{{0,60}}[:：]|\(note:", re.IGNORECASE)
_ASSISTANTS_WORDS = re.compile(
    r"\bas an AI\b|\bI (can't|cannot|am unable to|'m unable to) (translate|assist|help with|provide)"
    r"|[\"”] (translates (in)?to|can be translated)",
    re.IGNORECASE,
)
# A name or a title is rightly left as it is.
_FEWEST_COMMON_WORDS = 3


def is_empty(source: str, output: str) -> bool:
    return not output.strip() or bool(WORD.search(source) and not any(map(str.isalnum, output)))


def lacking(source: str, output: str, direction: Direction, is_rare: Callable[[str], bool]) -> list[str]:
    """Return the source's numbers and names that the output does not have.

    A name is a rare word with a capital, since common ones such as "London" and "French" are rightly translated. Names
    are not looked for in another script.
    """
    # Without closing zeros, since 250万 is 2.5 million.
    written = {number.rstrip("0") for number in numbers_in(output)}
    numbers = [own for own in numbers_in(source) if own.rstrip("0") not in written and int(own[:3]) >= _SMALLEST_NUMBER]
    if script_of(direction.source) != script_of(direction.target) or direction.source in _CAPITALISING:
        return list(dict.fromkeys(numbers))
    words = WORD.findall(output.casefold())
    names = [
        name
        for name in _CAPITALISED.findall(source)
        if name.casefold() not in output.casefold()
        and is_rare(name)
        and not get_close_matches(name.casefold(), words, 1, _LEAST_LIKENESS)
    ]
    return list(dict.fromkeys([*numbers, *names]))


def fault_of(source: str, reply: str, language: str) -> str | None:
    """Return the first fault of a language model's reply, which still has its line breaks.

    `language` is the target's.
    """
    if is_empty(source, reply):
        return EMPTY
    if _is_chatter(source, reply):
        return CHATTER
    is_prose = sum(word.islower() for word in WORD.findall(source)) >= _FEWEST_COMMON_WORDS
    if (is_prose and is_copy(source, reply)) or is_in_another_language(reply, language):
        return WRONG_LANGUAGE
    return None


def _is_chatter(source: str, reply: str) -> bool:
    has_more_lines = reply.count("\n") > source.count("\n")
    announces = _ANNOUNCEMENT.search(reply) and not re.search("[:：]", source)
    return bool(has_more_lines or announces or _ASSISTANTS_WORDS.search(reply))
