"""Models have seen little text in capitals, so they get it in normal case."""

from typing import Any

import regex

# A word with a digit is a code or a stand-in, and stays as it is.
_WORD = regex.compile(r"(?<![\p{L}\p{M}\p{N}])[\p{L}\p{M}]+(?![\p{L}\p{M}\p{N}])")
_RUN_OF_CAPITALS = regex.compile(
    r"(?<![\p{L}\p{M}])\p{Lu}[\p{Lu}\p{M}'’]*+(?:[ ,-]++\p{Lu}[\p{Lu}\p{M}'’]*+){2,}(?!\p{L})"
)
_OPENS_A_SENTENCE = regex.compile(r"(?r)(?:^|[.!?…]\W*\s)\W*$")
_ELIDED = regex.compile(r"(?r)\p{L}['’]$")
# A shorter word in capitals is likelier to be an abbreviation than a heading.
_SHORTEST_LONE_WORD = 5


def normal_case_changes(text: str, tokenizer: Any) -> tuple[list[tuple[int, int, str]], bool]:
    """Return ranges with their new words, and whether the whole text is in capitals.

    Else only runs of three words change.
    """
    words = list(_WORD.finditer(text))
    is_whole = bool(words) and all(word[0].isupper() for word in words)
    if is_whole and max(len(word[0]) for word in words) < _SHORTEST_LONE_WORD and len(words) < 3:
        return [], False
    runs = [(0, len(text))] if is_whole else [run.span() for run in _RUN_OF_CAPITALS.finditer(text)]
    changes = []
    for start, end in runs:
        own = [
            (word.start(), word.end(), _usual_form(word[0], text[: word.start()], tokenizer))
            for word in words
            if start <= word.start() < end
        ]
        # A list of abbreviations, such as CVO, OBE, FRGS, has no common words.
        common = [form for _, _, form in own if len(form) > 1 and form.islower() and len(_ids(form, tokenizer)) == 1]
        if is_whole or len(common) > 1:
            changes += own
    return changes, is_whole


def in_capitals(text: str, language: str) -> str:
    return (text.replace("i", "İ") if language in ("tr", "az") else text).upper()


def _ids(word: str, tokenizer: Any) -> list[int]:
    return tokenizer(f" {word}", add_special_tokens=False)["input_ids"]


def _usual_form(word: str, before: str, tokenizer: Any) -> str:
    """The vocabulary tells how a word is usually written: in the fewest pieces, and then in the commonest."""
    lower = word.replace("İ", "i").lower()
    if _ELIDED.search(before) and len(word) <= 2:
        return lower

    def rarity(form: str) -> tuple[int, int]:
        ids = _ids(form, tokenizer)
        return len(ids), sum(ids)

    forms = [lower.capitalize()] if _OPENS_A_SENTENCE.search(before) else [lower, lower.capitalize()]
    # Capitals must be plainly the usual form, since a rare word falls into as many pieces either way.
    return word if rarity(word)[0] == 1 and rarity(word) < min(map(rarity, forms)) else min(forms, key=rarity)
