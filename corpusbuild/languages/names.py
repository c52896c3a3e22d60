"""What the Unicode CLDR knows: what languages are called, and how they write numbers and dates."""

import re
from functools import lru_cache
from typing import Any

from babel import Locale, UnknownLocaleError

from corpusbuild.languages.codes import base_language

# MediaWiki groups digits with a space in these, where CLDR has a dot.
_GROUPED_BY_SPACES = ("es", "it", "pt")
_DATE_FIELD = re.compile(r"'([^']*)'|([A-Za-z])\2*")
_DATE_FIELDS = {"d": "{day}", "M": "{month}", "y": "{year}"}


@lru_cache(maxsize=1000)
def language_name(code: str, in_language: str) -> str | None:
    locale = _locale(in_language)
    return locale.languages.get(code.lower().replace("_", "-").partition("-")[0]) if locale else None


def local_formats(code: str) -> dict[str, Any]:
    """Return the language's formats in the form that `formats` has in a rule file."""
    if (locale := _locale(code)) is None:
        return {}
    symbols = locale.number_symbols["latn"]
    thousands = " " if symbols["group"].isspace() or locale.language in _GROUPED_BY_SPACES else symbols["group"]
    date = _DATE_FIELD.sub(
        lambda field: field[1] or _DATE_FIELDS.get(field[2], ""), locale.date_formats["long"].pattern
    )
    # Chinese and Japanese write the month as its number, with the word for month in the pattern.
    months = dict(locale.months["format"]["wide"]) if "MMM" in locale.date_formats["long"].pattern else {}
    return {
        "thousands": thousands,
        "decimal": symbols["decimal"],
        "grouping": locale.decimal_formats[None].grouping,
        "digits": _digits(locale.default_numbering_system),
        "months": months,
        "date": " ".join(date.split()),
        "day_first_date": " ".join(date.split()),
    }


def _digits(system: str) -> str:
    zeros = {"arabext": "۰", "beng": "০", "deva": "०", "mymr": "၀", "olck": "᱐", "tibt": "༠"}
    return "".join(chr(ord(zeros.get(system, "0")) + value) for value in range(10))


def _locale(code: str) -> Locale | None:
    try:
        return Locale.parse(base_language(code))
    except (UnknownLocaleError, ValueError):
        return None
