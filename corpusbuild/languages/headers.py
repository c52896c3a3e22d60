"""Column headers that name a language."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from babel import Locale, localedata

_AFFIX = re.compile(r"^(?:text|sentence|translation)[_.]|_(?:text|sentence)$|(?<=..)wiki$")
_TAG = re.compile(r"([a-z]{2,3})(?:_(?:latn|cyrl|han[st]|arab|deva|jpan|hang|grek|hebr))?(?:_(?!id)[a-z]{2}|_\d{3})?")


@lru_cache(maxsize=1000)
def column_key(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", header).strip().lower())


@lru_cache(maxsize=1000)
def language_of(key: str) -> str | None:
    """French for `fr`, `fr_fr`, `fra`, `french`, `français` and `text_fr`."""
    from langcodes import standardize_tag

    bare = _AFFIX.sub("", key)
    if tag := _TAG.fullmatch(bare):
        code = standardize_tag(tag[1]).partition("-")[0]
        return code if code in Locale("en").languages else None
    return _codes_by_name().get(bare)


@cache
def _codes_by_name() -> dict[str, str]:
    english = {code: name for code, name in Locale("en").languages.items() if len(code) == 2}
    native = {code: Locale(code).display_name for code in english if localedata.exists(code)}
    return {column_key(name): code for names in (native, english) for code, name in names.items() if name}


def language_columns(keys: Sequence[str], languages: Sequence[str]) -> tuple[int, int] | None:
    """Return the places of two languages, if exactly one of the keys names each."""
    places = [
        [keys.index(code)] if code in keys else [at for at, key in enumerate(keys) if language_of(key) == code]
        for code in languages
    ]
    return (places[0][0], places[1][0]) if list(map(len, places)) == [1, 1] and places[0] != places[1] else None
