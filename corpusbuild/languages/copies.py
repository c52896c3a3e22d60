"""Whether two texts are the same words."""

import re
import unicodedata

import regex

from corpusbuild.core.digests import short_hash

WORD = re.compile(r"[^\W\d_]+")

_NOT_SPOKEN = regex.compile(r"[\p{P}\p{Default_Ignorable_Code_Point}\s]+")
_COPIED_SHARE, _MOST = 0.85, 0.6


def spoken(text: str) -> str:
    """Normalise a text, so that case, spacing, punctuation, composition and invisible characters do not count."""
    return _NOT_SPOKEN.sub("", unicodedata.normalize("NFC", text.casefold()))


def fingerprint(text: str) -> int:
    return short_hash(spoken(text))


def is_copy(source: str, target: str) -> bool:
    """Say whether one side is in the other and is most of it, as a title in a list of works is, perhaps with a note."""
    source, target = source.casefold(), target.casefold()
    if _lacks_much(source, target) and _lacks_much(target, source):
        return False
    ours, theirs = WORD.findall(source), WORD.findall(target)
    lesser, greater = sorted((_share_found(ours, theirs), _share_found(theirs, ours)))
    return lesser >= _COPIED_SHARE or (greater == 1 and lesser >= _MOST)


def _lacks_much(text: str, other: str) -> bool:
    """A quick test that settles most translations: their first words already miss too much."""
    missing, most = 0, (1 - _COPIED_SHARE) * len(text)
    for word in text.split():
        if word not in other and word.isalpha() and (missing := missing + len(word)) > most:
            return True
    return False


def _share_found(words: list[str], others: list[str]) -> float:
    known = set(others)
    return sum(len(word) for word in words if word in known) / max(sum(map(len, words)), 1)
