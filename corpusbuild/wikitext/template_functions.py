"""What template rules cannot say with substitution alone. A function gives None when it cannot render its input."""

import re
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from corpusbuild.languages.names import language_name
from corpusbuild.languages.profile import Profile
from corpusbuild.wikitext.inline import PRONUNCIATION, superscript
from corpusbuild.wikitext.quantities import convert, format_number, in_local_digits, quantity
from corpusbuild.wikitext.titles import without_qualifier
from corpusbuild.wikitext.variants import verbatim

Arguments = dict[str, str]

_CHINESE_LABELS = {
    "c": "Chinese",
    "s": "simplified Chinese",
    "t": "traditional Chinese",
    "p": "pinyin",
    "hp": "pinyin",
    "w": "Wade–Giles",
    "j": "Jyutping",
    "cy": "Cantonese Yale",
    "poj": "Pe̍h-ōe-jī",
    "l": "lit.",
}
_ISO_DATE = re.compile(r"(\d{3,4})-(\d\d?)(?:-(\d\d?))?")
_DAY, _DATE_PART = re.compile(r"\d\d?(?:er)?"), re.compile(r"\d")
_WRITTEN_DATE = re.compile(r"(?:(\d\d?(?:er)?) (?=\D))?(?:([^\W\d]+) ?)?(\d{1,4})?")
_HIDDEN_PART = re.compile(r"(\w+)-(?= |$)")
_SLASHED_DATE = re.compile(r"(\d\d?)/(\d\d?)/(\d{3,4})")


def _date(day: str, month: str, year: str, pattern: str, profile: Profile) -> str | None:
    formats = profile.formats
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = formats.months.get(int(month), month)
    elif month.lower() in formats.months.values():
        month = month.lower()
    day = formats.first_day if day in ("1", "01") else day.lstrip("0")
    if day and year:
        return in_local_digits(pattern.format(day=day, month=month, year=year), profile)
    # A part of a date is known only where the whole is its three words: elsewhere the month changes its form.
    if formats.day_first_date != "{day} {month} {year}":
        return year if year and not month else None
    return in_local_digits(" ".join(filter(None, (day, month, year))), profile) or None


def _day_first_date(arguments: Arguments, profile: Profile) -> str | None:
    parts = _day_month_year([arguments.get(position, "") for position in "123"], profile)
    return _date(*parts, profile.formats.day_first_date, profile) if parts else None


def _death_date(arguments: Arguments, profile: Profile) -> str | None:
    """{{Date de décès}}. A birth date after it, written in one argument or in three, adds the age."""
    values = [arguments.get(position, "") for position in "123456"]
    is_compact = not any(values[2:]) and all(len(re.split("[ /-]", value)) == 3 for value in values[:2])
    death, birth = ([values[0], "", ""], [values[1], "", ""]) if is_compact else (values[:3], values[3:])
    died, born = _day_month_year(death, profile), _day_month_year(birth, profile)
    date = _date(*died, profile.formats.day_first_date, profile) if died else None
    if not (died and date) or not _DATE_PART.search("".join(birth)) or "non" in map(arguments.get, ("âge", "age")):
        return date
    months = {name: str(number) for number, name in profile.formats.months.items()}
    numbers = [months.get(part.lower(), part) for part in (*died, *(born or ("",)))]
    # With a part missing, the page shows a range of ages.
    if not all(map(str.isdecimal, numbers)):
        return None
    day, month, year, birth_day, birth_month, birth_year = map(int, numbers)
    age = year - birth_year - ((month, day) < (birth_month, birth_day))
    return f"{date} (à {age} an{'s' * (age > 1)})" if age > 0 else None


def _day_month_year(written: list[str], profile: Profile) -> tuple[str, str, str] | None:
    """The date may be spread over three arguments in any way. What follows it only chooses a page to link to."""
    months = profile.formats.months.values()
    # A hyphen after the month or the year hides it.
    hidden = {word for value in written for word in _HIDDEN_PART.findall(value)}
    values = [_HIDDEN_PART.sub(r"\1", value).strip("- ") for value in written]
    if match := _ISO_DATE.fullmatch(values[0]):
        year, month, day = match.groups("")
    elif match := _SLASHED_DATE.fullmatch(values[0]):
        day, month, year = match.groups()
    elif values[1].isdecimal() and _DAY.fullmatch(values[0] or "1") and (values[2] or "1").isdecimal():
        day, month, year = values if int(values[1][:4]) <= 12 else ("", values[0], values[1])
    else:
        dated = takewhile(lambda value: _DATE_PART.search(value) or value.lower() in months, filter(None, values))
        match = _WRITTEN_DATE.fullmatch(" ".join(dated))
        if match is None or (match[2] and match[2].lower() not in months):
            return None
        day, month, year = match.groups("")
    month, year = ("" if part in hidden else part for part in (month, year))
    return day.removesuffix("er"), month, year


def _year_first_date(arguments: Arguments, profile: Profile) -> str | None:
    year, month, day = (arguments.get(position, "") for position in "123")
    day_first = arguments.get("df", "no").lower() not in ("no", "n")
    return _date(day, month, year, profile.formats.day_first_date if day_first else profile.formats.date, profile)


def _as_of(arguments: Arguments, profile: Profile) -> str | None:
    date = _year_first_date(arguments | {"df": "no" if arguments.get("df", "").lower() == "us" else "yes"}, profile)
    if "alt" in arguments or date is None or "bare" in arguments:
        return arguments.get("alt", date)
    opening = "Since" if "since" in arguments else "As of"
    return f"{opening.lower() if 'lc' in arguments else opening} {date}"


def _life_span(arguments: Arguments, profile: Profile) -> str:
    birth, death = ("".join(arguments.get(position, "") for position in positions) for positions in ("12", "34"))
    span = f"{birth}－{death}" if birth or death else ""
    return f"（{span}）" if span and arguments["0"] == "BD" else span


def _fraction(arguments: Arguments, profile: Profile) -> str | None:
    parts = [arguments[position] for position in "123" if position in arguments]
    return {1: "1⁄{0}", 2: "{0}⁄{1}", 3: "{0} {1}⁄{2}"}[len(parts)].format(*parts) if parts else None


def _french_ordinal(numeral: str, profile: Profile) -> str:
    return numeral + ("er" if numeral in ("I", "1") else "e")


def _two_centuries(arguments: Arguments, profile: Profile) -> str | None:
    words = [word for position in "12345" if (word := arguments.get(position)) not in (None, "e", "er", "s")]
    if len(words) == 2:
        first, last = (_french_ordinal(word or "", profile) for word in words)
        return f"{first} et {last} siècles"
    if len(words) == 3:
        first, last = (_french_ordinal(word or "", profile) for word in words[::2])
        return f"{first} {words[1]} {last} siècle{'s' * ('s' in arguments.values())}"
    return None


def _value(arguments: Arguments, profile: Profile) -> str | None:
    """{{val|1.67|e=-27|u=kg}}. With an uncertainty it is left as a gap."""
    if "2" in arguments:
        return None
    return quantity(arguments | {"2": arguments.get("u") or arguments.get("ul", "")}, profile)


def _chinese(arguments: Arguments, profile: Profile) -> str | None:
    """{{zh}}: a name in its scripts and romanisations, each with its label."""
    arguments = {"c": arguments["1"]} | arguments if "1" in arguments else arguments
    has_both_scripts = "s" in arguments and "t" in arguments
    labels = _CHINESE_LABELS if has_both_scripts else _CHINESE_LABELS | dict.fromkeys("st", "Chinese")
    if "l" in arguments:
        arguments["l"] = f"&#39;{arguments['l']}&#39;"
    is_labelled = arguments.get("labels") != "no"
    given = [key for key in labels if key in arguments]
    return "; ".join(f"{labels[key]}{':' * (key != 'l')} " * is_labelled + arguments[key] for key in given) or None


def _ship(arguments: Arguments, profile: Profile) -> str | None:
    """{{HMS|Hood|51|6}} or {{Ship|HMS|Hood|51|6}}. The last number adds 4 for the prefix, 2 the name and 1 the id."""
    values = [arguments["0"].upper(), *(arguments.get(position, "") for position in "1234")]
    prefix, name, number, shown, *rest = values[1:] if values[0] in ("SHIP", "NAVIRE") else values
    if not name or any(rest) or not re.fullmatch("[1-7]?", shown):
        return None
    parts = {4: prefix, 2: name, 1: number and (number if shown == "1" else f"({number})")}
    return " ".join(text for bit, text in parts.items() if text and int(shown or 7) & bit) or None


def _joined(arguments: Arguments, profile: Profile) -> str:
    return "".join(text for key, text in arguments.items() if key.isdigit() and key != "0")


class Function(NamedTuple):
    render: Callable[[Arguments, Profile], str | None]
    # The last positional argument that it accounts for, and the named ones. Empty for all.
    reads: str


_CONVERT = "7|abbr|adj|sing|sp|sigfig|order|disp"

FUNCTIONS = {
    "as_of": Function(_as_of, "3|alt|bare|since|lc|url"),
    "centuries": Function(_two_centuries, "6"),
    "chinese": Function(_chinese, "|".join(["1", "labels", *_CHINESE_LABELS])),
    "convert": Function(convert, _CONVERT),
    "convert_abbreviated": Function(partial(convert, abbreviation="on"), _CONVERT),
    "day_first_date": Function(_day_first_date, "4|qualificatif|nolinks"),
    "death_date": Function(_death_date, "7|qualificatif|nolinks|âge|age"),
    "fraction": Function(_fraction, "3"),
    "joined": Function(_joined, ""),
    "life_span": Function(_life_span, ""),
    "pronunciation": Function(lambda arguments, profile: PRONUNCIATION, ""),
    "quantity": Function(quantity, "7|à|et|ou|–|e"),
    "ship": Function(_ship, "4"),
    "value": Function(_value, "2|e|u|ul"),
    "year_first_date": Function(_year_first_date, "3"),
}

FILTERS: dict[str, Callable[[str, Profile], str | None]] = {
    "language": lambda code, profile: language_name(code, profile.code),
    "lower": lambda text, profile: text.lower(),
    "number": format_number,
    "ordinal": _french_ordinal,
    "raised": lambda text, profile: superscript(text),
    "unqualified": lambda title, profile: without_qualifier(title),
    "verbatim": lambda text, profile: verbatim(text),
}
