"""Replies of a language model that are not just a translation. They are counted, and scored as they are."""

import re

from corpusbuild.languages.copies import WORD, is_copy
from corpusbuild.languages.identification import is_in_another_language

EMPTY, CHATTER, WRONG_LANGUAGE = "empty", "chatter", "wrong language"
FAULT_NOTES = {
    EMPTY: "empty outputs",
    CHATTER: "outputs with chatter",
    WRONG_LANGUAGE: "outputs in the wrong language",
}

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


def fault_of(source: str, reply: str, language: str) -> str | None:
    """The first that applies. `reply` still has its line breaks, and `language` is the target's."""
    if not reply.strip() or (WORD.search(source) and not any(map(str.isalnum, reply))):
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
